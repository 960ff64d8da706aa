import { knownText, routerOf, textOf, textsOf } from '../../evaluation/values.js';
import { addChain, each, part, root, type Framework } from '../../framework.js';
import { joinSegments, rooted, type Method, type RouterType } from '../../routers.js';
import { callsOf, CAPITALIZED_VERBS } from './routes.js';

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
  join: joinSegments,
  spell: rooted,
  isOrdered: true,
  methods: {
    ...each<Method>(CAPITALIZED_VERBS, (router, call) => addChain(router, call, [call.name], call.args)),
    ...each(['Use', 'Mount'], use),
    All: (router, call) => addChain(router, call, [], call.args),
    Add: (router, call) => addChain(router, call, textsOf(call.args[0]), call.args.slice(1)),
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
  routers: [ROUTER],
  functions: { 'gofiber/fiber.New': root(ROUTER) },
  types: { 'gofiber/fiber.App': root(ROUTER), 'gofiber/fiber.Router': part(ROUTER) },
};
