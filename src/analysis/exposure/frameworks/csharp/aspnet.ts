/** ASP.NET's controllers and minimal APIs. */
import {
  knownText,
  lineageOf,
  valueOf,
  wordOf,
  wordsOf,
  type Class,
  type Operand,
  type Scope,
} from '../../evaluation/values.js';
import { argument, pathOf, type Call, type Framework, type Host, type Site } from '../../framework.js';
import { asGuard, shown } from '../../guards.js';
import { joinSegments, trimmed, type Router, type RouterType } from '../../routers.js';
import { lastNameOf } from '../../syntax/tree.js';
import {
  actionsOf,
  controllersIn,
  hasMark,
  hasModifier,
  marksOf,
  nameAt,
  nearestMarks,
  termsOf,
  type Action,
  type Declaration,
} from '../controllers.js';

const VERBS = ['Get', 'Post', 'Put', 'Patch', 'Delete', 'Head', 'Options'];
const SELECTORS = ['Route', 'AcceptVerbs', ...VERBS.map((verb) => `Http${verb}`)];
const DEFAULT_PATTERN = '{controller=Home}/{action=Index}/{id?}';

/** Applies attributes, or the calls that stand for them. */
function protect(router: Router, ...marks: Call[]): Router {
  for (const { name, at } of marks) {
    const guard = asGuard(at);
    // It lifts authorization at any level, and leaves other filters in place.
    if (name === 'AllowAnonymous') router.waivers.push((each) => /^(?:Require)?Authoriz/.test(each));
    else router.use([/^(?:Service|Type|AddEndpoint)Filter$/.test(name) ? { ...guard, clue: shown(guard) } : guard]);
  }
  return router;
}

const ENDPOINTS: RouterType = {
  framework: 'asp.net',
  join: joinSegments,
  spell: trimmed,
  methods: { AllowAnonymous: protect, RequireAuthorization: protect, AddEndpointFilter: protect },
};

function methodsOf({ name, args }: Call): string[] {
  if (name === 'AcceptVerbs') return args.map(wordOf);
  return name === 'Route' ? [] : [name.slice('Http'.length)];
}

function templateOf(mark: Call): Operand | undefined {
  return mark.name === 'AcceptVerbs' ? mark.named.get('Route') : argument(mark, 0, 'template');
}

function addAction(type: Class, { method, lineage, handlers }: Action, patterns: readonly string[], host: Host): void {
  const types = lineageOf(type);
  const argumentOf = (declarations: readonly Declaration[], name: string): string | undefined =>
    nearestMarks(declarations, host, name).map(({ args }) => pathOf(args[0], host))[0];
  const tokens: Record<string, string | undefined> = {
    controller: type.term.name.replace(/Controller$/, ''),
    action: argumentOf(lineage, 'ActionName') ?? method.term.name.replace(/Async$/, ''),
    area: argumentOf(types, 'Area'),
  };
  const filled = (path: string): string =>
    path
      .replace(/^~/, '')
      .replace(/\[(controller|action|area)\]/gi, (token, key: string) => tokens[key.toLowerCase()] ?? token);
  const prefixes = nearestMarks(types, host, 'Route', 'RoutePrefix').map((mark) => pathOf(templateOf(mark), host));
  const conventional = patterns
    .filter((pattern) => pattern.includes('{area') === (tokens['area'] !== undefined))
    .map((pattern) => pattern.replace(/\{(controller|action|area)\b[^}]*\}/g, '[$1]'));
  const selectors = nearestMarks(lineage, host, ...SELECTORS);
  const bareMethods = selectors.filter((mark) => !templateOf(mark)).flatMap(methodsOf);
  const choices = selectors.filter(templateOf).map((mark) => ({
    at: mark.at,
    template: templateOf(mark),
    methods: mark.name === 'Route' ? bareMethods : methodsOf(mark),
  }));
  if (choices.length === 0 || (bareMethods.length > 0 && !selectors.some(({ name }) => name === 'Route')))
    choices.push({ at: selectors[0]?.at ?? nameAt(method), template: undefined, methods: bareMethods });
  const router = protect(host.registry.router(ENDPOINTS), ...marksOf([...types, ...lineage], host));
  for (const { at, template, methods } of choices) {
    const path = pathOf(template, host);
    for (const prefix of /^~?\//.test(path) ? [''] : prefixes.length > 0 ? prefixes : template ? [''] : conventional)
      router.group(filled(prefix)).add({ at, methods, name: filled(path), handlers });
  }
}

function read(host: Host, files: readonly Scope[]): void {
  const patterns = files
    .flatMap((file) =>
      termsOf(file).flatMap((term) =>
        /^Map(?:Default)?ControllerRoute$/.test(lastNameOf(term)) ? host.callAt(term, file) : [],
      ),
    )
    .map((call) => (call.name.includes('Default') ? DEFAULT_PATTERN : pathOf(argument(call, 1, 'pattern'), host)))
    .filter((pattern) => pattern.includes('{controller') && pattern.includes('{action'));
  const extendsController = ({ term, scope }: Class): boolean =>
    /^[^{]*:\s*(?:[\w.]+\.)?(?:Api)?Controller(?:Base)?\b/.test(scope.source.text.slice(term.head?.end, term.end));
  const isAction = ({ method, lineage }: Action): boolean =>
    hasModifier(method, 'public') &&
    !hasModifier(method, 'static') &&
    // An override of nothing in the repository is one of the framework's hooks.
    !(hasModifier(method, 'override') && lineage.length === 1 && method.term.decorators.length === 0) &&
    method.term.name !== 'Dispose' &&
    !hasMark(lineage, 'NonAction');
  for (const type of controllersIn(files, host)) {
    const actions = actionsOf(type, host);
    const isController =
      hasMark(lineageOf(type), 'ApiController', 'Controller') ||
      lineageOf(type).some(extendsController) ||
      (type.term.name.endsWith('Controller') && hasMark([type, ...actions.map(({ method }) => method)], ...SELECTORS));
    if (isController && !hasMark([type], 'NonController'))
      for (const action of actions.filter(isAction)) addAction(type, action, patterns, host);
  }
}

function onCall(call: Site): Router | undefined {
  const { name, args, named, host, at } = call;
  const pattern = named.get('prefix') ?? argument(call, 0, 'pattern');
  const below = (): Router => (call.receiver ?? host.registry.router(ENDPOINTS)).group(pathOf(pattern, host));
  if (name === 'MapGroup') return below();
  const verbs = VERBS.filter((each) => name === `Map${each}`);
  const isEndpoint =
    verbs.length > 0 || name === 'MapMethods' || (name === 'Map' && knownText(pattern)?.startsWith('/'));
  const handler = named.get('handler') ?? args.at(-1);
  if (!isEndpoint || !call.object || !handler || handler === pattern) return undefined;
  const value = valueOf(handler);
  const endpoint = protect(below(), ...(value.kind === 'function' ? marksOf([value.closure], host) : []));
  endpoint.add({
    at,
    methods: name === 'MapMethods' ? wordsOf(args[1]) : verbs,
    name: '',
    handlers: [handler],
  });
  return endpoint;
}

const MAPS = /\.Map(?:Get|Post|Put|Patch|Delete|Methods|Group|(?:Default)?ControllerRoute)\(|\.Map\("\//;

export const aspNet: Framework = {
  // Global usings leave a file without any import to go by.
  signs: new RegExp(String.raw`${MAPS.source}|\bclass \w+Controller\b|\[(?:ApiController|Http[A-Z]\w+)\b`),
  words: MAPS,
  onCall,
  read,
};
