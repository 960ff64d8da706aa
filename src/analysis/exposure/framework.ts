/** What a framework is given, and what it supplies. */
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { isSettled } from './evaluation/builtins.js';
import {
  itemsOf,
  routerOf,
  textOf,
  textsOf,
  valueOf,
  type Arguments,
  type Class,
  type Closure,
  type Operand,
  type Scope,
  type Value,
} from './evaluation/values.js';
import { written } from './guards.js';
import type { Mount, Registry, Router, RouterType } from './routers.js';
import type { Reader, Source } from './syntax/sources.js';
import type { Term } from './syntax/tree.js';

export interface Host {
  readonly snapshot: Snapshot;
  readonly registry: Registry;
  /** Every file, class and function that has been met, in order. */
  readonly scopes: ReadonlyMap<string, Scope>;
  readonly classes: readonly Class[];
  readonly closures: readonly Closure[];
  /** The router that calls without an object add to. */
  readonly here: Router | undefined;
  /** Runs a function with the router as `here`, and returns the router. */
  within(router: Router, body: Operand | undefined): Router;
  /** Runs a function of the repository. False when the operand is none. */
  run(callee: Operand | undefined, ...args: Value[]): boolean;
  member(object: Operand, name: string): Operand;
  evaluate(term: Term, scope: Scope): Operand;
  /** Evaluates the arguments of a call or an annotation, and does not make the call. */
  callAt(term: Term, scope: Scope): Call;
  /** The function, class or constant behind a symbol of a linked language. */
  declared(symbol: CodeSymbol | undefined): Operand | undefined;
  /** One of a framework's `values`. */
  shared(name: string): Value | undefined;
  /** The top-level names of a file, once it has run. */
  load(path: string): Scope | undefined;
}

export interface Call extends Arguments {
  readonly host: Host;
  /** The function's or method's own name. */
  readonly name: string;
  readonly object?: Operand | undefined;
  /** Where it is written. */
  readonly at: Pick<Operand, 'source' | 'term'>;
}

export type Meaning = (call: Call) => Value | void;

export interface Site extends Call {
  /** The object, if that is a router. */
  readonly receiver: Router | undefined;
  /** Makes the object's variable hold a router that was made out of sight, so that all its uses share one. */
  readonly adopt: (router: Router) => Router;
}

/** It gives calls a meaning, or reads declarations, or both. Either way it fills the host's registry with routers. */
export interface Framework {
  /** Matches the specifiers that import it. Left out where a file can use it without an import. */
  readonly imports?: RegExp;
  /** Text that shows that a file uses it, where neither `imports` nor `words` does. */
  readonly signs?: RegExp;
  /** The specifiers that mean it even where its source is in the repository. */
  readonly ownModules?: RegExp;
  /** A file or function without any of these registers nothing of its own accord. */
  readonly words: RegExp;
  /** By dotted name. A struct literal is a call with named arguments. */
  readonly functions?: Readonly<Record<string, Meaning>>;
  /** Its constants and default routers, each made once. */
  readonly values?: Readonly<Record<string, (host: Host) => Value>>;
  /** What a parameter or field of a type holds when no value is seen to reach it. */
  readonly types?: Readonly<Record<string, (host: Host) => Value>>;
  /** A call of one of their methods is worth reading another file for. */
  readonly routers?: readonly RouterType[];
  /** In a linked language, a dependency's function has only the name that is written. Undefined passes a call on. */
  readonly onCall?: (site: Site) => Value | undefined;
  /** Reads declarations, once the set-up code has been followed. `files` are those that use the framework. */
  readonly read?: (host: Host, files: readonly Scope[]) => void;
}

/** How a language is read, and the rules by which it finds names. */
export interface Language {
  readonly families: readonly string[];
  readonly loadReader: (isTolerant: boolean, snapshot: Snapshot) => Promise<Reader>;
  /** Whether names reach other files without an import of their own, so that the graph must say what they mean. */
  readonly isLinked?: boolean;
  /** The method that fills a new object. */
  readonly initializer?: string;
  readonly hasBlockScope?: boolean;
  /** Whether top-level names belong to the package, in any order. */
  readonly sharesPackage?: boolean;
  /** Functions of the standard library that paths are made with. */
  readonly builtins: Readonly<Record<string, Meaning>>;
  /** The one name for the ways to spell a dependency. */
  readonly externalName?: (specifier: string) => string;
  /** The file of a module that is a member of another by its place alone. */
  readonly submodule?: (snapshot: Snapshot, parent: Source['path'], name: string) => string | undefined;
}

export type Ecosystem = Language & { readonly frameworks: readonly Framework[] };

/** An argument that may be given by position or by name. */
export function argument({ args, named }: Arguments, position: number, name: string): Operand | undefined {
  return named.get(name) ?? args[position];
}

/** The function that is written as the last argument. */
export function blockOf({ args }: Arguments): Operand | undefined {
  return args.at(-1)?.term.op === 'function' ? args.at(-1) : undefined;
}

/** As `textOf`, and each part that only running the code would tell is named as a gap. */
export function pathOf(operand: Operand | undefined, host: Host): string {
  const value = valueOf(operand);
  if (operand && !isSettled(value)) {
    const parts = operand.parts ?? (value.kind === 'text' && operand.from ? [operand.from] : undefined);
    const shown = operand.term.op === 'name' ? operand.term.name : written(operand);
    if (parts) for (const part of parts) pathOf(part, host);
    else host.registry.miss(operand, `the value of ${shown} is not known`);
  }
  return textOf(operand);
}

/** Makes routers that are served as they are. */
export function root(type: RouterType): (from: Host | Call) => Router {
  return (from) => ('host' in from ? from.host : from).registry.router(type);
}

/** Makes routers that are meant to be mounted. */
export function part(type: RouterType): (from: Host | Call) => Router {
  return (from) => ('host' in from ? from.host : from).registry.router(type, 'part');
}

/** A function that stands for the method of that name on one of a framework's `values`. */
export function onShared(name: string): Meaning {
  return (call) => {
    const router = call.host.shared(name);
    return router?.kind === 'router' ? (router.type.methods?.[call.name]?.(router, call) ?? router) : undefined;
  };
}

/** Mounts what is given if it is a router, and otherwise records the gap, where that has a name. */
export function mountGiven(
  parent: Router,
  call: Call,
  given: Operand | undefined,
  mount: Mount = {},
  gap?: string,
): void {
  const child = routerOf(given);
  if (child) parent.mount(child, mount);
  else if (gap) call.host.registry.miss(call.at, `${gap} could not be followed`);
}

/** After the path, or a list of them, the last handles the request and the others come before it. */
export function addChain(
  router: Router,
  { at }: Call,
  methods: readonly string[],
  [paths, ...rest]: readonly Operand[],
): void {
  const chain = rest.flatMap((one) => itemsOf(one));
  for (const name of textsOf(paths))
    router.add({ at, methods, name, handlers: chain.slice(-1), guards: chain.slice(0, -1) });
}

/** The same meaning under several names. */
export function each<Entry>(names: readonly string[], entry: Entry): Record<string, Entry> {
  return Object.fromEntries(names.map((name) => [name, entry]));
}
