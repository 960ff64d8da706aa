/** What the past says of a task: which of its words to trust, and which files commits like it changed. */
import { presenceOf, rarityOf } from '../../search/bm25.js';
import type { Commit } from '../history/history.js';
import type { Corpus } from './corpus.js';
import type { PastWork } from './past-work.js';
import type { TaskTerm } from './task-terms.js';
import { addTo, type Column, type Reliability } from './text-signals.js';

// With no history, a task's word is taken to come from its file this often, on the evidence of this many commits.
const PRIOR_CHANCE = 0.35;
const PRIOR_COMMITS = 4;
// The most similar commits, which vote for their files.
const CLOSEST_COMMITS = 30;
// A commit with less than this share of the best one's likeness has only common words.
const MIN_LIKENESS = 0.15;
// In commits: a change that many commits ago counts half.
const HALF_LIVES = { similar: 3000, recentSimilar: 400, recent: 150 };
const TITLE_FACTOR = 1.5;

/**
 * Compares how often commits with a word in their message changed a file that has the word, and how often any commit
 * did. That tells "socket" from "support" for this project. Without commits it comes to the word's rarity.
 */
export function reliabilityIn({ holders: messages, filesOf, commitsOf }: PastWork, corpus: Corpus): Reliability {
  const shares = Float64Array.from(corpus.files, (file, number) =>
    corpus.counts(file) ? (commitsOf[number]?.length ?? 0) + 0.5 : 0,
  );
  const total = shares.reduce((sum, share) => sum + share, 0);
  const has = new Uint8Array(shares.length);
  const logOdds = (chance: number): number => Math.log(chance / (1.001 - chance));
  return (term, holders) => {
    has.fill(0);
    for (const number of holders) has[number] = 1;
    const usual = holders.reduce((sum, number) => sum + (shares[number] ?? 0), 1) / (total + 2);
    const pairs = messages.get(term) ?? [];
    let hits = PRIOR_COMMITS * (usual + (1 - usual) * PRIOR_CHANCE);
    let trials = PRIOR_COMMITS;
    for (let at = 0; at < pairs.length; at += 2) {
      let changed = 0;
      let having = 0;
      for (const number of filesOf[pairs[at] ?? 0] ?? []) {
        if (shares[number] === 0) continue;
        changed++;
        having += has[number] ?? 0;
      }
      if (changed === 0) continue;
      hits += having / changed;
      trials++;
    }
    return Math.max(logOdds(hits / trials) - logOdds(usual), 0);
  };
}

export interface HistorySignals {
  readonly columns: Readonly<Record<'similar_commits' | 'recent_similar' | 'usual_subject' | 'recent_changes', Column>>;
  /** For each file that a similar commit changed, the most similar of them. */
  readonly closestCommits: ReadonlyMap<number, Commit>;
}

/** BM25 over the messages: the commits that are alike at all, the most first, each with its share of the best score. */
function commitsLike(
  { commits, holders, lengths }: PastWork,
  terms: readonly TaskTerm[],
): [position: number, likeness: number][] {
  const scores = new Float64Array(commits.length);
  for (const { term, weight, isInTitle, isJoined } of terms) {
    const pairs = holders.get(term) ?? [];
    const worth =
      weight * (isInTitle ? TITLE_FACTOR : 1) * (isJoined ? 0.5 : 1) * rarityOf(pairs.length / 2, commits.length);
    for (let at = 0; at < pairs.length; at += 2) {
      const position = pairs[at] ?? 0;
      addTo(scores, position, worth * presenceOf(pairs[at + 1] ?? 0, lengths[position] ?? 1));
    }
  }
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  const alike: [number, number][] = [];
  scores.forEach((score, position) => score > best * MIN_LIKENESS && alike.push([position, score / best]));
  return alike.sort((a, b) => b[1] - a[1]);
}

const recentChanges = new WeakMap<PastWork, Column>();

function recentChangesOf(work: PastWork): Column {
  const sumOf = (positions: readonly number[]): number =>
    positions.reduce(
      (sum, position) => sum + 0.5 ** (position / HALF_LIVES.recent) / Math.sqrt(work.filesOf[position]?.length ?? 1),
      0,
    );
  const column =
    recentChanges.get(work) ?? Float64Array.from(work.commitsOf, (positions) => Math.log1p(sumOf(positions)));
  recentChanges.set(work, column);
  return column;
}

export function historySignalsOf(work: PastWork, terms: readonly TaskTerm[]): HistorySignals {
  const { commits, filesOf, commitsOf } = work;
  const column = (): Column => new Float64Array(commitsOf.length);
  const [closest, recent, all] = [column(), column(), column()];
  const closestCommits = new Map<number, Commit>();
  commitsLike(work, terms).forEach(([position, likeness], rank) => {
    const changed = filesOf[position] ?? [];
    const vote = likeness ** 4 / changed.length;
    const recentVote = vote * 0.5 ** (position / HALF_LIVES.recentSimilar);
    for (const number of changed) {
      addTo(all, number, vote);
      addTo(recent, number, recentVote);
      if (rank >= CLOSEST_COMMITS) continue;
      addTo(closest, number, (likeness ** 3 * 0.5 ** (position / HALF_LIVES.similar)) / Math.sqrt(changed.length));
      if (!closestCommits.has(number)) closestCommits.set(number, commits[position] as Commit);
    }
  });
  const columns = {
    similar_commits: closest.map(Math.sqrt),
    recent_similar: recent.map((votes) => Math.log1p(50 * votes)),
    // A file that every commit touches gets votes for any task.
    usual_subject: all.map((votes, number) => Math.sqrt(votes / ((commitsOf[number]?.length ?? 0) + 5))),
    recent_changes: recentChangesOf(work),
  };
  return { columns, closestCommits };
}

/** For each file, the share of some other files' commits that changed it too. Each of those has a weight. */
export function changedWith({ filesOf, commitsOf }: PastWork, weights: ReadonlyMap<number, number>): Column {
  const together = new Float64Array(commitsOf.length);
  for (const [source, weight] of weights) {
    const own = commitsOf[source] ?? [];
    // A file with one commit has no habits yet.
    const vote = weight / (own.length + 2);
    for (const position of own)
      for (const number of filesOf[position] ?? []) if (number !== source) addTo(together, number, vote);
  }
  return together;
}
