/** The facts of one record, from its text. */
import { termsIn } from '../../../search/terms.js';
import type { EntryFacts } from '../../documents/format.js';
import { readMarkdown } from '../../documents/markdown/sections.js';
import { withoutSecrets } from '../../documents/secrets.js';
import { redacted } from '../../../records/redaction.js';
import { stemOf } from '../locations.js';
import type { RecordFacts, RecordType, Written } from '../model.js';
import { fieldNameOf, fieldsOf, ownLinesOf, type Field } from './fields.js';
import { asMarkdown, plainText, proseLinesOf } from './markup.js';
import { relationsOf } from './relations.js';
import { statusAmong } from './statuses.js';

const TITLE_PREFIX =
  /^(?:\[?(?:[A-Z]+-)?(?:ADR|RFC|STD|Decision(?: Record)?)(?:-[A-Za-z]+(?=-\d))?[-_ ]?#?\d+\]?\s*[:.\u2013\u2014-]?|ADR:|\d{1,4}\s*[:.\u2013\u2014-](?=\s)|0\d{2,4}(?=\s))\s*/i;
const STATUS = /^(?:(?:current |decision |adr )?status|state)$/;
const DECISION = /^(?:the |proposed |final )?(?:decisions?(?: outcome| made)?|rules?|requirements|proposal|what)$/;
const NOT_A_TITLE = /^(?:status|context(?: and problem statement)?|decision|summary|changelog)$/;
const NOT_CHOSEN = /\balternatives?\b|\boptions\b|pros and cons|\brejected\b|non goals|prior art/;
const CODE =
  /^(?:applies to|affects|(?:affected |related )?(?:code|files|paths)|symbols|implemented (?:by|in)|implements|scope)$/;
const TYPES: Readonly<Record<string, RecordType>> = {
  adr: 'adr',
  decision: 'adr',
  standard: 'standard',
  rfc: 'rfc',
  overview: 'overview',
};
const NOTHING = /^(?:n\/?a|none|tbd|-+|)$/i;
const MAX_SUMMARY_LENGTH = 280;
const MAX_NAME_LENGTH = 160;

function kept(text: string, limit: number): string {
  const safe = withoutSecrets(redacted(text));
  return safe.length > limit ? `${safe.slice(0, limit - 1).toWellFormed()}\u2026` : safe;
}

/** `03/04/2020` is two different days, and gives none. */
function dayIn(text: string): string | undefined {
  const numeric = /(?<!\d)(\d{4})[-/.]?(\d\d)[-/.]?(\d\d)(?!\d)/.exec(text);
  const worded = /\b(?:\d{1,2}[ -][a-z]{3,9},?|[a-z]{3,9}\.?[ -]\d{1,2},?)[ -]\d{4}\b/i.exec(
    text.replace(/(?<=\d)(?:st|nd|rd|th)\b/, ''),
  );
  const day = new Date(numeric ? numeric.slice(1).join('-') : worded ? `${worded[0]} UTC` : NaN);
  return Number.isNaN(day.getTime()) ? undefined : day.toISOString().slice(0, 10);
}

function valuesOf(fields: readonly Field[], name: RegExp): Written[] {
  return fields.flatMap((field) => (name.test(field.name) ? field.values : []));
}

function listedIn({ text, line }: Written): Written[] {
  const spans = Array.from(text.matchAll(/`+([^`]+)`+/g), ([, span = '']) => span);
  const items = text.replace(/^\s*[-*+]\s+/, '').split(/[,;](?![^{]*\})\s*/);
  // Prose in such a field is no list.
  const bare = items.filter(
    (item) => /^[^\s()]+$/.test(item.trim()) && /[/*#_]|\.\w|[a-z][A-Z]/.test(item) && !item.includes('://'),
  );
  return (spans.length > 0 ? spans : bare).flatMap((each) =>
    NOTHING.test(each.trim()) ? [] : { text: each.trim(), line },
  );
}

function pathsIn(text: string, line: number): Written[] {
  const found = [...text.matchAll(/`([\w@.*/+-]{3,200})(?::\d[\d-]*)?`|\]\((?![a-z]+:|#)([^)\s#?]{1,200})[^)]*\)/gi)];
  return found.flatMap(([, span, link]) =>
    /\/|\.\w+$/.test(span ?? link ?? '') ? { text: span ?? link ?? '', line } : [],
  );
}

function decisionOf(lines: readonly string[], entries: readonly EntryFacts[]): RecordFacts['decision'] {
  const named = entries.filter(({ name }) => DECISION.test(fieldNameOf(name)));
  const entry = named.find(({ name }) => /decision/i.test(name)) ?? named[0];
  if (!entry) return undefined;
  const { startLine, endLine } = entry;
  const own = entries.flatMap((each, position) =>
    each.startLine >= startLine && each.startLine <= endLine ? ownLinesOf(lines, entries, position) : [],
  );
  const prose = own.filter(({ text }) => !/^\s*(?:\||!\[|\.\. |<?https?:\S+$)/.test(text));
  // A paragraph that ends in a colon leads to its list.
  const end = prose.findIndex(
    ({ text, line }, at) => prose[at + 1]?.line !== line + 1 && !/(?::|\bbecause)\W*$/.test(text),
  );
  const summary = prose
    .slice(0, end + 1)
    .map(({ text }) => plainText(text))
    .join(' ');
  return { startLine, endLine, summary: kept(summary, MAX_SUMMARY_LENGTH) };
}

export function readRecord(text: string, path: string): RecordFacts {
  const markdown = asMarkdown(text, path);
  const { entries, lineCount } = readMarkdown(markdown, path);
  const lines = proseLinesOf(markdown);
  const first = entries.find(({ kind }) => kind === 'section');
  const isTitle = first && !NOT_A_TITLE.test(fieldNameOf(first.name));
  const heading = isTitle ? first : undefined;
  const fields = fieldsOf(lines, entries, heading);
  const header = fields.filter(({ style }) => style !== 'section');
  const single = (name: RegExp): string | undefined => {
    const [value] = valuesOf(header, name);
    return value && kept(plainText(value.text), MAX_NAME_LENGTH);
  };
  const stem = stemOf(path);
  const whole = single(/^title$/) || heading?.name || stem.replace(/^(?:adr[-_]?)?\d+[-_]/i, '').replace(/[-_]+/g, ' ');
  const titlePrefix = TITLE_PREFIX.exec(whole)?.[0] ?? '';

  // `State` is also what many a section about a program's state is called.
  const statuses = fields.filter(
    ({ name, style, values }) => STATUS.test(name) && values.length > 0 && (name !== 'state' || style !== 'section'),
  );
  const readings = statuses.flatMap(({ style, values }) => {
    const found = statusAmong(values);
    return found ? { ...found, style } : [];
  });
  const known = readings.filter(({ status }) => status !== 'unknown');
  // Where two fields disagree, the record is not taken for a rule.
  const stated = known.find(({ status }) => status !== 'accepted') ?? known[0] ?? readings[0];

  const passedOver = entries.filter((entry) => entry !== heading && NOT_CHOSEN.test(fieldNameOf(entry.name)));
  const isChosen = (line: number): boolean =>
    !passedOver.some(({ startLine, endLine }) => startLine <= line && line <= endLine);
  const terms: Record<number, number> = {};
  for (const term of termsIn(text)) terms[term] = (terms[term] ?? 0) + 1;
  const dates = [
    ...valuesOf(fields, /^(?:date|decided|decision date|created|start date)$/),
    ...(stated ? [stated] : []),
  ];
  const components = valuesOf(header, /^(?:affected )?(?:components?|modules?|services?|areas?)$/)
    .flatMap((value) => plainText(value.text).split(/\s*[,;]\s*/))
    .flatMap((name) => (NOTHING.test(name) ? [] : kept(name, MAX_NAME_LENGTH)));
  const isList = ({ name, style }: Field): boolean =>
    CODE.test(name) && (style !== 'section' || !/^(?:scope|code)$/.test(name));
  return {
    title: whole.slice(titlePrefix.length) || whole,
    titlePrefix,
    isStub: /^\s*(?:\.\. include::|include::|--8<--|\{% include).*(?:\n[ \t]+:.*)*\s*$/.test(text),
    statedId: single(/^id$/),
    statedType: Object.entries(TYPES).find(([word]) => word === single(/^(?:type|kind)$/)?.toLowerCase())?.[1],
    status: stated?.status ?? 'unknown',
    statusField: stated && {
      text: kept(plainText(stated.text), MAX_NAME_LENGTH),
      line: stated.line,
      style: stated.style,
    },
    date: [...dates.map((value) => plainText(value.text)), /^\d{4}-?\d\d-?\d\d/.exec(stem)?.[0] ?? '']
      .map(dayIn)
      .find(Boolean),
    components: [...new Set(components)],
    relations: relationsOf(
      lines,
      fields,
      statuses.flatMap(({ values }) => values),
    ),
    listed: fields.filter(isList).flatMap(({ values }) => values.flatMap(listedIn)),
    paths: lines.flatMap((line, at) => (isChosen(at + 1) ? pathsIn(line, at + 1) : [])),
    document: {
      lineCount,
      entries: entries.map((entry) => ({
        ...entry,
        mentions: entry.mentions.filter(({ kind, line }) => kind !== 'link' && isChosen(line)),
      })),
    },
    decision: decisionOf(lines, entries),
    terms,
  };
}
