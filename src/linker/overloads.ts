/** Choosing among overloads by how closely the arguments fit, in languages where each is a symbol of its own. */
import { Flag, type Declaration } from '../facts/declaration.js';
import type { Expression } from '../facts/expression.js';
import { apparentType, asAncestor, builtinType } from './ancestors.js';
import { annotationType } from './annotations.js';
import { declaredType } from './declared-types.js';
import { boundSelf, EMPTY } from './environment.js';
import type { Evaluator } from './evaluator.js';
import {
  acceptsArgumentCount,
  isWrittenInPlace,
  keywordOf,
  needsContext,
  parameterAt,
  parameterTypeAt,
  signaturesOfAny,
  type Signature,
} from './signatures.js';
import { EXTERNAL, isSameType, UNKNOWN, type InstanceType, type Type } from './types.js';
import { valueType } from './values.js';

// Costs below these are steps up a hierarchy, and the language's own conversions.
const AS_TYPE_PARAMETER = 20;
const THROUGH_HIDDEN_BASE = 30;
const AS_ANY_OBJECT = 40;
export const NOT_KNOWN = 50;
const AS_EXTENSION = 150;
export const UNLIKELY = 200;
const AS_ONE_OF_MANY = 1000;
export const IMPOSSIBLE = 100_000;

export interface Choice {
  readonly signature: Signature;
  /** Others that fit as well, since too little is known of the arguments. */
  readonly rivals: readonly Declaration[];
  /** False when it is only the nearest miss. */
  readonly fits: boolean;
}

/** A dependency's type, with its simple name if the language has overloads to tell apart. */
export function externalNamed(ev: Evaluator, name: string, carries = false): Type {
  if (!carries && !ev.rules.overloads) return EXTERNAL;
  return { kind: 'external', carries, name: ev.rules.overloads ? name.slice(name.lastIndexOf('.') + 1) : '' };
}

/** The name by which a language's rules know a type. Undefined when nothing is known of it. */
function nameOf(ev: Evaluator, type: Type): string | undefined {
  if (type.kind === 'nothing') return 'null';
  if (type.kind === 'external') return type.name === '' ? undefined : type.name;
  if (type.kind !== 'instance') return undefined;
  return ev.isStandard(type.declaration) ? type.declaration.name : '';
}

export function arithmeticType(ev: Evaluator, operands: readonly Type[]): Type {
  const types = operands.map((operand) => apparentType(ev, operand));
  const name = ev.rules.overloads?.arithmeticResult(types.map((type) => nameOf(ev, type) ?? ''));
  if (name !== undefined) return builtinType(ev, name) ?? externalNamed(ev, name);
  // An overloaded operator mostly gives the type of its first operand.
  const [first = UNKNOWN] = types;
  return first.kind === 'instance' ? first : types.every(({ kind }) => kind === 'external') ? EXTERNAL : UNKNOWN;
}

export function costOfPassing(ev: Evaluator, given: Type, wanted: Type, isTypeArgument = false): number {
  if (!ev.tracker.enter()) return NOT_KNOWN;
  const cost = costOf(ev, given, wanted, isTypeArgument);
  ev.tracker.leave();
  return cost;
}

function costOf(ev: Evaluator, given: Type, wanted: Type, isTypeArgument: boolean): number {
  const cost = (from: Type, to: Type): number => costOfPassing(ev, from, to, isTypeArgument);
  if (given.kind === 'unknown' || wanted.kind === 'unknown') return NOT_KNOWN;
  if (given.kind === 'union') return Math.max(...given.types.map((each) => cost(each, wanted)));
  if (given.kind === 'intersection') return Math.min(...given.types.map((each) => cost(each, wanted)));
  if (wanted.kind === 'union') return Math.min(...wanted.types.map((each) => cost(given, each)));
  if (given.kind === 'parameter' && isSameType(given, wanted)) return 0;
  const anyObject = builtinType(ev, ev.rules.builtins.object) ?? UNKNOWN;
  if (wanted.kind === 'parameter') {
    const bound = wanted.declaration.type ? apparentType(ev, wanted) : anyObject;
    const within = cost(given, bound.kind === 'intersection' ? (bound.types[0] ?? UNKNOWN) : bound);
    return within >= NOT_KNOWN && bound.kind !== 'unknown' ? within : AS_TYPE_PARAMETER;
  }
  const from = given.kind === 'parameter' && !given.declaration.type ? anyObject : apparentType(ev, given);
  if (from !== given) return cost(from, wanted);
  const to = apparentType(ev, wanted);
  if (from.kind === 'function') return costOfFunction(ev, from.signatures, to);
  const ancestor = to.kind === 'instance' ? asAncestor(ev, from, to.declaration) : undefined;
  if (ancestor && from.kind === 'instance' && to.kind === 'instance') return costOfAncestor(ev, from, ancestor, to);

  const [fromName, toName] = [nameOf(ev, from), nameOf(ev, to)];
  if (fromName === undefined || toName === undefined)
    return from.kind === 'external' && !from.carries && toName === '' ? UNLIKELY : NOT_KNOWN;
  if (fromName === toName && fromName !== '') return 0;
  const stated = ev.rules.overloads?.conversionCost(fromName, toName, isTypeArgument);
  if (stated !== undefined) return Math.min(stated, IMPOSSIBLE);
  if (isSameType(to, anyObject)) return AS_ANY_OBJECT;
  if (from.kind === 'nothing') return 1;
  if (from.kind !== 'instance') return toName === '' ? IMPOSSIBLE : UNLIKELY;
  const { hiddenBase, order } = ev.ancestries.get(from.declaration);
  if (hiddenBase === 'unknown') return NOT_KNOWN;
  if (toName === '') return IMPOSSIBLE;
  if (hiddenBase) return to.kind === 'external' ? THROUGH_HIDDEN_BASE : UNLIKELY;
  // The prelude does not list every base of a standard type.
  const isStandard = order.some(({ type }) => type.kind === 'instance' && ev.isStandard(type.declaration));
  return isStandard && to.kind === 'external' && !isSameType(from, anyObject) ? UNLIKELY : IMPOSSIBLE;
}

function costOfAncestor(ev: Evaluator, given: InstanceType, ancestor: InstanceType, wanted: InstanceType): number {
  const { order } = ev.ancestries.get(given.declaration);
  const steps = order.find(({ identity }) => identity === wanted.declaration)?.depth ?? 0;
  const costs = wanted.args.map((each, at) => costOfPassing(ev, ancestor.args[at] ?? UNKNOWN, each, true));
  if (wanted.declaration.name === ev.rules.builtins.sequence && costs[0] !== AS_TYPE_PARAMETER)
    return steps + (costs[0] ?? 0);
  // Variance is not tracked, so type arguments decide only between overloads that differ in nothing else.
  return costs.reduce((sum, each) => sum + Math.min(each, AS_ONE_OF_MANY) / (2 * AS_ONE_OF_MANY), steps);
}

function costOfFunction(ev: Evaluator, offered: readonly Declaration[], wanted: Type): number {
  const [[given], [signature]] = [offered, signaturesOfAny(ev, wanted)];
  if (!signature) return wanted.kind === 'external' && nameOf(ev, wanted) !== 'null' ? NOT_KNOWN : IMPOSSIBLE;
  const isClose = ev.rules.overloads?.matchesFunctionsClosely === true;
  if (!given || !(isClose || given.flags & Flag.Literal)) return 1;
  const count = signature.declaration.parameters.length;
  const fitting = offered.find((each) => {
    ev.readDeclaration(each);
    const required = each.parameters.filter(({ flags }) => !(flags & Flag.Optional)).length;
    return count >= required && count <= each.parameters.length;
  });
  return fitting ? 1 + (isClose ? costOfResult(ev, fitting, signature) : 0) : IMPOSSIBLE;
}

/** Mostly below 1, so that it decides only between overloads that fit alike in all else. */
function costOfResult(ev: Evaluator, given: Declaration, { declaration, environment }: Signature): number {
  const wanted = declaredType(ev, declaration, environment);
  const { type, values, parameters, flags } = given;
  if (flags & Flag.Async && !type) {
    if (wanted.kind === 'nothing' || wanted.kind === 'parameter') return wanted.kind === 'nothing' ? 0.3 : 0.2;
    return (wanted.kind === 'instance' && wanted.args.length > 0) === values.length > 0 ? 0 : 0.1;
  }
  // A result that depends on what the call expects of the function would depend on the choice.
  const isIndependent = type !== undefined || (parameters.every((each) => each.type) && !values.some(needsContext));
  const result = isIndependent || values.length === 0 ? declaredType(ev, given, EMPTY) : UNKNOWN;
  if (result.kind === 'nothing' && !values.some(({ op }) => op === 'nothing'))
    return wanted.kind === 'nothing' ? 0 : UNLIKELY;
  // Only a call can turn out to give nothing.
  if (result.kind === 'unknown' || result.kind === 'external')
    return wanted.kind === 'nothing' && values[0]?.op !== 'call' ? 0.5 : 0;
  return wanted.kind === 'nothing' ? 0.5 : Math.min(costOfPassing(ev, result, wanted), UNLIKELY) / (2 * UNLIKELY + 1);
}

/** A member that fits comes before any extension, and among extensions the receiver counts as an argument. */
function costOfReceiver(ev: Evaluator, { declaration: { receiver }, environment }: Signature): number {
  const self = ev.rules.overloads?.ranksExtensions ? boundSelf(environment) : undefined;
  return self && receiver ? AS_EXTENSION + costOfPassing(ev, self, annotationType(ev, receiver, EMPTY)) : 0;
}

function costOfCall(ev: Evaluator, signature: Signature, { args }: Expression): number {
  const { declaration, environment } = signature;
  const { parameters } = declaration;
  if (!acceptsArgumentCount(declaration, args)) return IMPOSSIBLE * (args.length + 1);
  const last = parameters.at(-1);
  const rest = last && last.flags & Flag.Rest ? last : undefined;
  let total = (rest ? AS_ONE_OF_MANY : 0) + costOfReceiver(ev, signature);
  for (const [position, argument] of args.entries()) {
    const keyword = keywordOf(argument);
    if (keyword !== undefined && !parameterAt(declaration, position, keyword)) total += IMPOSSIBLE;
    // The type of such an argument would depend on the choice.
    const given = argument.context && !isWrittenInPlace(argument) ? UNKNOWN : valueType(ev, argument);
    let cost = costOfPassing(ev, given, parameterTypeAt(ev, signature, position, keyword));
    if (rest && args.length === parameters.length && position === args.length - 1 && given.kind === 'instance')
      cost = Math.min(cost, costOfPassing(ev, given, declaredType(ev, rest, environment)) - AS_ONE_OF_MANY);
    total += cost;
  }
  // Of two that fit alike, the one that needs no defaults is chosen.
  return total + (rest ? 0 : (parameters.length - args.length) / AS_ONE_OF_MANY ** 2);
}

/** Of signatures with the same parameters, the first is the nearest and hides the others. */
export function chooseClosest(ev: Evaluator, signatures: readonly Signature[], call: Expression): Choice | undefined {
  const counted = signatures.filter(({ declaration }) => acceptsArgumentCount(declaration, call.args));
  const candidates = counted.length > 0 ? counted : signatures;
  const costs = candidates.map((signature) => costOfCall(ev, signature, call));
  const least = Math.min(...costs);
  const [signature, ...tied] = candidates.filter((_, at) => costs[at] === least);
  if (!signature) return undefined;
  const distinct = [signature];
  for (const other of tied) if (!distinct.some((known) => haveSameParameters(ev, known, other))) distinct.push(other);
  return { signature, rivals: distinct.slice(1).map(({ declaration }) => declaration), fits: least < IMPOSSIBLE / 2 };
}

export function haveSameParameters(ev: Evaluator, a: Signature, b: Signature): boolean {
  const others = b.declaration.parameters;
  return (
    a.declaration.parameters.length === others.length &&
    a.declaration.parameters.every((parameter, at) =>
      areAlike(declaredType(ev, parameter, a.environment), declaredType(ev, others[at] ?? parameter, b.environment)),
    )
  );
}

/** Lenient about type parameters, which two methods each declare for themselves, and about missing type arguments. */
function areAlike(a: Type, b: Type, isTypeArgument = false): boolean {
  if (a.kind === 'unknown' || b.kind === 'unknown') return true;
  if (a.kind === 'parameter' || b.kind === 'parameter') return a.kind === b.kind;
  if (a.kind === 'external' && b.kind === 'external') return a.name === b.name;
  if (a.kind !== 'instance' || b.kind !== 'instance') return a.kind === b.kind;
  const isAnnounced = ((a.declaration.flags | b.declaration.flags) & Flag.Prototype) !== 0;
  return (
    (isAnnounced ? a.declaration.name === b.declaration.name : a.declaration === b.declaration) &&
    (isTypeArgument || a.args.every((each, at) => areAlike(each, b.args[at] ?? UNKNOWN, true)))
  );
}
