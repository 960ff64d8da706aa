import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TYPESCRIPT } from '../checks/project.js';
import { git, hookedProject } from './support.js';

const edited = (file: string) => ({ kind: 'after_edit', edits: [{ file, action: 'change', oldTexts: [] }] }) as const;
const STOP = { kind: 'stop', isContinuation: false } as const;

test('an agent hears of all that it breaks, and is not held for the work of others', async () => {
  const archive = `${TYPESCRIPT}-- vendor/theirs.js --\nlet a;\n`;
  const { root, send, replace } = hookedProject(archive, { isTrusted: true });
  const edit = async (path: string, before: string, after: string) => {
    replace(path, before, after);
    return send(edited(path));
  };
  await send({ kind: 'prompt' });
  for (let round = 0; round < 2; round++) {
    expect((await edit('src/price.ts', 'amount:', 'rate: number, amount:')).context).toContain('src/cart.ts:3');
    expect(await edit('src/price.ts', 'rate: number, ', '')).toEqual({ counts: { blockers: 0, advisories: 0 } });
  }
  // The use is of this turn too, so no graph has it with the declaration gone.
  await edit('src/price.ts', 'export', 'export const rate = 1; export');
  await edit('src/cart.ts', '{ price }', '{ price, rate }');
  expect((await edit('src/price.ts', 'export const rate = 1; ', '')).context).toContain("no exported member 'rate'");
  await edit('src/cart.ts', ', rate', '');
  expect((await edit('vendor/theirs.js', 'a', 'b')).context).toContain('not checked (vendor/theirs.js)');

  const names = ['one', 'two'];
  for (const name of names) writeFileSync(join(root, `src/${name}.ts`), 'export const n: number = "";\n');
  const replies = await Promise.all(names.map((agent) => send(edited(`src/${agent}.ts`), { agent })));
  for (const [at, name] of names.entries()) expect(replies[at]?.context).toContain(`src/${name}.ts:1`);

  git(root, 'switch', '-qc', 'other');
  git(root, 'add', '-A');
  git(root, 'commit', '-qm', 'Broken');
  git(root, 'switch', '-q', '-');
  await send({ kind: 'prompt' }, { session: 'two' });
  git(root, 'switch', '-q', 'other');
  const later = { session: 'two', switches: { commit_guard: true } };
  expect((await send({ kind: 'after_shell', command: 'git switch other' }, later)).context).toBeUndefined();
  expect((await send({ kind: 'before_shell', command: 'git push' }, later)).deny).toBeUndefined();
  expect((await send(STOP, later)).deny).toBeUndefined();

  // A person types while the agent only answers a question.
  replace('src/price.ts', '* 2', '* ');
  expect((await send(STOP, later)).deny).toBeUndefined();
});
