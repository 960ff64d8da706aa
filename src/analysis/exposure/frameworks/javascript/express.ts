import { itemsOf, knownText, routerOf, text, textsOf, valueOf, type Operand } from '../../evaluation/values.js';
import { addChain, each, part, root, type Call, type Framework } from '../../framework.js';
import { joinWithoutIndex, type Method, type Router, type RouterType } from '../../routers.js';
import { methodsOf, VERBS } from './routes.js';

/** An unknown first argument may be a path or middleware, and only its name tells. */
function isNamedLikePath(operand: Operand | undefined): boolean {
  const written = operand?.source.textOf(operand.term) ?? '';
  return (
    valueOf(operand).kind !== 'function' && /(?:prefix|path|url|base|root|route)$/i.test(written) && !routerOf(operand)
  );
}

/** `use(path?, ...middleware)`, where a router among the middleware is mounted. */
function use(router: Router, { args }: Call): void {
  const [first, ...others] = args;
  const hasPath = knownText(itemsOf(first)[0]) !== undefined || (others.length > 0 && isNamedLikePath(first));
  for (const prefix of hasPath ? textsOf(first) : ['']) {
    for (const each of (hasPath ? others : args).flatMap((operand) => itemsOf(operand))) {
      const child = routerOf(each);
      const value = valueOf(each);
      // A function of four parameters handles errors, and sees no request before its route does.
      const handlesErrors = value.kind === 'function' && value.closure.term.parameters.length === 4;
      if (child) router.mount(child, { prefix });
      else if (!handlesErrors) router.use([each], prefix);
    }
  }
}

/** What `route(path)` returns. */
const ROUTE: RouterType = {
  framework: 'express',
  join: joinWithoutIndex,
  isOrdered: true,
  methods: each<Method>(VERBS, (route, call) => {
    addChain(route, call, methodsOf(call.name), [{ ...call.at, value: text('') }, ...call.args]);
    if (call.name === 'all') route.use(call.args);
  }),
};

const ROUTER: RouterType = {
  ...ROUTE,
  methods: {
    ...each<Method>(VERBS, (router, call) => {
      // With one argument, `get` reads a setting.
      if (call.args.length > 1) addChain(router, call, methodsOf(call.name), call.args);
    }),
    ...each<Method>(['set', 'enable', 'disable', 'engine', 'param'], () => {}),
    route: (router, { args, host }) => {
      const route = host.registry.router(ROUTE, 'unused');
      for (const prefix of textsOf(args[0])) router.mount(route, { prefix });
      return route;
    },
    use,
  },
};

export const express: Framework = {
  imports: /^express(?:-promise-router)?$/,
  words: /\b(?:express|Router)\(|\.(?:get|post|put|patch|delete|options|head|all|use|route)\s*[(<]/,
  routers: [ROUTER],
  functions: { express: root(ROUTER), ...each(['express.Router', 'express-promise-router'], part(ROUTER)) },
  types: {
    ...each(['express.Express', 'express.Application'], root(ROUTER)),
    ...each(['express.Router', 'express.IRouter'], part(ROUTER)),
  },
};
