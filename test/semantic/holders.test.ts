import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openProject } from '../support/ask.js';

test('in a repository large enough for lists of terms, a search follows edits and deletions', async () => {
  const archive = Array.from(
    { length: 520 },
    (_, n) => `-- d/${n}.md --\n${n % 200 === 7 ? 'walrus' : 'filler'}\n`,
  ).join('');
  const { root, data, refresh } = await openProject(archive);
  const found = async () =>
    (await data('search_codebase', { query: 'walrus' })).items.map(({ file }: { file: string }) => file).sort();
  expect(await found()).toEqual(['d/207.md', 'd/407.md', 'd/7.md']);
  rmSync(join(root, 'd/207.md'));
  writeFileSync(join(root, 'd/7.md'), 'filler\n');
  writeFileSync(join(root, 'd/0.md'), 'a walrus\n');
  await refresh();
  expect(await found()).toEqual(['d/0.md', 'd/407.md']);
});
