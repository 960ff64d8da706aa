/** What each signal is worth when a file has it in full. */

/** Fitted by `npm run bench:retrieval -- --fit`. Each of these signals is scaled by the best file's. */
export const FITTED_WEIGHTS = {
  words: 1,
  rare_words: 1,
  frequent_words: 1.1,
  coverage: 1.1,
  identifiers: 0.7,
  joined_words: 0.7,
  file_name: 0.9,
  folder: 0.8,
  best_symbol: 0.9,
  more_symbols: 1.1,
  similar_commits: 0.7,
  recent_similar: 0.7,
  usual_subject: 1.3,
  recent_changes: 0.4,
  changes_with: 2.1,
};

/** Set by judgement. The tasks of the benchmark have their paths removed, and never concern a sidelined file. */
export const SET_WEIGHTS = {
  stack_frame: 12,
  named_path: 16,
  route: 10,
  message: 8,
  named_symbol: 6,
  // For each standard deviation. Chosen as the weights of `semantic/fusion.ts` were.
  meaning: 1.5,
  test: -7,
  vendored: -7,
  example: -6,
  generated: -3,
  test_support: -2,
  declarations: -1.5,
  markup: -1.5,
};

export type SignalName = keyof typeof FITTED_WEIGHTS | keyof typeof SET_WEIGHTS;

export type Weights = Readonly<Record<SignalName, number>>;

export const WEIGHTS: Weights = { ...FITTED_WEIGHTS, ...SET_WEIGHTS };

/** Among the symbols of the chosen files, as log odds. All but the last are fitted as the files' weights are. */
export const SYMBOL_WEIGHTS = {
  file: 0.4,
  words: 3.9,
  own_words: 1.8,
  name: 1.4,
  holder: 0.6,
  clue: 1,
  is_function: 0.4,
  length: 0.7,
  meaning: 1,
};

export type SymbolSignals = Record<keyof typeof SYMBOL_WEIGHTS, number>;

/** A change is likelier to fall in a long symbol. The answer to a question is not, and a name that fits is one. */
export const QUESTION_WEIGHTS: SymbolSignals = { ...SYMBOL_WEIGHTS, length: 0, name: 2 * SYMBOL_WEIGHTS.name };
