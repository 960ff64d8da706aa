import { sharedDepth } from '../../../../languages/common/module-paths.js';
import {
  attributeOf,
  itemsOf,
  knownText,
  routerOf,
  textOf,
  valueOf,
  type Operand,
  type Scope,
} from '../../evaluation/values.js';
import { argument, each, type Call, type Framework, type Host, type Meaning } from '../../framework.js';
import { rooted, type Registration, type Router, type RouterType } from '../../routers.js';
import { classViewIn, decoratorsOf, guardsAround, guardsIn, guardsOfClass, methodsIn, VERBS } from './views.js';

export const PATTERNS: RouterType = {
  framework: 'django',
  join: (prefix, path) => prefix + path.replace(/^\^/, ''),
  spell: (path) => rooted(path.replace(/^\^|(?:\$|\\Z)$/g, '')),
};

const patternsByModule = new WeakMap<Scope, Router>();

/** Made before the module has run to its end, if that is when it is included. */
function patternsOf(scope: Scope, { registry }: Host): Router {
  let patterns = patternsByModule.get(scope);
  if (!patterns) patternsByModule.set(scope, (patterns = registry.router(PATTERNS, 'part')));
  return patterns;
}

/** Of several files that a dotted name fits, the nearest. */
function fileOf(dotted: string, from: string, { snapshot }: Host): string | undefined {
  const stem = `/${dotted.replaceAll('.', '/')}`;
  return snapshot.files
    .all()
    .map(({ info }) => info.path)
    .filter(
      (path) =>
        path.endsWith('.py') && (`/${path}`.endsWith(`${stem}.py`) || `/${path}`.endsWith(`${stem}/__init__.py`)),
    )
    .sort((a, b) => sharedDepth(b, from) - sharedDepth(a, from) || a.length - b.length)[0];
}

function mountAll(parent: Router, patterns: Operand | undefined, host: Host): void {
  for (const item of itemsOf(patterns)) {
    const child = routerOf(item);
    if (child) parent.mount(child);
    else if (!item.call || !/^(?:static|staticfiles_urlpatterns)$/.test(item.source.textOf(item.call.callee.term)))
      host.registry.miss(item, 'these URL patterns could not be followed');
  }
}

const include: Meaning = ({ args: [given], host, at }) => {
  const included = host.registry.router(PATTERNS, 'unused');
  const whole = valueOf(given);
  // `(patterns, app_name)`
  const isNamed = whole.kind === 'list' && knownText(whole.items[1]) !== undefined;
  const target = isNamed ? whole.items[0] : given;
  const value = valueOf(target);
  const path =
    value.kind === 'text' ? fileOf(value.text, at.source.path, host) : value.kind === 'module' ? value.path : undefined;
  const scope = path === undefined ? undefined : host.load(path);
  if (scope) included.mount(patternsOf(scope, host));
  else if (value.kind === 'text') host.registry.miss(at, `the routes of ${value.text} are not in the repository`);
  else mountAll(included, target, host);
  return included;
};

function routesOf(view: Operand, at: Call['at']): Registration[] {
  const route = { at, name: '', guards: guardsAround(view) };
  const found = classViewIn(view);
  if (!found) {
    const allowed = decoratorsOf(view).flatMap((each) => {
      const written = each.source.textOf(each.term);
      if (/\b(?:api_view|require_http_methods)\(/.test(written)) return methodsIn(each.call?.args[0]);
      return /\brequire_(GET|POST)$/.exec(written)?.[1] ?? [];
    });
    return [{ ...route, methods: allowed, handlers: [view] }];
  }
  const { type, written, call } = found;
  const guards = [...route.guards, ...guardsOfClass(type, call.call?.named.get('permission_classes'))];
  const actions = valueOf(call.call?.args[0]);
  const byVerb = (verb: string): Operand | undefined =>
    attributeOf(type, actions.kind === 'record' ? textOf(actions.fields.get(verb)) : verb);
  const handlers = VERBS.flatMap((verb) => byVerb(verb) ?? []);
  // The view is one entry, so a method's decorator counts only if every method has it.
  const [first = [], ...others] = handlers.map((handler) => guardsIn(decoratorsOf(handler)));
  const quote = ({ source, term }: Operand): string => source.textOf(term);
  const common = first.filter((guard) => others.every((other) => other.map(quote).includes(quote(guard))));
  return [{ ...route, handlers: handlers.length > 0 ? handlers : [written], guards: [...guards, ...common] }];
}

const pattern: Meaning = (call) => {
  const { host, at } = call;
  const router = host.registry.router(PATTERNS, 'unused', textOf(argument(call, 0, 'route')));
  const view = argument(call, 1, 'view');
  const included = routerOf(view);
  if (included) router.mount(included);
  else if (view?.term.op === 'member' && view.term.name === 'urls')
    host.registry.miss(at, `the routes of ${view.source.textOf(view.term)} are not in the repository`);
  else for (const route of view ? routesOf(view, at) : []) router.add(route);
  return router;
};

function rootFiles(host: Host): (string | undefined)[] {
  const { snapshot } = host;
  return snapshot
    .symbolsNamed('ROOT_URLCONF', ({ isTest }) => !isTest)
    .map(({ file, line }) => {
      const dotted = /["']([\w.]+)["']/.exec(snapshot.linesOf(file.path)[line - 1] ?? '')?.[1];
      return dotted === undefined ? undefined : fileOf(dotted, file.path, host);
    });
}

export const django: Framework = {
  imports: /^(?:django(?:\.urls|\.conf\.urls|$)|rest_framework(?:\.routers)?$)/,
  ownModules: /^django\.(?:conf\.)?urls(?:\.|$)/,
  words: /\burlpatterns\b/,
  functions: {
    ...each(['django.urls.path', 'django.urls.re_path', 'django.urls.conf.path', 'django.conf.urls.url'], pattern),
    ...each(['django.urls.include', 'django.urls.conf.include', 'django.conf.urls.include'], include),
    'django.conf.urls.i18n.i18n_patterns': ({ args, host, at }) => {
      const router = host.registry.router(PATTERNS, 'unused', '<language>/');
      mountAll(router, { ...at, value: { kind: 'list', items: [...args] } }, host);
      return router;
    },
  },
  // A module that is included here joins the scopes, so it is read too.
  read: (host) => {
    const roots = rootFiles(host);
    for (const scope of host.scopes.values()) {
      const list = scope.names.get('urlpatterns');
      if (!list) continue;
      const patterns = patternsOf(scope, host);
      if (roots.includes(scope.source.path)) patterns.standing = 'root';
      mountAll(patterns, list, host);
    }
  },
};
