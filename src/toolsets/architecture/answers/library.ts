/** What the architecture tools answer from, and how an argument names a record. */
import { catalogOf, type Catalog } from '../../../analysis/architecture/catalog.js';
import { allCitations } from '../../../analysis/architecture/citations.js';
import { CodeLinks } from '../../../analysis/architecture/code-links.js';
import type { ArchitectureRecord } from '../../../analysis/architecture/model.js';
import { openProposalsOf, savedOf, type Saved } from '../../../analysis/architecture/saved.js';
import { matchesOf } from '../../../analysis/architecture/search.js';
import type { Notice } from '../../../toolkit/report.js';
import { asName } from '../../../toolkit/rows/record-rows.js';
import { unquoted } from '../../../toolkit/symbol-lookup.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { counted, quoted, someOf } from '../../../toolkit/wording.js';
import { InputError } from '../../../workspace/input-error.js';

export interface Library {
  readonly catalog: Catalog;
  readonly saved: Saved;
  /** Those that are open. */
  readonly proposals: readonly ArchitectureRecord[];
}

const MAX_NAMED = 5;

export async function libraryOf({ project, snapshot, wait }: ToolContext): Promise<Library> {
  const catalog = await wait((report) => catalogOf(project, snapshot, report));
  const saved = await savedOf(project, snapshot, catalog);
  return { catalog, saved, proposals: openProposalsOf(saved) };
}

export async function allCodeLinks(
  { catalog, saved }: Library,
  { project, snapshot, wait }: ToolContext,
): Promise<CodeLinks> {
  const citations = catalog.records.length > 0 ? await wait((report) => allCitations(project, snapshot, report)) : [];
  return new CodeLinks(project, snapshot, catalog, saved, citations);
}

export function recordsNamed({ catalog, saved }: Library, input: string): ArchitectureRecord[] {
  const written = unquoted(input);
  const proposal = saved.proposals.find(({ row }) => row.id === written.toLowerCase());
  return proposal ? [proposal.record] : catalog.finder.named(written);
}

export function findRecord(library: Library, written: string): ArchitectureRecord {
  const found = recordsNamed(library, written);
  const idsOf = (records: readonly ArchitectureRecord[]): string =>
    someOf(
      records.map(({ id }) => asName(id)),
      MAX_NAMED,
    );
  if (found.length === 1) return found[0] as ArchitectureRecord;
  if (found.length > 1)
    throw new InputError(
      'ambiguous_record',
      `${quoted(written)} names ${found.length} records; use one of ${idsOf(found)}.`,
    );
  const alike = matchesOf(library.catalog.records, written).flatMap(({ record, isOnSubject }) =>
    isOnSubject ? record : [],
  );
  const remedy = alike.length > 0 ? `did you mean ${idsOf(alike)}?` : 'architecture_search lists them.';
  throw new InputError(
    'unknown_record',
    `No architecture record is named ${quoted(written)}; ${library.saved.problem ?? remedy}`,
  );
}

/** What the answer could not take into account. */
export function gapsOf({ catalog: { records, unread }, saved: { problem } }: Library): Notice[] {
  const notices: Notice[] = [];
  if (records.length + unread.length === 0)
    notices.push({
      note: 'no architecture records found; name their folders under "architecture" in .sextant.yaml if there are some',
    });
  if (unread.length > 0)
    notices.push({
      state: 'partial',
      note: `${counted(unread.length, 'file')} not read: ${someOf(
        unread.map(({ path }) => asName(path)),
        3,
      )}`,
    });
  if (problem !== undefined)
    notices.push({ state: 'unavailable', note: `proposals and saved links are left out: ${problem}` });
  return notices;
}
