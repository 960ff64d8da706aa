// The recorded figures: the gate that they set, and the tables that the manual shows of them.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatRate } from './rates.mjs';

const GENERATED = /(<!-- figures: written by --record -->\n)[^]*?(<!-- end of figures -->)/;

/** By corpus, then by measure. */
export function recordedFigures(suite) {
  const file = join(suite, 'figures.json');
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
}

/** A line for each way in which a result fails the gate. One with no recorded figure fails too. */
export function shortfallsOf({ corpus, measure, total }, figures) {
  const recorded = figures[corpus.name]?.[measure];
  if (!recorded) return [`${corpus.name} ${measure} has no recorded figure; run with --record.`];
  return ['precision', 'recall']
    .filter((rate) => (total[rate] ?? 0) < recorded[rate])
    .map(
      (rate) =>
        `${corpus.name} ${measure}: ${rate} fell from ${formatRate(recorded[rate])} to ${formatRate(total[rate])}.`,
    );
}

function table(headings, rows) {
  return [headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`).join('');
}

export function tablesOf(corpora, figures) {
  const count = (number) => number?.toLocaleString('en-US') ?? '-';
  const rates = (figure) =>
    figure ? `${formatRate(figure.precision)} / ${formatRate(figure.recall)}` : 'not measured';
  const rows = corpora.filter(({ name }) => figures[name]).map((corpus) => ({ ...corpus, ...figures[corpus.name] }));
  const callRow = ({ name, held_out, language, calls, typed }) => [
    `${name}${calls?.labelled ? ' (model-labelled)' : held_out ? ' (held out)' : ''}`,
    language,
    calls?.labelled ? `${calls.expected} of ${calls.labelled}` : count(calls?.expected),
    rates(calls),
    count(calls?.not_judged),
    rates(typed),
  ];
  const referenceRow = ({ name, language, references }) => [
    name,
    language,
    count(references.expected),
    rates(references),
    rates(references.by_symbol),
    rates(references.direct),
  ];
  return [
    '### Calls\n',
    table(
      ['Corpus', 'Language', 'Sites', 'Without a compiler', 'Edges not judged', 'Compiler tier'],
      rows.map(callRow),
    ),
    '### References\n',
    table(
      ['Corpus', 'Language', 'Lines', 'All uses', 'Mean over symbols', 'Direct uses alone'],
      rows.filter(({ references }) => references).map(referenceRow),
    ),
  ].join('\n');
}

/** Replaces one figure and keeps the others. */
export function record(suite, corpora, { corpus, measure, total, parts }) {
  const figures = recordedFigures(suite);
  figures[corpus.name] = { ...figures[corpus.name], [measure]: { ...total, direct: parts.use?.direct } };
  const ordered = Object.fromEntries(corpora.map(({ name }) => [name, figures[name]]));
  writeFileSync(join(suite, 'figures.json'), `${JSON.stringify(ordered, null, 2)}\n`);
}

export function rewriteTables(page, tables) {
  const text = readFileSync(page, 'utf8');
  if (!GENERATED.test(text)) throw new Error(`${page} has lost the comments that mark its figures.`);
  writeFileSync(
    page,
    text.replace(GENERATED, (_, start, end) => `${start}\n${tables}\n${end}`),
  );
}
