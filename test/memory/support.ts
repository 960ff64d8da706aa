import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { recordsOf } from '../../src/analysis/records.js';
import { localCaller } from '../../src/app/caller.js';
import type { Switch, ToolForOne } from '../../src/toolkit/tool.js';
import { openProject, toolNamed } from '../support/ask.js';
import { temporaryFolder } from '../support/txtar.js';

export const CART = `
-- src/cart.ts --
export class Cart {
  total(prices: number[]): number {
    const sum = prices.reduce((all, price) => all + price, 0);
    return Math.round(sum * 100) / 100;
  }
}
export function open(): void {}
export function parsePrice(text: string): number {
  return Number(text.replace('$', ''));
}
-- src/other.ts --
export function parsePrice(): void {}
export function unrelatedWork(): void {}
`;

export const triple = (subject: string, predicate: string, object: string, more = {}) => ({
  subject,
  predicate,
  object,
  ...more,
});

type Said = { subject: string; predicate: string; object: string };
export const statements = (facts: Said[]) =>
  facts.map(({ subject, predicate, object }) => `${subject} ${predicate} ${object}`);

/** A project with a store and settings of its own. */
export async function openMemory(archive = CART) {
  const [data, settings] = [temporaryFolder(), temporaryFolder()];
  vi.stubEnv('SEXTANT_DATA_DIR', data);
  vi.stubEnv('SEXTANT_CONFIG_DIR', settings);
  onTestFinished(() => void vi.unstubAllEnvs());
  const opened = await openProject(archive);
  const { project, root } = opened;
  const answer = (
    tool: string | ToolForOne,
    args: object,
    { session = 'one', format = 'json', off = [] as Switch[] } = {},
  ) =>
    ((typeof tool === 'string' ? toolNamed(tool) : tool) as ToolForOne).prepare(
      args,
      format as 'json',
    )({
      project,
      snapshot: opened.snapshot(),
      caller: localCaller({ session, client: 'test' }, new Set(off)),
      wait: (work: (report: () => void) => unknown) => work(() => {}),
    } as never);
  const call = async (...given: Parameters<typeof answer>) => JSON.parse(JSON.stringify((await answer(...given)).data));
  return {
    ...opened,
    call,
    records: recordsOf(project),
    text: async (tool: string, args: object, options = {}) =>
      (await answer(tool, args, { ...options, format: 'text' })).text,
    save: (...triples: object[]) => call('upsert_graph_triples', { triples }),
    recall: (query: string, more = {}) => call('recall_context', { query, memory_scope: 'repository', ...more }),
    configure: (values: object) => writeFileSync(join(settings, 'settings.json'), JSON.stringify(values)),
    storeFile: join(data, 'records.db'),
    storeBytes: () => readFileSync(join(data, 'records.db'), 'latin1'),
    edit: async (path: string, change: (text: string) => string) => {
      mkdirSync(join(root, path, '..'), { recursive: true });
      writeFileSync(join(root, path), change(readFileSync(join(root, path), { encoding: 'utf8', flag: 'a+' })));
      await opened.refresh();
    },
  };
}

/** Moves the clock alone, for this test. */
export function laterBy(milliseconds: number) {
  const now = Date.now();
  vi.useFakeTimers({ toFake: ['Date'], now: now + milliseconds });
  onTestFinished(() => void vi.useRealTimers());
}
