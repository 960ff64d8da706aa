/** What extends, implements or overrides a symbol, and what it extends, implements or overrides. */
import { shapeMatchesOf } from '../../../analysis/shapes.js';
import { possibleSitesOf } from '../../../graph/calls.js';
import {
  isMember,
  isType,
  overriddenBy,
  overridersOf,
  subtypesOf,
  supertypesOf,
  usesMethodSets,
  type Relative,
} from '../../../graph/hierarchy.js';
import { compareSymbols, type CodeSymbol } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { section, type Notice, type Row, type Section } from '../../../toolkit/report.js';
import { spreadOf, unresolvedRow } from '../../../toolkit/rows/site-rows.js';
import type { Subject } from '../../../toolkit/symbol-lookup.js';
import { labelOf, labelsOf, placeOf, symbolData } from '../../../toolkit/rows/symbol-rows.js';
import { externalBasesOf } from '../../../toolkit/unnamed-uses.js';
import { someOf, tagsOf } from '../../../toolkit/wording.js';

export interface Relatives {
  readonly above: Section;
  /** Production code, then tests. */
  readonly below: readonly Section[];
  readonly possible: readonly Section[];
}

function relativeRow({ symbol, relation, via, evidence }: Relative): Row {
  // For a member, `via` is the type that has it, which is worth saying only where that type inherits it.
  const through = via && !(isMember(symbol) && symbol.container.split('.').at(-1) === via.name) ? via : undefined;
  const how = isMember(symbol)
    ? []
    : [relation, ...(symbol.kind === 'interface' && relation === 'extends' ? ['interface'] : [])];
  const marks = [...how, ...(through ? [`via ${labelOf(through)}`] : []), ...labelsOf(symbol)];
  return {
    text: `  ${labelOf(symbol)}  ${placeOf(symbol)}${tagsOf(evidence === 'inferred' ? [...marks, 'guess'] : marks)}`,
    data: { ...symbolData(symbol), relation, ...(through && { via: through.id }), evidence },
  };
}

function distinct(relatives: readonly Relative[]): Relative[] {
  const seen = new Set<CodeSymbol>();
  return relatives.filter(({ symbol }) => seen.size < seen.add(symbol).size);
}

/** Where types satisfy an interface by their methods, one whose methods all come from dependencies cannot be matched. */
export function unknownMethodsNotices(snapshot: Snapshot, type: CodeSymbol): Notice[] {
  if (type.kind !== 'interface' || type.file.header.packageName === '' || usesMethodSets(snapshot, type)) return [];
  const bases = externalBasesOf(snapshot, type);
  const note = `its methods come from dependencies (${someOf(bases, 3)}), so the types that satisfy it cannot be known`;
  return bases.length > 0 ? [{ state: 'unconfirmed', note }] : [];
}

export function relativesOfSubject(snapshot: Snapshot, { symbol, declarations }: Subject, whenNone = ''): Relatives {
  const related = distinct(
    declarations.flatMap((each) => (isMember(each) ? overriddenBy : supertypesOf)(snapshot, each)),
  );
  // An interface's method satisfies another only inside some struct that embeds it, which is beside the point here.
  const isRequirement = isMember(symbol) && snapshot.parentOf(symbol)?.kind === 'interface';
  const declared = related.filter(({ relation }) => relation !== 'satisfies');
  const satisfied = related
    .filter(({ relation }) => relation === 'satisfies' && !isRequirement)
    .map((relative) => ({ relative, uses: snapshot.referringFileCount(relative.symbol) }))
    .sort((a, b) => b.uses - a.uses);
  const above = [...declared, ...satisfied.map(({ relative }) => relative)];
  const below = distinct([
    ...declarations.flatMap((each) => (isMember(each) ? overridersOf : subtypesOf)(snapshot, each)),
    ...declarations.flatMap((each) => shapeMatchesOf(snapshot, each)),
  ]);
  const distance = ({ symbol: each, via }: Relative): number => (via && isType(each) ? 1 : 0);
  below.sort((a, b) => distance(a) - distance(b) || compareSymbols(a.symbol, b.symbol));
  const guesses = below.filter(({ evidence }) => evidence === 'inferred');
  const certain = below.filter(({ evidence }) => evidence !== 'inferred');
  const production = certain.filter((relative) => !relative.symbol.isTest);
  const tests = certain.filter((relative) => relative.symbol.isTest);
  const type = isMember(symbol) ? snapshot.parentOf(symbol) : symbol;
  const unresolved = (type ? possibleSitesOf(snapshot, type) : []).filter(
    ({ kind }) => kind === 'extends' || kind === 'implements',
  );
  const doubt = tests.length > 0 ? 'none outside tests' : guesses.length + unresolved.length > 0 ? 'none resolved' : '';
  const none = whenNone && doubt ? `implementations: ${doubt}` : whenNone;
  const title = isMember(symbol) ? 'overrides or implements' : 'supertypes';
  return {
    above: section('supertypes', `${title}: ${above.length}`, above, relativeRow),
    below: [
      section('implementations', `implementations: ${production.length}`, production, relativeRow, none),
      section('test_implementations', `test implementations: ${tests.length}`, tests, relativeRow),
    ],
    possible: [
      section('possible_implementations', `guessed from method names: ${guesses.length}`, guesses, relativeRow),
      section('possible_implementations', `possible (unresolved base): ${spreadOf(unresolved)}`, unresolved, (site) =>
        unresolvedRow(snapshot, site),
      ),
    ],
  };
}
