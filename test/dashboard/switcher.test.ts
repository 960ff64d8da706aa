import { expect, test } from 'vitest';
import { chosenAmong, repositoriesIn } from '../../dashboard/src/shell/repositories.js';

test('a server in another worktree of a registered repository opens on that worktree', () => {
  const worktrees = [{ folder: '/code/fix', branch: 'fix', default: true }];
  const repositories = repositoriesIn([{ name: 'acme/shop' }, { name: 'rival/shop', worktrees }], false);
  expect(repositories.map(({ label }) => label)).toEqual(['acme/shop', 'rival/shop (fix)', 'rival/shop']);
  expect(chosenAmong(repositories, undefined, false)).toMatchObject({ key: '-', name: '/code/fix' });
});
