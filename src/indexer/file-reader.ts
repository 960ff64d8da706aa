/** Looks at files that are new or may have changed, and makes sure that the facts of each are in the store. */
import type { EncodedFacts } from '../facts/file-facts.js';
import { hashText } from '../facts/hash.js';
import type { FileInfo } from '../graph/model.js';
import { dialectOf, displayNameOf, type Dialect } from '../languages/index.js';
import { CONFIG_FILE, type WorkspaceConfig } from '../workspace/config.js';
import { createFileRules, type FileRules } from '../workspace/file-rules.js';
import { InputError } from '../workspace/input-error.js';
import type { SourceText } from '../workspace/source-text.js';
import type { Texts } from '../workspace/texts.js';
import type { Entry } from './entry.js';
import type { ExtractionResult } from './extraction.js';
import { factsKeyOf, type FactStore } from './fact-store.js';
import { tuneJitFor } from './jit.js';
import type { Pacer, ProgressListener } from './progress.js';
import { workerPool } from './worker-pool.js';

export interface Candidate {
  readonly path: string;
  /** The file's stamp, and nothing more. */
  readonly bare: Entry;
  readonly previous: Entry | undefined;
}

// Six times the largest repository that is measured. A root this big is more likely a mistake, and may exhaust memory.
const MAX_SOURCE_FILES = 250_000;
// More changed files than this at once are a checkout, which someone may return to, and not an edit.
const MAX_DRAFTS = 8;

// A process that opens many repositories parses each prelude once.
const parsedPreludes = new Map<string, EncodedFacts>();

export function manifestHashOf(text: string | undefined): number {
  return text === undefined ? 0 : hashText(text);
}

export class FileReader {
  parsedCount = 0;
  readonly #rules: FileRules;

  constructor(
    private readonly texts: Texts,
    private readonly config: WorkspaceConfig,
    private readonly store: FactStore,
    private readonly options = { makesDrafts: true },
  ) {
    this.#rules = createFileRules(config);
  }

  async readAll(candidates: readonly Candidate[], pacer: Pacer, report: ProgressListener): Promise<Map<string, Entry>> {
    const entries = new Map<string, Entry>();
    const sources: [Candidate, Dialect][] = [];
    for (const candidate of candidates) {
      const { path, bare, previous } = candidate;
      const dialect = this.#rules.isIndexed(path) ? dialectOf(path, () => this.texts.interpreter(path)) : undefined;
      if (dialect) sources.push([candidate, dialect]);
      else
        entries.set(
          path,
          previous?.textHash === undefined ? bare : { ...bare, textHash: manifestHashOf(this.texts.text(path)) },
        );
    }
    if (sources.length > MAX_SOURCE_FILES) {
      const remedy = `narrow them with include or exclude in ${CONFIG_FILE}, or pass a smaller --root`;
      throw new InputError(
        'too_many_files',
        `There are ${sources.length} source files, and the limit is ${MAX_SOURCE_FILES}; ${remedy}.`,
      );
    }
    // The largest first, so that no worker is left with a long one at the end.
    sources.sort(([a], [b]) => a.bare.size - b.bare.size);
    const total = sources.length;
    const newCount = sources.filter(([{ previous }]) => !previous).length;
    workerPool.isForEdits = total <= MAX_DRAFTS;
    let done = 0;
    const drain = async (): Promise<void> => {
      for (let next = sources.pop(); next; next = sources.pop()) {
        entries.set(next[0].path, await this.#read(...next, this.options.makesDrafts && total <= MAX_DRAFTS));
        report({ phase: 'parsing', done: ++done, total });
        if (done === 1) await tuneJitFor(newCount);
        if (pacer.isDue) await pacer.pause();
      }
    };
    await pacer.unlessClosed(Promise.all(Array.from({ length: Math.min(workerPool.capacity, total) }, drain)));
    // Linking may yet need a prelude or a dependency parsed.
    workerPool.keepOne();
    return entries;
  }

  /** The facts of a text, from the store or from the parser. */
  async factsOf(
    { text, hash }: Pick<SourceText, 'text' | 'hash'>,
    { language, dialect }: Dialect,
    isDraft = false,
  ): Promise<ExtractionResult> {
    const key = factsKeyOf({ hash, dialect });
    const stored = this.store.get(key);
    if (stored) return stored;
    const result = parsedPreludes.get(key) ?? (await workerPool.run({ language: language.name, dialect, text }));
    if (!('failure' in result)) this.store.put(key, result, isDraft);
    this.parsedCount++;
    return result;
  }

  /** Makes sure that the store has the facts of a prelude. */
  async readPrelude(prelude: Pick<SourceText, 'text' | 'hash'>, dialect: Dialect): Promise<void> {
    const facts = await this.factsOf(prelude, dialect);
    if ('failure' in facts) throw new Error(`The ${dialect.language.name} parser does not work here: ${facts.failure}`);
    parsedPreludes.set(factsKeyOf({ hash: prelude.hash, dialect: dialect.dialect }), facts);
  }

  async #read({ path, bare, previous }: Candidate, dialect: Dialect, isDraft: boolean): Promise<Entry> {
    const source = this.texts.source(path, this.config.maxFileBytes);
    if (!('text' in source)) return { ...bare, skipped: source.skipped };
    const textHash = previous?.textHash === undefined ? {} : { textHash: manifestHashOf(source.text) };
    if (previous?.info?.hash === source.hash) return { ...bare, ...textHash, info: previous.info };
    const facts = await this.factsOf(source, dialect, isDraft && previous !== undefined);
    if ('failure' in facts) return { ...bare, ...textHash, skipped: `could not be parsed: ${facts.failure}` };
    return { ...bare, ...textHash, info: this.#infoOf(path, source, dialect, facts) };
  }

  #infoOf(
    path: string,
    source: SourceText,
    { language, dialect }: Dialect,
    { header, errorLines }: EncodedFacts,
  ): FileInfo {
    const { generated, vendored } = this.#rules.labelsOf(path);
    return {
      path,
      hash: source.hash,
      language: displayNameOf({ language, dialect }),
      family: language.name,
      dialect,
      isTest: language.isTestFile(path),
      isGenerated: generated || source.generated,
      isVendored: vendored,
      errorLines,
      header,
    };
  }
}
