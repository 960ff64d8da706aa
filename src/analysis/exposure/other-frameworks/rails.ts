/** Rails' routes file. */
import { posix } from 'node:path';
import { isGuard } from '../guards.js';
import { methodsOr, trimmedPath, type Plugin, type Route } from './plugin.js';
import { actionOf } from './rails-controllers.js';
import type { Reader } from './reader.js';
import { appliesTo, plural, singular } from './resources.js';
import { blockOf, findAll, itemsOf, namesIn, option, positional, written, type Term } from './syntax/term.js';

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

interface Scope {
  readonly path: string;
  /** The path without the resources in it, where a shallow route starts. */
  readonly shallowPath: string;
  readonly isShallow: boolean;
  readonly module: string;
  readonly controller: string;
  readonly guards: readonly string[];
  /** Inside a resource: the paths of its `collection`, `member` and `new`, and of a route that names none. */
  readonly places: Readonly<Record<string, string>>;
  /** The options that enclosing blocks pass down, from the nearest. */
  readonly defaults: readonly Term[];
}

const TOP: Scope = {
  path: '',
  shallowPath: '',
  isShallow: false,
  module: '',
  controller: '',
  guards: [],
  places: {},
  defaults: [],
};

class Drawing {
  readonly routes: Route[] = [];
  readonly #concerns = new Map<string, Term | undefined>();
  readonly #active = new Set<Term>();

  constructor(
    private readonly reader: Reader,
    /** The folder that holds `config` and `app`. */
    private readonly root: string,
  ) {}

  walk(term: Term | undefined, scope: Scope): void {
    if (!term || this.#active.has(term)) return;
    this.#active.add(term);
    if (term.kind === 'call' && !term.receiver) this.#call(term, scope);
    else {
      if (term.name === 'each') this.reader.miss(term, 'a loop is read once');
      for (const part of term.parts) this.walk(part, scope);
    }
    this.#active.delete(term);
  }

  #option(call: Term, name: string): string | undefined {
    const value = option(call, name);
    return value && (value.name === 'nil' ? '' : this.reader.text(value));
  }

  #call(own: Term, scope: Scope): void {
    const block = blockOf(own);
    const call = { ...own, parts: [...own.parts, ...scope.defaults] };
    const values = positional(own).filter((term) => term !== block);
    const first = (): string => this.reader.text(values[0]);
    switch (call.name) {
      case 'namespace':
      case 'scope':
      case 'with_options': {
        const path = this.#option(own, 'path') ?? first();
        const module = this.#option(own, 'module') ?? (call.name === 'namespace' ? first() : '');
        const passed = own.parts.filter(
          ({ kind, name }) => kind === 'pair' && /^(?:only|except|to|via|action|on)$/.test(name),
        );
        return this.walk(block, {
          ...scope,
          path: trimmedPath(scope.path, path),
          shallowPath: trimmedPath(scope.shallowPath, this.#option(own, 'shallow_path') ?? path),
          isShallow: scope.isShallow || option(own, 'shallow')?.name === 'true',
          module: posix.join(scope.module, module),
          controller: this.#option(own, 'controller') ?? scope.controller,
          places: path ? {} : scope.places,
          defaults: [...passed, ...scope.defaults],
        });
      }
      case 'controller':
        return this.walk(block, { ...scope, controller: first() });
      case 'shallow':
        return this.walk(block, { ...scope, isShallow: true });
      case 'member':
      case 'collection':
      case 'new':
        return this.walk(block, { ...scope, path: scope.places[call.name] ?? scope.path, places: {} });
      case 'authenticate':
      case 'authenticated':
      case 'constraints': {
        const guard = written({ ...own, end: block?.start ?? own.end }).trim();
        return this.walk(block, { ...scope, guards: isGuard(guard) ? [...scope.guards, guard] : scope.guards });
      }
      case 'concern':
        return void this.#concerns.set(first(), block);
      case 'concerns':
        return values.flatMap(namesIn).forEach((name) => this.walk(this.#concerns.get(name), scope));
      case 'draw':
        return this.walk(this.reader.fileAt(posix.join(this.root, 'config/routes', `${first()}.rb`)), scope);
      case 'resource':
      case 'resources':
        return values.flatMap(itemsOf).forEach((name) => this.#resource(call, this.reader.text(name), scope));
      case 'root':
        return this.#add(call, ['GET'], scope.path, scope, (values[0] ?? option(call, 'to'))?.name ?? '');
      case 'mount':
      case 'devise_for':
        return this.reader.miss(call, `the routes of ${written(own)} are not listed`);
      default:
        if (/^(?:get|post|put|patch|delete|options|match)$/.test(call.name)) this.#verb(call, values[0], scope);
        else this.walk(block, scope);
    }
  }

  #verb(call: Term, given: Term | undefined, scope: Scope): void {
    // In `get 'path' => 'controller#action'`, the path is a key.
    const rocket = given ? undefined : call.parts[0];
    const path = this.reader.text(given ?? rocket?.receiver);
    const to = rocket?.parts[0] ?? option(call, 'to');
    const verbs = call.name === 'match' ? namesIn(option(call, 'via')).filter((verb) => verb !== 'all') : [call.name];
    const base = scope.places[this.#option(call, 'on') ?? 'default'] ?? scope.path;
    const bare = path.replace(/^\/|\(.*/g, '').replaceAll('-', '_');
    const controller = this.#option(call, 'controller') ?? scope.controller;
    const action = to?.name ?? this.#option(call, 'action');
    let target = action?.includes('#') ? action : `${controller}#${action ?? bare}`;
    if (to && to.kind !== 'text') target = '';
    else if (action === undefined && /^\w+(?:\/\w+)+$/.test(bare)) target = bare.replace(/\/(\w+)$/, '#$1');
    this.#add(call, methodsOr(verbs), trimmedPath(base, this.#option(call, 'path') ?? path), scope, target);
  }

  #resource(call: Term, name: string, outer: Scope): void {
    const isMany = call.name === 'resources';
    const segment = this.#option(call, 'path') ?? name;
    const param = this.#option(call, 'param') ?? 'id';
    const shallow = option(call, 'shallow');
    const isShallow = shallow ? shallow.name === 'true' : outer.isShallow;
    const collection = trimmedPath(outer.path, segment);
    const record = isShallow && isMany ? trimmedPath(outer.shallowPath, segment) : collection;
    const member = isMany ? trimmedPath(record, `:${param}`) : collection;
    const path = isMany ? trimmedPath(record, `:${singular(this.#option(call, 'as') ?? name)}_${param}`) : collection;
    const scope: Scope = {
      ...outer,
      path,
      isShallow,
      module: posix.join(outer.module, this.#option(call, 'module') ?? ''),
      controller: this.#option(call, 'controller') ?? (isMany ? name : plural(name)),
      places: { collection, member, new: trimmedPath(collection, 'new'), default: path },
    };
    this.walk(blockOf(call), scope);
    for (const concern of namesIn(option(call, 'concerns'))) this.walk(this.#concerns.get(concern), scope);
    const lacksForms = !option(call, 'only') && this.#isApiOnly();
    for (const [action, methods, place, suffix] of ACTIONS) {
      if (!appliesTo(call, action) || (action === 'index' && !isMany)) continue;
      if (lacksForms && (action === 'new' || action === 'edit')) continue;
      this.#add(call, methods, trimmedPath(scope.places[place] ?? '', suffix), scope, `${scope.controller}#${action}`);
    }
  }

  #isApiOnly(): boolean {
    const lines = this.reader.snapshot.linesOf(posix.join(this.root, 'config/application.rb'));
    return lines.some((line) => /^\s*config\.api_only\s*=\s*true/.test(line));
  }

  #add(term: Term, methods: readonly string[], path: string, scope: Scope, target: string): void {
    const [controller = '', action = ''] = target.split('#');
    const whole = controller.startsWith('/') ? controller : posix.join(scope.module, controller);
    const file = posix.join(this.root, 'app/controllers', `${whole}_controller.rb`);
    const { handler, filters } = actionOf(file, action, this.reader);
    // An optional segment brings its own slash.
    const name = trimmedPath(path).replace(/(?<=.)\/(\(+)\/?/g, '$1/');
    for (const method of methods)
      this.routes.push({ method, name, term, handler, guards: [...scope.guards, ...filters] });
  }
}

export const rails: Plugin = {
  framework: 'rails',
  languages: ['ruby'],
  words: /\.routes\.(?:draw|append|prepend)\b/,
  routes: (files, reader) =>
    files.flatMap((file) => {
      const drawing = new Drawing(reader, /^(.*\/)?config\//.exec(file.source.path)?.[1] ?? '');
      for (const call of findAll(file, ({ kind, receiver }) => kind === 'call' && receiver?.name === 'routes')) {
        const engine = call.receiver?.receiver;
        const namespace = engine?.name === 'Engine' ? (engine.receiver?.name ?? '') : '';
        const module = namespace.replace(/(?<=[a-z\d])(?=[A-Z])/g, '_').toLowerCase();
        drawing.walk(blockOf(call), { ...TOP, module });
      }
      return drawing.routes;
    }),
};
