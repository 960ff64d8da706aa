import { itemsOf, routerOf, text, valueOf, wordOf, wordsOf, type Closure } from '../../evaluation/values.js';
import { each, pathOf, type Call, type Framework, type Host, type Site } from '../../framework.js';
import { asGuard, asSpelled } from '../../guards.js';
import { symbolOfTerm } from '../../handlers.js';
import { joinSegments, normalized, verbsOf, type Method, type Router, type RouterType } from '../../routers.js';
import { lastNameOf } from '../../syntax/tree.js';
import { marksOf } from '../controllers.js';

const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options', 'trace', 'connect', 'any'];

const services = new WeakMap<Closure, Router>();

/** The routes that a function's attributes declare. It can be mounted before they are read. */
function serviceOf(closure: Closure, { registry }: Host): Router {
  let service = services.get(closure);
  if (!service) services.set(closure, (service = registry.router(APP)));
  return service;
}

function add(router: Router, { at, args }: Call, method: string): Router {
  router.add({ at, methods: [method], name: '', handlers: args.slice(0, 1) });
  return router;
}

const APP: RouterType = {
  framework: 'actix-web',
  join: joinSegments,
  spell: normalized,
  methods: {
    ...each<Method>(['wrap', 'wrap_fn', 'guard'], (router, { args }) => router.use(args.map(asSpelled))),
    configure: (router, { args, host }) => void host.run(args[0], router),
    route: (router, { args: [first, second], host }) => {
      const route = routerOf(second ?? first);
      if (route) router.mount(route, { prefix: second ? pathOf(first, host) : '' });
    },
    service: (router, { args, host }) => {
      for (const service of itemsOf(args[0]).map(valueOf)) {
        if (service.kind === 'router') router.mount(service);
        else if (service.kind === 'function') router.mount(serviceOf(service.closure, host));
      }
    },
  },
};

const RESOURCE: RouterType = {
  ...APP,
  methods: {
    ...APP.methods,
    ...each<Method>(VERBS, (resource, call) => add(resource, call, call.name)),
    to: (resource, call) => add(resource, call, 'any'),
  },
};

/** What `web::get()` returns. It has no path, so it stands unused until it is given one. */
const ROUTE: RouterType = {
  ...APP,
  methods: { ...APP.methods, to: (route, call) => add(route, call, wordOf(route.fields.get('method'))) },
};

function onCall(call: Site): Router | undefined {
  const { name, args, object, host, at } = call;
  const { registry } = host;
  if (object && !/^(?:web|App)$/.test(lastNameOf(object.term))) {
    if (!verbsOf(APP).includes(name)) return undefined;
    const router = call.adopt(registry.router(APP));
    APP.methods?.[name]?.(router, call);
    return router;
  }
  if (name === 'scope' || name === 'resource')
    return args[0] && registry.router(RESOURCE, 'root', pathOf(args[0], host));
  if (name === 'new') return registry.router(APP);
  if (name === 'to') return add(registry.router(ROUTE, 'unused'), call, 'any');
  if (name !== 'method' && (args.length > 0 || !(VERBS.includes(name) || name === 'route'))) return undefined;
  const route = registry.router(ROUTE, 'unused');
  route.fields.set('method', args[0] ?? { ...at, value: text(name === 'route' ? 'any' : name) });
  return route;
}

function addAttributes(closure: Closure, host: Host): void {
  const { term, scope } = closure;
  const marks = marksOf([closure], host);
  const rules = marks.filter(({ name }) => /^(?:protect|has_\w+)$/.test(name));
  for (const { name, args, named, at } of marks) {
    if (!(VERBS.includes(name) || name === 'route') || args.length === 0) continue;
    if (symbolOfTerm(host.snapshot, scope.source, term)?.isTest) return;
    const middleware = [...itemsOf(named.get('wrap')), ...itemsOf(named.get('guard'))];
    serviceOf(closure, host).add({
      at,
      methods: name === 'route' ? wordsOf(named.get('method')) : [name],
      name: pathOf(args[0], host),
      handlers: [host.evaluate(term, scope)],
      guards: [...middleware.map(asSpelled), ...rules.map((rule) => asGuard(rule.at, { certain: true }))],
    });
  }
}

export const actixWeb: Framework = {
  signs: /\bactix_web\b/,
  words: /\.(?:route|service|configure)\(|\b(?:scope|resource)\(/,
  onCall,
  read: (host, files) => {
    for (const closure of host.closures.filter(({ scope }) => files.includes(scope))) addAttributes(closure, host);
  },
};
