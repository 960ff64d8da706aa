/** Which symbols of git HEAD are gone, and what each probably became. */
import { groupedBy } from '../../facts/grouping.js';
import type { CodeSymbol, Edge, SitePlace } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { baseNameOf } from '../../workspace/paths.js';
import { wordPattern } from '../partial-files.js';
import type { ChangedFile } from './head-files.js';

export interface Removal {
  /** As it is at HEAD. It is in no snapshot. */
  readonly former: CodeSymbol;
  /** A guess. */
  readonly successor: CodeSymbol | undefined;
}

/** The sites that still use what was removed. */
export interface Leftovers {
  /** They named it, and now name nothing. */
  readonly broken: readonly SitePlace[];
  /** They resolve to a member that it overrode, and so may have reached it. */
  readonly rerouted: readonly Edge[];
  /** They spell its name, and it is not known what they mean. */
  readonly possible: readonly SitePlace[];
  /** The members that overrode it and keep its name. */
  readonly orphans: readonly CodeSymbol[];
}

// Of signature, position and length, one alone is often shared by an unrelated declaration.
const MIN_LIKENESS = 3;
// Every lost symbol of a container is compared with every new one. Only generated code has more pairs than this.
const MAX_PAIRS = 40_000;

/** The first declaration of each name that the other version lacks. Nothing refers to a test or a callback. */
function lacking(symbols: readonly CodeSymbol[], other: readonly CodeSymbol[]): CodeSymbol[] {
  const seen = new Set(other.map(({ qualifiedName }) => qualifiedName));
  return symbols.filter(
    ({ kind, qualifiedName }) => kind !== 'test' && kind !== 'callback' && seen.size < seen.add(qualifiedName).size,
  );
}

/** For each symbol, the nearest one before it in its container that both versions have. */
function recordAnchors(
  symbols: readonly CodeSymbol[],
  other: readonly CodeSymbol[],
  anchors: Map<CodeSymbol, string>,
): void {
  const kept = new Set(other.map(({ qualifiedName }) => qualifiedName));
  const latest = new Map<string, string>();
  for (const symbol of symbols.slice(1).sort((a, b) => a.line - b.line || a.column - b.column)) {
    anchors.set(symbol, latest.get(symbol.container) ?? '');
    if (kept.has(symbol.qualifiedName)) latest.set(symbol.container, symbol.name);
  }
}

function shapeOf({ signature, name }: CodeSymbol): string {
  return signature.replace(wordPattern(name), '');
}

class Pairing {
  readonly successors = new Map<CodeSymbol, CodeSymbol>();
  readonly #taken = new Set<CodeSymbol>();
  readonly #byFormerName = new Map<string, CodeSymbol>();

  constructor(private readonly added: readonly CodeSymbol[]) {}

  /** Where a lost symbol's container is now. */
  placeOf({ file, container }: CodeSymbol): string {
    const holder = this.#byFormerName.get(`${file.path}#${container}`);
    return holder ? `${holder.file.path}#${holder.qualifiedName}` : `${file.path}#${container}`;
  }

  /** Pairs the lost and the new symbols that have the same key, the most alike first. */
  pair(
    lost: readonly CodeSymbol[],
    keyOf: (symbol: CodeSymbol, place: string) => string,
    likenessOf: (former: CodeSymbol, symbol: CodeSymbol) => number | undefined,
  ): void {
    const open = lost.filter((former) => !this.successors.has(former));
    if (open.length === 0) return;
    const offered = groupedBy(
      this.added.filter((symbol) => !this.#taken.has(symbol)),
      (symbol) => keyOf(symbol, `${symbol.file.path}#${symbol.container}`),
    );
    for (const [key, formers] of groupedBy(open, (former) => keyOf(former, this.placeOf(former)))) {
      const candidates = offered.get(key) ?? [];
      if (formers.length * candidates.length > MAX_PAIRS) continue;
      const pairs = formers.flatMap((former) =>
        candidates.flatMap((symbol) => {
          const likeness = likenessOf(former, symbol);
          return likeness === undefined ? [] : { former, symbol, likeness };
        }),
      );
      for (const { former, symbol } of pairs.sort((a, b) => b.likeness - a.likeness)) {
        if (this.successors.has(former) || this.#taken.has(symbol)) continue;
        this.successors.set(former, symbol);
        this.#taken.add(symbol);
        this.#byFormerName.set(`${former.file.path}#${former.qualifiedName}`, symbol);
      }
    }
  }
}

function lostFrom(snapshot: Snapshot, { path, before }: ChangedFile): CodeSymbol[] {
  const lost = lacking(before, snapshot.symbolsIn(path));
  if (lost.length === 0 || !snapshot.files.get(path)?.info.errorLines.length) return lost;
  // A syntax error hides declarations that are still there.
  const text = snapshot.linesOf(path).join('\n');
  return lost.filter(({ name }) => !wordPattern(name).test(text));
}

function topNames(symbols: readonly CodeSymbol[]): Set<string> {
  return new Set(symbols.flatMap(({ parent, qualifiedName }) => (parent === 0 ? qualifiedName : [])));
}

export function removalsOf(snapshot: Snapshot, files: readonly ChangedFile[]): Removal[] {
  const lost = files.flatMap((file) => lostFrom(snapshot, file));
  if (lost.length === 0) return [];
  const pairing = new Pairing(files.flatMap(({ path, before }) => lacking(snapshot.symbolsIn(path), before)));
  const anchors = new Map<CodeSymbol, string>();
  const formerNames = new Map(files.map(({ path, before }) => [path, topNames(before)]));
  for (const { path, before } of files) {
    recordAnchors(before, snapshot.symbolsIn(path), anchors);
    recordAnchors(snapshot.symbolsIn(path), before, anchors);
  }

  const fileLikeness = ({ file }: CodeSymbol, { file: other }: CodeSymbol): number | undefined => {
    const names = formerNames.get(file.path) ?? new Set();
    const shared = [...topNames(snapshot.symbolsIn(other.path))].filter((name) => names.has(name)).length;
    const likeness = shared / Math.max(names.size, 1) + (baseNameOf(file.path) === baseNameOf(other.path) ? 0.25 : 0);
    return likeness >= (names.size === 0 ? 0.25 : 0.5) ? likeness : undefined;
  };
  const likenessOf = (former: CodeSymbol, symbol: CodeSymbol): number =>
    (shapeOf(former) === shapeOf(symbol) ? 2 : 0) +
    (anchors.get(former) === anchors.get(symbol) ? 2 : 0) +
    (former.endLine - former.startLine === symbol.endLine - symbol.startLine ? 1 : 0);
  const ifAlike = (former: CodeSymbol, symbol: CodeSymbol): number | undefined =>
    likenessOf(former, symbol) >= MIN_LIKENESS ? likenessOf(former, symbol) : undefined;
  const ifSameShape = (former: CodeSymbol, symbol: CodeSymbol): number | undefined =>
    shapeOf(former) === shapeOf(symbol) ? 0 : undefined;

  const modules = lost.filter(({ kind }) => kind === 'module');
  pairing.pair(modules, ({ kind, file }) => `${kind} ${file.family}`, fileLikeness);
  // Containers come before their members, which follow them.
  const byDepth = groupedBy(
    lost.filter(({ kind }) => kind !== 'module'),
    ({ container }) => (container === '' ? '0' : `${container.split('.').length}`),
  );
  for (const [, level] of [...byDepth].sort(([a], [b]) => Number(a) - Number(b))) {
    pairing.pair(level, ({ name }, place) => `${place} ${name}`, likenessOf);
    pairing.pair(level, ({ kind, qualifiedName, file }) => `${file.family} ${kind} ${qualifiedName}`, likenessOf);
    pairing.pair(level, ({ kind }, place) => `${place} ${kind}`, ifAlike);
    pairing.pair(level, ({ kind, name, file }) => `${file.family} ${kind} ${name}`, ifSameShape);
  }
  return lost.map((former) => ({ former, successor: pairing.successors.get(former) }));
}
