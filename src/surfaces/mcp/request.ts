/** A request as its handler sees it, apart from the session that carries it. */
import { isObject } from '../../workspace/strings/json.js';

export type JsonObject = Readonly<Record<string, unknown>>;

export interface McpRequest {
  readonly params: JsonObject;
  /** The name that the client gave itself, if it has. */
  readonly client?: string | undefined;
  /** Aborted when the client cancels the request. A handler may abort it too, with a reason of its own. */
  readonly controller: AbortController;
  notify(method: string, params: JsonObject): Promise<void>;
}

export class InvalidParamsError extends Error {
  /** JSON-RPC's number for it. */
  readonly code = -32602;
}

/** From the parameters of `initialize`, or those of any request in the newer era. */
export function clientNamedIn({ clientInfo, _meta: meta }: JsonObject): string | undefined {
  const info = clientInfo ?? (isObject(meta) ? meta['io.modelcontextprotocol/clientInfo'] : undefined);
  return isObject(info) && typeof info.name === 'string' ? info.name : undefined;
}

/** One that is well formed, and so reaches whatever answers tools. */
export function isToolCall(body: unknown): boolean {
  if (!isObject(body) || body.method !== 'tools/call' || body.id === undefined || !isObject(body.params)) return false;
  return (
    typeof body.params.name === 'string' && (body.params.arguments === undefined || isObject(body.params.arguments))
  );
}

export function isRequest({ id, method }: JsonObject): boolean {
  return typeof method === 'string' && (typeof id === 'string' || typeof id === 'number');
}

// The first of the numbers that JSON-RPC leaves to a server.
const SERVER_ERROR = -32_000;

/** The reply to a request that no handler has seen. `data.code` is the code that HTTP would give. */
export function refusalOf(id: unknown, { code, message }: { code: string; message: string }): JsonObject {
  return { jsonrpc: '2.0', id, error: { code: SERVER_ERROR, message, data: { code } } };
}
