/** Links a set of files against the current workspace. */
import { decodeSites } from '../facts/decode.js';
import { hashText } from '../facts/hash.js';
import type { FileLinks } from '../facts/links.js';
import type { IndexedFile } from '../graph/file-set.js';
import { encodeLinks, LinkTable } from '../graph/link-table.js';
import type { FileInfo } from '../graph/model.js';
import { SymbolTable } from '../graph/symbol-table.js';
import { dialectOf, LANGUAGES, languageNamed } from '../languages/index.js';
import type { Language } from '../languages/language.js';
import { Evaluator } from '../linker/evaluator.js';
import { linkFile } from '../linker/link-file.js';
import { readSource } from '../workspace/source-text.js';
import { factsKeyOf } from './fact-store.js';
import type { FileReader } from './file-reader.js';
import { MissingFactsError, type WorkspaceSources } from './link-sources.js';

/** A file changed under an update that had to read it again. The update starts over. */
export class WorkspaceMovedError extends Error {}

function preludeOf(language: Language): { text: string; hash: string; dialect: string } {
  const dialect = dialectOf(language.rules.preludePath, () => undefined)?.dialect ?? '';
  return { text: language.prelude, hash: `prelude-${hashText(language.prelude)}`, dialect };
}

export class Relinker {
  /** Memos hold for one state of the workspace, so evaluators live for one update at most. */
  readonly #evaluators = new Map<string, Evaluator>();

  constructor(
    private readonly root: string,
    private readonly sources: WorkspaceSources,
    private readonly reader: FileReader,
  ) {}

  async link(info: FileInfo, previous: IndexedFile | undefined): Promise<IndexedFile> {
    if (this.sources.trim()) this.#evaluators.clear();
    for (;;) {
      try {
        return this.#linkNow(info, previous);
      } catch (error) {
        if (!(error instanceof MissingFactsError)) throw error;
        await this.#restoreFacts(error.path);
      }
    }
  }

  #linkNow(info: FileInfo, previous: IndexedFile | undefined): IndexedFile {
    const facts = this.sources.factsOf(info.path);
    const surface = this.sources.surfaceOf(info.path, facts);
    if (!facts || !surface) throw new MissingFactsError(info.path);
    const evaluator = this.#evaluatorFor(info.family);
    let links: FileLinks;
    try {
      links = linkFile(evaluator, decodeSites(facts.bodies, surface));
    } catch (error) {
      const { keys } = evaluator.tracker.takeReads();
      evaluator.forgetBodies();
      if (error instanceof MissingFactsError) throw error;
      const warning = `${info.path} could not be linked (${error instanceof Error ? error.message : String(error)}).`;
      const calls = { resolved: 0, external: 0, throughValues: 0, unresolved: 0 };
      links = { links: [], gaps: [], calls, externalImports: [], warnings: [warning], typedBy: '', reads: keys };
    }
    const symbols = previous?.info === info ? previous.symbols : new SymbolTable(info, facts.symbols);
    return { info, symbols, links: new LinkTable(encodeLinks(links)) };
  }

  #evaluatorFor(family: string): Evaluator {
    let evaluator = this.#evaluators.get(family);
    if (!evaluator) {
      const language = languageNamed(family);
      this.sources.preludeKeys.set(language.rules.preludePath, factsKeyOf(preludeOf(language)));
      this.#evaluators.set(family, (evaluator = new Evaluator(language.rules, this.sources)));
    }
    return evaluator;
  }

  async #restoreFacts(path: string): Promise<void> {
    const preludeLanguage = LANGUAGES.find(({ rules }) => rules.preludePath === path);
    if (preludeLanguage) {
      const prelude = preludeOf(preludeLanguage);
      const facts = await this.reader.factsOf(prelude, { language: preludeLanguage, dialect: prelude.dialect });
      if ('failure' in facts)
        throw new Error(`The ${preludeLanguage.name} parser does not work here: ${facts.failure}`);
      return;
    }
    const info = this.sources.entries.get(path)?.info;
    const source = readSource(this.root, path, Infinity);
    if (!info || !('text' in source) || source.hash !== info.hash) throw new WorkspaceMovedError(path);
    const facts = await this.reader.factsOf(source, { language: languageNamed(info.family), dialect: info.dialect });
    if ('failure' in facts) throw new WorkspaceMovedError(path);
  }
}
