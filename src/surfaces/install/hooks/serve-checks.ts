/** Makes a client's MCP entry serve `checks`. Invariant: only what was added here is taken back. */
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../../workspace/input-error.js';
import { addTo, removeFrom, type Addition } from '../addition.js';
import type { Client } from '../client.js';
import { isRemote, localEntryOf, SERVER_NAME, valuesOf } from '../entry.js';
import { edit, valueAt } from '../formats/format.js';
import { readTextFile } from '../formats/text-file.js';
import { installIn, uninstallFrom, type Done, type Job } from '../install.js';
import { USER } from '../places.js';
import { CLAIM, claimOn, dropReceipt, keepReceipt } from '../receipts.js';
import { entryIn, entryPathOf, filesWithEntry, presenceOf } from '../server-files.js';
import { teamEntryOf } from '../team/entry.js';

export const CHECKS = 'checks';
const FLAG = '--toolsets';

function toolsetsOf(entry: unknown): string[] {
  return valuesOf(localEntryOf(entry)?.flags ?? [], FLAG).flatMap((list) => list.split(',').map((name) => name.trim()));
}

function withChecks(args: readonly string[]): string[] {
  const at = args.findIndex((word, index) => word.startsWith(`${FLAG}=`) || args[index - 1] === FLAG);
  return at < 0 ? [...args, FLAG, CHECKS] : args.map((word, index) => (index === at ? `${word},${CHECKS}` : word));
}

function withoutChecks(args: readonly string[]): string[] {
  return args.flatMap((word, at) => {
    if (word === FLAG) return args[at + 1] === CHECKS ? [] : word;
    const prefix = word.startsWith(`${FLAG}=`) ? `${FLAG}=` : '';
    if (prefix === '' && args[at - 1] !== FLAG) return word;
    const others = word
      .slice(prefix.length)
      .split(',')
      .filter((name) => name !== CHECKS);
    return others.length === 0 ? [] : prefix + others.join();
  });
}

/** Touches only the list of toolsets, since the entry may be the user's own work. */
function toolsetAddition(client: Client): Addition {
  const [{ format }, path] = [client.files.servers, [...entryPathOf(client), 'args']];
  const changed = (text: string, change: (args: readonly string[]) => string[]): string => {
    const args = valueAt(format.parse(text), path);
    return Array.isArray(args) ? edit(format, text, path, change(args.map(String))) : text;
  };
  return {
    name: CHECKS,
    blank: format.blank,
    add: (text) => changed(text, withChecks),
    remove: (text) => changed(text, withoutChecks),
  };
}

/** As JSON keeps it, whichever parser made its tables. */
function plain(entry: unknown): unknown {
  return JSON.parse(JSON.stringify(entry ?? null));
}

function isClaimed(path: string, entry: unknown): boolean {
  return isDeepStrictEqual(claimOn(path)?.entry, plain(entry));
}

function userEntriesOf(client: Client, { machine }: Job): unknown[] {
  return filesWithEntry(client, USER, machine)
    .filter((path) => presenceOf(client, path) === 'there')
    .map((path) => entryIn(client, readTextFile(path).text));
}

/** A project's entry hides the user's, so it starts with the same toolsets. */
function inheritedToolsets(client: Client, job: Job): string[] {
  return userEntriesOf(client, job).flatMap(toolsetsOf);
}

export function serveChecks(client: Client, path: string, job: Job): Done {
  const file = readTextFile(path);
  const entry = entryIn(client, file.text);
  // A new entry of the project would hide the user's, and take the client off its team server.
  if ([entry ?? userEntriesOf(client, job)].flat().some((each) => teamEntryOf(each)))
    return { outcome: 'absent', notes: [`A team server does not serve ${CHECKS}; the hooks still report findings.`] };
  if (entry === undefined || isClaimed(path, entry)) {
    const toolsets = new Set(entry ? toolsetsOf(entry) : [...inheritedToolsets(client, job), CHECKS]);
    const flags = { [FLAG]: [...toolsets].join() };
    const selection = { scope: job.owner.scope, only: undefined, root: undefined, dryRun: job.dryRun };
    const done = installIn(client, path, { ...selection, profile: undefined, flags, reset: false }, job);
    if (!job.dryRun) keepReceipt(path, { entry: plain(entryIn(client, readTextFile(path).text)) }, CLAIM);
    return done;
  }
  if (isRemote(entry)) return { outcome: 'absent', notes: [`The server is remote; start it with ${FLAG} ${CHECKS}.`] };
  if (!localEntryOf(entry))
    throw new InputError('bad_file', `has an entry named ${SERVER_NAME} that does not start \`sextant mcp\``);
  if (toolsetsOf(entry).some((name) => name === CHECKS || name === 'all')) return { outcome: 'unchanged', notes: [] };
  const outcome = addTo(file, toolsetAddition(client), job);
  if (!job.dryRun) keepReceipt(path, {}, CLAIM);
  return { outcome, notes: [] };
}

/** For a file that has a claim on it. */
export function takeBackChecks(client: Client, path: string, job: Job): Done {
  const file = readTextFile(path);
  if (isClaimed(path, entryIn(client, file.text))) return uninstallFrom(client, path, job);
  const outcome = removeFrom(file, toolsetAddition(client), job);
  if (!job.dryRun) dropReceipt(path, CLAIM);
  return { outcome, notes: [] };
}
