/**
 * All that later stages know about one file.
 *
 * Invariant: facts are a pure function of the file's text and dialect. They hold no path, so they can be cached by
 * content and shared between worktrees.
 */
import type { Declaration } from './declaration.js';
import type { Expression } from './expression.js';
import type { ModuleOutline } from './module-outline.js';
import type { FileHeader } from './modules.js';
import type { SymbolFacts } from './symbol.js';

/**
 * What other files can observe about this one: these roots and all that they reach.
 *
 * Invariant: holds no positions, so moving code relinks no other file.
 */
export interface Surface {
  readonly module: Declaration;
  /** Holds, as members, the declarations that are visible everywhere. */
  readonly globals: Declaration;
  /** Modules whose exports are in scope here without a prefix. A later one wins. */
  readonly openedModules: readonly Expression[];
  /** Imports whose name in this file is chosen by the imported package. */
  readonly unnamedImports: readonly Expression[];
  /** The names that a wildcard import takes, when the module lists them. */
  readonly publicNames: readonly string[] | undefined;
}

export const SITE_KINDS = [
  /** The expression is the callee, or the whole call in a language where the arguments choose among overloads. */
  'call',
  /** `name[...](...)` or `name.call(...)`: a call when the name is a function, and otherwise a read. */
  'callIfFunction',
  'construct',
  'read',
  /** A string that is a read only if the receiver's type declares it as a key. */
  'readIfDeclared',
  'write',
  /** A key in a literal, which writes a member if the type that is expected there declares one. */
  'initialize',
  /** A named value is handed to a parameter or stored. The expression is a `flow`. */
  'pass',
  'type',
  'extends',
  'implements',
  /** A module is imported. */
  'import',
  /** A name is imported or re-exported. */
  'bind',
  /** The owner is a type that may satisfy interfaces by its methods, or such an interface. */
  'methodSet',
  /** The owner is a prototype, an extension, or a part of an open type. The expression is its declaration. */
  'declare',
  /** The owner is a method that its name alone does not match to those it overrides. */
  'override',
] as const;

export type SiteKind = (typeof SITE_KINDS)[number];

/** A place where code names something. */
export interface Site {
  readonly kind: SiteKind;
  readonly expression: Expression;
  /** As it is written there. */
  readonly name: string;
  /** The position of the enclosing symbol in the file's list. */
  readonly owner: number;
  readonly line: number;
  readonly column: number;
}

export interface FileFacts {
  readonly header: FileHeader;
  readonly surface: Surface;
  readonly sites: readonly Site[];
  readonly symbols: readonly SymbolFacts[];
  readonly outline: ModuleOutline;
  /** Lines with syntax errors. A file with any is `partial`. */
  readonly errorLines: readonly number[];
}

/** Facts as they cross threads and lie in the cache. Each part is decoded only when it is needed. */
export interface EncodedFacts {
  readonly header: FileHeader;
  readonly errorLines: readonly number[];
  readonly surface: Uint8Array;
  readonly bodies: Uint8Array;
  readonly symbols: Uint8Array;
}
