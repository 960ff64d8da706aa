/** Laravel's `Route` facade. */
import { posix } from 'node:path';
import {
  fieldOf,
  itemsOf,
  lineageOf,
  textOf,
  valueOf,
  wordOf,
  wordsOf,
  type Operand,
} from '../../evaluation/values.js';
import { argument, pathOf, type Call, type Framework, type Host, type Site } from '../../framework.js';
import { asGuard, asSpelled, shown } from '../../guards.js';
import { joinSegments, trimmed, type Guard, type Router, type RouterType } from '../../routers.js';
import { FILE, lastNameOf, objectOf, partsOf, termsIn, type Term } from '../../syntax/tree.js';
import { termsOf } from '../controllers.js';
import { appliesTo, resourceActions, singular } from '../resources.js';
import { callableOf, classOf, methodOf, type Callable } from './callables.js';

const GROUP: RouterType = { framework: 'laravel', join: joinSegments, spell: trimmed };
const BUILT_IN_GUARD = /^(?:auth|can|verified|signed|password\.confirm|abilit(?:y|ies)|scopes?)\b/;

function middlewareIn(lists: readonly (Operand | undefined)[]): Guard[] {
  return lists
    .flatMap((list) => itemsOf(list).map(asSpelled))
    .map((guard) => ({ ...guard, certain: BUILT_IN_GUARD.test(shown(guard)) }));
}

function fieldsOf(operand: Operand | undefined): [string, Operand][] {
  const value = valueOf(operand);
  return value.kind === 'record' ? [...value.fields] : [];
}

/** Reads an array of options, and `->only(...)` and the like after the call, as named arguments. */
function optionsOf({ args, named, host, at }: Call): Pick<Call, 'named'> {
  const options = new Map([...named, ...args.slice(1).flatMap(fieldsOf)]);
  const file = host.load(at.source.path);
  const terms = termsOf(file);
  const after = (inner: Term): Term | undefined => terms.find((term) => objectOf(term) === inner);
  for (let term = after(at.term); term && file; term = after(term)) {
    const { name, args: items } = host.callAt(term, file);
    options.set(name, { ...at, value: { kind: 'list', items: [...items] } });
  }
  return { named: options };
}

/** What a controller asks for itself, in its constructor or its `middleware` method. */
function controllerGuards({ type, name: action }: Callable, host: Host): Guard[] {
  return (type ? lineageOf(type) : []).flatMap(({ scope }) =>
    ['__construct', 'middleware'].flatMap((name) => {
      const method = scope.names.get(name)?.term;
      if (!method) return [];
      const lists = name === 'middleware' ? partsOf(method).filter(({ op }) => op === 'list') : [];
      const listed = lists.flatMap(partsOf).filter(({ op }) => op === 'text');
      const calls = termsIn(method)
        .filter((term) => term.op === 'call' && /^(?:[mM]iddleware|authorizeResource)$/.test(lastNameOf(term)))
        .map((term) => host.callAt(term, scope.top))
        .filter((call) => appliesTo(optionsOf(call), action));
      return [
        ...middlewareIn(listed.map((term) => host.evaluate(term, scope.top))),
        ...calls.flatMap((call) =>
          call.name === 'authorizeResource' ? asGuard(call.at) : middlewareIn([call.args[0]]),
        ),
      ];
    }),
  );
}

function namespaceOf(group: Router): string[] {
  return group.inherited('namespace').flatMap((each) => textOf(each).split('\\'));
}

function addEndpoint(router: Router, { at, host }: Call, methods: readonly string[], callable: Callable): Router {
  router.add({ at, methods, name: '', handlers: callable.handlers });
  return router.use(controllerGuards(callable, host));
}

function addResource(group: Router, call: Call, name: string, controller: Operand | undefined): void {
  const options = optionsOf(call);
  const names = name.split('.');
  const recordOf = (each: string): string => {
    const key = each.split('/').at(-1) ?? '';
    const renamed = fieldOf(itemsOf(options.named.get('parameters'))[0], key);
    return `${each}/{${textOf(renamed, singular(key).replaceAll('-', '_'))}}`;
  };
  const [nested, last] = [group.group(names.slice(0, -1).map(recordOf).join('/')), names.at(-1) ?? ''];
  const type = classOf(controller, call.host, namespaceOf(group));
  const isSingleton = /singleton/i.test(call.name);
  for (const [action, methods, isOfRecord, suffix] of resourceActions('create', 'store')) {
    if (!appliesTo(options, action) || (suffix && call.name.startsWith('api'))) continue;
    const isOptional = !isOfRecord || action === 'destroy';
    if (isSingleton && (action === 'index' || (isOptional && !options.named.has('creatable')))) continue;
    const outer = isOfRecord && options.named.has('shallow') ? group : nested;
    const endpoint = outer.group(isOfRecord && !isSingleton ? recordOf(last) : last).group(suffix);
    addEndpoint(endpoint, call, methods, methodOf(type, action));
  }
}

/** The file that `__DIR__.'/x.php'` or `base_path('routes/x.php')` means. */
function fileOf({ source, term }: Operand, host: Host): Operand | undefined {
  const tail = termsIn(term).findLast((each) => each.op === 'text')?.text ?? '';
  for (let folder = posix.dirname(source.path); ; folder = posix.dirname(folder)) {
    const file = host.load(posix.join(folder, tail));
    if (file || folder === '.') return file?.names.get(FILE);
  }
}

function fill(group: Router, bodies: Operand | undefined, host: Host): Router {
  for (const body of itemsOf(bodies)) host.within(group, body.value.kind === 'function' ? body : fileOf(body, host));
  return group;
}

function configure(router: Router, name: string, values: readonly Operand[], host: Host): void {
  const [value] = values;
  if (!value) return;
  if (name === 'prefix') router.prefix = joinSegments(pathOf(value, host), router.prefix);
  else if (name === 'middleware') router.use(middlewareIn(values));
  else if (name === 'can') router.use([{ ...value, certain: true, label: `can:${wordOf(value)}` }]);
  else if (name === 'withoutMiddleware')
    router.waivers.push((guard) => middlewareIn(values).map(shown).includes(guard));
  else if (name === 'controller' || name === 'namespace') router.fields.set(name, value);
}

function isOnFacade(term: Term): boolean {
  const object = objectOf(term);
  return object?.op === 'call' ? isOnFacade(object) : object !== undefined && lastNameOf(object) === 'Route';
}

function onCall(call: Site): Router | undefined {
  const { name, args, named, host } = call;
  const root = (prefix = ''): Router => host.registry.router(GROUP, 'root', prefix);
  if (name === 'require') return fill(host.here ?? root(), args[0], host);
  if (name === 'withRouting') {
    fill(root(pathOf(named.get('apiPrefix'), host) || 'api'), named.get('api'), host);
    return fill(root(), named.get('then') ?? named.get('using'), host);
  }
  if (!isOnFacade(call.at.term)) return undefined;
  const group = call.receiver ?? host.here?.group() ?? root();
  if (name === 'group') {
    for (const [key, value] of fieldsOf(args[0])) configure(group, key, [value], host);
    fill(group, args.at(-1), host);
  } else if (/^(?:resource|singleton|apiResource|apiSingleton)$/.test(name))
    addResource(group, call, pathOf(args[0], host), args[1]);
  else if (name === 'resources' || name === 'apiResources')
    for (const [key, controller] of fieldsOf(args[0])) addResource(group, call, key, controller);
  else if (/^(?:view|redirect|permanentRedirect)$/.test(name))
    return addEndpoint(group.group(pathOf(args[0], host)), call, name === 'view' ? ['GET'] : [], {
      name,
      handlers: [],
    });
  else if (/^(?:get|post|put|patch|delete|options|any|match)$/.test(name) && args.length + named.size > 1) {
    const skipped = name === 'match' ? 1 : 0;
    const given = argument(call, skipped + 1, 'action');
    const action = fieldOf(given, 'uses') ?? given;
    const endpoint = group.group(pathOf(argument(call, skipped, 'uri'), host));
    const own = methodOf(classOf(group.inherited('controller').at(-1), host), wordOf(action));
    const callable = own.handlers.length > 0 ? own : callableOf(action, host, namespaceOf(group));
    endpoint.use(middlewareIn([fieldOf(given, 'middleware')]));
    return addEndpoint(endpoint, call, name === 'match' ? wordsOf(args[0]) : [name], callable);
  } else configure(group, name, args, host);
  return group;
}

export const laravel: Framework = { words: /\bRoute::(?!class\b)[a-z]\w*\(|->withRouting\(/, onCall };
