/** Symfony's attributes and Slim's routers, and PHP's ways to name a handler. */
import type { CodeSymbol } from '../../../graph/model.js';
import { isGuard } from '../guards.js';
import { controllersIn } from './controllers.js';
import { Mount, mountedRoutes, type Run } from './mounting.js';
import { joinPaths, methodsOr, type Plugin, type Route } from './plugin.js';
import type { Reader } from './reader.js';
import { itemsOf, mainArgument, marksNamed, namesIn, option, written, type Term } from './syntax/term.js';

/** From `Name::class` or a string. */
export function classOf(
  term: Term | undefined,
  reader: Reader,
  namespace: readonly string[] = [],
): CodeSymbol | undefined {
  if (term?.kind === 'text') return reader.typeNamed([...namespace, ...term.name.split('\\')], 'php');
  return term?.name === 'class' && term.receiver ? reader.symbolOf(term.receiver) : undefined;
}

/** A closure, `[Name::class, 'method']`, `'Name@method'`, `Name::class . ':method'` or an invokable class. */
export function callableOf(
  term: Term | undefined,
  reader: Reader,
  namespace: readonly string[] = [],
): Route['handler'] {
  if (!term || term.kind === 'lambda') return term;
  const [type, method] =
    term.kind === 'text' ? term.name.split(/[@:]+/).map((name) => ({ ...term, name })) : term.parts;
  return reader.methodOf(classOf(type ?? term, reader, namespace), method?.name.replace(/^[@:]+/, '') ?? '__invoke');
}

export const symfony: Plugin = {
  framework: 'symfony',
  languages: ['php'],
  words: /\bRouting\\(?:Attribute|Annotation)\b/,
  routes: (files, reader) =>
    controllersIn(files, reader).flatMap(({ type, actions }) => {
      if (/\*\s*@Route\(/.test(type.source.text)) reader.miss(type, 'routes in doc comments are not read');
      // A path may be a map from locale to path.
      const pathsOf = (mark: Term | undefined): string[] => {
        const paths = itemsOf(mark && mainArgument(mark, 'path'));
        return paths.length > 0 ? paths.map((path) => reader.text(path.kind === 'pair' ? path.parts[0] : path)) : [''];
      };
      const onClass = marksNamed(type, 'Route');
      const isInvoked = actions.every(({ method }) => marksNamed(method, 'Route').length === 0);
      const outer = isInvoked ? undefined : onClass[0];
      return actions.flatMap(({ method: action, symbol: handler }) => {
        const guards = [type, action]
          .flatMap((each) => marksNamed(each, 'IsGranted', 'Security'))
          .map((mark) => written(mark))
          .filter((guard) => !guard.includes('PUBLIC_ACCESS'));
        return (isInvoked && action.name === '__invoke' ? onClass : marksNamed(action, 'Route')).flatMap((term) => {
          const verbs = [outer, term].flatMap((mark) => namesIn(option(mark, 'methods')));
          const names = pathsOf(outer).flatMap((prefix) => pathsOf(term).map((path) => joinPaths(prefix + path)));
          return methodsOr(verbs.map((verb) => verb.replace('METHOD_', ''))).flatMap((method) =>
            names.map((name) => ({ method, name, term, handler, guards })),
          );
        });
      });
    }),
};

/** Whether a variable is declared or made as one of Slim's routers. */
function isSlimRouter({ kind, name, source }: Term): boolean {
  if (kind !== 'name' || !/^\$\w+$/.test(name)) return false;
  const made = String.raw`\s*=\s*(?:\S*(?:AppFactory|Bridge)::create|new \S*App\b|\S+->get\(App::class)`;
  const variable = `[$]${name.slice(1)}`;
  return new RegExp(String.raw`\b(?:App|RouteCollectorProxy\w*)\s+${variable}\b|${variable}${made}`).test(source.text);
}

function slimCall(call: Term, receiver: Mount | undefined, run: Run): Mount | undefined {
  const { name, parts } = call;
  const router = receiver ?? (call.receiver && isSlimRouter(call.receiver) ? run.adopt(call.receiver) : undefined);
  if (!router) return undefined;
  if (name === 'add' || name === 'addMiddleware') {
    router.guards.push(...parts.map((part) => written(part)).filter(isGuard));
    return router;
  }
  // Routers are held in variables. What one returns, such as its container, has a `get` too.
  if (call.receiver?.kind !== 'name') return undefined;
  if (name === 'group') {
    const group = new Mount(router, run.text(parts[0]));
    run.enter(parts[1], [group]);
    return group;
  }
  if (!/^(?:get|post|put|patch|delete|options|any|map)$/.test(name) || parts.length < 2) return undefined;
  const methods = methodsOr(name === 'map' ? namesIn(parts[0]) : [name]);
  return run.endpoint(new Mount(router, run.text(parts.at(-2))), methods, call, callableOf(parts.at(-1), run.reader));
}

export const slim: Plugin = {
  framework: 'slim',
  languages: ['php'],
  words: /\bSlim\\/,
  routes: (files, reader) =>
    mountedRoutes(files, reader, {
      builds: /->(?:get|post|put|patch|delete|options|any|map|group)\(/,
      call: slimCall,
      join: (...parts) => joinPaths(parts.join('')),
    }),
};
