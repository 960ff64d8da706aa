/** What has the shape of an interface or protocol without naming it. Only names are compared, so each is a guess. */
import { Trait } from '../facts/symbol.js';
import {
  declaredSupertypes,
  inheritedMemberNamed,
  isMember,
  isType,
  overridersOf,
  usesMethodSets,
  type Relative,
} from '../graph/hierarchy.js';
import type { CodeSymbol } from '../graph/model.js';
import type { Snapshot } from '../graph/snapshot.js';

/** An object literal without a name is stood for by the symbol around it, and `via` is its matching member. */
export function shapeMatchesOf(snapshot: Snapshot, type: CodeSymbol): Relative[] {
  if ((type.kind !== 'interface' && type.kind !== 'type') || usesMethodSets(snapshot, type)) return [];
  const members = [type, ...declaredSupertypes(snapshot, type).map(({ symbol }) => symbol)]
    .flatMap((each) => snapshot.childrenOf(each))
    .filter(isMember);
  const required = members.filter(({ traits }) => !(traits & Trait.Optional));
  const hasAll = (holder: CodeSymbol): boolean => {
    const own = new Set(snapshot.childrenOf(holder).map(({ name }) => name));
    return required.every(({ name }) => own.has(name) || inheritedMemberNamed(snapshot, holder, name) !== undefined);
  };
  return members.flatMap((member) =>
    overridersOf(snapshot, member).flatMap(({ symbol, relation, via: holder, evidence }): Relative[] => {
      // A literal's plain values have no symbols, so one that is written for this very type need not show them all.
      const isWrittenFor = evidence !== 'inferred' && snapshot.parentOf(member) === type;
      if (relation !== 'satisfies' || !holder || !(isWrittenFor || hasAll(holder))) return [];
      const isNamed = isType(holder) || holder.kind === 'constant' || holder.kind === 'variable';
      return [{ symbol: holder, relation, via: isNamed ? undefined : symbol, evidence: 'inferred' }];
    }),
  );
}
