// Tables for the terminal and for the manual.
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import { root } from '../../scripts/project.mjs';

const rounded = (value) => (value >= 100 ? Math.round(value).toLocaleString('en-US') : value.toPrecision(3));
export const asTime = (ms) => (ms >= 1000 ? `${rounded(ms / 1000)} s` : `${rounded(ms)} ms`);
export const asSize = (bytes) => (bytes >= 1e6 ? `${rounded(bytes / 1e6)} MB` : `${rounded(bytes / 1e3)} kB`);
export const asRatio = (ratio) => `${ratio.toPrecision(3)}x`;

/** The first row holds the headings. */
export function printTable(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const lineOf = (row) => row.map((cell, column) => cell.padEnd(widths[column])).join('  ');
  console.log(`\n${rows.map((row) => lineOf(row).trimEnd()).join('\n')}`);
}

function hardware() {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `Measured on ${availableParallelism()} cores of ${cpus()[0].model}, ${memory}, Linux, Node ${process.versions.node}.`;
}

/**
 * Rewrites one table of the manual. `labels` are the first cells of all its rows, in order. A row that this run did not
 * measure is kept if it comes from the same hardware and tools.
 */
export function recordTable(
  name,
  [headings, ...rows],
  labels = rows.map(([label]) => label),
  pageName = 'performance.md',
) {
  const file = join(root, 'docs', pageName);
  const marked = new RegExp(`(<!-- ${name}: written by --record -->\\n)([^]*?)(<!-- end of ${name} -->)`);
  const page = readFileSync(file, 'utf8');
  const old = marked.exec(page)?.[2];
  if (old === undefined) throw new Error(`${file} has lost the comments that mark its ${name} table.`);
  const [oldHeadings, , ...oldRows] = old
    .split('\n')
    .filter((line) => line.startsWith('|'))
    .map((line) =>
      line
        .split('|')
        .slice(1, -1)
        .map((cell) => cell.trim()),
    );
  const kept = old.includes(hardware()) && oldHeadings.join() === headings.join() ? oldRows : [];
  const byLabel = new Map([...kept, ...rows].map((row) => [row[0], row]));
  const table = [headings, headings.map(() => '---'), ...labels.map((label) => byLabel.get(label)).filter(Boolean)];
  const text = `\n${table.map((row) => `| ${row.join(' | ')} |\n`).join('')}\n${hardware()}\n\n`;
  writeFileSync(
    file,
    page.replace(marked, (_, start, __, end) => start + text + end),
  );
}
