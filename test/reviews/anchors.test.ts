import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  fateByDiff,
  fateByFingerprint,
  fingerprintOf,
  stretchesBetween,
} from '../../src/analysis/reviews/line-tracking.js';
import { linksFor } from '../../src/analysis/reviews/permalinks.js';
import { openProject } from '../support/ask.js';
import { saveSettings } from '../support/models.js';
import { git, temporaryFolder } from '../support/txtar.js';
import { scratchEnv, sextant } from '../surfaces/built.js';
import { OFF_BY_ONE, openShop, SECRET, storedBytes } from './shop.js';

const CART = 'src/cart.ts';
const LOOP = '  for (let at = 1; at < prices.length; at++) {';

test.each(['commit', 'kept'])('lines from %s are followed through edits, and stay readable', async (from) => {
  const shop = await openShop();
  const line = from === 'kept' ? `${LOOP} // new` : LOOP;
  await shop.edit(CART, (text) => text.replace(LOOP, line));
  const id = await shop.submit([OFF_BY_ONE]);
  const reviewed = readFileSync(join(shop.root, CART), 'utf8');
  for (const [text, now] of [
    [reviewed, { state: 'unchanged', line: 3 }],
    [`\uFEFF${reviewed.replaceAll('\n', '\r\n')}`, { state: 'unchanged', line: 3 }],
    [`// One.\n// Two.\n${reviewed}`, { state: 'moved', line: 5, end_line: 5 }],
    [`${reviewed.replace(`${line}\n`, '')}${line}\n`, { state: 'moved', line: 10 }],
    [reviewed.replace(line, '  // Each.\n  for (const price of prices) {'), { state: 'changed', line: 3, end_line: 4 }],
    [reviewed.replace(`${line}\n`, ''), { state: 'gone', file: CART, line: null }],
  ] as const) {
    await shop.edit(CART, () => text);
    expect(await shop.comments(id)).toMatchObject([{ now, code: { from, line: 3, lines: [line] } }]);
  }
  await shop.edit(CART, () => reviewed);
  const after = async (change: () => unknown) => (change(), await shop.refresh(), (await shop.comments(id))[0].now);
  expect(await after(() => renameSync(join(shop.root, CART), join(shop.root, 'cart.ts')))).toMatchObject({
    state: 'moved',
    file: 'cart.ts',
  });
  renameSync(join(shop.root, 'cart.ts'), join(shop.root, CART));
  expect(await after(() => git(shop.root, 'mv', CART, 'basket.ts'))).toMatchObject({
    state: 'moved',
    file: 'basket.ts',
    line: 3,
  });
  expect(await after(() => rmSync(join(shop.root, 'basket.ts')))).toMatchObject({ state: 'gone', file: null });
});

test('only uncommitted lines are kept, without secrets, and the others link to their place in the commit', async () => {
  const shop = await openShop();
  git(shop.root, 'remote', 'add', 'origin', 'https://gitlab.com/acme/shop.git');
  const body = 'MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7';
  writeFileSync(join(shop.root, '.env'), 'DB=plainword\n');
  writeFileSync(
    join(shop.root, 'notes.txt'),
    `-----BEGIN ${'PRIVATE'} KEY-----\n${body}\n${body}\n-----END PRIVATE KEY-----\nafter\n`,
  );
  await shop.edit(CART, (text) => `const unreviewed = 1;\nconst password = '${SECRET}';\n${text}`);
  const at = (file: string, line: number, end_line = line) => ({ file, line, end_line, body: 'Look.' });
  const id = await shop.submit([
    at(CART, 2),
    at(CART, 5, 6),
    { ...at('.env', 1), suggestion: '```\nDB=plainword2\n```' },
    at('notes.txt', 3, 5),
  ]);
  expect(await shop.comments(id)).toMatchObject([
    { url: null, code: { from: 'kept', lines: ["const password = '[redacted]';"] } },
    {
      line: 5,
      url: `https://gitlab.com/acme/shop/-/blob/${shop.head}/src/cart.ts#L3-4`,
      code: { from: 'commit', line: 3 },
      now: { state: 'unchanged' },
    },
    { code: { lines: ['DB=[redacted]'] } },
    { code: { lines: ['[redacted]', '-----END PRIVATE KEY-----', 'after'] } },
  ]);
  for (const text of [SECRET, body, 'plainword', 'unreviewed', 'sum += ']) expect(storedBytes()).not.toContain(text);
});

test('a replaced secret counts as a change', async () => {
  const shop = await openShop();
  const id = await shop.submit([{ file: CART, line: 9, body: 'A key.' }]);
  await shop.edit(CART, (text) => text.replace('x7K', 'y8L'));
  expect(await shop.comments(id)).toMatchObject([{ now: { state: 'changed', line: 9 } }]);
});

test('a deleted file is reviewed at a commit that has it', async () => {
  const shop = await openShop();
  rmSync(join(shop.root, CART));
  await shop.refresh();
  await expect(shop.submit([OFF_BY_ONE])).rejects.toThrow('give a "commit" that has it');
  expect(await shop.comments(await shop.submit([OFF_BY_ONE], { commit: 'main' }))).toMatchObject([
    { code: { lines: [LOOP] }, now: { state: 'gone' } },
  ]);
});

test('a review outlasts its commit, and needs no git', async () => {
  const shop = await openShop();
  const id = await shop.submit([OFF_BY_ONE, { ...OFF_BY_ONE, line: 6 }]);
  await shop.edit(CART, (text) => `// Top.\n${text.replace('return sum', 'return +sum')}`);
  git(shop.root, 'commit', '-qa', '--amend', '-m', 'Squashed');
  git(shop.root, 'reflog', 'expire', '--expire=now', '--all');
  git(shop.root, 'gc', '-q', '--prune=now');
  expect(await shop.data('get_review', { id })).toMatchObject({
    states: ['unavailable'],
    comments: [
      { code: { from: 'working_tree', line: 4, lines: [LOOP] }, now: { state: 'moved', line: 4 } },
      { code: null, diff: null, now: { state: 'changed', line: 7 } },
    ],
  });
  const bare = await openProject('-- a.py --\nx = 1\n');
  const { review } = await bare.data('submit_review', {
    title: 'T',
    summary: 'S',
    comments: [{ file: 'a.py', line: 1, body: 'B' }],
  });
  expect(await bare.data('get_review', { id: review.id })).toMatchObject({
    review: { commit: null },
    comments: [{ code: { lines: ['x = 1'] } }],
  });
});

test.each([
  [
    'a\nb\nc\nd\ne\nf\ng\nh\ni\n',
    5,
    6,
    'Was:\n```\ne\n```\n```suggestion\n\tx\n\ny\n```',
    'a\nb\nc\nd\n\tx\n\ny\ng\nh\ni\n',
  ],
  ['a\nb\n', 1, 1, '```\n```', 'b\n'],
  ['a\nb', 2, 2, '````md\r\n```\r\n````\r\n', 'a\n```'],
  ['a\nb', 1, 1, '1. Do:\n   ~~~\n    x\n   ~~~', ' x\nb'],
])('git applies the diff of a suggestion to %j', async (before, line, end_line, suggestion, after) => {
  const [shop, file] = [await openShop('-- ü b.txt --\n'), 'ü b.txt'];
  await shop.edit(file, () => before);
  git(shop.root, 'commit', '-qam', 'Second');
  const [{ diff }] = await shop.comments(await shop.submit([{ file, line, end_line, body: 'B', suggestion }]));
  const patch = join(temporaryFolder(), 'fix.patch');
  writeFileSync(patch, diff);
  git(shop.root, 'apply', patch);
  expect(readFileSync(join(shop.root, file), 'utf8')).toBe(after);
});

test('lines are called intact only where they stand whole', () => {
  const text = fc.array(fc.constantFrom('a', 'b', 'c', '}', ''), { minLength: 1, maxLength: 12 });
  const property = fc.property(text, text, fc.nat(), fc.nat(2), (before, after, start, more) => {
    const line = (start % before.length) + 1;
    const lines = { line, end_line: Math.min(line + more, before.length) };
    const print = fingerprintOf(before, lines);
    expect(fateByFingerprint(before, print, lines)).toEqual({ state: 'intact', at: lines });
    const fates = [fateByDiff(stretchesBetween(before, after)!, lines), fateByFingerprint(after, print, lines)];
    for (const { at } of fates.filter(({ state }) => state === 'intact'))
      expect(after.slice(at!.line - 1, at!.end_line)).toEqual(before.slice(line - 1, lines.end_line));
  });
  fc.assert(property, { seed: 8, numRuns: 1000 });
});

test('a stored fingerprint keeps its meaning, and an edited line is not taken for its twin', () => {
  const [text, lines] = [['f() {', 'return;', '}', 'g() {', 'return;', '}'], { line: 2, end_line: 2 }];
  const print = fingerprintOf(text, lines);
  expect(print).toMatchInlineSnapshot(`"4094789274 4112219182 4083252789 2"`);
  expect(fateByFingerprint(text.with(1, 'return 1;'), print, lines)).toEqual({ state: 'changed', at: lines });
});

const FORGES = [
  { host: 'Git.Example.test', kind: 'forgejo' },
  { host: 'work', kind: 'gitlab', url: 'https://example.test/lab/' },
] as const;

test.each([
  ['git@github.com:acme/shop.git', 'https://github.com/acme/shop/blob/C/a.ts#L2-L4'],
  ['https://me:p%40ss@GitHub.com/acme/shop/', 'https://github.com/acme/shop/blob/C/a.ts#L2-L4'],
  ['ssh://git@ssh.github.com:443/acme/shop.git', 'https://github.com/acme/shop/blob/C/a.ts#L2-L4'],
  ['git@gitlab.com:acme/web/shop.git', 'https://gitlab.com/acme/web/shop/-/blob/C/a.ts#L2-4'],
  ['https://codeberg.org/acme/shop.git?token=x', 'https://codeberg.org/acme/shop/src/commit/C/a.ts#L2-L4'],
  ['ssh://git@git.example.test:2222/acme/shop.git', 'https://git.example.test/acme/shop/src/commit/C/a.ts#L2-L4'],
  ['http://t0ken@git.example.test:3000/acme/shop', 'http://git.example.test:3000/acme/shop/src/commit/C/a.ts#L2-L4'],
  ['work:acme/shop', 'https://example.test/lab/acme/shop/-/blob/C/a.ts#L2-4'],
  ['https://work/lab/acme/shop', 'https://example.test/lab/acme/shop/-/blob/C/a.ts#L2-4'],
  ['https://github.com.example.test/acme/shop', undefined],
  ['https://me:pa/ss@github.com/acme/shop', undefined],
  ['git@github.com:../shop', undefined],
  ['/srv/git/shop.git', undefined],
])('the remote %s links to %s', (remote, url) => {
  expect(linksFor(remote, 'C', '', FORGES)?.lines('a.ts', { line: 2, end_line: 4 })).toBe(url);
});

test('a root below the top links by its whole path, on a forge of the settings', async () => {
  const shop = await openShop();
  const [root, env] = [join(shop.root, 'web app'), scratchEnv()];
  mkdirSync(root);
  writeFileSync(join(root, 'é#(1).md'), Buffer.from('\uFEFFone\r\ntwo\r\n', 'utf16le'));
  git(shop.root, 'add', '-A');
  git(shop.root, 'commit', '-qm', 'Second');
  git(shop.root, 'remote', 'add', 'origin', 'git@git.example.test:acme/shop.git');
  saveSettings(env, { forges: FORGES });
  const call = (tool: string, args: object) =>
    JSON.parse(sextant(root, ['--root', root, 'call', tool, JSON.stringify(args), '--json'], { env }).stdout);
  const { review } = call('submit_review', {
    title: 'T',
    summary: 'S',
    comments: [{ file: 'é#(1).md', line: 2, body: 'B' }],
  });
  const url = `https://git.example.test/acme/shop/src/commit/${review.commit}/web%20app/%C3%A9%23%281%29.md?display=source#L2`;
  expect(call('get_review', { id: review.id })).toMatchObject({
    commit_pushed: false,
    comments: [{ url, code: { from: 'commit', lines: ['two'] } }],
  });
});

test('among repeated lines, a comment is where it was put until something changes', async () => {
  const shop = await openShop('-- a.txt --\na\nb\na\nb\nb\n');
  await shop.edit('a.txt', () => 'b\na\na\nb\na\n');
  const id = await shop.submit([1, 2, 3, 4, 5].map((line) => ({ file: 'a.txt', line, body: 'B' })));
  const places = (await shop.comments(id)).map(({ now }: { now: object }) => now);
  expect(places).toMatchObject([1, 2, 3, 4, 5].map((line) => ({ state: 'unchanged', line })));
});
