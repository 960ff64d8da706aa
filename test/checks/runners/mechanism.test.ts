import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { run } from '../../../src/toolchain/checks/runners/run.js';
import { IS_WINDOWS } from '../../support/platform.js';
import { writeProgram, writeNpmProgram } from '../../support/programs.js';
import { projectOf } from './support.js';

afterEach(() => vi.unstubAllEnvs());

const sarif = (results: unknown) =>
  JSON.stringify({ version: '2.1.0', runs: [{ tool: { driver: { name: 'mine' } }, results }] });
const resultIn = (uri: string) => ({
  message: { text: 'Wrong.' },
  locations: [{ physicalLocation: { artifactLocation: { uri } } }],
});
const printing = (text: string) => `require('fs').writeSync(1, ${JSON.stringify(text)});`;
const scripted = (script: string, archive = '-- a.txt --\n') =>
  projectOf(archive, { mine: { command: [process.execPath, '-e', script, '{files}'] } });

describe('a run is not clean', () => {
  test.for([
    ['that prints nothing', '', 'unavailable a.txt: exited with code 0 and no report'],
    ['whose report is cut short', printing(sarif([]).slice(0, -3)), 'no report'],
    ['that prints other JSON', printing('[]'), 'no report'],
    ['that fails without a finding', `${printing(sarif([]))} process.exit(3)`, 'exited with code 3'],
    ['that crashes', 'throw new TypeError("bad rule")', 'TypeError: bad rule'],
    ['that is killed', `${printing(sarif([]))} process.kill(process.pid, 'SIGKILL')`, 'unavailable a.txt'],
    ['that says it did not look', printing(sarif(null)), 'partial a.txt: mine did not finish'],
    [
      'that names an unknown file',
      printing(sarif([resultIn('src/a.txt')])),
      'unconfirmed a.txt: reported on src/a.txt',
    ],
  ])('%s', async ([, script, said]) => {
    expect(await scripted(script).check('mine')).toEqual([expect.stringContaining(said)]);
  });

  test('though one with an empty report is', async () => {
    expect(await scripted(printing(sarif([]))).check('mine')).toEqual([]);
  });
});

test('more names than a command line holds are split, and all are checked', async () => {
  const paths = Array.from({ length: 600 }, (_, at) => `${'n'.repeat(200)}${at}`);
  const script = `const results = process.argv.slice(1).map(${resultIn.toString()});
    results.forEach((result) => (result.ruleId = String(process.pid)));
    console.log((${sarif.toString()})(results));`;
  const lines = await scripted(script, paths.map((path) => `-- ${path} --\n`).join('')).check('mine');
  expect(lines.map((line) => line.split(':')[0]).sort()).toEqual(paths.sort());
  expect(new Set(lines.map((line) => line.split(' ')[2])).size).toBeGreaterThan(1);
});

test('a tool is ended at its time limit', async () => {
  const launch = { command: process.execPath, args: ['-e', 'setInterval(() => {}, 1000)'], cwd: process.cwd() };
  await expect(run(launch, { timeLimitMs: 200, signal: new AbortController().signal })).rejects.toThrow('no answer');
});

test('a check that is called off rejects, and its tool is gone', async () => {
  const project = scripted("require('fs').writeFileSync('pid', String(process.pid)); setInterval(() => {}, 1000)");
  const caller = new AbortController();
  const checking = project.check('mine', ['a.txt'], caller.signal);
  const pid = () => Number(readFileSync(join(project.root, 'pid'), 'utf8'));
  await vi.waitFor(() => expect(pid()).toBeGreaterThan(0), 30_000);
  caller.abort(new Error('called off'));
  await expect(checking).rejects.toThrow('called off');
  expect(() => process.kill(pid(), 0)).toThrow('ESRCH');
});

describe('programs', () => {
  test("a package's own copy serves it, and one without is told what to add", async () => {
    vi.stubEnv('PATH', '');
    const project = projectOf(`
-- has/ruff.toml --
-- has/a.py --
-- lacks/ruff.toml --
-- lacks/a.py --
`);
    const program = writeProgram(
      join(project.root, 'has/.venv', IS_WINDOWS ? 'Scripts' : 'bin', 'ruff'),
      printing('[]'),
    );
    expect(await project.check('ruff')).toEqual([
      'unavailable lacks/a.py: ruff is not installed for lacks: pip install ruff',
    ]);
    expect(project.checker('ruff').locate()).toEqual({ program });
  });

  test('a formatter that replaces characters, or prints nothing, changes nothing', async () => {
    const project = projectOf(`
-- biome.json --
-- a.js --
done('✔');
-- b.js --
done();
`);
    writeNpmProgram(
      project.root,
      '@biomejs/biome',
      `const text = require('fs').readFileSync(0, 'utf8');
      if (text.includes('✔')) process.stdout.write(text.replace('✔', '√'));`,
    );
    await expect(project.rewrite('biome.format', 'a.js')).rejects.toThrow('would lose the character ✔');
    await expect(project.rewrite('biome.format', 'b.js')).rejects.toThrow('gave no text');
  });

  test("a scanner that is absent covers nothing, unless it is the user's own", () => {
    vi.stubEnv('PATH', '');
    const { checkers, checker } = projectOf('-- a.txt --\n', { mine: { command: ['absent'] } });
    expect(checkers.filter((each) => each.covers('a.txt')).map(({ name }) => name)).toEqual(['mine']);
    expect(checker('typos').locate()).toEqual({ missing: 'typos is not installed: pip install typos' });
  });

  test("only scanners that just read go without trust, and not when the program is the repository's", () => {
    const archive = '-- bin/typos --\n';
    const free = ({ checkers }: ReturnType<typeof projectOf>) =>
      checkers.filter((each) => !each.needsTrust).map(({ name }) => name);
    vi.stubEnv('PATH', '');
    expect(free(projectOf(archive))).toEqual(['gitleaks', 'zizmor', 'typos']);
    const project = projectOf(archive);
    writeProgram(join(project.root, 'bin/typos'));
    vi.stubEnv('PATH', join(project.root, 'bin'));
    expect(free(project)).toEqual(['gitleaks', 'zizmor']);
  });
});

test.for([
  ['', 'a.ts', []],
  ['-- .prettierrc --\n-- web/biome.json --\n{}', 'web/a.ts', ['biome.fix', 'biome.format']],
  ['-- .prettierrc --\n-- web/biome.json --\n{}', 'web/a.md', ['prettier.format']],
  ['-- biome.json --\n{}\n-- web/.prettierrc --', 'web/a.ts', ['biome.fix', 'prettier.format']],
  [
    '-- .prettierrc --\n-- biome.jsonc --\n{ "formatter": { "enabled": false, }, }',
    'a.ts',
    ['biome.fix', 'prettier.format'],
  ],
  ['-- package.json --\n{ "devDependencies": { "prettier": "3" } }', 'a.ts', ['prettier.format']],
  [
    '-- biome.json --\n{}\n-- web/package.json --\n{ "devDependencies": { "prettier": "3" } }',
    'web/a.ts',
    ['biome.fix', 'biome.format'],
  ],
  ['-- package.json --\n{ "eslintConfig": {} }', 'a.js', ['eslint.fix']],
  ['-- ruff.toml --', 'a.py', ['ruff.fix']],
  ['-- pyproject.toml --\n[tool.ruff.lint]\n[tool.black]', 'a.py', ['ruff.fix', 'black.format']],
  [
    '-- .pre-commit-config.yaml --\n- id: ruff-format\n-- api/ruff.toml --',
    'api/a.py',
    ['ruff.fix', 'ruff-format.format'],
  ],
  ['-- go.mod --', 'testdata/a.go', []],
] as const)('with %j, %s is rewritten by %j', ([archive, path, expected]) => {
  const chosen = projectOf(archive).rewriters.filter((each) => each.covers(path));
  expect(chosen.map(({ name, kind }) => `${name}.${kind}`)).toEqual(expected);
});
