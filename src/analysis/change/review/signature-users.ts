/** What a new signature may no longer fit, and the change did not edit. */
import { callersOf } from '../../../graph/calls.js';
import { overriddenBy, overridersOf } from '../../../graph/hierarchy.js';
import { compareSites, compareSymbols, type CodeSymbol, type Edge } from '../../../graph/model.js';
import type { Change, SymbolChange } from '../model.js';

export interface UneditedOverride {
  readonly symbol: CodeSymbol;
  /** The member with the new signature. */
  readonly changed: CodeSymbol;
  /** Whether `symbol` is what the changed one implements or overrides. */
  readonly isAbove: boolean;
}

const NESTED = /\([^()]*\)|\[[^[\]]*\]|\{[^{}]*\}|<[^<>]*>|'[^']*'|"[^"]*"/g;
// With a default, a question mark or a rest's mark; Go's variadic has its dots after the name.
const OPTIONAL_PARAMETER = /^\s*(?:\*|\.\.\.|[\w$]+(?:\?|\s+\.\.\.))|=(?!>)/;

function withoutNested(text: string): string {
  const flatter = text.replace(NESTED, '');
  return flatter === text ? text : withoutNested(flatter);
}

/** Undefined when a call may give fewer or more. */
export function parameterCountOf({ signature, name }: CodeSymbol): number | undefined {
  const inside = signature.slice(signature.indexOf('(', signature.indexOf(name)) + 1);
  const [list = ''] = withoutNested(inside).split(')');
  if (/=|\.\.\.|\b(?:params|vararg)\s|…/.test(list)) return undefined;
  return list.trim() === '' ? 0 : list.split(',').length;
}

/** Whether the new signature is the old one with optional parameters at the end of its list. */
function onlyGainsOptions({ signature: old, name }: CodeSymbol, { signature }: CodeSymbol): boolean {
  let at = 0;
  while (at < old.length && old[at] === signature[at]) at++;
  const [head, rest] = [old.slice(0, at), old.slice(at)];
  const open = withoutNested(head.slice(head.indexOf(name))).match(/[([{<]/g) ?? [];
  if (open.join('') !== '(' || !rest.startsWith(')') || !signature.endsWith(rest)) return false;
  const added = signature.slice(at, -rest.length);
  if (!head.endsWith('(') && !added.startsWith(',')) return false;
  return withoutNested(added.replace(/^,/, ''))
    .split(',')
    .every((parameter) => OPTIONAL_PARAMETER.test(parameter));
}

function asksOfCallers({ before, after, isSignatureChanged }: SymbolChange): boolean {
  if (!isSignatureChanged || !before || !after) return false;
  return before.visibility !== after.visibility || !onlyGainsOptions(before, after);
}

// Enough for the arguments of a call, short of a long callback.
const MAX_CALL_LINES = 30;

function lastLineOfCall(lines: readonly string[], { line, column }: Edge): number {
  let depth = 0;
  for (let at = line; at <= lines.length && at < line + MAX_CALL_LINES; at++) {
    for (const [bracket] of (lines[at - 1] ?? '').slice(at === line ? column - 1 : 0).matchAll(/[()]/g))
      if ((depth += bracket === '(' ? 1 : -1) <= 0) return at;
    if (depth === 0) return at;
  }
  return line;
}

/** The calls of functions with a new signature that the change did not edit. Whether they still fit is not checked. */
export function uneditedCallsOf({ after, files, symbols }: Change): Edge[] {
  const hunks = new Map(files.map((file) => [file.path, file.hunks]));
  const isEdited = (edge: Edge): boolean => {
    const { path } = edge.source.file;
    const edits = hunks.get(path) ?? [];
    const last = edits.length > 0 ? lastLineOfCall(after.linesOf(path), edge) : edge.line;
    return edits.some(({ after: { start, end } }) => start <= last && end >= edge.line);
  };
  const calls = symbols
    .flatMap((change) => (change.after && asksOfCallers(change) ? callersOf(after, change.after) : []))
    .filter(({ route, evidence }) => route === 'direct' && evidence !== 'inferred')
    .map(({ edge }) => edge);
  return [...new Set(calls)].filter((edge) => !isEdited(edge)).sort(compareSites);
}

/** By the earlier graph, since in Go a method with another signature implements nothing and so has no relatives left. */
export function uneditedOverridesOf({ before, after, symbols }: Change): UneditedOverride[] {
  const resigned = symbols.filter(({ isSignatureChanged }) => isSignatureChanged);
  const settled = new Set(resigned.map((change) => change.after));
  const found: UneditedOverride[] = [];
  for (const change of resigned) {
    const { before: old, after: changed } = change;
    // Like a constructor, Python's `__new__` need not agree with its base's.
    if (!old || !changed || old.kind !== 'method' || old.name === '__new__') continue;
    const above = asksOfCallers(change) ? overriddenBy(before, old) : [];
    for (const relative of [...above, ...overridersOf(before, old)]) {
      const symbol = relative.evidence === 'inferred' ? undefined : after.symbolWithId(relative.symbol.id);
      if (!symbol || settled.has(symbol)) continue;
      settled.add(symbol);
      found.push({ symbol, changed, isAbove: above.includes(relative) });
    }
  }
  return found.sort((a, b) => Number(a.symbol.isTest) - Number(b.symbol.isTest) || compareSymbols(a.symbol, b.symbol));
}
