import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { IndexedRepository } from '../../src/app/indexed-repository.js';
import { describeTool } from '../../src/app/tools/tool-description.js';
import { StaleSourceError } from '../../src/graph/source-lines.js';
import { Database } from '../../src/storage/database.js';
import { dataFolder } from '../../src/storage/folders.js';
import { defineWritingTool } from '../../src/toolkit/define-tool.js';
import { CONTROL_TOOLS } from '../../src/toolsets/control/index.js';
import { toolNamed } from '../support/ask.js';
import { unpack } from '../support/txtar.js';
import { scratchEnv, sextant } from '../surfaces/built.js';
import { openShop } from './shop.js';

function openRepository() {
  const repository = new IndexedRepository(unpack('-- a.ts --\n'), { cacheFolder: false, watch: false });
  onTestFinished(() => repository.close());
  return repository;
}

const callOf = (plan, commit) =>
  defineWritingTool({ name: 'write', toolset: 'control', title: '', description: '', input: {}, plan, commit }).prepare(
    {},
    'text',
  );

test('only the tools that write say so', () => {
  expect(CONTROL_TOOLS.map((tool) => describeTool(tool).readOnly)).toEqual([true, false, false]);
});

test('a call that is retried, before or after its write, writes once', async () => {
  const counts = { plans: 0, commits: 0, attempts: 0 };
  const call = callOf(
    async () => {
      if (++counts.plans < 2) throw new StaleSourceError('a.ts');
    },
    async () => [{ text: `write ${++counts.commits}`, data: {} }],
  );
  const { text } = await openRepository().answer(async (context) => {
    const answer = await call(context);
    if (++counts.attempts < 2) throw new StaleSourceError('a.ts');
    return answer;
  }, {});
  expect([text, counts]).toEqual(['write 1', { plans: 2, commits: 1, attempts: 2 }]);
});

test('nothing is written for a caller who left during the plan', async () => {
  const caller = new AbortController();
  let commits = 0;
  const call = callOf(
    async () => caller.abort(new Error('left')),
    async () => [{ text: `${++commits}`, data: {} }],
  );
  await expect(openRepository().answer(call, { signal: caller.signal })).rejects.toThrow('left');
  expect(commits).toBe(0);
});

test('nor for one who left while the records were locked', async () => {
  const repository = openRepository();
  const start = (description: string, signal?: AbortSignal) =>
    repository.answer(
      toolNamed('start_controlled_change').prepare({ description, allowed_files: ['a.ts'] }, 'json') as never,
      { signal },
    );
  await start('first');
  const other = Database.openDurable(join(dataFolder(), 'records.db'), 0);
  other.begin('write');
  const caller = new AbortController();
  const abandoned = start('second', caller.signal);
  await sleep(500);
  caller.abort(new Error('left'));
  other.close();
  await expect(abandoned).rejects.toThrow('left');
  expect((await start('third')).data.overlaps).toMatchObject([{ description: 'first' }]);
});

test('an intent and its digests carry from one process to the next, and root chooses the repository', async () => {
  const shop = await openShop();
  const env = scratchEnv({ SEXTANT_DATA_DIR: dataFolder() });
  const call = (cwd: string, tool: string, args: object) =>
    JSON.parse(sextant(cwd, ['call', tool, JSON.stringify(args), '--json'], { env }).stdout);
  const { intent_id } = call(shop.root, 'start_controlled_change', {
    description: 'x',
    allowed_files: ['src/math.ts'],
  });
  const there = call(join(shop.root, 'src'), 'get_implementation_context', { intent_id, root: shop.root });
  expect(there).toEqual(await shop.context({ intent_id }));
  expect(await shop.finish({ intent_id })).toMatchObject({ verdict: 'no_change' });
});
