// Scores what `find_references` answers, line by line, against a language server. docs/accuracy.md gives the rules.
import { meanRatesOf, rateTableOf } from './rates.mjs';

/** The lists of an answer that claim a use. `possible_references` claims none. */
const CLAIMING_LISTS = ['references', 'test_references', 'imports', 'related'];
const MAX_TOKENS = 20_000;

/** Asks as a user would: by the place, or by the name where the line declares something else first. */
async function firstPageFor(repository, { file, line, container, name }) {
  for (const symbol of [`${file}:${line}`, `${file}:${container ? `${container}.` : ''}${name}`]) {
    const args = { symbol, max_tokens: MAX_TOKENS };
    try {
      const { data } = await repository.call('find_references', args, { format: 'json' });
      if (data.symbol.name === name) return { args, data };
    } catch (error) {
      if (error.code !== 'unknown_symbol' && error.code !== 'ambiguous_symbol') throw error;
    }
  }
  return undefined;
}

/** Every row of every page, or undefined when Sextant does not know the symbol. */
export async function claimedRows(repository, symbol) {
  const first = await firstPageFor(repository, symbol);
  if (!first) return undefined;
  const rowsIn = (data) => CLAIMING_LISTS.flatMap((list) => (data[list] ?? []).map((row) => ({ ...row, list })));
  const rows = rowsIn(first.data);
  for (let cut of (first.data.more ?? []).filter(({ list }) => CLAIMING_LISTS.includes(list))) {
    while (cut) {
      const { list, continue_with } = cut;
      const { data } = await repository.call(
        'find_references',
        { ...first.args, ...continue_with },
        { format: 'json' },
      );
      rows.push(...rowsIn(data));
      cut = data.more?.find((each) => each.list === list);
    }
  }
  return rows;
}

function placeOf(key) {
  const colon = key.lastIndexOf(':');
  return { file: key.slice(0, colon), line: Number(key.slice(colon + 1)) };
}

/** `rowsFor` gives the claimed rows for a symbol of the truth. */
export async function scoreReferences([{ analysed }, ...samples], rowsFor) {
  const files = new Set(analysed);
  const tallies = { overall: {}, category: {}, use: {}, symbol: {} };
  const faults = { wrong: [], missed: [] };
  let notJudged = 0;
  for (const { symbol, direct, merged, ignored } of samples) {
    const label = `${symbol.category} ${symbol.container ? `${symbol.container}.` : ''}${symbol.name} ${symbol.file}:${symbol.line}`;
    const count = (use, field) => {
      for (const [group, key] of [
        ['overall', 'all'],
        ['category', symbol.category],
        ['use', use],
        ['symbol', label],
      ])
        (tallies[group][key] ??= { right: 0, wrong: 0, expected: 0 })[field]++;
    };
    const rows = await rowsFor(symbol);
    const claimed = new Map((rows ?? []).toReversed().map((row) => [`${row.file}:${row.line}`, row]));
    for (const [use, lines] of Object.entries({ direct, merged })) {
      for (const key of lines) {
        count(use, 'expected');
        if (claimed.delete(key)) count(use, 'right');
        else
          faults.missed.push({ ...placeOf(key), note: `${use} use of ${label}${rows ? '' : ' (symbol not found)'}` });
      }
    }
    for (const [key, { file, line, list, use, via }] of claimed) {
      if (ignored.includes(key) || !files.has(file)) notJudged++;
      else {
        count(list === 'related' ? 'merged' : 'direct', 'wrong');
        faults.wrong.push({ file, line, note: `${use ?? list}${via ? ` via ${via}` : ''} for ${label}` });
      }
    }
  }
  const table = (group) => rateTableOf(Object.entries(tallies[group]));
  return {
    total: { ...table('overall').all, not_judged: notJudged, by_symbol: meanRatesOf(Object.values(tallies.symbol)) },
    parts: { use: table('use'), category: table('category') },
    faults,
  };
}
