/** Rails' routes file. */
import { posix } from 'node:path';
import { itemsOf, wordOf, wordsOf, type Operand, type Scope } from '../../evaluation/values.js';
import { blockOf, pathOf, type Call, type Framework, type Host } from '../../framework.js';
import { asGuard, written } from '../../guards.js';
import { joinSegments, trimmed, type Guard, type Router, type RouterType } from '../../routers.js';
import { FILE, lastNameOf, objectOf } from '../../syntax/tree.js';
import { termsOf } from '../controllers.js';
import { appliesTo, plural, resourceActions, singular } from '../resources.js';
import { actionOf } from './rails-controllers.js';

const ROUTES: RouterType = {
  framework: 'rails',
  join: joinSegments,
  // An optional segment brings its own slash.
  spell: (path) => trimmed(path).replace(/(?<=.)\/(\(+)\/?/g, '$1/'),
};

interface Level {
  /** The folder that holds `config` and `app`. */
  readonly root: string;
  readonly concerns: Map<string, Operand | undefined>;
  readonly router: Router;
  /** The same without the resources in its path, where a shallow route starts. */
  readonly shallow: Router;
  readonly isShallow: boolean;
  readonly module: string;
  readonly controller: string;
  readonly guards: readonly Guard[];
  /** Inside a resource: its `collection`, `member` and `new`, and where a route goes that names none. */
  readonly places: Readonly<Record<string, Router>>;
  /** The options that enclosing blocks pass down. */
  readonly defaults: readonly [string, Operand][];
}

/** By the router that is `here` in their block. */
const levels = new WeakMap<Router, Level>();

function run({ host }: Pick<Call, 'host'>, block: Operand | undefined, level: Level): void {
  const here = level.router.group();
  levels.set(here, level);
  host.within(here, block);
}

function optionOf({ named, host }: Call, name: string): string | undefined {
  const value = named.get(name);
  return value && (lastNameOf(value.term) === 'nil' ? '' : pathOf(value, host));
}

/** False for a call that is not Rails' own. */
function follow(own: Call, level: Level): void | false {
  const { host } = own;
  const block = blockOf(own);
  const call = { ...own, named: new Map([...level.defaults, ...own.named]) };
  const values = own.args.filter((each) => each !== block);
  const first = (): string => pathOf(values[0], host);
  switch (call.name) {
    case 'namespace':
    case 'scope':
    case 'with_options': {
      const path = optionOf(own, 'path') ?? first();
      const module = optionOf(own, 'module') ?? (call.name === 'namespace' ? first() : '');
      return run(call, block, {
        ...level,
        router: level.router.group(path),
        shallow: level.shallow.group(optionOf(own, 'shallow_path') ?? path),
        isShallow: level.isShallow || wordOf(own.named.get('shallow')) === 'true',
        module: posix.join(level.module, module),
        controller: optionOf(own, 'controller') ?? level.controller,
        places: path ? {} : level.places,
        defaults: [...call.named].filter(([name]) => /^(?:only|except|to|via|action|on)$/.test(name)),
      });
    }
    case 'controller':
      return run(call, block, { ...level, controller: first() });
    case 'shallow':
      return run(call, block, { ...level, isShallow: true });
    case 'member':
    case 'collection':
    case 'new':
      return run(call, block, { ...level, router: level.places[call.name] ?? level.router, places: {} });
    case 'authenticate':
    case 'authenticated':
    case 'constraints': {
      const label = written(own.at, { end: block?.term.start ?? own.at.term.end });
      return run(call, block, { ...level, guards: [...level.guards, asGuard(own.at, { label, clue: label })] });
    }
    case 'concern':
      return void level.concerns.set(first(), block);
    case 'concerns':
      return values.flatMap(wordsOf).forEach((name) => run(call, level.concerns.get(name), level));
    case 'draw':
      return run(call, host.load(posix.join(level.root, 'config/routes', `${first()}.rb`))?.names.get(FILE), level);
    case 'resource':
    case 'resources':
      return values.flatMap((each) => itemsOf(each)).forEach((name) => addResource(call, pathOf(name, host), level));
    case 'root':
      return add(call, ['GET'], level.router, level, wordOf(values[0] ?? call.named.get('to')));
    case 'mount':
    case 'devise_for':
      return host.registry.miss(call.at, `the routes of ${written(call.at)} are not listed`);
    default:
      return /^(?:get|post|put|patch|delete|options|match)$/.test(call.name) && addVerb(call, first(), level);
  }
}

function addVerb(call: Call, path: string, level: Level): void {
  const to = call.named.get('=>') ?? call.named.get('to');
  const verbs = call.name === 'match' ? wordsOf(call.named.get('via')).filter((verb) => verb !== 'all') : [call.name];
  const base = level.places[optionOf(call, 'on') ?? 'default'] ?? level.router;
  const bare = path.replace(/^\/|\(.*/g, '').replaceAll('-', '_');
  const controller = optionOf(call, 'controller') ?? level.controller;
  const action = to ? wordOf(to) : optionOf(call, 'action');
  let target = action?.includes('#') ? action : `${controller}#${action ?? bare}`;
  if (to && to.term.op !== 'text') target = '';
  else if (action === undefined && /^\w+(?:\/\w+)+$/.test(bare)) target = bare.replace(/\/(\w+)$/, '#$1');
  add(call, verbs, base.group(optionOf(call, 'path') ?? path), level, target);
}

function addResource(call: Call, name: string, outer: Level): void {
  const isMany = call.name === 'resources';
  const segment = optionOf(call, 'path') ?? name;
  const param = optionOf(call, 'param') ?? 'id';
  const isShallow = call.named.has('shallow') ? wordOf(call.named.get('shallow')) === 'true' : outer.isShallow;
  const collection = outer.router.group(segment);
  const record = isShallow && isMany ? outer.shallow.group(segment) : collection;
  const router = isMany ? record.group(`:${singular(optionOf(call, 'as') ?? name)}_${param}`) : collection;
  const member = isMany ? record.group(`:${param}`) : collection;
  const level: Level = {
    ...outer,
    router,
    isShallow,
    module: posix.join(outer.module, optionOf(call, 'module') ?? ''),
    controller: optionOf(call, 'controller') ?? (isMany ? name : plural(name)),
    places: { collection, member, new: collection.group('new'), default: router },
  };
  run(call, blockOf(call), level);
  for (const concern of wordsOf(call.named.get('concerns'))) run(call, level.concerns.get(concern), level);
  const lacksForms = !call.named.has('only') && isApiOnly(call, level);
  for (const [action, methods, isOfRecord, suffix] of resourceActions('new', 'create')) {
    if (!appliesTo(call, action) || (action === 'index' && !isMany) || (lacksForms && suffix)) continue;
    add(call, methods, (isOfRecord ? member : collection).group(suffix), level, `${level.controller}#${action}`);
  }
}

function isApiOnly({ host }: Call, level: Level): boolean {
  const lines = host.snapshot.linesOf(posix.join(level.root, 'config/application.rb'));
  return lines.some((line) => /^\s*config\.api_only\s*=\s*true/.test(line));
}

function add({ at, host }: Call, methods: readonly string[], router: Router, level: Level, target: string): void {
  const [controller = '', action = ''] = target.split('#');
  const whole = controller.startsWith('/') ? controller : posix.join(level.module, controller);
  const file = posix.join(level.root, 'app/controllers', `${whole}_controller.rb`);
  const { handlers, filters } = actionOf(file, action, host);
  router.add({ at, methods, name: '', handlers, guards: [...level.guards, ...filters] });
}

function onCall(call: Call): Router | undefined {
  const { here, registry } = call.host;
  const level = here && levels.get(here);
  if (level && call.name === 'each') registry.miss(call.at, 'a loop is read once');
  return level && !call.object && follow(call, level) !== false ? here : undefined;
}

/** A `draw` block may stand in a class's body, which is not run. */
function draw(file: Scope, host: Host): void {
  const shared = { root: /^(.*\/)?config\//.exec(file.source.path)?.[1] ?? '', concerns: new Map<string, Operand>() };
  for (const term of termsOf(file)) {
    const routes = objectOf(term);
    if (term.op !== 'call' || !routes || lastNameOf(routes) !== 'routes') continue;
    const engine = objectOf(routes);
    const owner = engine && lastNameOf(engine) === 'Engine' ? objectOf(engine) : undefined;
    const module = (owner ? lastNameOf(owner) : '').replace(/(?<=[a-z\d])(?=[A-Z])/g, '_').toLowerCase();
    const router = host.registry.router(ROUTES);
    const blank = { isShallow: false, controller: '', guards: [], places: {}, defaults: [] };
    run({ host }, blockOf(host.callAt(term, file)), { ...shared, ...blank, module, router, shallow: router });
  }
}

export const rails: Framework = {
  words: /\.routes\.(?:draw|append|prepend)\b/,
  onCall,
  read: (host, files) => files.forEach((file) => draw(file, host)),
};
