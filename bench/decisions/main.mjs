// Compares the decisions that Sextant finds in a clone, and their statuses, with model-labelled ones.
// In labels.json, `records` matches the files that are decisions. Each has the `usual` status, unless `others` lists a
// part of its path.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { runBenchmark } from '../performance/command-line.mjs';

const LABELS = JSON.parse(readFileSync(new URL('labels.json', import.meta.url), 'utf8'));
const options = { clone: { type: 'string' }, project: { type: 'string' } };

function labelsOf(clone, { records, usual, others }) {
  const paths = readdirSync(clone, { recursive: true }).filter((path) => new RegExp(records).test(path));
  const statusOf = (path) => Object.keys(others).find((status) => others[status].some((part) => path.includes(part)));
  return new Map(paths.map((path) => [path, statusOf(path) ?? usual]));
}

await runBenchmark({ options, fixed: [] }, ({ clone, project, dist, scratch }) => {
  if (!clone || !Object.hasOwn(LABELS, project ?? ''))
    throw new Error(`Give --clone DIR, and as --project one of: ${Object.keys(LABELS).join(', ')}.`);
  const env = { ...process.env, SEXTANT_CACHE_DIR: join(scratch, 'cache'), SEXTANT_DATA_DIR: join(scratch, 'data') };
  const rowsOf = (tool, list, args) => {
    const words = ['--root', resolve(clone), 'call', tool, JSON.stringify({ ...args, max_tokens: 20_000 }), '--json'];
    const answer = JSON.parse(execFileSync(process.execPath, [join(dist, 'cli.js'), ...words], { env }));
    return [...answer[list], ...(answer.more ? rowsOf(tool, list, { ...args, ...answer.more[0].continue_with }) : [])];
  };
  const expected = labelsOf(clone, LABELS[project]);
  if (expected.size === 0) throw new Error(`${clone} has no record of ${project}.`);
  const found = new Map(
    rowsOf('architecture_search', 'records', { type: 'adr' }).map(({ file, status }) => [file, status]),
  );
  const wrong = [...new Set([...expected.keys(), ...found.keys()])].filter(
    (path) => expected.get(path) !== found.get(path),
  );
  const conflicts = rowsOf('architecture_issues', 'issues', { kind: 'possible_conflict' });
  const right = [...expected].filter(([path, status]) => found.get(path) === status);
  const unknown = right.filter(([, status]) => status === 'unknown');
  console.log(
    `${project} (labelled at ${LABELS[project].commit}): ${right.length} of ${expected.size} right, ${unknown.length} of them unknown; ${found.size} found; ${conflicts.length} possible conflicts`,
  );
  for (const path of wrong)
    console.log(`  ${path}: ${found.get(path) ?? 'not found'}, labelled ${expected.get(path) ?? 'no record'}`);
  for (const { records, evidence } of conflicts)
    console.log(`  may conflict: ${records.join(', ')}: ${evidence.join(' / ')}`);
  return wrong.length === 0;
});
