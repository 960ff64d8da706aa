import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeLink } from '../support/platform.js';
import { put, scratchHome, treeOf } from './home.js';

const QUOTING = '# Shop\n\n```md\n<!-- sextant:begin -->\n```\n';

test.each([undefined, '', '# Shop', QUOTING, '\uFEFF# Shop\r\n\r\nRun the tests.\r\n\r\n'])(
  'the block is added to %j, replaced and taken out again',
  (text) => {
    const { project, run } = scratchHome();
    if (text !== undefined) put(project, { 'AGENTS.md': text });
    const [before, read] = [treeOf(project), () => readFileSync(join(project, 'AGENTS.md'), 'utf8')];
    expect(run('mcp agents-md --dry-run').stdout).toContain('`minimal_context`');
    expect(treeOf(project)).toEqual(before);

    expect(run('mcp agents-md').stdout).toContain('added to');
    const core = read();
    expect(core.startsWith(text ?? '')).toBe(true);
    expect(core).toMatch(/<!-- sextant:begin -->\r?\n## Sextant[^]*`minimal_context`[^]*<!-- sextant:end -->\s*$/);
    expect(core).not.toContain('repo_overview');
    expect(core).not.toMatch(text?.includes('\r') ? /(?<!\r)\n/ : /\r/);
    expect([run('mcp agents-md').stdout, read()]).toEqual([expect.stringContaining('up to date'), core]);

    expect(run('mcp agents-md --profile all').stdout).toContain('updated in');
    expect(read().match(/## Sextant|repo_overview/g)).toEqual(['## Sextant', 'repo_overview']);
    run('mcp agents-md --remove');
    expect(treeOf(project)).toEqual(before);
  },
);

test('a file with mixed line ends is written once', () => {
  const { project, run } = scratchHome();
  put(project, { 'AGENTS.md': '# Shop\r' });
  run('mcp agents-md');
  expect(run('mcp agents-md').stdout).toContain('up to date');
});

test("the user's own rules replace the block where it stands, through a link", () => {
  const { home, project, env, run } = scratchHome({ 'rules.md': 'Ask first.' });
  put(project, { 'CLAUDE.md': 'Above\n<!-- sextant:begin -->\nOld\n<!-- sextant:end -->\nBelow\n' });
  makeLink('CLAUDE.md', join(project, 'AGENTS.md'));
  env.SEXTANT_AGENT_RULES_FILE = join(home, 'rules.md');
  expect(run(`mcp agents-md ${project}`, home).status).toBe(0);
  expect(readFileSync(join(project, 'CLAUDE.md'), 'utf8')).toBe(
    'Above\n<!-- sextant:begin -->\nAsk first.\n<!-- sextant:end -->\nBelow\n',
  );
});

test.each([
  ['HALF.md', 1, 'must have one <!-- sextant:begin --> and after it one'],
  ['LINK.md', 1, 'leads out of the project'],
  ['../AGENTS.md', 2, 'must name a file inside'],
])('--file %s is refused', (file, status, cause) => {
  const { home, project, run } = scratchHome({ 'notes.md': 'Mine\n' });
  put(project, { 'HALF.md': '<!-- sextant:begin -->\nMine\n' });
  makeLink(join(home, 'notes.md'), join(project, 'LINK.md'));
  const before = [treeOf(home), treeOf(project)];
  expect(run(`mcp agents-md --file ${file}`)).toEqual({ status, stdout: '', stderr: expect.stringContaining(cause) });
  expect([treeOf(home), treeOf(project)]).toEqual(before);
});
