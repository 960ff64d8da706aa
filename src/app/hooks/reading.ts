/** The hooks around reading: what counts as read, the read guard, and turning back a large read. */
import { textOnDisk } from '../../analysis/checks/baseline.js';
import { isReadingUnit } from '../../search/term-table.js';
import type { AgentSession } from './agent-session.js';
import type { FileEdit, FileRead, HookEvent, HookReply } from './events.js';
import { signed } from './messages.js';
import { lineCountOf, type LineRange, type Objection } from './read-guard.js';
import type { ShellRead } from './shell-reads.js';
import type { Worktree } from './worktree.js';

export interface HookScope {
  readonly worktree: Worktree;
  readonly session: AgentSession;
  readonly event: HookEvent;
}

const LARGE_LINES = 500;
const OUTLINE_TOKENS = 1500;
// The agent is waiting, and a hook that takes long is dropped by its client.
const WAIT_MS = 5000;
const EXEMPT = /\.(?:txt|log|ipynb)$/i;
const ONLY_WARNED = /\.(?:md|markdown|mdx)$/i;
const READING_TOOLS = /^(?:pilens_)?(?:read_symbol|read_enclosing|read_file_by_lines)$/;

export function noteReads({ worktree, session, event }: HookScope, reads: readonly ShellRead[]): void {
  for (const { file, rangeIn } of reads) {
    const path = worktree.pathOf(file, event.cwd);
    const text = path === undefined || !session.isOn('read_guard', path) ? undefined : textOnDisk(worktree.root, path);
    if (path !== undefined && text !== undefined)
      session.guardOf(event.agent).noteRead(path, text, rangeIn(lineCountOf(text)));
  }
}

export function asShellRead({ file, startLine = 1, lineCount }: FileRead): ShellRead {
  return { file, rangeIn: (all) => [startLine, lineCount === undefined ? all : startLine + lineCount - 1] };
}

/** The call is made again here, since clients differ in whether they pass its answer on. */
export async function noteToolRead(scope: HookScope, tool: string, args: object): Promise<void> {
  if (!READING_TOOLS.test(tool) || 'repo' in args) return;
  const { text = '', data = {} } = (await scope.worktree.ask(tool, args, WAIT_MS)) ?? {};
  const { symbol, file = symbol?.file } = data as { symbol?: { file?: string }; file?: string };
  const lines = [...text.matchAll(/^ *(\d+)(?:[ \t]|$)/gm)].map(([, line]) => Number(line));
  if (file === undefined || lines.length === 0) return;
  const range: LineRange = [Math.min(...lines), Math.max(...lines)];
  noteReads({ ...scope, event: { ...scope.event, cwd: scope.worktree.root } }, [{ file, rangeIn: () => range }]);
}

export async function beforeRead(
  { worktree, session, event }: HookScope,
  { file, startLine = 1, lineCount }: FileRead,
): Promise<HookReply> {
  const path = worktree.pathOf(file, event.cwd);
  const key = `${event.agent} ${path}`;
  if (
    path === undefined ||
    startLine > 1 ||
    lineCount !== undefined ||
    session.turnedBack.has(key) ||
    !session.isOn('large_reads', path)
  )
    return {};
  const lines = lineCountOf(textOnDisk(worktree.root, path) ?? '');
  const outline =
    lines > LARGE_LINES
      ? await worktree.ask('file_outline', { file: path, max_tokens: OUTLINE_TOKENS }, WAIT_MS)
      : undefined;
  if (!outline?.text.includes('\n')) return {};
  session.turnedBack.add(key);
  return {
    deny: signed(
      `${path} has ${lines} lines. Read the lines you need, or repeat the call to get all of it.`,
      outline.text,
    ),
  };
}

function objectionText(path: string, { kind, range }: Objection): string {
  if (kind === 'unread') return `You have not read ${path}. Read the lines that you will change.`;
  if (kind === 'stale') return `${path} has changed since you read it. Read the lines that you will change again.`;
  return `You have not read lines ${range?.join('-')} of ${path}, which this changes. Read them.`;
}

export async function guardEdits(
  { worktree, session, event }: HookScope,
  edits: readonly FileEdit[],
): Promise<HookReply> {
  const [refusals, warnings, exempted] = [[] as string[], [] as string[], [] as string[]];
  for (const edit of edits) {
    const path = worktree.pathOf(edit.file, event.cwd);
    if (path === undefined || edit.action === 'delete' || EXEMPT.test(path) || !session.isOn('read_guard', path))
      continue;
    const text = textOnDisk(worktree.root, path);
    if (!text?.trim()) continue;
    const symbolsAround = async (lines: readonly number[]): Promise<LineRange[]> => {
      const symbols =
        (await worktree.inScene(WAIT_MS, ({ snapshot }) => snapshot.symbolsIn(path).filter(isReadingUnit))) ?? [];
      const around = lines.flatMap(
        (line) => symbols.findLast(({ docLine, endLine }) => docLine <= line && line <= endLine) ?? [],
      );
      // A line between two methods must not stand for a class of any size.
      const isLeaf = ({ docLine, endLine }: (typeof symbols)[number]): boolean => endLine - docLine < LARGE_LINES / 2;
      return around
        .filter((symbol) => isLeaf(symbol) || symbol.kind === 'function' || symbol.kind === 'method')
        .map(({ docLine, endLine }) => [docLine, endLine]);
    };
    const objection = await session.guardOf(event.agent).objectionTo(edit, path, text, symbolsAround);
    if (objection && session.exemptions.has(path)) exempted.push(path);
    else if (objection) (ONLY_WARNED.test(path) ? warnings : refusals).push(objectionText(path, objection));
  }
  if (refusals.length > 0) return { deny: signed(...refusals, 'Then make the edit again.') };
  for (const path of exempted) session.exemptions.delete(path);
  return { context: signed(...warnings) };
}
