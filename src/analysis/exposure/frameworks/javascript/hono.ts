import { knownText, routerOf, textOf } from '../../evaluation/values.js';
import { each, type Framework, type Meaning } from '../../framework.js';
import { joinWithoutIndex, rooted, type Method, type RouterType } from '../../routers.js';
import { addRoute, methodsOf, pathsOf, VERBS } from './routes.js';

const APP: RouterType = {
  framework: 'hono',
  kind: 'http',
  join: joinWithoutIndex,
  spell: rooted,
  isOrdered: true,
  methods: {
    ...each<Method>(VERBS, (app, call) => {
      const [first, ...rest] = call.args;
      // Without a path, a chained call keeps the one before.
      const hasPath =
        first !== undefined && (knownText(first) !== undefined || (rest.length > 0 && !app.fields.has('#path')));
      if (hasPath) app.fields.set('#path', first);
      addRoute(app, call, methodsOf(call.name), [textOf(app.fields.get('#path'), '/')], hasPath ? rest : call.args);
    }),
    on: (app, call) => addRoute(app, call, pathsOf(call.args[0]), pathsOf(call.args[1]), call.args.slice(2)),
    use: (app, { args }) => {
      const path = knownText(args[0]);
      // Without a wildcard, middleware is for that path alone.
      return path === undefined ? app.use(args) : app.use(args.slice(1), path, !path.endsWith('*'));
    },
    route: (app, { args: [path, given], host, at }) => {
      const child = routerOf(given);
      if (child) app.mount(child, { prefix: textOf(path) });
      else host.registry.miss(at, 'what is mounted here could not be followed');
    },
    basePath: (app, { args }) => app.group(textOf(args[0])),
    ...each<Method>(['onError', 'notFound'], () => {}),
  },
};

export const hono: Framework = {
  imports: /^hono(?:\/(?:tiny|quick))?$/,
  words: /\bHono\b|\.(?:get|post|put|patch|delete|options|all|on|route|use)\s*[(<]/,
  verbs: Object.keys(APP.methods),
  functions: each<Meaning>(['hono.Hono', 'hono/tiny.Hono', 'hono/quick.Hono'], ({ host }) => host.registry.router(APP)),
  types: { 'hono.Hono': ({ registry }) => registry.router(APP, 'part') },
};
