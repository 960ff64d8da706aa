/** The type that an annotation stands for. */
import type { Declaration } from '../facts/declaration.js';
import type { Expression } from '../facts/expression.js';
import { builtinType, genericInstance } from './ancestors.js';
import { relate } from './assignability.js';
import { constructedType } from './calls.js';
import { indexedType } from './containers.js';
import { typeOfDeclaration } from './declared-types.js';
import { bind, boundSelf, boundType, EMPTY, substitute } from './environment.js';
import type { Evaluator } from './evaluator.js';
import { Inference } from './inference.js';
import { isMiss, isNominalType, type Binding } from './lookup.js';
import { lookupDeclaredMember } from './members.js';
import { namingPart, resolveName } from './names.js';
import { externalNamed } from './overloads.js';
import { mainPartOf } from './namespaces/qualified-names.js';
import {
  alternativesOf,
  instanceOf,
  intersectionOf,
  isOwnType,
  mapUnion,
  NOTHING,
  parameterType,
  unionOf,
  UNKNOWN,
  type Environment,
  type Type,
} from './types.js';
import { tupleOf, valueType } from './values.js';

export function annotationType(ev: Evaluator, annotation: Expression, environment: Environment): Type {
  if (!ev.tracker.enter()) return UNKNOWN;
  const type = evaluate(ev, annotation, environment);
  ev.tracker.leave();
  return type;
}

function evaluate(ev: Evaluator, annotation: Expression, environment: Environment): Type {
  const { of, args, declaration } = annotation;
  const inner = (part: Expression | undefined): Type => (part ? annotationType(ev, part, environment) : UNKNOWN);
  switch (annotation.op) {
    case 'declared':
      if (declaration?.kind === 'typeParameter') return denotedType(ev, declaration, [], environment);
      if (declaration?.name === '' && !isNominalType(declaration))
        return typeOfDeclaration(ev, declaration, environment);
      return namedType(ev, annotation, [], environment);
    case 'global':
    case 'import':
    case 'member':
    case 'qualified':
    case 'scoped':
    case 'either':
    case 'assigned':
    case 'narrowed':
      return namedType(ev, annotation, [], environment);
    case 'specialize':
      return of ? namedType(ev, of, args.map(inner), environment) : UNKNOWN;
    case 'index':
      if (of && ev.rules.protocol.index !== undefined) return namedType(ev, of, args.map(inner), environment);
      return indexedType(ev, inner(of), inner(args[0]));
    case 'typeParameterOf': {
      const generic = inner(of);
      const parameter = generic.kind === 'instance' ? generic.declaration.typeParameters[annotation.number] : undefined;
      return parameter ? denotedType(ev, parameter, [], environment) : UNKNOWN;
    }
    case 'builtin':
      return builtinType(ev, annotation.name, args.map(inner)) ?? externalNamed(ev, annotation.name);
    case 'typeMember':
      return typeMemberOf(ev, inner(of), annotation.name);
    case 'union':
      return unionOf(args.map(inner));
    case 'intersection':
      return intersectionOf(args.map(inner));
    case 'tuple':
      return tupleOf(ev, args, inner);
    case 'pointer':
    case 'typed':
      return inner(of);
    case 'classOf':
      return mapUnion(inner(of), (instance) => ({ kind: 'class', of: instance }));
    case 'typeOf':
      return of ? substitute(valueType(ev, of), environment) : UNKNOWN;
    case 'self':
      return boundSelf(environment) ?? (declaration ? { kind: 'self', of: genericInstance(ev, declaration) } : UNKNOWN);
    case 'conditional':
      return conditionalType(ev, annotation, environment);
    case 'literal':
    case 'nothing':
      return valueType(ev, annotation);
    case 'predicate':
      return NOTHING;
    case 'instanceOf':
      return valueType(ev, annotation);
    default:
      return UNKNOWN;
  }
}

function namedType(ev: Evaluator, name: Expression, args: readonly Type[], environment: Environment): Type {
  if (name.op === 'instanceOf' && name.of) return constructedType(ev, valueType(ev, name.of), args);
  const part = namingPart(name);
  if (!part) return annotationType(ev, name, environment);
  const lookup = resolveName(ev, name, 'type');
  if (isMiss(lookup))
    return lookup === 'external'
      ? externalNamed(ev, part.declaration?.name ?? part.name, args.some(isOwnType))
      : UNKNOWN;
  const only = lookup.length === 1 ? lookup[0] : undefined;
  return only
    ? typeDenotedBy(ev, only, args, environment)
    : unionOf(lookup.map((binding) => typeDenotedBy(ev, binding, args, environment)));
}

function typeMemberOf(ev: Evaluator, holder: Type, name: string): Type {
  const found = lookupDeclaredMember(ev, holder, name, 'type');
  const [binding] = isMiss(found) ? [] : found;
  const alias = binding?.declarations.find(({ kind }) => kind === 'typeAlias');
  if (alias) ev.readDeclaration(alias);
  if (!binding || alias) return alias?.type && binding ? annotationType(ev, alias.type, binding.environment) : UNKNOWN;
  return typeDenotedBy(ev, binding, [], binding.environment);
}

function typeDenotedBy(
  ev: Evaluator,
  { declarations }: Binding,
  args: readonly Type[],
  environment: Environment,
): Type {
  const declaration = declarations.find(isNominalType) ?? declarations.find(({ kind }) => kind !== 'namespace');
  return declaration ? denotedType(ev, declaration, args, environment) : UNKNOWN;
}

/** The type that a declaration's name stands for, given these type arguments. */
export function denotedType(
  ev: Evaluator,
  declaration: Declaration,
  args: readonly Type[],
  environment: Environment,
): Type {
  ev.readDeclaration(declaration);
  if (isNominalType(declaration)) return instanceOf(mainPartOf(ev, declaration), withDefaults(ev, declaration, args));
  const { kind, type, values, typeParameters } = declaration;
  if (kind === 'typeParameter') return boundType(environment, declaration) ?? parameterType(declaration);
  if (kind === 'typeAlias') {
    if (typeParameters.length === 0) return ev.declaredTypes.get(declaration);
    return type ? annotationType(ev, type, bind(typeParameters, withDefaults(ev, declaration, args))) : UNKNOWN;
  }
  if (declaration.owner?.kind === 'enum') return typeOfDeclaration(ev, declaration, EMPTY);
  // A variable names a type when it holds a class, or another annotation.
  const value = !type && values.length === 1 ? values[0] : undefined;
  if (value && (value.op === 'specialize' || value.op === 'union')) return annotationType(ev, value, environment);
  return constructedType(ev, typeOfDeclaration(ev, declaration, EMPTY), args);
}

function withDefaults(ev: Evaluator, { typeParameters }: Declaration, args: readonly Type[]): readonly Type[] {
  if (args.length >= typeParameters.length) return args;
  const filled = [...args];
  for (const { values } of typeParameters.slice(args.length)) {
    if (!values[0]) break;
    filled.push(annotationType(ev, values[0], bind(typeParameters, [...filled])));
  }
  return filled;
}

function conditionalType(ev: Evaluator, { args, declaration }: Expression, environment: Environment): Type {
  const [checked, pattern, whenTrue, whenFalse] = args;
  if (!checked || !pattern || !whenTrue || !whenFalse) return UNKNOWN;
  const inferred = declaration?.typeParameters ?? [];
  const decide = (actual: Type, scope: Environment): Type => {
    const wanted = annotationType(ev, pattern, scope);
    const inference = new Inference(ev, inferred);
    if (inferred.length > 0) inference.match(wanted, actual);
    const verdict = pattern.op === 'unknown' ? 'yes' : relate(ev, actual, wanted);
    if (verdict === 'no') return annotationType(ev, whenFalse, scope);
    const result = annotationType(ev, whenTrue, inference.finish(scope));
    return verdict === 'yes' || inference.hasCandidates
      ? result
      : unionOf([result, annotationType(ev, whenFalse, scope)]);
  };
  const actual = annotationType(ev, checked, environment);
  // A bare type parameter distributes over the union that it stands for.
  const distributed = checked.declaration?.kind === 'typeParameter' ? checked.declaration : undefined;
  if (!distributed) return decide(actual, environment);
  return unionOf(alternativesOf(actual).map((member) => decide(member, bind([distributed], [member], environment))));
}
