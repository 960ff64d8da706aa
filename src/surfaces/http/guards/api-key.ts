import { createHash, timingSafeEqual } from 'node:crypto';
import { InputError } from '../../../workspace/input-error.js';
import type { Guard } from '../route.js';

function digestOf(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

/** Digests are compared, so that the time taken tells neither the secret's length nor how much of it was right. */
export function isSameSecret(given: string | undefined, secret: string): boolean {
  return given !== undefined && timingSafeEqual(digestOf(given), digestOf(secret));
}

export function apiKeyGuard(key: string): Guard {
  return (context, next) => {
    const bearer = /^Bearer +(\S+)$/i.exec(context.req.header('Authorization') ?? '')?.[1];
    if (isSameSecret(bearer, key) || isSameSecret(context.req.header('X-API-Key'), key)) return next();
    throw new InputError('unauthorized', 'The API key is missing or wrong; send it as "Authorization: Bearer KEY".');
  };
}
