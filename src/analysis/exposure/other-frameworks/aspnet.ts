/** ASP.NET's controllers and minimal APIs. */
import { isGuard } from '../guards.js';
import { controllersIn, hasModifier, nearestMarks, type Action, type Controller } from './controllers.js';
import { Mount, mountedRoutes, type Run } from './mounting.js';
import { methodsOr, trimmedPath, type Plugin, type Route } from './plugin.js';
import type { Reader } from './reader.js';
import { findAll, itemsOf, mainArgument, marksNamed, option, positional, written, type Term } from './syntax/term.js';

const VERBS = ['Get', 'Post', 'Put', 'Patch', 'Delete', 'Head', 'Options'];
const SELECTORS = ['Route', 'AcceptVerbs', ...VERBS.map((verb) => `Http${verb}`)];
const DEFAULT_PATTERN = '{controller=Home}/{action=Index}/{id?}';

/** `AllowAnonymous` lifts authorization at any level, and leaves other filters in place. */
function isAuthorization(guard: string): boolean {
  return /^(?:Require)?Authoriz/.test(guard);
}

function allowsAnonymous(marks: readonly Term[]): boolean {
  return marks.some(({ name }) => name === 'AllowAnonymous');
}

function guardsAmong(marks: readonly Term[]): string[] {
  return marks
    .filter(({ name }) => name !== 'AllowAnonymous')
    .filter((mark) => isGuard(/^(?:Service|Type)Filter$/.test(mark.name) ? written(mark) : mark.name))
    .map((mark) => written(mark))
    .filter((guard) => !(allowsAnonymous(marks) && isAuthorization(guard)));
}

function methodsOf(mark: Term): string[] {
  if (mark.name === 'AcceptVerbs') return positional(mark).map(({ name }) => name);
  return mark.name === 'Route' ? [] : [mark.name.slice('Http'.length)];
}

function templateOf(mark: Term): Term | undefined {
  return mark.name === 'AcceptVerbs' ? option(mark, 'Route') : mainArgument(mark, 'template');
}

function actionRoutes(controller: Controller, action: Action, patterns: readonly string[], reader: Reader): Route[] {
  const argumentOf = (lineage: readonly Term[], name: string): string | undefined =>
    nearestMarks(lineage, name).map((mark) => reader.text(mark.parts[0]))[0];
  const tokens: Record<string, string | undefined> = {
    controller: controller.type.name.replace(/Controller$/, ''),
    action: argumentOf(action.lineage, 'ActionName') ?? action.method.name.replace(/Async$/, ''),
    area: argumentOf(controller.lineage, 'Area'),
  };
  const prefixes = nearestMarks(controller.lineage, 'Route', 'RoutePrefix').map((mark) =>
    reader.text(templateOf(mark)),
  );
  const selectors = nearestMarks(action.lineage, ...SELECTORS);
  const bareMethods = selectors.filter((mark) => !templateOf(mark)).flatMap(methodsOf);
  const choices = selectors.filter(templateOf).map((term) => ({
    term,
    template: templateOf(term),
    methods: term.name === 'Route' ? bareMethods : methodsOf(term),
  }));
  if (choices.length === 0 || (bareMethods.length > 0 && !selectors.some(({ name }) => name === 'Route')))
    choices.push({ term: selectors[0] ?? action.method, template: undefined, methods: bareMethods });
  const guards = guardsAmong([...controller.lineage, ...action.lineage].flatMap(({ marks }) => marks));
  return choices.flatMap(({ term, template, methods }) => {
    const path = reader.text(template);
    const conventional = patterns
      .filter((pattern) => pattern.includes('{area') === (tokens['area'] !== undefined))
      .map((pattern) => pattern.replace(/\{(controller|action|area)\b[^}]*\}/g, '[$1]'));
    const outer = /^~?\//.test(path) ? [''] : prefixes.length > 0 ? prefixes : template ? [''] : conventional;
    return outer.flatMap((prefix) => {
      const name = trimmedPath(...[prefix, path].map((part) => part.replace(/^~/, ''))).replace(
        /\[(controller|action|area)\]/gi,
        (token, key: string) => tokens[key.toLowerCase()] ?? token,
      );
      return methodsOr(methods).map((method) => ({ method, name, term, handler: action.symbol, guards }));
    });
  });
}

function controllerRoutes(files: readonly Term[], reader: Reader): Route[] {
  const patterns = files
    .flatMap((file) => findAll(file, ({ name }) => /^Map(?:Default)?ControllerRoute$/.test(name)))
    .map((call) => (call.parts.length > 0 ? reader.text(option(call, 'pattern') ?? call.parts[1]) : DEFAULT_PATTERN))
    .filter((pattern) => pattern.includes('{controller') && pattern.includes('{action'));
  const isController = ({ type, lineage }: Controller): boolean =>
    marksNamed(type, 'NonController').length === 0 &&
    (nearestMarks(lineage, 'ApiController', 'Controller').length > 0 ||
      lineage.some(({ source, at, end }) =>
        /^[^{]*:\s*(?:[\w.]+\.)?(?:Api)?Controller(?:Base)?\b/.test(source.text.slice(at, end)),
      ) ||
      (type.name.endsWith('Controller') && nearestMarks([type, ...type.parts], ...SELECTORS).length > 0));
  const isAction = ({ method, lineage }: Action): boolean =>
    hasModifier(method, 'public') &&
    !hasModifier(method, 'static') &&
    // An override of nothing in the repository is one of the framework's hooks.
    !(hasModifier(method, 'override') && lineage.length === 1 && method.marks.length === 0) &&
    method.name !== 'Dispose' &&
    nearestMarks(lineage, 'NonAction').length === 0;
  return controllersIn(files, reader)
    .filter(isController)
    .flatMap((each) => each.actions.filter(isAction).flatMap((action) => actionRoutes(each, action, patterns, reader)));
}

function minimalCall(call: Term, receiver: Mount | undefined, run: Run): Mount | undefined {
  const { name } = call;
  const values = positional(call);
  const pattern = mainArgument(call, 'pattern', 'prefix');
  const verb = VERBS.find((each) => name === `Map${each}`);
  if (name === 'MapGroup') return new Mount(receiver, run.text(pattern));
  const isAnyMethod = name === 'Map' && pattern?.kind === 'text' && pattern.name.startsWith('/');
  if (call.receiver && (verb || name === 'MapMethods' || isAnyMethod) && call.parts.length > 1) {
    const handler = run.handlerOf(option(call, 'handler') ?? values.at(-1));
    const marks = (handler && ('marks' in handler ? handler : run.reader.declarationOf(handler))?.marks) ?? [];
    const mount = new Mount(receiver, run.text(pattern));
    mount.guards = guardsAmong(marks);
    if (allowsAnonymous(marks)) mount.waives = isAuthorization;
    const methods = verb ? [verb] : isAnyMethod ? [] : itemsOf(values[1]).map((item) => item.name);
    return run.endpoint(mount, methodsOr(methods), call, handler);
  }
  if (!receiver) return undefined;
  if (name === 'AllowAnonymous') receiver.waives = isAuthorization;
  else if (name === 'RequireAuthorization' || (name === 'AddEndpointFilter' && isGuard(written(call, call.at))))
    receiver.guards.push(written(call, call.at));
  else return undefined;
  return receiver;
}

const MAPS = /\.Map(?:Get|Post|Put|Patch|Delete|Methods|Group|(?:Default)?ControllerRoute)\(|\.Map\("\//;

export const aspNet: Plugin = {
  framework: 'asp.net',
  languages: ['csharp'],
  // Global usings leave a file without any import to go by.
  words: new RegExp(String.raw`${MAPS.source}|\bclass \w+Controller\b|\[(?:ApiController|Http[A-Z]\w+)\b`),
  routes: (files, reader) => [
    ...controllerRoutes(files, reader),
    ...mountedRoutes(files, reader, { builds: MAPS, call: minimalCall, join: trimmedPath }),
  ],
};
