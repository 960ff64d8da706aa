/** The audit log, as it is and by chat. */
import type { Entry } from '../../../../team/audit/entries.js';
import type { SessionUsage, Statistics, Totals } from '../../../../team/audit/usage.js';
import { counted } from '../../../../toolkit/wording.js';
import { PAGING_FLAGS, teamCommand, type TeamCommand } from '../declaration.js';
import { paged, table, time, type Paged } from '../printing.js';
import { ACCOUNTS, ORG, type RouteLine } from '../routes.js';

type Named<Row> = Row & { readonly email: string | null };

interface Period {
  readonly since: string;
  readonly is_complete: boolean;
}

const USER_FLAG = { '--user <user>': 'an email or an id' };
const PERIOD_FLAGS = {
  ...USER_FLAG,
  '--days <n>': 'today and the days before it, in UTC (default: 7)',
  '--include-dashboard': 'also what people did in the dashboard',
};
const TOTALS = {
  calls: (row: Totals) => row.calls,
  failures: (row: Totals) => row.failures,
  tokens: (row: Totals) => row.tokens,
};
const ENTRY = {
  operation: (entry: Entry) => entry.operation,
  repo: (entry: Entry) => entry.repo,
  outcome: ({ outcome, error_code }: Entry) => (error_code === null ? outcome : `${outcome}: ${error_code}`),
  bytes: (entry: Entry) => entry.bytes,
  ms: (entry: Entry) => entry.duration_ms,
  arguments: (entry: Entry) => JSON.stringify(entry.arguments),
};

function inPeriod(text: string, { since, is_complete }: Period): string {
  return is_complete ? text : `${text}\nThe log is too long to add up whole; this counts from ${time(since)}.`;
}

function showTotals({ calls, failures, tokens }: Totals): string {
  return `${counted(calls, 'call')}, ${counted(failures, 'failure')}, about ${counted(tokens, 'token')} returned`;
}

function logCommand(usage: string, summary: string, route: RouteLine): TeamCommand {
  return teamCommand<Paged & { entries: Named<Entry>[] }>({
    usage,
    summary,
    route,
    flags: {
      ...USER_FLAG,
      '--session <id>': 'a chat',
      '--key-id <id>': 'a personal key',
      '--kind <kind>': 'tool or route',
      '--operation <name>': "a tool's name, or a route's id",
      '--repo <name>': "a repository's whole name",
      '--outcome <outcome>': 'ok, denied, failed or started',
      '--hide-views': 'leave out what signed-in people only read',
      '--since <time>': 'such as 2030-01-31 or 2030-01-31T09:00Z',
      '--until <time>': 'up to, and not including',
      ...PAGING_FLAGS,
    },
    show: (page) =>
      paged(
        table(page.entries, 'No entries.', { at: (entry) => time(entry.at), user: (entry) => entry.email, ...ENTRY }),
        page,
      ),
  });
}

export const AUDIT_COMMANDS: readonly TeamCommand[] = [
  logCommand('audit log', "Show the organisation's entries, newest first", `GET ${ORG}/audit`),
  logCommand('audit server', 'Show sign-ins and other entries of no organisation', `GET ${ACCOUNTS}/platform/audit`),
  teamCommand<Paged & Period & { sessions: Named<SessionUsage>[] }>({
    usage: 'audit sessions',
    summary: "List your agents' chats; as an owner or admin, everyone's",
    flags: { ...PERIOD_FLAGS, ...PAGING_FLAGS },
    route: `GET ${ORG}/agent-sessions`,
    show(page) {
      const rows = table(page.sessions, 'No sessions.', {
        session: (each) => each.session_id,
        user: (each) => each.email,
        client: (each) => each.clients[0]?.name,
        last: (each) => time(each.last_at),
        ...TOTALS,
        repositories: (each) => each.repositories.map(({ name }) => name).join(', '),
      });
      return paged(inPeriod(rows, page), page);
    },
  }),
  teamCommand<Paged & { session: Named<SessionUsage>; calls: Entry[] }>({
    usage: 'audit session <session>',
    summary: "Show one chat's calls in order",
    flags: PAGING_FLAGS,
    route: `GET ${ORG}/agent-sessions/{session}`,
    show: ({ session, calls, ...page }) =>
      paged(
        `${session.email}: ${showTotals(session)}.\n${table(calls, 'No more calls.', { at: (call) => time(call.at), ...ENTRY })}`,
        page,
      ),
  }),
  teamCommand<Period & Statistics>({
    usage: 'audit statistics',
    summary: 'Add up tool calls by tool and by day',
    flags: { ...PERIOD_FLAGS, '--tool <name>': 'only this one' },
    route: `GET ${ORG}/statistics`,
    show({ totals, by_tool, by_day, ...period }) {
      const tools = table(by_tool, '', { tool: (row) => row.tool, ...TOTALS });
      const days = table(by_day, '', { day: (row) => row.day, ...TOTALS });
      return inPeriod([`${showTotals(totals)}.`, tools, days].filter(Boolean).join('\n\n'), period);
    },
  }),
];
