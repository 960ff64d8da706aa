/** The one way to the server. Invariant: every write is JSON, which a page of another site cannot send unasked. */
import type { ServerInfo } from '../../../src/surfaces/http/dashboard/server-info';
import { recalled, remember } from '../lib/storage';

export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
    /** 0 when the server was not reached. */
    readonly status: number,
  ) {
    super(message);
  }
}

export type Method = 'GET' | 'POST' | 'PUT' | 'DELETE';

export interface RequestOptions {
  readonly body?: unknown;
  /** The slug of the organisation in which a team's member asks. */
  readonly org?: string | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** `sextant ui` prints a link that ends in its key. It is kept, and taken out of the address bar. */
export function takeKeyFromLink(): boolean {
  const key = /^#key=([\w-]+)$/.exec(location.hash)?.[1];
  if (key === undefined) return false;
  remember('key', key);
  history.replaceState(null, '', location.pathname + location.search);
  return true;
}

let server: ServerInfo | undefined;

/** One port may hold several kinds of server in turn, and a team's would take a key in place of the sign-in. */
function keyForServer(): string | undefined {
  if (server?.needs_key) return recalled('api-key');
  return server?.has_settings ? recalled('key') : undefined;
}

/** After a restart the page is loaded anew, since all that it holds may be of another repository. */
export async function askServer(signal: AbortSignal): Promise<ServerInfo> {
  const info = await request<ServerInfo>('GET', '/api/v1/server', { signal });
  if (server && server.run_id !== info.run_id) location.reload();
  return (server = info);
}

export async function request<Result>(method: Method, path: string, options: RequestOptions = {}): Promise<Result> {
  const { body = {}, org, signal = null } = options;
  const [hasBody, key] = [method === 'POST' || method === 'PUT', keyForServer()];
  const response = await fetch(path, {
    method,
    signal,
    headers: {
      'X-Sextant-Client': 'dashboard',
      ...(hasBody && { 'Content-Type': 'application/json' }),
      ...(key !== undefined && { 'X-API-Key': key }),
      ...(org !== undefined && { 'X-Sextant-Organisation': org }),
    },
    body: hasBody ? JSON.stringify(body) : null,
  }).catch((error: unknown) => {
    if (signal?.aborted) throw error;
    throw new ApiError('unreachable', 'The server does not answer. Check that it is still running.', 0);
  });
  const answer = (await response.json().catch(() => undefined)) as
    | { readonly error?: { readonly code: string; readonly message: string } }
    | undefined;
  if (response.ok && answer !== undefined) return answer as Result;
  const { code = 'unexpected', message = `The server answered ${response.status}, and not as Sextant does.` } =
    answer?.error ?? {};
  throw new ApiError(code, message, response.status);
}

/** Fills a path, so that each value stays one segment: path`/api/v1/repos/${repo}/map`. */
export function path(parts: TemplateStringsArray, ...values: readonly string[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}
