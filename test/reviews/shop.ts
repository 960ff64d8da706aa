/** A committed project to review. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openProject } from '../support/ask.js';
import { git } from '../support/txtar.js';

export const SECRET = `x7Kq${'2mVb9RtL4wZc8NpD'}`;

const SHOP = `
-- src/cart.ts --
export function total(prices: number[]): number {
  let sum = 0;
  for (let at = 1; at < prices.length; at++) {
    sum += prices[at];
  }
  return sum;
}

export const apiKey = '${SECRET}';
export const currency = 'EUR';
-- srcs/other.ts --
export const other = 1;
-- .gitignore --
local.txt
-- local.txt --
mine
`;

export const FIX = 'Start at zero.\n\n```ts\n  for (let at = 0; at < prices.length; at++) {\n```';
export const OFF_BY_ONE = {
  file: 'src/cart.ts',
  line: 3,
  severity: 'high',
  category: 'correctness',
  body: 'Skips the first price.',
  suggestion: FIX,
};

export async function openShop(archive = SHOP) {
  const shop = await openProject(archive, { useGit: true });
  git(shop.root, 'commit', '-qm', 'First');
  return {
    ...shop,
    head: git(shop.root, 'rev-parse', 'HEAD').trim(),
    async edit(path: string, change: (text: string) => string) {
      writeFileSync(join(shop.root, path), change(readFileSync(join(shop.root, path), 'utf8')));
      await shop.refresh();
    },
    submit: async (comments: object[], more = {}): Promise<string> =>
      (await shop.data('submit_review', { title: 'Cart', summary: 'One bug.', comments, ...more })).review.id,
    comments: async (id: string, more = {}) =>
      (await shop.data('get_review', { id, max_tokens: 20_000, ...more })).comments,
  };
}

export function storedBytes() {
  return readFileSync(join(process.env.SEXTANT_DATA_DIR!, 'records.db'), 'latin1');
}
