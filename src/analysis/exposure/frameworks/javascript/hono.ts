import { knownText, text, textOf, textsOf } from '../../evaluation/values.js';
import { addChain, each, mountGiven, part, root, type Framework, type Meaning } from '../../framework.js';
import { joinWithoutIndex, rooted, type Method, type RouterType } from '../../routers.js';
import { methodsOf, VERBS } from './routes.js';

const APP: RouterType = {
  framework: 'hono',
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
      const path = app.fields.get('#path') ?? { ...call.at, value: text('/') };
      addChain(app, call, methodsOf(call.name), [path, ...(hasPath ? rest : call.args)]);
    }),
    on: (app, call) => addChain(app, call, textsOf(call.args[0]), call.args.slice(1)),
    use: (app, { args }) => {
      const path = knownText(args[0]);
      // Without a wildcard, middleware is for that path alone.
      return path === undefined ? app.use(args) : app.use(args.slice(1), path, !path.endsWith('*'));
    },
    route: (app, call) => mountGiven(app, call, call.args[1], { prefix: textOf(call.args[0]) }, 'what is mounted here'),
    basePath: (app, { args }) => app.group(textOf(args[0])),
    ...each<Method>(['onError', 'notFound'], () => {}),
  },
};

export const hono: Framework = {
  imports: /^hono(?:\/(?:tiny|quick))?$/,
  words: /\bHono\b|\.(?:get|post|put|patch|delete|options|all|on|route|use)\s*[(<]/,
  routers: [APP],
  functions: each<Meaning>(['hono.Hono', 'hono/tiny.Hono', 'hono/quick.Hono'], root(APP)),
  types: { 'hono.Hono': part(APP) },
};
