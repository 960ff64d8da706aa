/** How a sign-in, or its refusal, reaches the caller. Invariant: a page's scripts never see the cookie's token. */
import { deleteCookie, setCookie } from 'hono/cookie';
import type { CookieOptions } from 'hono/utils/cookie';
import { TooManyAttempts } from '../../../../../team/accounts/attempts.js';
import type { Login } from '../../../../../team/accounts/logins.js';
import { flag } from '../../../../../toolkit/arguments.js';
import type { HttpContext } from '../../../route.js';
import { isLoopback } from '../../../settings.js';
import { networkOf } from '../../address.js';
import { visitOf } from '../../backend.js';
import { LOGIN_COOKIE } from '../../gate.js';

export const RETURN_TOKEN = flag()
  .optional()
  .describe('For a program: give the token in the answer, and set no cookie');

/** Some browsers drop a Secure cookie there. A proxy may have rewritten Host, so any sign of one counts against it. */
function isPlainLoopback({ req }: HttpContext): boolean {
  const isProxied = ['Forwarded', 'X-Forwarded-For', 'X-Forwarded-Proto'].some(
    (name) => req.header(name) !== undefined,
  );
  const host = new URL(req.url).hostname.replace(/^\[|\]$/g, '');
  return isLoopback(host) && !isProxied && !req.header('Origin')?.startsWith('https:');
}

function cookieOptions(context: HttpContext): CookieOptions {
  return { path: '/', httpOnly: true, sameSite: 'Strict', secure: !isPlainLoopback(context) };
}

export function signedIn(context: HttpContext, login: Login, returnsToken = false): object {
  const { token, user, expires_at } = login;
  visitOf(context).trail.userId = user.id;
  if (returnsToken) return login;
  setCookie(context, LOGIN_COOKIE, token, { ...cookieOptions(context), expires: new Date(expires_at) });
  return { user, expires_at };
}

export function endSignIn(context: HttpContext): void {
  deleteCookie(context, LOGIN_COOKIE, cookieOptions(context));
}

/** For work that checks a password or a token. It is given what its attempts are counted by. */
export async function limited<Result>(
  context: HttpContext,
  work: (network: string) => Promise<Result>,
): Promise<Result> {
  try {
    return await work(networkOf(context));
  } catch (error) {
    if (error instanceof TooManyAttempts) context.header('Retry-After', String(error.retryAfterSeconds));
    throw error;
  }
}
