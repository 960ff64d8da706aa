/** The lines in which copies differ by more than layout, comments and the names of their own variables. */
import { diffArrays } from 'diff';
import { hashText } from '../../facts/hash.js';
import type { CodeSymbol, SitePlace } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { OPEN_PARENTHESIS, Shape, tokensOf } from './tokens.js';

export interface Difference {
  readonly symbol: CodeSymbol;
  readonly line: number;
  readonly text: string;
}

interface Body {
  readonly keys: string[];
  readonly lines: readonly number[];
}

// Aligning takes time in the square of this. Past it, all lines count as different.
const MAX_EDITS = 2000;

/** The names in a function that the graph knows to be declared outside it. */
function outerNamesIn(snapshot: Snapshot, { file: { path }, startLine, endLine }: CodeSymbol): Set<number> {
  const sites: SitePlace[] = [
    ...snapshot.edgesIn(path).filter(({ target }) => target.visibility !== 'local'),
    ...snapshot.externalIn(path),
  ];
  const inside = sites.filter(({ line, kind }) => kind === 'imports' || (line >= startLine && line <= endLine));
  return new Set(inside.map(({ name }) => hashText(name)));
}

/** `numbersVariables` tells a function's variables apart by their order, which an edit would upset. */
function bodyOf(snapshot: Snapshot, symbol: CodeSymbol, numbersVariables: boolean): Body {
  const { shapes, texts, lines, bodyStart } = tokensOf(snapshot.linesOf(symbol.file.path), symbol);
  const outer = outerNamesIn(snapshot, symbol);
  const inSignature = new Set(texts.slice(0, bodyStart));
  const isBare = (at: number): boolean => shapes[at] === Shape.Name && shapes[at - 1] !== Shape.Member;
  const uses = new Map<number, number>();
  for (const [at, text] of texts.entries()) if (isBare(at)) uses.set(text, (uses.get(text) ?? 0) + 1);
  const variables = new Map<number, number>();
  const keyAt = (text: number, at: number): string => {
    const mayBeLocal = (uses.get(text) ?? 0) > 1 && !outer.has(text) && shapes[at + 1] !== OPEN_PARENTHESIS;
    if (!isBare(at) || !(inSignature.has(text) || mayBeLocal)) return `${shapes[at]} ${text}`;
    if (!variables.has(text)) variables.set(text, variables.size);
    return numbersVariables ? `variable ${variables.get(text)}` : 'variable';
  };
  return { keys: texts.slice(bodyStart).map((text, at) => keyAt(text, bodyStart + at)), lines: lines.slice(bodyStart) };
}

/** The lines of each side that hold a token which the other lacks. */
function unmatchedLines(first: Body, second: Body): [readonly number[], readonly number[]] {
  const changes = diffArrays(first.keys, second.keys, { maxEditLength: MAX_EDITS });
  if (!changes) return [first.lines, second.lines];
  const [ofFirst, ofSecond]: [number[], number[]] = [[], []];
  let [left, right] = [0, 0];
  for (const { added, removed, count } of changes) {
    if (removed) ofFirst.push(...first.lines.slice(left, left + count));
    if (added) ofSecond.push(...second.lines.slice(right, right + count));
    if (!added) left += count;
    if (!removed) right += count;
  }
  return [ofFirst, ofSecond];
}

/** Each of `members` against `kept`, whose own lines come first. */
export function differencesAmong(
  snapshot: Snapshot,
  kept: CodeSymbol,
  members: readonly CodeSymbol[],
  areExact: boolean,
): Difference[] {
  const keptBody = bodyOf(snapshot, kept, areExact);
  const others = members.filter((member) => member !== kept);
  const pairs = others.map((member) => unmatchedLines(keptBody, bodyOf(snapshot, member, areExact)));
  const rowsOf = (symbol: CodeSymbol, lines: readonly number[]): Difference[] =>
    [...new Set(lines)]
      .sort((a, b) => a - b)
      .map((line) => ({ symbol, line, text: snapshot.linesOf(symbol.file.path)[line - 1] ?? '' }));
  return [
    ...rowsOf(
      kept,
      pairs.flatMap(([lines]) => lines),
    ),
    ...others.flatMap((member, at) => rowsOf(member, pairs[at]?.[1] ?? [])),
  ];
}
