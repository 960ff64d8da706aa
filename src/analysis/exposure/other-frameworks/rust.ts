/** The routers of axum and actix-web. */
import { isGuard } from '../guards.js';
import { Mount, mountedRoutes, type Run } from './mounting.js';
import { joinPaths, methodsOr, type Plugin } from './plugin.js';
import { findAll, written, type Term } from './syntax/term.js';

const VERB = /^(?:get|post|put|patch|delete|head|options|trace|connect|any)$/;

function guardsAmong(terms: readonly Term[]): string[] {
  return terms.map((term) => (term.kind === 'text' ? term.name : written(term))).filter(isGuard);
}

function above(...children: readonly (Mount | undefined)[]): Mount {
  const parent = new Mount();
  for (const child of children) child?.parents.push(parent);
  return parent;
}

/** Each call gives a new router around the old, since a layer wraps only the routes that are there already. */
function axumCall(call: Term, receiver: Mount | undefined, run: Run): Mount | undefined {
  const [first, second] = call.parts;
  const verb = call.name.replace(/_service$/, '');
  if (VERB.test(verb) || verb === 'on') {
    if (call.receiver && !receiver && call.receiver.name !== 'routing') return undefined;
    const filters = verb === 'on' && first ? findAll(first, (term) => term.receiver?.name === 'MethodFilter') : [call];
    const methods = methodsOr(filters.map(({ name }) => name.replace(/_service$/, '')));
    // `handler.layer(x)` guards the one handler.
    let handler = call.parts.at(-1);
    const mount = new Mount();
    for (; handler?.kind === 'call' && handler.name === 'layer'; handler = handler.receiver)
      mount.guards.push(...guardsAmong(handler.parts));
    return above(receiver, run.endpoint(mount, methods, call, run.handlerOf(handler)));
  }
  if ((verb === 'route' || verb === 'nest') && second) {
    const isService = call.name !== verb;
    const inner = run.evaluate(second) ?? (isService ? run.endpoint(new Mount(), ['ANY'], call, undefined) : undefined);
    if (!inner) run.reader.miss(call, `the routes of ${written(second)} are not known`);
    const placed = above(inner);
    placed.path = run.text(first);
    return above(receiver, placed);
  }
  if (call.name === 'merge') return above(receiver, run.evaluate(first));
  if (!receiver || (call.name !== 'layer' && call.name !== 'route_layer')) return undefined;
  const layered = above(receiver);
  const layers = first ? findAll(first, ({ kind, name }) => kind === 'call' && name === 'layer') : [];
  layered.guards = guardsAmong(layers.length > 0 ? layers.flatMap(({ parts }) => parts) : call.parts);
  return layered;
}

export const axum: Plugin = {
  framework: 'axum',
  languages: ['rust'],
  words: /\baxum\b/,
  routes: (files, reader) =>
    mountedRoutes(files, reader, {
      builds: /\.(?:route|nest)\w*\(|Router\b/,
      call: axumCall,
      // A nested router's `/` is served at the bare prefix.
      join: (...parts) => joinPaths(...parts.filter((part) => part !== '/')),
    }),
};

function actixAttributes({ marks, ...declaration }: Term, run: Run): Mount | undefined {
  const routes = marks.filter(({ name, parts }) => (VERB.test(name) || name === 'route') && parts.length > 0);
  if (routes.length === 0) return undefined;
  const handler = run.reader.declaredBy({ ...declaration, marks });
  const rules = marks.filter(({ name }) => /^(?:protect|has_\w+)$/.test(name)).map((mark) => written(mark));
  return above(
    ...routes.map((mark) => {
      const values = (key: string): Term[] => mark.parts.flatMap(({ name, parts }) => (name === key ? parts : []));
      const mount = new Mount(undefined, run.text(mark.parts[0]));
      mount.guards = [...guardsAmong([...values('wrap'), ...values('guard')]), ...rules];
      const verbs = mark.name === 'route' ? values('method') : [mark];
      return run.endpoint(mount, methodsOr(verbs.map(({ name }) => name)), mark, handler);
    }),
  );
}

function actixCall(call: Term, receiver: Mount | undefined, run: Run): Mount | undefined {
  const { name, parts } = call;
  const [first, second] = parts;
  if (!call.receiver || call.receiver.name === 'web' || call.receiver.name === 'App') {
    if (name === 'scope' || name === 'resource') return first && new Mount(undefined, run.text(first));
    if (name === 'new') return new Mount();
    if (name === 'to') return run.endpoint(new Mount(), ['ANY'], call, run.handlerOf(first));
    if (name !== 'method' && (parts.length > 0 || !(VERB.test(name) || name === 'route'))) return undefined;
    return Object.assign(new Mount(), { methods: methodsOr(name === 'route' ? [] : [(first ?? call).name]) });
  }
  if (receiver && (name === 'to' || VERB.test(name))) {
    // On a route, `to` completes it. On a resource, it adds one.
    if (receiver.path === undefined) return run.endpoint(receiver, receiver.methods, call, run.handlerOf(first));
    run.endpoint(new Mount(receiver), [name === 'to' ? 'ANY' : name.toUpperCase()], call, run.handlerOf(first));
    return receiver;
  }
  if (!/^(?:route|service|configure|wrap|wrap_fn|guard)$/.test(name)) return undefined;
  const router = receiver ?? run.adopt(call.receiver);
  if (name === 'configure') run.enter(first, [router]);
  else if (name === 'route') run.evaluate(second ?? first)?.parents.push(new Mount(router, second && run.text(first)));
  else if (name !== 'service') router.guards.push(...guardsAmong(parts));
  else
    for (const service of first?.kind === 'other' ? first.parts : parts)
      (run.evaluate(service) ?? (service.kind === 'name' ? run.enter(service, []) : undefined))?.parents.push(router);
  return router;
}

export const actixWeb: Plugin = {
  framework: 'actix-web',
  languages: ['rust'],
  words: /\bactix_web\b/,
  routes: (files, reader) =>
    mountedRoutes(files, reader, {
      builds:
        /\.(?:route|service|configure)\(|\b(?:scope|resource)\(|^(?:\w+::)?(?:get|post|put|patch|delete|head|options|route)\(/,
      call: actixCall,
      annotated: actixAttributes,
      join: joinPaths,
    }),
};
