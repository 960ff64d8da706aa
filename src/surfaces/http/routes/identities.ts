/** The writes about permanent ids. Their reads are tools, in `api.ts`. */
import { InputError } from '../../../workspace/input-error.js';
import { isObject } from '../../../workspace/strings/json.js';
import type { Backend, Route } from '../route.js';
import { pathArguments, REPO } from './api.js';
import { toolResponse } from './tools.js';

const TOOL_BY_KIND: ReadonlyMap<unknown, string> = new Map([
  ['annotation', 'code_annotate'],
  ['reuse', 'code_record_reuse'],
]);

export function identityRoutes(backend: Backend): Route[] {
  return [
    {
      method: 'POST',
      path: '/api/v1/repos/{repo}/identities/reviews',
      operationId: 'api_review_identity',
      access: { need: 'admin', isForPeople: true },
      summary: 'Say, as a person, how two permanent ids are related',
      parameters: { repo: REPO },
      body: {
        type: 'object',
        properties: {
          from: { type: 'string' },
          to: { type: 'string' },
          relation: { type: 'string', enum: ['same-symbol', 'copy', 'distinct'] },
          reason: { type: 'string' },
          revision: { type: 'string', description: 'As the list of identities gives it' },
          indexed_at: { type: 'string', description: 'As the list of identities gives it' },
        },
        required: ['from', 'to', 'relation', 'reason', 'revision', 'indexed_at'],
      },
      async handle(context) {
        const { saveIdentityReview } = await import('../../../toolsets/identity/review-write.js');
        const { data } = await backend
          .answererOf(context)
          .inspect((each) => saveIdentityReview(context.var.body, each));
        return context.json(data, 201);
      },
    },
    {
      method: 'POST',
      path: '/api/v1/repos/{repo}/code-records',
      operationId: 'api_save_code_record',
      access: { need: 'tool' },
      tool: 'code_annotate',
      summary: 'Save an annotation or a reuse record',
      description: 'Beside `kind`, the body holds the arguments of `code_annotate` or of `code_record_reuse`.',
      parameters: { repo: REPO },
      body: {
        type: 'object',
        properties: { kind: { type: 'string', enum: ['annotation', 'reuse'] } },
        required: ['kind'],
      },
      handle(context) {
        const { kind, repo: _repo, ...args } = isObject(context.var.body) ? context.var.body : {};
        const tool = TOOL_BY_KIND.get(kind);
        if (!tool) throw new InputError('invalid_argument', '"kind" must be annotation or reuse.');
        return toolResponse(context, backend, tool, { ...args, ...pathArguments(context) });
      },
    },
  ];
}
