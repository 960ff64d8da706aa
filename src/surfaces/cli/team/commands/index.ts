import type { TeamCommand } from '../declaration.js';
import { SIGN_IN_COMMANDS } from './sign-in.js';

export const TEAM_COMMANDS: readonly TeamCommand[] = [
  // A line a subject.
  ...SIGN_IN_COMMANDS,
];

/** The summary of each word that only leads to others. */
export const GROUPS: Readonly<Record<string, string>> = {
  // A line a word.
};
