/** How a server proves that it is the one which wrote a state file. Process ids and ports are reused, so prove nothing. */
import { createHmac } from 'node:crypto';
import type { HttpSettings } from '../settings.js';

export const SECRET_HEADER = 'X-Sextant-Secret';

function signed(secret: string, purpose: string, text: string): string {
  return createHmac('sha256', secret).update(`${purpose}:${text}`).digest('hex');
}

export function proofOf(secret: string, challenge: string): string {
  return signed(secret, 'proof', challenge);
}

/** Tells whether two servers were set up alike, and shows no key. The port is left out, since 0 stands for any. */
export function fingerprintOf(secret: string, { port: _port, toolsets, ...others }: HttpSettings): string {
  return signed(secret, 'settings', JSON.stringify({ ...others, toolsets: toolsets.map(({ name }) => name) }));
}
