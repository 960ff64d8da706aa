/** Sites that might mean a symbol. They are never mixed with those that do. */
import type { Breakage } from '../../../analysis/broken/breakage.js';
import { isMember } from '../../../graph/hierarchy.js';
import { siteKey, type CodeSymbol, type Edge, type UnresolvedSite } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { section, type Row, type Section } from '../../../toolkit/report.js';
import { GAP_WORDING, productionFirst, siteRow, spreadOf, unresolvedRow } from '../../../toolkit/rows/site-rows.js';

/** Enough to judge whether the rest are worth asking for. */
export const POSSIBLE_PREVIEW = 10;
const UNLIKELY_PREVIEW = 3;

/** A member of an unknown value is seldom a function of some module, and often a method. */
export function possiblePreviewFor(symbol: CodeSymbol): number {
  return isMember(symbol) ? POSSIBLE_PREVIEW : UNLIKELY_PREVIEW;
}

/** The sites that miss what a symbol was at git HEAD get a list of their own, and are not repeated as possible. */
export function apartFromOldName(
  breakage: Breakage,
  symbol: CodeSymbol,
  sites: readonly UnresolvedSite[],
): { isRenamed: boolean; unresolved: readonly UnresolvedSite[] } {
  const predecessors = breakage.predecessorsOf(symbol).map((removal) => breakage.leftoversOf(removal));
  if (predecessors.length === 0) return { isRenamed: false, unresolved: sites };
  const listed = new Set(predecessors.flatMap(({ broken, possible }) => [...broken, ...possible]).map(siteKey));
  return { isRenamed: true, unresolved: sites.filter((site) => !listed.has(siteKey(site))) };
}

export function possibleSections<Guess extends { readonly edge: Edge }>(
  snapshot: Snapshot,
  key: string,
  guesses: readonly Guess[],
  guessRow: (guess: Guess) => Row,
  sites: readonly UnresolvedSite[],
): Section[] {
  if (guesses.length + sites.length === 0) return [section(key, '', guesses, guessRow)];
  const unresolved = sites.filter(({ reason }) => reason !== 'external');
  const external = sites.filter(({ reason }) => reason === 'external');
  const isUnknown = unresolved.some(({ reason }) => reason === 'unknown-receiver');
  const why = isUnknown ? `same name, ${GAP_WORDING['unknown-receiver']}` : 'same name, unresolved';
  const listOf = (cause: string, listed: readonly UnresolvedSite[], rowOf: (site: UnresolvedSite) => Row): Section => {
    const inTests = listed.filter(({ source }) => source.isTest).length;
    const heading = `possible (${cause}): ${spreadOf(listed)}${inTests > 0 ? `, ${inTests} in tests` : ''}`;
    return section(
      key,
      heading,
      productionFirst(listed, (site) => site),
      rowOf,
    );
  };
  return [
    section(
      key,
      `guessed: ${spreadOf(guesses.map(({ edge }) => edge))}`,
      productionFirst(guesses, ({ edge }) => edge),
      guessRow,
    ),
    listOf(why, unresolved, (site) => unresolvedRow(snapshot, site)),
    listOf(`same name, ${GAP_WORDING.external}`, external, (site) =>
      siteRow(snapshot, site, [], { reason: site.reason }),
    ),
  ];
}
