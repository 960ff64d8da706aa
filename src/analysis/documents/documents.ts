/**
 * The documents and configuration of a worktree: a layer beside the code graph, made when it is first asked for.
 *
 * Invariant: mentions are stored as they are written and resolved against one snapshot, so they follow edits to code.
 */
import { groupedBy } from '../../facts/grouping.js';
import { compareText, type CodeSymbol } from '../../graph/model.js';
import { keptIn } from '../../graph/remembered.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { StaleSourceError } from '../../graph/source-lines.js';
import type { Digest, DigestKind, Digests } from '../../indexer/derived/digests.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { baseNameOf } from '../../workspace/paths.js';
import { readSource } from '../../workspace/source-text.js';
import { linesOf } from './drafts.js';
import type { DocumentFormat, DocumentReader } from './format.js';
import { DOCUMENT_FORMATS, formatOf } from './formats.js';
import { PathLinks } from './links/paths.js';
import { SymbolLinks } from './links/symbols.js';
import { isDefinition, TemplateLinks } from './links/templates.js';
import { entryWithKey, fileOf, lineageOf } from './model.js';
import type { DocumentEntry, DocumentFile, Resolved, Site, Use } from './model.js';
import { lastSegmentOf } from './names.js';

export type { DocumentEntry, DocumentFile, Resolved, Site, Target, Use } from './model.js';

function sitesIn({ entries }: DocumentFile): Site[] {
  return entries.flatMap((entry) => entry.mentions.map((mention) => ({ entry, mention })));
}

/** The name that a symbol must have for the site to mean it. A file's own symbol goes by the file's name. */
function indexKeyOf({ mention: { kind, name } }: Site): string {
  if (kind === 'path' || kind === 'link') return baseNameOf(name.replace(/#.*/, ''));
  return kind === 'span' || kind === 'word' || kind === 'block' ? lastSegmentOf(name) : '';
}

function compareUses(a: Use, b: Use): number {
  return compareText(a.entry.file.path, b.entry.file.path) || a.mention.line - b.mention.line;
}

/** What depends on the documents alone, and so outlasts edits to code. */
class Shelf {
  readonly byPath: ReadonlyMap<string, DocumentFile>;
  #sitesByName: Map<string, Site[]> | undefined;
  #templates: TemplateLinks | undefined;

  constructor(readonly files: readonly DocumentFile[]) {
    this.byPath = new Map(files.map((file) => [file.path, file]));
  }

  get templates(): TemplateLinks {
    return (this.#templates ??= new TemplateLinks(this.files));
  }

  sitesNamed(name: string): readonly Site[] {
    return (this.#sitesByName ??= groupedBy(this.files.flatMap(sitesIn), indexKeyOf)).get(name) ?? [];
  }
}

export class Documents {
  readonly #symbols: SymbolLinks;
  readonly #paths: PathLinks;

  constructor(
    private readonly shelf: Shelf,
    private readonly snapshot: Snapshot,
  ) {
    this.#symbols = new SymbolLinks(snapshot);
    this.#paths = new PathLinks(snapshot, shelf.byPath);
  }

  /** Sorted by path. */
  get files(): readonly DocumentFile[] {
    return this.shelf.files;
  }

  file(path: string): DocumentFile | undefined {
    return this.shelf.byPath.get(path);
  }

  /** What a mention means now. Most words mean nothing. */
  resolve(site: Site): Resolved[] {
    const { entry, mention } = site;
    switch (mention.kind) {
      case 'span':
      case 'word':
      case 'block':
        return this.#symbols.resolve(site);
      case 'path':
      case 'link':
        return this.#paths.resolve(site);
      case 'include':
        return this.shelf.templates.resolveInclude(site);
      case 'value':
        return this.shelf.templates.resolveValue(site);
      case 'chart': {
        const chart = this.shelf.templates.charts.dependedOnBy(entry);
        return chart ? [{ target: { path: chart.manifest.path }, isGuess: false }] : [];
      }
      case 'entry': {
        // In a file of several documents, keys start with that of their document.
        const inDocument = entryWithKey(entry.file, `${lineageOf(entry).at(-1)?.key}.${mention.name}`);
        const found = entryWithKey(entry.file, mention.name) ?? inDocument;
        return found ? [{ target: { entry: found }, isGuess: false }] : [];
      }
    }
  }

  /** One use an entry, by path and line, with the guesses last. For a file's own symbol, those that name the file. */
  entriesMentioning(symbol: CodeSymbol): Use[] {
    const isSame = ({ target }: Resolved): boolean =>
      'symbol' in target &&
      target.symbol.file.path === symbol.file.path &&
      target.symbol.qualifiedName === symbol.qualifiedName &&
      (target.symbol.kind === 'module') === (symbol.kind === 'module');
    const uses = new Map<DocumentEntry, Use>();
    for (const name of new Set([symbol.name, baseNameOf(symbol.file.path)])) {
      for (const site of this.shelf.sitesNamed(name)) {
        if (uses.get(site.entry)?.isGuess === false) continue;
        const found = this.resolve(site).find(isSame);
        if (found && !(found.isGuess && uses.has(site.entry)))
          uses.set(site.entry, { ...site, isGuess: found.isGuess });
      }
    }
    return [...uses.values()].sort((a, b) => Number(a.isGuess) - Number(b.isGuess) || compareUses(a, b));
  }

  /** Whether `usesOf` applies: to a named template, and to a value of a chart. */
  hasUses(entry: DocumentEntry): boolean {
    return isDefinition(entry) || (entry.kind === 'value' && !!this.shelf.templates.chartSetBy(entry.file));
  }

  /** The includes of a named template, or the places where templates read a value. By path and line. */
  usesOf(entry: DocumentEntry): Use[] {
    const { templates } = this.shelf;
    return (isDefinition(entry) ? templates.usesOfDefinition(entry) : templates.usesOfValue(entry)).sort(compareUses);
  }

  /** The text that the entries were read from. Throws `StaleSourceError` when the file has changed since. */
  textOf({ path, hash }: DocumentFile): string {
    if (hash === '') return '';
    const source = readSource(this.snapshot.status.root, path, Infinity);
    if (!('text' in source) || source.hash !== hash) throw new StaleSourceError(path);
    return source.text;
  }

  linesOf(file: DocumentFile): string[] {
    return linesOf(this.textOf(file));
  }
}

/** For a file that was read by itself. */
export function documentsAround(file: DocumentFile, snapshot: Snapshot): Documents {
  return new Documents(new Shelf([file]), snapshot);
}

async function loadKind(): Promise<DigestKind> {
  const readers = new Map<DocumentFormat | undefined, DocumentReader>();
  for (const format of DOCUMENT_FORMATS) readers.set(format, await format.load());
  return {
    name: 'documents',
    applies: (path, file) => !file && formatOf(path) !== undefined,
    compute: (text, path) => new TextEncoder().encode(JSON.stringify(readers.get(formatOf(path))?.(text, path))),
  };
}

let kind: Promise<DigestKind> | undefined;
const decodedFiles = new WeakMap<Digest, DocumentFile>();
const shelves = new WeakMap<Digests, Shelf>();
const latest = new WeakMap<Snapshot, { readonly shelf: Shelf; readonly documents: Documents }>();

function decoded(digest: Digest): DocumentFile {
  return keptIn(decodedFiles, digest, () => fileOf(digest, formatOf(digest.path) as DocumentFormat));
}

export async function documentsOf(project: Project, snapshot: Snapshot, report?: ProgressListener): Promise<Documents> {
  const digests = await project.digests(await (kind ??= loadKind()), snapshot, report);
  let shelf = shelves.get(digests);
  if (!shelf) shelves.set(digests, (shelf = new Shelf([...digests.values()].map(decoded))));
  let known = latest.get(snapshot);
  if (known?.shelf !== shelf) latest.set(snapshot, (known = { shelf, documents: new Documents(shelf, snapshot) }));
  return known.documents;
}
