// Fits the ranking's weights, and scores each set with weights that were fitted on the others alone.
import { loadInnerParts } from './inner-parts.mjs';
import { summarize } from './metrics.mjs';

const STEPS = 300;
const STEP_SIZE = 2;
// Keeps signals that say the same from cancelling each other out.
const SHRINKAGE = 0.002;

async function openRanker({ Indexer, corpusOf, wholeHistory, rankFiles }, set, cacheFolder) {
  const indexer = new Indexer({ root: set.root, cacheFolder, watch: false });
  const snapshot = await indexer.refresh();
  const [corpus, history] = [
    await corpusOf(indexer.project, snapshot, () => {}),
    await wholeHistory(indexer.project, () => {}),
  ];
  await indexer.close();
  return (weights) =>
    set.tasks.map(({ text, files }) => ({
      gold: files,
      files: rankFiles(snapshot, corpus, history, text, { weights }).files,
    }));
}

/** Gradient descent on the log-likelihood of each right file against the wrong ones, with no weight below zero. */
function fitted(rows, names, fixed) {
  const pointsOf = (signals) =>
    Object.entries(fixed).reduce((sum, [name, weight]) => sum + weight * (signals[name] ?? 0), 0);
  const contests = rows.flatMap(({ gold, files }) => {
    const all = files.map(({ info, signals }) => ({
      isRight: gold.includes(info.path),
      values: names.map((name) => signals[name] ?? 0),
      base: pointsOf(signals),
    }));
    const wrong = all.filter(({ isRight }) => !isRight);
    return all
      .filter(({ isRight }) => isRight)
      .map((right) => ({ entrants: [right, ...wrong], share: 1 / gold.length }));
  });
  const [weights, velocity] = [names.map(() => 0), names.map(() => 0)];
  for (let step = 0; step < STEPS; step++) {
    const slope = weights.map((weight) => -SHRINKAGE * weight);
    for (const { entrants, share } of contests) {
      const odds = entrants.map(({ values, base }) =>
        Math.exp(values.reduce((sum, value, at) => sum + value * weights[at], base)),
      );
      const total = odds.reduce((sum, each) => sum + each);
      entrants.forEach(({ values }, place) => {
        const error = (((place === 0) - odds[place] / total) * share) / rows.length;
        for (let at = 0; at < values.length; at++) slope[at] += error * values[at];
      });
    }
    slope.forEach(
      (value, at) => (weights[at] = Math.max(weights[at] + (velocity[at] = 0.8 * velocity[at] + STEP_SIZE * value), 0)),
    );
  }
  return Object.fromEntries(names.map((name, at) => [name, Math.round(weights[at] * 10) / 10]));
}

/** Gives the weights fitted on all sets, and for each set its figures under those fitted on the others. */
export async function fitWeights(sets, dist, cacheFolder) {
  const ranking = await loadInnerParts(dist, [
    'indexer/indexer',
    'analysis/history/history',
    ...['corpus', 'rank', 'weights'].map((name) => `analysis/ranking/${name}`),
  ]);
  const { FITTED_WEIGHTS, SET_WEIGHTS } = ranking;
  const names = Object.keys(FITTED_WEIGHTS);
  const rankers = [];
  for (const set of sets) rankers.push(await openRanker(ranking, set, cacheFolder));
  // The shortlist depends on the weights. Equal ones have seen no set.
  const even = { ...SET_WEIGHTS, ...Object.fromEntries(names.map((name) => [name, 1])) };
  const rows = rankers.map((rank) => rank(even));
  const heldOut = rankers.map((rank, left) => {
    const weights = { ...SET_WEIGHTS, ...fitted(rows.filter((_, at) => at !== left).flat(), names, SET_WEIGHTS) };
    return summarize(rank(weights).map(({ gold, files }) => ({ gold, ranked: files.map(({ info }) => info.path) })));
  });
  return { weights: fitted(rows.flat(), names, SET_WEIGHTS), heldOut };
}
