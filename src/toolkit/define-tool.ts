/** Makes a tool of a declaration and a function that reports. Argument checks, paging and the budget come with it. */
import * as z from 'zod';
import { parseArguments } from './arguments.js';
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
  /** Throws `InputError` for arguments that are wrong together. It runs before any indexing. */
  check?(args: z.output<z.ZodObject<Shape>>): void;
  report(args: z.output<z.ZodObject<Shape>>, context: ToolContext): readonly Part[] | Promise<readonly Part[]>;
}

function pagingOf(args: Readonly<Record<string, unknown>>, limitArgument = 'limit'): Paging {
  const number = (name: string): number | undefined => (typeof args[name] === 'number' ? args[name] : undefined);
  return {
    maxTokens: number('max_tokens') ?? DEFAULT_TOKENS,
    section: typeof args.section === 'string' ? args.section : undefined,
    offset: number('offset') ?? 0,
    limit: number(limitArgument),
  };
}

/** With a line, the question is about a position, which has no old name. */
function subjectsOf(args: Readonly<Record<string, unknown>>, names: readonly string[]): string[] {
  return args.line === undefined ? names.map((name) => args[name]).filter((value) => typeof value === 'string') : [];
}

export function defineTool<Shape extends z.ZodRawShape>(definition: ToolDefinition<Shape>): Tool {
  const { name, toolset, title, description, limitArgument, subjectArguments = ['symbol'] } = definition;
  const input = z.object(definition.input);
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
        return fitReport(parts, pagingOf(args, limitArgument), format);
      };
    },
  };
}
