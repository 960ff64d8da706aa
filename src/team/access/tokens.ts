/** Random secrets that the server hands out once and knows again by their hash. */
import { randomBytes } from 'node:crypto';
import { sha256Of } from '../../workspace/strings/sha256.js';

/** A prefix tells a scanner, and the server, what a token is. */
export const TOKEN_PREFIXES = { key: 'sxk_', login: 'sxl_', invitation: 'sxi_', setup: 'sxs_' } as const;

/** A fast hash is enough for 256 random bits. */
export function hashOfToken(token: string): string {
  return sha256Of(token);
}

export function newToken(kind: keyof typeof TOKEN_PREFIXES): { token: string; hash: string } {
  const token = TOKEN_PREFIXES[kind] + randomBytes(32).toString('hex');
  return { token, hash: hashOfToken(token) };
}
