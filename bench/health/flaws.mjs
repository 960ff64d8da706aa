// How many flaws planted in real web applications `sextant security` finds, and how many safe look-alikes it reports.
import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { runBenchmark } from '../performance/command-line.mjs';
import { printTable } from '../performance/report.mjs';
import { sextant } from '../performance/tools.mjs';
import { plantFlaws } from './planted-flaws.mjs';

const COMMITS = {
  express: '30b68e1e881462b2f4164ea09ab4c4f5699c7b0b',
  healthchecks: '29b5ec251059034b79e0120e2ff0c3e35d7bd9f8',
  gotify: 'd543a8aad22fcbebf25e76d201b4317882b5e148',
};
const RULES = {
  command: ['command-injection'],
  sql: ['sql-injection'],
  path: ['path-traversal'],
  template: ['template-injection'],
  deserialisation: ['unsafe-deserialization'],
  ssrf: ['ssrf'],
  crypto: ['weak-hash', 'weak-cipher'],
  tls: ['tls-verification-disabled'],
  secret: ['secret'],
};
const MIN_SHARE_FOUND = 0.8;
// SARIF's `security-severity` is on the scale of CVSS.
const HIGH = 7;

const options = Object.fromEntries(Object.keys(COMMITS).map((name) => [name, { type: 'string' }]));

function findingsIn(root, home, tool) {
  const [node, cli] = tool.command;
  const env = { PATH: process.env.PATH, HOME: home, ...tool.env({ home }) };
  const args = [cli, 'security', '--format', 'sarif', '--min-severity', 'low'];
  const sarif = JSON.parse(execFileSync(node, args, { cwd: root, env, maxBuffer: Infinity }));
  return sarif.runs[0].results.map(({ ruleId, properties, locations: [{ physicalLocation }] }) => ({
    rule: ruleId,
    file: physicalLocation.artifactLocation.uri,
    line: physicalLocation.region?.startLine,
    isHigh: Number(properties['security-severity']) >= HIGH,
  }));
}

function measure(name, { scratch, dist, [name]: clone }) {
  const root = join(scratch, name);
  execFileSync('git', ['clone', '-q', '--shared', '--no-checkout', resolve(clone), root], { stdio: 'pipe' });
  execFileSync('git', ['checkout', '-q', '--detach', COMMITS[name]], { cwd: root, stdio: 'pipe' });
  const { files, marks } = plantFlaws(root, name);
  const findings = findingsIn(root, scratch, sextant(dist)).filter(({ file }) => files.has(file));

  const flaws = marks.filter(({ isFlaw }) => isFlaw);
  const matches = (flaw, { file, line, rule }) =>
    file === flaw.file && line === flaw.line && RULES[flaw.kind].includes(rule);
  const foundBy = (some) => flaws.filter((flaw) => some.some((finding) => matches(flaw, finding)));
  const found = foundBy(findings);
  const alarms = findings.filter((finding) => !flaws.some((flaw) => matches(flaw, finding)));
  for (const { file, line, kind, shape } of flaws.filter((flaw) => !found.includes(flaw)))
    console.log(`missed: ${file}:${line} ${kind}: ${shape}`);
  for (const { file, line, rule } of alarms) console.log(`false alarm: ${file}:${line} ${rule}`);
  return {
    Planted: flaws.length,
    Found: found.length,
    'High or critical': foundBy(findings.filter(({ isHigh }) => isHigh)).length,
    'Safe look-alikes': marks.length - flaws.length,
    'False alarms': alarms.length,
  };
}

await runBenchmark({ options, fixed: [] }, (values) => {
  if (values.record) throw new Error('--record does not apply: only the first run on a set of flaws is blind.');
  const names = Object.keys(COMMITS).filter((name) => values[name]);
  if (names.length === 0) throw new Error(`Give a clone's path with --${Object.keys(COMMITS).join(' or --')}.`);
  const counts = names.map((name) => measure(name, values));
  const columns = Object.keys(counts[0]);
  const total = (column) => counts.reduce((sum, row) => sum + row[column], 0);
  printTable([
    ['Application', ...columns],
    ...names.map((name, index) => [name, ...Object.values(counts[index]).map(String)]),
    ['all', ...columns.map((column) => String(total(column)))],
  ]);
  return total('Found') >= MIN_SHARE_FOUND * total('Planted');
});
