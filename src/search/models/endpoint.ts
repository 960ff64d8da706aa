/**
 * Posts JSON to a model's server, and tries again while the failure may pass.
 *
 * Invariant: the key goes to the configured address alone, never in clear to another machine, and into no message.
 */
import { setTimeout as delay } from 'node:timers/promises';
import type { ModelSetting } from '../../toolchain/settings/settings.js';
import { ModelError, RefusedError } from './embedder.js';

export interface Patience {
  readonly attempts: number;
  /** For each attempt. */
  readonly timeLimitMs: number;
  /** Whether an attempt that has used up its time is followed by another. */
  readonly outlastsSilence: boolean;
  /** A server that asks for a longer pause is not waited for. */
  readonly longestPauseMs: number;
}

const DEFAULT_URLS = { openai: 'https://api.openai.com/v1', ollama: 'http://127.0.0.1:11434', local: '' };
const FIRST_PAUSE_MS = 250;
const MAX_CAUSE_LENGTH = 200;
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

export function isLoopback({ hostname }: URL): boolean {
  return LOOPBACK.test(hostname);
}

export function baseUrlOf({ provider, url }: ModelSetting): string {
  return (url ?? DEFAULT_URLS[provider]).replace(/\/+$/, '');
}

/** OpenAI's own variable is used only for OpenAI's own address. */
function keyOf(setting: ModelSetting, url: URL): string | undefined {
  const isOpenAi = baseUrlOf(setting) === DEFAULT_URLS.openai;
  const variable = setting.api_key_env ?? (isOpenAi ? 'OPENAI_API_KEY' : undefined);
  if (variable === undefined) return undefined;
  const key = process.env[variable]?.trim();
  if (!key) throw new ModelError(`The variable ${variable} is not set; put the key for ${url.host} in it.`, false);
  if (/[^\x21-\x7e]/.test(key))
    throw new ModelError(`The variable ${variable} holds something other than a key.`, false);
  if (url.protocol === 'https:' || isLoopback(url)) return key;
  throw new ModelError(`A key is not sent to ${url.host} over plain HTTP; use an https address.`, false);
}

function pauseAskedBy({ headers }: Response): number | undefined {
  const [exact, rough] = [headers.get('retry-after-ms'), headers.get('retry-after')];
  const asked = exact ? Number(exact) : rough ? 1000 * Number(rough) || Date.parse(rough) - Date.now() : NaN;
  return Number.isFinite(asked) ? Math.max(asked, 0) : undefined;
}

function saidIn(body: string): string {
  try {
    const { error } = JSON.parse(body) as { error?: string | { message?: unknown; code?: unknown } };
    if (typeof error === 'string') return error;
    return [error?.message, error?.code].filter((part) => typeof part === 'string').join(' ') || body;
  } catch {
    return body.replace(/<[^>]*>/g, ' ');
  }
}

function failureOf({ status }: Response, body: string, place: string, key: string | undefined): ModelError {
  const said = (key === undefined ? saidIn(body) : saidIn(body).replaceAll(key, '***')).replace(/\s+/g, ' ').trim();
  const cause =
    status >= 300 && status < 400
      ? 'a redirect, which is not followed'
      : said.slice(0, MAX_CAUSE_LENGTH).replace(/\.$/, '');
  const message = `${place} answered ${status}${cause && `: ${cause}`}.`;
  const isPassing = ([408, 409, 429].includes(status) || status >= 500) && !body.includes('insufficient_quota');
  return [400, 413, 422].includes(status) || /too (?:large|long)|context length/i.test(said)
    ? new RefusedError(message, false)
    : new ModelError(message, isPassing);
}

function unreachable(error: unknown, place: string, { timeLimitMs }: Patience): ModelError {
  const { name, cause } = error as Error & { cause?: { code?: string; message?: string } };
  if (name === 'TimeoutError') return new ModelError(`${place} gave no answer in ${timeLimitMs / 1000} seconds.`, true);
  return new ModelError(
    `${place} cannot be reached (${cause?.code ?? cause?.message ?? name}); check that it runs.`,
    true,
  );
}

/** Gives the parsed answer. Throws `ModelError`, or the reason of `signal`. */
export async function postToModel(
  setting: ModelSetting,
  { path, body }: { readonly path: string; readonly body: object },
  patience: Patience,
  signal: AbortSignal | undefined,
): Promise<unknown> {
  const url = new URL(baseUrlOf(setting));
  // Some hosts want a query, such as a version, after the path.
  url.pathname = url.pathname.replace(/\/+$/, '').replace(new RegExp(`${path}$`), '') + path;
  const [key, place] = [keyOf(setting, url), `${url.origin}${url.pathname}`];
  const headers = { 'content-type': 'application/json', ...(key !== undefined && { authorization: `Bearer ${key}` }) };
  for (let attempt = 1; ; attempt++) {
    let [failure, asked]: [ModelError?, (number | undefined)?] = [];
    // `AbortSignal.timeout` is collected as garbage, and never fires, when only `AbortSignal.any` holds it.
    const overdue = new AbortController();
    const timer = setTimeout(() => overdue.abort(new DOMException('', 'TimeoutError')), patience.timeLimitMs);
    try {
      const signals = AbortSignal.any([overdue.signal, ...(signal ? [signal] : [])]);
      const response = await fetch(url, {
        method: 'POST',
        headers,
        body: JSON.stringify(body),
        redirect: 'manual',
        signal: signals,
      });
      const text = await response.text();
      if (response.ok) return JSON.parse(text);
      [failure, asked] = [failureOf(response, text, place, key), pauseAskedBy(response)];
    } catch (error) {
      signal?.throwIfAborted();
      failure =
        error instanceof SyntaxError
          ? new ModelError(`${place} did not answer in JSON; check the address.`, false)
          : unreachable(error, place, patience);
      if ((error as Error).name === 'TimeoutError' && !patience.outlastsSilence) throw failure;
    } finally {
      clearTimeout(timer);
    }
    const pause =
      asked ?? Math.min(FIRST_PAUSE_MS * 2 ** (attempt - 1) * (0.75 + Math.random() / 2), patience.longestPauseMs);
    if (!failure.isPassing || attempt >= patience.attempts || pause > patience.longestPauseMs) throw failure;
    await delay(pause, undefined, { signal }).catch(() => signal?.throwIfAborted());
  }
}
