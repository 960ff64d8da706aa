import { expect, test } from 'vitest';
import { commitsOrPushes } from '../../src/app/hooks/commits.js';
import { readsInShell } from '../../src/app/hooks/shell-reads.js';

test.each([
  ['cat a.ts "b c.ts"', ['/r/a.ts 1-100', '/r/b c.ts 1-100']],
  ["sed -n '10,20p;90,$p' a.ts 2>/dev/null", ['/r/a.ts 10-20', '/r/a.ts 90-100']],
  ['head a.ts; tail -n 5 a.ts\ntail -n +95 a.ts', ['/r/a.ts 1-10', '/r/a.ts 96-100', '/r/a.ts 95-100']],
  ['cd src && head -30 a.ts | tail -n 10', ['/r/src/a.ts 21-30']],
  [`bash -lc "nl -ba a.ts | sed -n '5,9p'"`, ['/r/a.ts 5-9']],
  ['cat a.ts | grep x', []],
  ['cat a.ts > b.ts', []],
  ["sed -i -n '1,5p' a.ts", []],
  ['head -c 10 a.ts', []],
  ["cat > b.ts <<'END'\ncat a.ts\nEND", []],
  ['cat ${', []],
])('%s reads %j', (command, reads) => {
  expect(readsInShell(command, '/r').map(({ file, rangeIn }) => `${file} ${rangeIn(100).join('-')}`)).toEqual(reads);
});

test('a commit or a push is seen however it is wrapped', () => {
  const guarded = [
    'git commit -m x',
    'git add . && git push',
    'A=1 /usr/bin/git -C "my repo" -c user.name="A B" --no-pager commit',
    "sh -c 'git commit'",
    '(git \\\n push)',
  ];
  const free = ['git status', 'git log --grep commit', 'git commit-tree x', 'legit commit', 'git stash push'];
  expect([...guarded, ...free].filter(commitsOrPushes)).toEqual(guarded);
});
