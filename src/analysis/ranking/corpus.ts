/** The source files as ranking sees them. Each has a number, which indexes every column of signals. */
import { decodeSymbols } from '../../facts/symbol-codec.js';
import type { CodeSymbol, FileInfo } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Digest, DigestKind, Digests } from '../../indexer/derived/digests.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { encodeTermTable, isReadingUnit, TermTable } from '../../search/term-table.js';
import { termsIn } from '../../search/terms.js';
import { createFileRules, type FileRules } from '../../workspace/file-rules.js';
import { baseNameOf, folderOf } from '../../workspace/paths.js';
import { isSearchedText, withholdingIn } from '../documents/outlines/formats.js';
import { isMarkup, isUnlinkedSource, passageFactsOf, passagesOf, unlinkedInfoOf } from './passages.js';

/** Why a file is seldom where a task's work lies. */
export type Sideline = 'test' | 'vendored' | 'generated' | 'example' | 'test_support' | 'declarations' | 'markup';

export interface RankedFile {
  readonly info: FileInfo;
  readonly terms: TermTable;
  /** In the order that `terms` counts them. */
  readonly symbols: () => readonly CodeSymbol[];
  readonly nameTerms: readonly number[];
  readonly folderTerms: readonly number[];
  readonly sideline: Sideline | undefined;
}

export interface Corpus {
  readonly files: readonly RankedFile[];
  readonly numbers: ReadonlyMap<string, number>;
  /** Of the files that are not sidelined, or of all when there are none. They alone decide what is rare or long. */
  readonly counts: (file: RankedFile) => boolean;
  readonly withPathTerm: Readonly<Record<'nameTerms' | 'folderTerms', ReadonlyMap<number, readonly number[]>>>;
  readonly size: number;
  readonly meanLength: number;
}

const TERMS: DigestKind = {
  name: 'terms',
  applies: (path, file) => file !== undefined || isUnlinkedSource(path),
  // Decoded apart from the file's table, which would keep every symbol.
  compute: (text, _, file) =>
    encodeTermTable(text, file ? decodeSymbols(file.symbols.bytes) : passageFactsOf(text.trimEnd().split('\n').length)),
};

/** Empty for a file that its text withholds. */
const TEXT_TERMS: DigestKind = {
  name: 'text-terms',
  applies: (path, file) => !file && !isUnlinkedSource(path) && isSearchedText(path),
  compute: (text, path) => (withholdingIn(text, path) ? new Uint8Array() : TERMS.compute(text, path, undefined)),
};

const TEST_SUPPORT = /(?:^|\/)(?:\w{0,3}tests?|test(?:ing|utils?))\//;
const TEST_DATA = /(?:^|\/)(?:__\w*(?:tests?|mocks|fixtures)\w*__|test[-_]?data|fixtures?|e2e)\//;
const EXAMPLES =
  /(?:^|\/)(?:\.[^/]+|examples?|samples?|demos?|playgrounds?|template-[^/]+|docs?|bench(?:marks?)?)\/|[._]bench\.\w+$/;
const DECLARATIONS = /\.(?:d\.[cm]?ts|pyi)$/;

export function sidelineOf({ path, isTest, isVendored, isGenerated }: FileInfo): Sideline | undefined {
  if (isTest || TEST_DATA.test(path)) return 'test';
  if (isVendored || isGenerated) return isVendored ? 'vendored' : 'generated';
  if (EXAMPLES.test(path)) return 'example';
  if (TEST_SUPPORT.test(path)) return 'test_support';
  return DECLARATIONS.test(path) ? 'declarations' : isMarkup(path) ? 'markup' : undefined;
}

const files = new WeakMap<Digest, RankedFile>();
const corpora = new WeakMap<Digests, Corpus>();

function rankedFileOf(digest: Digest, snapshot: Snapshot, rules: FileRules): RankedFile {
  const { path, hash, bytes } = digest;
  const linked = snapshot.files.get(path);
  let file = files.get(digest);
  if (file && (!linked || file.info === linked.info)) return file;
  const info = linked?.info ?? unlinkedInfoOf(path, hash, rules.labelsOf(path));
  const [terms, table] = [new TermTable(bytes), linked?.symbols];
  let passages: readonly CodeSymbol[] | undefined;
  file = {
    info,
    terms,
    symbols: () => table?.all ?? (passages ??= passagesOf(info, terms.lineCount)),
    nameTerms: termsIn(baseNameOf(path).replace(/\.\w+$/, '')),
    folderTerms: termsIn(folderOf(path)),
    sideline: sidelineOf(info),
  };
  files.set(digest, file);
  return file;
}

function filesByTerm(all: readonly RankedFile[], field: 'nameTerms' | 'folderTerms'): Map<number, number[]> {
  const numbers = new Map<number, number[]>();
  for (const [number, file] of all.entries()) {
    for (const term of file[field]) {
      const known = numbers.get(term);
      if (!known) numbers.set(term, [number]);
      else if (known.at(-1) !== number) known.push(number);
    }
  }
  return numbers;
}

export async function corpusOf(project: Project, snapshot: Snapshot, report: ProgressListener): Promise<Corpus> {
  return corpusFrom(await project.digests(TERMS, snapshot, report), project, snapshot);
}

/** The text files that are not source in any language. */
export async function textCorpusOf(project: Project, snapshot: Snapshot, report: ProgressListener): Promise<Corpus> {
  return corpusFrom(await project.digests(TEXT_TERMS, snapshot, report), project, snapshot);
}

function corpusFrom(digests: Digests, project: Project, snapshot: Snapshot): Corpus {
  const known = corpora.get(digests);
  if (known?.files.every(({ info }) => (snapshot.files.get(info.path)?.info ?? info) === info)) return known;
  const rules = createFileRules(project.view().config);
  const readable = [...digests.values()].filter(({ bytes }) => bytes.length > 0);
  const all = readable.map((digest) => rankedFileOf(digest, snapshot, rules));
  const hasMainFiles = all.some(({ sideline }) => sideline === undefined);
  const counts = ({ sideline }: RankedFile): boolean => sideline === undefined || !hasMainFiles;
  const counted = all.filter(counts);
  const corpus = {
    files: all,
    numbers: new Map(all.map(({ info }, number) => [info.path, number])),
    counts,
    withPathTerm: { nameTerms: filesByTerm(all, 'nameTerms'), folderTerms: filesByTerm(all, 'folderTerms') },
    size: counted.length,
    meanLength: counted.reduce((sum, { terms }) => sum + terms.length, 0) / counted.length || 1,
  };
  corpora.set(digests, corpus);
  return corpus;
}

export function fileAt({ files: all, numbers }: Corpus, path: string): RankedFile | undefined {
  return all[numbers.get(path) ?? -1];
}

/** The smallest symbol or passage that is worth reading by itself and holds the line. */
export function unitAt({ symbols }: RankedFile, line: number): CodeSymbol | undefined {
  return symbols()
    .filter((symbol) => symbol.docLine <= line && line <= symbol.endLine && isReadingUnit(symbol))
    .sort((a, b) => a.endLine - a.docLine - (b.endLine - b.docLine))[0];
}
