/** Every tool of every toolset, as plain HTTP. */
import { ALL_TOOLSETS, selectToolsets, switchedOnIn, type Toolset } from '../../../app/catalog.js';
import { OUT_OF_TIME } from '../../../app/non-answers.js';
import type { Answer, ArgumentSchema, CallOptions } from '../../../app/types.js';
import { UNLISTED_TOOLS } from '../../../toolsets/index.js';
import { InputError } from '../../../workspace/input-error.js';
import { describeForPeople } from '../../cli/argument-help.js';
import type { HttpContext, Route } from '../route.js';
import type { Service } from '../service.js';
import { listIn } from '../settings.js';

export const TOOLSETS_PARAMETER: Readonly<Record<string, ArgumentSchema>> = {
  toolsets: { type: 'string', description: 'Toolsets beside core, with commas between them, or all' },
};

/** Undefined when the request names none. */
export function toolsetsAskedFor({ req }: HttpContext): Toolset[] | undefined {
  const names = req.queries('toolsets')?.flatMap((each) => listIn(each)) ?? [];
  return names.length > 0 ? selectToolsets(names) : undefined;
}

/** The chat and the program that a request says it is from. */
export function originOf({ req }: HttpContext): Pick<CallOptions, 'session' | 'client'> {
  return { session: req.header('X-Sextant-Session') ?? req.header('Mcp-Session-Id'), client: req.header('User-Agent') };
}

/** The call ends when its client goes. */
export async function toolResponse(
  context: HttpContext,
  service: Service,
  tool: string,
  args: unknown,
  shape = (data: Answer['data']): Answer['data'] => data,
): Promise<Response> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(OUT_OF_TIME), service.settings.waitMs);
  context.env.outgoing.once('close', () => controller.abort());
  try {
    const { text, data } = await service.call(tool, args, {
      ...originOf(context),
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

export function toolRoutes(service: Service): Route[] {
  const tools = ALL_TOOLSETS.flatMap((toolset) => toolset.tools.map(describeForPeople));
  const describe: Route = {
    method: 'GET',
    path: '/tools/describe',
    operationId: 'describe_tools',
    summary: 'The tools, with their JSON Schemas',
    parameters: TOOLSETS_PARAMETER,
    handle(context) {
      const toolsets = switchedOnIn(toolsetsAskedFor(context) ?? ALL_TOOLSETS, service.settings.switchedOff);
      return context.json({
        toolsets: toolsets.map(({ name, description }) => ({ name, description })),
        tools: toolsets.flatMap((toolset) => toolset.tools.map(describeForPeople)),
      });
    },
  };
  const unlisted = UNLISTED_TOOLS.map(describeForPeople);
  const calls = [...tools, ...unlisted].map(({ name, title, description, inputSchema }, position): Route => ({
    isUnlisted: position >= tools.length,
    method: 'POST',
    path: `/tools/${name}`,
    operationId: name,
    summary: title,
    description,
    body: inputSchema,
    handle: (context) => toolResponse(context, service, name, context.var.body),
  }));
  return [describe, ...calls];
}
