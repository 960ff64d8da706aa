import type { Expression, Origin } from './expression.js';

export const DECLARATION_KINDS = [
  'module',
  'namespace',
  'class',
  'interface',
  'enum',
  /** Another name for the type `type`. */
  'typeAlias',
  /** A new type with the structure of `bases[0]`, but not its methods. */
  'definedType',
  /** An object literal, or the type of one. */
  'object',
  /** A type with a member of type `type` for each key of its one type parameter. */
  'mapped',
  'function',
  /** A function that runs when its name is read. */
  'getter',
  'variable',
  'parameter',
  'typeParameter',
  /** Another name for whatever `values[0]` names: an import, or a renamed export. */
  'alias',
] as const;

export type DeclarationKind = (typeof DECLARATION_KINDS)[number];

export const Flag = {
  /** Belongs to the class, not to its instances. */
  Static: 1,
  Async: 2,
  Generator: 4,
  /** One signature of an overloaded function. When a function has any, its implementation's is not offered. */
  Overload: 8,
  /** A parameter or member that may be left out. */
  Optional: 16,
  /** A parameter that takes the remaining positional arguments; `type` is the type of the collection. */
  Rest: 32,
  /** A parameter that cannot be passed by position. */
  KeywordOnly: 64,
  /** A variable that only passes on what its value names, such as `{ save }` or `exports.save = save`. */
  Forwards: 128,
  /** A variable whose value is a function or class written in place, so that users think of it as one. */
  HoldsDefinition: 256,
  /** A type parameter that belongs to whichever signature or class mentions it. */
  Free: 512,
  /** A variable that is never assigned again, so that a constant keeps its exact type. */
  Constant: 1024,
  /** An interface that is satisfied by having its methods, without being named. */
  Structural: 2048,
  /** A field that is declared by assigning to it through the receiver. */
  AssignedOnSelf: 4096,
  /** A function written as a construct signature. */
  Constructs: 8192,
  /** A function or object that is written as a value, not as a type. */
  Literal: 16384,
  /** A parameter that its function calls, or stores in a field. */
  Invoked: 32768,
  /** Declared in the handler of an exception, for when the usual definition fails. */
  Fallback: 65536,
  /**
   * A type that other declarations add to. They are listed under the qualified name in `context`: its further parts,
   * and extensions, which name it as their `receiver`.
   */
  Open: 131072,
  /** Only announces what is defined elsewhere, under the qualified name in `context`. */
  Prototype: 262144,
  /** A member that subtypes do not inherit. */
  Private: 524288,
  /** A method that a subtype's method of the same name hides, unless it overrides one itself. */
  NotVirtual: 1048576,
  /** A spelling that only other languages use, so that it is never `applicable`. */
  Foreign: 2097152,
  /** Takes the place of any other declaration of its name, as a macro does. */
  Replaces: 4194304,
} as const;

/** Names of members that source code cannot spell. */
export const SpecialName = {
  call: '@call',
  construct: '@construct',
  /** The type of any key that is not declared. */
  index: '@index',
  /** What a module is as a value, when it replaces its own exports object. */
  moduleValue: '@value',
  /** A value whose members the class itself has too. */
  companion: '@companion',
  /** As a keyword: the argument goes to the last parameter, whatever is left out before it. */
  lastParameter: '@last',
} as const;

/** Anything that a name can mean. Like expressions, all kinds share one shape. */
export interface Declaration {
  readonly kind: DeclarationKind;
  readonly name: string;
  readonly flags: number;
  /** The key of the symbol that edges to this declaration point at, or 0 for a local. */
  readonly symbolKey: number;
  /** The class or object that this is a member of, or the symbol that this is a parameter of. */
  readonly owner: Declaration | undefined;
  /** The next declaration of the same name in the same scope: an overload, a merged part or an alternative. */
  readonly next: Declaration | undefined;
  /** The annotation. For a function, that of its result; for a type parameter, its bound. */
  readonly type: Expression | undefined;
  /** What is assigned to it. For a function, what it returns; for a type parameter, its default. */
  readonly values: readonly Expression[];
  /** For a function or object literal, the type that its place expects. See also `Flag.Open` and `Flag.Prototype`. */
  readonly context: Expression | undefined;
  /** For a function, the annotation of its receiver. For a class, the type that it is an extension of. */
  readonly receiver: Expression | undefined;
  readonly typeParameters: readonly Declaration[];
  readonly parameters: readonly Declaration[];
  /** What it takes members from: base types, spread objects or re-exported modules. */
  readonly bases: readonly Expression[];
  /** For a module, its exports. A method declared apart from its type is exported as `Type.method`. */
  readonly members: readonly Declaration[];
  readonly origin: Origin;
  /** As in `Expression`. */
  scratch: unknown;
}
