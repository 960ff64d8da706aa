/** Links files against the current workspace, fetching the facts that turn out to be needed. */
import { decodeSites } from '../facts/decode.js';
import { isOutsideWorkspace, type Disk } from '../facts/dependencies.js';
import type { Site } from '../facts/file-facts.js';
import { hashText } from '../facts/hash.js';
import type { FileLinks } from '../facts/links.js';
import type { FileHeader } from '../facts/modules.js';
import { decodeSymbols } from '../facts/symbol-codec.js';
import type { IndexedFile } from '../graph/file-set.js';
import { encodeLinks, LinkTable } from '../graph/link-table.js';
import type { DependencySymbol, FileInfo } from '../graph/model.js';
import { SymbolTable } from '../graph/symbol-table.js';
import { dialectOf, LANGUAGES, languageNamed } from '../languages/index.js';
import type { Language } from '../languages/language.js';
import { Evaluator } from '../linker/evaluator.js';
import { linkFile, readsOf } from '../linker/sites/link-file.js';
import { lookupAt } from '../linker/sites/link-site.js';
import { isMiss, type Lookup } from '../linker/lookup.js';
import { pathWithin } from '../workspace/paths.js';
import { messageOfError } from '../workspace/system-error.js';
import type { Texts } from '../workspace/texts.js';
import { factsKeyOf } from './fact-store.js';
import type { FileReader } from './file-reader.js';
import { createDisk, readDependency, toNativePath } from './installed.js';
import { MissingFactsError, type WorkspaceSources } from './link-sources.js';

/** A file changed under an update that had to read it again. The update starts over. */
export class WorkspaceMovedError extends Error {}

const NO_HEADER: FileHeader = { packageName: '', buildCondition: '', globalNames: [] };

function preludeOf(language: Language): { text: string; hash: string; dialect: string } {
  const dialect = dialectOf(language.rules.preludePath, () => undefined)?.dialect ?? '';
  return { text: language.prelude, hash: `prelude-${hashText(language.prelude)}`, dialect };
}

function failedLinks(path: string, error: unknown): FileLinks {
  const warning = `${path} could not be linked (${messageOfError(error)}).`;
  const calls = { resolved: 0, external: 0, throughValues: 0, unresolved: 0 };
  return { links: [], gaps: [], calls, externalImports: [], warnings: [warning], typedBy: '', reads: [] };
}

export class Relinker {
  constructor(
    private readonly texts: Texts,
    private readonly sources: WorkspaceSources,
    private readonly reader: FileReader,
  ) {}

  link(info: FileInfo, previous: IndexedFile | undefined): Promise<IndexedFile> {
    return this.#withSites(info, (sites, symbolBytes) => {
      let links: FileLinks;
      try {
        links = linkFile(this.#evaluatorFor(info.family, false), sites, () => this.#evaluatorFor(info.family, true));
      } catch (error) {
        if (error instanceof MissingFactsError) throw error;
        links = failedLinks(info.path, error);
      }
      const symbols = previous?.info === info ? previous.symbols : new SymbolTable(info, symbolBytes);
      return { info, symbols, links: new LinkTable(encodeLinks(links)) };
    });
  }

  /** The declarations in installed dependencies that the name at a position means. */
  findInDependencies(info: FileInfo, line: number, column: number): Promise<DependencySymbol[]> {
    return this.#withSites(info, (sites) => {
      const ev = this.#evaluatorFor(info.family, true);
      const site = sites.find((each) => each.line === line && each.column === column && each.kind !== 'pass');
      let lookup: Lookup | undefined;
      if (site) readsOf(ev, () => (lookup = ev.tracker.settle((each) => lookupAt(ev, each), site)));
      const declarations =
        lookup === undefined || isMiss(lookup) ? [] : lookup.flatMap((binding) => binding.declarations);
      const installed = declarations.filter((each) => isOutsideWorkspace(each.origin.path) && !ev.isStandard(each));
      const distinct = new Map(
        installed.map(({ origin, symbolKey }) => [`${symbolKey} ${origin.path}`, { origin, symbolKey }]),
      );
      return [...distinct.values()].flatMap(({ origin, symbolKey }) => {
        const facts = this.sources.factsOf(origin.path);
        const symbol = facts && decodeSymbols(facts.symbols).find(({ key }) => key === symbolKey);
        const path = toNativePath(origin.path);
        return symbol ? { ...symbol, path: pathWithin(this.texts.root, path) ?? path } : [];
      });
    });
  }

  /** Linking is synchronous and parsing is not, so work that meets missing facts is run again once they are there. */
  async #withSites<T>({ path }: FileInfo, work: (sites: readonly Site[], symbolBytes: Uint8Array) => T): Promise<T> {
    this.sources.trim();
    for (;;) {
      try {
        const facts = this.sources.factsOf(path);
        const surface = this.sources.surfaceOf(path, facts);
        if (!facts || !surface) throw new MissingFactsError(path);
        return work(decodeSites(facts.bodies, surface), facts.symbols);
      } catch (error) {
        if (!(error instanceof MissingFactsError)) throw error;
        await this.#fetchFacts(error.path);
      }
    }
  }

  #evaluatorFor(family: string, readsDependencies: boolean): Evaluator {
    const key = `${family} ${readsDependencies}`;
    let evaluator = this.sources.evaluators.get(key);
    if (!evaluator) {
      const { texts, sources } = this;
      const language = languageNamed(family);
      sources.outsideFacts.set(language.rules.preludePath, { key: factsKeyOf(preludeOf(language)), header: NO_HEADER });
      const diskFor = (record: (key: number) => void): Disk =>
        createDisk(texts, sources.installs, record, (path) => sources.headerOf(path));
      sources.evaluators.set(
        key,
        (evaluator = new Evaluator(language.rules, sources, readsDependencies ? diskFor : undefined)),
      );
    }
    return evaluator;
  }

  async #fetchFacts(path: string): Promise<void> {
    const language = LANGUAGES.find(({ rules }) => rules.preludePath === path);
    if (language) {
      const prelude = preludeOf(language);
      await this.reader.readPrelude(prelude, { language, dialect: prelude.dialect });
    } else if (isOutsideWorkspace(path)) await this.#fetchDependency(path);
    else await this.#fetchSource(path);
  }

  async #fetchDependency(path: string): Promise<void> {
    const dialect = dialectOf(path, () => undefined);
    const source = dialect && readDependency(path);
    const facts = source && (await this.reader.factsOf(source, dialect));
    const isUsable = facts !== undefined && !('failure' in facts);
    this.sources.outsideFacts.set(
      path,
      source && isUsable ? { key: factsKeyOf({ ...source, ...dialect }), header: facts.header } : undefined,
    );
  }

  async #fetchSource(path: string): Promise<void> {
    const info = this.sources.entries.get(path)?.info;
    const source = this.texts.source(path, Infinity);
    if (!info || !('text' in source) || source.hash !== info.hash) throw new WorkspaceMovedError(path);
    const facts = await this.reader.factsOf(source, { language: languageNamed(info.family), dialect: info.dialect });
    if ('failure' in facts) throw new WorkspaceMovedError(path);
  }
}
