/** `sextant hooks install` and `uninstall`. Invariant: one client's broken file stops no other client. */
import { isTrusted } from '../../../toolchain/trust.js';
import { InputError } from '../../../workspace/input-error.js';
import { usableRoot } from '../../../workspace/root.js';
import { addTo, removeFrom, type Addition } from '../addition.js';
import { readTextFile } from '../formats/text-file.js';
import { ownerOf, reportOf, resultOf, type Done, type Job, type Result, type Selection } from '../install.js';
import { isTransient, thisInstallation } from '../installation.js';
import { Machine } from '../machine.js';
import { isInstalled, ownersAt, pathsOf } from '../places.js';
import { claimOn } from '../receipts.js';
import type { Report } from '../report.js';
import { filesForEntry, unreadableBy } from '../server-files.js';
import { filesWithHooks, switchedOffBy } from './examine.js';
import { hooksAddition } from './hook-file.js';
import { LOADER } from './loader.js';
import { CHECKS, serveChecks, takeBackChecks } from './serve-checks.js';
import { HOOKED_IDS, hookedNamed, type Hooked } from './setups.js';

function additionFor({ client, setup }: Hooked): Addition {
  return setup.table ? hooksAddition(setup.table, client.id, thisInstallation()) : LOADER;
}

/** Says which of a client's two files a row is about. */
function about(subject: string, result: Result): Result {
  const [title = '', rest = ''] = result.cells;
  return { ...result, cells: [title, result.outcome === 'failed' ? rest : `${subject} ${rest}`] };
}

function addHooks(each: Hooked, path: string, job: Job): Done {
  const file = readTextFile(path);
  const outcome = addTo(file, additionFor(each), job);
  const unreadable = unreadableBy(each.client, file, each.setup);
  const off = switchedOffBy(each, job.owner, job.machine);
  const notes = [
    unreadable && `The file ${unreadable}.`,
    off && `No hook runs while ${off}.`,
    outcome !== 'unchanged' && each.setup.consent?.[job.owner.scope],
  ];
  return { outcome, notes: notes.filter((note) => typeof note === 'string') };
}

function installIn(each: Hooked, job: Job): Result[] {
  const { client, setup } = each;
  const hooks = pathsOf(client, setup, job.owner, job.machine).map((path) =>
    about(
      'hooks',
      resultOf(client, path, job, () => addHooks(each, path, job)),
    ),
  );
  // An extension brings its own tools.
  if (!setup.table || hooks.some(({ outcome }) => outcome === 'failed')) return hooks;
  const servers = filesForEntry(client, job.owner, job.machine).map((path) =>
    about(
      `\`${CHECKS}\``,
      resultOf(client, path, job, () => serveChecks(client, path, job)),
    ),
  );
  return [...hooks, ...servers];
}

/** The scope other than the job's, if it has hooks for one of the clients. */
function otherScopeWith(clients: readonly Hooked[], project: string | undefined, job: Job): string | undefined {
  const other = ownersAt(project).find(({ scope }) => scope !== job.owner.scope);
  return other && clients.some((each) => filesWithHooks(each, other, job.machine).length > 0) ? other.scope : undefined;
}

export function installHooks(options: Selection): Report {
  const [named, machine, owner] = [hookedNamed(options.only), new Machine(), ownerOf(options)];
  const job = { owner, machine, dryRun: options.dryRun };
  const isUsed = (each: Hooked): boolean =>
    isInstalled(each.client, machine) || filesWithHooks(each, owner, machine).length > 0;
  const clients = options.only ? named : named.filter(isUsed);
  if (clients.length === 0)
    throw new InputError('no_client', `No client with hooks was found; name yours with --only, from ${HOOKED_IDS}.`);
  const project = usableRoot(options.root, process.cwd());
  const results = clients.flatMap((each) => installIn(each, job));

  const hasChanged = results.some(({ outcome }) => outcome === 'added' || outcome === 'updated');
  const other = otherScopeWith(clients, project, job);
  const closing = [
    isTransient(thisInstallation()) &&
      "This copy is in a package runner's cache. Install Sextant for good, and run this again.",
    other && `There are hooks at ${other} scope too; \`sextant hooks uninstall --scope ${other}\` removes those.`,
    hasChanged && owner.scope === 'project' && 'The files name paths of this machine, so keep them out of commits.',
    hasChanged &&
      !(project !== undefined && isTrusted(project)) &&
      'Run `sextant trust` in each repository whose language servers, linters and formatters may run.',
    hasChanged && !options.dryRun && 'Restart these clients. `sextant hooks status` checks the entries.',
  ];
  return reportOf(
    results,
    closing.filter((line) => typeof line === 'string'),
  );
}

/** In the reverse order of installing, so that each step finds the file as its receipt knows it. */
function uninstallFrom(each: Hooked, job: Job): Result[] {
  const { client } = each;
  const claimed = pathsOf(client, client.files.servers, job.owner, job.machine).filter((path) => claimOn(path));
  const servers = claimed.map((path) =>
    about(
      `\`${CHECKS}\``,
      resultOf(client, path, job, () => takeBackChecks(client, path, job)),
    ),
  );
  const remove = (path: string): Done => ({
    outcome: removeFrom(readTextFile(path), additionFor(each), job),
    notes: [],
  });
  const hooks = filesWithHooks(each, job.owner, job.machine).map((path) =>
    about(
      'hooks',
      resultOf(client, path, job, () => remove(path)),
    ),
  );
  return [...hooks, ...servers];
}

export function uninstallHooks(options: Selection): Report {
  const [clients, machine, owner] = [hookedNamed(options.only), new Machine(), ownerOf(options)];
  const job = { owner, machine, dryRun: options.dryRun };
  const results = [...clients]
    .reverse()
    .map((each) => uninstallFrom(each, job))
    .reverse()
    .flat();
  const other = otherScopeWith(clients, usableRoot(options.root, process.cwd()), job);
  return reportOf(results, [
    ...(results.length === 0 ? [`No client has Sextant's hooks at ${owner.scope} scope.`] : []),
    ...(other ? [`There are still hooks at ${other} scope; --scope ${other} removes those.`] : []),
  ]);
}
