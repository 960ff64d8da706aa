import type { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import { WorkerPool } from '../../src/indexer/worker-pool.js';

// Four of these are more than a thread may parse in one update and be kept.
const JOB = { language: 'typescript', dialect: 'ts', text: `// ${'x'.repeat(600_000)}\n` };

function watchedPool() {
  const pool = new WorkerPool('extraction-worker.js');
  const threads: Worker[] = [];
  const onStart = (thread: Worker) => threads.push(thread);
  process.on('worker', onStart);
  onTestFinished(async () => {
    process.off('worker', onStart);
    await Promise.all(threads.map((thread) => thread.terminate()));
  });
  const update = async (files: number) => {
    for (let file = 0; file < files; file++) expect(await pool.run(JOB)).toMatchObject({ errorLines: [] });
    pool.shrink();
  };
  return { threads, update };
}

test('a run of edits keeps one parser thread, however much they add up to', async () => {
  const { threads, update } = watchedPool();
  for (let edit = 0; edit < 10; edit++) await update(1);
  expect(threads).toHaveLength(1);
});

test('a thread that has parsed much in one update is replaced', async () => {
  const { threads, update } = watchedPool();
  await update(4);
  expect(threads).toHaveLength(1);
  await update(1);
  expect(threads).toHaveLength(2);
});
