import { routerOf, textOf, type Operand } from '../../evaluation/values.js';
import { argument, each, type Call, type Framework, type Meaning } from '../../framework.js';
import { joinSegments, type Method, type Router, type RouterType } from '../../routers.js';
import { COMMAND } from './click.js';
import { classViewIn, decorator, guardsAround, methodsOfClass, textsOf } from './views.js';

function addRule(router: Router, call: Call, view: Operand | undefined, methods: string[] | undefined): void {
  const route = { at: call.at, name: textOf(argument(call, 0, 'rule')), guards: guardsAround(view) };
  const type = classViewIn(view)?.type;
  if (!type) return void router.add({ ...route, methods: methods ?? ['GET'], handlers: view ? [view] : [] });
  for (const { method, handlers, guards } of methodsOfClass(type, methods))
    router.add({ ...route, methods: [method], handlers, guards: [...route.guards, ...guards] });
}

const SCAFFOLD: RouterType = {
  framework: 'flask',
  kind: 'http',
  join: joinSegments,
  methods: {
    ...each<Method>(['get', 'post', 'put', 'patch', 'delete'], (router, call) =>
      decorator((view) => addRule(router, call, view, [call.name])),
    ),
    route: (router, call) => decorator((view) => addRule(router, call, view, textsOf(call.named.get('methods')))),
    add_url_rule: (router, call) =>
      addRule(router, call, argument(call, 2, 'view_func'), textsOf(call.named.get('methods'))),
    before_request: (router, { args }) =>
      args.length > 0 ? router.use(args) : decorator((hook) => void router.use([hook])),
    register_blueprint: (router, call) => {
      const [child, prefix] = [routerOf(argument(call, 0, 'blueprint')), call.named.get('url_prefix')];
      if (child) router.mount(child, { prefix: textOf(prefix), replacesPrefix: prefix !== undefined });
      else call.host.registry.miss(call.at, 'the blueprint that is registered here could not be followed');
    },
  },
};

function withCommands(router: Router, { host, at }: Call, group: string): Router {
  router.fields.set('cli', { ...at, value: host.registry.router(COMMAND, 'root', `flask ${group}`.trim()) });
  return router;
}

const blueprint: Meaning = (call) => {
  const router = call.host.registry.router(SCAFFOLD, 'part', textOf(argument(call, 5, 'url_prefix')));
  return withCommands(router, call, textOf(call.named.get('cli_group') ?? argument(call, 0, 'name')));
};

export const flask: Framework = {
  imports: /^flask(?:\.|$)/,
  words:
    /\b(?:Flask|Blueprint|add_url_rule|register_blueprint)\(|@[\w.]+\.(?:route|get|post|put|patch|delete|before_request|cli)\b|\.route\(/,
  verbs: [...Object.keys(SCAFFOLD.methods), ...Object.keys(COMMAND.methods)],
  functions: {
    ...each<Meaning>(['flask.Flask', 'flask.app.Flask'], (call) =>
      withCommands(call.host.registry.router(SCAFFOLD), call, ''),
    ),
    ...each(['flask.Blueprint', 'flask.blueprints.Blueprint'], blueprint),
  },
  types: {
    'flask.Flask': ({ registry }) => registry.router(SCAFFOLD),
    'flask.Blueprint': ({ registry }) => registry.router(SCAFFOLD, 'part'),
  },
};
