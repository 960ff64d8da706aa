/** Ingestion reports: a team's for each sync, and on one machine that of the index as it stands. */
import type * as z from 'zod';
import { OUTCOMES, type IngestionLog } from '../../../analysis/ingestion/runs.js';
import { choice, integer, text } from '../../../toolkit/arguments.js';
import { InputError } from '../../../workspace/input-error.js';
import type { Backend, HttpContext, Route } from '../route.js';
import { queryRoute } from './query-route.js';

/** Runs `work` on the log of the repository in a request's path. */
export type WithLog = <Result>(context: HttpContext, work: (log: IngestionLog) => Promise<Result>) => Promise<Result>;

const [USUAL_RUNS, MAX_RUNS] = [20, 50];
const [USUAL_FILES, MAX_FILES] = [100, 1000];

export function currentLogIn(backend: Backend): WithLog {
  return async (context, work) => {
    const { currentLogOf } = await import('../../../analysis/ingestion/current-run.js');
    return backend
      .answererOf(context)
      .inspect(async ({ project, snapshot, wait }) =>
        work(await wait((report) => currentLogOf(project, snapshot, report))),
      );
  };
}

export function ingestionRoutes(withLog: WithLog): Route[] {
  function route<Shape extends z.ZodRawShape>(
    named: Pick<Route, 'path' | 'operationId' | 'summary'>,
    shape: Shape,
    answer: (args: z.output<z.ZodObject<Shape>>, log: IngestionLog) => Promise<object>,
  ): Route {
    return queryRoute({ ...named, access: { need: 'read' } }, shape, (args, context) =>
      withLog(context, (log) => answer(args, log)),
    );
  }
  return [
    route(
      {
        path: '/api/v1/repos/{repo}/ingestion',
        operationId: 'list_ingestion_runs',
        summary: 'The latest attempts to index a repository, and the last that succeeded',
      },
      { limit: integer(1, MAX_RUNS).optional().describe(`Default ${USUAL_RUNS}, at most ${MAX_RUNS}`) },
      async ({ limit = USUAL_RUNS }, log) => {
        const history = await log.history(limit);
        return { ...history, metrics: history.last_successful?.report ?? null };
      },
    ),
    route(
      {
        path: '/api/v1/repos/{repo}/ingestion/{run}',
        operationId: 'get_ingestion_run',
        summary: 'One attempt, and what became of each file: failed ones first, then skipped, then indexed',
      },
      {
        run: text().describe('A run_id from the list'),
        outcome: choice(OUTCOMES).optional().describe('Only the files with this outcome'),
        offset: integer(0).optional(),
        limit: integer(1, MAX_FILES).optional().describe(`Default ${USUAL_FILES}, at most ${MAX_FILES}`),
      },
      async ({ run, outcome, offset = 0, limit = USUAL_FILES }, log) => {
        const page = await log.page(run, { outcome, offset, limit });
        if (!page) throw new InputError('unknown_run', 'The repository has no such run; list its runs at /ingestion.');
        return page;
      },
    ),
  ];
}
