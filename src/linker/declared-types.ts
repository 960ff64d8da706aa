/** The type of the value that a declaration introduces. */
import { Flag, type Declaration } from '../facts/declaration.js';
import { builtinType } from './ancestors.js';
import { annotationType, denotedType } from './annotations.js';
import { callProtocol } from './calls.js';
import { awaitedType } from './containers.js';
import { EMPTY, substitute } from './environment.js';
import type { Evaluator } from './evaluator.js';
import { isMiss, isNominalType, type Binding, type Lookup } from './lookup.js';
import { mainPartOf } from './namespaces/qualified-names.js';
import {
  EXTERNAL,
  instanceOf,
  intersectionOf,
  mapUnion,
  NOTHING,
  parameterType,
  unionOf,
  UNKNOWN,
  widened,
  type Environment,
  type Type,
} from './types.js';
import { valueType } from './values.js';

export function typeOfLookup(ev: Evaluator, lookup: Lookup): Type {
  if (isMiss(lookup)) return lookup === 'external' ? EXTERNAL : UNKNOWN;
  const only = lookup.length === 1 ? lookup[0] : undefined;
  return only ? typeOfBinding(ev, only) : unionOf(lookup.map((binding) => typeOfBinding(ev, binding)));
}

export function typeOfBinding(ev: Evaluator, { declarations, environment, type }: Binding): Type {
  if (type) return type;
  const only = declarations.length === 1 ? declarations[0] : undefined;
  if (only) return typeOfDeclaration(ev, only, environment);

  const { mergesDeclarations } = ev.rules;
  const overloads = declarations.filter((declaration) => declaration.flags & Flag.Overload);
  const namespaces = declarations.filter((declaration) => declaration.kind === 'namespace');
  const others = declarations.filter(
    ({ kind }) => kind !== 'namespace' && !(kind === 'function' && overloads.length > 0),
  );
  // A setter adds nothing to the getter of its name.
  const getter = others.find((declaration) => declaration.kind === 'getter');
  const chosen = getter ? [getter] : mergesDeclarations ? others.slice(0, 1) : others;
  const types = chosen.map((declaration) => typeOfDeclaration(ev, declaration, environment));
  if (overloads.length > 0) types.unshift({ kind: 'function', signatures: overloads, environment });
  if (!mergesDeclarations && types.length > 0) return unionOf(types);
  return intersectionOf(namespaces.length > 0 ? [...types, { kind: 'namespace', declarations: namespaces }] : types);
}

export function typeOfDeclaration(ev: Evaluator, declaration: Declaration, environment: Environment): Type {
  if (isNominalType(declaration)) return { kind: 'class', of: instanceOf(mainPartOf(ev, declaration)) };
  switch (declaration.kind) {
    case 'function':
      return { kind: 'function', signatures: [declaration], environment };
    case 'object':
    case 'mapped':
      return { kind: 'object', declaration, environment };
    case 'module':
      return { kind: 'module', module: { files: [declaration.origin.path] } };
    case 'namespace':
      return { kind: 'namespace', declarations: [declaration] };
    case 'typeAlias':
    case 'typeParameter':
      return { kind: 'class', of: denotedType(ev, declaration, [], environment) };
    case 'variable':
      return throughDescriptor(ev, declaration, declaredType(ev, declaration, environment));
    default:
      return declaredType(ev, declaration, environment);
  }
}

function throughDescriptor(ev: Evaluator, declaration: Declaration, type: Type): Type {
  const { descriptor } = ev.rules.protocol;
  if (!descriptor || declaration.owner?.kind !== 'class' || declaration.flags & Flag.AssignedOnSelf) return type;
  return mapUnion(type, (member) => (member.kind === 'instance' && callProtocol(ev, member, descriptor)) || member);
}

/** The type of a variable or parameter, or of a function's result. */
export function declaredType(ev: Evaluator, declaration: Declaration, environment: Environment): Type {
  // An annotation is evaluated afresh, since a conditional or indexed type needs the real type arguments.
  if (declaration.type && environment !== EMPTY) {
    ev.readDeclaration(declaration);
    return annotationType(ev, declaration.type, environment);
  }
  return substitute(ev.declaredTypes.get(declaration), environment);
}

export function computeDeclaredType(ev: Evaluator, declaration: Declaration): Type {
  ev.readDeclaration(declaration);
  const { kind, type, values, flags } = declaration;
  if (type) return annotationType(ev, type, EMPTY);
  if (kind === 'function' || kind === 'getter') return inferredResult(ev, declaration);
  const types = values.map((value) => valueType(ev, value));
  if (kind === 'parameter' && ev.rules.infersThroughParameters && !(flags & Flag.Rest)) {
    types.unshift(parameterType(declaration));
  }
  if (types.length === 0) return UNKNOWN;
  return flags & Flag.Constant ? unionOf(types) : widened(unionOf(types));
}

function inferredResult(ev: Evaluator, { values, flags }: Declaration): Type {
  const result = values.length === 0 ? NOTHING : unionOf(values.map((value) => valueType(ev, value)));
  const { generator, asyncGenerator, promise } = ev.rules.builtins;
  if (flags & Flag.Generator) {
    // A generator's values are one tuple: what it yields, and what it returns.
    return (
      builtinType(ev, flags & Flag.Async ? asyncGenerator : generator, result.kind === 'tuple' ? result.types : []) ??
      UNKNOWN
    );
  }
  return flags & Flag.Async ? (builtinType(ev, promise, [awaitedType(ev, result)]) ?? UNKNOWN) : result;
}
