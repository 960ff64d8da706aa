/** The state of one walk over a TypeScript or JavaScript file. */
import type { CallExpression, IdentifierReference, Node, Span } from 'oxc-parser';
import type { Declaration } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import type { Visibility } from '../../../facts/symbol.js';
import { UNKNOWN, type Draft } from '../../common/build.js';
import { FactsBuilder, type SymbolDraft, type SymbolInput } from '../../common/facts-builder.js';
import { Flow } from '../../common/flow.js';
import { oneLine, SIGNATURE_SOURCE_LIMIT } from '../../common/prose.js';
import { Scope, type ScopeKind } from '../../common/scope.js';
import type { Comments } from './comments.js';

export interface Receiver {
  readonly value: Expression;
  /** The class or object that `this` belongs to. */
  readonly holder: Draft | undefined;
  readonly isStatic: boolean;
  readonly isInConstructor: boolean;
}

export const NO_RECEIVER: Receiver = { value: UNKNOWN, holder: undefined, isStatic: false, isInConstructor: false };

export interface FunctionFrame {
  readonly declaration: Draft;
  readonly returned: Expression[];
  readonly yielded: Expression[];
}

/** The statement that a declaration stands in. */
export interface Placement {
  /** Where the statement starts, with any `export`: a doc comment stands before that. */
  readonly start: number;
  readonly isExported: boolean;
}

/** A function or class that is written as the value of something named, and is known by that name. */
export interface Holder {
  readonly symbol: SymbolDraft | undefined;
  /** The offset that the holder's doc comment stands before. */
  readonly start: number;
}

export class Context {
  readonly facts: FactsBuilder;
  readonly flow = new Flow();
  readonly moduleScope = new Scope('module');
  scope = this.moduleScope;
  /** Where `infer` declares its type parameters. */
  inferenceScope = this.moduleScope;
  receiver = NO_RECEIVER;
  frame: FunctionFrame | undefined;
  /** The module or namespace that `export` adds to. */
  exporter: Draft;
  /** The name that `module.exports` was set to. */
  wholeExport: string | undefined;
  /** Inside `declare`, where all is exported and nothing has a body. */
  isAmbient = false;
  /** Inside `declare global` or `declare module 'name'`. */
  isAugmenting = false;
  /** What to add to the offsets of nodes that were parsed from a comment. */
  shift = 0;
  /** Object literals that a symbol holds, whose properties are therefore symbols too. */
  readonly heldObjects = new Set<Node>();
  /** Names under a cast, with the kind of site that the whole expression is. */
  readonly siteKinds = new Map<Node, SiteKind>();
  /** The names that each class body declares, so that an assignment does not declare them again. */
  readonly declaredMembers = new Map<Draft, ReadonlySet<string | undefined>>();
  readonly constructorFunctions = new Set<Draft>();
  /** Object literals whose methods have another `this` than the object. */
  readonly objectReceivers = new Map<Node, Receiver>();
  /** For a component format that gives some names and calls its own meaning. Each returns undefined for the rest. */
  walkOwnName: ((node: IdentifierReference, kind: SiteKind) => Expression | undefined) | undefined;
  /** What `walkOwnName` last gave for each name. */
  readonly ownValues = new Map<string, Expression | undefined>();
  walkOwnCall: ((node: CallExpression, expected: Expression | undefined) => Expression | undefined) | undefined;
  /** Where the specifiers that the walk has met start. */
  readonly importOffsets = new Set<number>();
  /** Work that needs the whole file to have been walked. */
  readonly afterWalk: (() => void)[] = [];
  /** Declarations that are exported by name, and so become public once references are bound. */
  readonly exportedReferences: Expression[] = [];

  constructor(
    readonly text: string,
    readonly comments: Comments,
    readonly isJavaScript: boolean,
  ) {
    this.facts = new FactsBuilder(text);
    this.exporter = this.facts.module;
  }

  inScope<T>(kind: ScopeKind, walk: () => T): T {
    const outer = this.scope;
    this.scope = new Scope(kind, outer);
    const result = walk();
    this.scope = outer;
    return result;
  }

  withReceiver<T>(receiver: Receiver, walk: () => T): T {
    const outer = this.receiver;
    this.receiver = receiver;
    const result = walk();
    this.receiver = outer;
    return result;
  }

  valueName(name: string): Expression {
    return this.scope.reference(name, isValue);
  }

  typeName(name: string): Expression {
    return this.scope.reference(name, this.isJavaScript ? isTypeOrConstructor : isType, `:${name}`);
  }

  addSite(kind: SiteKind, expression: Expression, name: string, at: number): void {
    this.facts.addSite(kind, expression, name, at + this.shift);
  }

  addSymbol(input: SymbolInput, declaration?: Draft): SymbolDraft {
    const { shift } = this;
    if (shift === 0) return this.facts.addSymbol(input, declaration);
    return this.facts.addSymbol(
      { ...input, at: input.at + shift, start: input.start + shift, end: input.end + shift },
      declaration,
    );
  }

  visibility(isExported: boolean): Visibility {
    if (this.frame) return 'local';
    return isExported || this.isAmbient ? 'public' : 'internal';
  }

  /** Source text on one line. */
  snippet(start: number, end: number): string {
    if (this.shift === 0) return oneLine(this.comments.codeBetween(start, end, SIGNATURE_SOURCE_LIMIT));
    const text = this.text.slice(start + this.shift, Math.min(end, start + SIGNATURE_SOURCE_LIMIT) + this.shift);
    return oneLine(text.replace(/^[ \t]*\*/gm, ''));
  }

  textOf({ start, end }: Span): string {
    return this.snippet(start, end);
  }
}

function isValue({ kind }: Declaration): boolean {
  return kind !== 'interface' && kind !== 'typeAlias' && kind !== 'typeParameter';
}

/** JSDoc may name a constructor function, or a variable that holds a class. */
function isTypeOrConstructor(declaration: Declaration): boolean {
  return isType(declaration) || (declaration.kind !== 'parameter' && /^[A-Z]/.test(declaration.name));
}

function isType({ kind }: Declaration): boolean {
  return kind !== 'variable' && kind !== 'parameter' && kind !== 'function';
}
