import { clipped } from '../../toolkit/wording.js';

const MAX_LENGTH = 120;

/** What someone saved is shown as one quoted line, so that it cannot pass for part of the answer. */
export function quotedText(text: string): string {
  return JSON.stringify(clipped(text, MAX_LENGTH));
}
