/** `sextant mcp install` and `uninstall`. Invariant: one client's broken file stops no other client. */
import { existsSync } from 'node:fs';
import { selectToolsets } from '../../app/tools/catalog.js';
import { counted } from '../../app/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { isTooWide, isWorktreeTop, resolveRoot, usableRoot } from '../../workspace/root.js';
import { secretFileOf } from '../remote/credentials.js';
import { addTo, removeFrom, settingAt, type Outcome, type Writing } from './addition.js';
import type { Client, Scope } from './client.js';
import { CLIENTS } from './clients.js';
import { entryFor, isRemote, isSwitchedOff, localEntryOf, SERVER_NAME, valuesOf, type ServerFlags } from './entry.js';
import { isTable, type Table } from './formats/format.js';
import { readTextFile, targetOf } from './formats/text-file.js';
import { isTransient, thisInstallation } from './installation.js';
import { Machine } from './machine.js';
import { clientsNamed, commandLine, isInstalled, pathsOf, rootSourceOf, shown, USER, type Owner } from './places.js';
import { CLAIM, claimOn, dropReceipt, keepReceipt } from './receipts.js';
import { faultOf, tableOf, verbFor, type Report, type Row } from './report.js';
import { entryIn, entryPathOf, filesForEntry, filesWithEntry, unreadableBy } from './server-files.js';
import { LAUNCHER_NOTE, teamEntryFor, teamEntryOf } from './team/entry.js';

export interface Selection {
  readonly scope: Scope;
  readonly only: readonly string[] | undefined;
  /** As `--root` spells it. */
  readonly root: string | undefined;
  readonly dryRun: boolean;
}

export interface InstallOptions extends Selection {
  /** Toolsets. Undefined keeps those of an entry that is there. */
  readonly profile: readonly string[] | undefined;
  readonly flags: ServerFlags;
  /** A team server to use. Undefined keeps that of an entry that is there. */
  readonly server?: string | undefined;
  /** Whether to drop what was added to an entry by hand. */
  readonly reset: boolean;
}

export interface Job extends Writing {
  readonly machine: Machine;
}

export interface Result extends Row {
  readonly outcome: Outcome | 'failed' | 'skipped';
}

export type Done = Pick<Row, 'notes'> & { readonly outcome: Outcome };

const NO_CHAT_ID = "cannot send a chat's id, which a team server needs";

export function ownerOf({ scope, root: written }: Selection): Owner {
  if (scope === 'user') return USER;
  const root = resolveRoot(written, process.cwd());
  // In the home folder, a project's files are the user's.
  if (isTooWide(root)) throw new InputError('bad_root', `${root} is not a project; leave out --scope project.`);
  return { scope, root };
}

export function resultOf(client: Client, path: string, { machine, dryRun }: Job, work: () => Done): Result {
  try {
    const { outcome, notes } = work();
    return { outcome, cells: [client.title, `${verbFor(outcome, dryRun)} ${shown(path, machine)}`], notes };
  } catch (error) {
    const cells = [client.title, `left alone: ${shown(path, machine)} ${faultOf(error)}`];
    return { outcome: 'failed', cells, notes: [] };
  }
}

export function reportOf(results: readonly Result[], closing: readonly string[]): Report {
  const failed = results.filter(({ outcome }) => outcome === 'failed');
  const causes = failed.map(({ cells }) => cells[1]?.replace('left alone: ', '')).join('; ');
  return {
    text: [...tableOf(results), ...closing].join('\n'),
    failure:
      failed.length > 0
        ? `${counted(failed.length, 'file')} left alone: ${causes}. Mend that, and run this again.`
        : undefined,
  };
}

/** The entry that is there, or an empty one. Another server that goes by the name is not Sextant's to replace. */
function ownEntry(entry: unknown, reset: boolean): Table {
  if (entry === undefined || reset) return {};
  const startsNothing = isTable(entry) && entry.command === undefined && !isRemote(entry);
  if (isTable(entry) && (startsNothing || localEntryOf(entry) || teamEntryOf(entry))) return entry;
  const kind = isRemote(entry) ? 'a remote server' : 'another server';
  throw new InputError('bad_file', `has ${kind} named ${SERVER_NAME}, which only --reset replaces`);
}

/** Whether links make it another client's file too, which would not expand this client's variables. */
function isShared(client: Client, path: string, { owner, machine }: Job): boolean {
  const others = CLIENTS.filter((other) => other !== client);
  const paths = others.flatMap((other) => pathsOf(other, other.files.servers, owner, machine));
  return paths.map(targetOf).includes(targetOf(path));
}

/** The `--root` to write. Undefined leaves the entry's own, or none. */
function rootFlagOf(
  client: Client,
  path: string,
  old: Table,
  pinned: string | undefined,
  job: Job,
): string | undefined {
  const { owner } = job;
  const source = rootSourceOf(client, owner.scope);
  if (source === 'none') return pinned;
  // The server would look for the git worktree around its working folder.
  if (source === 'working-folder')
    return owner.scope === 'project' && !isWorktreeTop(owner.root) ? owner.root : undefined;
  if (isShared(client, path, job)) return owner.scope === 'project' ? owner.root : undefined;
  return valuesOf(localEntryOf(old)?.flags ?? [], '--root').length > 0 ? undefined : source.variable;
}

export function installIn(client: Client, path: string, options: InstallOptions, job: Job): Done {
  const [{ format }, key, { scope }] = [client.files.servers, entryPathOf(client), job.owner];
  const file = readTextFile(path);
  const old = ownEntry(entryIn(client, file.text), options.reset);
  const flags = { ...options.flags, '--root': rootFlagOf(client, path, old, options.root, job) };
  const server = options.server ?? teamEntryOf(old)?.server;
  const entry =
    server === undefined
      ? entryFor(client.entries.local, thisInstallation(), flags, old)
      : teamEntryFor(client, thisInstallation(), server, flags, old);
  const outcome = addTo(file, settingAt(format, key, entry), job);
  // What the user has asked for is no longer for `hooks uninstall` to take back.
  if (!job.dryRun && claimOn(path)) {
    if (options.profile || options.reset || options.server) dropReceipt(path, CLAIM);
    else keepReceipt(path, {}, CLAIM);
  }

  const { words = [], flags: written = [] } = localEntryOf(entry) ?? {};
  const unreadable = unreadableBy(client, file);
  const isRootless =
    server === undefined && rootSourceOf(client, scope) === 'none' && valuesOf(written, '--root').length === 0;
  const notes = [
    job.dryRun &&
      outcome !== 'unchanged' &&
      (isRemote(entry) ? `It would connect to ${server}.` : `It would start: ${commandLine(words)}`),
    isRemote(entry) && outcome !== 'unchanged' && LAUNCHER_NOTE,
    unreadable && `The file ${unreadable}.`,
    isSwitchedOff(entry) && 'You have switched the entry off, and it stays so.',
    outcome === 'added' && isRootless && `It will not know your project: ${rootRemedyFor(client)}.`,
    outcome === 'added' && client.consent?.[scope],
  ];
  return { outcome, notes: notes.filter((note) => typeof note === 'string') };
}

/** For a client that tells a server nothing of the project. */
export function rootRemedyFor({ id, files }: Client): string {
  const narrower = files.servers.project.length > 0 ? '--scope project' : '--root DIR';
  return `run \`sextant repo add\` in each repository, or \`sextant mcp install --only ${id} ${narrower}\``;
}

/** The value of `--toolsets`, or false if `core` is all. Throws for an unknown toolset. */
function toolsetsFlagOf(profile: readonly string[]): string | false {
  if (profile.length === 0) throw new InputError('invalid_argument', '--profile is empty; use core, all or toolsets.');
  const namesOf = (chosen: readonly string[]): string[] => selectToolsets(chosen).map(({ name }) => name);
  // As a word, `all` takes in the toolsets of later versions too.
  const all = profile.includes('all') ? ['all'] : [];
  const implied = namesOf(all);
  return [...all, ...namesOf(profile).filter((name) => !implied.includes(name))].join() || false;
}

export function install(given: InstallOptions): Report {
  const [named, machine, owner] = [clientsNamed(given.only), new Machine(), ownerOf(given)];
  const job = { owner, machine, dryRun: given.dryRun };
  const options = {
    ...given,
    root: given.root === undefined ? undefined : resolveRoot(given.root, process.cwd()),
    flags: { '--toolsets': given.profile && toolsetsFlagOf(given.profile), ...given.flags },
  };
  const isUsed = (client: Client): boolean =>
    isInstalled(client, machine) || filesWithEntry(client, owner, machine).length > 0;
  const clients = given.only ? named : named.filter(isUsed);
  if (clients.length === 0) {
    const ids = CLIENTS.map(({ id }) => id).join(', ');
    throw new InputError('no_client', `No MCP client was found; name yours with --only, from ${ids}.`);
  }
  const results = clients.flatMap((client): Result[] => {
    if (given.server !== undefined && !client.entries.team)
      return [{ outcome: 'skipped', cells: [client.title, `skipped: it ${NO_CHAT_ID}`], notes: [] }];
    const paths = filesForEntry(client, owner, machine);
    if (paths.length > 0)
      return paths.map((path) => resultOf(client, path, job, () => installIn(client, path, options, job)));
    return [{ outcome: 'skipped', cells: [client.title, 'skipped: it has no settings for a project'], notes: [] }];
  });
  if (results.every(({ outcome }) => outcome === 'skipped')) {
    const titles = clients.map(({ title }) => title).join(', ');
    if (given.server !== undefined && clients.every(({ entries }) => !entries.team))
      throw new InputError('invalid_argument', `${titles} ${NO_CHAT_ID}.`);
    throw new InputError('invalid_argument', `There are no settings for a project in ${titles}; leave out --scope.`);
  }

  const hasChanged = results.some(({ outcome }) => outcome === 'added' || outcome === 'updated');
  const followers = clients.filter((client) => rootSourceOf(client, 'user') !== 'none').map(({ title }) => title);
  const closing = [
    owner.scope === 'user' &&
      given.root !== undefined &&
      followers.length > 0 &&
      `--root does not bind ${followers.join(', ')}, where the server follows the project that is open.`,
    isTransient(thisInstallation()) &&
      "This copy is in a package runner's cache. Install Sextant for good, and run this again.",
    hasChanged &&
      owner.scope === 'project' &&
      (given.server === undefined || clients.some(({ entries }) => entries.team === 'bridge')) &&
      'The entries name paths of this machine, so keep them out of commits.',
    hasChanged && !given.dryRun && 'Restart these clients. `sextant doctor` checks that each can start Sextant.',
  ];
  return reportOf(
    results,
    closing.filter((line) => typeof line === 'string'),
  );
}

/** Other projects and commands may use the key too. */
function keyNotesFor(server: string, { machine }: Job): string[] {
  const file = URL.canParse(server) ? secretFileOf(server, 'key') : undefined;
  return file !== undefined && existsSync(file) ? [`Your key stays in ${shown(file, machine)}.`] : [];
}

export function uninstallFrom(client: Client, path: string, job: Job): Done {
  const file = readTextFile(path);
  const entry = entryIn(client, file.text);
  const team = teamEntryOf(entry);
  if (!localEntryOf(entry) && !team)
    return {
      outcome: 'absent',
      notes: [`The entry named ${SERVER_NAME} does not start \`sextant mcp\`, so it stays.`],
    };
  const addition = settingAt(client.files.servers.format, entryPathOf(client), entry);
  const outcome = removeFrom(file, addition, job);
  if (!job.dryRun) dropReceipt(path, CLAIM);
  return { outcome, notes: team ? keyNotesFor(team.server, job) : [] };
}

export function uninstall(options: Selection): Report {
  const [clients, machine, owner] = [clientsNamed(options.only), new Machine(), ownerOf(options)];
  const job = { owner, machine, dryRun: options.dryRun };
  const removeAll = (client: Client): Result[] =>
    filesWithEntry(client, owner, machine).map((path) =>
      resultOf(client, path, job, () => uninstallFrom(client, path, job)),
    );
  // Backwards, so that a folder which was created for one client has been left by the later ones.
  const results = [...clients].reverse().flatMap(removeAll).reverse();
  const root = usableRoot(options.root, process.cwd());
  const other: Owner | undefined =
    owner.scope === 'project' ? USER : root === undefined ? root : { scope: 'project', root };
  const remains = other && clients.some((client) => filesWithEntry(client, other, machine).length > 0);
  return reportOf(results, [
    ...(results.length === 0 ? [`No client has Sextant at ${owner.scope} scope.`] : []),
    ...(remains ? [`It is still set up at ${other.scope} scope; --scope ${other.scope} removes that.`] : []),
  ]);
}
