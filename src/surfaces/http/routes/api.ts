/** The read routes. Each is one tool, whose arguments come from the path and the query. */
import { agentRules } from '../../../app/agent-rules.js';
import { toolNamed } from '../../../app/tools/catalog.js';
import type { Answer, ArgumentSchema } from '../../../app/types.js';
import { InputError } from '../../../workspace/input-error.js';
import { describeForPeople } from '../../cli/argument-help.js';
import { repoInPath, type Backend, type HttpContext, type Route } from '../route.js';
import { toolResponse, TOOLSETS_PARAMETER, toolsetsAskedFor } from './tools.js';

export const REPO: ArgumentSchema = {
  type: 'string',
  description: "A repository's name or folder, encoded as one segment, or - for the server's root",
};

const TOOL_BY_PATH: Readonly<Record<string, string>> = {
  '/repos': 'repo_list',
  '/repos/{repo}': 'repo_status',
  '/repos/{repo}/overview': 'repo_overview',
  '/repos/{repo}/metrics': 'repo_metrics',
  '/repos/{repo}/outline': 'file_outline',
  '/repos/{repo}/symbols': 'search',
  '/repos/{repo}/symbols/{symbol}': 'get_symbol_context',
  '/repos/{repo}/symbols/{symbol}/source': 'read_symbol',
  '/repos/{repo}/symbols/{symbol}/references': 'find_references',
  '/repos/{repo}/symbols/{symbol}/implementations': 'get_implementations',
  '/repos/{repo}/graph/calls': 'get_call_graph',
  '/repos/{repo}/graph/path': 'find_path',
  '/repos/{repo}/graph/dependencies': 'dependency_graph',
  '/repos/{repo}/graph/impact': 'impacted_files',
  '/repos/{repo}/architecture/records': 'architecture_search',
  '/repos/{repo}/architecture/records/{id}': 'architecture_get',
  '/repos/{repo}/architecture/context': 'architecture_context',
  '/repos/{repo}/architecture/issues': 'architecture_issues',
  '/repos/{repo}/architecture/proposals': 'architecture_proposals',
  '/repos/{repo}/reviews': 'list_reviews',
  '/repos/{repo}/reviews/{review_id}': 'get_review',
  '/repos/{repo}/identities': 'code_identities',
  '/repos/{repo}/identities/reviews': 'code_identity_reviews',
  '/repos/{repo}/code-records': 'code_records',
};

export function pathArguments(context: HttpContext): Record<string, string> {
  const { repo: _repo, ...others } = context.req.param() as Record<string, string>;
  const repo = repoInPath(context);
  return repo === undefined ? others : { ...others, repo };
}

/** The tool reads numbers, flags and lists from text. A name that is repeated gives a list. */
export function argumentsOf(context: HttpContext): Record<string, unknown> {
  const query = Object.entries(context.req.queries());
  const twice = query.find(([name]) => Object.hasOwn(context.req.param(), name));
  if (twice) throw new InputError('invalid_argument', `"${twice[0]}" is in the path; leave it out of the query.`);
  const values = query.map(([name, given]) => [name, given.length === 1 ? given[0] : given] as const);
  return { ...Object.fromEntries(values), ...pathArguments(context) };
}

function readRoute(backend: Backend, path: string, tool: string): Route {
  const { title, description, inputSchema } = describeForPeople(toolNamed(tool));
  return {
    method: 'GET',
    path: `/api/v1${path}`,
    operationId: `api_${tool}`,
    access: { need: 'tool' },
    tool,
    summary: title,
    description,
    parameters: { ...inputSchema.properties, ...(path.includes('{repo}') && { repo: REPO }) },
    required: inputSchema.required ?? [],
    handle: (context) => toolResponse(context, backend, tool, argumentsOf(context)),
  };
}

function withoutReadingList({ items: _items, ...rest }: Answer['data']): Answer['data'] {
  return rest;
}

export function apiRoutes(backend: Backend): Route[] {
  return [
    ...Object.entries(TOOL_BY_PATH).map(([path, tool]) => readRoute(backend, path, tool)),
    {
      method: 'GET',
      path: '/api/v1/repos/{repo}/conventions',
      operationId: 'api_conventions',
      access: { need: 'tool' },
      tool: 'minimal_context',
      summary: 'The house style, as a few measured statements',
      parameters: { repo: REPO },
      handle(context) {
        const args = { ...pathArguments(context), task: '', conventions: true };
        return toolResponse(context, backend, 'minimal_context', args, withoutReadingList);
      },
    },
    {
      method: 'GET',
      path: '/api/v1/agent-rules',
      operationId: 'api_agent_rules',
      access: { need: 'account' },
      summary: 'Short rules, in Markdown, that tell an agent when to use which tool',
      parameters: TOOLSETS_PARAMETER,
      handle(context) {
        const toolsets = backend.servedOf(toolsetsAskedFor(context) ?? backend.settings.toolsets);
        return context.json({ rules: agentRules(toolsets, process.env, backend.isOfTeam) });
      },
    },
  ];
}
