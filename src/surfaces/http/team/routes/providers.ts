/** Organisations on GitHub, GitLab and Forgejo whose repositories are added as they appear. */
import type * as z from 'zod';
import type { Team } from '../../../../app/team/team.js';
import {
  addProvider,
  changeProvider,
  providersOf,
  refreshProvider,
  removeProvider,
  type Intake,
  type Provider,
  type ProviderChanges,
} from '../../../../team/repositories/providers/providers.js';
import { credentialFrom } from '../../../../team/repositories/secrets.js';
import { choice, flag, listOf, text } from '../../../../toolkit/arguments.js';
import type { Route } from '../../route.js';
import { teamRoute } from '../team-route.js';
import { ACCESS_AND_SCHEDULE, ORGANISATION, setOrCleared } from './repositories.js';

const PROVIDERS = `${ORGANISATION}/providers`;
const access = { need: 'management' } as const;

const SETTINGS = {
  forks: flag().optional().describe('Add forks too'),
  archived: flag().optional().describe('Add archived repositories too'),
  ...ACCESS_AND_SCHEDULE,
};

function changesIn(args: z.output<z.ZodObject<typeof SETTINGS>>, clear?: readonly string[]): ProviderChanges {
  const credential = setOrCleared('credential', credentialFrom(args.credential, args.username), clear);
  return { forks: args.forks, archived: args.archived, minutes: args.sync_every_minutes, credential };
}

function shown({ id, kind, location, listed_at, error, created_at, ...settings }: Provider): object {
  return {
    id,
    provider: kind,
    url: location,
    forks: settings.forks === 1,
    archived: settings.archived === 1,
    sync_every_minutes: settings.every_minutes,
    has_credential: settings.credential !== null,
    listed_at,
    next_listing_at: settings.next_at,
    error,
    created_at,
  };
}

export function providerRoutes(team: Team): Route[] {
  const announced = async ({ provider, added, skipped, jobs }: Intake): Promise<object> => {
    for (const job of jobs) await team.announce(job);
    return { ...shown(provider), added, skipped };
  };
  return [
    teamRoute({
      method: 'GET',
      path: PROVIDERS,
      operationId: 'list_providers',
      summary: 'The organisations on git hosts whose repositories are added',
      access,
      input: {},
      answer: async (_, { member }) => ({
        providers: (await team.store.read((db) => providersOf(db, member.org.id))).map(shown),
      }),
    }),
    teamRoute({
      method: 'POST',
      path: PROVIDERS,
      operationId: 'add_provider',
      summary: "Add the repositories of a git host's organisation, now and as they appear",
      access,
      status: 201,
      input: {
        url: text().describe("the organisation's URL, as in https://github.com/owner"),
        provider: choice(['github', 'gitlab', 'forgejo', 'gitea']).optional().describe('What a host of your own runs'),
        ...SETTINGS,
      },
      async answer({ url, provider, ...settings }, { member, person }, { req }) {
        const given = { url, kind: provider === 'gitea' ? 'forgejo' : provider, ...changesIn(settings) } as const;
        return announced(
          await addProvider(team, { org_id: member.org.id, added_by: person.user.id }, given, req.raw.signal),
        );
      },
    }),
    teamRoute({
      method: 'PUT',
      path: `${PROVIDERS}/{id}`,
      operationId: 'change_provider',
      summary: 'Change the settings that are given. Its repositories use a new credential from their next sync',
      access,
      input: {
        id: text(),
        ...SETTINGS,
        clear: listOf(choice(['credential']))
          .optional()
          .describe('Settings to take away'),
      },
      answer: async ({ id, clear, ...settings }, { member }) =>
        shown(await changeProvider(team, { org_id: member.org.id, id }, changesIn(settings, clear))),
    }),
    teamRoute({
      method: 'POST',
      path: `${PROVIDERS}/{id}/refresh`,
      operationId: 'refresh_provider',
      summary: 'Look for new repositories now',
      access,
      input: { id: text() },
      answer: async ({ id }, { member }, { req }) =>
        announced(await refreshProvider(team, { org_id: member.org.id, id }, req.raw.signal)),
    }),
    teamRoute({
      method: 'DELETE',
      path: `${PROVIDERS}/{id}`,
      operationId: 'remove_provider',
      summary: 'Stop looking for new repositories, and delete the credential. The repositories stay',
      access,
      input: { id: text() },
      answer: async ({ id }, { member }) => ({
        removed: id,
        repositories_kept: await removeProvider(team, { org_id: member.org.id, id }),
      }),
    }),
  ];
}
