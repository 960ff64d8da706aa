// Repositories that nobody would write on purpose. Every question must end in an answer or a refusal, within the caps.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runBenchmark } from './command-line.mjs';
import { start } from './processes.mjs';
import { asSize, asTime, printTable, recordTable } from './report.mjs';
import { sextant } from './tools.mjs';
import { watchMemory } from './usage.mjs';

const MAX_MS = 120_000;
const MAX_BYTES = 2e9;
const DEPTH = 10_000;

const nested = (open, inner, close) => open.repeat(DEPTH) + inner + close.repeat(DEPTH);
const PARENTHESES = nested('(', '1', ')');
const FILLS = {
  'an empty repository': () => {},
  'files of 50 MB: source, one line, YAML, Markdown, a lock file': (write) => {
    const filled = (line) => line.repeat(Math.ceil(50e6 / line.length));
    write('large.ts', filled('export function target() { return 1; }\n'));
    write('line.py', filled('target(); '));
    write('large.yaml', filled('- target: 1\n'));
    write('large.md', filled('# target\n'));
    write('package-lock.json', `{"lockfileVersion":3,"x":[${filled('"target",\n')}1]}`);
  },
  '10,000 nested brackets, in 16 formats': (write) => {
    write('a.ts', `export const a = ${nested('[', '1', ']')};\nexport function b() ${nested('{', '', '}')}\n`);
    write('a.py', `def a():\n    return ${PARENTHESES}\n`);
    write('a.go', `package a\nfunc a() int { return ${PARENTHESES} }\n`);
    for (const name of ['A.java', 'A.cs']) write(name, `class A { int a() { return ${PARENTHESES}; } }\n`);
    for (const name of ['a.c', 'a.cpp']) write(name, `int a() { return ${PARENTHESES}; }\n`);
    write('a.kt', `fun a() = ${PARENTHESES}\n`);
    write('a.rs', `fn a() -> i32 { ${PARENTHESES} }\n`);
    write('a.rb', `def a\n  ${PARENTHESES}\nend\n`);
    write('a.php', `<?php function a() { return ${PARENTHESES}; }\n`);
    write('a.vue', `<template>${nested('<p>\n', '', '</p>\n')}</template>\n`);
    write('a.yaml', `a: ${nested('[', '', ']')}\n`);
    write('a.md', `# A\n${nested('[', 'a', ']')}\n${'>'.repeat(DEPTH)} a\n`);
    write('a.css', nested('a {\n', '', '}\n'));
    write('package.json', `{"a":${nested('[', '', ']')}}\n`);
  },
  '100,000 source files in one folder': (write) => {
    for (let n = 0; n < 100_000; n++)
      write(`f${n}.ts`, `import { f${n >> 1} as up } from './f${n >> 1}';\nexport function f${n}() { return up(); }\n`);
  },
};
const call = (tool, args = {}) => ['call', tool, JSON.stringify(args)];
const QUESTIONS = [
  ['index'],
  call('get_call_graph', { symbol: 'plain.ts:target' }),
  call('minimal_context', { task: 'change the target' }),
  call('grep', { pattern: 'target' }),
  ...['repo_overview', 'get_pr_context', 'security_report', 'cleanup_plan'].map((tool) => call(tool)),
];

/** A process that passes a cap is ended, and has failed. */
async function ask(workspace, args) {
  const { child, ended } = start(workspace, args);
  const peakOf = watchMemory(child.pid);
  const timer = setTimeout(() => child.kill('SIGKILL'), MAX_MS);
  const { status, stderr, wallMs } = await ended.finally(() => clearTimeout(timer));
  const [name, bytes] = [args[1] ?? args[0], peakOf()];
  const isSound = (status === 0 || status === 1) && !/Unexpected failure|\n\s+at /.test(stderr) && bytes <= MAX_BYTES;
  console.error(
    `  ${name}: ${asTime(wallMs)}, ${asSize(bytes)}${isSound ? '' : `, FAILED with ${status}: ${stderr.slice(0, 300)}`}`,
  );
  return { name, wallMs, bytes, isSound };
}

await runBenchmark({ options: { only: { type: 'string', default: '' } }, fixed: ['only'] }, async (flags) => {
  const table = [['Repository', 'Index', 'Slowest question', 'Peak memory', 'Failed']];
  for (const [label, fill] of Object.entries(FILLS).filter(([each]) => each.includes(flags.only))) {
    const home = mkdtempSync(join(flags.scratch, 'strain-'));
    const [root, tool] = [join(home, 'repository'), sextant(flags.dist)];
    const workspace = { tool, root, env: { PATH: process.env.PATH, HOME: home, ...tool.env({ home }) } };
    const write = (name, text) => writeFileSync(join(root, name), text);
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=B', '-c', 'user.email=b@example.invalid', '-c', 'gc.auto=0', ...args], {
        cwd: root,
        env: workspace.env,
      });
    mkdirSync(root);
    git('init', '-q');
    fill(write);
    if (fill.length > 0) {
      git('add', '-A');
      git('commit', '-qm', 'Strain');
      write('plain.ts', 'export function target() {}\ntarget();\n');
    }
    console.error(label);
    const results = [];
    for (const args of QUESTIONS) results.push(await ask(workspace, args));
    const [index, ...questions] = results;
    const [slowest] = questions.sort((a, b) => b.wallMs - a.wallMs);
    const failed = results.filter(({ isSound }) => !isSound).map(({ name }) => name);
    table.push([
      label,
      asTime(index.wallMs),
      `\`${slowest.name}\`, ${asTime(slowest.wallMs)}`,
      asSize(Math.max(...results.map(({ bytes }) => bytes))),
      failed.join(', ') || 'none',
    ]);
    rmSync(home, { recursive: true });
  }
  printTable(table);
  if (flags.record) recordTable('strain', table);
  return table.slice(1).every((row) => row.at(-1) === 'none');
});
