/** The lines of files that a simple shell command prints. What is filtered or redirected has not been read. */
import { posix, win32 } from 'node:path';
import { parse, type ParseEntry } from 'shell-quote';

export interface ShellRead {
  readonly file: string;
  /** Gives the first and last line, for a file of that many. */
  readonly rangeIn: (lineCount: number) => readonly [number, number];
}

type Range = ShellRead['rangeIn'];

const WHOLE: Range = (lineCount) => [1, lineCount];
const PRINTERS = new Set(['cat', 'nl', 'bat', 'less', 'more', 'type', 'Get-Content']);
const SHELLS = /^(?:.*\/)?(?:ba|z)?sh$/;
const DEFAULT_LINES = 10;

/** The ranges that a program shows of its input, and the files that it is given. */
function selectionOf([program = '', ...words]: readonly string[]): { ranges: Range[]; files: string[] } | undefined {
  const operands = words.filter((word) => !word.startsWith('-'));
  if (PRINTERS.has(program)) return { ranges: [WHOLE], files: operands };
  if (program === 'sed' && words.includes('-n') && !words.some((word) => word.startsWith('-i'))) {
    const [script = '', ...files] = operands;
    const ranges = script.split(';').map((each) => /^\s*(\d+)(?:,(\d+|\$))?p\s*$/.exec(each));
    if (!ranges.every((each) => each !== null)) return undefined;
    return {
      files,
      ranges: ranges.map(([, first, last = first]) => (count) => [Number(first), last === '$' ? count : Number(last)]),
    };
  }
  if ((program !== 'head' && program !== 'tail') || words.some((word) => /^-[cf]|^--(?:bytes|follow)/.test(word)))
    return undefined;
  const [, plus, digits = DEFAULT_LINES] = /(?:^| )(?:-n ?|--lines[= ]|-)(\+)?(\d+)(?: |$)/.exec(words.join(' ')) ?? [];
  const size = Number(digits);
  const range: Range = (count) => (program === 'head' ? [1, size] : [plus ? size : count - size + 1, count]);
  return { ranges: [range], files: operands.filter((word) => !/^\+?\d+$/.test(word)) };
}

function readsOfPipeline(stages: readonly (readonly string[])[]): ShellRead[] {
  const [first, ...later] = stages.map(selectionOf);
  if (!first || !later.every((each) => each !== undefined) || (later.length > 0 && first.files.length > 1)) return [];
  const within =
    (outer: Range, inner: Range): Range =>
    (count) => {
      const [start, end] = [Math.max(outer(count)[0], 1), Math.min(outer(count)[1], count)];
      const [from, to] = inner(end - start + 1);
      return [start + Math.max(from, 1) - 1, Math.min(start + to - 1, end)];
    };
  const ranges = later.reduce(
    (outer, next) => (outer.length === 1 ? next.ranges.map((inner) => within(outer[0] as Range, inner)) : []),
    first.ranges,
  );
  return first.files.flatMap((file) => ranges.map((rangeIn) => ({ file, rangeIn })));
}

/** A command on Windows may have paths with backslashes, which a POSIX parser drops, or Git Bash's `/c/work`. */
function withSlashedPaths(command: string): string {
  return command.replace(/(?<=[^\s\\'"])\\(?=[\p{L}\p{N}_.@[-])/gu, '/').replace(/(?<=[\s'"])\/([a-z])\//gi, '$1:/');
}

export function readsInShell(written: string, startCwd: string, platform = process.platform): ShellRead[] {
  const [command, paths] = platform === 'win32' ? [withSlashedPaths(written), win32] : [written, posix];
  // The lines of a here-document are not commands.
  if (command.includes('<<')) return [];
  const reads: ShellRead[] = [];
  let [cwd, stages, isPlain] = [startCwd, [[]] as string[][], true];
  let entries: ParseEntry[];
  try {
    entries = parse(command.replace(/ 2>(?:&1|\/dev\/null)/g, '').replace(/(?<!\\)\n/g, ' ; '), (name) => `$${name}`);
  } catch {
    return [];
  }
  for (const entry of [...entries, { op: ';' }]) {
    const operator = typeof entry === 'string' || !('op' in entry) ? undefined : entry.op;
    if (typeof entry === 'string') stages.at(-1)?.push(entry);
    else if (operator === '|') stages.push([]);
    else if (operator === ';' || operator === '&&' || operator === '||') {
      const [program = '', first = '', second = ''] = stages[0] ?? [];
      if (program === 'cd') cwd = paths.resolve(cwd, first);
      else if (SHELLS.test(program) && /^-l?c$/.test(first)) reads.push(...readsInShell(second, cwd, platform));
      else if (isPlain)
        reads.push(...readsOfPipeline(stages).map((read) => ({ ...read, file: paths.resolve(cwd, read.file) })));
      [stages, isPlain] = [[[]], true];
    } else if (operator !== undefined) isPlain = false;
  }
  return reads;
}
