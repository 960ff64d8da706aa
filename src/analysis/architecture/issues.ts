/** What is wrong with the records, or between them and the code. */
import { groupedBy } from '../../facts/grouping.js';
import type { LinkRow } from '../../records/architecture.js';
import { folderOf } from '../../workspace/paths.js';
import { successorsOf, type Catalog } from './catalog.js';
import type { CodeLinks } from './code-links.js';
import { conflictsOf, type Conflict } from './conflicts.js';
import { chainOf, isRetired, relatedBy, type ArchitectureRecord } from './model.js';
import { recordOfLink, type Saved } from './saved.js';

/** The gravest first. */
export const ISSUE_KINDS = [
  'possible_conflict',
  'supersession_cycle',
  'stale_status',
  'dangling_reference',
  'missing_successor',
  'missing_code',
  'retired_in_code',
  'orphaned_link',
  'duplicate_id',
  'unreadable',
  'unknown_status',
] as const;

export interface Issue {
  readonly kind: (typeof ISSUE_KINDS)[number];
  readonly records: readonly ArchitectureRecord[];
  /** Where to look. */
  readonly path: string;
  readonly line?: number | undefined;
  /** Sextant's own words, which hold no text of a record. */
  readonly message: string;
  /** The records' words. */
  readonly evidence?: readonly string[] | undefined;
  readonly signal?: Conflict['signal'] | undefined;
  readonly link?: LinkRow | undefined;
}

const SIGNALS: Readonly<Record<Conflict['signal'], string>> = {
  declared: 'one says that it conflicts with the other',
  cycle: 'each supersedes the other',
  opposed: 'one takes up what the other rules out',
  rival_choices: 'they choose different things for one purpose',
  same_subject: 'they have the same subject, and neither supersedes the other',
};

export function conflictIssuesOf(catalog: Catalog): Issue[] {
  return conflictsOf(catalog).map(({ signal, records, evidence }) => ({
    kind: 'possible_conflict',
    records,
    path: records[0].path,
    message: `both are in force, and ${SIGNALS[signal]}`,
    evidence,
    signal,
  }));
}

function statusIssuesOf(record: ArchitectureRecord, { records }: Catalog): Issue[] {
  const { path, status, type, facts } = record;
  const issue = (kind: Issue['kind'], message: string, others: readonly ArchitectureRecord[] = []): Issue[] => [
    {
      kind,
      records: [record, ...others],
      path,
      line: facts.statusField?.line,
      message,
      evidence: facts.statusField && [facts.statusField.text],
    },
  ];
  const cycle = chainOf(record, 'supersedes').filter((other) => chainOf(other, 'supersedes').includes(record));
  if (cycle.length > 0) {
    const isFirst = records.find((each) => cycle.includes(each)) === record;
    return isFirst
      ? issue(
          'supersession_cycle',
          'they supersede each other',
          cycle.filter((other) => other !== record),
        )
      : [];
  }
  const successors = successorsOf(record);
  if (successors.length > 0 && (status === 'accepted' || status === 'active'))
    return issue('stale_status', 'the first is superseded, and its status does not say so', successors);
  if (status === 'unknown' && type !== 'overview')
    return issue(
      'unknown_status',
      `${facts.statusField ? 'its status is not understood' : 'it states no status'}, so it does not bind`,
    );
  if (status !== 'superseded' && status !== 'partly_superseded') return [];
  const named = [
    ...relatedBy(record, 'superseded_by'),
    ...(status === 'superseded' ? [] : relatedBy(record, 'amended_by')),
  ];
  if (named.length === 0)
    return facts.relations.some(({ kind }) => kind === 'superseded_by')
      ? []
      : issue('missing_successor', 'it is superseded, and no record is named in its place');
  const isAhead = named.every(
    (other) => other.status === 'proposed' || other.status === 'draft' || other.status === 'rejected',
  );
  return isAhead
    ? issue('missing_successor', 'the first is superseded by a record that has not been accepted', named)
    : [];
}

function codeIssuesOf(record: ArchitectureRecord, code: CodeLinks): Issue[] {
  return code.of(record).flatMap(({ kind, source, path, line, saved, isGuess }): Issue[] => {
    if (kind === 'missing' && (saved || !isRetired(record))) {
      const message = saved ? `the code of ${saved.id} is not there` : 'it lists code that is not there';
      return [
        {
          kind: 'missing_code',
          records: [record],
          path: record.path,
          line: line || undefined,
          message,
          evidence: [path],
          link: saved,
        },
      ];
    }
    if (source !== 'cited' || isGuess || !isRetired(record)) return [];
    const current = chainOf(record, 'superseded_by').filter(({ binds }) => binds);
    return [
      {
        kind: 'retired_in_code',
        records: [record, ...current],
        path,
        line,
        message: 'a comment cites a record that is not in force',
      },
    ];
  });
}

export function issuesOf(
  catalog: Catalog,
  saved: Saved,
  code: CodeLinks,
  proposals: readonly ArchitectureRecord[],
): Issue[] {
  const { records, looseEnds, unread } = catalog;
  const numbered = records.filter(({ number }) => number !== undefined);
  const twins = [
    ...groupedBy(numbered, ({ path, label }) => `${folderOf(path)} ${label.replace(/-0+(?=\d+$)/, '-')}`).values(),
  ];
  const issues = [
    ...conflictIssuesOf(catalog),
    ...records.flatMap((record) => statusIssuesOf(record, catalog)),
    ...[...records, ...proposals].flatMap((record) => codeIssuesOf(record, code)),
    ...looseEnds.map(({ record, stated: { kind, line, target, label }, candidates }): Issue => ({
      kind: 'dangling_reference',
      records: [record, ...candidates],
      path: record.path,
      line,
      message: `what it names under ${kind} ${candidates.length > 0 ? 'could be several records' : 'is no record'}`,
      evidence: [target ?? label ?? ''],
    })),
    ...twins.flatMap((same): Issue[] =>
      same.length > 1
        ? [{ kind: 'duplicate_id', records: same, path: same[0]?.path ?? '', message: 'they have one number' }]
        : [],
    ),
    ...saved.links.flatMap((link): Issue[] =>
      recordOfLink(link, catalog, saved)
        ? []
        : [
            {
              kind: 'orphaned_link',
              records: [],
              path: link.record,
              message: `the record of ${link.id} is not there`,
              evidence: [link.place],
              link,
            },
          ],
    ),
    ...unread.map(({ path, problem }): Issue => ({
      kind: 'unreadable',
      records: [],
      path,
      message: `it was not read: ${problem}`,
    })),
  ];
  return issues.sort((a, b) => ISSUE_KINDS.indexOf(a.kind) - ISSUE_KINDS.indexOf(b.kind));
}
