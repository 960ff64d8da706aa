// Fits the ranking's weights, and scores each set with weights that were fitted on the others alone.
import { summarize } from './metrics.mjs';

const STEPS = 300;
const STEP_SIZE = 2;
// Keeps signals that say the same from cancelling each other out.
const SHRINKAGE = 0.002;

/**
 * Gradient descent on the log-likelihood of each right entrant against the wrong ones, with no weight below zero.
 * A row is a task's entrants, each with its `signals` and whether it `isRight`.
 */
export function fitted(rows, names, fixed, stepSize = STEP_SIZE) {
  const pointsOf = (signals) =>
    Object.entries(fixed).reduce((sum, [name, weight]) => sum + weight * (signals[name] ?? 0), 0);
  const contests = rows.flatMap((row) => {
    const all = row.map(({ isRight, signals }) => ({
      isRight,
      values: names.map((name) => signals[name] ?? 0),
      base: pointsOf(signals),
    }));
    const wrong = all.filter(({ isRight }) => !isRight);
    const right = all.filter(({ isRight }) => isRight);
    return right.map((each) => ({ entrants: [each, ...wrong], share: 1 / right.length }));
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
      (value, at) => (weights[at] = Math.max(weights[at] + (velocity[at] = 0.8 * velocity[at] + stepSize * value), 0)),
    );
  }
  return Object.fromEntries(names.map((name, at) => [name, Math.round(weights[at] * 10) / 10]));
}

/** Gives the weights fitted on all sets, and for each set its figures under those fitted on the others. */
export function fitWeights({ FITTED_WEIGHTS, SET_WEIGHTS }, rankers) {
  const names = Object.keys(FITTED_WEIGHTS);
  // The shortlist depends on the weights. Equal ones have seen no set.
  const even = { ...SET_WEIGHTS, ...Object.fromEntries(names.map((name) => [name, 1])) };
  const rows = rankers.map(({ set, rank }) =>
    set.tasks.map(({ text, files }) =>
      rank(text, even).files.map(({ info, signals }) => ({ isRight: files.includes(info.path), signals })),
    ),
  );
  const heldOut = rankers.map(({ set, rank }, left) => {
    const weights = { ...SET_WEIGHTS, ...fitted(rows.filter((_, at) => at !== left).flat(), names, SET_WEIGHTS) };
    const pathsFor = (text) => rank(text, weights).files.map(({ info }) => info.path);
    return summarize(set.tasks.map(({ text, files }) => ({ gold: files, ranked: pathsFor(text) })));
  });
  return { weights: fitted(rows.flat(), names, SET_WEIGHTS), heldOut };
}
