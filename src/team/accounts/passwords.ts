/** Which passwords are taken, and their hashes. Invariant: no message quotes one. */
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { assetPath } from '../../languages/common/asset-path.js';
import { InputError } from '../../workspace/input-error.js';
import { TooManyAttempts } from './attempts.js';
import type { PasswordTask } from './password-worker.js';

const MIN_LENGTH = 12;
const MAX_LENGTH = 256;
// What must be left of a password once its obvious parts are taken out.
const MIN_DISTINCT = 5;
const OBVIOUS_WORDS = /p[a@][s$]{2}w[o0]rd|sextant|letmein|welcome|changeme|iloveyou|admin(?:istrator)?/g;
const RUNS = ['01234567890', 'abcdefghijklmnopqrstuvwxyz', 'qwertyuiop', 'asdfghjkl', 'zxcvbnm'];
const OBVIOUS_RUNS = new RegExp(
  RUNS.flatMap((run) => Array.from({ length: run.length - 2 }, (_, at) => runFrom(run.slice(at)))).join('|'),
  'g',
);
const MAX_WAITING = 100;
const BUSY_SECONDS = 10;
// Starting the thread costs more than a hash does, so it stays this long for the next.
const KEPT_IDLE_MS = 10_000;

/** A pattern for the first three characters of `run`, and as many of the next as follow. */
function runFrom(run: string): string {
  return run.slice(0, 3) + Array.from(run.slice(3)).reduceRight((rest, next) => `(?:${next}${rest})?`, '');
}

/** Keyboards differ in how they compose the same letter. */
function normalised(password: string): string {
  return password.toWellFormed().normalize('NFKC');
}

function lengthOf(password: string): number {
  // No character is composed of more, and normalising megabytes would hold up other requests.
  return password.length > MAX_LENGTH * 4 ? Infinity : Array.from(normalised(password)).length;
}

export function requireGoodPassword(password: string, email: string): void {
  const length = lengthOf(password);
  if (length < MIN_LENGTH || length > MAX_LENGTH)
    throw new InputError('weak_password', `A password must have ${MIN_LENGTH} to ${MAX_LENGTH} characters.`);
  const [mailbox = ''] = email.split('@');
  const rest = [email, ...(mailbox.length > 2 ? [mailbox] : [])]
    .reduce((text, known) => text.replaceAll(known, ''), normalised(password).toLowerCase())
    .replace(OBVIOUS_WORDS, '')
    .replace(OBVIOUS_RUNS, '');
  if (new Set(rest).size < MIN_DISTINCT)
    throw new InputError(
      'weak_password',
      'This password is little more than your email, a common word or a run of keys; try a few unrelated words.',
    );
}

let lastTask: Promise<unknown> = Promise.resolve();
let waiting = 0;
let idle: { readonly worker: Worker; readonly timer: NodeJS.Timeout } | undefined;

async function onThread(task: PasswordTask): Promise<unknown> {
  const worker = idle?.worker ?? new Worker(assetPath('password-worker.js'), { execArgv: [] });
  clearTimeout(idle?.timer);
  idle = undefined;
  worker.ref();
  worker.postMessage(task, []);
  const [answer] = (await once(worker, 'message')) as unknown[];
  worker.unref();
  const retire = (): void => {
    idle = undefined;
    void worker.terminate();
  };
  idle = { worker, timer: setTimeout(retire, KEPT_IDLE_MS).unref() };
  return answer;
}

/** One at a time, so that a flood of sign-ins takes one core and 19 MiB. */
function inTurn(task: PasswordTask): Promise<unknown> {
  if (waiting >= MAX_WAITING) return Promise.reject(new TooManyAttempts(BUSY_SECONDS));
  waiting += 1;
  const answer = lastTask.then(() => onThread(task)).finally(() => (waiting -= 1));
  lastTask = answer.catch(() => undefined);
  return answer;
}

export async function hashOfPassword(password: string): Promise<string> {
  return String(await inTurn({ password: normalised(password) }));
}

/** It does the same work without a hash, so that its time does not show whether an account exists. */
export async function isPasswordOf(password: string, hash: string | undefined): Promise<boolean> {
  if (lengthOf(password) > MAX_LENGTH) return false;
  return (await inTurn({ password: normalised(password), ...(hash && { hash }) })) === true;
}
