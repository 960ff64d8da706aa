/** What a term may be worth without running the program. */
import type { Router } from '../routers.js';
import type { Source } from '../syntax/sources.js';
import { lastNameOf, type ClassTerm, type FunctionTerm, type Term } from '../syntax/tree.js';

/** Stands in a text for a part that could not be worked out. */
export const UNKNOWN_PART = '{?}';

/** A value, with where it was written: guards are quoted from there, and handlers are looked up there. */
export interface Operand {
  readonly source: Source;
  readonly term: Term;
  readonly value: Value;
  /** For a variable, field or parameter, what it holds. */
  readonly from?: Operand | undefined;
  /** For a concatenation, its parts. */
  readonly parts?: readonly Operand[];
  /** For a call, its parts. */
  readonly call?: Arguments & { readonly callee: Operand; readonly object: Operand | undefined };
}

export interface Arguments {
  readonly args: readonly Operand[];
  readonly named: ReadonlyMap<string, Operand>;
}

export class Scope {
  readonly names = new Map<string, Operand>();
  /** The modules whose names are visible here too. */
  readonly opened: Operand[] = [];

  constructor(
    readonly source: Source,
    readonly parent?: Scope,
  ) {}

  holderOf(name: string): Scope | undefined {
    return this.names.has(name) ? this : this.parent?.holderOf(name);
  }

  get top(): Scope {
    return this.parent?.top ?? this;
  }
}

/** A run of a function that no call was seen for. What it registers is withdrawn if a call turns up. */
export interface Trial {
  isWithdrawn: boolean;
  readonly within: Trial | undefined;
}

export function stands(trial: Trial | undefined): boolean {
  return !trial || (!trial.isWithdrawn && stands(trial.within));
}

export interface Closure {
  readonly term: FunctionTerm;
  readonly scope: Scope;
  readonly madeIn: Trial | undefined;
  /** Those applied so far, from the innermost. */
  readonly decorators: Operand[];
  owner?: Class;
  wasCalled?: boolean;
  trial?: Trial;
}

export interface Class {
  readonly kind: 'class';
  readonly term: ClassTerm;
  readonly scope: Scope;
  readonly bases: readonly Operand[];
  readonly decorators: Operand[];
  /** In a linked language, its other parts and its ancestors, as the graph orders them. */
  readonly relatives?: () => readonly Class[];
  /** Its methods are tried on this one. */
  latest?: Fields;
}

export interface Fields {
  readonly kind: 'record';
  readonly fields: Map<string, Operand>;
  readonly type?: Class | undefined;
}

export type Known =
  | { readonly kind: 'unknown' }
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'list'; readonly items: Operand[] }
  | { readonly kind: 'function'; readonly closure: Closure; readonly self?: Operand }
  | { readonly kind: 'module'; readonly path: string }
  /** Something of a dependency, by its dotted name. */
  | { readonly kind: 'external'; readonly name: string }
  /** A decorator that a framework made. Unless it returns a value, its subject stays what it is. */
  | { readonly kind: 'decorator'; readonly apply: (subject: Operand) => Value | void }
  | Fields
  | Class
  | Router;

/** A deferred value would take reading another file, which is put off until a framework needs it. */
export type Value =
  | Known
  | { readonly kind: 'deferred'; readonly get: () => Value; readonly peek: () => Value | undefined };

export const UNKNOWN: Known = { kind: 'unknown' };

export function text(value: string): Known {
  return { kind: 'text', text: value };
}

export function deferred(compute: () => Value): Value {
  let result: Value | undefined;
  const get = (): Value => {
    if (result) return result;
    // A value that depends on itself is unknown.
    result = UNKNOWN;
    return (result = forced(compute()));
  };
  return { kind: 'deferred', get, peek: () => result };
}

export function forced(value: Value): Known {
  return value.kind === 'deferred' ? forced(value.get()) : value;
}

export function valueOf(operand: Operand | undefined): Known {
  return operand ? forced(operand.value) : UNKNOWN;
}

export function knownText(operand: Operand | undefined): string | undefined {
  const value = valueOf(operand);
  return value.kind === 'text' ? value.text : undefined;
}

/** `absent` is for an argument that was left out. */
export function textOf(operand: Operand | undefined, absent = ''): string {
  return operand ? (knownText(operand) ?? UNKNOWN_PART) : absent;
}

/** The items of a list, at any depth, or else the operand alone. */
export function itemsOf(operand: Operand | undefined, depth = 4): Operand[] {
  const value = valueOf(operand);
  if (value.kind === 'list' && depth > 0) return value.items.flatMap((item) => itemsOf(item, depth - 1));
  return operand ? [operand] : [];
}

export function textsOf(list: Operand | undefined): string[] {
  return itemsOf(list).map((item) => textOf(item));
}

export function fieldOf(operand: Operand | undefined, name: string): Operand | undefined {
  const value = valueOf(operand);
  return value.kind === 'record' ? value.fields.get(name) : undefined;
}

export function routerOf(operand: Operand | undefined): Router | undefined {
  const value = valueOf(operand);
  return value.kind === 'router' ? value : undefined;
}

export function externalName(operand: Operand | undefined): string {
  const value = valueOf(operand);
  return value.kind === 'external' ? value.name : '';
}

/** The call that gave an operand its value, through variables. */
export function callOf(operand: Operand | undefined): Operand['call'] {
  return operand && (operand.call ?? callOf(operand.from));
}

/** What `"get"`, `:get` and `Method.get` have in common. */
export function wordOf(operand: Operand | undefined): string {
  return knownText(operand) ?? (operand ? lastNameOf(operand.term) : '');
}

export function wordsOf(list: Operand | undefined): string[] {
  return itemsOf(list).map(wordOf);
}

/** The class and those of its ancestors that the repository declares, the nearest first. */
export function lineageOf(type: Class, seen = new Set<Class>()): Class[] {
  if (type.relatives) return [...new Set([type, ...type.relatives()])];
  if (seen.has(type)) return [];
  seen.add(type);
  const bases = type.bases.map(valueOf);
  return [type, ...bases.flatMap((base) => (base.kind === 'class' ? lineageOf(base, seen) : []))];
}

export function attributeOf(type: Class, name: string): Operand | undefined {
  return (
    type.scope.names.get(name) ??
    lineageOf(type)
      .find(({ scope }) => scope.names.has(name))
      ?.scope.names.get(name)
  );
}

/** Its own and those that it inherits, by name. */
export function membersOf(type: Class): Map<string, Operand> {
  return new Map(
    lineageOf(type)
      .toReversed()
      .flatMap(({ scope }) => [...scope.names]),
  );
}
