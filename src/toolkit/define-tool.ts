/** Makes a tool of a declaration and a function that reports. Argument checks, paging and the budget come with it. */
import { isAbsolute } from 'node:path';
import * as z from 'zod';
import { InputError } from '../workspace/input-error.js';
import { BUDGET, parseArguments, text } from './arguments.js';
import { DEFAULT_TOKENS, fitReport, type Paging } from './budget.js';
import { reportWithOldNames } from './old-names.js';
import type { Part } from './report.js';
import type {
  Answer,
  AnswerFormat,
  FilesContext,
  ReportingTool,
  RepositoriesContext,
  Tool,
  ToolAbout,
  ToolContext,
  ToolForFiles,
  ToolForOne,
  ToolForSeveral,
} from './tool.js';
import { fitInWorktree } from './worktree-label.js';

export interface ToolDefinition<Shape extends z.ZodRawShape, Context = ToolContext> extends Pick<
  Tool,
  'name' | 'toolset' | 'title' | 'description' | 'isAnsweredByResident' | 'needsSwitch'
> {
  /** The main argument first. `section`, `offset`, `limit` and `max_tokens` are applied to the report, and `repo` is added. */
  readonly input: Shape;
  /** The argument that stands for `limit`, where the tool has a better name for it. */
  readonly limitArgument?: keyof Shape & string;
  /** The arguments that name what the question is about, which may be an old name. `symbol` unless given. */
  readonly subjectArguments?: readonly (keyof Shape & string)[];
  /** An argument that does what `repo` does, with an absolute folder. */
  readonly rootArgument?: keyof Shape & string;
  /** Other names for arguments, which no schema shows. With any, camelCase is accepted too. */
  readonly aliases?: Readonly<Record<string, (keyof Shape & string) | 'repo'>>;
  /** Another name for `repo`. */
  readonly repoArgument?: keyof Shape & string;
  /** The budget of a call without `max_tokens`, which the schema then states. */
  readonly defaultTokens?: number;
  /** The largest budget that a call may ask for, where that is less than every tool's. */
  readonly maxTokens?: number;
  /** Throws `InputError` for arguments that are wrong together. It runs before any indexing. */
  check?(args: z.output<z.ZodObject<Shape>>): void;
  /** `format` is the form that must keep the budget, for a report that cuts itself. */
  report(
    args: z.output<z.ZodObject<Shape>>,
    context: Context,
    format: AnswerFormat,
  ): readonly Part[] | Promise<readonly Part[]>;
}

/** It has no snapshot, so nothing can go stale and repeat the call once the write has happened. */
export type WriteContext = Pick<ToolContext, 'project' | 'signal' | 'caller'>;

export interface WritingToolDefinition<Shape extends z.ZodRawShape, Plan> extends Omit<
  ToolDefinition<Shape>,
  'report' | 'subjectArguments'
> {
  /** For a tool that can overwrite the user's own files: whether this call would. */
  overwritesFiles?(args: z.output<z.ZodObject<Shape>>): boolean;
  /** Reads all that the write needs, and writes nothing. It runs again when a file changes under it. */
  plan(args: z.output<z.ZodObject<Shape>>, context: ToolContext): Promise<Plan>;
  /** Runs at most once a call. It hands `signal` to its transaction, so that a caller who has left changes nothing. */
  commit(plan: Plan, context: WriteContext): Promise<readonly Part[]>;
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

// It has no description, which every tool would repeat. The server's instructions explain it once.
const REPO = text().optional();

function repoOf(
  args: Readonly<Record<string, unknown>>,
  { rootArgument, repoArgument }: Pick<ToolDefinition<z.ZodRawShape>, 'rootArgument' | 'repoArgument'>,
): string | undefined {
  const name = rootArgument ?? repoArgument;
  const repo = args.repo as string | undefined;
  const root = name && args[name];
  if (typeof root !== 'string') return repo;
  if (repo !== undefined && repo !== root)
    throw new InputError('invalid_argument', `"${name}" and "repo" both choose the repository; give one.`);
  if (isAbsolute(root) || name === repoArgument) return root;
  throw new InputError('invalid_argument', `"${rootArgument}" must be an absolute folder; for a name, use "repo".`);
}

function fitForOne(
  report: readonly Part[],
  paging: Paging,
  { worktree, preface }: Pick<ToolContext, 'worktree' | 'preface'>,
  format: AnswerFormat,
): Answer {
  const parts = preface ? [preface, ...report] : report;
  return worktree === undefined ? fitReport(parts, paging, format) : fitInWorktree(worktree, parts, paging, format);
}

function define<About extends string, Shape extends z.ZodRawShape, Context>(
  about: About,
  definition: Omit<ToolDefinition<Shape, Context>, 'report'>,
  answer: (args: z.output<z.ZodObject<Shape>>, context: Context, format: AnswerFormat) => Promise<Answer>,
): ToolAbout<About, Context> {
  const { name, toolset, title, description } = definition;
  const input: z.ZodObject = z.object({ ...withStatedBudget(definition.input, definition), repo: REPO });
  return {
    about,
    name,
    toolset,
    title,
    description,
    input,
    permission: 'read',
    needsSwitch: definition.needsSwitch,
    isAnsweredByResident: definition.isAnsweredByResident,
    prepare(given, format) {
      const args = parseArguments(name, input, given, definition.aliases) as z.output<z.ZodObject<Shape>>;
      definition.check?.(args);
      return Object.assign((context: Context) => answer(args, context, format), {
        repo: repoOf(args, definition),
      });
    },
  };
}

export function defineTool<Shape extends z.ZodRawShape>(definition: ToolDefinition<Shape>): ReportingTool {
  type Arguments = z.output<z.ZodObject<Shape>>;
  const { subjectArguments = ['symbol'] } = definition;
  const partsOf = (args: Arguments, context: ToolContext, format: AnswerFormat): Promise<readonly Part[]> => {
    const subjects = subjectsOf(args, subjectArguments);
    const [file] = subjectArguments.includes('file') ? [] : subjectsOf(args, ['file']);
    const question = { subjects, file, hasSections: 'section' in definition.input };
    const report = async (): Promise<readonly Part[]> => definition.report(args, context, format);
    return subjects.length > 0 ? reportWithOldNames(context.snapshot, question, report) : report();
  };
  const tool = define<'one', Shape, ToolContext>('one', definition, async (args, context, format) =>
    fitForOne(await partsOf(args, context, format), pagingOf(args, definition), context, format),
  );
  return { ...tool, report: (args, context) => partsOf(args as Arguments, context, 'json') };
}

export function defineWritingTool<Shape extends z.ZodRawShape, Plan>(
  definition: WritingToolDefinition<Shape, Plan>,
): ToolForOne {
  // Each call has its own object of arguments, which every attempt at it shares.
  const commits = new WeakMap<object, Promise<readonly Part[]>>();
  const tool = define<'one', Shape, ToolContext>('one', definition, async (args, context, format) => {
    let commit = commits.get(args);
    if (!commit) {
      const plan = await definition.plan(args, context);
      const { project, signal, caller } = context;
      signal?.throwIfAborted();
      project.signal.throwIfAborted();
      commits.set(args, (commit = commits.get(args) ?? definition.commit(plan, { project, signal, caller })));
    }
    return fitForOne(await commit, pagingOf(args, definition), context, format);
  });
  const overwritesFiles = (given: unknown): boolean => {
    const args = parseArguments(tool.name, tool.input, given, definition.aliases) as z.output<z.ZodObject<Shape>>;
    return definition.overwritesFiles?.(args) ?? false;
  };
  return { ...tool, permission: 'write', ...('overwritesFiles' in definition && { overwritesFiles }) };
}

/** A tool that is about no one repository. It is answered even where there is no root, and `repo` narrows it. */
export function defineToolForSeveral<Shape extends z.ZodRawShape>(
  definition: Omit<ToolDefinition<Shape, RepositoriesContext>, 'subjectArguments'>,
): ToolForSeveral {
  return define('several', definition, async (args, context, format) =>
    fitReport(await definition.report(args, context, format), pagingOf(args, definition), format),
  );
}

/** A tool that reads whatever files the caller may. It waits for no index, and `repo` is where relative paths start. */
export function defineToolForFiles<Shape extends z.ZodRawShape>(
  definition: Omit<ToolDefinition<Shape, FilesContext>, 'subjectArguments'>,
): ToolForFiles {
  return define('files', definition, async (args, context, format) =>
    fitForOne(await definition.report(args, context, format), pagingOf(args, definition), context, format),
  );
}
