/**
 * Rules in force that may disagree.
 *
 * Invariant: a conflict is reported with its evidence and never decided. Both records go on binding.
 */
import { groupedBy } from '../../facts/grouping.js';
import { keptIn } from '../../graph/remembered.js';
import { termsIn } from '../../search/terms.js';
import { squeezed } from '../../search/words.js';
import type { Catalog } from './catalog.js';
import { stemOf } from './locations.js';
import { chainOf, relatedBy, type ArchitectureRecord } from './model.js';

export interface Conflict {
  readonly signal: 'declared' | 'cycle' | 'opposed' | 'rival_choices' | 'same_subject';
  readonly records: readonly [ArchitectureRecord, ArchitectureRecord];
  /** The words of each record that it rests on. */
  readonly evidence: readonly [string, string];
}

/** One thing that a record takes up or rules out, perhaps for a purpose. Both are keys of search terms. */
interface Stance {
  readonly record: ArchitectureRecord;
  readonly isFor: boolean;
  readonly thing: string;
  readonly purpose: string;
  readonly words: string;
}

const SUBJECT = /^(?:chosen option:?\s*"?|(?:we|all \w+|\w+s) (?:will|shall|must|should|(?:have )?decided? to) |we )/i;
const FOR =
  /^(?:always |only )?(?:use|using|adopt|choose|prefer|require|standardi[sz]e on|(?:switch|move|migrate) to) (.+)/i;
const AGAINST =
  /^(?:(?:do not|don't|not|never|no longer) use|stop using|avoid(?: using)?|ban|forbid|drop|remove|retire|(?:move|migrate) away from) (.+)/i;
const EXCHANGE = /^(?:replace|(?:switch|move|migrate) from) (.+?) (?:with|by|to) (.+)/i;
const FILLERS = new Set(termsIn('use using adopt all new default primary main project decision'));

function keyOf(text: string): string {
  // `Python 2` is not `Python 3`, though search does not count such numbers.
  const terms = [
    ...termsIn(text.toLowerCase()).filter((term) => !FILLERS.has(term)),
    ...(text.match(/\b\d+\b/g) ?? []),
  ];
  return [...new Set(terms.map(String))].sort().join(' ');
}

function stancesIn(record: ArchitectureRecord, words: string): Stance[] {
  const clause = words.replace(SUBJECT, '').split(/[",;:(]|\.(?:\s|$)| (?:because|since|so that) /)[0] ?? '';
  const [choice = '', ...purposes] = clause.split(/ (?:for|as|in) /i);
  const [main = '', instead] = choice.split(/ (?:instead of|rather than|over) /i);
  const [, dropped, taken] = EXCHANGE.exec(main) ?? [];
  const things = [
    [true, taken ?? FOR.exec(main)?.[1]],
    [false, dropped ?? AGAINST.exec(main)?.[1] ?? instead],
  ] as const;
  const purpose = keyOf(purposes.join(' '));
  return things.flatMap(([isFor, thing = '']) =>
    keyOf(thing) ? { record, isFor, thing: keyOf(thing), purpose, words } : [],
  );
}

function isWithin(inner: string, outer: string): boolean {
  const terms = outer.split(' ');
  return inner.split(' ').every((term) => terms.includes(term));
}

/** Records for different packages or components can differ freely, and one that cites the other knows of it. */
function mayClash(a: ArchitectureRecord, b: ArchitectureRecord): boolean {
  const isAround = (outer: string, inner: string): boolean => outer === '' || `${inner}/`.startsWith(`${outer}/`);
  const [ours = [], theirs = []] = [a, b].map(({ components }) => components.map(squeezed));
  const isApart = ours.length > 0 && theirs.length > 0 && !ours.some((name) => theirs.includes(name));
  const isRelated = a.relations.some(({ other, kind }) => other === b && kind !== 'relates_to');
  return a !== b && (isAround(a.home, b.home) || isAround(b.home, a.home)) && !isApart && !isRelated;
}

/** Records that kept the title of their template differ in the names of their files. */
function subjectOf({ facts, home, path }: ArchitectureRecord): string {
  const title = termsIn(facts.title);
  const named = termsIn(
    stemOf(path)
      .replace(/^.*?\d+/, '')
      .replace(/[-_]/g, ' '),
  );
  const isOwn = named.length === 0 || named.some((term) => title.includes(term));
  return isOwn && keyOf(facts.title) ? `${home} ${keyOf(facts.title)}` : '';
}

function pairsIn<Item>(groups: Map<string, Item[]>): [Item, Item][] {
  return [...groups].flatMap(([key, items]) =>
    key === '' ? [] : items.flatMap((a, at) => items.slice(at + 1).map((b): [Item, Item] => [a, b])),
  );
}

function find({ records }: Catalog): Conflict[] {
  const rules = records.filter(({ binds }) => binds);
  const titled = (signal: Conflict['signal'], a: ArchitectureRecord, b: ArchitectureRecord): Conflict => ({
    signal,
    records: [a, b],
    evidence: [a.facts.title, b.facts.title],
  });
  const stated = (signal: Conflict['signal'], [a, b]: [Stance, Stance]): Conflict => ({
    signal,
    records: [a.record, b.record],
    evidence: [a.words, b.words],
  });
  const stances = rules.flatMap((rule) =>
    [rule.facts.title, rule.facts.decision?.summary.split(/(?<=\.)\s/)[0] ?? ''].flatMap((words) =>
      stancesIn(rule, words),
    ),
  );
  const opposed = pairsIn(groupedBy(stances, ({ thing }) => thing)).filter(
    ([a, b]) =>
      a.isFor !== b.isFor &&
      (a.purpose === b.purpose || (a.isFor ? b : a).purpose === '' || (a.isFor ? a : b).purpose === ''),
  );
  const rivals = pairsIn(groupedBy(stances, ({ isFor, purpose }) => (isFor ? purpose : ''))).filter(
    ([a, b]) => !isWithin(a.thing, b.thing) && !isWithin(b.thing, a.thing),
  );
  const guessed = [
    ...opposed.map((pair) => stated('opposed', pair)),
    ...rivals.map((pair) => stated('rival_choices', pair)),
    ...pairsIn(groupedBy(rules, subjectOf)).map(([a, b]) => titled('same_subject', a, b)),
  ];
  const all = [
    ...rules.flatMap((rule) => relatedBy(rule, 'conflicts_with').map((other) => titled('declared', rule, other))),
    ...rules.flatMap((rule) => {
      const chain = chainOf(rule, 'supersedes');
      return chain.includes(rule) ? chain.map((other) => titled('cycle', rule, other)) : [];
    }),
    ...guessed.filter(({ records: [a, b] }) => mayClash(a, b)),
  ];
  const seen = new Set<string>();
  return all.filter(
    ({ records: [a, b] }) => a !== b && b.binds && seen.size < seen.add([a.path, b.path].sort().join('\n')).size,
  );
}

const known = new WeakMap<Catalog, readonly Conflict[]>();

export function conflictsOf(catalog: Catalog): readonly Conflict[] {
  return keptIn(known, catalog, () => find(catalog));
}
