/** Rails' routes file. */
import { posix } from 'node:path';
import { itemsOf, wordOf, wordsOf, type Operand, type Scope } from '../../evaluation/values.js';
import { blockOf, methodsOr, pathOf, type Call, type Framework, type Host } from '../../framework.js';
import { asGuard, written } from '../../guards.js';
import { joinSegments, trimmed, type Guard, type Router, type RouterType } from '../../routers.js';
import { FILE, lastNameOf, objectOf, partsOf, type Term } from '../../syntax/tree.js';
import { termsOf } from '../controllers.js';
import { appliesTo, plural, singular } from '../resources.js';
import { actionOf } from './rails-controllers.js';

const ROUTES: RouterType = {
  framework: 'rails',
  kind: 'http',
  join: joinSegments,
  // An optional segment brings its own slash.
  spell: (path) => trimmed(path).replace(/(?<=.)\/(\(+)\/?/g, '$1/'),
  methods: {},
};

/** An action, its methods, where it is, and what follows in its path. */
const ACTIONS = [
  ['index', ['GET'], 'collection', ''],
  ['create', ['POST'], 'collection', ''],
  ['new', ['GET'], 'new', ''],
  ['edit', ['GET'], 'member', 'edit'],
  ['show', ['GET'], 'member', ''],
  ['update', ['PATCH', 'PUT'], 'member', ''],
  ['destroy', ['DELETE'], 'member', ''],
] as const;

interface Level {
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

class Drawing {
  readonly #concerns = new Map<string, Operand | undefined>();
  readonly #active = new Set<Term>();

  constructor(
    private readonly host: Host,
    /** The folder that holds `config` and `app`. */
    private readonly root: string,
  ) {}

  walk(at: Call['at'] | undefined, level: Level): void {
    const file = at && this.host.load(at.source.path);
    if (!file || this.#active.has(at.term)) return;
    const { source, term } = at;
    this.#active.add(term);
    if (term.op === 'call' && !objectOf(term)) this.#call(this.host.callAt(term, file), level);
    else {
      if (lastNameOf(term) === 'each') this.host.registry.miss(at, 'a loop is read once');
      for (const part of partsOf(term)) this.walk({ source, term: part }, level);
    }
    this.#active.delete(term);
  }

  #option({ named }: Call, name: string): string | undefined {
    const value = named.get(name);
    return value && (lastNameOf(value.term) === 'nil' ? '' : pathOf(value, this.host));
  }

  #call(own: Call, level: Level): void {
    const { host } = this;
    const block = blockOf(own);
    const call = { ...own, named: new Map([...level.defaults, ...own.named]) };
    const values = own.args.filter((each) => each !== block);
    const first = (): string => pathOf(values[0], host);
    switch (call.name) {
      case 'namespace':
      case 'scope':
      case 'with_options': {
        const path = this.#option(own, 'path') ?? first();
        const module = this.#option(own, 'module') ?? (call.name === 'namespace' ? first() : '');
        return this.walk(block, {
          ...level,
          router: level.router.group(path),
          shallow: level.shallow.group(this.#option(own, 'shallow_path') ?? path),
          isShallow: level.isShallow || wordOf(own.named.get('shallow')) === 'true',
          module: posix.join(level.module, module),
          controller: this.#option(own, 'controller') ?? level.controller,
          places: path ? {} : level.places,
          defaults: [...call.named].filter(([name]) => /^(?:only|except|to|via|action|on)$/.test(name)),
        });
      }
      case 'controller':
        return this.walk(block, { ...level, controller: first() });
      case 'shallow':
        return this.walk(block, { ...level, isShallow: true });
      case 'member':
      case 'collection':
      case 'new':
        return this.walk(block, { ...level, router: level.places[call.name] ?? level.router, places: {} });
      case 'authenticate':
      case 'authenticated':
      case 'constraints': {
        const label = written(own.at, { end: block?.term.start ?? own.at.term.end });
        return this.walk(block, { ...level, guards: [...level.guards, asGuard(own.at, { label, clue: label })] });
      }
      case 'concern':
        return void this.#concerns.set(first(), block);
      case 'concerns':
        return values.flatMap(wordsOf).forEach((name) => this.walk(this.#concerns.get(name), level));
      case 'draw':
        return this.walk(host.load(posix.join(this.root, 'config/routes', `${first()}.rb`))?.names.get(FILE), level);
      case 'resource':
      case 'resources':
        return values
          .flatMap((each) => itemsOf(each))
          .forEach((name) => this.#resource(call, pathOf(name, host), level));
      case 'root':
        return this.#add(call, ['GET'], level.router, level, wordOf(values[0] ?? call.named.get('to')));
      case 'mount':
      case 'devise_for':
        return host.registry.miss(call.at, `the routes of ${written(call.at)} are not listed`);
      default:
        if (/^(?:get|post|put|patch|delete|options|match)$/.test(call.name)) this.#verb(call, first(), level);
        else this.walk(block, level);
    }
  }

  #verb(call: Call, path: string, level: Level): void {
    const to = call.named.get('=>') ?? call.named.get('to');
    const verbs = call.name === 'match' ? wordsOf(call.named.get('via')).filter((verb) => verb !== 'all') : [call.name];
    const base = level.places[this.#option(call, 'on') ?? 'default'] ?? level.router;
    const bare = path.replace(/^\/|\(.*/g, '').replaceAll('-', '_');
    const controller = this.#option(call, 'controller') ?? level.controller;
    const action = to ? wordOf(to) : this.#option(call, 'action');
    let target = action?.includes('#') ? action : `${controller}#${action ?? bare}`;
    if (to && to.term.op !== 'text') target = '';
    else if (action === undefined && /^\w+(?:\/\w+)+$/.test(bare)) target = bare.replace(/\/(\w+)$/, '#$1');
    this.#add(call, verbs, base.group(this.#option(call, 'path') ?? path), level, target);
  }

  #resource(call: Call, name: string, outer: Level): void {
    const isMany = call.name === 'resources';
    const segment = this.#option(call, 'path') ?? name;
    const param = this.#option(call, 'param') ?? 'id';
    const isShallow = call.named.has('shallow') ? wordOf(call.named.get('shallow')) === 'true' : outer.isShallow;
    const collection = outer.router.group(segment);
    const record = isShallow && isMany ? outer.shallow.group(segment) : collection;
    const router = isMany ? record.group(`:${singular(this.#option(call, 'as') ?? name)}_${param}`) : collection;
    const places = {
      collection,
      member: isMany ? record.group(`:${param}`) : collection,
      new: collection.group('new'),
    };
    const level: Level = {
      ...outer,
      router,
      isShallow,
      module: posix.join(outer.module, this.#option(call, 'module') ?? ''),
      controller: this.#option(call, 'controller') ?? (isMany ? name : plural(name)),
      places: { ...places, default: router },
    };
    this.walk(blockOf(call), level);
    for (const concern of wordsOf(call.named.get('concerns'))) this.walk(this.#concerns.get(concern), level);
    const lacksForms = !call.named.has('only') && this.#isApiOnly();
    for (const [action, methods, place, suffix] of ACTIONS) {
      if (!appliesTo(call, action) || (action === 'index' && !isMany)) continue;
      if (lacksForms && (action === 'new' || action === 'edit')) continue;
      this.#add(call, methods, places[place].group(suffix), level, `${level.controller}#${action}`);
    }
  }

  #isApiOnly(): boolean {
    const lines = this.host.snapshot.linesOf(posix.join(this.root, 'config/application.rb'));
    return lines.some((line) => /^\s*config\.api_only\s*=\s*true/.test(line));
  }

  #add({ at }: Call, methods: readonly string[], router: Router, level: Level, target: string): void {
    const [controller = '', action = ''] = target.split('#');
    const whole = controller.startsWith('/') ? controller : posix.join(level.module, controller);
    const file = posix.join(this.root, 'app/controllers', `${whole}_controller.rb`);
    const { handlers, filters } = actionOf(file, action, this.host);
    router.add({ at, methods: methodsOr(methods), name: '', handlers, guards: [...level.guards, ...filters] });
  }
}

function draw(file: Scope, host: Host): void {
  const drawing = new Drawing(host, /^(.*\/)?config\//.exec(file.source.path)?.[1] ?? '');
  for (const term of termsOf(file)) {
    const routes = objectOf(term);
    if (term.op !== 'call' || !routes || lastNameOf(routes) !== 'routes') continue;
    const engine = objectOf(routes);
    const owner = engine && lastNameOf(engine) === 'Engine' ? objectOf(engine) : undefined;
    const module = (owner ? lastNameOf(owner) : '').replace(/(?<=[a-z\d])(?=[A-Z])/g, '_').toLowerCase();
    const router = host.registry.router(ROUTES);
    const top = {
      router,
      shallow: router,
      isShallow: false,
      module,
      controller: '',
      guards: [],
      places: {},
      defaults: [],
    };
    drawing.walk(blockOf(host.callAt(term, file)), top);
  }
}

export const rails: Framework = {
  words: /\.routes\.(?:draw|append|prepend)\b/,
  read: (host, files) => files.forEach((file) => draw(file, host)),
};
