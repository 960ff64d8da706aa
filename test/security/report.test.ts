import { generateKeyPairSync } from 'node:crypto';
import { appendFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readSarif } from '../../src/toolchain/checks/sarif.js';
import { checkedProject, placesOf } from '../checks/project.js';
import { git } from '../hooks/support.js';
import { openProject } from '../support/ask.js';
import { temporaryFolder } from '../support/txtar.js';
import { sextant } from '../surfaces/built.js';
import { SHOP, TOKEN } from './shop.js';

const rulesOf = (findings: Record<string, string>[]) =>
  findings.map(({ rule, file, line }) => `${rule} ${file}:${line}`);
const OWN_CHECKS = { checks: { disabled: ['typescript', 'typos', 'gitleaks', 'semgrep'] } };

test('findings come with their evidence, and missing advisories are not taken for clean', async () => {
  const { data, text } = await openProject(SHOP);
  const report = await data('security_report', { min_severity: 'low' });
  expect(rulesOf(report.findings)).toEqual([
    'command-injection src/files.js:5',
    'secret deploy/.env:1',
    expect.stringMatching(/^weak-\w+ src\/files\.js:8$/),
  ]);
  expect(report.findings[0]).toMatchObject({
    cwe: 78,
    symbol: 'src/files.js#archive',
    reached_from: ['GET /archive'],
    tested: false,
    trace: { 0: { file: 'src/server.js', line: 12 } },
  });
  expect(report).toMatchObject({
    advisories: 'unavailable',
    counts: { vulnerabilities: null },
    states: ['unavailable'],
  });
  expect(report.score).toBeLessThan(60);
  expect(await data('security_report', { path: 'deploy' })).toMatchObject({
    score: report.score,
    findings: [{ rule: 'secret' }],
  });
  expect(await text('security_symbols')).toMatch(
    /archive {2}src\/files\.js:4-6 {2}\w+ command-injection; exec: .*; reached from GET \/archive; untested/,
  );
  expect(await text('rule_guide', { rule: 'CWE-78', language: 'javascript' })).toMatch(
    /^command-injection[^]*why: [^]*vulnerable, typescript:[^]*fixed, typescript:/,
  );
});

test('entry points show their guards and what they reach, and a function shows what reaches it', async () => {
  const { data, text } = await openProject(SHOP);
  const names = async (args: object) =>
    (await data('attack_surface', args)).entry_points.map(({ name }: { name: string }) => name);
  expect((await data('attack_surface')).entry_points).toMatchObject([
    {
      name: '/archive',
      handlers: ['src/server.js#download'],
      guards: [],
      reaches: [{ kind: 'exec', file: 'src/files.js', line: 5, depth: 1 }],
    },
    {
      name: '/admin/checksum',
      method: 'POST',
      inline_handler: true,
      guards: ['requireAdmin'],
      reaches: [{ kind: 'crypto' }],
    },
    { name: '/health', checks_auth: false, reaches: [] },
    { name: '/me', checks_auth: true },
  ]);
  expect([
    await names({ unguarded: true }),
    await names({ reaching: 'exec' }),
    await names({ query: 'ADMIN' }),
    await names({ kind: 'cli' }),
  ]).toEqual([['/archive', '/health'], ['/archive'], ['/admin/checksum'], []]);
  expect((await data('get_symbol_context', { symbol: 'checksum', verbosity: 'full' })).reached_from).toMatchObject([
    { name: 'POST /admin/checksum', depth: 1, guarded: true },
  ]);
  expect(await text('handoff_context', { task: 'Speed it up', files: ['src/files.js'] })).toMatch(
    /Known problems\n- `src\/files\.js:5` \w+ command-injection/,
  );
});

test('a suppression needs a reason and a day, and holds until then', async () => {
  const { root, data, text } = checkedProject(SHOP, OWN_CHECKS);
  const suppress = (fields: string) =>
    writeFileSync(join(root, '.sextant.yaml'), `suppressions:\n  - {rule: command-injection, path: src/, ${fields}}\n`);
  const { score } = await data('security_report');
  suppress('symbol: archive, reason: Only staff reach it., expires: 2999-01-01');
  const report = await data('security_report');
  expect(report.suppressed).toMatchObject([{ place: 'src/files.js:5', reason: 'Only staff reach it.' }]);
  expect([report.score > score, rulesOf(report.findings)[0]]).toEqual([true, 'secret deploy/.env:1']);
  suppress('symbol: other, reason: r, expires: 2999-01-01');
  expect((await data('security_report')).score).toBe(score);
  expect(await text('security_report')).toContain('matches nothing in this report: command-injection in src/ other');
  suppress('reason: r, expires: 2020-01-01');
  expect(await text('security_report')).toMatch(new RegExp(`score ${score} [^]*1 suppression has expired`));
  suppress('expires: 2999-01-01');
  await expect(text('security_report')).rejects.toThrow('.sextant.yaml:2: a suppression needs "reason"');
  suppress('reason: r, expires: 2999-02-30');
  await expect(text('security_report')).rejects.toThrow('expires must be a day');
});

test('a suppression of a misspelt rule is named, with the rule that was meant', async () => {
  const rules = ['CVE-2020-1', 'CVE-2020-2', 'CVE-2020-3', 'CVE-2020-4', 'comand-injection'];
  const entries = rules.map((rule) => `{rule: ${rule}, reason: r, expires: 2999-01-01}`);
  const written = `-- .sextant.yaml --\nsuppressions: [${entries.join(', ')}]\n`;
  const { root, env, text } = checkedProject(`${SHOP}${written}`, OWN_CHECKS);
  expect(await text('security_report')).toContain('comand-injection (did you mean "command-injection"?)');
  expect(sextant(root, ['config', 'inspect'], { env }).stdout).toContain('did you mean "command-injection"?');
});

test("a change's delta is unmoved by shifted lines and renames, and new flaws join the diagnostics", async () => {
  const { root, data, replace, env } = checkedProject(SHOP, OWN_CHECKS);
  replace('src/files.js', 'export function archive', '\n\n// Packs a folder.\nexport function archive');
  replace('src/files.js', 'function checksum', 'function digest');
  expect(await data('get_pr_context')).toMatchObject({
    security_delta: { introduced: {}, fixed: {}, unchanged: 2 },
    sensitive_touched: [{ id: 'src/files.js#digest' }],
  });
  git(root, 'checkout', '.');

  replace('src/server.js', 'req.query.name', "'logs'");
  const fixed = await data('get_pr_context');
  expect(rulesOf(fixed.security_fixed)).toEqual(['command-injection src/files.js:5']);
  git(root, 'commit', '-qam', 'Fix');
  await data('diagnostics');
  replace('src/server.js', "'logs'", 'req.query.name');
  appendFileSync(join(root, 'deploy/.env'), `OTHER=${TOKEN.replace('r8', 'm3')}\n`);
  const { security_introduced: introduced, risk } = await data('get_pr_context');
  expect(risk).toBe('high');
  expect(sextant(root, ['review', '--fail-on', 'security'], { env })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('2 serious new security findings'),
  });
  expect(rulesOf(introduced).sort()).toEqual(['command-injection src/files.js:5', 'secret deploy/.env:2']);
  expect(placesOf((await data('diagnostics')).blockers)).toEqual([
    'deploy/.env:2 security',
    'src/server.js:12 security',
  ]);
});

test("SARIF goes out and comes in, and a secret's value is neither printed nor stored", () => {
  const { root, env } = checkedProject(SHOP);
  const run = (...words: string[]) => sextant(root, ['security', ...words], { env });
  const out = run('--format', 'sarif', '--fail-on', 'high');
  expect(JSON.parse(out.stdout).runs[0].invocations[0].toolExecutionNotifications).toHaveLength(1);
  expect(out).toMatchObject({ status: 1, stderr: expect.stringContaining('fails --fail-on high') });
  expect(readSarif(out.stdout).results.slice(0, 2)).toMatchObject([
    { rule: 'command-injection', path: 'src/files.js', line: 5, level: 'error' },
    { rule: 'secret' },
  ]);

  const result = (uri: string) => ({
    ruleId: 'their-rule',
    level: 'error',
    message: { text: `Saw ${TOKEN}` },
    locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: 15 } } }],
  });
  const log = join(temporaryFolder(), 'theirs.sarif');
  writeFileSync(
    log,
    JSON.stringify({
      version: '2.1.0',
      runs: [
        { tool: { driver: { name: 'Theirs' } }, results: [result('file:///ci/work/src/server.js'), result('gone.js')] },
      ],
    }),
  );
  const { stdout } = run('--import', log);
  expect(stdout).toMatch(
    /high their-rule {2}src\/server\.js:15 verifyToken: Saw \*\*\* \(Theirs\)\n {2}reached from GET \/me[^]*1 of its results name no file/,
  );
  const stored = readdirSync(env.SEXTANT_CACHE_DIR!, { recursive: true })
    .map((name) => join(env.SEXTANT_CACHE_DIR!, String(name)))
    .filter((file) => statSync(file).isFile());
  expect([out.stdout, stdout].filter((each) => each.includes(TOKEN))).toEqual([]);
  expect(stored.filter((file) => readFileSync(file).includes(TOKEN.slice(4)))).toEqual([]);
});

test('a key file that only tests name is low, and one that the code names is critical', async () => {
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const key = privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
  const { data } = await openProject(`
-- tls/root.pem --
${key}
-- tls/server.pem --
${key}
-- tls/tls.go --
package tls

const served = "server.pem"
-- tls/tls_test.go --
package tls

const root, own = "root.pem", "server.pem"
`);
  expect((await data('security_report', { min_severity: 'low' })).findings).toMatchObject([
    { file: 'tls/server.pem', severity: 'critical' },
    { file: 'tls/root.pem', severity: 'low' },
  ]);
});

test("a branch's new secret fails the gate without a checkout, and a vendored one does not", () => {
  const { root, env } = checkedProject(SHOP);
  const statusAfter = (path: string) => {
    git(root, 'checkout', '-qB', 'proposal');
    writeFileSync(join(root, path), `KEY=${TOKEN}\n`);
    git(root, 'add', '.');
    git(root, 'commit', '-qm', 'Add');
    git(root, 'checkout', '-q', '-');
    return sextant(root, ['review', '--base', 'HEAD', '--head', 'proposal', '--fail-on', 'security'], { env }).status;
  };
  expect([statusAfter('vendor/a.env'), statusAfter('deploy/a.env')]).toEqual([0, 1]);
});

test("a guard's secret is not shown, and source that was skipped is named", async () => {
  const { text } = await openProject(`
-- .sextant.yaml --
max_file_bytes: 2000
-- big.py --
${'x = 1\n'.repeat(500)}
-- app.js --
import express from 'express';
express().get('/a', auth('${TOKEN}'), (req, res) => res.end());
`);
  expect(await text('attack_surface')).toContain("guards: auth('***')");
  expect(await text('security_report')).toContain('not analysed in full: big.py (oversized)');
});
