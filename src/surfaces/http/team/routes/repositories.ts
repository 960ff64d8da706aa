/** An organisation's repositories, and how each is synced. */
import * as z from 'zod';
import type { Team } from '../../../../app/team/team.js';
import { embeddingStatuses } from '../../../../app/team/tenants/embedding-state.js';
import { isManager, type Repository } from '../../../../team/access/principal.js';
import { foldersFor } from '../../../../team/repositories/folder-policy.js';
import { ingestionLogOf } from '../../../../team/repositories/ingestion.js';
import { addRepository, changeRepository, stopSyncs, type Changes } from '../../../../team/repositories/management.js';
import { deleteRepository } from '../../../../team/repositories/repositories.js';
import { SYNC } from '../../../../team/repositories/schedule.js';
import { credentialFrom } from '../../../../team/repositories/secrets.js';
import { statusesOf, type RepositoryStatus } from '../../../../team/repositories/status.js';
import { webhookSecretFrom } from '../../../../team/repositories/webhooks.js';
import { choice, integer, listOf, pathList, text } from '../../../../toolkit/arguments.js';
import { InputError } from '../../../../workspace/input-error.js';
import type { Route } from '../../route.js';
import { ingestionRoutes } from '../../routes/ingestion.js';
import { visitOf } from '../backend.js';
import { teamRoute } from '../team-route.js';

export const ORGANISATION = '/api/v1/accounts/orgs/{org}';
const REPOSITORY = '/api/v1/repos/{repo}';
const MAX_PAGE = 500;
const WEEK_MINUTES = 7 * 24 * 60;

/** It is checked apart, since the refusal of an ordinary argument quotes its value. */
function secret(description: string): z.ZodOptional<z.ZodUnknown> {
  return z.unknown().meta({ type: 'string' }).optional().describe(description);
}

export const ACCESS_AND_SCHEDULE = {
  credential: secret('A token that may read the code. It is never shown again'),
  username: text().optional().describe('Goes with the credential, for a host that checks it'),
  sync_every_minutes: integer(0, WEEK_MINUTES).optional().describe('0 is never; 60 at first'),
};

const SETTINGS = {
  branch: text().optional().describe("Without one, the host's default branch is followed"),
  include: pathList().optional().describe('Patterns as in .gitignore. With any, only files that match are indexed'),
  exclude: pathList().optional().describe('Patterns of files that are not indexed'),
  ...ACCESS_AND_SCHEDULE,
  webhook_secret: secret('16 characters or more, as given to the host. It is never shown again'),
};
const CLEARABLE = ['branch', 'include', 'exclude', 'credential', 'webhook_secret'] as const;

/** Null for a setting that is cleared. */
export function setOrCleared<Value>(
  name: string,
  value: Value | undefined,
  clear: readonly string[] = [],
): Value | null | undefined {
  if (!clear.includes(name)) return value;
  if (value === undefined) return null;
  throw new InputError('invalid_argument', `"${name}" is both given and cleared; choose one.`);
}

function changesIn(args: z.output<z.ZodObject<typeof SETTINGS>>, clear?: readonly string[]): Changes {
  return {
    minutes: args.sync_every_minutes,
    branch: setOrCleared('branch', args.branch, clear),
    include: setOrCleared('include', args.include, clear),
    exclude: setOrCleared('exclude', args.exclude, clear),
    credential: setOrCleared('credential', credentialFrom(args.credential, args.username), clear),
    webhookSecret: setOrCleared('webhook_secret', webhookSecretFrom(args.webhook_secret), clear),
  };
}

function statuses(team: Team, orgId: string, ids: readonly string[]): Promise<RepositoryStatus[]> {
  return statusesOf(team.store, orgId, ids, (repositories) => embeddingStatuses(team, repositories));
}

async function shown(team: Team, { org_id, id }: Pick<Repository, 'org_id' | 'id'>): Promise<object> {
  const [status] = await statuses(team, org_id, [id]);
  if (!status) throw new InputError('unknown_repo', 'The repository has been removed.');
  return status;
}

function organisationRoutes(team: Team): Route[] {
  return [
    teamRoute({
      method: 'GET',
      path: `${ORGANISATION}/sources`,
      operationId: 'list_allowed_sources',
      summary: 'The folders, hosts and protocols that the operator allows, and the limits of a sync',
      access: { need: 'management' },
      input: {},
      async answer(_, { member }) {
        const { folders, hosts, privateHosts, protocols, maxSyncMs, maxBytes, maxFiles } = team.settings.sources;
        return {
          folders: foldersFor(member.org, folders).map(({ path }) => path),
          hosts: [...hosts, ...privateHosts],
          protocols,
          limits: { seconds: maxSyncMs / 1000, bytes: maxBytes, files: maxFiles },
        };
      },
    }),
    teamRoute({
      method: 'GET',
      path: `${ORGANISATION}/repositories`,
      operationId: 'list_repositories',
      summary: 'The repositories that the caller may administer, by name, with how their syncs stand',
      access: { need: 'membership' },
      input: { offset: integer(0).optional(), limit: integer(1, MAX_PAGE).optional().describe('Default 100') },
      async answer({ offset = 0, limit = 100 }, { member }) {
        const all = [...member.repositories.values()].filter(
          (each) => isManager(member) || member.levelOf(each) === 'ADMIN',
        );
        const ids = all.slice(offset, offset + limit).map(({ id }) => id);
        return {
          repositories: await statuses(team, member.org.id, ids),
          total: all.length,
          next_offset: offset + limit < all.length ? offset + limit : null,
        };
      },
    }),
    teamRoute({
      method: 'POST',
      path: `${ORGANISATION}/repositories`,
      operationId: 'add_repository',
      summary: 'Add a repository from a git URL or a mounted folder, and start its first sync',
      access: { need: 'management' },
      status: 201,
      input: {
        url: text().optional().describe('As in https://github.com/owner/name'),
        folder: text().optional().describe('An absolute path on the server, in place of a URL'),
        name: text()
          .optional()
          .describe("By default owner/name on github.com, host/owner/name elsewhere, or the folder's name"),
        ...SETTINGS,
      },
      async answer({ url, folder, name, ...settings }, admission) {
        const { member, person } = admission;
        const job = await addRepository(team, member.org, person.user.id, {
          url,
          folder,
          name,
          ...changesIn(settings),
        });
        await team.announce(job);
        return { ...(await shown(team, { org_id: job.org_id, id: job.repo_id })), run_id: job.id };
      },
    }),
  ];
}

export function repositoryAdminRoutes(team: Team): Route[] {
  return [
    ...organisationRoutes(team),
    ...ingestionRoutes((context, work) => work(ingestionLogOf(team.store, visitOf(context).admission.repo))),
    teamRoute({
      method: 'GET',
      path: `${REPOSITORY}/settings`,
      operationId: 'get_repository_settings',
      summary: 'Where a repository comes from, and how its syncs stand',
      access: { need: 'admin' },
      input: {},
      answer: (_, { repo }) => shown(team, repo),
    }),
    teamRoute({
      method: 'PUT',
      path: `${REPOSITORY}/settings`,
      operationId: 'change_repository_settings',
      summary: 'Change the settings that are given. A new branch, pattern or credential starts a sync',
      access: { need: 'admin' },
      input: { ...SETTINGS, clear: listOf(choice(CLEARABLE)).optional().describe('Settings to take away') },
      async answer({ clear, ...settings }, { repo }) {
        const job = await changeRepository(team, repo, changesIn(settings, clear));
        if (job) await team.announce(job);
        return { ...(await shown(team, repo)), run_id: job?.id ?? null };
      },
    }),
    teamRoute({
      method: 'POST',
      path: `${REPOSITORY}/sync`,
      operationId: 'sync_repository',
      summary: 'Sync a repository now, or join the sync that is waiting',
      access: { need: 'admin' },
      status: 202,
      input: {},
      async answer(_, { repo }) {
        const job = await team.request({ kind: SYNC, repository: repo });
        return { ...(await shown(team, repo)), run_id: job.id };
      },
    }),
    teamRoute({
      method: 'DELETE',
      path: `${REPOSITORY}/sync`,
      operationId: 'stop_sync',
      summary: 'Stop the syncs that run or wait. Answers stay at the last revision',
      access: { need: 'admin' },
      input: {},
      async answer(_, { repo }) {
        const stopped = await team.store.write('jobs', (db) => stopSyncs(db, repo));
        return { ...(await shown(team, repo)), stopped };
      },
    }),
    teamRoute({
      method: 'DELETE',
      path: REPOSITORY,
      operationId: 'remove_repository',
      summary: "Remove a repository for good, with all of the organisation's records, grants and reports for it",
      access: { need: 'admin', isForPeople: true },
      input: { confirm: text().describe("the repository's whole name, since its records are deleted for good") },
      async answer({ confirm }, { repo }) {
        if (confirm !== repo.name)
          throw new InputError(
            'invalid_argument',
            `Nothing was removed: "confirm" must be its whole name, ${repo.name}.`,
          );
        await team.store.change((db) => deleteRepository(db, repo));
        return { removed: repo.name };
      },
    }),
  ];
}
