/** Puts the guards in front of the routes. Invariant: no route is reached, or shown to exist, past a guard that refuses. */
import { Hono } from 'hono';
import { toolNamed } from '../../app/tools/catalog.js';
import { InputError } from '../../workspace/input-error.js';
import { errorResponse } from './errors.js';
import { readBody } from './guards/json-body.js';
import type { Guard, HttpContext, HttpEnv, Route } from './route.js';

/** Reads the body, waits for `beforeHandling`, and runs the route. */
type Proceed = (beforeHandling?: () => Promise<void>) => Promise<Response>;

/** All that one kind of server is made of. */
export interface Site {
  /** They see every request, in this order. */
  readonly guards: readonly Guard[];
  /** They follow, and decide who may call a route that needs more than `nothing`. */
  readonly callerGuards: readonly Guard[];
  /** Stands around each route, before its body is read. */
  readonly gate?: (route: Route, context: HttpContext, proceed: Proceed) => Promise<Response>;
  readonly routes: readonly Route[];
  /** Refuses the calls that are still waiting, and saves what it holds. */
  readonly close: () => Promise<void>;
}

function patternOf({ path }: Route): string {
  return path.replace(/\{(\w+)\}/g, ':$1');
}

export function createApp({ guards, callerGuards, gate, routes }: Site, maxBodyBytes: number): Hono<HttpEnv> {
  const app = new Hono<HttpEnv>({ strict: false });
  const mount = (route: Route): void => {
    app.on(route.method, patternOf(route), (context) => {
      const proceed: Proceed = async (beforeHandling) => {
        const refusal = await readBody(context, route, maxBodyBytes);
        if (!refusal) await beforeHandling?.();
        return refusal ?? route.handle(context);
      };
      return gate ? gate(route, context, proceed) : proceed();
    });
  };
  app.onError(errorResponse);
  app.use(async (context, next) => {
    context.env.outgoing.setHeader('X-Content-Type-Options', 'nosniff').setHeader('Cache-Control', 'no-store');
    await next();
  });
  for (const guard of guards) app.use(guard);
  routes.filter(({ access }) => access.need === 'nothing').forEach(mount);
  for (const guard of callerGuards) app.use(guard);
  routes.filter(({ access }) => access.need !== 'nothing').forEach(mount);

  for (const route of routes) {
    const allowed = routes.flatMap(({ path, method }) => (path === route.path ? method : [])).join(', ');
    app.all(patternOf(route), (context) => {
      context.header('Allow', allowed);
      throw new InputError('wrong_method', `${route.path} takes ${allowed}, not ${context.req.method}.`);
    });
  }
  app.all('*', ({ req }) => {
    // Its refusal suggests the nearest name.
    if (req.path.startsWith('/tools/')) toolNamed(req.path.slice('/tools/'.length, 100));
    throw new InputError('unknown_route', `Nothing is served at ${req.path}; /openapi.json lists the routes.`);
  });
  return app;
}
