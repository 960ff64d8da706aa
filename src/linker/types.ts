/** The evaluator's types: as much of a type system as it takes to tell which declaration a name means. */
import type { Declaration } from '../facts/declaration.js';
import { isOutsideWorkspace } from '../facts/dependencies.js';
import type { LocalModule } from '../facts/modules.js';

export type Type =
  | { readonly kind: 'unknown' }
  /**
   * Belongs to a dependency. Unlike an unknown type, it cannot be one of the repository's.
   * When it `carries`, as `Cache<User>` does, what is read from it can be. It has a `name` where overloads need one.
   */
  | { readonly kind: 'external'; readonly carries: boolean; readonly name: string }
  | { readonly kind: 'nothing' }
  | InstanceType
  /** The class itself, as a value. */
  | { readonly kind: 'class'; readonly of: Type }
  | { readonly kind: 'module'; readonly module: LocalModule }
  | { readonly kind: 'namespace'; readonly declarations: readonly Declaration[] }
  /** A namespace that any file may add to, as the file `from` sees it. */
  | { readonly kind: 'package'; readonly name: string; readonly from: string }
  | FunctionType
  | ObjectType
  | { readonly kind: 'union' | 'intersection' | 'tuple'; readonly types: readonly Type[] }
  /** Stands for a type parameter, or for the type of a parameter without an annotation. */
  | { readonly kind: 'parameter'; readonly declaration: Declaration }
  /** The receiver inside a class: an `of`, or whichever subtype a member is later read from. */
  | { readonly kind: 'self'; readonly of: Type }
  | { readonly kind: 'literal'; readonly value: string; readonly of: Type };

export interface InstanceType {
  readonly kind: 'instance';
  readonly declaration: Declaration;
  /** May be shorter than the type parameters. */
  readonly args: readonly Type[];
}

/** Function and object types are closures: their parts are evaluated under `environment` when they are needed. */
export interface FunctionType {
  readonly kind: 'function';
  readonly signatures: readonly Declaration[];
  readonly environment: Environment;
}

export interface ObjectType {
  readonly kind: 'object';
  readonly declaration: Declaration;
  readonly environment: Environment;
}

/** What type parameters and the receiver stand for. */
export interface Environment {
  readonly parameters: readonly Declaration[];
  readonly types: readonly Type[];
  readonly self: Type | undefined;
  /** Consulted for what this one does not bind. */
  readonly outer: Environment | undefined;
  /** Applied to whatever this one gives. */
  readonly after: Environment | undefined;
}

export const UNKNOWN: Type = { kind: 'unknown' };
/** What a dependency returns after it was given one of the repository's values. */
export const HANDED_BACK: Type = { kind: 'unknown' };
export const EXTERNAL: Type = { kind: 'external', carries: false, name: '' };
export const CARRIER: Type = { kind: 'external', carries: true, name: '' };
export const NOTHING: Type = { kind: 'nothing' };

// Wider unions are lists of constants or generated code, where the members past this add nothing.
const MAX_UNION_MEMBERS = 64;

export function instanceOf(declaration: Declaration, args: readonly Type[] = []): InstanceType {
  return { kind: 'instance', declaration, args };
}

export function parameterType(declaration: Declaration): Type {
  return { kind: 'parameter', declaration };
}

/** Drops `nothing`, which has no members to find. An unknown member stays, so that the union is known to be open. */
export function unionOf(types: readonly Type[]): Type {
  if (types.length === 1) return types[0] ?? NOTHING;
  const members: Type[] = [];
  for (const type of types) {
    for (const member of alternativesOf(type)) {
      if (member.kind === 'nothing' || members.length >= MAX_UNION_MEMBERS) continue;
      if (!members.some((known) => isSameType(known, member))) members.push(member);
    }
  }
  return members.length > 1 ? { kind: 'union', types: members } : (members[0] ?? NOTHING);
}

export function intersectionOf(types: readonly Type[]): Type {
  const members = types
    .flatMap((type) => (type.kind === 'intersection' ? type.types : [type]))
    .filter((type) => type.kind !== 'unknown');
  return members.length > 1 ? { kind: 'intersection', types: members } : (members[0] ?? UNKNOWN);
}

export function alternativesOf(type: Type): readonly Type[] {
  return type.kind === 'union' ? type.types : [type];
}

export function mapUnion(type: Type, transform: (member: Type) => Type): Type {
  return type.kind === 'union' ? unionOf(type.types.map(transform)) : transform(type);
}

/** Whether the type says nothing about which members a value has. */
export function isBlank(type: Type): boolean {
  if (type.kind === 'union') return type.types.every(isBlank);
  if (type.kind === 'parameter') return type.declaration.kind === 'parameter';
  return type.kind === 'unknown' || type.kind === 'nothing';
}

/** Whether the type is, or holds, one that the repository declares. */
export function isOwnType(type: Type): boolean {
  switch (type.kind) {
    case 'instance':
      return !isOutsideWorkspace(type.declaration.origin.path) || type.args.some(isOwnType);
    case 'union':
    case 'intersection':
    case 'tuple':
      return type.types.some(isOwnType);
    case 'class':
      return isOwnType(type.of);
    case 'external':
      return type.carries;
    case 'parameter':
      return type.declaration.kind === 'typeParameter';
    default:
      return type === HANDED_BACK || type.kind === 'self' || type.kind === 'object' || type.kind === 'function';
  }
}

export function widened(type: Type): Type {
  return mapUnion(type, (member) => (member.kind === 'literal' ? member.of : member));
}

export function isSameType(a: Type, b: Type): boolean {
  if (a === b) return true;
  switch (a.kind) {
    case 'instance':
      return b.kind === 'instance' && a.declaration === b.declaration && areSameTypes(a.args, b.args);
    case 'class':
    case 'self':
      return b.kind === a.kind && isSameType(a.of, b.of);
    case 'literal':
      return b.kind === 'literal' && a.value === b.value && isSameType(a.of, b.of);
    case 'parameter':
    case 'object':
      return b.kind === a.kind && a.declaration === b.declaration;
    case 'function':
      return b.kind === 'function' && a.signatures[0] === b.signatures[0];
    case 'union':
    case 'intersection':
    case 'tuple':
      return b.kind === a.kind && areSameTypes(a.types, b.types);
    case 'module':
      return (
        b.kind === 'module' &&
        a.module.files[0] === b.module.files[0] &&
        a.module.folders?.[0] === b.module.folders?.[0]
      );
    case 'external':
      return b.kind === 'external' && a.carries === b.carries && a.name === b.name;
    case 'package':
      return b.kind === 'package' && a.name === b.name;
    case 'namespace':
      return b.kind === 'namespace' && a.declarations[0] === b.declarations[0];
    default:
      return a.kind === b.kind;
  }
}

function areSameTypes(a: readonly Type[], b: readonly Type[]): boolean {
  return a.length === b.length && a.every((type, index) => isSameType(type, b[index] ?? UNKNOWN));
}
