/** The kinds of value that accounts and organisations are made of. */
import * as z from 'zod';
import { text } from '../../toolkit/arguments.js';

export const DAY_MS = 24 * 60 * 60_000;
const MAX_NAME_LENGTH = 100;
const MAX_EMAIL_LENGTH = 254;

export function normalEmail(written: string): string {
  return written.trim().toWellFormed().normalize('NFC').toLowerCase();
}

export function email(): z.ZodString {
  const isEmail = (value: string): boolean =>
    value.length <= MAX_EMAIL_LENGTH && /^[^\s@<>,;\p{C}]+@[^\s@<>,;\p{C}]+$/u.test(value);
  return z.string({ error: 'an email address' }).overwrite(normalEmail).refine(isEmail, { error: 'an email address' });
}

/** What a person, an organisation, a team or a key is called. Dots alone could not be a segment of a URL. */
export function label(): z.ZodString {
  const error = `one line of at most ${MAX_NAME_LENGTH} characters`;
  const isLabel = (value: string): boolean =>
    value.length <= MAX_NAME_LENGTH && !/^\.+$|[\p{Cc}\p{Zl}\p{Zp}\u202A-\u202E\u2066-\u2069]/u.test(value);
  return z
    .string({ error })
    .overwrite((value) => value.trim().toWellFormed())
    .refine(isLabel, { error });
}

/** It cannot look like an id, since either names an organisation. */
export function slug(): z.ZodString {
  return text().refine((value) => /^(?!org-[\da-f]{12}$)[a-z\d](?:[a-z\d-]{0,38}[a-z\d])?$/.test(value), {
    error: 'up to 40 lower-case letters, digits and inner hyphens',
  });
}

/** Any text passes, since the refusal of an argument would quote it. */
export function secret(): z.ZodString {
  return z.string({ error: 'a string' });
}
