import { each, type Framework, type Host } from '../../framework.js';
import { joinWithoutIndex, type Method, type Router, type RouterType } from '../../routers.js';
import { addRoute, methodsOf, pathsOf, use, VERBS } from './routes.js';

/** What `route(path)` returns. */
const ROUTE: RouterType = {
  framework: 'express',
  kind: 'http',
  join: joinWithoutIndex,
  isOrdered: true,
  methods: each<Method>(VERBS, (route, call) => {
    addRoute(route, call, methodsOf(call.name), [''], call.args);
    if (call.name === 'all') route.use(call.args);
  }),
};

const ROUTER: RouterType = {
  ...ROUTE,
  methods: {
    ...each<Method>(VERBS, (router, call) => {
      const [path, ...chain] = call.args;
      // With one argument, `get` reads a setting.
      if (chain.length > 0) addRoute(router, call, methodsOf(call.name), pathsOf(path), chain);
    }),
    ...each<Method>(['set', 'enable', 'disable', 'engine', 'param'], () => {}),
    route: (router, { args, host }) => {
      const route = host.registry.router(ROUTE, 'unused');
      for (const prefix of pathsOf(args[0])) router.mount(route, { prefix });
      return route;
    },
    use,
  },
};

const application = ({ registry }: Host): Router => registry.router(ROUTER);
const part = ({ registry }: Host): Router => registry.router(ROUTER, 'part');

export const express: Framework = {
  imports: /^express(?:-promise-router)?$/,
  words: /\b(?:express|Router)\(|\.(?:get|post|put|patch|delete|options|head|all|use|route)\s*[(<]/,
  verbs: Object.keys(ROUTER.methods),
  functions: {
    express: ({ host }) => application(host),
    ...each(['express.Router', 'express-promise-router'], ({ host }: { host: Host }) => part(host)),
  },
  types: {
    ...each(['express.Express', 'express.Application'], application),
    ...each(['express.Router', 'express.IRouter'], part),
  },
};
