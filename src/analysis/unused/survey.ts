/** What every search for unused things starts from: each file's uses, and the words of the files that are not source. */
import { hashText } from '../../facts/hash.js';
import type { ModuleHost } from '../../facts/modules.js';
import { positionIn } from '../../graph/postings.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { DigestKind } from '../../indexer/derived/digests.js';
import type { Project } from '../../indexer/derived/project.js';
import { Pacer, type ProgressListener } from '../../indexer/progress.js';
import { hostOf } from '../structure/entry-points/entry-points.js';
import { usesIn, WORD, type FileUses } from './code/file-uses.js';

export interface OtherFile {
  readonly path: string;
  /** Their hashes, sorted. */
  readonly words: Int32Array;
}

export interface Survey {
  readonly snapshot: Snapshot;
  readonly host: ModuleHost;
  /** Of every file in the worktree. */
  readonly paths: readonly string[];
  readonly sources: readonly FileUses[];
  /** Templates, configuration, scripts, and source in languages that are not linked. */
  readonly others: readonly OtherFile[];
}

// Prose and reports speak of code without running it, and a lock file names every package.
const NO_USER =
  /\.(?:md|markdown|rst|adoc|txt|po|pot|log|map|snap|sum|lockb?|info|out|sarif|csv|tsv|patch|diff|svg|png|jpe?g|gif|ico|webp|pdf|woff2?|ttf|eot|mo|zip|gz|jar|wasm|mp[34])$|(?:[.-]lock|shrinkwrap)\.\w+$|(?:^|\/)(?:node_modules\/|(?:LICEN[CS]E|NOTICE|AUTHORS|CHANGE(?:S|LOG)|PKG-INFO|README)$)/i;

const OTHER_WORDS: DigestKind = {
  name: 'using-words',
  applies: (path, file) => !file && (!NO_USER.test(path) || path.endsWith('CMakeLists.txt')),
  compute: (text) => new Uint8Array(Int32Array.from(new Set(text.match(WORD)), (word) => hashText(word)).sort().buffer),
};

export function hasWord({ words }: OtherFile, word: string): boolean {
  return positionIn(words, hashText(word)) >= 0;
}

const latest = new WeakMap<Snapshot, { readonly revision: number; readonly survey: Survey }>();

export async function surveyOf(project: Project, snapshot: Snapshot, report: ProgressListener): Promise<Survey> {
  const { revision, entries } = project.view();
  const known = latest.get(snapshot);
  if (known?.revision === revision) return known.survey;
  const paths = [...entries.keys()].sort();
  const host = hostOf(project, snapshot, () => {});
  const others = [...(await project.digests(OTHER_WORDS, snapshot, report)).values()].map(({ path, bytes }) => ({
    path,
    words: new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2),
  }));
  const files = snapshot.files.all();
  const sources: FileUses[] = [];
  const pacer = new Pacer(project.signal);
  for (const file of files) {
    sources.push(usesIn(snapshot, file));
    if (!pacer.isDue) continue;
    report({ phase: 'reading', done: sources.length, total: files.length });
    await pacer.pause();
  }
  const survey = { snapshot, host, paths, sources, others };
  latest.set(snapshot, { revision, survey });
  return survey;
}
