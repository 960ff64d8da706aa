/**
 * The graph of a repository at one moment.
 *
 * Invariant: immutable, so one question sees one state. Every list comes in a fixed order, by path and position.
 */
import { hashText } from '../facts/hash.js';
import type { EdgeKind, Link } from '../facts/links.js';
import type { FileSet, IndexedFile, KeysOf } from './file-set.js';
import { gapKeyOf, isLink, targetKeyOf, type Row } from './link-table.js';
import {
  compareEdges,
  compareSites,
  compareSymbols,
  type CodeSymbol,
  type Edge,
  type FileInfo,
  type UnresolvedSite,
} from './model.js';
import type { SourceLines } from './source-lines.js';

export interface SkippedSource {
  readonly path: string;
  readonly reason: string;
}

export interface UnreadKind {
  readonly extension: string;
  readonly count: number;
  readonly family: string;
}

export interface SnapshotStatus {
  readonly root: string;
  /** When the graph last changed, in milliseconds since the epoch. */
  readonly indexedAt: number;
  readonly listedBy: 'git' | 'walk';
  /** Undefined while the files are watched. Otherwise why each question starts by checking them all. */
  readonly unwatchedBecause: string | undefined;
  /** Source files that are not in the graph, and why. */
  readonly skipped: readonly SkippedSource[];
  /** Formats in the workspace that can use a language's code and are not read, such as `.astro`. */
  readonly unreadKinds: readonly UnreadKind[];
  /** Problems with listing files. Those met while linking are in each file's link summary. */
  readonly warnings: readonly string[];
}

const NAME_KEYS: KeysOf = (file) => file.symbols.nameKeys;
export const LINK_KEYS: KeysOf = (file) => file.links.keys;

interface Outgoing {
  readonly edges: readonly Edge[];
  readonly unresolved: readonly UnresolvedSite[];
  readonly external: readonly UnresolvedSite[];
}

// A traversal returns to the same few files; a walk over all of them must not keep them all.
const MAX_DECODED_FILES = 256;
// One answer asks for the edges to its subject, and to that symbol's relatives, several times each.
const MAX_DECODED_TARGETS = 256;

export class Snapshot {
  readonly #outgoing = new Map<IndexedFile, Outgoing>();
  readonly #incoming = new Map<CodeSymbol, readonly Edge[]>();

  constructor(
    readonly files: FileSet,
    readonly status: SnapshotStatus,
    private readonly sourceLines: SourceLines,
  ) {}

  /** The file's own symbol first. Empty for a file that is not indexed. */
  symbolsIn(path: string): readonly CodeSymbol[] {
    return this.files.get(path)?.symbols.all ?? [];
  }

  symbolWithId(id: string): CodeSymbol | undefined {
    // A path may hold a `#` too.
    for (let end = id.indexOf('#'); end >= 0; end = id.indexOf('#', end + 1)) {
      const found = this.symbolsIn(id.slice(0, end)).find((symbol) => symbol.id === id);
      if (found) return found;
    }
    return this.symbolsIn(id)[0];
  }

  /** `isInFile` spares decoding the files that cannot matter. */
  symbolsNamed(name: string, isInFile: (file: FileInfo) => boolean = () => true): CodeSymbol[] {
    const found: CodeSymbol[] = [];
    for (const { info, symbols } of this.files.having(NAME_KEYS, hashText(name)))
      if (isInFile(info)) found.push(...symbols.named(name));
    return found.sort(compareSymbols);
  }

  /** Undefined for a file's own symbol. */
  parentOf(symbol: CodeSymbol): CodeSymbol | undefined {
    return this.symbolsIn(symbol.file.path)[symbol.parent];
  }

  childrenOf(symbol: CodeSymbol): CodeSymbol[] {
    const all = this.symbolsIn(symbol.file.path);
    return all.filter((each) => all[each.parent] === symbol).sort(compareSymbols);
  }

  edgesTo(target: CodeSymbol): readonly Edge[] {
    let edges = this.#incoming.get(target);
    if (edges) return edges;
    if (this.#incoming.size >= MAX_DECODED_TARGETS) this.#incoming.clear();
    this.#incoming.set(target, (edges = this.#findEdgesTo(target)));
    return edges;
  }

  #findEdgesTo(target: CodeSymbol): Edge[] {
    const { path } = target.file;
    const edges: Edge[] = [];
    const key = targetKeyOf(path, target.key);
    for (const file of this.files.having(LINK_KEYS, key)) {
      for (const row of file.links.rowsUnder(key)) {
        const source = file.symbols.all[row.owner];
        if (source && isLink(row) && row.targetKey === target.key && row.targetPath === path)
          edges.push(edgeOf(row, source, target));
      }
    }
    return edges.sort(compareEdges);
  }

  /** How many files refer to a symbol. It decodes nothing, so it suits ranking; a collision can add one. */
  referringFileCount(target: CodeSymbol): number {
    return this.files.having(LINK_KEYS, targetKeyOf(target.file.path, target.key)).length;
  }

  edgesIn(path: string): readonly Edge[] {
    return this.#outgoingOf(path).edges;
  }

  /** Spares decoding the symbols of the files that its other edges lead to. */
  edgesOfKinds(path: string, kinds: ReadonlySet<EdgeKind>): Edge[] {
    const file = this.files.get(path);
    return file
      ? this.#edgesAmong(
          file,
          file.links.allRows().filter(({ kind }) => kinds.has(kind)),
        )
      : [];
  }

  /** Those of the symbol's own code, without those of the symbols inside it. */
  edgesFrom(source: CodeSymbol): Edge[] {
    return this.edgesIn(source.file.path).filter((edge) => edge.source === source);
  }

  unresolvedIn(path: string): readonly UnresolvedSite[] {
    return this.#outgoingOf(path).unresolved;
  }

  /** The file's calls, imported names and bases that belong to dependencies. */
  externalIn(path: string): readonly UnresolvedSite[] {
    return this.#outgoingOf(path).external;
  }

  unresolvedNamed(name: string): UnresolvedSite[] {
    return this.#withoutEdge(name, false);
  }

  externalNamed(name: string): UnresolvedSite[] {
    return this.#withoutEdge(name, true);
  }

  #withoutEdge(name: string, isExternal: boolean): UnresolvedSite[] {
    const key = gapKeyOf(name);
    const isWanted = (row: Row): boolean =>
      row.name === name && !isLink(row) && (row.reason === 'external') === isExternal;
    return this.files
      .having(LINK_KEYS, key)
      .flatMap((file) => unresolvedOf(file, file.links.rowsUnder(key).filter(isWanted)))
      .sort(compareSites);
  }

  /** The text that was indexed. Throws `StaleSourceError` when the file has changed since. */
  linesOf(path: string): readonly string[] {
    const file = this.files.get(path);
    return file ? this.sourceLines.of(file.info) : [];
  }

  /** As `linesOf`, for a file that need not be in the graph. */
  linesOfFile(file: Pick<FileInfo, 'path' | 'hash'>): readonly string[] {
    return this.sourceLines.of(file);
  }

  #edgesAmong(file: IndexedFile, rows: readonly Row[]): Edge[] {
    const edges: Edge[] = [];
    for (const row of rows) {
      if (!isLink(row)) continue;
      const source = file.symbols.all[row.owner];
      const target = this.files.get(row.targetPath)?.symbols.withKey(row.targetKey);
      if (source && target) edges.push(edgeOf(row, source, target));
    }
    return edges.sort(compareEdges);
  }

  #outgoingOf(path: string): Outgoing {
    const file = this.files.get(path);
    if (!file) return { edges: [], unresolved: [], external: [] };
    const known = this.#outgoing.get(file);
    if (known) return known;
    const rows = file.links.allRows();
    const sites = unresolvedOf(file, rows).sort(compareSites);
    const outgoing = {
      edges: this.#edgesAmong(file, rows),
      unresolved: sites.filter(({ reason }) => reason !== 'external'),
      external: sites.filter(({ reason }) => reason === 'external'),
    };
    if (this.#outgoing.size >= MAX_DECODED_FILES) this.#outgoing.clear();
    this.#outgoing.set(file, outgoing);
    return outgoing;
  }
}

function edgeOf({ line, column, name, kind, evidence, isExact }: Link, source: CodeSymbol, target: CodeSymbol): Edge {
  return { source, line, column, name, kind, target, evidence, isExact };
}

function unresolvedOf(file: IndexedFile, rows: readonly Row[]): UnresolvedSite[] {
  return rows.flatMap((row) => {
    const source = file.symbols.all[row.owner];
    return source && !isLink(row)
      ? { source, line: row.line, column: row.column, name: row.name, kind: row.kind, reason: row.reason }
      : [];
  });
}
