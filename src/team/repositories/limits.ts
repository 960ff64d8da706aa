/** Keeps one repository from filling a worker's disk, or its time. */
import { lstat, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { streamGit } from '../../workspace/git.js';
import { InputError } from '../../workspace/input-error.js';
import type { Checkout } from '../snapshots/checkout.js';
import type { SourceSettings } from './source-settings.js';

const MIN_PAUSE_MS = 200;

function tooLarge(what: string): InputError {
  return new InputError('sync_failed', `${what}, which is the limit that this server's operator has set.`);
}

/** `work` is aborted when `signal` is, or with the reason that it hands to `stop`. */
async function stoppable<Result>(
  signal: AbortSignal,
  work: (signal: AbortSignal, stop: (reason: unknown) => void) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const own = AbortSignal.any([signal, controller.signal]);
  try {
    return await work(own, (reason) => controller.abort(reason));
  } catch (error) {
    throw own.aborted ? own.reason : error;
  }
}

export function withinTime<Result>(
  limitMs: number,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  return stoppable(signal, (own, stop) => {
    const timer = setTimeout(() => stop(tooLarge(`It took more than ${limitMs / 1000} seconds`)), limitMs);
    return work(own).finally(() => clearTimeout(timer));
  });
}

/** Git renames and deletes files meanwhile. */
async function bytesUnder(folder: string): Promise<number> {
  const paths = await readdir(folder, { recursive: true }).catch(() => []);
  let bytes = 0;
  for (const path of paths) bytes += (await lstat(join(folder, path)).catch(() => undefined))?.size ?? 0;
  return bytes;
}

/** Git has no limit on what it fetches, so its folder is measured while `fetch` runs. */
export function withinSize<Result>(
  { gitFolder }: Checkout,
  { maxBytes }: SourceSettings,
  signal: AbortSignal,
  fetch: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const measure = async (): Promise<void> => {
    if ((await bytesUnder(gitFolder)) > maxBytes) throw tooLarge(`Its history is over ${maxBytes / 1e6} MB`);
  };
  return stoppable(signal, async (own, stop) => {
    const fetched = new AbortController();
    const watch = async (): Promise<void> => {
      for (;;) {
        await delay(MIN_PAUSE_MS, undefined, { signal: fetched.signal });
        await measure().catch(stop);
      }
    };
    const watching = watch().catch(() => {});
    const result = await fetch(own).finally(() => (fetched.abort(), watching));
    await measure();
    return result;
  });
}

/** A few small objects can name billions of files, so a revision is counted before it is checked out. */
export async function treeWithinLimits(
  { root }: Checkout,
  revision: string,
  { maxBytes, maxFiles }: SourceSettings,
  signal: AbortSignal,
): Promise<void> {
  let [entries, bytes, rest] = [0, 0, ''];
  for await (const text of streamGit(root, ['ls-tree', '-r', '-t', '-l', '-z', revision], { signal })) {
    const records = (rest + text).split('\0');
    rest = records.pop() ?? '';
    for (const record of records) {
      const [, size, path = ''] = /^\d+ \w+ \w+ +(\S+)\t(.*)$/s.exec(record) ?? [];
      // Names count too, since they can be as long as files.
      bytes += (Number(size) || 0) + path.length;
      if (++entries > maxFiles) throw tooLarge(`It has more than ${maxFiles} files and folders`);
      if (bytes > maxBytes) throw tooLarge(`Its files are over ${maxBytes / 1e6} MB`);
    }
  }
}
