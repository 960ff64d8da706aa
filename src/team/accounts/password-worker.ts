/** Works out argon2id hashes, off the thread that answers requests. */
import { randomBytes } from 'node:crypto';
import { parentPort } from 'node:worker_threads';
import { argon2id, argon2Verify } from 'hash-wasm';

/** With `hash`, the answer is whether the password fits it. Without, it is a new hash. */
export interface PasswordTask {
  readonly password: string;
  readonly hash?: string;
}

// OWASP's minimum: 19 MiB, two passes, one lane. A hash names its own, so these can be raised.
const COST = { memorySize: 19_456, iterations: 2, parallelism: 1, hashLength: 32 };

async function answer({ password, hash }: PasswordTask): Promise<void> {
  const result = await (hash === undefined
    ? argon2id({ ...COST, password, salt: randomBytes(16), outputType: 'encoded' })
    : argon2Verify({ password, hash }));
  parentPort?.postMessage(result, []);
}

// A rejection ends the thread, which is how the task fails.
parentPort?.on('message', (task: PasswordTask) => void answer(task));
