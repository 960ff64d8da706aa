// The ranking inside this process, where its weights can be changed and its signals seen.
import { loadInnerParts } from './inner-parts.mjs';

const PARTS = ['corpus', 'rank', 'weights', 'symbol-odds', 'choices', 'focus'];

/** Gives the ranking's modules, and a ranker for each set. */
export async function openRankers(sets, dist, cacheFolder) {
  const modules = ['indexer/indexer', 'analysis/history/history', ...PARTS.map((name) => `analysis/ranking/${name}`)];
  const ranking = await loadInnerParts(dist, modules);
  const rankers = [];
  for (const set of sets) {
    const indexer = new ranking.Indexer({ root: set.root, cacheFolder, watch: false });
    const snapshot = await indexer.refresh();
    const corpus = await ranking.corpusOf(indexer.project, snapshot, () => {});
    const history = await ranking.wholeHistory(indexer.project, () => {});
    await indexer.close();
    const rank = (text, weights) => ranking.rankFiles(snapshot, corpus, history, text, { weights });
    rankers.push({ set, snapshot, corpus, rank });
  }
  return { ranking, rankers };
}
