/** The answers that are one list: of records, of issues and of proposals. */
import { ISSUE_KINDS, issuesOf } from '../../../analysis/architecture/issues.js';
import type { ArchitectureRecord } from '../../../analysis/architecture/model.js';
import type { Proposal } from '../../../analysis/architecture/saved.js';
import { matchesOf } from '../../../analysis/architecture/search.js';
import { groupedBy } from '../../../facts/grouping.js';
import { squeezed } from '../../../search/words.js';
import { detail, section, type Data, type Part, type Row } from '../../../toolkit/report.js';
import { asName, issueRow, recordData, recordLine } from '../../../toolkit/rows/record-rows.js';
import { asQuote, QUOTED_DATA } from '../../../toolkit/rows/stored-text.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { counted, quoted, someOf } from '../../../toolkit/wording.js';
import { InputError } from '../../../workspace/input-error.js';
import { allCodeLinks, findRecord, gapsOf, libraryOf, recordsNamed } from './library.js';

type Asked<Name extends string> = Readonly<Partial<Record<Name, string | undefined>>>;

function ranked(records: readonly ArchitectureRecord[], query: string | undefined): readonly ArchitectureRecord[] {
  return query === undefined ? records : matchesOf(records, query).map(({ record }) => record);
}

export async function searchReport(
  {
    query,
    type,
    status,
    component,
    binding_only,
  }: Asked<'query' | 'type' | 'status' | 'component'> & { readonly binding_only?: boolean | undefined },
  context: ToolContext,
): Promise<Part[]> {
  const library = await libraryOf(context);
  const all = [...library.catalog.records, ...library.proposals];
  const named = query === undefined ? [] : recordsNamed(library, query);
  const isId = named.length > 0 && /\d|\//.test(query ?? '');
  const found = [...new Set([...named, ...(isId ? [] : ranked(all, query))])].filter(
    (record) =>
      (!binding_only || record.binds) &&
      (type ?? record.type) === record.type &&
      (status ?? record.status) === record.status &&
      (component === undefined || record.components.some((name) => squeezed(name) === squeezed(component))),
  );
  const heading = `records: ${found.length}, of which ${found.filter(({ binds }) => binds).length} in force`;
  const rowOf = (record: ArchitectureRecord): Row => ({ text: recordLine(record), data: recordData(record) });
  const rows = section('records', heading, found, rowOf, `records: none of ${all.length} matches`);
  return [
    { name: 'records', sections: [rows], ...(query !== undefined && { defaultLimit: 20 }) },
    ...gapsOf(library),
    ...(found.length > 0 ? [QUOTED_DATA] : []),
  ];
}

export async function issuesReport({ kind, record }: Asked<'kind' | 'record'>, context: ToolContext): Promise<Part[]> {
  if (kind !== undefined && !ISSUE_KINDS.some((each) => each === kind))
    throw new InputError(
      'invalid_argument',
      `No issue is of the kind ${quoted(kind)}; use one of ${ISSUE_KINDS.join(', ')}.`,
    );
  const library = await libraryOf(context);
  const { catalog, saved, proposals } = library;
  const subject = record === undefined ? undefined : findRecord(library, record);
  const issues = issuesOf(catalog, saved, await allCodeLinks(library, context), proposals).filter(
    (issue) => (kind ?? issue.kind) === issue.kind && (!subject || issue.records.includes(subject)),
  );
  const counts = [...groupedBy(issues, (issue) => issue.kind)].map(([name, { length }]) => [name, length] as const);
  const among = `in ${counted(catalog.records.length, 'record')}`;
  const notes = [
    issues.some((issue) => issue.kind === 'unknown_status' && !issue.evidence) &&
      'if a record without a status is accepted here, set architecture.default_status in .sextant.yaml',
    issues.some(({ link }) => link) && 'a person removes a link with: sextant architecture unlink ID',
    catalog.passedOver.length > 0 &&
      `not taken for records, with no number, status or decision: ${someOf(catalog.passedOver.map(asName), 3)}`,
    catalog.records.length > 1 && 'conflicts are looked for in titles and opening sentences only',
  ];
  return [
    detail('', { record_count: catalog.records.length, by_kind: Object.fromEntries(counts) }),
    {
      name: 'issues',
      sections: [section('issues', `issues ${among}: ${issues.length}`, issues, issueRow, `no issues ${among}`)],
    },
    ...gapsOf(library),
    ...notes.flatMap((note) => (note ? detail(`note: ${note}`, {}) : [])),
    detail('', { passed_over: catalog.passedOver.slice(0, 20) }),
    ...(issues.length > 0 ? [QUOTED_DATA] : []),
  ];
}

export function proposalData({ row: { state, author, client, created_at, closed_at, path } }: Proposal): Data {
  return { state, author, client, created_at, closed_at, written_to: path };
}

export function proposalText({ row: { state, author, created_at, path } }: Proposal): string {
  return `by ${asQuote(author, 60)} on ${created_at.slice(0, 10)}, ${state}${path === null ? '' : ` to ${asName(path)}`}`;
}

export async function proposalsReport(
  { query, state = 'open' }: Asked<'query' | 'state'>,
  context: ToolContext,
): Promise<Part[]> {
  const { proposals, problem } = (await libraryOf(context)).saved;
  const wanted = new Map(
    proposals.flatMap((each) => (state === 'all' || each.row.state === state ? [[each.record, each] as const] : [])),
  );
  const found = ranked([...wanted.keys()], query).flatMap((record) => wanted.get(record) ?? []);
  const rowOf = (proposal: Proposal): Row => ({
    text: `${recordLine(proposal.record)} ${proposalText(proposal)}`,
    data: { ...recordData(proposal.record), ...proposalData(proposal) },
  });
  const none = `proposals: none${proposals.length > 0 ? ` of ${proposals.length} matches` : ''}`;
  return [
    {
      name: 'proposals',
      sections: [section('proposals', `proposals (drafts, never decisions): ${found.length}`, found, rowOf, none)],
    },
    ...(problem === undefined ? [] : [{ state: 'unavailable', note: problem } as const]),
    ...(found.length > 0 ? [QUOTED_DATA] : []),
  ];
}
