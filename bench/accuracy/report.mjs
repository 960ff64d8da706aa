// What the benchmark prints.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatRate } from './rates.mjs';

const MAX_SOURCE_LENGTH = 120;

function line(label, cells) {
  return (
    label.padEnd(28) +
    cells
      .map((cell) => String(cell).padStart(11))
      .join('')
      .trimEnd()
  );
}

function tallyLine(label, { precision, recall, right = '', wrong = '', expected = '' }) {
  return line(label, [formatRate(precision), formatRate(recall), right, wrong, expected]);
}

/** Evenly spaced, so that a sample shows each class of fault in its true share. */
function spread(list, size) {
  const length = Math.min(size, list.length);
  return Array.from({ length }, (_, index) => list[Math.floor(((index + 0.5) * list.length) / length)]);
}

function faultLines(folder, outcome, { file, line: number, note }) {
  const source = readFileSync(join(folder, file), 'utf8').split('\n')[number - 1] ?? '';
  return [`${outcome} ${file}:${number} ${note}`, `    ${source.trim().slice(0, MAX_SOURCE_LENGTH)}`];
}

export const HEADING = line('', ['precision', 'recall', 'right', 'wrong', 'expected']);

/** With `misses`, it adds every breakdown and up to that many faults of each outcome. */
export function reportOf({ corpus, folder, measure, total, parts, faults }, misses) {
  const shown = Object.entries(parts).filter(([part]) => misses > 0 || part === 'evidence' || part === 'use');
  return [
    tallyLine(`${corpus.name} ${measure}`, total),
    ...(total.by_symbol ? [tallyLine('  mean over symbols', total.by_symbol)] : []),
    ...shown.flatMap(([part, table]) =>
      Object.entries(table).map(([key, tally]) => tallyLine(`  ${part}: ${key}`, tally)),
    ),
    ...Object.entries(faults).flatMap(([outcome, list]) =>
      spread(list, misses).flatMap((fault) => faultLines(folder, outcome, fault)),
    ),
  ].join('\n');
}
