/** Spring's and JAX-RS's annotated classes, in Java and Kotlin. */
import { subtypesOf } from '../../../graph/hierarchy.js';
import { isGuard } from '../guards.js';
import { controllerOf, controllersIn, nearestMarks, type Action, type Controller } from './controllers.js';
import { joinPaths, methodsOr, trimmedPath, type Plugin, type Route } from './plugin.js';
import type { Reader } from './reader.js';
import {
  findAll,
  itemsOf,
  mainArgument,
  marksNamed,
  namesIn,
  option,
  positional,
  written,
  type Term,
} from './syntax/term.js';

const MAPPINGS = ['Request', 'Get', 'Post', 'Put', 'Patch', 'Delete'].map((verb) => `${verb}Mapping`);
const VERBS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];
const ACCESS_RULE = /^(?:(?:Pre|Post)Authorize|Secured|RolesAllowed|DenyAll|Authenticated|Requires[A-Z]\w+)$/;
// These describe a route, whatever their names suggest.
const DOCUMENTATION = /^(?:Api|Operation|SecurityRequirement|SecurityScheme|Valid)/;

function guardsOf(controller: Controller, action: Action): string[] {
  const among = (lineage: readonly Term[]): Term[] =>
    lineage
      .flatMap(({ marks }) => marks)
      .filter(({ name }) => name !== 'PermitAll' && !DOCUMENTATION.test(name))
      .filter(({ name }) => ACCESS_RULE.test(name) || isGuard(name));
  const own = among(action.lineage);
  const isOpen = nearestMarks(action.lineage, 'PermitAll').length > 0;
  // A method's rule replaces its class's.
  const inherited = among(controller.lineage).filter(({ name }) => !isOpen && !own.some((mark) => mark.name === name));
  return [...inherited, ...own].map((mark) => written(mark)).filter((guard) => !/\("permitAll(?:\(\))?"\)/.test(guard));
}

function springPaths(mapping: Term | undefined, reader: Reader): string[] {
  const named = option(mapping, 'value', 'path');
  const paths = (named ? [named] : mapping ? positional(mapping) : [])
    .flatMap((term) => (term.kind === 'call' && term.name === 'arrayOf' ? term.parts : itemsOf(term)))
    .map((term) => reader.text(term));
  return paths.length > 0 ? paths : [''];
}

function springMethods(mapping: Term | undefined): string[] {
  if (mapping && mapping.name !== 'RequestMapping') return [mapping.name.replace('Mapping', '')];
  const methods = option(mapping, 'method');
  return methods?.kind === 'call' ? methods.parts.map(({ name }) => name) : namesIn(methods);
}

export const spring: Plugin = {
  framework: 'spring',
  languages: ['java', 'kotlin'],
  words: /\borg\.springframework\.(?:web\.bind\.annotation|stereotype\.(?:Controller|\*))/,
  routes: (files, reader) =>
    controllersIn(files, reader).flatMap((controller) => {
      const isController = nearestMarks(controller.lineage, 'RestController', 'Controller').length > 0;
      if (!isController && marksNamed(controller.type, 'RequestMapping').length === 0) return [];
      const [outer] = nearestMarks(controller.lineage, 'RequestMapping');
      return controller.actions.flatMap((action) =>
        nearestMarks(action.lineage, ...MAPPINGS).flatMap((term) => {
          const names = springPaths(outer, reader).flatMap((prefix) =>
            springPaths(term, reader).map((path) => joinPaths(prefix, path)),
          );
          const shared = { term, handler: action.symbol, guards: guardsOf(controller, action) };
          const methods = methodsOr([...springMethods(outer), ...springMethods(term)]);
          return names.flatMap((name) => methods.map((method) => ({ ...shared, method, name })));
        }),
      );
    }),
};

function pathOf(lineage: readonly Term[], reader: Reader, annotation = 'Path'): string | undefined {
  const [mark] = nearestMarks(lineage, annotation);
  return mark && reader.text(mainArgument(mark, 'value'));
}

function resourceRoutes(resource: Controller, prefix: string, reader: Reader, outer: readonly Term[]): Route[] {
  return resource.actions.flatMap((action) => {
    const path = pathOf(action.lineage, reader);
    const name = trimmedPath(prefix, path ?? '');
    const verbs = nearestMarks(action.lineage, ...VERBS);
    const guards = guardsOf(resource, action);
    if (verbs.length > 0 || path === undefined)
      return verbs.map((term) => ({ method: term.name, name, term, handler: action.symbol, guards }));
    // A path without a method hands the rest of the request to the class that is returned.
    const returned = action.method.receiver && reader.symbolOf(action.method.receiver);
    const type = returned && reader.declarationOf(returned);
    if (!type) reader.miss(action.method, `the sub-resource at ${name} is not known`);
    if (!type || outer.includes(type)) return [];
    return resourceRoutes(controllerOf(type, reader), name, reader, [...outer, type]).map((route) => ({
      ...route,
      guards: [...guards, ...route.guards],
    }));
  });
}

export const jaxRs: Plugin = {
  framework: 'jax-rs',
  languages: ['java', 'kotlin'],
  words: /\b(?:javax|jakarta)\.ws\.rs\b/,
  routes: (files, reader) => {
    const types = files.flatMap((file) => findAll(file, ({ kind }) => kind === 'type' || kind === 'interface'));
    const roots = new Set(types.flatMap((type) => pathOf([type], reader, 'ApplicationPath') ?? []));
    if (roots.size > 1) reader.incomplete.add('JAX-RS paths lack their @ApplicationPath, since there are several');
    const root = roots.size === 1 ? [...roots].join('') : '';
    // A class that only implements an annotated interface imports nothing of JAX-RS.
    const implementers = types
      .filter((type) => marksNamed(type, 'Path').length > 0 && marksNamed(type, 'RegisterRestClient').length === 0)
      .flatMap((type) => reader.declaredBy(type) ?? [])
      .flatMap((symbol) => subtypesOf(reader.snapshot, symbol))
      .flatMap(({ symbol }) => (symbol.isTest ? [] : (reader.fileAt(symbol.file.path) ?? [])));
    return controllersIn([...new Set([...files, ...implementers])], reader).flatMap((resource) => {
      const path = pathOf(resource.lineage, reader);
      return path === undefined ? [] : resourceRoutes(resource, joinPaths(root, path), reader, [resource.type]);
    });
  },
};
