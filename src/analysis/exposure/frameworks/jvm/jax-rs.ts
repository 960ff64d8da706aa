import { subtypesOf } from '../../../../graph/hierarchy.js';
import { lineageOf, valueOf, type Class } from '../../evaluation/values.js';
import { argument, pathOf, type Framework, type Host } from '../../framework.js';
import { symbolOfTerm } from '../../handlers.js';
import { joinSegments, trimmed, type Router, type RouterType } from '../../routers.js';
import {
  actionsOf,
  classesIn,
  controllersIn,
  hasMark,
  nameAt,
  nearestMarks,
  type Declaration,
} from '../controllers.js';
import { guardsOf } from './access.js';

const VERBS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];
const RESOURCE: RouterType = { framework: 'jax-rs', join: joinSegments, spell: trimmed };

function declaredPath(lineage: readonly Declaration[], host: Host, annotation = 'Path'): string | undefined {
  const [mark] = nearestMarks(lineage, host, annotation);
  return mark && pathOf(argument(mark, 0, 'value'), host);
}

function addResource(router: Router, type: Class, host: Host, outer: readonly Class[] = []): void {
  for (const action of outer.includes(type) ? [] : actionsOf(type, host)) {
    const { lineage, handlers, method } = action;
    const path = declaredPath(lineage, host);
    const verbs = nearestMarks(lineage, host, ...VERBS);
    const guards = guardsOf(type, action, host);
    for (const { at, name } of verbs) router.add({ at, methods: [name], name: path ?? '', handlers, guards });
    if (verbs.length > 0 || path === undefined) continue;
    // A path without a method hands the rest of the request to the class that is returned.
    const returned = valueOf(method.term.returns && host.evaluate(method.term.returns, method.scope));
    if (returned.kind === 'class') addResource(router.group(path, guards), returned, host, [...outer, type]);
    else host.registry.miss(nameAt(method), `the sub-resource at ${path} is not known`);
  }
}

export const jaxRs: Framework = {
  words: /\b(?:javax|jakarta)\.ws\.rs\b/,
  read: (host, files) => {
    const { snapshot, registry } = host;
    const types = classesIn(files, host);
    const applications = types.filter((type) => hasMark([type], 'ApplicationPath'));
    const roots = new Set(applications.map((type) => declaredPath([type], host, 'ApplicationPath')));
    for (const type of roots.size > 1 ? applications : [])
      registry.miss(nameAt(type), 'JAX-RS paths lack their @ApplicationPath, since there are several');
    const root = registry.router(RESOURCE, 'root', roots.size === 1 ? [...roots].join('') : '');
    // A class that only implements an annotated interface imports nothing of JAX-RS.
    const implementers = types
      .filter((type) => hasMark([type], 'Path') && !hasMark([type], 'RegisterRestClient'))
      .flatMap(({ scope, term }) => symbolOfTerm(snapshot, scope.source, term) ?? [])
      .flatMap((symbol) => subtypesOf(snapshot, symbol))
      .flatMap(({ symbol }) => host.load(symbol.file.path) ?? []);
    for (const type of controllersIn([...files, ...implementers], host)) {
      const path = declaredPath(lineageOf(type), host);
      if (path !== undefined) addResource(root.group(path), type, host);
    }
  },
};
