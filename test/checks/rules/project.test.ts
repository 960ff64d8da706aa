import { afterEach, expect, test, vi } from 'vitest';
import { RuleSet } from '../../../src/search/syntax/rule-set.js';
import { temporaryFolder } from '../../support/txtar.js';
import { check } from './support.js';

const rule = (id: string, pattern: string, rest = '') =>
  `id: ${id}\nlanguage: TypeScript\nrule:\n  pattern: ${pattern}\n${rest}\n`;
const NO_LOG = rule('no-log', 'log($A)', 'severity: error\nmessage: Do not log $A.');

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

test("sgconfig.yml's folders give rules, with their severity, message and globs", async () => {
  const files = {
    'sgconfig.yml': 'ruleDirs: [./lint/rules/]',
    'lint/rules/deep/a.yml': `${NO_LOG}files: [src/**]\nignores: [src/cli.ts]`,
    'lint/rules/no-alert.yaml': 'language: ts\nrule: {pattern: alert($A)}',
    'lint/rules-old/b.yml': rule('old', 'log($A)'),
    'src/a.ts': 'log(user.name);\nalert(1);',
    'src/cli.ts': 'log(1);',
    'b.ts': 'log(1);',
  };
  const { findings, gaps } = await check(files);
  expect(findings).toEqual([
    { path: 'src/a.ts', line: 1, column: 1, severity: 'error', rule: 'no-log', message: 'Do not log user.name.' },
    { path: 'src/a.ts', line: 2, column: 1, severity: 'info', rule: 'no-alert', message: 'Matches the rule no-alert.' },
  ]);
  expect(gaps).toEqual([]);
});

test('shared utils lead to each other, languageGlobs choose a grammar, and a changed util counts', async () => {
  const files = (name: string) => ({
    'sgconfig.yml': 'ruleDirs: [rules]\nutilDirs: [utils]\nlanguageGlobs: {typescript: ["*.ets"]}',
    'rules/a.yml': 'id: noisy\nlanguage: ts\nrule: {matches: is-noise}',
    'utils/noise.yml': 'id: is-noise\nlanguage: ts\nrule: {any: [{matches: is-log}]}',
    'utils/log.yml': rule('is-log', `${name}($A)`),
    'a.ets': 'log(1);\nwarn(1);',
  });
  expect((await check(files('log'))).places).toEqual(['a.ets:1 noisy']);
  expect((await check(files('warn'))).places).toEqual(['a.ets:2 noisy']);
});

test('a rule of a built-in id replaces that, switches it off or changes its severity', async () => {
  const { findings, gaps } = await check({
    '.sextant/rules/a.yml': [
      rule('debugger', 'halt()', 'severity: warning'),
      'id: empty-catch\nseverity: off\n',
      'id: self-assignment\nseverity: error\n',
      'id: conflict-marker\nseverity: off\nfiles: [fixtures/]\n',
    ].join('---\n'),
    'a.ts': 'debugger;\nhalt();\ntry { a = a; } catch {}',
    'a.py': 'breakpoint()',
    'fixtures/a.txt': `${'<'.repeat(7)} HEAD`,
    'a.cfg': `${'<'.repeat(7)} HEAD`,
  });
  expect(findings.map(({ path, line, rule: id, severity }) => `${path}:${line} ${id} ${severity}`)).toEqual([
    'a.ts:2 debugger warning',
    'a.ts:3 self-assignment error',
    'a.py:1 debugger error',
    'a.cfg:1 conflict-marker error',
  ]);
  expect(gaps).toEqual([]);
});

test('a replacement that is not valid leaves the built-in rule in force', async () => {
  const files = { '.sextant/rules/a.yml': 'id: debugger\nlanguage: ts\nrule: {kind: nothing}', 'a.ts': 'debugger;' };
  const { places, gaps } = await check(files, ['a.ts']);
  expect(places).toEqual(['a.ts:1 debugger']);
  expect(gaps).toHaveLength(1);
});

test('ast-grep-ignore waives a line, the next line or a file', async () => {
  const { places } = await check({
    '.sextant/rules/a.yml': NO_LOG,
    'a.ts': [
      'log(1); // ast-grep-ignore',
      'log(2);',
      '// ast-grep-ignore: other, no-log',
      'log(4); debugger;',
      '/* ast-grep-ignore: other */',
      'log(6);',
      "log('ast-grep-ignore');",
    ].join('\n'),
    'b.ts': '// ast-grep-ignore: no-log\n\nlog(1);\ndebugger;',
    'c.py': '# ast-grep-ignore\nbreakpoint()\nbreakpoint()',
  });
  expect(places).toEqual([
    'a.ts:2 no-log',
    'a.ts:4 debugger',
    'a.ts:6 no-log',
    'a.ts:7 no-log',
    'b.ts:4 debugger',
    'c.py:3 debugger',
  ]);
});

test.for([
  ['YAML', 'id: a\nrule: [', /not valid YAML.*line \d+/],
  ['a kind', 'id: a\nlanguage: ts\nrule: {kind: call_expresion}', /did you mean call_expression/],
  ['a severity', rule('a', 'a()', 'severity: fatal'), /unknown severity/],
  ['no language', 'id: a\nrule: {pattern: a()}', /needs a "language"/],
  ['a util that is absent', 'id: a\nlanguage: ts\nrule: {matches: lost}', /lost/],
  ['a list', '- a\n- b', /must be a YAML mapping/],
  [
    'a rule without end',
    'id: a\nlanguage: ts\nutils: {up: {inside: {has: {matches: up}}}}\nrule: {kind: number, matches: up}',
    /simplify|not valid/,
  ],
] as const)('a bad rule is a gap, and spoils no other: %s', async ([, bad, cause]) => {
  const files = { '.sextant/rules/a.yml': `${NO_LOG}---\n${bad}`, 'a.ts': 'log(1);\ndebugger;' };
  const { places, gaps } = await check(files, ['a.ts']);
  expect(places).toEqual(['a.ts:1 no-log', 'a.ts:2 debugger']);
  expect(gaps).toEqual([{ paths: ['a.ts'], state: 'partial', reason: expect.stringMatching(cause) }]);
  expect(gaps[0]?.reason).toContain('.sextant/rules/a.yml');
});

test.for([
  ['ruleDirs: [', /sgconfig.yml.*not valid YAML/],
  ['ruledirs: [rules]', /needs "ruleDirs"/],
  ['ruleDirs: [../rules]', /folder \.\.\/rules\/ is missing/],
] as const)('a bad sgconfig.yml is a gap: %s', async ([config, cause]) => {
  const { places, gaps } = await check({ 'sgconfig.yml': config, 'a.ts': 'debugger;' }, ['a.ts']);
  expect(places).toEqual(['a.ts:1 debugger']);
  expect(gaps.map(({ reason }) => reason)).toEqual([expect.stringMatching(cause)]);
});

test("a missing grammar is a gap only in the files of a project's rule", async () => {
  vi.stubEnv('SEXTANT_CACHE_DIR', temporaryFolder());
  const files = {
    '.sextant/rules/a.yml': 'id: a\nlanguage: ruby\nrule: {pattern: a()}\n---\nid: b\nlanguage: lua\nrule: {kind: b}',
    'a.rb': 'a()',
    'a.lua': 'a()',
    'a.cs': 'class A {}',
    'a.ts': 'a();',
  };
  expect((await check(files, ['a.rb', 'a.lua', 'a.cs', 'a.ts'])).gaps).toEqual([
    { paths: ['a.lua'], state: 'partial', reason: expect.stringContaining('no grammar for "lua"') },
    { paths: ['a.rb'], state: 'partial', reason: expect.stringContaining('`sextant add ast-grep-ruby`') },
  ]);
});

test('code that does not parse, or cannot be read, is a gap', async () => {
  const { places, gaps } = await check({ 'a.ts': 'debugger;\nlet = = (;', 'b.ts': undefined, 'c.png': undefined });
  expect(places).toEqual(['a.ts:1 debugger']);
  expect(gaps.flatMap(({ paths }) => paths)).toEqual(['b.ts', 'a.ts']);
});

test("a type or a declaration that the grammar misreads is a gap only for a project's rules", async () => {
  const files = { 'a.ts': 'interface A<in out T> {}', 'a.c': 'int f(UNUSED int a, IN OUT char *b);\n' };
  expect((await check(files)).gaps).toEqual([]);
  const own = `${NO_LOG}---\nid: b\nlanguage: c\nrule: {kind: goto_statement}`;
  const { gaps } = await check({ ...files, '.sextant/rules/a.yml': own });
  expect(gaps.flatMap(({ paths }) => paths)).toEqual(['a.c', 'a.ts']);
});

test('rule files with a byte order mark and CRLF read the same', async () => {
  const saved = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const files = { 'sgconfig.yml': saved('ruleDirs:\n  - lint\\rules\n'), 'lint/rules/a.YML': saved(`---\n${NO_LOG}`) };
  expect(await check({ ...files, 'a.ts': 'log(1);' })).toMatchObject({ places: ['a.ts:1 no-log'], gaps: [] });
});

test('an overlay is checked, and rules are compiled once, for its grammar alone', async () => {
  const compile = vi.spyOn(RuleSet, 'compile');
  const files = { '.sextant/rules/a.yml': rule('once', 'once()'), 'a.ts': '', 'b.py': '' };
  for (const text of ['once();', '\nonce();'])
    expect((await check(files, ['a.ts'], { overlay: { 'a.ts': text } })).findings).toHaveLength(1);
  expect(compile.mock.calls.map(([, grammars]) => grammars)).toEqual([['typescript']]);
});

test('a cancelled check throws, so that it is never taken for a clean one', async () => {
  await expect(check({ 'a.ts': '' }, ['a.ts'], { signal: AbortSignal.abort() })).rejects.toThrow(/abort/i);
});
