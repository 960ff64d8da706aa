/** Every tool of every toolset, as plain HTTP. */
import { ALL_TOOLSETS, selectToolsets, type Toolset } from '../../../app/tools/catalog.js';
import { OUT_OF_TIME } from '../../../app/non-answers.js';
import type { Answer, ArgumentSchema } from '../../../app/types.js';
import { UNLISTED_TOOLS } from '../../../toolsets/index.js';
import { InputError } from '../../../workspace/input-error.js';
import { describeForPeople } from '../../cli/argument-help.js';
import type { Backend, HttpContext, Route } from '../route.js';
import { listIn } from '../settings.js';

export const TOOLSETS_PARAMETER: Readonly<Record<string, ArgumentSchema>> = {
  toolsets: { type: 'string', description: 'Toolsets beside core, with commas between them, or all' },
};

/** Undefined when the request names none. */
export function toolsetsAskedFor({ req }: HttpContext): Toolset[] | undefined {
  const names = req.queries('toolsets')?.flatMap((each) => listIn(each)) ?? [];
  return names.length > 0 ? selectToolsets(names) : undefined;
}

/** The call ends when its client goes. */
export async function toolResponse(
  context: HttpContext,
  backend: Backend,
  tool: string,
  args: unknown,
  shape = (data: Answer['data']): Answer['data'] => data,
): Promise<Response> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(OUT_OF_TIME), backend.settings.waitMs);
  context.env.outgoing.once('close', () => controller.abort());
  try {
    const { text, data } = await backend.answererOf(context).call(tool, args, {
      surface: 'http',
      format: 'json',
      signal: controller.signal,
    });
    if (!controller.signal.aborted || !text.startsWith('indexing:')) return context.json(shape(data));
    // A script that checks only the status must not take this for an empty answer.
    return context.json({ ...data, error: { code: 'indexing', message: text } }, 503, { 'Retry-After': '1' });
  } catch (error) {
    throw error === OUT_OF_TIME ? new InputError('timeout', `${tool} ran out of time; ask again.`) : error;
  } finally {
    clearTimeout(timer);
  }
}

export function toolRoutes(backend: Backend): Route[] {
  const tools = ALL_TOOLSETS.flatMap((toolset) => toolset.tools.map(describeForPeople));
  const describe: Route = {
    method: 'GET',
    path: '/tools/describe',
    operationId: 'describe_tools',
    access: { need: 'account' },
    summary: 'The tools, with their JSON Schemas',
    parameters: TOOLSETS_PARAMETER,
    handle(context) {
      const toolsets = backend.servedOf(toolsetsAskedFor(context) ?? ALL_TOOLSETS);
      return context.json({
        toolsets: toolsets.map(({ name, description }) => ({ name, description })),
        tools: toolsets.flatMap((toolset) => toolset.tools.map(describeForPeople)),
      });
    },
  };
  const served = new Set(backend.servedOf(ALL_TOOLSETS).flatMap((toolset) => toolset.tools.map(({ name }) => name)));
  const unlisted = UNLISTED_TOOLS.map(describeForPeople);
  const calls = [...tools, ...unlisted].map(({ name, title, description, inputSchema }): Route => ({
    isUnlisted: !served.has(name),
    method: 'POST',
    path: `/tools/${name}`,
    operationId: name,
    access: { need: 'tool' },
    tool: name,
    summary: title,
    description,
    body: inputSchema,
    handle: (context) => toolResponse(context, backend, name, context.var.body),
  }));
  return [describe, ...calls];
}
