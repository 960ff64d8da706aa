/** The code that carries out each record, and how that is known. */
import { groupedBy } from '../../facts/grouping.js';
import type { CodeSymbol } from '../../graph/model.js';
import { enclosingSymbol, symbolsDeclaredOn } from '../../graph/positions.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { LinkRow } from '../../records/architecture.js';
import { compileGlobs } from '../../workspace/globs.js';
import { folderOf, foldersAbove } from '../../workspace/paths.js';
import { documentsAround } from '../documents/documents.js';
import { formatOf } from '../documents/formats.js';
import type { DocumentFormat } from '../documents/format.js';
import { joined } from '../documents/links/paths.js';
import { fileOf } from '../documents/model.js';
import type { Catalog } from './catalog.js';
import type { Citation } from './citations.js';
import { PROSE_EXTENSION } from './locations.js';
import type { ArchitectureRecord, Written } from './model.js';
import { recordOfLink, type Saved } from './saved.js';

/** The most deliberate first. */
export const SOURCES = ['listed', 'linked', 'cited', 'named'] as const;

export interface CodeLink {
  readonly source: (typeof SOURCES)[number];
  readonly kind: 'symbol' | 'file' | 'folder' | 'pattern' | 'missing';
  /** Or the pattern, or what was written for code that is missing. */
  readonly path: string;
  readonly symbol?: CodeSymbol | undefined;
  /** Of the comment for `cited`, and otherwise of the record. */
  readonly line?: number | undefined;
  readonly isGuess?: boolean | undefined;
  readonly saved?: LinkRow | undefined;
}

type Place = Pick<CodeLink, 'kind' | 'path' | 'symbol' | 'isGuess'>;

const NOT_CODE = /\.(?:png|jpe?g|gif|svg|webp|pdf|drawio|puml|txt|html)$/i;
// To name one of these says nothing of where a decision applies.
const EVERYWHERE = /^(?:src|lib|pkg|app|internal|packages|tests?|)$|(?:^|\/)docs?(?:\/|$)/;
// A comment with a higher number more likely cites the Internet's RFC than the repository's.
const MAX_OWN_RFC = 700;

function placeOf(symbol: CodeSymbol): Place {
  return symbol.kind === 'module'
    ? { kind: 'file', path: symbol.file.path }
    : { kind: 'symbol', path: symbol.file.path, symbol };
}

export function targetOf({ symbol, path }: Place): string {
  return symbol?.id ?? path;
}

/** Whether the link is to this file as a whole. */
export function covers({ kind, path }: CodeLink): (file: string) => boolean {
  if (kind === 'folder') return (file) => file.startsWith(`${path}/`);
  if (kind !== 'pattern') return (file) => kind === 'file' && file === path;
  const selects = compileGlobs([path]);
  return (file) => selects(file) === true;
}

export class CodeLinks {
  readonly #cited: ReadonlyMap<ArchitectureRecord | undefined, readonly { citation: Citation }[]>;
  readonly #saved: ReadonlyMap<ArchitectureRecord | undefined, readonly LinkRow[]>;
  readonly #links = new Map<ArchitectureRecord, readonly CodeLink[]>();
  #folders: Set<string> | undefined;

  constructor(
    private readonly project: Project,
    private readonly snapshot: Snapshot,
    private readonly catalog: Catalog,
    private readonly saved: Saved,
    citations: readonly Citation[],
  ) {
    const resolved = citations.flatMap((citation) =>
      catalog.finder.resolve(citation, citation.path).map((record) => ({ citation, record })),
    );
    this.#cited = groupedBy(resolved, ({ record }) => record);
    this.#saved = groupedBy(saved.links, (row) => recordOfLink(row, catalog, saved));
  }

  /** Each place once for each way that it is known, but for a mere mention of a place that is known better. */
  of(record: ArchitectureRecord): readonly CodeLink[] {
    let links = this.#links.get(record);
    if (links) return links;
    const deliberate = [
      ...record.facts.listed.flatMap((item) => this.#listed(item, record)),
      ...(this.#saved.get(record) ?? []).map((row) => this.#ofSaved(row)),
      ...(this.#cited.get(record) ?? []).map(({ citation }) => this.#ofCitation(citation, record)),
    ];
    const known = new Set(deliberate.map(targetOf));
    const listing = new Set(record.facts.listed.map(({ line }) => line));
    const named = this.#named(record).filter(
      (link) => !listing.has(link.line ?? 0) && known.size < known.add(targetOf(link)).size,
    );
    const seen = new Set<string>();
    links = [...deliberate, ...named].filter((link) => seen.size < seen.add(`${link.source} ${targetOf(link)}`).size);
    this.#links.set(record, links);
    return links;
  }

  #ofSaved(row: LinkRow): CodeLink {
    const symbol = this.saved.symbols.get(row.symbol_id ?? '');
    const place = row.symbol_id === null ? this.#at(row.place) : symbol && placeOf(symbol);
    return { source: 'linked', saved: row, ...(place ?? { kind: 'missing', path: row.place }) };
  }

  #at(path: string): Place | undefined {
    const { entries } = this.project.view();
    if (entries.has(path) || this.snapshot.files.get(path)) return { kind: 'file', path };
    if (!this.#folders) {
      this.#folders = new Set();
      for (const file of entries.keys())
        for (let folder = folderOf(file); folder !== '' && !this.#folders.has(folder); folder = folderOf(folder))
          this.#folders.add(folder);
    }
    return this.#folders.has(path) ? { kind: 'folder', path } : undefined;
  }

  #path(written: string, { path, home }: ArchitectureRecord): Place | undefined {
    const bases = written.startsWith('.') ? foldersAbove(path) : [home, '', folderOf(path)];
    const candidates = bases.map((base) => joined(base, written.replace(/^\//, '')));
    if (!/[*?{]/.test(written)) return candidates.map((each) => this.#at(each)).find(Boolean);
    const files = [...this.project.view().entries.keys()];
    const patterns = home === '' || written.includes('/') ? candidates : [`${home}/**/${written}`];
    return patterns
      .map((pattern): CodeLink => ({ source: 'listed', kind: 'pattern', path: pattern }))
      .find((link) => files.some(covers(link)));
  }

  #symbols(written: string): CodeSymbol[] {
    const [, path, name = ''] = /^(?:(.+\.\w+)(?:#|::?))?(.+?)(?:\(\))?$/.exec(written) ?? [];
    const qualified = name.replace(/::|#/g, '.');
    const identified = this.snapshot.symbolWithId(written);
    if (identified) return [identified];
    return this.snapshot
      .symbolsNamed(qualified.slice(qualified.lastIndexOf('.') + 1), (file) =>
        path === undefined ? !file.isTest && !file.isVendored : file.path === path,
      )
      .filter(({ file, qualifiedName, visibility }) => {
        const module = file.header.packageName || file.path.replace(/\.\w+$/, '').replaceAll('/', '.');
        return visibility !== 'local' && `.${module}.${qualifiedName}`.endsWith(`.${qualified}`);
      });
  }

  #listed({ text, line }: Written, record: ArchitectureRecord): CodeLink[] {
    // `Implements: STD-2` is a relation.
    if (PROSE_EXTENSION.test(text) && this.catalog.finder.resolve({ target: text }, record.path).length > 0) return [];
    const path = this.#path(text, record);
    const symbols = path ? [] : this.#symbols(text);
    const places = path
      ? [path]
      : symbols.map((symbol) => ({ ...placeOf(symbol), isGuess: symbols.length > 1 || undefined }));
    // A bare word may be a product's name, and only what is plainly a path or an id can be said to be missing.
    const missing: Place[] = /^[\w.*@-]+\/.*(?:\.\w+|[/*])$|\.\w+#\S+$/.test(text)
      ? [{ kind: 'missing', path: text }]
      : [];
    return (places.length > 0 ? places : missing).map((place) => ({ ...place, source: 'listed', line }));
  }

  #ofCitation({ path, line, nextLine, label }: Citation, record: ArchitectureRecord): CodeLink {
    const isNamed = ({ kind, visibility }: CodeSymbol): boolean => kind !== 'callback' && visibility !== 'local';
    const symbol =
      symbolsDeclaredOn(this.snapshot, path, nextLine ?? line).find(isNamed) ??
      enclosingSymbol(this.snapshot, path, line, isNamed);
    const isAmbiguous = label !== undefined && this.catalog.finder.resolve({ label }, path).length > 1;
    const isGuess = isAmbiguous || (label !== undefined && record.type === 'rfc' && (record.number ?? 0) > MAX_OWN_RFC);
    return {
      ...(symbol ? placeOf(symbol) : { kind: 'file', path }),
      source: 'cited',
      line,
      isGuess: isGuess || undefined,
    };
  }

  #named(record: ArchitectureRecord): CodeLink[] {
    const { path, hash, facts } = record;
    const paths = facts.paths.flatMap(({ text, line }): CodeLink[] => {
      const place = text.includes('*') ? undefined : this.#path(text, record);
      const isCode = place && !PROSE_EXTENSION.test(place.path) && !NOT_CODE.test(place.path);
      if (!isCode || (place.kind === 'folder' && (EVERYWHERE.test(place.path) || path.startsWith(`${place.path}/`))))
        return [];
      return [{ ...place, source: 'named', line }];
    });
    const bytes = new TextEncoder().encode(JSON.stringify(facts.document));
    const file = fileOf({ path, hash, bytes }, formatOf('.md') as DocumentFormat);
    const documents = documentsAround(file, this.snapshot);
    const names = file.entries.flatMap((entry) =>
      entry.mentions.flatMap((mention) =>
        documents.resolve({ entry, mention }).flatMap(({ target, isGuess }): CodeLink[] => {
          if (!('symbol' in target) || target.symbol.file.isGenerated) return [];
          // Values share their names too freely to be guessed at.
          const isValue = /^(?:constant|variable|field|property)$/.test(target.symbol.kind);
          if (isGuess && (isValue || mention.kind === 'word' || mention.kind === 'block')) return [];
          return [{ ...placeOf(target.symbol), source: 'named', line: mention.line, isGuess: isGuess || undefined }];
        }),
      ),
    );
    return [...paths, ...names].sort(
      (a, b) => Number(a.isGuess ?? false) - Number(b.isGuess ?? false) || (a.line ?? 0) - (b.line ?? 0),
    );
  }
}
