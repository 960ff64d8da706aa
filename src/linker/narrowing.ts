/** What control flow adds to a reference's type: the last assignment, and the tests that were passed on the way. */
import { RECEIVER_POSITION, type Expression } from '../facts/expression.js';
import { apparentType, asAncestor } from './ancestors.js';
import { annotationType } from './annotations.js';
import { canBeCalled, relate } from './assignability.js';
import { applied, constructedType, inferTypeArguments } from './calls.js';
import { typeOfLookup } from './declared-types.js';
import type { Evaluator } from './evaluator.js';
import { isMiss } from './lookup.js';
import { lookupDeclaredMember } from './members.js';
import { resolveName } from './names.js';
import { alternativesOf, intersectionOf, isBlank, mapUnion, NOTHING, unionOf, UNKNOWN, type Type } from './types.js';
import { valueType } from './values.js';

export function narrowedType(ev: Evaluator, expression: Expression): Type {
  const { op, of, args, name } = expression;
  const holds = expression.number === 1;
  const [operand] = args;
  if (!of) return UNKNOWN;
  if (op === 'assigned') return operand ? assignedType(ev, of, operand) : UNKNOWN;
  if (op === 'narrowed') {
    const narrowed = operand ? valueType(ev, operand) : UNKNOWN;
    // Flow is followed once through a loop, so a value that is assigned further down is missing from it.
    return narrowed.kind === 'nothing' ? valueType(ev, of) : narrowed;
  }
  const type = valueType(ev, of);
  if (op === 'ifInstance' && operand) return narrowTo(ev, type, instancesOf(ev, valueType(ev, operand)), holds);
  if (op === 'ifSubclass' && operand) {
    const instance = narrowTo(ev, constructedType(ev, type), instancesOf(ev, valueType(ev, operand)), holds);
    return holds && !isBlank(instance) ? mapUnion(instance, (each) => ({ kind: 'class', of: each })) : type;
  }
  if (op === 'ifGuard' && operand) {
    const guarded = guardedType(ev, operand, name, holds);
    return guarded ? narrowTo(ev, type, guarded, holds) : type;
  }
  const members = alternativesOf(type.kind === 'parameter' ? apparentType(ev, type) : type);
  if (members.length === 1) return type;
  const constants = op === 'ifTagged' ? args.map((constant) => valueType(ev, constant)) : [];
  const kept = members.filter((member) => {
    if (isBlank(member) || member.kind === 'external') return true;
    if (op === 'ifCallable') return (member.kind === 'class' || canBeCalled(ev, member)) === holds;
    const found = lookupDeclaredMember(ev, member, name, 'value');
    if (op === 'ifMember') return (found !== 'no-such-member') === holds;
    return isMiss(found) || mayHaveTag(typeOfLookup(ev, found), constants, holds);
  });
  return unionOf(kept);
}

function mayHaveTag(tag: Type, constants: readonly Type[], holds: boolean): boolean {
  if (!constants.every((constant) => constant.kind === 'literal')) return true;
  return alternativesOf(tag).some(
    (value) => value.kind !== 'literal' || constants.some((constant) => constant.value === value.value) === holds,
  );
}

function assignedType(ev: Evaluator, reference: Expression, value: Expression): Type {
  const lookup = resolveName(ev, reference, 'value');
  const declaration = isMiss(lookup) ? undefined : lookup[0]?.declarations[0];
  if (ev.rules.assignmentNarrows === 'always') {
    const assigned = valueType(ev, value);
    // A container that is written out, often empty, says less than its annotation does.
    const isVague =
      isBlank(assigned) ||
      assigned.kind === 'tuple' ||
      (assigned.kind === 'instance' && ev.isStandard(assigned.declaration) && assigned.args.length > 0);
    return declaration?.type && isVague ? valueType(ev, reference) : assigned;
  }
  const declared = valueType(ev, reference);
  if (declared.kind !== 'union' && !isBlank(declared)) return declared;
  const assigned = valueType(ev, value);
  if (isBlank(declared) || !declaration?.type) return isBlank(assigned) ? declared : assigned;
  const kept = alternativesOf(declared).filter((member) => relate(ev, assigned, member) !== 'no');
  return kept.length > 0 ? unionOf(kept) : declared;
}

function instancesOf(ev: Evaluator, classes: Type): Type {
  return classes.kind === 'tuple'
    ? unionOf(classes.types.map((type) => instancesOf(ev, type)))
    : constructedType(ev, classes);
}

/** The type that a call's result vouches for, for the argument at `position`. */
function guardedType(ev: Evaluator, call: Expression, position: string, holds: boolean): Type | undefined {
  const [callee] = ev.callees.get(call);
  const predicate = callee?.signature?.declaration.type;
  if (!callee?.signature || predicate?.op !== 'predicate' || predicate.name !== position || !predicate.of)
    return undefined;
  if (predicate.number === 1 && !holds) return undefined;
  const isGeneric = callee.open.length > 0 && position !== RECEIVER_POSITION;
  const { environment } = isGeneric
    ? applied(callee.signature, inferTypeArguments(ev, callee, call))
    : callee.signature;
  return annotationType(ev, predicate.of, environment);
}

function isSubtype(ev: Evaluator, type: Type, parent: Type): boolean {
  if (parent.kind === 'instance' && parent.declaration.kind === 'class')
    return asAncestor(ev, type, parent.declaration) !== undefined;
  return relate(ev, type, parent) === 'yes';
}

function narrowTo(ev: Evaluator, type: Type, tested: Type, holds: boolean): Type {
  if (isBlank(tested)) return holds ? UNKNOWN : type;
  const candidates = alternativesOf(tested);
  const fits = (member: Type): boolean => candidates.some((candidate) => isSubtype(ev, member, candidate));
  const members = alternativesOf(type);
  if (!holds) return type.kind === 'union' ? unionOf(members.filter((member) => !fits(member))) : type;
  const narrowed = unionOf(
    members.map((member) => {
      if (fits(member)) return member;
      if (isBlank(member) || member.kind === 'external') return tested;
      const wider = apparentType(ev, member);
      const below = candidates.filter((candidate) =>
        alternativesOf(wider).some((parent) => isSubtype(ev, candidate, parent)),
      );
      return below.length > 0 ? unionOf(below) : NOTHING;
    }),
  );
  if (narrowed.kind !== 'nothing') return narrowed;
  return type.kind === 'union' || tested.kind === 'union' ? tested : intersectionOf([type, tested]);
}
