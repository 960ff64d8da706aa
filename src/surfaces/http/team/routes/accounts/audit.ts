/** The audit log, as it is and by chat. */
import type * as z from 'zod';
import type { Team } from '../../../../../app/team/team.js';
import { type Admission, DASHBOARD_CHAT_PREFIX } from '../../../../../team/access/admission.js';
import type { Access } from '../../../../../team/access/policy.js';
import { isManager } from '../../../../../team/access/principal.js';
import { accountNamed } from '../../../../../team/accounts/users.js';
import { newest, startOfLastDays, type Calls } from '../../../../../team/audit/calls.js';
import {
  auditedCalls,
  entriesInOrder,
  newestEntries,
  withEmails,
  type Reach,
} from '../../../../../team/audit/entries.js';
import { sessionsIn, statisticsOf } from '../../../../../team/audit/usage.js';
import type { TeamQueries } from '../../../../../team/store/tables.js';
import { choice, flag, text } from '../../../../../toolkit/arguments.js';
import { InputError } from '../../../../../workspace/input-error.js';
import type { Route } from '../../../route.js';
import { teamRoute } from '../../team-route.js';
import { ACCOUNTS, DAYS, ORG, PAGING, pagingOf, USER, USUAL_DAYS } from './common.js';

// The most entries that one view adds up. Its answer says so when older ones were left out.
const MAX_ADDED_UP = 200_000;

function moment(): z.ZodString {
  // Without a zone, a time would be read in the server's own.
  const isMoment = (value: string): boolean =>
    /^\d{4}-\d\d-\d\d(?:T[\d:.]+(?:Z|[+-]\d\d:\d\d))?$/.test(value) && !Number.isNaN(Date.parse(value));
  return text().refine(isMoment, { error: 'a date such as 2030-01-31, or a time such as 2030-01-31T09:00:00Z' });
}

const PERIOD = {
  user: USER.optional(),
  days: DAYS,
  include_dashboard: flag().optional().describe('Also what people did in the dashboard'),
};

/** An email without an account matches nothing, as does that of someone who was never here. */
async function idOfUser(db: TeamQueries, written: string | undefined): Promise<string | undefined> {
  return written === undefined ? undefined : ((await accountNamed(db, written))?.id ?? '');
}

function logRoute({ store }: Team, reads: () => string[], isOfServer: boolean): Route {
  return teamRoute({
    method: 'GET',
    path: isOfServer ? `${ACCOUNTS}/platform/audit` : `${ORG}/audit`,
    operationId: isOfServer ? 'get_server_audit' : 'get_audit',
    summary: isOfServer
      ? 'The audit entries of no organisation, newest first'
      : "An organisation's audit log, newest first",
    access: { need: isOfServer ? 'platform' : 'management' },
    input: {
      user: USER.optional(),
      session: text().optional(),
      key_id: text().optional(),
      kind: choice(['tool', 'route']).optional(),
      operation: text().optional().describe("A tool's name, or a route's operationId"),
      repo: text().optional().describe('Its whole name'),
      outcome: choice(['ok', 'denied', 'failed', 'started']).optional(),
      hide_views: flag()
        .optional()
        .describe('Leave out the reads of signed-in people, unless they were refused or failed'),
      since: moment().optional(),
      until: moment().optional(),
      ...PAGING,
    },
    answer: ({ user, session, since, until, cursor, limit, hide_views, ...columns }, admission) =>
      store.read(async (db) => {
        const calls = auditedCalls(db, {
          org_id: isOfServer ? '' : admission.member.org.id,
          user_id: await idOfUser(db, user),
          session_id: session,
          since: since === undefined ? undefined : Date.parse(since),
          until: until === undefined ? undefined : Date.parse(until),
        });
        const filter = { ...columns, hiddenViews: hide_views ? reads() : undefined };
        const { items, next_cursor } = await newestEntries(calls, filter, pagingOf({ cursor, limit }));
        return { entries: await withEmails(db, items), next_cursor };
      }),
  });
}

function visibleCalls(db: TeamQueries, { member, person }: Admission, reach: Omit<Reach, 'org_id'>): Calls {
  const calls = auditedCalls(db, { ...reach, org_id: member.org.id });
  return isManager(member) ? calls : calls.where('user_id', '=', person.user.id);
}

/** `since` is later than was asked for when the period has too many entries. */
async function toolCallsIn(
  db: TeamQueries,
  admission: Admission,
  { user, days = USUAL_DAYS, include_dashboard }: z.output<z.ZodObject<typeof PERIOD>>,
): Promise<{ calls: Calls; since: string; is_complete: boolean }> {
  const since = startOfLastDays(days);
  const all = visibleCalls(db, admission, { since, user_id: await idOfUser(db, user) });
  const { calls, cutAt } = await newest(all, MAX_ADDED_UP);
  const ofTools = calls.where('kind', '=', 'tool');
  const ofAgents = ofTools.where((eb) =>
    eb('session_id', 'is', null).or('session_id', 'not like', `${DASHBOARD_CHAT_PREFIX}%`),
  );
  return {
    calls: include_dashboard ? ofTools : ofAgents,
    since: cutAt?.at ?? new Date(since).toISOString(),
    is_complete: !cutAt,
  };
}

/** `reads` gives the names under which the operations that only read are logged. */
export function auditRoutes(team: Team, reads: () => string[]): Route[] {
  const { store } = team;
  const access: Access = { need: 'membership' };
  return [
    logRoute(team, reads, false),
    logRoute(team, reads, true),
    teamRoute({
      method: 'GET',
      path: `${ORG}/agent-sessions`,
      operationId: 'list_agent_sessions',
      summary: "The caller's chats of the last days; for an owner or admin, everyone's",
      access,
      input: { ...PERIOD, ...PAGING },
      answer: (args, admission) =>
        store.read(async (db) => {
          const { calls, ...period } = await toolCallsIn(db, admission, args);
          const { items, next_cursor } = await sessionsIn(calls, pagingOf(args));
          return { ...period, sessions: await withEmails(db, items), next_cursor };
        }),
    }),
    teamRoute({
      method: 'GET',
      path: `${ORG}/agent-sessions/{session}`,
      operationId: 'get_agent_session',
      summary: "One chat's calls in order, with their size, time and arguments",
      access,
      input: { session: text(), ...PAGING },
      answer: (args, admission) =>
        store.read(async (db) => {
          const all = visibleCalls(db, admission, { session_id: args.session });
          const { calls, cutAt } = await newest(all, MAX_ADDED_UP);
          const { items: found } = await sessionsIn(calls.where('kind', '=', 'tool'), { limit: 1 });
          const [session] = await withEmails(db, found);
          if (!session)
            throw new InputError('unknown_session', 'You can see no session with this id that has called a tool.');
          const { items, next_cursor } = await entriesInOrder(all.where('kind', '=', 'tool'), pagingOf(args));
          return { session, is_complete: !cutAt, calls: items, next_cursor };
        }),
    }),
    teamRoute({
      method: 'GET',
      path: `${ORG}/statistics`,
      operationId: 'get_statistics',
      summary: "Totals of the caller's tool calls by tool and by day; for an owner or admin, everyone's",
      access,
      input: { ...PERIOD, tool: text().optional().describe('Only this one') },
      answer: ({ tool, ...args }, admission) =>
        store.read(async (db) => {
          const { calls, ...period } = await toolCallsIn(db, admission, args);
          return {
            ...period,
            ...(await statisticsOf(tool === undefined ? calls : calls.where('operation', '=', tool))),
          };
        }),
    }),
  ];
}
