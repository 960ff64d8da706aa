/**
 * A tool under the name, arguments and result fields of another server.
 *
 * Invariant: the advertised schema is flat. What that server nests in `options` is lifted before it is checked.
 */
import * as z from 'zod';
import { BUDGET, PAGING, parseArguments, SECTIONS, text } from '../../toolkit/arguments.js';
import type { Answer, FilesContext, ToolAbout, ToolContext, ToolForFiles, ToolForOne } from '../../toolkit/tool.js';
import { InputError } from '../../workspace/input-error.js';
import { isObject, jsonIn } from '../../workspace/strings/json.js';
import type { Reply } from './reply.js';

type Given = Readonly<Record<string, unknown>>;

interface AdapterDefinition<Shape extends z.ZodRawShape, Context> {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly input: Shape;
  /** Rewrites the arguments that a flat schema cannot describe. */
  flatten?(given: Given): Given;
  reply(args: z.output<z.ZodObject<Shape>>, context: Context): Promise<Reply>;
}

// Scripts written for a server without a budget read no continuation, so they get the largest one.
const DEFAULT_TOKENS = 20_000;

const SHARED = {
  workspaceRoot: text().optional().describe("The repository's folder; default the server's"),
  section: SECTIONS.section,
  offset: PAGING.offset,
  max_tokens: BUDGET.max_tokens.describe(`Default ${DEFAULT_TOKENS}`),
  repo: text().optional(),
};

/** A model that sees no schema for an object often sends it as JSON text. */
export function unwrapped(value: unknown): unknown {
  if (typeof value !== 'string' || !value.trimStart().startsWith('{')) return value;
  return jsonIn(value) ?? value;
}

function withOptionsLifted(tool: string, { options: written, ...rest }: Given): Given {
  const options = unwrapped(written) ?? {};
  if (!isObject(options)) throw new InputError('invalid_argument', `${tool}: "options" must be an object.`);
  const differs = (key: string): boolean =>
    Object.hasOwn(rest, key) && JSON.stringify(rest[key]) !== JSON.stringify(options[key]);
  const twice = Object.keys(options).find(differs);
  if (twice === undefined) return { ...rest, ...options };
  throw new InputError('invalid_argument', `${tool}: "${twice}" is both in "options" and beside it; give it once.`);
}

function define<About extends string, Shape extends z.ZodRawShape, Context extends Pick<ToolContext, 'worktree'>>(
  about: About,
  definition: AdapterDefinition<Shape, Context>,
): ToolAbout<About, Context> {
  const { name, title, description } = definition;
  const input: z.ZodObject = z.object({ ...definition.input, ...SHARED });
  const flat = (given: Given): Given => definition.flatten?.(given) ?? given;
  return {
    about,
    name,
    toolset: 'code-dev-intel',
    title,
    description,
    input,
    permission: 'read',
    prepare(given) {
      const args = parseArguments(name, input, isObject(given) ? flat(withOptionsLifted(name, given)) : given);
      const { workspaceRoot, repo = workspaceRoot, ...paging } = args as z.output<z.ZodObject<typeof SHARED>>;
      if (workspaceRoot !== undefined && repo !== workspaceRoot)
        throw new InputError('invalid_argument', '"workspaceRoot" and "repo" both choose the repository; give one.');
      const { section, offset = 0, max_tokens: maxTokens = DEFAULT_TOKENS } = paging;
      const answer = async (context: Context): Promise<Answer> => {
        const { fitReply } = await import('./reply.js');
        const reply = await definition.reply(args as z.output<z.ZodObject<Shape>>, context);
        return fitReply(reply, { section, offset, maxTokens }, context.worktree);
      };
      return Object.assign(answer, { repo });
    },
  };
}

export function defineAdapter<Shape extends z.ZodRawShape>(
  definition: AdapterDefinition<Shape, ToolContext>,
): ToolForOne {
  return define('one', definition);
}

export function defineAdapterForFiles<Shape extends z.ZodRawShape>(
  definition: AdapterDefinition<Shape, FilesContext>,
): ToolForFiles {
  return define('files', definition);
}
