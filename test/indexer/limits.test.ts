import { expect, onTestFinished, test, vi } from 'vitest';
import { FactStore } from '../../src/indexer/fact-store.js';
import { FileReader } from '../../src/indexer/file-reader.js';
import { Pacer } from '../../src/indexer/progress.js';
import { workerPool } from '../../src/indexer/worker-pool.js';
import { DEFAULT_CONFIG } from '../../src/workspace/config.js';
import { textsOnDisk } from '../../src/workspace/texts.js';
import { temporaryFolder } from '../support/txtar.js';

test('more source files than the limit are refused with the remedy, before any is read', async () => {
  const bare = { size: 1, mtimeMs: 0, ctimeMs: 0, isSettled: true };
  const candidates = Array.from({ length: 250_001 }, (_, n) => ({ path: `f${n}.py`, bare, previous: undefined }));
  const reader = new FileReader(textsOnDisk(temporaryFolder()), DEFAULT_CONFIG, new FactStore(undefined));
  await expect(reader.readAll(candidates, new Pacer(new AbortController().signal), () => {})).rejects.toThrow(
    'There are 250001 source files, and the limit is 250000; narrow them with include or exclude',
  );
});

test('a parser that does not finish costs its file, and the files behind it are parsed', async () => {
  const job = { language: 'python', dialect: 'py', text: 'def run(): ...\n' };
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const [stuck, waiting] = [workerPool.run(job), workerPool.run(job)];
  vi.advanceTimersByTime(60_000);
  expect(await stuck).toEqual({ failure: 'the parser did not finish' });
  expect(await waiting).toMatchObject({ errorLines: [] });
});

test('a worker that crashes costs its file, and the files behind it are parsed', async () => {
  const [crashed, waiting] = ['no such language', 'python'].map((language) =>
    workerPool.run({ language, dialect: 'py', text: '' }),
  );
  expect(await crashed).toEqual({ failure: 'No language is called no such language.' });
  expect(await waiting).toMatchObject({ errorLines: [] });
});
