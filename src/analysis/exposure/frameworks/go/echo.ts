import { textOf, textsOf, type Operand } from '../../evaluation/values.js';
import { each, part, root, type Call, type Framework } from '../../framework.js';
import { concatenate, rooted, type Method, type Router, type RouterType } from '../../routers.js';
import { callsOf, VERBS } from './routes.js';

/** Middleware follows the handler here. */
function add(router: Router, { at }: Call, methods: string[] | undefined, [path, ...rest]: readonly Operand[]): void {
  router.add({ at, methods, name: textOf(path), handlers: rest.slice(0, 1), guards: rest.slice(1) });
}

const ECHO: RouterType = {
  framework: 'echo',
  join: concatenate,
  spell: rooted,
  methods: {
    ...each<Method>(VERBS, (router, call) => add(router, call, [call.name], call.args)),
    ...each<Method>(['Add', 'Match'], (router, call) => add(router, call, textsOf(call.args[0]), call.args.slice(1))),
    ...each<Method>(['Use', 'Pre'], (router, { args }) => router.use(args)),
    Any: (router, call) => add(router, call, undefined, call.args),
    Group: (router, { args: [path, ...middleware] }) => router.group(textOf(path), middleware, GROUP),
  },
};

/** Unlike the server's, a group's middleware covers only later routes. */
const GROUP: RouterType = { ...ECHO, isOrdered: true };

export const echo: Framework = {
  imports: /^github\.com\/labstack\/echo(?:\/v\d+)?$/,
  words: new RegExp(`${callsOf(ECHO).source}|echo\\.New\\(`),
  routers: [ECHO],
  functions: { 'labstack/echo.New': root(ECHO) },
  types: { 'labstack/echo.Echo': root(ECHO), 'labstack/echo.Group': part(GROUP) },
};
