/** Laravel's `Route` facade. */
import { posix } from 'node:path';
import type { CodeSymbol } from '../../../graph/model.js';
import { isGuard } from '../guards.js';
import { lineageOf } from './controllers.js';
import { Mount, mountedRoutes, type Run } from './mounting.js';
import { callableOf, classOf } from './php.js';
import { methodsOr, trimmedPath, type Plugin, type Route } from './plugin.js';
import type { Reader } from './reader.js';
import { appliesTo, singular } from './resources.js';
import { findAll, itemsOf, mainArgument, namesIn, option, originOf, written, type Term } from './syntax/term.js';

const BUILT_IN_GUARD = /^(?:auth|can|verified|signed|password\.confirm|abilit(?:y|ies)|scopes?)\b/;

/** An action, its methods, whether it is about one record, and what follows in its path. */
const ACTIONS = [
  ['index', ['GET'], false, ''],
  ['create', ['GET'], false, 'create'],
  ['store', ['POST'], false, ''],
  ['show', ['GET'], true, ''],
  ['edit', ['GET'], true, 'edit'],
  ['update', ['PUT', 'PATCH'], true, ''],
  ['destroy', ['DELETE'], true, ''],
] as const;

function guardsAmong(terms: readonly Term[]): string[] {
  return terms
    .flatMap(itemsOf)
    .map((term) => (term.kind === 'text' ? term.name : written(term)))
    .filter((name) => BUILT_IN_GUARD.test(name) || isGuard(name));
}

/** Reads `->only(...)` and the like as options. */
function chainedOptions(call: Term, within: Term): Term {
  const parts = [
    ...call.parts.filter(({ kind }) => kind === 'pair'),
    ...call.parts.slice(1).flatMap((each) => each.parts),
  ];
  for (let last: Term | undefined = call; last;) {
    const inner: Term = last;
    last = findAll(within, ({ receiver }) => receiver === inner)[0];
    if (last) parts.push({ ...last, kind: 'pair', parts: [{ ...last, kind: 'other' }] });
  }
  return { ...call, parts };
}

/** What a controller asks for itself, in its constructor or its `middleware` method. */
function controllerGuards(type: CodeSymbol | undefined, action: string, reader: Reader): string[] {
  return (type ? lineageOf(type, reader) : [])
    .flatMap(({ parts }) => parts.filter(({ name }) => name === '__construct' || name === 'middleware'))
    .flatMap((method) => {
      const listed =
        method.name === 'middleware' ? method.parts.flatMap(itemsOf).filter(({ kind }) => kind === 'text') : [];
      const calls = findAll(
        method,
        ({ kind, name }) => kind === 'call' && /^(?:[mM]iddleware|authorizeResource)$/.test(name),
      );
      return [
        ...guardsAmong(listed),
        ...calls
          .filter((call) => appliesTo(chainedOptions(call, method), action))
          .flatMap((call) =>
            call.name === 'authorizeResource' ? written(call, call.at) : guardsAmong(call.parts.slice(0, 1)),
          ),
      ];
    });
}

function namespaceOf(mount: Mount): string[] {
  return mount.inherited('namespace').flatMap(({ name }) => name.split('\\'));
}

function addEndpoint(mount: Mount, methods: readonly string[], call: Term, handler: Route['handler'], run: Run): Mount {
  if (handler && 'id' in handler)
    mount.guards.push(...controllerGuards(run.reader.snapshot.parentOf(handler), handler.name, run.reader));
  return run.endpoint(mount, methods, call, handler);
}

function addResource(call: Term, [name, controller]: readonly (Term | undefined)[], group: Mount, run: Run): void {
  const options = chainedOptions(call, run.reader.fileAt(call.source.path) ?? call);
  const names = run.text(name).split('.');
  const recordOf = (each: string): string => {
    const key = each.split('/').at(-1) ?? '';
    const renamed = itemsOf(option(options, 'parameters')).find((item) => item.name === key)?.parts[0]?.name;
    return `${each}/{${renamed ?? singular(key).replaceAll('-', '_')}}`;
  };
  const [parents, last] = [names.slice(0, -1).map(recordOf), names.at(-1) ?? ''];
  const type = classOf(controller, run.reader, namespaceOf(group));
  const isSingleton = /singleton/i.test(call.name);
  for (const [action, methods, isOfRecord, suffix] of ACTIONS) {
    if (!appliesTo(options, action) || (suffix && call.name.startsWith('api'))) continue;
    const isOptional = !isOfRecord || action === 'destroy';
    if (isSingleton && (action === 'index' || (isOptional && !option(options, 'creatable')))) continue;
    const outer = isOfRecord && option(options, 'shallow') ? [] : parents;
    const mount = new Mount(group, trimmedPath(...outer, isOfRecord && !isSingleton ? recordOf(last) : last, suffix));
    addEndpoint(mount, methods, call, run.reader.methodOf(type, action), run);
  }
}

/** The file that `__DIR__.'/x.php'` or `base_path('routes/x.php')` means. */
function fileOf(term: Term, reader: Reader): Term | undefined {
  const tail = findAll(term, ({ kind }) => kind === 'text').at(-1)?.name ?? '';
  for (let folder = posix.dirname(term.source.path); ; folder = posix.dirname(folder)) {
    const file = reader.fileAt(posix.join(folder, tail));
    if (file || folder === '.') return file;
  }
}

function configure(mount: Mount, name: string, values: readonly Term[], run: Run): void {
  const [value] = values;
  if (name === 'prefix') mount.path = trimmedPath(run.text(value), mount.path ?? '');
  else if (name === 'middleware') mount.guards.push(...guardsAmong(values));
  else if (name === 'can') mount.guards.push(`can:${value?.name ?? ''}`);
  else if (name === 'withoutMiddleware') mount.waives = (guard) => guardsAmong(values).includes(guard);
  else if (value && (name === 'controller' || name === 'namespace')) mount.settings.set(name, value);
}

function meaningOf(call: Term, receiver: Mount | undefined, run: Run): Mount | undefined {
  const { name, parts } = call;
  const { reader } = run;
  const enter = (body: Term | undefined, group: Mount): Mount => {
    for (const each of itemsOf(body)) run.enter(each.kind === 'lambda' ? each : fileOf(each, reader), [], group);
    return group;
  };
  if (name === 'require') return enter(parts[0], new Mount(run.here));
  if (name === 'withRouting') {
    enter(option(call, 'api'), new Mount(undefined, run.text(option(call, 'apiPrefix')) || 'api'));
    for (const key of ['then', 'using']) enter(option(call, key), new Mount());
    return new Mount();
  }
  if (!call.receiver || originOf(call).name !== 'Route') return undefined;
  const mount = receiver ?? new Mount(run.here);
  if (name === 'group') {
    for (const each of parts.length > 1 ? (parts[0]?.parts ?? []) : []) configure(mount, each.name, each.parts, run);
    return enter(parts.at(-1), mount);
  }
  if (/^(?:resource|singleton|apiResource|apiSingleton)$/.test(name)) addResource(call, parts, mount, run);
  else if (name === 'resources' || name === 'apiResources')
    for (const entry of parts[0]?.parts ?? []) addResource(call, [entry.receiver, ...entry.parts], mount, run);
  else if (/^(?:view|redirect|permanentRedirect)$/.test(name))
    return run.endpoint(new Mount(mount, run.text(parts[0])), [name === 'view' ? 'GET' : 'ANY'], call, undefined);
  else if (/^(?:get|post|put|patch|delete|options|any|match)$/.test(name) && parts.length > 1) {
    const rest = { ...call, parts: name === 'match' ? parts.slice(1) : parts };
    const given = option(rest, 'action') ?? rest.parts[1];
    const action = option(given, 'uses') ?? given;
    const endpoint = new Mount(mount, run.text(mainArgument(rest, 'uri')));
    endpoint.guards = guardsAmong(itemsOf(option(given, 'middleware')));
    const controller = classOf(mount.inherited('controller').at(-1), reader);
    const handler = reader.methodOf(controller, action?.name ?? '') ?? callableOf(action, reader, namespaceOf(mount));
    return addEndpoint(endpoint, methodsOr(name === 'match' ? namesIn(parts[0]) : [name]), call, handler, run);
  } else configure(mount, name, parts, run);
  return mount;
}

export const laravel: Plugin = {
  framework: 'laravel',
  languages: ['php'],
  words: /\bRoute::(?!class\b)[a-z]\w*\(|->withRouting\(/,
  routes: (files, reader) => mountedRoutes(files, reader, { builds: /\bRoute::/, call: meaningOf, join: trimmedPath }),
};
