/** The references that a change broke: they name nothing after it, and were not broken before it. */
import { groupedBy } from '../../../facts/grouping.js';
import { isLink, type Row } from '../../../graph/link-table.js';
import { siteKey, type SitePlace, type UnresolvedSite } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { languageNamed } from '../../../languages/index.js';
import type { BrokenSite } from '../../broken/breakage.js';
import { inOrder, leftoversOf } from '../../broken/leftovers.js';
import { isMiss, isProvedBroken } from '../../broken/proof.js';
import { removalsOf, type Removal } from '../../broken/removals.js';
import type { Change } from '../model.js';
import { relinkedPaths } from '../relinked.js';
import { callsOfLostOverloads } from './lost-overloads.js';

export interface BrokenReferences {
  readonly removals: readonly Removal[];
  readonly broken: readonly BrokenSite[];
  /** They spell a removed name and it is not known what they mean, or they now reach what it overrode. */
  readonly possible: readonly BrokenSite[];
}

const MISSES: ReadonlySet<UnresolvedSite['reason']> = new Set([
  'missing-export',
  'missing-module',
  'unbound-name',
  'no-such-member',
]);

function isMissedRow(row: Row): boolean {
  return !isLink(row) && MISSES.has(row.reason);
}

/** The sites of one file before the change, by name and by the text of their line, which outlasts a move. */
class FormerSites {
  readonly #byName;

  constructor(
    private readonly before: Snapshot,
    private readonly path: string,
  ) {
    this.#byName = groupedBy(before.files.get(path)?.links.allRows() ?? [], ({ name }) => name);
  }

  /** A line such as `a.size = size` has two sites of one name, so the place in the line counts too. */
  stateOf({ name, column }: SitePlace, text: string): 'linked' | 'missed' | 'other' {
    const marked = (line: string, at: number): string => `${line.slice(0, at - 1)}\0${line.slice(at - 1)}`.trim();
    const wanted = marked(text, column);
    const rows = (this.#byName.get(name) ?? []).filter(
      (row) => marked(this.before.linesOf(this.path)[row.line - 1] ?? '', row.column) === wanted,
    );
    if (rows.some(isMissedRow)) return 'missed';
    return rows.some(isLink) ? 'linked' : 'other';
  }
}

function missesIn(snapshot: Snapshot, path: string): readonly UnresolvedSite[] {
  // Rows cost far less than sites, and most files miss nothing.
  const hasMiss = snapshot.files.get(path)?.links.allRows().some(isMissedRow);
  return hasMiss ? snapshot.unresolvedIn(path).filter(isMiss) : [];
}

/** The names that are gone, each with what it probably became. */
export function removalsIn({ before, after, files }: Change): Removal[] {
  const paths = [
    ...new Set(files.filter(({ status }) => status !== 'named').flatMap(({ path, oldPath = path }) => [oldPath, path])),
  ];
  return removalsOf(
    after,
    paths.map((path) => ({ path, before: before.symbolsIn(path) })),
  );
}

export function brokenBy(change: Change): BrokenReferences {
  const { before, after, files } = change;
  const oldPaths = new Map(files.map(({ path, oldPath = path }) => [path, oldPath]));
  const removals = removalsIn(change);
  const formers = new Map<string, FormerSites>();
  const stateOf = (site: SitePlace): ReturnType<FormerSites['stateOf']> => {
    const { file } = site.source;
    const former = formers.get(file.path) ?? new FormerSites(before, oldPaths.get(file.path) ?? file.path);
    formers.set(file.path, former);
    return former.stateOf(site, after.linesOf(file.path)[site.line - 1] ?? '');
  };

  const causes = new Map<string, Removal>();
  const broken: SitePlace[] = [];
  const possible: SitePlace[] = [];
  // A symbol says more than its file, so it comes later and has the last word.
  for (const removal of removals.toSorted((a, b) => Math.sign(a.former.parent + 1) - Math.sign(b.former.parent + 1))) {
    const leftovers = leftoversOf(after, removal, removals);
    const sure = leftovers.broken.filter((site) => stateOf(site) !== 'missed');
    const isMoved = removal.successor?.name === removal.former.name;
    const unsure = isMoved ? [] : [...leftovers.rerouted, ...leftovers.possible];
    for (const site of unsure) if (!causes.has(siteKey(site))) causes.set(siteKey(site), removal);
    for (const site of sure) causes.set(siteKey(site), removal);
    broken.push(...sure);
    possible.push(...unsure);
  }
  for (const { removal, site, isBroken } of callsOfLostOverloads(change)) {
    causes.set(siteKey(site), removal);
    (isBroken ? broken : possible).push(site);
  }
  // A name can also be lost with an export or an import, and new code can name what never was.
  for (const site of relinkedPaths(change).flatMap((path) => missesIn(after, path))) {
    const state = stateOf(site);
    if (state === 'linked' || (state === 'other' && isProvedBroken(after, site))) broken.push(site);
  }

  // A namespace that no file declares any more passes for a dependency's.
  for (const path of relinkedPaths(change)) {
    const family = after.files.get(path)?.info.family;
    if (family === undefined || !languageNamed(family).rules.dependsByUse) continue;
    broken.push(...after.externalIn(path).filter((site) => site.kind === 'binds' && stateOf(site) === 'linked'));
  }

  const lineOf = ({ source, line }: SitePlace): string => `${source.file.path}:${line}`;
  const importLines = new Set(broken.filter(({ kind }) => kind === 'imports').map(lineOf));
  const brokenPlaces = new Set(broken.map(siteKey));
  const withCause = (site: SitePlace): BrokenSite => ({ site, removal: causes.get(siteKey(site)) });
  return {
    removals,
    // A broken import stands for the names that it binds.
    broken: inOrder(broken.filter((site) => site.kind === 'imports' || !importLines.has(lineOf(site)))).map(withCause),
    possible: inOrder(possible.filter((site) => !brokenPlaces.has(siteKey(site)))).map(withCause),
  };
}
