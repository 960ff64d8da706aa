/**
 * What an extractor saw, reduced to the little that decides which declaration a name means.
 *
 * Every expression has the same fields, whatever its operation. That keeps the evaluator's property reads
 * monomorphic and lets one codec serve all operations. The table below says which fields each one uses.
 * An expression stands either for a value or, inside an annotation, for a type; the place that holds it decides.
 */
import type { Declaration } from './declaration.js';

export const OPERATIONS = [
  /** Nothing is known. */
  'unknown',
  /** No value with members: null, None, void, never. */
  'nothing',
  /** `declaration`, and those merged with it. Also a function, class or object literal, as an unnamed declaration. */
  'declared',
  /** `name`, which the file does not bind. */
  'global',
  /** The module with the specifier `name`. `number` is 1 when it is asked for with `require`. */
  'import',
  /**
   * `of.name`. As a key in a literal, `args[0]` is what the key means if `of` turns out to be a collection.
   * When `number` is 1, `args[0]` names the extension functions that it may also mean. When it is 2, they count
   * only if the receiver has no such member, and is known to be of the type that they take.
   */
  'member',
  /**
   * What any file declares under the full dotted `name`, or the namespace of that name. When `number` is 1, the
   * namespace even if a type has that name: what is declared inside the type, without what it inherits.
   */
  'qualified',
  /**
   * `name` in the places of the scope `of`, with `number` as its `ScopedMode`.
   * If none has, it means `args[0]` or else a standard name.
   */
  'scoped',
  /** The places `args`, innermost first: values, classes, modules and namespaces whose members need no prefix. */
  'scope',
  /** As a place of a scope, the namespaces that the build's settings open in this file. */
  'openedByBuild',
  /** The first of the names `args` that means anything. */
  'either',
  /**
   * The nearest `name`, or else `args[2].name`, that the call `context` fits: a member or extension of `of`. Without
   * `of`, one of a receiver in the scope `args[0]`, or what the names from `args[3]` on or the scope `args[1]` supply.
   */
  'applicable',
  /** In an annotation, the type `name` that belongs to the type `of` once its type parameters are known. */
  'typeMember',
  /** The result of arithmetic on `args`. */
  'arithmetic',
  /** An instance of the prelude's type `name`, with `args` as type arguments. */
  'builtin',
  /** The constant spelled `name`, whose general type is `of`. */
  'literal',
  /** The receiver inside `declaration`: an instance, or the class itself when `number` is 1. */
  'self',
  /** Like `self`, with lookup starting after `declaration` among its ancestors, or after the class `args[0]`. */
  'super',
  /**
   * `of(...args)`. `context` is the type expected of the result, where callbacks among `args` may need it.
   * `name`, if any, is the type that it makes should `of` be a dependency's.
   */
  'call',
  /** `new of(...args)` */
  'construct',
  /** The argument `name=of`. */
  'keyword',
  /** `...of`, among arguments or tuple elements. */
  'spread',
  /** `of<...args>`: explicit type arguments. */
  'specialize',
  /** `of[...args]`. When the key is itself a name, `name` is the member that was declared with that key. */
  'index',
  /** `await of` */
  'await',
  /** What a loop over `of` binds: a tuple, where the loop has several variables. */
  'iterate',
  /** What an asynchronous loop over `of` binds. */
  'iterateAsync',
  /** The result of handing a generator's control to `of`. */
  'delegate',
  /** The part at position `number` when `of` is destructured. */
  'item',
  /** One of `args`. */
  'union',
  /** The first of `args` about which anything is known, as for a value with a default. */
  'firstKnown',
  /** All of `args` at once. */
  'intersection',
  /** `args`, in order. */
  'tuple',
  /** A value of the annotated type `of`. */
  'typed',
  /** In an annotation, the type of the value `of`. */
  'typeOf',
  /** The class whose instances are `of`. */
  'classOf',
  /** What the class `of`, a value, makes. It means the same in an annotation. */
  'instanceOf',
  /** A pointer to `of`. Lookup sees through it; signatures do not. */
  'pointer',
  /** The reference `of`, at a place where it last had `args[0]` assigned. */
  'assigned',
  /** The reference `of`, at a place where control flow has narrowed it to `args[0]`. */
  'narrowed',
  /** `of`, given that it is (`number` 1) or is not (0) an instance of the class or classes `args[0]`. */
  'ifInstance',
  /** Like `ifInstance`, for an `of` that is itself a class. */
  'ifSubclass',
  /** `of`, given that the call `args[0]` was true (`number` 1) or false (0). `name` is its position there. */
  'ifGuard',
  /** `of`, given that its member `name` equals (`number` 1) or differs from (0) the constants `args`. */
  'ifTagged',
  /** `of`, given that it has (`number` 1) or lacks (0) the member `name`. */
  'ifMember',
  /** `of`, given that it is (`number` 1) or is not (0) callable. */
  'ifCallable',
  /** The type that the call `of` expects of its argument at position `number`. */
  'argument',
  /** The value `of` goes into `args[0]`: a variable or field, or an `argument` whose `name` may be a keyword. */
  'flow',
  /**
   * The type that the context of the function `declaration` gives to its parameter at `number`, or `name`.
   * If the context is known to have no such parameter, that of `of`.
   */
  'parameter',
  /** The type that the function `declaration` is expected to return. */
  'returned',
  /** `args[0] extends args[1] ? args[2] : args[3]`. `declaration` holds the type parameters that it infers. */
  'conditional',
  /** The type parameter at position `number` of the type `of`. */
  'typeParameterOf',
  /** The member names of `of`. */
  'keysOf',
  /** A result that says the parameter at position `name` is an `of`; `number` is 1 when it asserts so. */
  'predicate',
] as const;

export type Operation = (typeof OPERATIONS)[number];

export const ScopedMode = {
  /** What the first place that has the name declares. */
  First: 0,
  /** What all places declare. */
  All: 1,
  /** Like `First`, and always a type or namespace: after `new`, or before a dot in an annotation. */
  Type: 2,
} as const;

/** The position that `ifGuard` and `predicate` use for a method's receiver. */
export const RECEIVER_POSITION = 'this';

/** Where a decoded node came from. */
export interface Origin {
  readonly path: string;
  /** True for nodes that no other file can reach. */
  readonly inBody: boolean;
}

export interface Expression {
  readonly op: Operation;
  readonly name: string;
  readonly number: number;
  readonly of: Expression | undefined;
  readonly args: readonly Expression[];
  readonly declaration: Declaration | undefined;
  readonly context: Expression | undefined;
  readonly origin: Origin;
  /** For the stage that holds the node, in place of a map from nodes: the encoder's numbering, the linker's results. */
  scratch: unknown;
}
