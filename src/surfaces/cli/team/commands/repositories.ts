/** An organisation's repositories, their syncs and their ingestion reports. */
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { LedgerPage, Run, RunHistory } from '../../../../analysis/ingestion/runs.js';
import type { RepositoryStatus } from '../../../../team/repositories/status.js';
import { InputError } from '../../../../workspace/input-error.js';
import { teamCommand, type TeamCommand } from '../declaration.js';
import { printable, table, time } from '../printing.js';
import type { Remote } from '../remote.js';
import { ORG, type RouteLine, type Values } from '../routes.js';
import { ACCESS_AND_SCHEDULE_FLAGS, fields, scheduleText, withSecrets } from './sources.js';

interface Status extends RepositoryStatus {
  /** The sync that the request started, if it did. */
  readonly run_id?: string | null;
}

interface Offset {
  readonly next_offset: number | null;
}

const REPO = '/api/v1/repos/{repo}';
const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [250, 5000];
const WAIT_FLAG = { '--wait': 'wait for the sync, and fail if it does' };
const SETTING_FLAGS = {
  '--branch <name>': "default: the host's default branch",
  '--include <patterns...>': 'index only the files that match, as in .gitignore',
  '--exclude <patterns...>': 'do not index the files that match',
  ...ACCESS_AND_SCHEDULE_FLAGS,
  '--webhook-secret': 'read one from SEXTANT_WEBHOOK_SECRET, a prompt or a line of stdin',
  ...WAIT_FLAG,
};

/** It reads the settings, since whoever may start a sync need not be allowed to read its report. */
async function afterSync(remote: Remote, started: Status): Promise<Status> {
  let status = started;
  const isUnderWay = ({ state }: Status): boolean => state === 'syncing' || state === 'queued';
  for (let pause = FIRST_PAUSE_MS; isUnderWay(status); pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)) {
    await delay(pause);
    status = await remote.ask<Status>(`GET ${REPO}/settings`, { repo: started.name });
  }
  if (status.latest_run?.status === 'done') return { ...status, run_id: status.latest_run.run_id };
  const cause = status.latest_run?.status === 'failed' ? `failed: ${status.last_failure?.error}` : 'was stopped.';
  throw new InputError('sync_failed', printable(`The sync of ${status.name} ${cause}`));
}

async function change(route: RouteLine, { wait, ...values }: Values, remote: Remote): Promise<Status> {
  const status = await remote.ask<Status>(route, await withSecrets(values));
  return wait === true && status.run_id ? afterSync(remote, status) : status;
}

/** A relative path is not resolved, since the server may be another machine. It judges all that looks like a URL. */
function kindOfSource(source: string): 'folder' | 'url' {
  if (/^(?:[\\/]|[a-z]:[\\/])/i.test(source)) return 'folder';
  if (/[:@]/.test(source)) return 'url';
  const advice = existsSync(source)
    ? `If the server runs on this machine, give ${resolve(source)}`
    : "Give a URL such as https://github.com/owner/name, or the folder's whole path on the server.";
  throw new InputError('invalid_argument', printable(`"${source}" is neither a URL nor an absolute path. ${advice}`));
}

function embeddingText({ embedding: { status, chunks } }: Status): string {
  return `${String(status)}${typeof chunks === 'number' ? `, ${chunks} chunks` : ''}`;
}

function statusText(status: Status): string {
  const { revision, last_failure: failure } = status;
  return fields({
    name: status.name,
    source: status.location,
    branch: status.branch,
    include: status.include.join('  '),
    exclude: status.exclude.join('  '),
    state: status.state,
    revision: revision && `${revision}, synced ${time(status.synced_at)}`,
    'last failure': failure && `${time(failure.at)}  ${failure.error}`,
    schedule: scheduleText(status.sync_every_minutes),
    embedding: embeddingText(status),
    credential: status.has_credential && 'set',
    webhook: status.has_webhook_secret && status.webhook_path,
  });
}

function withNext(text: string, { next_offset }: Offset): string {
  return next_offset === null ? text : `${text}\nFor more, add --offset ${next_offset}`;
}

function runsText(runs: readonly Run[]): string {
  return table(runs, 'It has had no sync.', {
    run: ({ run_id }) => run_id,
    status: ({ status }) => status,
    at: ({ finished_at, created_at }) => time(finished_at ?? created_at),
    revision: ({ revision }) => revision?.slice(0, 12),
    scanned: ({ report }) => report?.total_files_scanned,
    indexed: ({ report }) => report?.files_indexed,
    written: ({ report }) => report?.files_written,
    skipped: ({ report }) => report?.files_skipped,
    failed: ({ report }) => report?.files_failed,
    error: ({ error }) => error,
  });
}

function ledgerText(page: LedgerPage): string {
  const files = table(page.files, 'No files.', {
    file: ({ file }) => file,
    outcome: ({ outcome }) => outcome,
    reason: ({ reason }) => reason,
    detail: ({ detail }) => detail,
  });
  return withNext(`${runsText([page.run])}\n\n${files}`, page);
}

export const REPOSITORY_COMMANDS: readonly TeamCommand[] = [
  teamCommand<Status>({
    usage: 'repo add <source>',
    summary: 'Add a repository from a git URL, or from an absolute path on the server, and sync it',
    flags: { '--name <name>': "default: owner/name, host/owner/name or the folder's name", ...SETTING_FLAGS },
    example: 'repo add https://github.com/acme/shop --credential --wait',
    run: ({ source, ...values }, remote) =>
      change(`POST ${ORG}/repositories`, { ...values, [kindOfSource(String(source))]: source }, remote),
    show: statusText,
  }),
  teamCommand<{ repositories: Status[] } & Offset>({
    usage: 'repo list',
    summary: 'List the repositories that you administer',
    flags: { '--limit <n>': 'rows to a page (default: 100)', '--offset <n>': 'rows to pass over' },
    route: `GET ${ORG}/repositories`,
    show: (page) =>
      withNext(
        table(page.repositories, 'You administer no repository.', {
          name: ({ name }) => name,
          state: ({ state }) => state,
          revision: ({ revision }) => revision?.slice(0, 12),
          synced: ({ synced_at }) => time(synced_at),
          embedding: embeddingText,
        }),
        page,
      ),
  }),
  teamCommand<Status>({
    usage: 'repo show <repo>',
    summary: "Show a repository's settings, and how its syncs stand",
    route: `GET ${REPO}/settings`,
    show: statusText,
  }),
  teamCommand<Status>({
    usage: 'repo set <repo>',
    summary: 'Change the settings that are given',
    flags: { ...SETTING_FLAGS, '--clear <settings...>': 'branch, include, exclude, credential or webhook_secret' },
    example: "repo set acme/shop --exclude 'fixtures/' '*.snap' --wait",
    run: (values, remote) => change(`PUT ${REPO}/settings`, values, remote),
    show: statusText,
  }),
  teamCommand<Status>({
    usage: 'repo sync <repo>',
    summary: 'Sync a repository now',
    flags: WAIT_FLAG,
    run: (values, remote) => change(`POST ${REPO}/sync`, values, remote),
    show: statusText,
  }),
  teamCommand<Status & { stopped: number }>({
    usage: 'repo stop <repo>',
    summary: 'Stop the syncs that run or wait',
    route: `DELETE ${REPO}/sync`,
    show: ({ name, stopped }) => (stopped === 0 ? `No sync of ${name} was under way.` : `Stopped syncing ${name}.`),
  }),
  teamCommand<{ removed: string }>({
    usage: 'repo remove <repo>',
    summary: "Remove a repository for good, with the organisation's records for it",
    flags: { '--confirm <name>': 'its whole name, again' },
    example: 'repo remove acme/shop --confirm acme/shop',
    route: `DELETE ${REPO}`,
    show: ({ removed }) => `Removed ${removed}.`,
  }),
  teamCommand<RunHistory | LedgerPage>({
    usage: 'repo ingestion <repo> [run]',
    summary: 'List the latest syncs with their counts, or what one of them did with each file',
    flags: {
      '--outcome <outcome>': 'with a run: only files that are indexed, skipped, failed or unprocessed',
      '--offset <n>': 'with a run: files to pass over',
      '--limit <n>': 'default: 20 syncs, or 100 files',
    },
    run: (values, remote) => remote.ask(`GET ${REPO}/ingestion${values.run === undefined ? '' : '/{run}'}`, values),
    show: (answer) => ('runs' in answer ? runsText(answer.runs) : ledgerText(answer)),
  }),
];
