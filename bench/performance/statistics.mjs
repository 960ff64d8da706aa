import { createHash } from 'node:crypto';

/** By nearest rank, so the result is always a value that was measured. */
export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

export function median(values) {
  return percentile(values, 0.5);
}

/** An order that looks random and is the same in every run, for every tool. */
export function seededOrder(names) {
  const keys = new Map(names.map((name) => [name, createHash('sha256').update(name).digest('hex')]));
  return names.toSorted((a, b) => (keys.get(a) < keys.get(b) ? -1 : 1));
}
