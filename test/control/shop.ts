import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { openProject } from '../support/ask.js';
import { git } from '../support/txtar.js';

export const SHOP = `
-- .sextant.yaml --
contracts:
  - name: order file
    symbols: [src/order.ts:Order, src/order.ts:LegacyOrder]
    version_constants: src/order.ts:FORMAT
    persistence: [src/store.ts:FileStore.put]
    tests: [test/golden/]
-- README.md --
# Shop
## Orders
Call \`encodeOrder\` before saving.
-- src/order.ts --
/** Orders, and their form on disk. */
import { clamp } from './math';
export const FORMAT = 3;
export const SCHEMA_VERSION = 2;
export interface Order { id: string; count: number }
/** Writes one order. */
export function encodeOrder(order: Order): string {
  return JSON.stringify({ format: FORMAT, count: clamp(order.count) });
}
export function decodeOrder(text: string): Order {
  return JSON.parse(text);
}
export function serializeLabel(order: Order, printer) {
  return printer.print(order.id);
}
-- src/math.ts --
import { LIMIT } from './limits';
export function clamp(count: number) {
  return Math.min(count, LIMIT);
}
-- src/limits.ts --
export const LIMIT = 9;
-- src/store.ts --
import { decodeOrder, encodeOrder, serializeLabel, type Order } from './order';
export interface Store {
  put(order: Order): void;
}
export class FileStore implements Store {
  put(order: Order) {
    encodeOrder(order);
    serializeLabel(order, console);
  }
  load(text: string) {
    return decodeOrder(text);
  }
}
-- src/checkout.ts --
import type { Store } from './store';
export function checkout(store: Store) {
  store.put({ id: 'a', count: 1 });
}
-- src/main.ts --
import { checkout } from './checkout';
export function main(store) {
  checkout(store);
}
-- test/order.test.ts --
import { test } from 'vitest';
import { encodeOrder } from '../src/order';
test('encodes', () => {
  encodeOrder({ id: 'a', count: 1 });
});
-- test/golden/order.json --
{}
-- vendor/lib.js --
export const lib = 1;
`;

export async function openShop(archive = SHOP, useGit = true) {
  const shop = await openProject(archive, { useGit });
  const { root, data, refresh } = shop;
  const commit = () => void (git(root, 'add', '-A'), git(root, 'commit', '-qm', 'work'));
  if (useGit) commit();
  const write = (path: string, content: string | Uint8Array) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
    return refresh();
  };
  return {
    ...shop,
    commit,
    write,
    edit: (path: string, old: string, text: string) =>
      write(path, readFileSync(join(root, path), 'utf8').replace(old, text)),
    start: (allowed_files: string[], more = {}) =>
      data('start_controlled_change', { description: 'Change orders', allowed_files, ...more }),
    finish: ({ intent_id }, more = {}) => data('finish_controlled_change', { intent_id, ...more }),
    context: (args = {}) => data('get_implementation_context', { max_tokens: 20_000, ...args }),
  };
}
