import { textOf, textsOf, type Operand } from '../../evaluation/values.js';
import { each, part, root, type Call, type Framework } from '../../framework.js';
import { joinSegments, type Method, type Router, type RouterType } from '../../routers.js';
import { callsOf, mountHandler, routerInside } from './routes.js';

/** Those of the route, or of the nearest one around it that has any. */
const methodsByRoute = new WeakMap<Router, string[]>();

function methodsOf(route: Router): string[] | undefined {
  const parent = route.mounts[0]?.parent;
  return (
    methodsByRoute.get(route) ??
    (parent && (route.type === ROUTE || parent.type === ROUTE) ? methodsOf(parent) : undefined)
  );
}

function handle(route: Router, { at }: Call, handler: Operand | undefined): Router {
  const parent = route.mounts[0]?.parent;
  if (parent && routerInside(handler)) mountHandler(parent, handler);
  else if (handler)
    route.add({
      at,
      name: '',
      handlers: [handler],
      get methods() {
        return methodsOf(route);
      },
    });
  return route;
}

const MATCHERS: Record<string, Method> = {
  ...each<Method>(
    ['Path', 'PathPrefix'],
    (route, { args }) => void (route.prefix = joinSegments(route.prefix, textOf(args[0]))),
  ),
  ...each<Method>(
    ['Name', 'Host', 'Schemes', 'Headers', 'HeadersRegexp', 'Queries', 'MatcherFunc', 'NewRoute'],
    () => {},
  ),
  Methods: (route, { args }) => void methodsByRoute.set(route, args.flatMap(textsOf)),
};

const ROUTE: RouterType = {
  framework: 'gorilla/mux',
  join: joinSegments,
  methods: {
    ...MATCHERS,
    ...each<Method>(['Handler', 'HandlerFunc'], (route, call) => handle(route, call, call.args[0])),
    Subrouter: (route) => route.group('', [], ROUTER),
  },
};

const ROUTER: RouterType = {
  ...ROUTE,
  methods: {
    ...each<Method>(Object.keys(MATCHERS), (router, call) => {
      const route = router.group('', [], ROUTE);
      return MATCHERS[call.name]?.(route, call) ?? route;
    }),
    ...each<Method>(['Handle', 'HandleFunc'], (router, call) =>
      handle(router.group(textOf(call.args[0]), [], ROUTE), call, call.args[1]),
    ),
    ...each<Method>(['StrictSlash', 'SkipClean', 'UseEncodedPath'], () => {}),
    Use: (router, { args }) => router.use(args),
  },
};

export const gorilla: Framework = {
  imports: /^github\.com\/gorilla\/mux$/,
  words: callsOf(ROUTER, 'NewRouter'),
  routers: [ROUTER, ROUTE],
  functions: { 'gorilla/mux.NewRouter': root(ROUTER) },
  types: { 'gorilla/mux.Router': part(ROUTER) },
};
