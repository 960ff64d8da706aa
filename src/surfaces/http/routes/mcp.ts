/**
 * MCP over streamable HTTP, in both protocol eras.
 *
 * Invariant: nothing is kept between requests. The older era cancels a call with a second request that gives only the
 * call's number, so its clients get a session id, whose one use is to tell their numbers apart.
 */
import { randomUUID } from 'node:crypto';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { isObject } from '../../../workspace/strings/json.js';
import { isToolCall } from '../../mcp/request.js';
import { createServer } from '../../mcp/server.js';
import type { Backend, HttpContext, Route } from '../route.js';
import { TOOLSETS_PARAMETER, toolsetsAskedFor } from './tools.js';

const SESSION_HEADER = 'Mcp-Session-Id';
const EVENTS = 'text/event-stream';
const PARSE_ERROR = -32_700;

class Cancellations {
  readonly #running = new Map<string, AbortController>();

  /** Acts on a request that cancels. Any other gets a signal, which its cancellation or its client's leaving aborts. */
  follow({ req, env, var: { body, visit } }: HttpContext): AbortSignal {
    const controller = new AbortController();
    env.outgoing.once('close', () => controller.abort());
    const session = req.header(SESSION_HEADER);
    if (session === undefined || !isObject(body)) return controller.signal;
    const keyOf = (id: unknown): string => JSON.stringify([visit?.admission.person.credential.id, session, id]);
    if (body.method === 'notifications/cancelled' && isObject(body.params))
      this.#running.get(keyOf(body.params.requestId))?.abort();
    else if (body.id !== undefined) {
      const key = keyOf(body.id);
      this.#running.set(key, controller);
      env.outgoing.once('close', () => this.#running.get(key) === controller && this.#running.delete(key));
    }
    return controller.signal;
  }
}

/** A script that posts with curl reads no events, so it gets the replies among them as plain JSON. */
async function withoutEvents(response: Response, isBatch: boolean): Promise<Response> {
  if (!response.headers.get('Content-Type')?.startsWith(EVENTS)) return response;
  const replies = (await response.text())
    .split('\n')
    .flatMap((line): unknown => (line.startsWith('data: {') ? JSON.parse(line.slice('data: '.length)) : []))
    .filter((message) => isObject(message) && message.method === undefined);
  return replies.length === 0 ? new Response(null, { status: 204 }) : Response.json(isBatch ? replies : replies[0]);
}

export function mcpRoute(backend: Backend): Route {
  const cancellations = new Cancellations();
  const forwarded = new WeakMap<object, Request>();
  return {
    method: 'POST',
    path: '/mcp',
    operationId: 'mcp',
    // A handshake needs no session. Each call of a tool is admitted and audited by itself.
    access: { need: 'membership' },
    summary: 'MCP over streamable HTTP',
    description: 'The body is a JSON-RPC message. The answer is one too, or a stream of server-sent events.',
    parameters: TOOLSETS_PARAMETER,
    body: { type: 'object', properties: { jsonrpc: { type: 'string', enum: ['2.0'] } }, required: ['jsonrpc'] },
    onInvalidJson: (message) =>
      Response.json({ jsonrpc: '2.0', id: null, error: { code: PARSE_ERROR, message } }, { status: 400 }),
    async handle(context) {
      const answerer = backend.answererOf(context);
      const settings = {
        ...backend.settings,
        toolsets: backend.servedOf(toolsetsAskedFor(context) ?? backend.settings.toolsets),
        repository: () => Promise.resolve(answerer),
        isOfTeam: backend.isOfTeam,
        isLogged: answerer.isLogged,
        isChosenByUrl: true,
      };
      const { body, visit } = context.var;
      const { url, headers } = context.req.raw;
      const request = new Request(url, { method: 'POST', headers, signal: cancellations.follow(context) });
      // A request follows its signal only for as long as something holds the request.
      forwarded.set(context.env.outgoing, request);
      const isScript = !headers.get('Accept')?.includes(EVENTS) && !headers.has('Mcp-Method');
      if (isScript) request.headers.set('Accept', `application/json, ${EVENTS}`);
      const handler = createMcpHandler(() => createServer(settings, () => {}));
      const served = await handler.fetch(request, { parsedBody: body });
      const response = isScript ? await withoutEvents(served, Array.isArray(body)) : served;
      if (visit && response.ok && isToolCall(body)) visit.trail.isRecordedApart = true;
      if (isObject(body) && body.method === 'initialize' && response.ok)
        response.headers.set(SESSION_HEADER, randomUUID());
      return response;
    },
  };
}
