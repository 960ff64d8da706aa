// What hooks add to an edit: the one before it against a bare Node, and the one after it against the whole compiler.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root as checkout } from '../../scripts/project.mjs';
import { copyWithTypings, corporaOf, DEFAULT_SUITE } from '../accuracy/corpora.mjs';
import { runBenchmark, wholeNumber } from './command-line.mjs';
import { run } from './processes.mjs';
import { asRatio, asTime, printTable, recordTable } from './report.mjs';
import { median, percentile, seededOrder } from './statistics.mjs';
import { sextant } from './tools.mjs';
import { createWorkspace } from './workspace.mjs';

const MAX_BEFORE = 2;
const MAX_AFTER = 1 / 3;
const BEFORE_ROUNDS = 60;
const COMPILER_ROUNDS = 3;
const TSCONFIG = {
  compilerOptions: {
    strict: true,
    noEmit: true,
    target: 'es2022',
    module: 'nodenext',
    exactOptionalPropertyTypes: true,
    types: ['node'],
  },
};
// The first parameter of an exported function. Adding one before it breaks every caller.
const SIGNATURE = /^export const \w+ = (?:<[^()\n]*>)?\((?=\w+: )/m;

const options = { edits: { type: 'string', default: '20' } };

function timed({ root, env }, words, input) {
  const began = performance.now();
  const { stdout } = spawnSync(process.execPath, words, {
    cwd: root,
    env,
    input,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  return { ms: performance.now() - began, stdout };
}

function hook(workspace, event, more = {}) {
  const payload = { session_id: 'bench', cwd: workspace.root, hook_event_name: event, ...more };
  return timed(
    workspace,
    [workspace.tool.command[1], 'hook', event, '--client', 'claude-code'],
    JSON.stringify(payload),
  );
}

const edit = (root, file, before) => ({
  tool_name: 'Edit',
  tool_input: { file_path: join(root, file), old_string: before, new_string: '' },
});

/** With the read guard on, which is the most that this hook does. The two alternate, so that a busy moment slows both. */
function timeBefore(workspace, file) {
  const [{ root }, times] = [workspace, { node: [], hook: [] }];
  const [piece] = SIGNATURE.exec(readFileSync(join(root, file), 'utf8'));
  if (!hook(workspace, 'PreToolUse', edit(root, file, piece)).stdout.includes('have not read'))
    throw new Error('The read guard is not on.');
  hook(workspace, 'PostToolUse', { tool_name: 'Bash', tool_input: { command: `cat ${file}` } });
  for (let round = 0; round < BEFORE_ROUNDS; round++) {
    times.node.push(timed(workspace, ['-e', '0']).ms);
    const { ms, stdout } = hook(workspace, 'PreToolUse', edit(root, file, piece));
    if (stdout !== '') throw new Error(`The edit was not let through: ${stdout}`);
    times.hook.push(ms);
  }
  return times;
}

/** Each edit is in another file and another turn, and must be reported by the compiler. */
function timeAfter(workspace, files) {
  const { root, env } = workspace;
  return files.map((file) => {
    const text = readFileSync(join(root, file), 'utf8');
    hook(workspace, 'UserPromptSubmit', { prompt: 'Go on.' });
    writeFileSync(join(root, file), text.replace(SIGNATURE, '$&added: NoSuchType, '));
    const { ms, stdout } = hook(workspace, 'PostToolUse', edit(root, file, ''));
    if (!/\[typescript \d+ id/.test(stdout) || /unconfirmed|unavailable/.test(stdout))
      throw new Error(`${file} was not checked: ${stdout}`);
    execFileSync('git', ['checkout', '-q', file], { cwd: root, env });
    return ms;
  });
}

await runBenchmark({ options, fixed: ['edits'] }, async (flags) => {
  const [corpus] = corporaOf(DEFAULT_SUITE, ['effect']);
  const workspace = await createWorkspace(flags.scratch, sextant(flags.dist), corpus.language, (root) => {
    copyWithTypings(corpus, root);
    writeFileSync(join(root, '.gitignore'), 'node_modules\n');
    writeFileSync(join(root, 'tsconfig.json'), JSON.stringify(TSCONFIG));
    writeFileSync(join(root, '.sextant.yaml'), 'hooks: {read_guard: true}\n');
  });
  const { root } = workspace;
  const compile = () => timed(workspace, [join(checkout, 'node_modules/typescript/bin/tsc'), '--noEmit']).ms;
  const compiler = Array.from({ length: COMPILER_ROUNDS }, compile);
  const [first, ...files] = seededOrder(
    workspace.files.filter(
      (file) => !file.includes('node_modules') && SIGNATURE.test(readFileSync(join(root, file), 'utf8')),
    ),
  );
  await run(workspace, ['trust']);
  await run(workspace, ['index']);
  try {
    hook(workspace, 'SessionStart', { source: 'startup' });
    const [cold, ...after] = timeAfter(workspace, [first, ...files.slice(0, wholeNumber(flags, 'edits'))]);
    const before = timeBefore(workspace, files.at(-1));
    const row = (title, times, base, most) => [
      title,
      asTime(median(times)),
      asTime(percentile(times, 0.95)),
      base ? asRatio(median(times) / median(base)) : '',
      most ? asRatio(most) : '',
    ];
    const table = [
      ['Measure', 'Median', 'p95', 'Ratio', 'Must'],
      row('`node -e 0`', before.node),
      row('hook before an edit', before.hook, before.node, MAX_BEFORE),
      row('`tsc --noEmit`', compiler),
      row('hook after an edit', after, compiler, MAX_AFTER),
      row('the first one, which starts the language server', [cold], compiler),
    ];
    printTable(table);
    if (flags.record) recordTable('hooks', table, undefined, 'hooks.md');
    return median(before.hook) <= MAX_BEFORE * median(before.node) && median(after) <= MAX_AFTER * median(compiler);
  } finally {
    await run(workspace, ['resident', 'stop']);
  }
});
