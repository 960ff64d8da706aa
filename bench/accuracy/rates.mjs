const ratio = (part, whole) => (whole ? Math.round((part / whole) * 1e4) / 1e4 : null);

export function ratesOf({ right, wrong, expected }) {
  return { precision: ratio(right, right + wrong), recall: ratio(right, expected), right, wrong, expected };
}

/** From a map of tallies to an object of their rates, sorted by key. */
export function rateTableOf(tallies) {
  return Object.fromEntries(
    [...tallies].sort(([a], [b]) => a.localeCompare(b, 'en')).map(([key, tally]) => [key, ratesOf(tally)]),
  );
}

/** Each tally has the same weight, however many lines it counts. */
export function meanRatesOf(tallies) {
  const meanOf = (rate) => {
    const known = tallies.map((tally) => ratesOf(tally)[rate]).filter((value) => value !== null);
    return ratio(
      known.reduce((sum, value) => sum + value, 0),
      known.length,
    );
  };
  return { precision: meanOf('precision'), recall: meanOf('recall') };
}

export function formatRate(rate) {
  return rate?.toFixed(4) ?? '-';
}
