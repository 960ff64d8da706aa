/** What a call of a client's tool means, whichever client it is. */
import type { FileEdit, FileRead, HookAction } from '../../../app/hooks/events.js';
import type { Payload } from '../hook-client.js';
import { countIn, requiredText, tableOf, textIn } from './payload.js';

export interface ToolCall {
  readonly phase: 'before' | 'after';
  readonly input: Payload;
  readonly response: unknown;
}

/** A client's own tools by name. The installer makes its matchers from these names. */
export type ToolTable = Readonly<Record<string, (call: ToolCall) => HookAction | undefined>>;

/**
 * Sextant's tools that show source, rewrite it or settle a turn. They are known by name alone, since a user may call the server
 * anything and Cursor does not tell which it was.
 */
export const FOLLOWED_TOOLS: readonly string[] = [
  'read_symbol',
  'read_enclosing',
  'read_file_by_lines',
  'ast_grep_replace',
  'verify_plan',
  'get_pr_context',
  'pilens_read_symbol',
  'pilens_read_enclosing',
  'pilens_ast_grep_replace',
];

export function ownTool(server: string, tool: string, { phase, input, response }: ToolCall): HookAction | undefined {
  if (phase === 'before' || tableOf(response).isError === true) return undefined;
  return /sextant/i.test(server) || FOLLOWED_TOOLS.includes(tool)
    ? { kind: 'after_tool', tool, args: input }
    : undefined;
}

/** A call of one of the table's tools, or of `mcp__<server>__<tool>`. */
export function actionOf(tools: ToolTable, name: string, call: ToolCall): HookAction | undefined {
  if (Object.hasOwn(tools, name)) return tools[name]?.(call);
  const [, server, tool] = /^mcp__(.+)__(.+)$/.exec(name) ?? [];
  return server && tool ? ownTool(server, tool, call) : undefined;
}

export function editing({ phase }: ToolCall, edits: readonly FileEdit[]): HookAction | undefined {
  return edits.length > 0 ? { kind: `${phase}_edit`, edits } : undefined;
}

/** For a tool that takes the whole file. */
export function wholeFile(action: FileEdit['action'], key: string, ...others: string[]): ToolTable[string] {
  return (call) => editing(call, [{ file: requiredText(call.input, key, ...others), action, oldTexts: [] }]);
}

/** Each of `pieces` has an `old_string`. If the first is empty, it creates the file. */
export function replacement(file: string, pieces: readonly Payload[]): FileEdit {
  if (pieces[0]?.old_string === '') return { file, action: 'write', oldTexts: [] };
  const oldTexts = pieces.flatMap((piece) => textIn(piece, 'old_string') ?? []);
  const replacesAll = pieces.some(
    (piece) =>
      piece.replace_all === true || piece.allow_multiple === true || (countIn(piece, 'expected_replacements') ?? 1) > 1,
  );
  return { file, action: 'change', oldTexts, replacesAll };
}

/** Before the call it is what was asked for; afterwards, no more than the client shows unasked. */
export function reading({ phase }: ToolCall, asked: FileRead, defaultLimit?: number): HookAction {
  if (phase === 'before') return { kind: 'before_read', read: asked };
  return { kind: 'after_read', read: { ...asked, lineCount: asked.lineCount ?? defaultLimit } };
}

/** An `offset` that counts from 1, and a `limit`. */
export function askedLines(file: string, input: Payload): FileRead {
  return { file, startLine: countIn(input, 'offset') || undefined, lineCount: countIn(input, 'limit') || undefined };
}

export function shell({ phase, input }: ToolCall): HookAction | undefined {
  // The model has not seen what a command in the background prints.
  if (phase === 'after' && (input.run_in_background === true || input.is_background === true)) return undefined;
  return { kind: `${phase}_shell`, command: requiredText(input, 'command') };
}
