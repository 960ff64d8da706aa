/** BM25 of a query against every chunk and every file. */
import { presenceOf, rarityOf } from '../../search/bm25.js';
import { taskTermsOf, type TaskTerm } from '../ranking/task-terms.js';
import { linesOfTask } from '../ranking/task-text.js';
import type { ChunkCorpus } from './corpus.js';

/** Each is a share of what a text of the usual length would score if it had every word of the query once. */
export interface WordScores {
  /** By the chunk's number. */
  readonly chunks: Float32Array;
  /** By the file's number. */
  readonly files: Float32Array;
  readonly paths: Float32Array;
}

interface Tally {
  readonly term: TaskTerm;
  /** The number of each file that has it, and its count there. */
  readonly holders: number[];
}

// What a long report adds past this is its logs.
const MAX_SEARCHED_TERMS = 200;
const MAX_TERMS = 64;
const TITLE_FACTOR = 2;

function talliesOf({ files, holders: lists }: ChunkCorpus, query: string): Tally[] {
  const terms = taskTermsOf(linesOfTask(query)).slice(0, MAX_SEARCHED_TERMS);
  return terms.map((term) => {
    const holders: number[] = [];
    for (const number of lists.mayHave(term.term)) {
      const count = files[number]?.table.terms.countOf(term.term) ?? 0;
      if (count > 0) holders.push(number, count);
    }
    return { term, holders };
  });
}

export function wordScoresOf(corpus: ChunkCorpus, query: string): WordScores {
  const { files, starts, size, length } = corpus;
  const scores = {
    chunks: new Float32Array(size),
    files: new Float32Array(files.length),
    paths: new Float32Array(files.length),
  };
  const weighed = talliesOf(corpus, query)
    .filter(({ term, holders }) => holders.length > 0 || !term.isJoined)
    .map(({ term, holders }) => ({
      term,
      holders,
      // A word that no file has counts as one that a single file has, or one typo would outweigh the rest.
      worth:
        term.weight * (term.isInTitle ? TITLE_FACTOR : 1) * rarityOf(Math.max(holders.length / 2, 1), files.length + 1),
    }))
    .sort((a, b) => b.worth - a.worth)
    .slice(0, MAX_TERMS);
  const whole = weighed.reduce((sum, { term, worth }) => sum + (term.isJoined ? 0 : worth), 0) || 1;
  const [meanChunk, meanFile] = [length / size || 1, length / files.length || 1];
  const shares = new Map<number, number>();
  for (const { term, holders, worth } of weighed) {
    const share = worth / whole;
    shares.set(term.term, share);
    let start = 0;
    const addChunk = (position: number, count: number, chunkLength: number): void => {
      (scores.chunks[start + position] as number) += share * presenceOf(count, chunkLength / meanChunk);
    };
    for (let at = 0; at < holders.length; at += 2) {
      const number = holders[at] as number;
      const terms = files[number]?.table.terms;
      (scores.files[number] as number) +=
        share * presenceOf(holders[at + 1] as number, (terms?.length ?? 0) / meanFile);
      start = starts[number] as number;
      terms?.visitHolders(term.term, addChunk);
    }
  }
  files.forEach(({ pathTerms }, number) => {
    pathTerms.forEach((term, at) => {
      const share = shares.get(term);
      if (share !== undefined && pathTerms.indexOf(term) === at) (scores.paths[number] as number) += share;
    });
  });
  return scores;
}
