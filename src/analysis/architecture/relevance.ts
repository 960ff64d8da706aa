/** Which records bear on a piece of work, and why. */
import type { CodeSymbol } from '../../graph/model.js';
import { squeezed } from '../../search/words.js';
import { covers, SOURCES, targetOf, type CodeLink, type CodeLinks } from './code-links.js';
import { chainOf, relatedBy, type ArchitectureRecord } from './model.js';
import { matchesOf } from './search.js';

export interface Work {
  /** Files that are worked on as a whole. They need not exist yet. */
  readonly files: readonly string[];
  readonly symbols: readonly CodeSymbol[];
  readonly components: readonly string[];
  readonly task: string;
}

/** The strongest first. */
export const REASONS = [...SOURCES, 'component', 'supersedes', 'amends', 'task', 'package', 'everywhere'] as const;

export interface Reason {
  readonly kind: (typeof REASONS)[number];
  /** The place, the component, the folder, the other record or the words. */
  readonly subject: string;
  readonly link?: CodeLink | undefined;
}

export interface Applicable {
  readonly record: ArchitectureRecord;
  readonly reasons: readonly Reason[];
}

// Words are a weak reason, so only the few best matches count.
const MAX_BY_TASK = 5;
const MIN_SHARE_OF_BEST = 0.4;

export function pathsOf({ files, symbols }: Work): string[] {
  return [...new Set([...files, ...symbols.map(({ file }) => file.path)])];
}

function isNested(a: CodeSymbol, b: CodeSymbol): boolean {
  const holds = (outer: CodeSymbol, inner: CodeSymbol): boolean =>
    `${inner.qualifiedName}.`.startsWith(`${outer.qualifiedName}.`);
  return a.file.path === b.file.path && (a.kind === 'module' || b.kind === 'module' || holds(a, b) || holds(b, a));
}

function strengthOf({ kind, link }: Reason): number {
  return link?.isGuess ? REASONS.length : REASONS.indexOf(kind);
}

/** The most closely tied first. */
export function applicableTo(work: Work, records: readonly ArchitectureRecord[], code: CodeLinks): Applicable[] {
  const paths = pathsOf(work);
  const whole = new Set(work.files);
  const folders = new Set(paths.flatMap((path) => path.split('/').slice(0, -1).map(squeezed)));
  const asked = new Set(work.components.map(squeezed));
  const touches = (link: CodeLink): boolean => {
    const { symbol } = link;
    return symbol
      ? whole.has(link.path) || work.symbols.some((each) => isNested(each, symbol))
      : paths.some(covers(link));
  };
  const found = new Map<ArchitectureRecord, Reason[]>();
  const add = (record: ArchitectureRecord, reason: Reason): void =>
    void found.set(record, [...(found.get(record) ?? []), reason]);

  const matches = matchesOf(records, [work.task, ...work.components].join(' ')).filter(
    ({ isOnSubject, leadingWords }) => isOnSubject || leadingWords.length > 1,
  );
  // Rules and background are ranked apart, so that drafts on a subject cannot crowd out its rule.
  for (const binds of [true, false]) {
    const alike = matches.filter(({ record }) => record.binds === binds);
    for (const { record, score, leadingWords } of alike.slice(0, MAX_BY_TASK))
      if (score >= (alike[0]?.score ?? 0) * MIN_SHARE_OF_BEST)
        add(record, { kind: 'task', subject: leadingWords.join(', ') });
  }
  for (const record of records) {
    const { home, components, type, binds, facts } = record;
    for (const link of paths.length > 0 ? code.of(record).filter(touches) : [])
      add(record, { kind: link.source, subject: targetOf(link), link });
    const isAtHome = home !== '' && paths.some((path) => path.startsWith(`${home}/`));
    if (isAtHome && facts.listed.length === 0) add(record, { kind: 'package', subject: home });
    const component = components.find(
      (name) => asked.has(squeezed(name)) || (home === '' && folders.has(squeezed(name))),
    );
    if (component !== undefined) add(record, { kind: 'component', subject: component });
    if (binds && type === 'standard' && components.length + facts.listed.length === 0)
      add(record, { kind: 'everywhere', subject: '' });
  }
  for (const record of Array.from(found.keys())) {
    const later = [
      ...chainOf(record, 'superseded_by').map((other) => ['supersedes', other] as const),
      ...relatedBy(record, 'amended_by').map((other) => ['amends', other] as const),
    ];
    for (const [kind, other] of later) if (other.binds && other !== record) add(other, { kind, subject: record.id });
  }
  return [...found]
    .map(([record, reasons]) => ({ record, reasons: reasons.sort((a, b) => strengthOf(a) - strengthOf(b)) }))
    .sort(
      (a, b) =>
        strengthOf(a.reasons[0] as Reason) - strengthOf(b.reasons[0] as Reason) || b.reasons.length - a.reasons.length,
    );
}
