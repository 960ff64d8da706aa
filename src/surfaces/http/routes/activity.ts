/** What agents have asked on this machine, in the shapes that a team server gives from its audit log. */
import type { Coverage, Reading } from '../../../app/call-log/reader.js';
import { startOfLastDays, type Calls } from '../../../team/audit/calls.js';
import { entriesInOrder } from '../../../team/audit/entries.js';
import { text } from '../../../toolkit/arguments.js';
import { InputError } from '../../../workspace/input-error.js';
import { isSameSecret } from '../guards/api-key.js';
import type { HttpContext, Route } from '../route.js';
import type { Service } from '../service.js';
import { DAYS, PAGING, pagingOf, USUAL_DAYS } from '../team/routes/accounts/common.js';
import { queryRoute } from './query-route.js';

const usage = (): Promise<typeof import('../../../team/audit/usage.js')> => import('../../../team/audit/usage.js');

/** `ownKey` shows that a request is the user's own. Any user of the machine may reach a server on loopback. */
export function activityRoutes(service: Service, ownKey: string | undefined): Route[] {
  async function read(
    { req }: HttpContext,
    part: Pick<Reading, 'since' | 'session'>,
    work: (calls: Calls, coverage: Coverage) => Promise<object>,
  ): Promise<object> {
    const { withLoggedCalls } = await import('../../../app/call-log/reader.js');
    const seesAll = ownKey !== undefined && isSameSecret(req.header('X-API-Key'), ownKey);
    const reading = { ...part, seesAll, scope: await service.scope(), hidesChatIds: service.settings.isShared };
    return withLoggedCalls(service.callLog, reading, work);
  }
  const access = { need: 'account' } as const;
  return [
    queryRoute(
      {
        path: '/api/v1/agent-sessions',
        operationId: 'list_agent_sessions',
        summary: 'The chats of the last days',
        access,
      },
      { days: DAYS, ...PAGING },
      ({ days = USUAL_DAYS, ...paging }, context) =>
        read(context, { since: startOfLastDays(days) }, async (calls, coverage) => {
          const { items, next_cursor } = await (await usage()).sessionsIn(calls, pagingOf(paging));
          return { ...coverage, sessions: items.map((each) => ({ ...each, email: null })), next_cursor };
        }),
    ),
    queryRoute(
      {
        path: '/api/v1/agent-sessions/{session}',
        operationId: 'get_agent_session',
        summary: "One chat's calls in order, with their size, time and arguments",
        access,
      },
      { session: text(), ...PAGING },
      ({ session, ...paging }, context) =>
        read(context, { session }, async (calls, { since, is_complete, ...coverage }) => {
          const [found] = (await (await usage()).sessionsIn(calls, { limit: 1 })).items;
          if (!found)
            throw new InputError('unknown_session', 'You can see no session with this id that has called a tool.');
          const { items, next_cursor } = await entriesInOrder(calls, pagingOf(paging));
          const isWhole = is_complete || found.first_at.slice(0, 10) > since.slice(0, 10);
          return { ...coverage, session: { ...found, email: null }, is_complete: isWhole, calls: items, next_cursor };
        }),
    ),
    queryRoute(
      {
        path: '/api/v1/statistics',
        operationId: 'get_statistics',
        summary: 'Totals of tool calls by tool and by day',
        access,
      },
      { days: DAYS, tool: text().optional().describe('Only this one') },
      ({ days = USUAL_DAYS, tool }, context) =>
        read(context, { since: startOfLastDays(days) }, async (calls, coverage) => ({
          ...coverage,
          ...(await (await usage()).statisticsOf(tool === undefined ? calls : calls.where('operation', '=', tool))),
        })),
    ),
  ];
}
