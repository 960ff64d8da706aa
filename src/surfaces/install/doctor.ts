/**
 * `sextant doctor`: starts each entry and calls a tool.
 *
 * Invariant: a project's file is the repository's word, so what it names is run only if it is this installation or
 * the project is trusted.
 */
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { registeredRepositories } from '../../app/repositories/registration.js';
import { VERSION } from '../../app/version.js';
import { counted } from '../../app/wording.js';
import type { Launch } from '../../toolchain/program.js';
import { isTrusted } from '../../toolchain/trust.js';
import { absolutePathOf, isFolder, resolveRoot, usableRoot } from '../../workspace/root.js';
import type { Client } from './client.js';
import { isRemote, isSwitchedOff, localEntryOf, SERVER_NAME, valuesOf, type LocalEntry } from './entry.js';
import { isTable, type KeyPath, type Table } from './formats/format.js';
import { readTextFile } from './formats/text-file.js';
import { hookChecksOf } from './hooks/examine.js';
import { rootRemedyFor } from './install.js';
import { isHarmless, launchOf, startsThisInstallation } from './launch.js';
import { Machine } from './machine.js';
import {
  clientsNamed,
  commandLine,
  inProject,
  isInstalled,
  ownersAt,
  pathsOf,
  rootSourceOf,
  shown,
  USER,
  type Owner,
} from './places.js';
import { probe, PROBED_TOOL, type Probe } from './probe.js';
import { faultOf, findingsTable, type Check, type Finding, type Report } from './report.js';
import { entryIn, entryPathOf, filesWithEntry, presenceOf, unreadableBy } from './server-files.js';
import { teamEntryOf, type TeamEntry } from './team/entry.js';
import { examineTeamEntry } from './team/examine.js';

export interface DoctorOptions {
  readonly only: readonly string[] | undefined;
  readonly root: string | undefined;
  /** For each entry. */
  readonly limitMs: number;
  readonly json: boolean;
}

/** Where an entry stands. */
interface Spot {
  readonly client: Client;
  readonly owner: Owner;
  readonly path: string;
  readonly key: KeyPath;
  /** The client's own command that removes it, for an entry that `install` does not manage. */
  readonly removal?: string;
}

interface Setting {
  /** The project that the clients are taken to have open. */
  readonly project: string | undefined;
  /** A folder with one source file, for a server that would have no repository. */
  readonly sample: string;
  readonly machine: Machine;
  readonly limitMs: number;
  readonly start: (launch: Launch, args: Table) => Promise<Probe>;
}

function spotsOf(client: Client, project: string | undefined, machine: Machine): Spot[] {
  const spots: Spot[] = ownersAt(project).flatMap((owner) =>
    filesWithEntry(client, owner, machine).map((path) => ({ client, owner, path, key: entryPathOf(client) })),
  );
  const [path] = pathsOf(client, client.files.servers, USER, machine);
  if (!client.perProject || project === undefined || path === undefined) return spots;
  const key = [...client.perProject.key(project), SERVER_NAME];
  const isThere = presenceOf(client, path, key) === 'there';
  return isThere ? [...spots, { client, owner: USER, path, key, removal: client.perProject.removal }] : spots;
}

function reinstall({ client, owner, removal }: Spot, ...flags: string[]): string {
  const words = ['sextant', 'mcp', 'install', '--only', client.id, ...flags];
  return (
    removal ?? (owner.scope === 'user' ? commandLine(words) : inProject([...words, '--scope', 'project'], owner.root))
  );
}

function failed(message: string, remedy?: string): Finding {
  return { status: 'failed', message, remedy };
}

function tryTeam(spot: Spot, team: TeamEntry, { limitMs }: Setting): Promise<Finding> {
  return examineTeamEntry(team, limitMs, (...flags) => reinstall(spot, ...flags));
}

async function tryEntry(spot: Spot, entry: Table, { words }: LocalEntry, setting: Setting): Promise<Finding> {
  const { client, owner } = spot;
  const { project, sample, machine } = setting;
  let launch = launchOf(client, owner.scope, entry, words, project ?? sample);
  const program = [launch.command, ...launch.args.slice(0, launch.args.indexOf('mcp'))];
  const gone = program.find((word) => isAbsolute(word) && !existsSync(word));
  if (gone !== undefined) return failed(`${gone} does not exist`, reinstall(spot));
  // The bridge starts only for a chat.
  const team = teamEntryOf(entry);
  if (team) return tryTeam(spot, team, setting);
  if (owner.scope === 'project' && !isHarmless(client, entry, words) && !isTrusted(owner.root)) {
    const message = `not started, since the project is not trusted and its entry is not this installation's own: ${commandLine(words)}`;
    return {
      status: 'skipped',
      message,
      remedy: `${reinstall(spot, '--reset')}, or ${inProject(['sextant', 'trust'], owner.root)}`,
    };
  }

  const written = valuesOf(launch.args, '--root').at(-1);
  const root = written === undefined ? usableRoot(undefined, launch.cwd) : absolutePathOf(written, launch.cwd);
  const noFolder = [launch.cwd, root].find((folder) => folder !== undefined && !isFolder(folder));
  if (noFolder !== undefined) return failed(`its folder ${noFolder} does not exist`, reinstall(spot, '--reset'));
  // A server that may see only some repositories need not have its own among them.
  const [repo] = valuesOf(launch.args, '--repos').flatMap((list) => list.split(','));
  const args = repo === undefined || repo === '.' ? {} : { repo };
  const isSampled = args.repo === undefined && (root === undefined || root === sample);
  if (isSampled)
    launch = { ...launch, args: [...launch.args, '--root', sample], env: { ...launch.env, SEXTANT_CACHE: 'off' } };

  const result = await setting.start(launch, args);
  if ('cause' in result) {
    if (result.state === 'refused') return failed(`${PROBED_TOOL} failed: ${result.cause}`);
    const isOwn = startsThisInstallation(words);
    return failed(`the server ${result.cause}`, isOwn ? reinstall(spot, '--reset') : reinstall(spot));
  }
  const subject = isSampled ? 'a sample' : (args.repo ?? shown(root ?? sample, machine));
  const served = counted(result.tools, 'tool');
  if (result.state === 'indexing')
    return { status: 'warning', message: `${served}, but ${subject} is still being indexed`, remedy: 'sextant index' };
  const message = `${served}; ${PROBED_TOOL} answered for ${subject}`;
  const warning = (problem: string, remedy: string): Finding => ({
    status: 'warning',
    message: `${message}, but ${problem}`,
    remedy,
  });
  if (result.version !== VERSION) return warning(`it runs version ${result.version}, not ${VERSION}`, reinstall(spot));
  if (!isAbsolute(launch.command)) return warning(`${launch.command} may not be on the client's PATH`, reinstall(spot));
  if (isSampled && rootSourceOf(client, owner.scope) === 'none' && registeredRepositories().length === 0)
    return warning('it has no repository to answer about', rootRemedyFor(client));
  if (isSampled && project !== undefined && rootSourceOf(client, owner.scope) === 'working-folder')
    return warning('it finds no git worktree here', reinstall({ ...spot, owner: { scope: 'project', root: project } }));
  return { status: 'ok', message };
}

async function examine(spot: Spot, setting: Setting): Promise<Finding> {
  let entry: unknown;
  try {
    const file = readTextFile(spot.path);
    entry = entryIn(spot.client, file.text, spot.key);
    const unreadable = unreadableBy(spot.client, file);
    if (unreadable) return failed(`the file ${unreadable}`, 'correct it in an editor');
  } catch (error) {
    return failed(`the file ${faultOf(error)}`, 'correct it in an editor');
  }
  if (isSwitchedOff(entry))
    return { status: 'skipped', message: 'switched off', remedy: `switch it on in ${spot.client.title}` };
  if (isRemote(entry)) {
    const team = teamEntryOf(entry);
    return team
      ? tryTeam(spot, team, setting)
      : { status: 'skipped', message: 'a remote server, which is not checked' };
  }
  const local = localEntryOf(entry);
  if (local && isTable(entry)) return tryEntry(spot, entry, local, setting);
  if (isTable(entry) && entry.command === undefined && spot.owner.scope === 'project')
    return { status: 'skipped', message: "it starts nothing, and can only adjust the user's entry" };
  return failed('the entry does not start `sextant mcp`', reinstall(spot, '--reset'));
}

async function checksOf(options: DoctorOptions, sample: string, machine: Machine): Promise<Check[]> {
  const project = (options.root === undefined ? usableRoot : resolveRoot)(options.root, process.cwd());
  // Several clients start the very same process, which is tried once.
  const tried = new Map<string, Promise<Probe>>();
  const start = (launch: Launch, args: Table): Promise<Probe> => {
    const key = JSON.stringify([launch, args]);
    const result = tried.get(key) ?? probe(launch, args, options.limitMs);
    tried.set(key, result);
    return result;
  };
  const checks: Check[] = [];
  for (const client of clientsNamed(options.only)) {
    const spots = spotsOf(client, project, machine);
    if (spots.length === 0 && (options.only || isInstalled(client, machine)))
      checks.push({
        client,
        status: 'absent',
        message: 'not set up',
        remedy: `sextant mcp install --only ${client.id}`,
      });
    // In turn, so that the first server builds the index for the others.
    for (const spot of spots) {
      const finding = await examine(spot, { project, sample, machine, start, limitMs: options.limitMs });
      checks.push({ client, scope: spot.removal ? 'local' : spot.owner.scope, file: spot.path, ...finding });
    }
    checks.push(...hookChecksOf(client, project, machine));
  }
  return checks;
}

function failureOf(checks: readonly Check[], isNamed: boolean): string | undefined {
  const faulty = checks.filter(({ status }) => status === 'failed' || (isNamed && status === 'absent'));
  const titles = [...new Set(faulty.map(({ client }) => client.title))];
  if (titles.length > 0) return `Sextant does not work in ${titles.join(', ')}.`;
  if (checks.every(({ status }) => status === 'absent')) return 'No client is set up; run `sextant mcp install`.';
  return checks.some(({ status }) => status === 'ok' || status === 'warning')
    ? undefined
    : 'No entry could be checked.';
}

export async function doctor(options: DoctorOptions): Promise<Report> {
  const [machine, sample] = [new Machine(), mkdtempSync(join(tmpdir(), 'sextant-doctor-'))];
  let checks: Check[];
  try {
    writeFileSync(join(sample, 'sample.ts'), 'export function sample(): void {}\n');
    checks = await checksOf(options, sample, machine);
  } finally {
    rmSync(sample, { recursive: true, force: true, maxRetries: 3 });
  }
  const failure = failureOf(checks, options.only !== undefined);
  if (options.json) {
    const data = checks.map(({ client, ...rest }) => ({ client: client.id, ...rest }));
    return { text: JSON.stringify({ ok: failure === undefined, checks: data }), failure };
  }
  return { text: findingsTable(checks, machine), failure };
}
