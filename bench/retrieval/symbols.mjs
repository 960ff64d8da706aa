// Scores the symbols that are listed for a task, against those that its commit changed.
import { placesChangedBy } from './changed-lines.mjs';
import { fitted } from './fit.mjs';
import { meanOf } from './metrics.mjs';
import { SETS } from './sets.mjs';

// What an answer of 1,500 tokens holds.
const [FILES, REPEATS] = [10, 4];
// The rest have next to no chance, and would make the fit take minutes.
const FITTED_SYMBOLS = 150;
// A file's score and a length vary more than the files' signals do, so their step would overshoot.
const STEP_SIZE = 0.6;

const holds = ({ startLine, endLine }, place) => startLine <= place && place <= endLine;
const sizeOf = ({ startLine, endLine }) => endLine - startLine + 1;
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** A task whose commit changed no declaration, as when it only adds one, is left out. */
function casesOf({ fileAt, unitAt }, { set, corpus, rank }) {
  return set.tasks.flatMap((task) => {
    const places = placesChangedBy(set.clone, SETS[set.name].commit, task);
    const gold = new Set(places.flatMap(({ path, place }) => unitAt(fileAt(corpus, path), place) ?? []));
    const { files, terms } = rank(task.text);
    return gold.size > 0 ? [{ places, gold, files: files.slice(0, FILES), terms }] : [];
  });
}

function figuresOf({ choicesIn, symbolOddsIn }, { corpus, cases }, weights) {
  const answers = cases.map(({ gold, files, terms }) => {
    const listed = choicesIn(files, symbolOddsIn(files, corpus, terms, weights), REPEATS).map(({ symbol }) => symbol);
    return { listed, first: listed.findIndex((symbol) => gold.has(symbol)) + 1 || Infinity };
  });
  const within = (count) => mean(answers.map(({ first }) => 100 * (first <= count)));
  const lines = answers.map(({ listed }) => listed.slice(0, 5).reduce((sum, symbol) => sum + sizeOf(symbol), 0));
  const middle = lines.sort((a, b) => a - b)[lines.length >> 1];
  return { first: within(1), five: within(5), any: within(FILES + REPEATS), lines: middle };
}

/** For each long symbol that was changed: whether its focus holds a change, and the share of such stretches that do. */
function focusesOf({ focusIn }, { snapshot, cases }) {
  return cases.flatMap(({ gold, places, terms }) =>
    [...gold].flatMap((symbol) => {
      const focus = focusIn(snapshot, symbol, terms);
      if (!focus) return [];
      const isChanged = (lines) => places.some(({ path, place }) => path === symbol.file.path && holds(lines, place));
      const stretches = Array.from({ length: sizeOf(symbol) - sizeOf(focus) + 1 }, (_, at) => ({
        startLine: symbol.startLine + at,
        endLine: symbol.startLine + at + sizeOf(focus) - 1,
      }));
      return [{ found: isChanged(focus), chance: mean(stretches.map(isChanged)) }];
    }),
  );
}

export function scoreSymbols(ranking, rankers) {
  const { SYMBOL_WEIGHTS, symbolOddsIn } = ranking;
  const sets = rankers.map((ranker) => ({ ...ranker, cases: casesOf(ranking, ranker) }));
  const { meaning, ...fittable } = SYMBOL_WEIGHTS;
  const names = Object.keys(fittable);
  const even = { meaning, ...Object.fromEntries(names.map((name) => [name, 1])) };
  const rows = sets.map(({ corpus, cases }) =>
    cases.map(({ gold, files, terms }) =>
      symbolOddsIn(files, corpus, terms, even)
        .slice(0, FITTED_SYMBOLS)
        .map(({ symbol, signals }) => ({ isRight: gold.has(symbol), signals })),
    ),
  );
  const heldOut = (some) => (left) => fitted(rows.filter((_, at) => at !== left).flat(), some, {}, STEP_SIZE);
  const table = [['Symbols chosen by', 'first', 'in five', 'anywhere', 'lines in five']];
  for (const [label, weightsFor] of [
    ['`file` and `words` alone', heldOut(['file', 'words'])],
    ['Sextant', () => SYMBOL_WEIGHTS],
    ['fitted on the other two', heldOut(names)],
  ]) {
    const { first, five, any, lines } = meanOf(sets.map((set, at) => figuresOf(ranking, set, weightsFor(at))));
    table.push([label, ...[first, five, any].map((value) => value.toFixed(1)), lines.toFixed(0)]);
  }
  const focuses = sets.flatMap((set) => focusesOf(ranking, set));
  const percent = (key) => `${(100 * mean(focuses.map((each) => each[key]))).toFixed(0)}%`;
  const focus = [
    ['Changed symbols', 'count', '`most at` holds a change', 'a random stretch does'],
    ['of 80 lines or more', `${focuses.length}`, percent('found'), percent('chance')],
  ];
  return { tables: { symbols: table, focus }, weights: fitted(rows.flat(), names, {}, STEP_SIZE) };
}
