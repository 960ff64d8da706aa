/** A repository's permanent ids as one question sees them. Invariant: nothing of an excluded file gets past it. */
import type { Baseline } from '../../analysis/identity/baseline.js';
import { PERMANENT_ID, type Identified } from '../../analysis/identity/declaration.js';
import { pinOf, type SymbolPin } from '../../analysis/identity/pins.js';
import { historyOf, type Occurrence } from '../../analysis/identity/places.js';
import { reviewedLinksOf, type ReviewedLinks } from '../../analysis/identity/reviewed-links.js';
import { revisionOf } from '../../analysis/identity/revision.js';
import { baselineFor, identityOf } from '../../analysis/identity/sync.js';
import { recordsOf } from '../../analysis/records.js';
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Records } from '../../records/store.js';
import type { Fact } from '../../toolkit/report.js';
import { findSymbol, unquoted } from '../../toolkit/symbol-lookup.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { createFileRules } from '../../workspace/file-rules.js';
import { InputError } from '../../workspace/input-error.js';

export type Known =
  | { readonly isCurrent: true; readonly declaration: Identified }
  | { readonly isCurrent: false; readonly declaration: Occurrence };

export class Ledger {
  private constructor(
    readonly records: Records,
    readonly snapshot: Snapshot,
    readonly baseline: Baseline,
    readonly links: ReviewedLinks,
    readonly revision: string,
    readonly isShown: (path: string) => boolean,
  ) {}

  static async of({ project, snapshot, wait }: ToolContext): Promise<Ledger> {
    const records = recordsOf(project);
    const baseline = await wait((report) => baselineFor(project, snapshot, report));
    const [links, revision] = await Promise.all([reviewedLinksOf(records, baseline), revisionOf(project)]);
    const rules = createFileRules(project.view().config);
    return new Ledger(records, snapshot, baseline, links, revision, (path) => rules.isIndexed(path));
  }

  /** What a review must quote to show that it is of this very state. */
  get freshness(): Fact {
    const { revision, baseline } = this;
    return {
      text: `revision ${revision.slice(0, 12)}, indexed_at ${baseline.indexedAt}`,
      data: { available: true, revision, indexed_at: baseline.indexedAt },
    };
  }

  symbolOf({ locator }: Identified): CodeSymbol | undefined {
    return this.snapshot.symbolWithId(locator);
  }

  /** By id, the latest first, without the place where an id is now. */
  async earlierPlacesOf(ids: Iterable<string>): Promise<Map<string, Occurrence[]>> {
    const history = await historyOf(this.records, ids);
    const isEarlier = ({ id, locator, path }: Occurrence): boolean =>
      this.isShown(path) && locator !== this.baseline.withId(id)?.locator;
    return new Map([...history].map(([id, places]) => [id, places.filter(isEarlier)]));
  }

  /** Those that are gone only because their file has been excluded. */
  async excludedAmong(ids: readonly string[]): Promise<Set<string>> {
    const history = await historyOf(
      this.records,
      ids.filter((id) => !this.baseline.withId(id)),
    );
    return new Set([...history].flatMap(([id, [last]]) => (last && !this.isShown(last.path) ? id : [])));
  }

  /** A permanent id, which may be retired, or a current symbol in any spelling. It follows no reviewed link. */
  async find(input: string): Promise<Known> {
    const written = unquoted(input);
    if (!PERMANENT_ID.test(written)) {
      const { symbol } = findSymbol(this.snapshot, written);
      return { isCurrent: true, declaration: identityOf(this.baseline, this.snapshot, symbol) };
    }
    const current = this.baseline.withId(written);
    if (current) return { isCurrent: true, declaration: current };
    const [last] = (await this.earlierPlacesOf([written])).get(written) ?? [];
    if (last?.isLatest) return { isCurrent: false, declaration: last };
    throw new InputError('unknown_symbol', `No symbol of this repository has the permanent id ${written}.`);
  }

  /** As `find`, for what must exist now. It follows reviewed links. */
  async findCurrent(input: string): Promise<Identified> {
    const { isCurrent, declaration } = await this.find(input);
    const found = isCurrent ? declaration : this.links.follow(declaration.id);
    if (found) return found;
    const cause = `${declaration.id} was ${declaration.locator}, which has gone`;
    throw new InputError('retired_symbol', `${cause}; code_identities shows what it may have become.`);
  }

  /** A symbol's own id, and the retired ones that people have said it was. */
  async idsOf(input: string): Promise<string[]> {
    const { id } = (await this.find(input)).declaration;
    return this.links.aliasesOf(this.links.follow(id)?.id ?? id);
  }

  pinOf(known: Known): SymbolPin {
    return pinOf(known.declaration, known.isCurrent ? this.revision : known.declaration.revision);
  }
}
