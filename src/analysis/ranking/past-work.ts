/** A history, indexed for ranking: its commits by the words of their messages, and by the files that they changed. */
import { countIn, type Holders } from '../../search/bm25.js';
import { termsIn } from '../../search/terms.js';
import type { Commit, History } from '../history/history.js';
import type { Corpus } from './corpus.js';

interface Messages {
  /** Newest first, so a commit's position is its age. */
  readonly commits: readonly Commit[];
  readonly holders: Holders;
  /** Each message's, over the mean. */
  readonly lengths: readonly number[];
}

export interface PastWork extends Messages {
  /** The numbers of each commit's files. */
  readonly filesOf: readonly (readonly number[])[];
  /** The positions of each file's commits. */
  readonly commitsOf: readonly (readonly number[])[];
}

const messageTerms = new WeakMap<Commit, Int32Array>();
const latest = new WeakMap<History, { readonly corpus: Corpus; readonly work: PastWork }>();

function termsOfMessage(commit: Commit): Int32Array {
  let terms = messageTerms.get(commit);
  // The subject counts twice.
  if (!terms)
    messageTerms.set(commit, (terms = new Int32Array(termsIn(`${commit.subject} ${commit.subject} ${commit.body}`))));
  return terms;
}

function messagesOf(history: History): Messages {
  const commits = history.commits.filter(({ isBulk }) => !isBulk);
  const holders: Holders = new Map();
  const lengths = commits.map((commit, position) => {
    const terms = termsOfMessage(commit);
    for (const term of terms) countIn(holders, term, position);
    return terms.length;
  });
  const mean = lengths.reduce((sum, each) => sum + each, 0) / lengths.length || 1;
  return { commits, holders, lengths: lengths.map((length) => length / mean) };
}

function haveSamePaths({ files: first }: Corpus, { files: second }: Corpus): boolean {
  return (
    first === second ||
    (first.length === second.length && first.every(({ info }, at) => info.path === second[at]?.info.path))
  );
}

export function pastWorkOf(history: History, corpus: Corpus): PastWork {
  const known = latest.get(history);
  let work = known && haveSamePaths(known.corpus, corpus) ? known.work : undefined;
  if (!work) {
    const { commits, holders, lengths } = known?.work ?? messagesOf(history);
    const commitsOf = corpus.files.map((): number[] => []);
    const filesOf = commits.map(({ paths }, position) => {
      const changed = paths.map((path) => corpus.numbers.get(path)).filter((number) => number !== undefined);
      for (const number of changed) commitsOf[number]?.push(position);
      return changed;
    });
    work = { commits, holders, lengths, filesOf, commitsOf };
  }
  latest.set(history, { corpus, work });
  return work;
}
