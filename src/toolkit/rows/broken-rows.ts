/** How broken sites, and the symbols that they miss, appear in an answer. */
import type { BrokenSite } from '../../analysis/broken/breakage.js';
import type { Leftovers, Removal } from '../../analysis/broken/removals.js';
import type { SitePlace, UnresolvedSite } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { section, type Data, type Notice, type Row, type Section } from '../report.js';
import { GAP_WORDING, productionFirst, siteRow, spreadOf, unresolvedRow } from './site-rows.js';
import { declarationOf, labelOf, packagedLabelOf, placeOf, signedData } from './symbol-rows.js';
import { counted, someOf } from '../wording.js';

function hasReason(site: SitePlace): site is UnresolvedSite {
  return 'reason' in site;
}

export function fateOf({ former, successor }: Removal): string {
  if (!successor) return 'removed';
  return `probably ${successor.name === former.name || former.kind === 'module' ? 'moved' : 'renamed'} to ${successor.id}`;
}

export function removalLine(removal: Removal): string {
  const { former } = removal;
  const what =
    former.kind === 'module'
      ? `${former.id}  file`
      : `${labelOf(former)}  ${placeOf(former)}  ${declarationOf(former)}`;
  return `${what}  [at git HEAD; since ${fateOf(removal)}]`;
}

export function removalData({ former, successor }: Removal): Data {
  return { ...signedData(former), ...(successor && { probably_became: successor.id }) };
}

/** Says so before the list does, which a budget may cut. */
export function brokenNotices(broken: readonly BrokenSite[]): Notice[] {
  const names = [...new Set(broken.map(({ site }) => site.name))];
  const note = `${counted(broken.length, 'site here names', 'sites here name')} what does not exist: ${someOf(names, 3)}`;
  return broken.length > 0 ? [{ state: 'broken', note }] : [];
}

/** The broken sites of one symbol or file, each with what it misses. */
export function brokenSection(snapshot: Snapshot, key: string, title: string, broken: readonly BrokenSite[]): Section {
  return section(key, `${title}: ${broken.length}`, broken, ({ site, removal }) => {
    const cause = removal ? fateOf(removal) : hasReason(site) ? GAP_WORDING[site.reason] : 'not found';
    return siteRow(snapshot, site, [`${site.name}: ${cause}`], {
      name: site.name,
      ...(hasReason(site) && { reason: site.reason }),
      ...(removal && { was: removal.former.id }),
      ...(removal?.successor && { probably_became: removal.successor.id }),
    });
  });
}

/** The sites that still use an old name, the surest first. */
export function leftoverSections(
  snapshot: Snapshot,
  name: string,
  { broken, rerouted, possible }: Leftovers,
): Section[] {
  const brokenRow = (site: SitePlace): Row =>
    siteRow(snapshot, site, [], { use: site.kind, ...(hasReason(site) && { reason: site.reason }) });
  const possibleRow = (site: SitePlace): Row =>
    hasReason(site) ? unresolvedRow(snapshot, site) : siteRow(snapshot, site, ['in the text, not linked']);
  const ranked = <Site extends SitePlace>(sites: readonly Site[]): Site[] => productionFirst(sites, (site) => site);
  return [
    section('broken', `broken uses of ${name}: ${spreadOf(broken)}`, ranked(broken), brokenRow),
    section(
      'rerouted',
      `may have reached ${name}, and no longer can: ${spreadOf(rerouted)}`,
      ranked(rerouted),
      (edge) => siteRow(snapshot, edge, [`now ${packagedLabelOf(edge.target)}`], { now: edge.target.id }),
    ),
    section('possibly_broken', `possible uses of ${name}: ${spreadOf(possible)}`, ranked(possible), possibleRow),
  ];
}
