// What is compared, on which corpora, and the ratio to the better peer that Sextant must reach and aims for.
import { asRatio, asSize, asTime } from './report.mjs';

export const MEASURES = {
  cold: {
    corpora: ['django', 'effect', 'go-std', 'jdk'],
    rows: [{ key: 'wallMs', title: 'cold index', must: 0.6, aim: 0.25 }],
  },
  edit: {
    corpora: ['django'],
    rows: [
      { key: 'editMs', title: 'edit to fresh answer, median', must: 0.05, aim: 0.01 },
      { key: 'slowEditMs', title: 'edit to fresh answer, p95' },
    ],
  },
  start: {
    corpora: ['django'],
    rows: [
      { key: 'commandMs', title: 'start to answer, command', must: 0.75, aim: 0.4 },
      { key: 'serverMs', title: 'start to answer, MCP', must: 0.75, aim: 0.4 },
    ],
  },
  query: { corpora: ['django'], rows: [{ key: 'queryMs', title: 'warm callers query', must: 0.75, aim: 0.25 }] },
  task: { corpora: ['django'], rows: [{ key: 'taskMs', title: 'warm task to context', must: 0.2 }] },
  memory: {
    corpora: ['go-std'],
    rows: [{ key: 'peakBytes', title: 'peak memory', must: 1, aim: 0.5, format: asSize }],
  },
  disk: {
    corpora: ['go-std'],
    rows: [{ key: 'diskBytes', title: 'index on disk', must: 0.5, aim: 0.2, format: asSize }],
  },
};

const labelOf = (title, corpus) => `${title} (${corpus})`;

export const RECORDED_LABELS = Object.values(MEASURES).flatMap(({ corpora, rows }) =>
  rows.flatMap(({ title }) => corpora.map((corpus) => labelOf(title, corpus))),
);

function rowOf({ key, title, must, aim, format = asTime }, corpus, figures) {
  const [own, ...others] = figures.map((each) => each[key]);
  const cells = [
    labelOf(title, corpus),
    ...[own, ...others].map((value) => (value === undefined ? '' : format(value))),
  ];
  if (others.length === 0) return cells;
  const ratio = own / Math.min(...others.filter((value) => value !== undefined));
  if (must === undefined) return [...cells, asRatio(ratio), '', '', ''];
  return [
    ...cells,
    asRatio(ratio),
    `${must}x`,
    aim ? `${aim}x` : '',
    ratio <= aim ? 'aim' : ratio <= must ? 'must' : 'missed',
  ];
}

/** `results` hold a corpus's name, its measures and the figures of each tool, Sextant's first. */
export function comparison(tools, results) {
  const verdicts = tools.length > 1 ? ['To the better peer', 'Must', 'Aim', 'Reached'] : [];
  const rows = Object.entries(MEASURES).flatMap(([measure, { rows }]) =>
    results
      .filter(({ measures }) => measures.includes(measure))
      .flatMap(({ corpus, figures }) => rows.map((row) => rowOf(row, corpus, figures))),
  );
  return [['Measure', ...tools.map(({ name }) => name), ...verdicts], ...rows];
}
