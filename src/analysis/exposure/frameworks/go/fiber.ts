import { knownText, routerOf, textOf } from '../../evaluation/values.js';
import { each, type Framework } from '../../framework.js';
import { joinSegments, rooted, type Method, type RouterType } from '../../routers.js';
import { addChain, callsOf, CAPITALIZED_VERBS, part, root, textsOf } from './routes.js';

const use: Method = (router, { args }) => {
  const prefix = knownText(args[0]);
  for (const operand of prefix === undefined ? args : args.slice(1)) {
    const child = routerOf(operand);
    if (child) router.mount(child, { prefix: prefix ?? '' });
    else router.use([operand], prefix);
  }
};

const ROUTER: RouterType = {
  framework: 'fiber',
  kind: 'http',
  join: joinSegments,
  spell: rooted,
  isOrdered: true,
  methods: {
    ...each<Method>(CAPITALIZED_VERBS, (router, call) => addChain(router, call, [call.name], call.args)),
    ...each(['Use', 'Mount'], use),
    All: (router, call) => addChain(router, call, undefined, call.args),
    Add: (router, call) => addChain(router, call, textsOf(call.args.slice(0, 1)), call.args.slice(1)),
    Group: (router, { args: [path, ...middleware] }) => router.group(textOf(path), middleware),
    Route: (router, { args: [path, body], host }) => {
      const group = router.group(textOf(path));
      host.run(body, group);
      return group;
    },
  },
};

export const fiber: Framework = {
  imports: /^github\.com\/gofiber\/fiber(?:\/v\d+)?$/,
  words: new RegExp(`${callsOf(ROUTER).source}|fiber\\.New\\(`),
  verbs: Object.keys(ROUTER.methods),
  functions: { 'gofiber/fiber.New': root(ROUTER) },
  types: { 'gofiber/fiber.App': root(ROUTER), 'gofiber/fiber.Router': part(ROUTER) },
};
