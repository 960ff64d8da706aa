import {
  callOf,
  externalName,
  fieldOf,
  itemsOf,
  routerOf,
  textOf,
  valueOf,
  type Operand,
} from '../../evaluation/values.js';
import {
  argument,
  each,
  mountGiven,
  part,
  root,
  type Call,
  type Framework,
  type Host,
  type Meaning,
} from '../../framework.js';
import { concatenate, type Guard, type Method, type Router, type RouterType } from '../../routers.js';
import { decorator, guardsAround, methodsIn, VERBS } from './views.js';

// Dependencies can depend on each other in a circle only by mistake.
const MAX_DEPTH = 4;

/** What the `Depends` among these call, and what that depends on in turn. */
function dependenciesIn(operands: readonly Operand[], host: Host, depth = 0): Guard[] {
  return operands.flatMap((operand) => {
    const dependency = fieldOf(operand, '#dependency');
    if (!dependency || depth > MAX_DEPTH) return [];
    const certain = externalName(callOf(dependency)?.callee).startsWith('fastapi.security.');
    const isOptional = textOf(callOf(dependency)?.named.get('auto_error')) === 'False';
    const own = isOptional ? [] : [{ ...dependency, certain }];
    return [...own, ...dependenciesIn(parametersOf(dependency, host), host, depth + 1)];
  });
}

function parametersOf(operand: Operand | undefined, host: Host): Operand[] {
  const value = valueOf(operand);
  if (value.kind !== 'function') return [];
  const { term, scope } = value.closure;
  return term.parameters
    .flatMap(({ type, fallback }) => [type, fallback])
    .flatMap((part) => (part ? itemsOf(host.evaluate(part, scope)) : []));
}

function declaredBy({ named, host }: Call): Guard[] {
  return dependenciesIn(itemsOf(named.get('dependencies')), host);
}

function addRoute(router: Router, call: Call, endpoint: Operand | undefined): void {
  const { at, host, name, named } = call;
  const guards = [
    ...declaredBy(call),
    ...dependenciesIn(parametersOf(endpoint, host), host),
    ...guardsAround(endpoint),
  ];
  const methods = VERBS.includes(name) ? [name] : methodsIn(named.get('methods'));
  router.add({ at, methods, name: textOf(argument(call, 0, 'path')), handlers: endpoint ? [endpoint] : [], guards });
}

const ROUTER: RouterType = {
  framework: 'fastapi',
  join: concatenate,
  methods: {
    // A WebSocket opens with a GET.
    ...each<Method>([...VERBS, 'api_route', 'route', 'websocket'], (router, call) =>
      decorator((endpoint) => addRoute(router, call, endpoint)),
    ),
    ...each<Method>(['add_api_route', 'add_route', 'add_api_websocket_route'], (router, call) =>
      addRoute(router, call, argument(call, 1, 'endpoint')),
    ),
    include_router: (router, call) => {
      const mount = { prefix: textOf(call.named.get('prefix')), guards: declaredBy(call) };
      mountGiven(router, call, argument(call, 0, 'router'), mount, 'the router that is included here');
    },
    mount: (router, call) => {
      const child = routerOf(argument(call, 1, 'app'));
      // A mounted application does not get the dependencies of this one.
      if (child) router.mount(child, { prefix: textOf(argument(call, 0, 'path')).replace(/\/$/, ''), isApart: true });
    },
  },
};

const depends: Meaning = (call) => {
  const dependency = argument(call, 0, 'dependency');
  return dependency && { kind: 'record', fields: new Map([['#dependency', dependency]]) };
};

export const fastapi: Framework = {
  imports: /^fastapi(?:\.|$)/,
  words:
    /\b(?:FastAPI|APIRouter|include_router|add_api_route)\(|@[\w.]+\.(?:get|post|put|patch|delete|head|options|api_route|websocket)\(/,
  routers: [ROUTER],
  functions: {
    ...each<Meaning>(['fastapi.FastAPI', 'fastapi.applications.FastAPI'], (call) =>
      call.host.registry.router(ROUTER).use(declaredBy(call)),
    ),
    ...each<Meaning>(['fastapi.APIRouter', 'fastapi.routing.APIRouter'], (call) =>
      call.host.registry.router(ROUTER, 'part', textOf(call.named.get('prefix'))).use(declaredBy(call)),
    ),
    ...each(['fastapi.Depends', 'fastapi.Security', 'fastapi.params.Depends'], depends),
  },
  types: {
    'fastapi.FastAPI': root(ROUTER),
    'fastapi.APIRouter': part(ROUTER),
  },
};
