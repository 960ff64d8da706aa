import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openProject, toolNamed } from '../support/ask.js';
import { openIndexer } from '../support/graph.js';
import { temporaryFolder } from '../support/txtar.js';
import { cloneOf, repository } from './repository.js';

const cart = (total: string, count: string, above = '') => `${above}export function total() {
  return ${total};
}

export function count() {
  return ${count};
}
`;

function shop() {
  const repo = repository();
  repo.write('basket.ts', cart('1', '1'));
  repo.write('src/main.ts', "import { total } from './cart';\nexport function main() {\n  return total();\n}\n");
  repo.commit('Start', ['gone.md', 'src/quiet.ts']);
  repo.git('mv', 'basket.ts', 'src/cart.ts');
  repo.commit('Move the cart');
  repo.skipDays(400);
  repo.write('src/cart.ts', cart('2', '1'));
  repo.commit('Fix the total', ['cart.md', 'gone.md', 'src/cart.test.ts'], 'Author B');
  repo.write('src/cart.ts', cart('2', '2'));
  repo.commit('Count twice', ['cart.md', 'src/main.ts']);
  repo.git('rm', '-q', 'gone.md');
  repo.commit('Drop the notes');
  return repo;
}

function asking(root: string) {
  const indexer = openIndexer(root);
  const ask = async (name: string, args: object, format: 'text' | 'json') => {
    const context = { snapshot: await indexer.refresh(), project: indexer.project, wait: (work) => work(() => {}) };
    return toolNamed(name).prepare(args, format)(context as never);
  };
  return {
    text: async (name: string, args = {}) => (await ask(name, args, 'text')).text.replace(/\b[0-9a-f]{10}\b/g, 'ID'),
    data: async (name: string, args = {}) => JSON.parse(JSON.stringify((await ask(name, args, 'json')).data)),
  };
}

const subjectsOf = ({ commits }) => commits.map(({ subject }) => subject);

describe('file_history', () => {
  test('of a file gives its commits, authors, companions and renames', async () => {
    expect(await asking(shop().root).text('file_history', { file: 'cart.ts' })).toBe(`src/cart.ts
churn in the 365 days to 2021-02-09: 2 commits (1 fix) by 2 authors
commits: 4 since 2020-01-02, newest first
  ID 2021-02-08 Author A: Count twice  +1 -1
  ID 2021-02-07 Author B: Fix the total  +1 -1
  ID 2020-01-03 Author A: Move the cart  +0 -0
  ID 2020-01-02 Author A: Start  +7 -0
authors: 2
  Author A  3 commits, last 2021-02-08
  Author B  1 commit, last 2021-02-07
changes with: 2 files
  cart.md  2 of 4 commits (50%)
  src/main.ts  2 of 4 commits (50%)
renames: 1
  ID 2020-01-03 basket.ts -> src/cart.ts`);
  });

  test('takes a window, a page, a folder, an old name and a deleted file', async () => {
    const { data, text } = asking(shop().root);
    expect(subjectsOf(await data('file_history', { file: 'src/cart.ts', days: 1 }))).toEqual(['Count twice']);
    const page = await data('file_history', { path: 'src', offset: 3, limit: 1 });
    expect(page.commits).toMatchObject([{ subject: 'Start', added: 12, removed: 0, files: 4 }]);
    const folder = await data('file_history', { file: 'src/' });
    expect(folder.files[0]).toEqual({ file: 'src/cart.ts', commits: 4, last: '2021-02-08' });
    expect(folder.co_changes).toEqual([{ file: 'cart.md', support: 2, confidence: 0.5 }]);
    expect((await data('file_history', { file: '.' })).totals.commits).toBe(5);
    expect(await text('file_history', { file: 'basket.ts' })).toContain('note: basket.ts became src/cart.ts');
    expect(subjectsOf(await data('file_history', { file: 'gone.md' }))).toEqual([
      'Drop the notes',
      'Fix the total',
      'Start',
    ]);
  });

  test('of a symbol has the commits to its lines, wherever uncommitted edits have moved them', async () => {
    const repo = shop();
    const { data, text } = asking(repo.root);
    const expected = [
      { subject: 'Fix the total', added: 1, removed: 1 },
      { subject: 'Start', added: 3, removed: 0 },
    ];
    expect((await data('file_history', { symbol: 'total' })).commits).toMatchObject(expected);
    repo.write('src/cart.ts', cart('3', '2', 'export function fresh() {\n  return 0;\n}\n\n').replaceAll('\n', '\r\n'));
    expect((await data('file_history', { symbol: 'total' })).commits).toMatchObject(expected);
    expect(subjectsOf(await data('file_history', { symbol: 'count' }))).toEqual(['Count twice', 'Start']);
    expect(await text('file_history', { symbol: 'fresh' })).toContain('not committed yet');
  });

  test('works below the top of the worktree', async () => {
    const { data } = asking(join(shop().root, 'src'));
    const latest = { subject: 'Count twice', added: 1, removed: 1 };
    expect((await data('file_history', { file: 'cart.ts' })).commits[0]).toMatchObject(latest);
    expect((await data('file_history', { symbol: 'count' })).commits[0]).toMatchObject(latest);
  });

  test('names what a shallow or partial clone lacks', async () => {
    const { root } = shop();
    const shallow = await asking(cloneOf(root, '--depth=1')).text('file_history', { symbol: 'total' });
    expect(shallow).toMatch(/no commits in the history that was read\nnote: shallow clone/);
    const partial = await asking(cloneOf(root, '--filter=blob:none')).data('file_history', { symbol: 'total' });
    expect(partial).toMatchObject({ totals: { commits: 4 }, states: ['unavailable'] });
    expect(partial.notes[0]).toContain('commits of the whole file');
  });

  test("neither runs nor heeds the repository's settings", async () => {
    const repo = shop();
    const questions = [{ file: 'src/cart.ts' }, { symbol: 'total' }];
    const answers = () => Promise.all(questions.map((args) => asking(repo.root).text('file_history', args)));
    const plain = await answers();
    const marker = join(temporaryFolder(), 'ran');
    repo.write('.git/info/attributes', '* diff=own filter=own\n');
    for (const key of ['diff.external', 'diff.own.textconv', 'diff.own.command', 'filter.own.clean', 'core.fsmonitor'])
      repo.git('config', key, `touch ${marker}`);
    const settings = { 'color.ui': 'always', 'diff.renames': 'false', 'log.showRoot': 'false', 'log.follow': 'true' };
    for (const [key, value] of Object.entries(settings)) repo.git('config', key, value);
    expect(await answers()).toEqual(plain);
    expect(existsSync(marker)).toBe(false);
  });

  test('refuses what it cannot be about', async () => {
    const { refusal } = await openProject('-- cart.ts --\n');
    expect(await refusal('file_history', {})).toContain('needs "file" or "symbol"');
    expect(await refusal('file_history', { file: 'carts.ts' })).toContain('did you mean cart.ts?');
    expect(await refusal('file_history', { file: '../x' })).toContain('outside the root');
    expect(await refusal('file_history', { file: 'cart.ts', days: 0 })).toContain('1 or more');
  });
});

describe('hotspots', () => {
  test('ranks the source that changed, and says why', async () => {
    const { text, data } = asking(shop().root);
    expect(await text('hotspots'))
      .toBe(`hotspots: 2 source files changed in the 365 days to 2021-02-09; the first scores 100
100 src/cart.ts  2 commits (1 fix) by 2 authors, 7 lines, used by 1 file, no test within 3 files
 24 src/main.ts  1 commit by 1 author, 5 lines, used by 0 files, no test within 3 files`);
    expect((await data('hotspots', { days: 1000 })).changed_files).toBe(3);
    expect(await text('hotspots', { path: 'src/quiet.ts' })).toContain('no hotspots');
  });

  test('of files that changed alike, puts the used and untested first', async () => {
    const repo = repository();
    for (const name of ['a', 'b', 'c']) repo.write(`lib/${name}.ts`, `export const ${name} = 1;\n`);
    repo.write('a.test.ts', "import { a } from './lib/a';\nconsole.log(a);\n");
    repo.write('main.ts', "import { c } from './lib/c';\nconsole.log(c);\n");
    repo.commit('Start');
    expect((await asking(repo.root).data('hotspots', { path: 'lib' })).hotspots).toMatchObject([
      { file: 'lib/c.ts', fan_in: 1, test_reach: 'none' },
      { file: 'lib/b.ts', fan_in: 0 },
      { file: 'lib/a.ts', test_files: 1, test_reach: 1 },
    ]);
  });
});

test.each([true, false])('without a commit, the tools say so (git: %s)', async (useGit) => {
  const { text } = await openProject('-- a.ts --\nexport function a() {}\n', { useGit });
  expect(await text('hotspots')).toMatch(/^unavailable: no git history/);
  expect(await text('file_history', { symbol: 'a' })).toContain('unavailable: no git history');
  expect(await text('get_symbol_context', { symbol: 'a', verbosity: 'full' })).not.toMatch(/history|churn/);
});

test('get_symbol_context goes without history at first, and has churn once it is read', async () => {
  const { text, data } = asking(shop().root);
  const first = await data('get_symbol_context', { symbol: 'total', verbosity: 'full' });
  expect([first.states, first.churn, first.risk.score]).toEqual([['indexing'], undefined, 30]);
  await text('hotspots');
  const outline = await text('get_symbol_context', { symbol: 'total' });
  expect(outline).toContain(
    '\nrisk: low, 32/100 (no test within 3 resolved calls, 1 caller, public, 1 fix to the file)\n',
  );
  expect(outline).not.toMatch(/churn|history/);
  for (const symbol of ['total', 'src/cart.ts']) {
    const { churn } = await data('get_symbol_context', { symbol, verbosity: 'full' });
    expect(churn).toEqual({ days: 365, until: '2021-02-09', commits: 2, fixes: 1, authors: 2, last: '2021-02-08' });
  }
});

test('get_symbol_context in full lists the documents that mention the symbol', async () => {
  const { data } = await openProject(
    '-- a.ts --\nexport function addUp() {}\n-- guide.md --\n# Sums\n\nCall `addUp()`.\n\n# Other\n',
  );
  const { docs } = await data('get_symbol_context', { symbol: 'addUp', verbosity: 'full' });
  expect(docs).toMatchObject([{ file: 'guide.md', name: 'Sums', line: 3 }]);
  expect((await data('get_symbol_context', { symbol: 'addUp' })).docs).toBeUndefined();
});

test('answers keep the smallest budget', async () => {
  const repo = shop();
  for (let count = 0; count < 8; count++)
    repo.commit('A long subject. '.repeat(30), [`src/${'n'.repeat(150)}${count}.ts`]);
  const { text, data } = asking(repo.root);
  for (const [name, args] of [
    ['hotspots', {}],
    ['file_history', { file: 'src' }],
  ] as const) {
    const [plain, json] = [
      await text(name, { ...args, max_tokens: 256 }),
      await data(name, { ...args, max_tokens: 256 }),
    ];
    expect(Math.max(plain.length, JSON.stringify(json).length)).toBeLessThanOrEqual(1024);
    expect(json.states).toContain('truncated');
  }
});
