import { parentPort } from 'node:worker_threads';
import { extractFacts, type ExtractionJob } from './extraction.js';

let queue = Promise.resolve();

// Replies go out in the order of the jobs, which is how the pool matches them.
parentPort?.on('message', (job: ExtractionJob) => {
  queue = queue.then(async () => {
    const result = await extractFacts(job);
    const buffers = 'failure' in result ? [] : [result.surface.buffer, result.bodies.buffer, result.symbols.buffer];
    parentPort?.postMessage(result, buffers as ArrayBuffer[]);
  });
});
