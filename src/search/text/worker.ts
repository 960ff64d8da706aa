/** The thread that runs text jobs. A job that throws ends it. */
import { parentPort, workerData } from 'node:worker_threads';
import { JOBS, type JobRequest, type Pulse } from './jobs.js';

parentPort?.on('message', ({ name, input }: JobRequest) => {
  parentPort?.postMessage(JOBS[name](input, workerData as Pulse));
});
