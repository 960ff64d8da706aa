/**
 * Remembers what taking an addition out of a file cannot tell: whether the file, its folders and an empty table were
 * there before, and how they were spaced.
 *
 * Invariant: a receipt is a nicety. One that is lost or damaged, or whose file has changed since, costs only that.
 */
import { existsSync, mkdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { settingsFolder } from '../../storage/folders.js';
import { pathWithin } from '../../workspace/paths.js';
import { sha256Of } from '../../workspace/strings/sha256.js';
import { splice, type Span } from './formats/comma-list.js';
import { targetOf, type TextFile } from './formats/text-file.js';

export interface Receipt {
  readonly existed: boolean;
  /** The outermost folder that had to be created. */
  readonly newFolder?: string | undefined;
  /** Turns the text that a removal leaves into the original, whose hash it has. The settings themselves are not kept. */
  readonly repair: Span & { readonly text: string; readonly hash: string };
}

/** That installing hooks made a client serve `checks`, and the entry if it had to add one. */
export interface Claim {
  readonly entry?: unknown;
}

export const CLAIM = 'claim';

function hashOf(text: string): string {
  return sha256Of(text, 32);
}

/** `name` tells several additions to one file apart. */
function receiptPath(path: string, name?: string): string {
  return join(settingsFolder(), 'installed', `${hashOf(targetOf(path))}${name ? `-${name}` : ''}.json`);
}

function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function outermostMissing(folder: string): string | undefined {
  return existsSync(folder) || dirname(folder) === folder ? undefined : (outermostMissing(dirname(folder)) ?? folder);
}

/** Made before the file is written. `left` is what removing the addition again would leave of it. */
export function receiptFor({ path, bytes, text }: TextFile, left: string): Receipt {
  let [start, tail] = [0, 0];
  const shorter = Math.min(text.length, left.length);
  while (start < shorter && text[start] === left[start]) start++;
  while (tail < shorter - start && text.at(-1 - tail) === left.at(-1 - tail)) tail++;
  const repair = { start, end: left.length - tail, text: text.slice(start, text.length - tail), hash: hashOf(text) };
  return { existed: bytes !== undefined, newFolder: outermostMissing(dirname(path)), repair };
}

export function keepReceipt(path: string, receipt: Receipt | Claim, name?: string): void {
  quietly(() => {
    const file = receiptPath(path, name);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, JSON.stringify(receipt), { mode: 0o600 });
  });
}

function receiptOf(path: string, name?: string): Receipt | undefined {
  return quietly(() => JSON.parse(readFileSync(receiptPath(path, name), 'utf8')) as Receipt);
}

export function claimOn(path: string): Claim | undefined {
  return quietly(() => JSON.parse(readFileSync(receiptPath(path, CLAIM), 'utf8')) as Claim);
}

/** What the file was before the addition, if nothing else has changed since. No text means no file. */
export function originalOf(
  path: string,
  left: string,
  name?: string,
): { readonly text: string | undefined } | undefined {
  return quietly(() => {
    const receipt = receiptOf(path, name);
    if (!receipt) return undefined;
    const text = splice(left, receipt.repair, receipt.repair.text);
    return hashOf(text) === receipt.repair.hash ? { text: receipt.existed ? text : undefined } : undefined;
  });
}

/** Also removes the folders that were created for the file, if they are empty. */
export function dropReceipt(path: string, name?: string): void {
  const [file, newFolder] = [receiptPath(path, name), receiptOf(path, name)?.newFolder];
  quietly(() => {
    rmSync(file);
    rmdirSync(dirname(file));
    rmdirSync(settingsFolder());
  });
  quietly(() => {
    for (let folder = dirname(path); newFolder && pathWithin(newFolder, folder) !== undefined; folder = dirname(folder))
      rmdirSync(folder);
  });
}
