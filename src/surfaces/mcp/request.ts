/** A request as its handler sees it, apart from the session that carries it. */

export type JsonObject = Readonly<Record<string, unknown>>;

export interface McpRequest {
  readonly params: JsonObject;
  /** Aborted when the client cancels the request. A handler may abort it too, with a reason of its own. */
  readonly controller: AbortController;
  notify(method: string, params: JsonObject): Promise<void>;
}

export class InvalidParamsError extends Error {
  /** JSON-RPC's number for it. */
  readonly code = -32602;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
