import { randomBytes } from 'node:crypto';

/** As in `rev-3f9a1c07d2e4`. Short enough for a model to copy, and too long to meet another within one scope. */
export function newId(prefix: string): string {
  return `${prefix}-${randomBytes(6).toString('hex')}`;
}
