/** Works out one argon2id hash, off the thread that answers requests. */
import { randomBytes } from 'node:crypto';
import { parentPort, workerData } from 'node:worker_threads';
import { argon2id, argon2Verify } from 'hash-wasm';

/** With `hash`, the answer is whether the password fits it. Without, it is a new hash. */
export interface PasswordTask {
  readonly password: string;
  readonly hash?: string;
}

// OWASP's minimum: 19 MiB, two passes, one lane. A hash names its own, so these can be raised.
const COST = { memorySize: 19_456, iterations: 2, parallelism: 1, hashLength: 32 };

const { password, hash } = workerData as PasswordTask;
const answer = await (hash === undefined
  ? argon2id({ ...COST, password, salt: randomBytes(16), outputType: 'encoded' })
  : argon2Verify({ password, hash }));
parentPort?.postMessage(answer, []);
