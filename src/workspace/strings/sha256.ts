import { createHash } from 'node:crypto';

/** In hexadecimal: all 64 digits, or the first few. */
export function sha256Of(content: string | Uint8Array, digits?: number): string {
  return createHash('sha256').update(content).digest('hex').slice(0, digits);
}
