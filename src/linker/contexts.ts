/** The types that flow inwards: what a place expects of the callback or literal that is written there. */
import { Flag, type Declaration } from '../facts/declaration.js';
import { RECEIVER_POSITION, type Expression } from '../facts/expression.js';
import { annotationType } from './annotations.js';
import { applied, inferTypeArguments } from './calls.js';
import { awaitedType } from './containers.js';
import { declaredType } from './declared-types.js';
import { EMPTY, mayMentionParameters, substitute } from './environment.js';
import type { Evaluator } from './evaluator.js';
import { keywordOf, parameterTypeAt, signaturesOfAny, type Signature } from './signatures.js';
import { unionOf, UNKNOWN, type Type } from './types.js';
import { valueType } from './values.js';

export function expectedArgumentType(ev: Evaluator, call: Expression, position: number): Type {
  const argument = call.args[position];
  const keyword = argument && keywordOf(argument);
  const types = ev.callees.get(call).map((callee) => {
    const { signature, open, result } = callee;
    if (!signature) return UNKNOWN;
    const wanted = parameterTypeAt(ev, signature, position, keyword);
    if ((open.length === 0 && !ev.rules.infersThroughParameters) || !mayMentionParameters(wanted)) return wanted;
    const decided = inferTypeArguments(ev, callee, call, position);
    // A constructor's signature is written in terms of the class that declares it, which may be a base.
    return result ? substitute(wanted, decided) : parameterTypeAt(ev, applied(signature, decided), position, keyword);
  });
  return types.length === 0 ? UNKNOWN : unionOf(types);
}

function contextualSignature(ev: Evaluator, literal: Declaration): Signature | undefined {
  ev.readDeclaration(literal);
  const signatures = literal.context ? signaturesOfAny(ev, valueType(ev, literal.context)) : [];
  const count = literal.parameters.length;
  return signatures.find(({ declaration }) => declaration.parameters.length >= count) ?? signatures[0];
}

export function lacksParameter(ev: Evaluator, literal: Declaration, { name, number }: Expression): boolean {
  const wanted = contextualSignature(ev, literal)?.declaration;
  return wanted !== undefined && !(name === RECEIVER_POSITION ? wanted.receiver : wanted.parameters[number]);
}

export function contextualParameterType(ev: Evaluator, literal: Declaration, position: number): Type {
  const signature = contextualSignature(ev, literal);
  return signature ? parameterTypeAt(ev, signature, position) : UNKNOWN;
}

export function contextualReceiverType(ev: Evaluator, literal: Declaration): Type {
  const signature = contextualSignature(ev, literal);
  const receiver = signature?.declaration.receiver;
  return receiver ? annotationType(ev, receiver, signature.environment) : UNKNOWN;
}

export function expectedResultType(ev: Evaluator, literal: Declaration): Type {
  ev.readDeclaration(literal);
  const signature = literal.type ? { declaration: literal, environment: EMPTY } : contextualSignature(ev, literal);
  if (!signature?.declaration.type) return UNKNOWN;
  const result = declaredType(ev, signature.declaration, signature.environment);
  return literal.flags & Flag.Async ? awaitedType(ev, result) : result;
}
