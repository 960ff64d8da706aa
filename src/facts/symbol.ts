/** The declarations that users can name, with their places. Nothing here takes part in linking. */

export const SYMBOL_KINDS = [
  'module',
  'namespace',
  'class',
  'interface',
  'struct',
  'enum',
  'type',
  'function',
  'method',
  'constructor',
  'property',
  'field',
  'variable',
  'constant',
  'enum_member',
  'test',
  'callback',
  /** A block that adds members to a type that is declared elsewhere. */
  'extension',
  'macro',
] as const;

export type SymbolKind = (typeof SYMBOL_KINDS)[number];

export const VISIBILITIES = ['public', 'protected', 'private', 'internal', 'local'] as const;

/** `internal` is visible in its file or package only; `local` inside one function only. */
export type Visibility = (typeof VISIBILITIES)[number];

export const Trait = {
  Static: 1,
  Async: 2,
  /** Has no body: an abstract method or a member of an interface. */
  Abstract: 4,
  /** A test, or something declared inside one. */
  Test: 8,
  Deprecated: 16,
  /** A member of an interface that may be left out. */
  Optional: 32,
  /** May be one of several declarations of one thing, which `declares` edges join. */
  Split: 64,
  /** Differs from a member of the same name by its parameters, so only an `overrides` edge relates it to one. */
  Overloaded: 128,
  /** An interface that only a type which names it implements. */
  Nominal: 256,
} as const;

export interface SymbolFacts {
  readonly name: string;
  /** The qualified name of what holds it, or an empty string at the top level. */
  readonly container: string;
  /** Tells apart symbols with one qualified name, counting from 1 in source order. */
  readonly ordinal: number;
  /** Stands for the symbol in edges. It depends on the qualified name and ordinal only, and is unique in its file. */
  readonly key: number;
  readonly kind: SymbolKind;
  /** The position of the enclosing symbol in the file's list. The module is first, and has -1. */
  readonly parent: number;
  readonly visibility: Visibility;
  readonly traits: number;
  /** The line and column of the name, from 1. */
  readonly line: number;
  readonly column: number;
  /** The whole declaration, with its decorators and without its doc comment. */
  readonly startLine: number;
  readonly endLine: number;
  /** The first line of the doc comment above it, or `startLine`. */
  readonly docLine: number;
  readonly signature: string;
  readonly summary: string;
  readonly decorators: readonly string[];
}

export function qualifiedNameOf(symbol: Pick<SymbolFacts, 'container' | 'name'>): string {
  return symbol.container === '' ? symbol.name : `${symbol.container}.${symbol.name}`;
}
