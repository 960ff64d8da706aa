/** What a framework's plugin is given, and what it supplies. */
import type { Snapshot } from '../../graph/snapshot.js';
import type { Arguments, Class, Operand, Scope, Value } from './evaluation/values.js';
import type { Registry } from './routers.js';
import type { Reader, Source } from './syntax/sources.js';
import type { Term } from './syntax/tree.js';

export interface Host {
  readonly snapshot: Snapshot;
  readonly registry: Registry;
  /** Runs a function of the repository. False when the operand is none. */
  run(callee: Operand | undefined, ...args: Value[]): boolean;
  member(object: Operand, name: string): Operand;
  evaluate(term: Term, scope: Scope): Operand;
  /** One of a framework's `values`. */
  shared(name: string): Value | undefined;
  /** The top-level names of a file, once it has run. */
  load(path: string): Scope | undefined;
}

export interface Call extends Arguments {
  readonly host: Host;
  /** The function's or method's own name. */
  readonly name: string;
  /** Where it is written. */
  readonly at: Pick<Operand, 'source' | 'term'>;
}

export type Meaning = (call: Call) => Value | void;

export interface Framework {
  /** Matches the specifiers that import it. */
  readonly imports: RegExp;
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
  /** The names of its routers' methods. A call by such a name is worth reading another file for. */
  readonly verbs?: readonly string[];
  readonly onClass?: (type: Class, host: Host) => void;
  readonly onModule?: (scope: Scope, host: Host) => void;
}

/** The frameworks of one family of languages, and the rules by which it finds names. */
export interface Ecosystem {
  readonly family: string;
  readonly frameworks: readonly Framework[];
  readonly loadReader: (isTolerant: boolean) => Promise<Reader>;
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

/** An argument that may be given by position or by name. */
export function argument({ args, named }: Arguments, position: number, name: string): Operand | undefined {
  return named.get(name) ?? args[position];
}

/** The same meaning under several names. */
export function each<Entry>(names: readonly string[], entry: Entry): Record<string, Entry> {
  return Object.fromEntries(names.map((name) => [name, entry]));
}
