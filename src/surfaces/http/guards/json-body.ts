/** Reads a request's body. Invariant: no more than the limit is ever held, whatever length the request declares. */
import { InputError } from '../../../workspace/input-error.js';
import type { HttpContext, Route } from '../route.js';

export async function bytesOf({ headers, body }: Request, limit: number): Promise<Buffer> {
  const tooLarge = new InputError('body_too_large', `The body is over the limit of ${limit} bytes; send less.`);
  if (Number(headers.get('Content-Length')) > limit) throw tooLarge;
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Cancelling would cut the connection before the refusal is sent.
  for await (const chunk of (body as ReadableStream<Uint8Array> | null)?.values({ preventCancel: true }) ?? []) {
    if ((size += chunk.length) > limit) throw tooLarge;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function parsed(bytes: Buffer): unknown {
  const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  return text.trim() === '' ? undefined : JSON.parse(text);
}

/** Sets `body`. It gives a response only for a route that answers bad JSON itself. */
export async function readBody(
  context: HttpContext,
  { onInvalidJson, readsOwnBody }: Route,
  maxBytes: number,
): Promise<Response | undefined> {
  if (readsOwnBody || ['GET', 'HEAD', 'DELETE'].includes(context.req.method)) return undefined;
  // A page cannot send this type to another origin without asking first, so it is needed even with no body.
  if (!/^application\/json\s*(?:;|$)/i.test(context.req.header('Content-Type') ?? ''))
    throw new InputError('not_json', `A ${context.req.method} needs the header "Content-Type: application/json".`);
  const bytes = await bytesOf(context.req.raw, maxBytes);
  context.set('bodyBytes', bytes.length);
  try {
    context.set('body', parsed(bytes));
  } catch (error) {
    const message = `The body is not JSON in UTF-8 (${(error as Error).message}).`;
    if (onInvalidJson) return onInvalidJson(message);
    throw new InputError('invalid_json', message);
  }
  return undefined;
}
