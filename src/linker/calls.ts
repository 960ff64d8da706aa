/** Which signature a call uses, with which type arguments, and what it returns. */
import { Flag, type Declaration } from '../facts/declaration.js';
import type { Expression } from '../facts/expression.js';
import { createExpression } from '../facts/nodes.js';
import { apparentType, genericInstance } from './ancestors.js';
import { annotationType } from './annotations.js';
import { relate } from './assignability.js';
import { declaredType, typeOfLookup } from './declared-types.js';
import { bind, boundSelf, boundType, EMPTY, mayMentionParameters, substitute } from './environment.js';
import type { Evaluator } from './evaluator.js';
import { Inference } from './inference.js';
import { isMiss } from './lookup.js';
import { lookupDeclaredMember } from './members.js';
import { chooseClosest, externalNamed } from './overloads.js';
import {
  acceptsArgumentCount,
  isWrittenInPlace,
  keywordOf,
  needsContext,
  parameterAt,
  parameterTypeAt,
  signaturesOf,
  type Signature,
} from './signatures.js';
import {
  alternativesOf,
  CARRIER,
  EXTERNAL,
  HANDED_BACK,
  instanceOf,
  isBlank,
  isOwnType,
  mapUnion,
  NOTHING,
  parameterType,
  unionOf,
  UNKNOWN,
  type Environment,
  type Type,
} from './types.js';
import { valueType } from './values.js';

/** One thing that a call may run. */
export interface Callee {
  readonly signature: Signature | undefined;
  /** The type parameters that the call decides. */
  readonly open: readonly Declaration[];
  /** The result, where the signature does not give it: that of a constructor, or of a call without a signature. */
  readonly result: Type | undefined;
}

const WITHOUT_ARGUMENTS = createExpression('call');

export function chooseCallees(ev: Evaluator, call: Expression): Callee[] {
  const callee = call.of ? valueType(ev, call.of) : UNKNOWN;
  return alternativesOf(apparentType(ev, callee)).map((type) => calleeFor(ev, type, call));
}

function calleeFor(ev: Evaluator, type: Type, call: Expression): Callee {
  const made = type.kind === 'intersection' ? type.types.find((part) => part.kind === 'class') : type;
  if (made?.kind === 'class') return constructorOf(ev, made.of, call);
  const signature = chooseOverload(ev, signaturesOf(ev, type, call.op === 'construct' ? 'construct' : 'call'), call);
  if (signature) return withOwnerArguments(ev, withTypeArguments(ev, signature, call));
  const result =
    type.kind === 'external' ? externalResult(ev, type, call) : type.kind === 'nothing' ? NOTHING : UNKNOWN;
  return { signature: undefined, open: [], result };
}

function withTypeArguments(ev: Evaluator, signature: Signature, call: Expression): Callee {
  const { declaration, environment } = signature;
  const { typeParameters } = declaration;
  const given =
    call.of?.op === 'specialize' || (call.of?.op === 'index' && isFunctionName(ev, call.of.of)) ? call.of.args : [];
  const fixed = typeParameters.slice(0, given.length);
  if (fixed.length === 0) return { signature, open: typeParameters, result: undefined };
  const types = given.map((argument) => annotationType(ev, argument, EMPTY));
  return {
    signature: { declaration, environment: bind(fixed, types, environment) },
    open: typeParameters.slice(fixed.length),
    result: undefined,
  };
}

/** `Box::new(user)` decides the parameter of `Box`. */
function withOwnerArguments(ev: Evaluator, callee: Callee): Callee {
  if (!ev.rules.infersOwnerArguments || !callee.signature) return callee;
  const { declaration, environment } = callee.signature;
  if (!(declaration.flags & Flag.Static) || !declaration.owner) return callee;
  ev.readDeclaration(declaration.owner);
  const left = declaration.owner.typeParameters.filter((each) => isBlank(boundType(environment, each) ?? UNKNOWN));
  const signature = { declaration, environment: bind(left, left.map(parameterType), environment) };
  return { ...callee, signature, open: [...callee.open, ...left] };
}

function isFunctionName(ev: Evaluator, expression: Expression | undefined): boolean {
  return (
    expression !== undefined && ev.rules.protocol.index !== undefined && valueType(ev, expression).kind === 'function'
  );
}

/** A dependency can hand back one of the repository's values only when it was given one. */
function externalResult(ev: Evaluator, callee: Type, call: Expression): Type {
  if (call.name !== '') return externalNamed(ev, call.name, isOwnType(callee) || call.args.some(isOwnValue(ev)));
  if (call.op === 'construct' && call.of && ev.rules.overloads) {
    const made = annotationType(ev, call.of, EMPTY);
    // Type arguments that are left out may be the repository's.
    if (made.kind === 'external') return { ...made, carries: made.carries || call.args.some(isOwnValue(ev)) };
  }
  const mayComeBack = (type: Type): boolean =>
    isOwnType(type) &&
    (ev.rules.dependenciesReturnOwnTypes ||
      type.kind === 'tuple' ||
      (type.kind === 'instance' && type.args.length > 0));
  const isGivenOwn = isOwnType(callee) || call.args.some((arg) => needsContext(arg) || mayComeBack(valueType(ev, arg)));
  return !isGivenOwn ? EXTERNAL : call.op === 'construct' ? CARRIER : HANDED_BACK;
}

function isOwnValue(ev: Evaluator): (argument: Expression) => boolean {
  return (argument) => needsContext(argument) || isOwnType(valueType(ev, argument));
}

function withOpenArguments(ev: Evaluator, instance: Type): Type {
  const isOpen = instance.kind === 'instance' && instance.args.length === 0;
  return isOpen ? genericInstance(ev, instance.declaration) : instance;
}

export function constructorsOf(ev: Evaluator, instance: Type): Signature[] {
  const { initializer = '' } = ev.rules.protocol;
  const found = lookupDeclaredMember(ev, withOpenArguments(ev, instance), initializer, 'value');
  return isMiss(found) ? [] : signaturesOf(ev, typeOfLookup(ev, found), 'call');
}

function constructorOf(ev: Evaluator, instance: Type, call: Expression): Callee {
  if (ev.rules.protocol.initializer === undefined) return { signature: undefined, open: [], result: instance };
  const result = withOpenArguments(ev, instance);
  const open =
    result !== instance && instance.kind === 'instance' ? ev.ancestries.get(instance.declaration).typeParameters : [];
  return { signature: chooseOverload(ev, constructorsOf(ev, instance), call), open, result };
}

/** The closest signature, or in a language that tries them in order, the first that the arguments do not rule out. */
function chooseOverload(ev: Evaluator, signatures: readonly Signature[], call: Expression): Signature | undefined {
  if (signatures.length <= 1) return signatures[0];
  if (ev.rules.overloads) return chooseClosest(ev, signatures, call)?.signature;
  const counted = signatures.filter(({ declaration }) => acceptsArgumentCount(declaration, call.args));
  if (counted.length <= 1) return counted[0] ?? signatures.at(-1);
  const accepts = (signature: Signature): boolean =>
    call.args.every((argument, position) => {
      if (needsContext(argument) && !isWrittenInPlace(argument)) return true;
      const wanted = parameterTypeAt(ev, signature, position, keywordOf(argument));
      return relate(ev, valueType(ev, argument), wanted) !== 'no';
    });
  return counted.find(accepts) ?? counted[0];
}

/**
 * Decides a call's type parameters from its arguments.
 * Arguments that need a context are used only before `limit`, so that each can learn from those to its left.
 */
export function inferTypeArguments(ev: Evaluator, callee: Callee, call: Expression, limit = Infinity): Environment {
  const { signature, open } = callee;
  const inference = new Inference(ev, open);
  if (!signature) return inference.finish(EMPTY);
  const { declaration, environment } = signature;
  const self = declaration.receiver && boundSelf(environment);
  if (self && declaration.receiver) inference.match(annotationType(ev, declaration.receiver, environment), self);

  const matchArgument = (argument: Expression, position: number): void => {
    const keyword = keywordOf(argument);
    const parameter = parameterAt(declaration, position, keyword);
    if (!parameter || (!parameter.type && !ev.rules.infersThroughParameters)) return;
    if (!parameter.type) return inference.offer(parameter, valueType(ev, argument));
    const wanted = parameterTypeAt(ev, signature, position, keyword);
    if (mayMentionParameters(wanted))
      inference.match(wanted, valueType(ev, argument), (parameter.flags & Flag.Rest) !== 0);
  };
  for (const [position, argument] of call.args.entries())
    if (!needsContext(argument)) matchArgument(argument, position);
  if (call.context && limit < Infinity) {
    inference.matchWeakly(callee.result ?? annotatedResult(ev, signature), valueType(ev, call.context));
  }
  for (const [position, argument] of call.args.entries()) {
    if (position < limit && needsContext(argument)) matchArgument(argument, position);
  }
  return inference.finish(EMPTY);
}

function annotatedResult(ev: Evaluator, { declaration, environment }: Signature): Type {
  return declaration.type ? annotationType(ev, declaration.type, environment) : UNKNOWN;
}

/** The signature with what the call decided filled in. */
export function applied({ declaration, environment }: Signature, decided: Environment): Signature {
  return { declaration, environment: bind(decided.parameters, decided.types, environment) };
}

export function resultOfCall(ev: Evaluator, call: Expression): Type {
  const callees = ev.callees.get(call);
  return callees.length === 0 ? UNKNOWN : unionOf(callees.map((callee) => resultOf(ev, callee, call)));
}

function resultOf(ev: Evaluator, callee: Callee, call: Expression): Type {
  const { signature, open, result } = callee;
  if (result || !signature) {
    return open.length === 0
      ? (result ?? UNKNOWN)
      : substitute(result ?? UNKNOWN, inferTypeArguments(ev, callee, call));
  }
  const { declaration, environment } = signature;
  if (open.length === 0) {
    const plain = declaredType(ev, declaration, environment);
    if (!ev.rules.infersThroughParameters || !mayMentionParameters(plain)) return plain;
  }
  return declaredType(ev, declaration, applied(signature, inferTypeArguments(ev, callee, call)).environment);
}

/** The result of a method that the language calls on its own, or undefined when the type has none. */
export function callProtocol(
  ev: Evaluator,
  receiver: Type,
  name: string,
  call: Expression = WITHOUT_ARGUMENTS,
): Type | undefined {
  const found = lookupDeclaredMember(ev, receiver, name, 'value');
  if (isMiss(found)) return undefined;
  return mapUnion(typeOfLookup(ev, found), (method) => resultOf(ev, calleeFor(ev, method, call), call));
}

/** What a class, or anything else that can be constructed, makes. */
export function constructedType(ev: Evaluator, type: Type, typeArguments: readonly Type[] = []): Type {
  return mapUnion(type, (member) => {
    if (member.kind === 'external') return member;
    const made = member.kind === 'intersection' ? member.types.find((part) => part.kind === 'class') : member;
    if (made?.kind === 'class') {
      return made.of.kind === 'instance' && typeArguments.length > 0
        ? instanceOf(made.of.declaration, typeArguments)
        : made.of;
    }
    const [signature] = signaturesOf(ev, member, 'construct');
    if (!signature) return UNKNOWN;
    const { declaration, environment } = signature;
    return declaredType(ev, declaration, bind(declaration.typeParameters, typeArguments, environment));
  });
}

/** A generic class with its type arguments given. A function gets its own when it is called. */
export function specializedType(type: Type, args: readonly Type[]): Type {
  if (type.kind === 'external' && args.some(isOwnType)) return CARRIER;
  return mapUnion(type, (member) =>
    member.kind === 'class' && member.of.kind === 'instance'
      ? { kind: 'class', of: instanceOf(member.of.declaration, args) }
      : member,
  );
}
