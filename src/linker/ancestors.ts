/** The types that a type takes members from, in lookup order. */
import { Flag, type Declaration } from '../facts/declaration.js';
import type { Expression } from '../facts/expression.js';
import { annotationType } from './annotations.js';
import { bind, EMPTY, substitute } from './environment.js';
import type { Evaluator } from './evaluator.js';
import { extensionBlocksOf } from './extensions.js';
import { groupOf, isMiss, isNominalType, type Lookup } from './lookup.js';
import { lookupInAncestry } from './members.js';
import { standardDeclarations } from './names.js';
import { mainPartOf } from './namespaces/qualified-names.js';
import {
  instanceOf,
  parameterType,
  unionOf,
  UNKNOWN,
  type Environment,
  type InstanceType,
  type Type,
} from './types.js';

export interface Ancestor {
  /** In terms of the descendant's own type parameters. */
  readonly type: Type;
  readonly identity: object;
  readonly depth: number;
  /** True for the type that a defined type is made from: it lends its structure, not its methods. */
  readonly lendsOnlyFields: boolean;
}

export interface Ancestry {
  readonly typeParameters: readonly Declaration[];
  /** The type itself comes first. */
  readonly order: readonly Ancestor[];
  /** Set when a base could not be looked into, so a member that is not found may still exist. */
  readonly hiddenBase: 'external' | 'unknown' | undefined;
}

export const NO_ANCESTRY: Ancestry = { typeParameters: [], order: [], hiddenBase: 'unknown' };

/** The declarations that together make up the type that `declaration` starts. */
export function partsOf(ev: Evaluator, declaration: Declaration): readonly Declaration[] {
  if (declaration.flags & Flag.Open) return ev.parts.get(declaration);
  return declaration.next && ev.rules.mergesDeclarations ? groupOf(declaration).filter(isNominalType) : [declaration];
}

export function computeAncestry(ev: Evaluator, declaration: Declaration): Ancestry {
  ev.readDeclaration(declaration);
  const own = declaration.typeParameters.map(parameterType);
  const written = partsOf(ev, declaration).flatMap((part) => {
    const environment = part === declaration ? EMPTY : bind(part.typeParameters, own);
    return part.bases.flatMap((base) => constituentsOf(annotationType(ev, base, environment)));
  });
  const bases = declaration.flags & Flag.Open ? [...extensionBlocksOf(ev, declaration, own), ...written] : written;
  const typeParameters = own.length > 0 ? declaration.typeParameters : freeParametersIn(bases);

  let hiddenBase: Ancestry['hiddenBase'];
  const baseOrders: Ancestor[][] = [];
  for (const base of bases) {
    if (base.kind === 'external') hiddenBase ??= 'external';
    else if (base.kind === 'unknown' || base.kind === 'nothing') hiddenBase = 'unknown';
    else if (base.kind !== 'instance')
      baseOrders.push([{ type: base, identity: base, depth: 1, lendsOnlyFields: false }]);
    else if (!isMarker(ev, base.declaration)) {
      const ancestry = ev.ancestries.get(base.declaration);
      const environment = bind(ancestry.typeParameters, base.args);
      if (hiddenBase !== 'unknown') hiddenBase = ancestry.hiddenBase ?? hiddenBase;
      baseOrders.push(
        ancestry.order.map((ancestor) => ({
          type: substitute(ancestor.type, environment),
          identity: ancestor.identity,
          depth: ancestor.depth + 1,
          lendsOnlyFields: ancestor.lendsOnlyFields || (ancestor.depth === 0 && declaration.kind === 'definedType'),
        })),
      );
    }
  }
  const main = mainPartOf(ev, declaration);
  const type = instanceOf(main, typeParameters.map(parameterType));
  const self = { type, identity: main, depth: 0, lendsOnlyFields: false };
  return { typeParameters, order: [self, ...ev.rules.ancestorOrder(baseOrders)], hiddenBase };
}

/** A standard base with nothing in it only declares type parameters or marks the class. */
function isMarker(ev: Evaluator, declaration: Declaration): boolean {
  return ev.isStandard(declaration) && declaration.members.length === 0 && declaration.bases.length === 0;
}

function constituentsOf(base: Type): readonly Type[] {
  if (base.kind === 'intersection') return base.types.flatMap(constituentsOf);
  // A base that is chosen at run time could be any of these; the first stands for them.
  if (base.kind === 'union') return constituentsOf(base.types.find((type) => type.kind === 'instance') ?? UNKNOWN);
  return [base.kind === 'self' ? base.of : base];
}

function freeParametersIn(types: readonly Type[], found: Declaration[] = []): Declaration[] {
  for (const type of types) {
    if (type.kind === 'instance') freeParametersIn(type.args, found);
    else if (type.kind === 'union' || type.kind === 'tuple') freeParametersIn(type.types, found);
    else if (type.kind === 'parameter' && type.declaration.flags & Flag.Free && !found.includes(type.declaration)) {
      found.push(type.declaration);
    }
  }
  return found;
}

/** The type as it is inside its own declaration. */
export function genericInstance(ev: Evaluator, declaration: Declaration): Type {
  if (!isNominalType(declaration)) return { kind: 'object', declaration, environment: EMPTY };
  return ev.ancestries.get(declaration).order[0]?.type ?? instanceOf(declaration);
}

export function environmentOf(ancestry: Ancestry, instance: InstanceType, self?: Type): Environment {
  return bind(ancestry.typeParameters, instance.args, EMPTY, self);
}

export function builtinType(ev: Evaluator, name: string | undefined, args: readonly Type[] = []): Type | undefined {
  const declaration = name === undefined ? undefined : standardDeclarations(ev, name)?.find(isNominalType);
  return declaration && instanceOf(declaration, args);
}

/** The type whose members a value of `type` has. */
export function apparentType(ev: Evaluator, type: Type): Type {
  switch (type.kind) {
    case 'self':
    case 'literal':
      return apparentType(ev, type.of);
    case 'tuple':
      return builtinType(ev, ev.rules.builtins.sequence, [unionOf(type.types)]) ?? UNKNOWN;
    case 'parameter': {
      const { kind, type: bound } = type.declaration;
      if (kind !== 'typeParameter' || !bound || !ev.tracker.enter()) return UNKNOWN;
      const apparent = apparentType(ev, ev.declaredTypes.get(type.declaration));
      ev.tracker.leave();
      return apparent;
    }
    default:
      return type;
  }
}

/** `type` seen as an instance of `ancestor`, with the type arguments that it has there. */
export function asAncestor(ev: Evaluator, type: Type, ancestor: Declaration): InstanceType | undefined {
  const apparent = apparentType(ev, type);
  if (apparent.kind === 'intersection') {
    for (const part of apparent.types) {
      const found = asAncestor(ev, part, ancestor);
      if (found) return found;
    }
  }
  if (apparent.kind !== 'instance') return undefined;
  if (apparent.declaration === ancestor) return apparent;
  const ancestry = ev.ancestries.get(apparent.declaration);
  const entry = ancestry.order.find((candidate) => candidate.identity === ancestor);
  const found = entry && substitute(entry.type, environmentOf(ancestry, apparent));
  return found?.kind === 'instance' ? found : undefined;
}

/** What `super.name` means. */
export function lookupAfter(ev: Evaluator, { declaration, number, args }: Expression, name: string): Lookup {
  const instance = declaration && genericInstance(ev, declaration);
  if (instance?.kind !== 'instance') return 'unknown-receiver';
  const self: Type = { kind: 'self', of: instance };
  const named = args[0] && annotationType(ev, args[0], EMPTY);
  const after = named?.kind === 'instance' ? named.declaration : instance.declaration;
  const query = { self, isStatic: number === 1, space: 'value' } as const;
  const found = lookupInAncestry(ev, instance, name, { ...query, after });
  const everyObject = found === 'no-such-member' ? builtinType(ev, ev.rules.builtins.object) : undefined;
  const isCommon = everyObject?.kind === 'instance' && !isMiss(lookupInAncestry(ev, everyObject, name, query));
  return isCommon ? 'external' : found;
}
