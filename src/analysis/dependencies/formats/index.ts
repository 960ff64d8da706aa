import type { LockFormat } from '../format.js';
import { go } from './go.js';
import { npm } from './npm.js';

const FORMATS: readonly (readonly [RegExp, LockFormat])[] = [
  [/(?:^|\/)(?:package-lock|npm-shrinkwrap)\.json$/, npm],
  [/(?:^|\/)go\.mod$/, go],
];

export function formatOf(path: string): LockFormat | undefined {
  return FORMATS.find(([pattern]) => pattern.test(path))?.[1];
}
