/**
 * Whether a value of one type fits where another is wanted. It looks only as deep as choosing an overload or a
 * branch needs, and says `maybe` wherever it cannot tell.
 */
import { Flag, SpecialName, type Declaration } from '../facts/declaration.js';
import { apparentType, asAncestor } from './ancestors.js';
import { typeOfLookup } from './declared-types.js';
import type { Evaluator } from './evaluator.js';
import { isMiss } from './lookup.js';
import { allOwnMembers, lookupDeclaredMember } from './members.js';
import { signaturesOf } from './signatures.js';
import { isSameType, UNKNOWN, type InstanceType, type Type } from './types.js';

export type Verdict = 'yes' | 'no' | 'maybe';

export function relate(ev: Evaluator, source: Type, target: Type): Verdict {
  if (!ev.tracker.enter()) return 'maybe';
  const verdict = compare(ev, source, target);
  ev.tracker.leave();
  return verdict;
}

function all(verdicts: readonly Verdict[]): Verdict {
  return verdicts.includes('no') ? 'no' : verdicts.includes('maybe') ? 'maybe' : 'yes';
}

function any(verdicts: readonly Verdict[]): Verdict {
  return verdicts.includes('yes') ? 'yes' : verdicts.includes('maybe') ? 'maybe' : 'no';
}

function isOpaque({ kind }: Type): boolean {
  return kind === 'unknown' || kind === 'external';
}

function compare(ev: Evaluator, source: Type, target: Type): Verdict {
  if (isOpaque(source) || isOpaque(target)) return 'maybe';
  if (source.kind === 'nothing') return target.kind === 'nothing' ? 'yes' : 'maybe';
  if (source.kind !== 'object' && isSameType(source, target)) return 'yes';
  if (source.kind === 'union') {
    const verdicts = new Set(source.types.map((member) => relate(ev, member, target)));
    return verdicts.size === 1 ? all([...verdicts]) : 'maybe';
  }
  if (source.kind === 'parameter' || source.kind === 'self') return relate(ev, apparentType(ev, source), target);
  switch (target.kind) {
    case 'union':
      return any(target.types.map((member) => relate(ev, source, member)));
    case 'intersection':
      return all(target.types.map((member) => relate(ev, source, member)));
    case 'parameter':
    case 'self':
      return relate(ev, source, apparentType(ev, target)) === 'no' ? 'no' : 'maybe';
    case 'literal':
      return source.kind !== 'literal' && isSameType(source, target.of) ? 'maybe' : 'no';
    case 'function':
      return source.kind === 'class' || canBeCalled(ev, source) ? 'yes' : 'no';
    case 'class':
      return source.kind === 'class' ? relate(ev, source.of, target.of) : 'no';
    case 'tuple':
      if (source.kind !== 'tuple') return relate(ev, source, apparentType(ev, target)) === 'no' ? 'no' : 'maybe';
      if (source.types.length > target.types.length) return 'no';
      return all(target.types.map((part, index) => relate(ev, source.types[index] ?? UNKNOWN, part)));
    case 'instance':
      return compareToInstance(ev, source, target);
    case 'object':
      return hasMembersOf(ev, source, target, [target.declaration]);
    default:
      return 'no';
  }
}

export function canBeCalled(ev: Evaluator, type: Type): boolean {
  return signaturesOf(ev, type, 'call').length > 0 || signaturesOf(ev, type, 'construct').length > 0;
}

function compareToInstance(ev: Evaluator, source: Type, target: InstanceType): Verdict {
  const ancestor = asAncestor(ev, source, target.declaration);
  if (ancestor) {
    const verdict = all(ancestor.args.map((argument, index) => relate(ev, argument, target.args[index] ?? UNKNOWN)));
    // The repository's own type parameters may vary either way, which is not tracked.
    return verdict === 'no' && ev.isStandard(target.declaration) ? 'no' : 'yes';
  }
  const { object, function: callable } = ev.rules.builtins;
  if (ev.isStandard(target.declaration)) {
    if (target.declaration.name === object) return 'yes';
    if (target.declaration.name === callable) return source.kind === 'class' || canBeCalled(ev, source) ? 'yes' : 'no';
  }
  const apparent = apparentType(ev, source);
  if (apparent.kind === 'instance' && ev.ancestries.get(apparent.declaration).hiddenBase) return 'maybe';
  if (target.declaration.kind !== 'interface') return 'no';
  const holders = ev.ancestries
    .get(target.declaration)
    .order.flatMap(({ type }) => (type.kind === 'instance' ? type.declaration : []));
  return hasMembersOf(ev, source, target, holders);
}

/** Compares which members there are, and the constants among them, which is what tells tagged variants apart. */
function hasMembersOf(ev: Evaluator, source: Type, target: Type, holders: readonly Declaration[]): Verdict {
  let verdict: Verdict = 'maybe';
  for (const member of holders.flatMap((holder) => allOwnMembers(ev, holder))) {
    ev.readDeclaration(member);
    if (member.flags & Flag.Optional || member.name === SpecialName.index) continue;
    if (member.name === SpecialName.call || member.name === SpecialName.construct) {
      if (source.kind !== 'class' && !canBeCalled(ev, source)) return 'no';
      continue;
    }
    const found = lookupDeclaredMember(ev, source, member.name, 'value');
    if (found === 'no-such-member') return 'no';
    if (isMiss(found)) return 'maybe';
    if (member.type?.op === 'literal') {
      const wanted = typeOfLookup(ev, lookupDeclaredMember(ev, target, member.name, 'value'));
      if (relate(ev, typeOfLookup(ev, found), wanted) === 'no') return 'no';
    }
    verdict = 'yes';
  }
  return verdict;
}
