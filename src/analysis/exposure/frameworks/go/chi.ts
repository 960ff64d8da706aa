import { textOf } from '../../evaluation/values.js';
import { addChain, each, part, root, type Framework } from '../../framework.js';
import { joinSegments, type Method, type RouterType } from '../../routers.js';
import { callsOf, CAPITALIZED_VERBS, mountHandler } from './routes.js';

const nest: Method = (router, { args, name, host, at }) => {
  const group = router.group(name === 'Route' ? textOf(args[0]) : '');
  const body = args.at(-1);
  if (!host.run(body, group) && body?.source.textOf(body.term) !== 'nil')
    host.registry.miss(at, 'the function that fills this group could not be followed');
  return group;
};

const ROUTER: RouterType = {
  framework: 'chi',
  join: joinSegments,
  isOrdered: true,
  methods: {
    ...each<Method>(CAPITALIZED_VERBS, (router, call) => addChain(router, call, [call.name], call.args)),
    ...each<Method>(['Handle', 'HandleFunc'], (router, call) => {
      if (!mountHandler(router, call.args[1])) addChain(router, call, [], call.args);
    }),
    ...each<Method>(['Method', 'MethodFunc'], (router, call) =>
      addChain(router, call, [textOf(call.args[0])], call.args.slice(1)),
    ),
    ...each(['Route', 'Group'], nest),
    Use: (router, { args }) => router.use(args),
    With: (router, { args }) => router.group('', args),
    Mount: (router, { args: [path, handler], at }) => {
      if (handler && !mountHandler(router, handler, textOf(path)))
        router.add({ at, name: joinSegments(textOf(path), '*'), handlers: [handler] });
    },
  },
};

export const chi: Framework = {
  imports: /^github\.com\/go-chi\/chi(?:\/v\d+)?$/,
  words: callsOf(ROUTER, 'NewRouter', 'NewMux'),
  routers: [ROUTER],
  functions: each(['go-chi/chi.NewRouter', 'go-chi/chi.NewMux'], root(ROUTER)),
  types: { 'go-chi/chi.Mux': root(ROUTER), 'go-chi/chi.Router': part(ROUTER) },
};
