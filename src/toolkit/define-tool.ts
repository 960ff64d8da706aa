/** Makes a tool of a declaration and a function that reports. Argument checks, paging and the budget come with it. */
import * as z from 'zod';
import { BUDGET, parseArguments } from './arguments.js';
import { DEFAULT_TOKENS, fitReport, type Paging } from './budget.js';
import { reportWithOldNames } from './old-names.js';
import type { Part } from './report.js';
import type { Tool, ToolContext } from './tool.js';

export interface ToolDefinition<Shape extends z.ZodRawShape> extends Pick<
  Tool,
  'name' | 'toolset' | 'title' | 'description'
> {
  /** The main argument first. `section`, `offset`, `limit` and `max_tokens` are applied to the report. */
  readonly input: Shape;
  /** The argument that stands for `limit`, where the tool has a better name for it. */
  readonly limitArgument?: keyof Shape & string;
  /** The arguments that name what the question is about, which may be an old name. `symbol` unless given. */
  readonly subjectArguments?: readonly (keyof Shape & string)[];
  /** The budget of a call without `max_tokens`, which the schema then states. */
  readonly defaultTokens?: number;
  /** The largest budget that a call may ask for, where that is less than every tool's. */
  readonly maxTokens?: number;
  /** Throws `InputError` for arguments that are wrong together. It runs before any indexing. */
  check?(args: z.output<z.ZodObject<Shape>>): void;
  report(args: z.output<z.ZodObject<Shape>>, context: ToolContext): readonly Part[] | Promise<readonly Part[]>;
}

type Limits = Pick<ToolDefinition<z.ZodRawShape>, 'limitArgument' | 'defaultTokens' | 'maxTokens'>;

function pagingOf(args: Readonly<Record<string, unknown>>, limits: Limits): Paging {
  const { limitArgument = 'limit', defaultTokens = DEFAULT_TOKENS, maxTokens = Infinity } = limits;
  const number = (name: string): number | undefined => (typeof args[name] === 'number' ? args[name] : undefined);
  return {
    maxTokens: Math.min(number('max_tokens') ?? defaultTokens, maxTokens),
    section: typeof args.section === 'string' ? args.section : undefined,
    offset: number('offset') ?? 0,
    limit: number(limitArgument),
  };
}

/** With a line, the question is about a position, which has no old name. */
function subjectsOf(args: Readonly<Record<string, unknown>>, names: readonly string[]): string[] {
  return args.line === undefined ? names.map((name) => args[name]).filter((value) => typeof value === 'string') : [];
}

function withStatedBudget<Shape extends z.ZodRawShape>(shape: Shape, { defaultTokens, maxTokens }: Limits): Shape {
  if (!('max_tokens' in shape) || (defaultTokens ?? maxTokens) === undefined) return shape;
  const stated = `Default ${defaultTokens ?? DEFAULT_TOKENS}${maxTokens === undefined ? '' : `, at most ${maxTokens}`}`;
  return { ...shape, max_tokens: BUDGET.max_tokens.describe(stated) };
}

export function defineTool<Shape extends z.ZodRawShape>(definition: ToolDefinition<Shape>): Tool {
  const { name, toolset, title, description, subjectArguments = ['symbol'] } = definition;
  const input = z.object(withStatedBudget(definition.input, definition));
  return {
    name,
    toolset,
    title,
    description,
    input,
    permission: 'read',
    prepare(given, format) {
      const args = parseArguments(name, input, given);
      definition.check?.(args);
      const subjects = subjectsOf(args, subjectArguments);
      const [file] = subjectArguments.includes('file') ? [] : subjectsOf(args, ['file']);
      const question = { subjects, file, hasSections: 'section' in definition.input };
      return async (context) => {
        const report = async (): Promise<readonly Part[]> => definition.report(args, context);
        const parts = await (subjects.length > 0 ? reportWithOldNames(context.snapshot, question, report) : report());
        return fitReport(parts, pagingOf(args, definition), format);
      };
    },
  };
}
