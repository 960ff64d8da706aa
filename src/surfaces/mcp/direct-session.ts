/**
 * A session that opens with `initialize`, served without the SDK. That protocol is small and closed, while loading the
 * SDK's schemas doubles the time to a first answer, and checking each message against them doubles that of a call.
 */
import { failureOf } from '../../app/errors.js';
import { isObject } from '../../workspace/strings/json.js';
import { instructionsFor } from './instructions.js';
import { CAPABILITIES, methodsOf, SERVER_INFO } from './methods.js';
import { clientNamedIn, InvalidParamsError, type JsonObject, type McpRequest } from './request.js';
import type { ServerSettings } from './tool-calls.js';

/** The latest first, which is offered to a client that asks for none of them. */
const REVISIONS = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05', '2024-10-07'];

const INVALID_REQUEST = -32600;
const METHOD_NOT_FOUND = -32601;
const INTERNAL_ERROR = -32603;

type Handler = (request: McpRequest) => unknown;

export class DirectSession {
  readonly #handlers: ReadonlyMap<string, Handler>;
  readonly #running = new Map<unknown, AbortController>();
  #client: string | undefined;

  constructor(
    settings: ServerSettings,
    private readonly onClientReady: () => void,
    private readonly send: (message: JsonObject) => void,
  ) {
    const initialize: Handler = ({ params }) => ({
      protocolVersion: REVISIONS.find((each) => each === params.protocolVersion) ?? REVISIONS[0],
      capabilities: CAPABILITIES,
      serverInfo: SERVER_INFO,
      instructions: instructionsFor(settings.toolsets, settings.isOfTeam),
    });
    this.#handlers = new Map(Object.entries({ initialize, ping: () => ({}), ...methodsOf(settings, onClientReady) }));
  }

  receive({ id, method, params: given, result, error }: JsonObject): void {
    const params = isObject(given) ? given : {};
    if (typeof id === 'string' || typeof id === 'number') {
      if (typeof method === 'string') void this.#answer(id, method, params);
      else if (result === undefined && error === undefined)
        this.#refuse(id, INVALID_REQUEST, 'A request needs a method.');
    } else if (method === 'notifications/initialized') this.onClientReady();
    else if (method === 'notifications/cancelled') this.#cancel(params.requestId);
  }

  close(): void {
    for (const id of this.#running.keys()) this.#cancel(id);
  }

  #cancel(id: unknown): void {
    this.#running.get(id)?.abort();
    this.#running.delete(id);
  }

  async #answer(id: string | number, method: string, params: JsonObject): Promise<void> {
    const handler = this.#handlers.get(method);
    if (!handler) return this.#refuse(id, METHOD_NOT_FOUND, 'Method not found');
    if (method === 'initialize') this.#client = clientNamedIn(params);
    const controller = new AbortController();
    const isWanted = (): boolean => this.#running.get(id) === controller;
    const notify = (name: string, values: JsonObject): Promise<void> => {
      if (isWanted()) this.send({ jsonrpc: '2.0', method: name, params: values });
      return Promise.resolve();
    };
    this.#running.set(id, controller);
    try {
      const result = await handler({ params, client: this.#client, controller, notify });
      if (isWanted()) this.send({ jsonrpc: '2.0', id, result });
    } catch (error) {
      if (!isWanted()) return;
      if (error instanceof InvalidParamsError) this.#refuse(id, error.code, error.message);
      else this.#refuse(id, INTERNAL_ERROR, failureOf(error).message);
    } finally {
      if (isWanted()) this.#running.delete(id);
    }
  }

  #refuse(id: string | number, code: number, message: string): void {
    this.send({ jsonrpc: '2.0', id, error: { code, message } });
  }
}
