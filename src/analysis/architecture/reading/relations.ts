/** What a record says of other records. */
import type { Reference, RelationKind, StatedRelation, Written } from '../model.js';
import type { Field } from './fields.js';
import { plainText } from './markup.js';
import { PARTLY, SUPERSEDED } from './statuses.js';

const VERBS: readonly (readonly [RelationKind, string])[] = [
  ['superseded_by', `(?:${SUPERSEDED})(?: in part| on [\\d-]+)?[ _-](?:by|with)`],
  ['supersedes', 'super[sc]ee?des|replaces|obsoletes'],
  ['amended_by', '(?:amended|extended|refined|clarified|updated)[ _-]by'],
  ['amends', 'amends|extends|refines|clarifies'],
  ['conflicts_with', 'conflicts[ _-]with|contradicts'],
  ['implements', 'implements'],
  ['relates_to', 'relate[sd][ _-]to|related(?: decisions| adrs)?|see also|depends on'],
];
const VERB = new RegExp(VERBS.map(([, words]) => `\\b(${words})\\b`).join('|'), 'gi');
// Outside a status, the record itself must be the subject: `ADR-2 was superseded by ADR-3` is about others.
const OWN_SUBJECT =
  /^[^\p{L}]*(?:(?:note|update|warning)\W+)?(?:(?:this(?: (?:adr|decision|record|rfc|standard|document|proposal))?|it) )?(?:(?:is|was|has been|now|also|partly|partially|in part|fully) )*$/iu;
const LINK = /\[([^\][]*)\](?:\(\s*<?([^)>]*?)>?(?:\s+"[^"]*")?\)|\[([^\]]*)\])?/g;
export const LABEL = /\b(?:[A-Z]+-)?(?:ADR|RFC|STD)(?:-[A-Za-z]+(?=-\d))?[-_ ]?#?\d{1,5}(?![\d.]\d)/gi;
const FILE = /[\w./-]+\.(?:md|rst|adoc)\b|\b\d{8}-[a-z][\w-]+/gi;
const NUMBERS = /^[\s:]*((?:#?\d{1,4}(?:\s*(?:,|and|&)\s*|\s*\.?$))+)$/;
const AS_PART = { supersedes: 'amends', superseded_by: 'amended_by' } as const;

type Definitions = ReadonlyMap<string, string>;

function labelIn(text: string): string | undefined {
  return text.match(LABEL)?.[0] ?? /^#?(\d{1,4})(?:[.:]\s|$)/.exec(text.trim())?.[1];
}

function referencesIn(text: string, definitions: Definitions): Reference[] {
  const found: Reference[] = [];
  const rest = text.replace(LINK, (whole, words: string, inline?: string, key?: string) => {
    const target = inline ?? definitions.get((key || words).toLowerCase());
    if (target === undefined) return whole;
    found.push({ target, label: labelIn(words) });
    return ' ';
  });
  // A number beside a link is the same record again, or is said of something else.
  if (found.length > 0) return found;
  const bare = rest.replace(/\bhttps?:\S+/g, ' ');
  const files = (bare.match(FILE) ?? []).map((target) => ({ target }));
  const labels = bare.replace(FILE, ' ').match(LABEL) ?? NUMBERS.exec(plainText(bare))?.[1]?.match(/\d+/g) ?? [];
  return [...files, ...labels.map((label) => ({ label }))];
}

function relationsInLine(
  { text: written, line }: Written,
  isStatus: boolean,
  definitions: Definitions,
): StatedRelation[] {
  const text = written.replace(/~~.*?~~/g, '').replace(/\*+/g, '');
  // A verb in the title of a linked record is not this record's.
  const outside = text.replace(LINK, (whole) => ' '.repeat(whole.length));
  const verbs = [...outside.matchAll(VERB)];
  return verbs.flatMap((verb, at) => {
    const before = outside.slice(0, verb.index);
    const lead = text.slice(0, verb.index).split(/\.\s/).at(-1) ?? '';
    const isOwn =
      OWN_SUBJECT.test(lead) || (isStatus && !/\b(?:not|will|would|may|be)\s+$/i.test(before) && !lead.match(LABEL));
    if (!isOwn) return [];
    const stated = VERBS[verb.slice(1).findIndex((group) => group !== undefined)]?.[0] ?? 'relates_to';
    const start = verb.index + verb[0].length;
    const stop = outside.slice(start).search(/[a-z\s]\.\s+[A-Z]/);
    const end = Math.min(verbs[at + 1]?.index ?? Infinity, stop < 0 ? Infinity : start + stop + 1);
    const isPart =
      PARTLY.test(outside.slice(Math.max(verb.index - 20, 0), end)) ||
      (/^\W*(?:the |its )?\w+ (?:\w+ )?(?:of|in) /.test(outside.slice(start, end)) &&
        !/decision/.test(outside.slice(start, end)));
    const kind = isPart && (stated === 'supersedes' || stated === 'superseded_by') ? AS_PART[stated] : stated;
    return referencesIn(text.slice(start, end), definitions).map((reference) => ({ ...reference, kind, line }));
  });
}

/** Whether the line goes on with a sentence, whose subject may then be anything. */
function isWrapped(lines: readonly string[], at: number): boolean {
  return /^\s*\p{Ll}[^:]*$/u.test(lines[at] ?? '') && /^[^#:]*[\p{L},]$/u.test(lines[at - 1] ?? '');
}

export function relationsOf(
  lines: readonly string[],
  fields: readonly Field[],
  status: readonly Written[],
): StatedRelation[] {
  const definitions = new Map(
    lines.flatMap((line) => {
      const [, key, target] = /^\s*\[([^\]]+)\]:\s*(\S+)/.exec(line) ?? [];
      return key && target ? [[key.toLowerCase(), target] as const] : [];
    }),
  );
  const inFields = fields.flatMap(({ name, values }) =>
    name.match(VERB)?.[0] === name
      ? values.map(({ text, line }) => ({ text: `${name} ${text.replace(/^\s*[-*+]\s/, '')}`, line }))
      : [],
  );
  const all = [
    ...status.flatMap((value) => relationsInLine(value, true, definitions)),
    ...[...inFields, ...lines.flatMap((text, at) => (isWrapped(lines, at) ? [] : { text, line: at + 1 }))].flatMap(
      (value) => relationsInLine(value, false, definitions),
    ),
  ];
  const seen = new Set<string>();
  return all.filter(({ kind, target, label }) => seen.size < seen.add(`${kind} ${target ?? label}`).size);
}
