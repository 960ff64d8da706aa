/** Organisations on git hosts whose repositories are added as they appear. */
import { teamCommand, type TeamCommand } from '../declaration.js';
import { table, time } from '../printing.js';
import { ORG } from '../routes.js';
import { ACCESS_AND_SCHEDULE_FLAGS, fields, scheduleText, withSecrets } from './sources.js';

interface Provider {
  readonly id: string;
  readonly provider: string;
  readonly url: string;
  readonly forks: boolean;
  readonly archived: boolean;
  readonly sync_every_minutes: number;
  readonly has_credential: boolean;
  readonly listed_at: string;
  readonly error: string | null;
}

interface Intake extends Provider {
  readonly added: readonly string[];
  readonly skipped: readonly { readonly name: string; readonly reason: string }[];
}

const PROVIDERS = `${ORG}/providers`;
const SETTING_FLAGS = {
  '--forks': 'add forks too',
  '--archived': 'add archived ones too',
  ...ACCESS_AND_SCHEDULE_FLAGS,
};

function providerText(provider: Provider): string {
  return fields({
    id: provider.id,
    source: `${provider.url} (${provider.provider})`,
    'also adds': [provider.forks && 'forks', provider.archived && 'archived'].filter(Boolean).join(', '),
    schedule: scheduleText(provider.sync_every_minutes),
    credential: provider.has_credential && 'set',
    listed: time(provider.listed_at),
    error: provider.error,
  });
}

function intakeText(intake: Intake): string {
  const { added, skipped } = intake;
  return [
    providerText(intake),
    `added: ${added.length}`,
    ...added.map((name) => `  ${name}`),
    `skipped: ${skipped.length}`,
    ...skipped.map(({ name, reason }) => `  ${name} (${reason})`),
  ].join('\n');
}

export const PROVIDER_COMMANDS: readonly TeamCommand[] = [
  teamCommand<Intake>({
    usage: 'providers add <url>',
    summary: "Add the repositories of a git host's organisation, now and as they appear",
    flags: { '--provider <kind>': 'what a host of your own runs: github, gitlab, forgejo or gitea', ...SETTING_FLAGS },
    example: 'providers add https://github.com/acme --credential',
    run: async (values, remote) => remote.ask(`POST ${PROVIDERS}`, await withSecrets(values)),
    show: intakeText,
  }),
  teamCommand<{ providers: Provider[] }>({
    usage: 'providers list',
    summary: 'List the organisations that are followed',
    route: `GET ${PROVIDERS}`,
    show: ({ providers }) =>
      table(providers, 'No organisation is followed.', {
        id: ({ id }) => id,
        url: ({ url }) => url,
        schedule: ({ sync_every_minutes }) => scheduleText(sync_every_minutes),
        listed: ({ listed_at }) => time(listed_at),
        error: ({ error }) => error,
      }),
  }),
  teamCommand<Provider>({
    usage: 'providers set <id>',
    summary: 'Change the settings that are given',
    flags: {
      ...SETTING_FLAGS,
      '--no-forks': 'add no more forks',
      '--no-archived': 'add no more archived ones',
      '--clear <settings...>': 'credential',
    },
    run: async (values, remote) => remote.ask(`PUT ${PROVIDERS}/{id}`, await withSecrets(values)),
    show: providerText,
  }),
  teamCommand<Intake>({
    usage: 'providers refresh <id>',
    summary: 'Look for new repositories now',
    route: `POST ${PROVIDERS}/{id}/refresh`,
    show: intakeText,
  }),
  teamCommand<{ removed: string; repositories_kept: number }>({
    usage: 'providers remove <id>',
    summary: 'Stop looking for new repositories, and delete the credential',
    route: `DELETE ${PROVIDERS}/{id}`,
    show: ({ removed, repositories_kept }) => `Removed ${removed}. Repositories that stay: ${repositories_kept}.`,
  }),
];
