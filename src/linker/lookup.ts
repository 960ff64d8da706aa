/** What a name turned out to mean. */
import type { Declaration, DeclarationKind } from '../facts/declaration.js';
import type { GapReason } from '../facts/links.js';
import { EMPTY } from './environment.js';
import type { Environment, Type } from './types.js';

export interface Binding {
  /** All that one scope declares under the name. Empty for a module, or a member that nothing declares. */
  readonly declarations: readonly Declaration[];
  readonly environment: Environment;
  /** The type, where it does not follow from the declarations. */
  readonly type: Type | undefined;
  /** Set for overloads that a base in a dependency may add to. */
  readonly mayHaveMore?: boolean;
  /** Set for a method that runs when a property is read or written. */
  readonly isAccessor?: boolean;
}

export type Miss = GapReason | 'external';

/** Several bindings are alternatives, as when the receiver is a union. The list is never empty. */
export type Lookup = readonly Binding[] | Miss;

/** Some languages let a type and a value share a name. */
export type Space = 'value' | 'type';

export function bindingOf(declarations: readonly Declaration[], environment: Environment = EMPTY): Binding {
  return { declarations, environment, type: undefined };
}

export function bindingOfType(type: Type): Binding {
  return { declarations: [], environment: EMPTY, type };
}

export function isMiss(lookup: Lookup): lookup is Miss {
  return typeof lookup === 'string';
}

/** Joins alternatives. Without any binding, a miss that leaves the question open outweighs `external`. */
export function anyOf(lookups: readonly Lookup[], otherwise: Miss): Lookup {
  if (lookups.length === 1) return lookups[0] ?? otherwise;
  const bindings = lookups.flatMap((lookup) => (isMiss(lookup) ? [] : lookup));
  if (bindings.length > 0) return bindings;
  if (lookups.includes('unknown-receiver')) return 'unknown-receiver';
  return lookups.includes('external') ? 'external' : (lookups[0] ?? otherwise);
}

const TYPE_ONLY: ReadonlySet<DeclarationKind> = new Set(['interface', 'typeAlias', 'typeParameter']);
const VALUE_ONLY: ReadonlySet<DeclarationKind> = new Set(['function', 'getter', 'variable', 'parameter']);

export function isInSpace(declaration: Declaration, space: Space): boolean {
  return !(space === 'value' ? TYPE_ONLY : VALUE_ONLY).has(declaration.kind);
}

export function isNominalType({ kind }: Declaration): boolean {
  return kind === 'class' || kind === 'interface' || kind === 'definedType' || kind === 'enum';
}

/** The declaration and those that follow it under the same name. */
export function groupOf(first: Declaration): Declaration[] {
  const group = [first];
  for (let next = first.next; next; next = next.next) group.push(next);
  return group;
}
