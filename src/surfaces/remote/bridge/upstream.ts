/** One chat's messages to a team server's MCP endpoint, in either protocol era. */
import type { IncomingMessage } from 'node:http';
import { json as jsonOf } from 'node:stream/consumers';
import { createParser } from 'eventsource-parser';
import { clientName } from '../../../app/caller.js';
import { InputError } from '../../../workspace/input-error.js';
import { isObject } from '../../../workspace/strings/json.js';
import { clientNamedIn, isRequest, type JsonObject } from '../../mcp/request.js';
import type { Send } from '../../mcp/stdio-connection.js';
import { registerChat } from '../agent-access.js';
import { isSuccess, type Connection } from '../connection.js';

const EVENTS = 'text/event-stream';
// Under the 30 seconds in which a client wants its handshake answered, so that it is told why.
const OWN_REQUEST_LIMIT_MS = 15_000;

export function paramsOf({ params }: JsonObject): JsonObject {
  return isObject(params) ? params : {};
}

/** Only in the newer era does each request name its revision. */
export function revisionIn(message: JsonObject): string | undefined {
  const { _meta: meta } = paramsOf(message);
  const revision = isObject(meta) ? meta['io.modelcontextprotocol/protocolVersion'] : undefined;
  return typeof revision === 'string' ? revision : undefined;
}

/** The protocol's spelling for text that a header cannot hold as it is. */
function asHeader(text: string): string {
  const isPlain = /^[!-~](?:[ -~]*[!-~])?$/.test(text) && !text.startsWith('=?base64?');
  return isPlain ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`;
}

/** The newer era repeats these in headers, for proxies. */
function routingHeadersOf(message: JsonObject): Record<string, string> {
  const [revision, { name, uri }] = [revisionIn(message), paramsOf(message)];
  if (revision === undefined) return {};
  const subject = name ?? uri;
  return {
    'MCP-Protocol-Version': asHeader(revision),
    'Mcp-Method': asHeader(String(message.method)),
    ...(typeof subject === 'string' && { 'Mcp-Name': asHeader(subject) }),
  };
}

async function* valuesIn(response: IncomingMessage): AsyncGenerator {
  if (response.statusCode === 202) {
    response.resume();
    return;
  }
  if (!response.headers['content-type']?.startsWith(EVENTS)) {
    yield await jsonOf(response);
    return;
  }
  const events: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => data !== '' && events.push(data) });
  for await (const text of response.setEncoding('utf8')) {
    parser.feed(text as string);
    for (const data of events.splice(0)) yield JSON.parse(data);
  }
}

export class Upstream {
  #registered: Promise<void> | undefined;
  #naming: Record<string, string> = {};
  /** What the older era's handshake has settled. */
  #settled: Record<string, string> = {};

  constructor(
    private readonly connection: Connection,
    private readonly chat: string,
    private readonly path: string,
  ) {}

  /** The audit log names the client by this header wherever a request itself does not. */
  noteClientOf(message: JsonObject): void {
    const name = clientNamedIn(paramsOf(message));
    if (name !== undefined) this.#naming = { 'User-Agent': clientName(name) };
  }

  /** Gives the reply to a request. Whatever the server says before that goes to `send`. */
  async exchange(message: JsonObject, send: Send, signal: AbortSignal): Promise<JsonObject | undefined> {
    await this.#register();
    const isHandshake = message.method === 'initialize';
    const headers = {
      Accept: `application/json, ${EVENTS}`,
      ...this.#naming,
      ...(!isHandshake && this.#settled),
      ...routingHeadersOf(message),
    };
    const response = await this.connection.send('POST', this.path, { headers, body: message, signal });
    if (!isSuccess(response)) return this.#refusalIn(response, message);
    const reply = await this.#replyIn(response, message, send);
    if (isHandshake && isObject(reply?.result)) {
      const session = response.headers['mcp-session-id'];
      this.#settled = {
        'MCP-Protocol-Version': asHeader(String(reply.result.protocolVersion)),
        ...(typeof session === 'string' && { 'Mcp-Session-Id': session }),
      };
    }
    return reply;
  }

  /** For the bridge's own needs. */
  async call<Answer>(tool: string, args: object): Promise<Answer> {
    await this.#register();
    const signal = AbortSignal.timeout(OWN_REQUEST_LIMIT_MS);
    return this.connection.ask<Answer>('POST', `/tools/${tool}`, { body: args, signal });
  }

  /** One that failed is tried again by the next message, so a server that was away is picked up. */
  #register(): Promise<void> {
    const { connection, chat } = this;
    return (this.#registered ??= registerChat(connection, chat, {
      headers: this.#naming,
      signal: AbortSignal.timeout(OWN_REQUEST_LIMIT_MS),
    }).catch((error: unknown) => {
      this.#registered = undefined;
      throw error instanceof InputError ? error : new InputError('unreachable', `${connection.url} does not answer.`);
    }));
  }

  async #replyIn(response: IncomingMessage, message: JsonObject, send: Send): Promise<JsonObject | undefined> {
    try {
      for await (const value of valuesIn(response)) {
        if (!isObject(value) || value.jsonrpc !== '2.0') continue;
        if (value.method !== undefined) send(value);
        else if (value.id === message.id) return value;
      }
    } catch {
      // A connection that broke and a body that is no JSON both leave the request without a reply.
    }
    if (!isRequest(message)) return undefined;
    const remedy = 'the request may have run, so check before you repeat a write';
    throw new InputError('bad_response', `${this.connection.url} gave no whole MCP reply; ${remedy}.`);
  }

  /** An error of the protocol is passed on whole, since a client finds the era by its code and data. */
  async #refusalIn(response: IncomingMessage, { id }: JsonObject): Promise<JsonObject> {
    const json: unknown = await jsonOf(response).catch(() => null);
    if (isObject(json) && json.jsonrpc === '2.0' && isObject(json.error)) return { ...json, id };
    const { code = 'bad_response', message } = isObject(json) && isObject(json.error) ? json.error : {};
    if (typeof message === 'string') throw new InputError(String(code), message);
    throw new InputError('bad_response', `${this.connection.url} answered with status ${response.statusCode}.`);
  }
}
