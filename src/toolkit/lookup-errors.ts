/** What to tell someone whose symbol was not found, so that their next call succeeds. */
import { filesThatMayHide } from '../analysis/partial-files.js';
import { compareSymbols, type CodeSymbol, type FileInfo } from '../graph/model.js';
import type { Snapshot } from '../graph/snapshot.js';
import { searchSymbols } from '../search/search.js';
import { misspeltNames } from '../search/misspellings.js';
import { InputError } from '../workspace/input-error.js';
import { dottedName, readingsOf, segmentsOf } from './spelling.js';
import { counted, quoted, someOf } from './wording.js';

const MAX_CHOICES = 8;
const MAX_SUGGESTIONS = 4;

function byUse(
  snapshot: Snapshot,
  symbols: readonly CodeSymbol[],
  rankOf: (symbol: CodeSymbol) => number,
): CodeSymbol[] {
  return symbols
    .map((symbol) => ({ symbol, rank: rankOf(symbol), uses: snapshot.referringFileCount(symbol) }))
    .sort((a, b) => a.rank - b.rank || b.uses - a.uses || compareSymbols(a.symbol, b.symbol))
    .map(({ symbol }) => symbol);
}

export function ambiguousSymbol(
  snapshot: Snapshot,
  written: string,
  candidates: readonly CodeSymbol[],
  standingOf: (symbol: CodeSymbol) => number,
): InputError {
  const ids = byUse(snapshot, candidates, standingOf).map(({ id }) => id);
  const advice = 'qualify it, add "file", or retry with an id';
  return new InputError(
    'ambiguous_symbol',
    `${quoted(written)} is ambiguous, with ${ids.length} symbols; ${advice}: ${someOf(ids, MAX_CHOICES)}`,
  );
}

function suggestionsFor(snapshot: Snapshot, written: string, scope: readonly FileInfo[] | undefined): CodeSymbol[] {
  const segments = segmentsOf(dottedName(written));
  const name = segments.at(-1) ?? written;
  const owner = segments.at(-2)?.toLowerCase();
  const similar = new Set([
    ...snapshot.symbolsNamed(name),
    ...misspeltNames(snapshot, name).flatMap((each) => snapshot.symbolsNamed(each)),
  ]);
  const rankOf = (symbol: CodeSymbol): number =>
    (scope?.includes(symbol.file) || (owner && symbol.container.toLowerCase().endsWith(owner)) ? 0 : 4) +
    (symbol.isTest || symbol.visibility === 'local' ? 2 : 0) +
    (symbol.name === name ? 0 : 1);
  if (similar.size > 0) return byUse(snapshot, [...similar], rankOf);
  return searchSymbols(snapshot, name, { namesOnly: true }).hits.map(({ symbol }) => symbol);
}

/** Sites that spell a name which nothing declares are what a half-finished rename leaves behind. */
function tracesOf(snapshot: Snapshot, name: string): string {
  if (snapshot.symbolsNamed(name).length > 0) return '';
  const sites = snapshot.unresolvedNamed(name).map(({ source, line }) => `${source.file.path}:${line}`);
  const broken = filesThatMayHide(snapshot, name).map(({ path }) => path);
  return [
    sites.length > 0 ? `, yet it is used at ${counted(sites.length, 'unresolved site')} (${someOf(sites, 10)})` : '',
    broken.length > 0 ? `, unless a syntax error hides it in ${someOf(broken, 3)}` : '',
  ].join('');
}

export function unknownSymbol(snapshot: Snapshot, written: string, scope: readonly FileInfo[] | undefined): InputError {
  if (snapshot.files.all().length === 0) {
    const cause = `no file is indexed in ${snapshot.status.root}; check the root, .gitignore and .sextant.yaml`;
    return new InputError('unknown_symbol', `No symbol is named ${quoted(written)}, because ${cause}.`);
  }
  const place = !scope ? '' : ` in ${scope.length === 1 ? scope[0]?.path : 'those files'}`;
  const traces = tracesOf(snapshot, readingsOf(dottedName(written))[0]?.name ?? written);
  const ids = suggestionsFor(snapshot, written, scope)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ id }) => id);
  const remedy = ids.length > 0 ? `did you mean ${ids.join(', ')}?` : 'try the search tool with part of the name.';
  return new InputError('unknown_symbol', `No symbol is named ${quoted(written)}${place}${traces}; ${remedy}`);
}
