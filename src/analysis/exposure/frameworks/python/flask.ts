import { text, textOf, type Operand } from '../../evaluation/values.js';
import { argument, each, mountGiven, part, root, type Call, type Framework, type Meaning } from '../../framework.js';
import { joinSegments, type Method, type Router, type RouterType } from '../../routers.js';
import { COMMAND } from './click.js';
import { classViewIn, decorator, guardsAround, methodsIn, methodsOfClass, renamed, VERBS } from './views.js';

function addRule(router: Router, call: Call, view: Operand | undefined): void {
  const methods = VERBS.includes(call.name) ? { ...call.at, value: text(call.name) } : call.named.get('methods');
  const route = { at: call.at, name: textOf(argument(call, 0, 'rule')), guards: guardsAround(view) };
  const type = classViewIn(view)?.type;
  if (!type) return void router.add({ ...route, methods: methodsIn(methods), handlers: view ? [view] : [] });
  for (const { method, handlers, guards } of methodsOfClass(type, methods))
    router.add({ ...route, methods: [method], handlers, guards: [...route.guards, ...guards] });
}

const SCAFFOLD: RouterType = {
  framework: 'flask',
  join: joinSegments,
  methods: {
    ...each<Method>(['route', 'get', 'post', 'put', 'patch', 'delete'], (router, call) =>
      decorator((view) => addRule(router, call, view)),
    ),
    add_url_rule: (router, call) => addRule(router, call, argument(call, 2, 'view_func')),
    before_request: (router, { args }) =>
      args.length > 0 ? router.use(args) : decorator((hook) => void router.use([hook])),
    register_blueprint: (router, call) => {
      const mount = renamed(call.named.get('url_prefix'));
      mountGiven(router, call, argument(call, 0, 'blueprint'), mount, 'the blueprint that is registered here');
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
  routers: [SCAFFOLD, COMMAND],
  functions: {
    ...each<Meaning>(['flask.Flask', 'flask.app.Flask'], (call) =>
      withCommands(call.host.registry.router(SCAFFOLD), call, ''),
    ),
    ...each(['flask.Blueprint', 'flask.blueprints.Blueprint'], blueprint),
  },
  types: {
    'flask.Flask': root(SCAFFOLD),
    'flask.Blueprint': part(SCAFFOLD),
  },
};
