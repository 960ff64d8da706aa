/** Turns tests into the titles that a runner filters by. A filter that matches nothing passes, so doubt widens it. */
import { groupedBy } from '../../../../facts/grouping.js';
import type { CodeSymbol } from '../../../../graph/model.js';
import type { Snapshot } from '../../../../graph/snapshot.js';
import { ancestorsOf } from '../../rules/files.js';
import { isRunnable } from '../../rules/index.js';
import { distinct } from '../lists.js';
import type { Command } from '../runner.js';
import { anyOf, escapePattern } from '../shell.js';

export interface Title {
  /** From the outermost group. */
  readonly parts: readonly string[];
  readonly isGroup: boolean;
}

const CALL_WITH_LITERAL = /^[\w.]+\(\s*(?:'((?:[^'\\\n]|\\.)*)'|"((?:[^"\\\n]|\\.)*)"|`((?:[^`\\\n]|\\.)*)`)\s*,/;
const LOOP_CALLBACK = /\b(?:forEach|map)\(/;
const MAX_HEAD_LINES = 3;

function isGroup({ signature }: CodeSymbol): boolean {
  return /^(?:\w+\.)?(?:[fx]?describe|suite|context)\b/.test(signature);
}

/** From the source, since a symbol's name is tidied and may be a variable's. Undefined for a computed title. */
function literalTitleOf(snapshot: Snapshot, symbol: CodeSymbol): string | undefined {
  const { file, line, column, startLine, endLine } = symbol;
  // A helper that takes a callback may open a group of its own.
  const isWrapped = snapshot
    .symbolsIn(file.path)
    .some(
      (each) =>
        each.kind === 'callback' &&
        each.parent === symbol.parent &&
        each.startLine <= startLine &&
        endLine <= each.endLine &&
        !LOOP_CALLBACK.test(each.name),
    );
  const head = snapshot.linesOf(file.path).slice(line - 1, line - 1 + MAX_HEAD_LINES);
  const [, single, double, template] = CALL_WITH_LITERAL.exec(head.join('\n').slice(column - 1)) ?? [];
  const literal = single ?? double ?? (template?.includes('${') ? undefined : template);
  if (isWrapped || !literal || /\\[\w\s]/.test(literal.replaceAll('\\\\', ''))) return undefined;
  return literal === literal.trim() ? literal.replace(/\\(.)/g, '$1') : undefined;
}

/** That of the test, or of the nearest group whose title is known. Undefined where only the file will do. */
export function titleOf(snapshot: Snapshot, symbol: CodeSymbol): Title | undefined {
  if (symbol.kind === 'module') return undefined;
  const parts: string[] = [];
  for (const each of [...ancestorsOf(snapshot, symbol).reverse(), symbol]) {
    const title = literalTitleOf(snapshot, each);
    if (title === undefined) break;
    parts.push(title);
    // A subtest runs only as a part of its test.
    if (!isGroup(each)) return { parts, isGroup: false };
  }
  return parts.length > 0 ? { parts, isGroup: true } : undefined;
}

/** Matches full titles. `separator` is a pattern for what the runner puts between their parts. */
export function patternOf(titles: readonly Title[], separator = ' '): string {
  const branches = [...groupedBy(titles, ({ parts }) => parts[0] ?? '')].map(([first, below]) => {
    const ends = below.filter(({ parts }) => parts.length === 1);
    const inner = below.flatMap((title) => (title.parts.length > 1 ? { ...title, parts: title.parts.slice(1) } : []));
    const rest = ends.some((title) => title.isGroup) ? [] : inner;
    const tails = [
      ...ends.map((title) => (title.isGroup ? separator : '$')),
      ...(rest.length > 0 ? [separator + patternOf(rest, separator)] : []),
    ];
    return escapePattern(first) + anyOf(tails);
  });
  return anyOf(branches);
}

/** Whether a filter with these titles would also take a test of the file that is not among its own. */
function clashes(snapshot: Snapshot, path: string, own: readonly Title[], others: readonly Title[]): boolean {
  const [wanted, foreign] = [own, others].map((titles) => new RegExp(`^${patternOf(titles)}`, 'i'));
  return snapshot.symbolsIn(path).some((symbol) => {
    if (symbol.kind !== 'test' || !isRunnable(snapshot, symbol)) return false;
    const title = [...ancestorsOf(snapshot, symbol).reverse(), symbol].map(({ name }) => name).join(' ');
    return foreign?.test(title) === true && wanted?.test(title) === false;
  });
}

/** One command for the whole files, and as few as keep them exact for those with titles. */
export function titledCommands(
  snapshot: Snapshot,
  tests: readonly CodeSymbol[],
  lineOf: (paths: readonly string[], titles: readonly Title[] | undefined) => string,
): Command[] {
  const files = [...groupedBy(tests, ({ file }) => file.path)].map(([path, own]) => {
    const titles = own.flatMap((test) => titleOf(snapshot, test) ?? []);
    return { path, own, titles: titles.length === own.length ? titles : [] };
  });
  const titled = files.filter(({ titles }) => titles.length > 0);
  const groups = groupedBy(files, (file) => {
    if (file.titles.length === 0) return 'whole';
    const others = titled.flatMap((other) => (other === file ? [] : other.titles));
    return others.length > 0 && clashes(snapshot, file.path, file.titles, others) ? file : 'titled';
  });
  return [...groups].map(([key, group]) => ({
    line: lineOf(
      distinct(group.map(({ path }) => path)),
      key === 'whole' ? undefined : group.flatMap(({ titles }) => titles),
    ),
    tests: group.flatMap(({ own }) => own),
  }));
}
