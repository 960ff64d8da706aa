/** What is wrong with installed hooks, for `hooks status` and `doctor`. Invariant: no command in a file is run. */
import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { counted } from '../../../app/wording.js';
import { resolveRoot, usableRoot } from '../../../workspace/root.js';
import type { Client } from '../client.js';
import { valuesOf } from '../entry.js';
import { valueAt } from '../formats/format.js';
import { JSONC } from '../formats/jsonc.js';
import { readTextFile, targetOf, type TextFile } from '../formats/text-file.js';
import { startsThisInstallation } from '../launch.js';
import { Machine } from '../machine.js';
import { commandLine, inProject, isInstalled, ownersAt, pathsOf, type Owner } from '../places.js';
import { faultOf, findingsTable, type Check, type Finding, type Report } from '../report.js';
import { unreadableBy } from '../server-files.js';
import { ownHooksIn, type OwnHook } from './hook-file.js';
import { extensionPath, isLoader, loadedBy } from './loader.js';
import { hooked, hookedNamed, type Hooked, type HookTable } from './setups.js';

const BY_HAND = 'correct it in an editor';
// No hook answers within so few milliseconds, so seconds were meant.
const LEAST_MILLISECONDS = 1000;

/** A broken file counts if it spells a hook of Sextant's. */
function holdsHooks({ setup }: Hooked, path: string): boolean {
  let text = '';
  try {
    text = readTextFile(path).text;
    return setup.table ? ownHooksIn(text).length > 0 : isLoader(text);
  } catch (error) {
    faultOf(error);
    return /(?:sextant|cli\.c?js)\W* hook /.test(text);
  }
}

export function filesWithHooks(each: Hooked, owner: Owner, machine: Machine): string[] {
  return pathsOf(each.client, each.setup, owner, machine).filter((path) => holdsHooks(each, path));
}

/** The setting by which the client runs no hooks at all, if it is made. */
export function switchedOffBy({ client, setup }: Hooked, owner: Owner, machine: Machine): string | undefined {
  const off = setup.table?.off;
  if (off === undefined) return undefined;
  const files = off.isWithServers ? client.files.servers : { ...setup, format: JSONC };
  const isOff = pathsOf(client, files, owner, machine).some((path) => {
    try {
      return valueAt(files.format.parse(readTextFile(path).text), off.key) === off.value;
    } catch (error) {
      faultOf(error);
      return false;
    }
  });
  return isOff ? `${off.key.join('.')} is ${off.value}` : undefined;
}

function faultIn({ event, call }: OwnHook, client: Client): string | undefined {
  const gone = call.program.find((word) => isAbsolute(word) && !existsSync(word));
  if (gone !== undefined) return `${gone} does not exist`;
  const fits = call.args[0] === event && (valuesOf(call.args, '--client')[0] ?? 'claude-code') === client.id;
  return fits ? undefined : `that of ${event} names another event or client`;
}

function examineTable(client: Client, table: HookTable, text: string, remedy: string): Finding {
  const own = ownHooksIn(text);
  const fault = own.map((each) => faultIn(each, client)).find(Boolean);
  if (fault) return { status: 'failed', message: fault, remedy };
  const events = new Set(own.map(({ event }) => event));
  const missing = table.subscriptions.map(({ event }) => event).filter((event) => !events.has(event));
  if (missing.length > 0) return { status: 'failed', message: `there is none for ${missing.join(', ')}`, remedy };
  if (table.isFlat && JSONC.parse(text).version === undefined)
    return { status: 'failed', message: 'the file has no version', remedy };
  const hasty = table.countsMilliseconds && own.find(({ hook }) => Number(hook.timeout) < LEAST_MILLISECONDS);
  if (hasty) return { status: 'failed', message: `the timeout of ${hasty.event} is in milliseconds`, remedy: BY_HAND };

  const matcherOf = (name: string): unknown => table.subscriptions.find(({ event }) => event === name)?.matcher;
  const warning = [
    events.size < own.length && 'some would run twice',
    own.some(({ call }) => !startsThisInstallation([...call.program, 'mcp'])) && 'they start another installation',
    own.some(({ event, matcher }) => matcher !== matcherOf(event)) && "their matchers are not this version's",
  ].find((problem) => problem !== false);
  return warning
    ? { status: 'warning', message: warning, remedy }
    : { status: 'ok', message: counted(events.size, 'event') };
}

function examineLoader({ text }: TextFile, remedy: string): Finding {
  const path = loadedBy(text);
  if (path === undefined || !existsSync(path))
    return { status: 'failed', message: `${path ?? 'the extension'} does not exist`, remedy };
  return targetOf(path) === targetOf(extensionPath())
    ? { status: 'ok', message: 'the extension is in place' }
    : { status: 'warning', message: 'the extension is of another installation', remedy };
}

function examine(each: Hooked, owner: Owner, path: string, machine: Machine): Finding {
  const { client, setup } = each;
  const words = ['sextant', 'hooks', 'install', '--only', client.id];
  const remedy = owner.scope === 'user' ? commandLine(words) : inProject([...words, '--scope', 'project'], owner.root);
  try {
    const file = readTextFile(path);
    const unreadable = unreadableBy(client, file, setup);
    if (unreadable) return { status: 'failed', message: `the file ${unreadable}`, remedy: BY_HAND };
    const off = switchedOffBy(each, owner, machine);
    if (off) return { status: 'skipped', message: `switched off, since ${off}` };
    return setup.table ? examineTable(client, setup.table, file.text, remedy) : examineLoader(file, remedy);
  } catch (error) {
    return { status: 'failed', message: `the file ${faultOf(error)}`, remedy: BY_HAND };
  }
}

/** One for each file that has hooks of Sextant's. */
export function hookChecksOf(client: Client, project: string | undefined, machine: Machine): Check[] {
  const each = hooked(client);
  if (each === undefined) return [];
  return ownersAt(project).flatMap((owner) =>
    filesWithHooks(each, owner, machine).map((file) => {
      const finding = examine(each, owner, file, machine);
      return { client, scope: owner.scope, file, ...finding, message: `hooks: ${finding.message}` };
    }),
  );
}

export interface StatusOptions {
  readonly only: readonly string[] | undefined;
  readonly root: string | undefined;
  readonly json: boolean;
}

export function hookStatus({ only, root, json }: StatusOptions): Report {
  const [machine, project] = [new Machine(), (root === undefined ? usableRoot : resolveRoot)(root, process.cwd())];
  const checks = hookedNamed(only).flatMap(({ client }): Check[] => {
    const found = hookChecksOf(client, project, machine);
    if (found.length > 0 || !(only || isInstalled(client, machine))) return found;
    return [{ client, status: 'absent', message: 'no hooks', remedy: `sextant hooks install --only ${client.id}` }];
  });
  const broken = new Set(checks.filter(({ status }) => status === 'failed').map(({ client }) => client.title));
  const failure = broken.size > 0 ? `The hooks do not work in ${[...broken].join(', ')}.` : undefined;
  if (!json) return { text: findingsTable(checks, machine) || 'No client that has hooks was found.', failure };
  const data = checks.map((check) => ({ ...check, client: check.client.id }));
  return { text: JSON.stringify({ ok: failure === undefined, checks: data }), failure };
}
