/** How architecture records appear in answers. Their words are the repository's or an author's, so they are quoted. */
import type { Issue } from '../../analysis/architecture/issues.js';
import type { ArchitectureRecord } from '../../analysis/architecture/model.js';
import type { Applicable, Reason } from '../../analysis/architecture/relevance.js';
import type { Data, Row } from '../report.js';
import { clipped, someOf } from '../wording.js';
import { asQuote } from './stored-text.js';

const MAX_REASONS = 3;
const MAX_NAMED_RECORDS = 6;

/** A file's name can hold anything. */
export function asName(name: string): string {
  return /^[\p{L}\p{N}_./#~@*+$-]+$/u.test(name) ? name : asQuote(name, 300);
}

/** The lines to read first: those of its decision, or else all. */
export function linesOf({ facts: { decision, document } }: ArchitectureRecord): readonly [number, number] {
  return decision ? [decision.startLine, decision.endLine] : [1, Math.max(document.lineCount, 1)];
}

export function standingOf({ type, status, binds, path, relations }: ArchitectureRecord): string {
  const successors = relations.flatMap(({ kind, other }) =>
    kind === 'superseded_by' && !binds ? asName(other.id) : [],
  );
  const replaced =
    successors.length === 0
      ? ''
      : `${status === 'superseded' ? '' : ', superseded'} by ${someOf(successors, MAX_REASONS)}`;
  if (type === 'overview' && status === 'unknown') return type;
  return `${type}, ${status}${replaced}${binds ? ', binds' : ''}${path === '' ? ', not in the repository' : ''}`;
}

export function recordLine(record: ArchitectureRecord): string {
  const { id, path, facts } = record;
  const place = `${asName(path)}:${linesOf(record).join('-')}`;
  const words = `${asQuote(facts.title)} [${standingOf(record)}]`;
  return id === path ? `${place} ${words}` : `${asName(id)} ${words}${path === '' ? '' : ` ${place}`}`;
}

export function recordData(record: ArchitectureRecord): Data {
  const { id, type, status, binds, path, components, facts, relations } = record;
  const [start, end] = path === '' ? [] : linesOf(record);
  const idsOf = (wanted: string): string[] => relations.flatMap(({ kind, other }) => (kind === wanted ? other.id : []));
  return {
    id,
    type,
    title: facts.title,
    status,
    status_text: facts.statusField?.text ?? null,
    binds,
    date: facts.date ?? null,
    file: path || null,
    start_line: start ?? null,
    end_line: end ?? null,
    components,
    supersedes: idsOf('supersedes'),
    superseded_by: idsOf('superseded_by'),
  };
}

function reasonText({ kind, subject, link }: Reason): string {
  const name = asName(clipped(subject, 200));
  const texts: Readonly<Record<Reason['kind'], string>> = {
    listed: `lists ${name}`,
    linked: `linked to ${name} by ${asQuote(link?.saved?.author ?? '', 60)}`,
    cited: `cited at ${asName(link?.path ?? '')}:${link?.line}`,
    named: `names ${name}`,
    component: `is about the component ${name}`,
    package: `is kept with ${name}`,
    supersedes: `supersedes ${name}`,
    amends: `amends ${name}`,
    everywhere: 'is a standard for all code',
    task: `shares the words ${asQuote(subject, 80)}`,
  };
  return `${texts[kind]}${link?.isGuess ? ' (a guess)' : ''}`;
}

export function whyOf({ reasons }: Applicable, limit = MAX_REASONS): string {
  return someOf(reasons.map(reasonText), limit);
}

export function reasonsData({ reasons }: Applicable): Data {
  return {
    why: reasons
      .slice(0, MAX_REASONS)
      .map(({ kind, subject, link }) => ({ kind, subject: clipped(subject, 200), is_guess: link?.isGuess ?? false })),
    reason_count: reasons.length,
  };
}

export function issueText({ kind, records, path, line, message, evidence = [] }: Issue): string {
  const names = records.map(({ id }) => asName(id));
  const isNamed = line === undefined && (kind === 'possible_conflict' || path === '' || records[0]?.id === path);
  const place = isNamed ? '' : `${asName(path)}${line === undefined ? '' : `:${line}`}`;
  const subject = [
    records[0]?.id === path && names.length === 1 && place ? '' : someOf(names, MAX_NAMED_RECORDS),
    place,
  ]
    .filter(Boolean)
    .join(' at ');
  const words = evidence.map((each) => asQuote(each, 200)).join(' and ');
  return `${subject}: ${message}${words && `: ${words}`}`;
}

export function issueRow(issue: Issue): Row {
  const { kind, records, path, line, message, evidence = [], signal, link } = issue;
  return {
    group: kind,
    text: issueText(issue),
    data: {
      kind,
      records: records.map(({ id }) => id),
      file: path || null,
      line: line ?? null,
      message,
      evidence,
      ...(signal && { signal }),
      ...(link && { link_id: link.id }),
    },
  };
}
