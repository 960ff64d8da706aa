/** When the tier runs, how long its edges last, and what a compiler's failure costs. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CompilerTier } from '../../src/indexer/typed/compiler-tier.js';
import { grantTrust, revokeTrust } from '../../src/toolchain/trust.js';
import { openIndexer } from '../support/graph.js';
import { temporaryFolder } from '../support/txtar.js';
import { brokenTypeScript, callsIn, edit, HANGING, open, REMAPPED, survivors, trusted } from './support.js';

const PATIENT = { timeout: 50_000, interval: 100 };
const SAVE = 'save calls model.ts#User.save typed';
const PYTHON = '-- tool.py --\ndef work():\n    work()\n';

test('typed edges are saved, and serve a later process without a compiler', async () => {
  const [root, cacheFolder] = [trusted(REMAPPED), temporaryFolder()];
  const first = await open(root, { cacheFolder });
  expect(await callsIn(first, 'main.ts')).not.toContain(SAVE);
  expect((await first.index({ typed: true })).typed).toEqual({ files: 3, checked: 3, problems: [] });
  await first.close();
  revokeTrust(root);
  const second = await open(root, { cacheFolder });
  expect(await callsIn(second, 'main.ts')).toContain(SAVE);
  expect((await second.index({ typed: true })).typed).toEqual({ files: 3, checked: 0, problems: [] });
});

test('typed edges lapse with what they rest on, and only the lapsed files are typed again', async () => {
  const root = trusted(REMAPPED);
  const repository = await open(root);
  await repository.index({ typed: true });
  edit(root, 'other.ts', (text) => `// moved\n${text}`);
  expect(await callsIn(repository, 'main.ts')).toContain(SAVE);

  edit(root, 'model.ts', (text) => text.replace('user: User', 'user: Draft'));
  expect(await callsIn(repository, 'main.ts')).not.toContain(SAVE);
  expect((await repository.index({ typed: true })).typed?.checked).toBe(3);
  expect(await callsIn(repository, 'main.ts')).toContain('save calls model.ts#Draft.save typed');

  // Linking alone never read this name.
  edit(root, 'model.ts', (text) => text.replace('Draft { save', 'Draft { store'));
  expect(await callsIn(repository, 'main.ts')).toEqual(['wrap calls model.ts#wrap syntactic']);
});

test('a file that changes while the compiler runs is asked about again', async () => {
  const root = trusted(REMAPPED);
  const repository = await open(root);
  let hasSwapped = false;
  const swap = (text: string) => text.replace(/^(.*\n)(.*\n)/, (_, user, draft) => `${draft}${user}`);
  await repository.index({
    typed: true,
    onProgress({ phase }) {
      if (phase === 'typing' && !hasSwapped) edit(root, 'model.ts', swap);
      hasSwapped ||= phase === 'typing';
    },
  });
  expect(await callsIn(repository, 'main.ts')).toEqual(['wrap calls model.ts#wrap typed', SAVE]);
});

test('the background waits for trust, then types, and types again after an edit', async () => {
  const root = trusted(REMAPPED);
  revokeTrust(root);
  const repository = await open(root, { typed: true });
  await expect.poll(async () => (await repository.call('repo_status')).text, PATIENT).toContain('sextant trust');
  grantTrust(root);
  await expect.poll(() => callsIn(repository, 'main.ts'), PATIENT).toContain(SAVE);
  edit(root, 'main.ts', (text) => `\n${text}`);
  expect(await callsIn(repository, 'main.ts')).not.toContain(SAVE);
  await expect.poll(() => callsIn(repository, 'main.ts'), PATIENT).toContain(SAVE);
  const { text, data } = await repository.call('repo_status');
  expect(text).not.toContain('sextant trust');
  expect(data.languages).toMatchObject([{ language: 'typescript', tier: 'typed', typed_files: 3 }]);
});

test('a compiler that crashes is reported, and the other languages go on', async () => {
  const repository = await open(trusted(REMAPPED + PYTHON + brokenTypeScript("throw new Error('out of luck')")));
  expect((await repository.index({ typed: true })).typed?.problems).toEqual([
    { state: 'failed', message: 'TypeScript 7.9.0 exited with code 1 (Error: out of luck).' },
  ]);
  expect(await callsIn(repository, 'main.ts')).toEqual(['wrap calls model.ts#wrap syntactic']);
  expect(await callsIn(repository, 'tool.py')).toEqual(['work calls tool.py#work typed']);
});

test('a language server that crashes is reported', async () => {
  const repository = await open(
    trusted(`${PYTHON}-- node_modules/pyright/package.json --
{ "name": "pyright", "version": "1.0.0" }
-- node_modules/pyright/langserver.index.js --
process.stdin.once('data', () => process.exit(3));
`),
  );
  expect((await repository.index({ typed: true })).typed?.problems).toEqual([
    { state: 'failed', message: 'pyright 1.0.0 exited with code 3.' },
  ]);
});

test('a compiler that hangs is ended with its children', async () => {
  const root = trusted(REMAPPED + HANGING);
  const tier = new CompilerTier(openIndexer(root), { cacheFolder: undefined, silenceLimitMs: 5000 });
  expect((await tier.complete()).problems).toEqual([
    { state: 'failed', message: 'TypeScript 7.9.0 gave no answer for 5 s.' },
  ]);
  await expect.poll(() => survivors(root), PATIENT).toEqual([]);
});

test('a busy compiler delays no answer, and does not outlive the repository', async () => {
  const root = trusted(REMAPPED + HANGING);
  const repository = await open(root, { typed: true });
  await repository.index();
  await expect.poll(() => existsSync(join(root, 'pids')) && survivors(root).length, PATIENT).toBe(2);
  expect((await repository.call('repo_status')).text).toContain('tier syntactic');
  await repository.close();
  await expect.poll(() => survivors(root), PATIENT).toEqual([]);
});
