/** Memory over HTTP. The chat is the one that the request's headers name, and no argument can choose another. */
import { offloadTurns } from '../../../toolsets/memory/offload-turns.js';
import * as operations from '../../../toolsets/memory/operations.js';
import type { ToolForOne } from '../../../toolkit/tool.js';
import { InputError } from '../../../workspace/input-error.js';
import { describeForPeople } from '../../cli/argument-help.js';
import type { Backend, HttpContext, Route } from '../route.js';
import { argumentsOf, REPO } from './api.js';

const BASE = '/api/v1/repos/{repo}';

/** Each operation says which permission it needs. */
export const MEMORY_OPERATIONS: readonly (readonly [Route['method'], string, ToolForOne])[] = [
  ['GET', '/session-memory', operations.listChatFacts],
  ['POST', '/session-memory', operations.saveChatFacts],
  ['DELETE', '/session-memory', operations.closeChat],
  ['POST', '/session-memory/recall', operations.recallChat],
  ['POST', '/session-memory/offload', offloadTurns],
  ['GET', '/session-memory/jobs', operations.listChatJobs],
  ['POST', '/session-memory/promote', operations.promoteFacts],
  ['GET', '/memory', operations.listDurableFacts],
  ['POST', '/memory/index', operations.indexDurable],
  ['POST', '/memory/forget', operations.forgetFacts],
];

function givenIn(context: HttpContext): unknown {
  const body = context.var.body ?? {};
  if (typeof body !== 'object' || Array.isArray(body)) return body;
  if ('repo' in body) throw new InputError('invalid_argument', '"repo" is in the path; leave it out of the body.');
  return { ...body, ...argumentsOf(context) };
}

function routeFor(backend: Backend, method: Route['method'], path: string, operation: ToolForOne): Route {
  const { title, description, inputSchema } = describeForPeople(operation);
  const { repo: _repo, ...properties } = inputSchema.properties;
  return {
    method,
    path: BASE + path,
    operationId: `api_${operation.name}`,
    access: { need: operation.permission, needsChat: true },
    summary: title,
    description,
    parameters: { ...(method === 'GET' && properties), repo: REPO },
    ...(method === 'POST' && { body: { ...inputSchema, properties } }),
    async handle(context) {
      operations.requireMemory(backend.settings);
      const answer = operation.prepare(givenIn(context), 'json');
      const controller = new AbortController();
      context.env.outgoing.once('close', () => controller.abort());
      const { data } = await backend.answererOf(context).inspect(answer, { signal: controller.signal });
      return context.json(data, operation === offloadTurns ? 202 : 200);
    },
  };
}

export function memoryRoutes(backend: Backend): Route[] {
  return [
    ...MEMORY_OPERATIONS.map((entry) => routeFor(backend, ...entry)),
    {
      method: 'POST',
      path: `${BASE}/memory/offload`,
      operationId: 'api_memory_offload',
      access: { need: 'account' },
      summary: 'Answers 410: turns go to /session-memory/offload',
      parameters: { repo: REPO },
      handle() {
        const remedy = `use POST ${BASE}/session-memory/offload, and promote what should last`;
        throw new InputError('gone', `Turns are never offloaded into durable memory; ${remedy}.`);
      },
    },
  ];
}
