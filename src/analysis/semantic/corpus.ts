/** The repository as chunks. Generated and vendored files, lock files, data and secrets are no part of it. */
import { decodeSymbols } from '../../facts/symbol-codec.js';
import type { IndexedFile } from '../../graph/file-set.js';
import type { FileInfo } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Digest, DigestKind, Digests } from '../../indexer/derived/digests.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { ChunkTable, encodeChunkTable } from '../../search/chunks/chunk-table.js';
import { splitIntoChunks, type Chunk } from '../../search/chunks/split.js';
import { unitsOfMarkdown, unitsOfSymbols } from '../../search/chunks/units.js';
import { termsIn } from '../../search/terms.js';
import { createFileRules } from '../../workspace/file-rules.js';
import { formatOf } from '../documents/formats.js';
import { PLAIN_TEXT, textFormatOf, withholdingIn, withholdingOf } from '../documents/outlines/formats.js';
import { sidelineOf } from '../ranking/corpus.js';
import { isUnlinkedSource, unlinkedInfoOf } from '../ranking/passages.js';
import { Holders } from './holders.js';

/** `aside` is what is seldom looked for: examples, declarations, markup and configuration. */
export type Role = 'code' | 'test' | 'prose' | 'aside';

export interface ChunkedFile {
  readonly info: FileInfo;
  readonly role: Role;
  readonly table: ChunkTable;
  readonly pathTerms: readonly number[];
  /** The chunks that `table` describes, when `text` is what `info` has the hash of. */
  split(text: string): Chunk[];
}

export interface ChunkCorpus {
  /** Sorted by path. */
  readonly files: readonly ChunkedFile[];
  /** Chunks are numbered through all files. This has each file's first number, and then the total. */
  readonly starts: Int32Array;
  readonly size: number;
  /** In terms. */
  readonly length: number;
  readonly holders: Holders;
  numberOf(path: string): number | undefined;
}

const PROSE = /\.(?:md|markdown|mdx|rst|adoc|txt)$/i;

function split(text: string, path: string, symbols: IndexedFile['symbols'] | undefined): Chunk[] {
  // Decoded apart from the file's table, which would keep every symbol.
  if (symbols) return splitIntoChunks(text, unitsOfSymbols(decodeSymbols(symbols.bytes)));
  return splitIntoChunks(text, formatOf(path)?.name === 'markdown' ? unitsOfMarkdown(text) : []);
}

function isChunkedText(path: string): boolean {
  if (withholdingOf(path)) return false;
  return (
    isUnlinkedSource(path) || PROSE.test(path) || (formatOf(path) ?? textFormatOf(path) ?? PLAIN_TEXT) !== PLAIN_TEXT
  );
}

const CHUNKS: DigestKind = {
  name: 'chunks',
  applies: (path, file) => (file ? !file.info.isGenerated && !file.info.isVendored : isChunkedText(path)),
  compute: (text, path, file) =>
    !file && withholdingIn(text, path) ? new Uint8Array() : encodeChunkTable(path, split(text, path, file?.symbols)),
};

function roleOf(info: FileInfo, isSource: boolean): Role {
  const sideline = sidelineOf(info);
  if (sideline === 'test') return 'test';
  if (!isSource && PROSE.test(info.path)) return 'prose';
  return sideline === undefined && (isSource || isUnlinkedSource(info.path)) ? 'code' : 'aside';
}

function chunkedFileOf({ path, bytes }: Digest, info: FileInfo, linked: IndexedFile | undefined): ChunkedFile {
  const symbols = linked?.symbols;
  return {
    info,
    role: roleOf(info, linked !== undefined),
    table: new ChunkTable(bytes),
    pathTerms: termsIn(path.replace(/\.\w+$/, '')),
    split: (text) => split(text, path, symbols),
  };
}

/** It keeps the object of each file that has not changed, which is how its users tell. */
class Corpora {
  #known = new WeakMap<Digest, ChunkedFile | undefined>();
  #latest: { readonly digests: Digests; readonly config: unknown; readonly corpus: ChunkCorpus } | undefined;

  constructor(private readonly project: Project) {}

  of(digests: Digests, snapshot: Snapshot): ChunkCorpus {
    const { config } = this.project.view();
    if (this.#latest?.config !== config) this.#known = new WeakMap();
    else if (this.#latest.digests === digests) return this.#latest.corpus;
    const rules = createFileRules(config);
    const files = [...digests.values()].flatMap((digest) => {
      if (!this.#known.has(digest) && digest.bytes.length > 0) {
        const linked = snapshot.files.get(digest.path);
        const info = linked?.info ?? unlinkedInfoOf(digest.path, digest.hash, rules.labelsOf(digest.path));
        this.#known.set(digest, info.isGenerated || info.isVendored ? undefined : chunkedFileOf(digest, info, linked));
      }
      const file = this.#known.get(digest);
      return file && file.table.count > 0 ? file : [];
    });
    const starts = new Int32Array(files.length + 1);
    files.forEach(({ table }, at) => (starts[at + 1] = (starts[at] ?? 0) + table.count));
    const numbers = new Map(files.map(({ info }, number) => [info.path, number]));
    const length = files.reduce((sum, { table }) => sum + table.terms.length, 0);
    const holders = new Holders({ files }, this.#latest?.corpus.holders);
    const corpus = {
      files,
      holders,
      starts,
      size: starts.at(-1) ?? 0,
      length,
      numberOf: (path: string) => numbers.get(path),
    };
    this.#latest = { digests, config, corpus };
    return corpus;
  }
}

const corporaOf = (project: Project): Corpora => new Corpora(project);

export async function chunkCorpusOf(
  project: Project,
  snapshot: Snapshot,
  report: ProgressListener,
): Promise<ChunkCorpus> {
  return project.held(corporaOf).of(await project.digests(CHUNKS, snapshot, report), snapshot);
}

/** Throws `StaleSourceError` if the file has changed since. */
export function chunksIn(snapshot: Snapshot, file: ChunkedFile): Chunk[] {
  return file.split(snapshot.linesOfFile(file.info).join('\n'));
}
