/**
 * Follows the code that builds routers, through variables, blocks, functions and included files.
 *
 * Each function is run as if nothing called it. If another turns out to call it, only that run counts, since it knows
 * the prefixes and middleware.
 */
import type { Route } from './plugin.js';
import type { Reader } from './reader.js';
import { findAll, positional, type Term } from './syntax/term.js';

// Far beyond real route tables, and a stop for helpers that call one another many times over.
const MAX_CALLS = 5000;
const MAX_MOUNTINGS = 64;

/** A router, a group or an endpoint. */
export class Mount {
  readonly parents: Mount[] = [];
  path: string | undefined;
  guards: string[] = [];
  /** Which guards do not apply at or below it. */
  waives: ((guard: string) => boolean) | undefined;
  methods: readonly string[] = [];
  /** What a framework lets a group say about the routes in it, such as their controller. */
  readonly settings = new Map<string, Term>();

  constructor(parent?: Mount, path?: string) {
    if (parent) this.parents.push(parent);
    this.path = path;
  }

  /** From the outermost. */
  inherited(setting: string): Term[] {
    const own = this.settings.get(setting);
    return [...(this.parents[0]?.inherited(setting) ?? []), ...(own ? [own] : [])];
  }
}

export interface Dialect {
  /** Text that every function has which itself builds routes. */
  readonly builds: RegExp;
  /** Gives a call its meaning, or returns undefined if it has none for the framework. */
  readonly call: (call: Term, receiver: Mount | undefined, run: Run) => Mount | undefined;
  /** For frameworks where a function's attributes make it an endpoint. */
  readonly annotated?: (declaration: Term, run: Run) => Mount | undefined;
  readonly join: (...parts: string[]) => string;
}

interface Endpoint extends Pick<Route, 'term' | 'handler'> {
  readonly mount: Mount;
}

export class Run {
  readonly endpoints: Endpoint[] = [];
  /** The group that a block's bare calls add to. */
  here: Mount | undefined;
  #variables = new Map<string, Mount | string | undefined>();
  readonly #active = new Set<Term>();
  #calls = 0;

  constructor(
    readonly reader: Reader,
    private readonly dialect: Dialect,
    private readonly builders: ReadonlyMap<string, readonly Term[]>,
    private readonly entered: Set<Term>,
  ) {}

  text(term: Term | undefined): string {
    return this.reader.text(term, (name) => {
      const value = this.#variables.get(name);
      return typeof value === 'string' ? value : undefined;
    });
  }

  endpoint(mount: Mount, methods: readonly string[], term: Term, handler: Route['handler']): Mount {
    mount.methods = methods;
    this.endpoints.push({ mount, term, handler });
    return mount;
  }

  handlerOf(term: Term | undefined): Route['handler'] {
    return term?.kind === 'lambda' ? term : term && this.reader.symbolOf(term);
  }

  evaluate(term: Term | undefined): Mount | undefined {
    if (!term) return undefined;
    if (term.kind === 'call') return this.#call(term);
    if (term.kind === 'lambda') return this.enter(term, [], this.here);
    if (term.kind === 'other') return this.#last(term.parts);
    if (term.kind === 'name') {
      const value = term.receiver ? undefined : this.#variables.get(term.name);
      return value instanceof Mount ? value : undefined;
    }
    return undefined;
  }

  /** Runs a block, a file, a function or the function that a name refers to. */
  enter(term: Term | undefined, values: readonly (Mount | string | undefined)[], here?: Mount): Mount | undefined {
    const body = term?.kind === 'name' ? this.#builderOf(term) : term;
    if (!body || this.#active.has(body)) return undefined;
    if (body.kind !== 'lambda' && ++this.#calls > MAX_CALLS) {
      this.reader.miss(body, 'called too often to follow');
      return undefined;
    }
    if (this.#active.size > 0) this.entered.add(body);
    const [variables, outer] = [this.#variables, this.here];
    this.#variables = new Map(body.kind === 'function' ? [] : variables);
    for (const [index, name] of body.parameters.entries()) this.#variables.set(name, values[index]);
    this.here = here;
    this.#active.add(body);
    const result = this.dialect.annotated?.(body, this) ?? this.#last(body.parts);
    this.#active.delete(body);
    [this.#variables, this.here] = [variables, outer];
    return result;
  }

  /** The router of a variable that was made out of sight, so that all its uses share one. */
  adopt({ kind, name, receiver }: Term): Mount {
    const mount = new Mount();
    if (kind === 'name' && !receiver) this.#variables.set(name, mount);
    return mount;
  }

  #last(statements: readonly Term[]): Mount | undefined {
    let result: Mount | undefined;
    for (const statement of statements) {
      if (statement.kind === 'pair') this.#variables.set(statement.name, this.#valueOf(statement.parts[0]));
      else result = this.evaluate(statement) ?? result;
    }
    return result;
  }

  #valueOf(term: Term | undefined): Mount | string | undefined {
    if (term?.kind === 'name' && !term.receiver && this.#variables.has(term.name))
      return this.#variables.get(term.name);
    const isPlain = (each: Term): boolean =>
      each.kind === 'text' || (each.kind === 'join' && each.parts.every(isPlain));
    return term && isPlain(term) ? this.text(term) : this.evaluate(term);
  }

  #builderOf(term: Term): Term | undefined {
    const candidates = this.builders.get(term.name);
    const symbol = candidates && this.reader.symbolOf(term);
    const declaration = symbol && this.reader.declarationOf(symbol);
    if (declaration) return candidates.includes(declaration) ? declaration : undefined;
    // The graph has no edge to an extension of a dependency's type when the receiver's type is unknown.
    const mayBeExtension = term.kind === 'call' && !term.source.path.endsWith('.rs');
    return mayBeExtension && candidates?.length === 1 ? candidates[0] : undefined;
  }

  #call(call: Term): Mount | undefined {
    const receiver = this.evaluate(call.receiver);
    const meant = this.dialect.call(call, receiver, this);
    if (meant) return meant;
    const values = positional(call).map((argument) => this.#valueOf(argument));
    const builder = this.#builderOf(call);
    if (!builder) return receiver ?? values.find((value) => value instanceof Mount);
    const isExtension = /^\w+\s*(?:<[^(]*>)?\(\s*this\s/.test(builder.source.text.slice(builder.at, builder.end));
    const takesReceiver = isExtension && values.length < builder.parameters.length;
    return this.enter(builder, takesReceiver ? [receiver, ...values] : values, this.here) ?? receiver;
  }
}

/** The functions that build routes, or call one that does, by name. */
function buildersIn(files: readonly Term[], builds: RegExp): Map<string, Term[]> {
  const builders = new Map<string, Term[]>();
  const rest = new Set(files.flatMap((file) => findAll(file, ({ kind }) => kind === 'function')));
  const isBuilder = (term: Term): boolean =>
    [term, ...term.marks].some(({ source, start, end }) => builds.test(source.text.slice(start, end))) ||
    findAll(term, ({ kind, name }) => kind === 'call' && builders.has(name)).length > 0;
  for (let size = Infinity; rest.size < size;) {
    size = rest.size;
    for (const term of rest)
      if (isBuilder(term) && rest.delete(term)) builders.set(term.name, [...(builders.get(term.name) ?? []), term]);
  }
  return builders;
}

/** Each way from an outermost router down to this one. */
function mountingsOf(mount: Mount): Mount[][] {
  const found: Mount[][] = [];
  const pending = [[mount]];
  for (let chain = pending.pop(); chain && found.length < MAX_MOUNTINGS; chain = pending.pop()) {
    const parents = chain[0]?.parents.filter((parent) => !chain.includes(parent)) ?? [];
    if (parents.length === 0) found.push(chain);
    for (const parent of parents) pending.push([parent, ...chain]);
  }
  return found;
}

export function mountedRoutes(files: readonly Term[], reader: Reader, dialect: Dialect): Route[] {
  const builders = buildersIn(files, dialect.builds);
  const entered = new Set<Term>();
  const starts = [...files, ...[...builders.values()].flat().filter((term) => !reader.declaredBy(term)?.isTest)];
  const runs = starts.map((start) => {
    const run = new Run(reader, dialect, builders, entered);
    const known = new Set(reader.incomplete);
    run.enter(start, []);
    // What a function lacks when it is run alone, its caller may supply.
    const misses = [...reader.incomplete].filter((miss) => !known.has(miss));
    for (const miss of misses) reader.incomplete.delete(miss);
    return { start, endpoints: run.endpoints, misses };
  });
  const outermost = runs.filter(({ start }) => !entered.has(start));
  for (const miss of outermost.flatMap(({ misses }) => misses)) reader.incomplete.add(miss);
  return outermost
    .flatMap(({ endpoints }) => endpoints)
    .flatMap(({ mount, term, handler }) =>
      mountingsOf(mount).flatMap((chain) => {
        const paths = chain.flatMap(({ path }) => path ?? []);
        if (paths.length === 0) return [];
        const guards = chain
          .flatMap((each) => each.guards)
          .filter((guard) => !chain.some(({ waives }) => waives?.(guard)));
        return mount.methods.map((method) => ({ method, name: dialect.join(...paths), term, handler, guards }));
      }),
    );
}
