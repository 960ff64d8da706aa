/** A record's named values, whichever way it writes them: front matter, a section, a table, bullets or plain lines. */
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import type { EntryFacts } from '../../documents/format.js';
import type { FieldStyle, Written } from '../model.js';
import { plainText } from './markup.js';

export interface Field {
  /** In lower case, with spaces between its words. */
  readonly name: string;
  readonly style: FieldStyle;
  /** Markdown: the lines of a section, or the items of a list. */
  readonly values: readonly Written[];
}

const LABELLED = /^\s*(?:>\s*)?([-*+]\s+)?[*_]{0,2}(\p{L}[\p{L} _-]{0,30}?)[*_]{0,2}\s?:[*_]{0,2}(?!\/\/)\s*(.*)$/u;
const RULE = /^[\s|:=-]*$/;
const ITEM = /^\s*[-*+]\s/;
// The sections whose labelled lines are about the record, as those above its first section are.
const ABOUT = /^(?:(?:current |decision |adr )?status|meta ?data|meta|summary|links|more information|header|info)$/;

export function fieldNameOf(written: string): string {
  return plainText(written)
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replace(/[^\p{L}]+/gu, ' ')
    .trim();
}

function textsOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => (Array.isArray(item) ? textsOf(item[0]) : textsOf(item)));
  if (value instanceof Date) return [value.toISOString()];
  return typeof value === 'string' || typeof value === 'number' ? [String(value)] : [];
}

function labelledIn(lines: readonly string[], at: number): Field | undefined {
  const [, bullet, name, value = ''] = LABELLED.exec(lines[at] ?? '') ?? [];
  if (name === undefined) return undefined;
  const values = value === '' ? [] : [{ text: value, line: at + 1 }];
  const start = lines[at + 1] === '' && !bullet ? at + 2 : at + 1;
  const isItem = (line = ''): boolean => ITEM.test(line) && (!bullet || /^\s/.test(line));
  for (let next = start; value === '' && isItem(lines[next]); next++)
    values.push({ text: (lines[next] ?? '').replace(ITEM, ''), line: next + 1 });
  return { name: fieldNameOf(name), style: bullet ? 'bullet' : 'line', values };
}

function frontMatterFields(lines: readonly string[]): Field[] {
  const source = lines.slice(1, -1).join('\n');
  try {
    // The failsafe schema leaves `0007` and dates as they are written.
    const parsed: unknown = lines[0]?.startsWith('+')
      ? parseToml(source)
      : parseYaml(source, { schema: 'failsafe', logLevel: 'error' });
    return Object.entries(typeof parsed === 'object' ? (parsed ?? {}) : {}).map(([key, value]) => {
      const line =
        Math.max(
          lines.findIndex((each) => each.startsWith(key)),
          0,
        ) + 1;
      return { name: fieldNameOf(key), style: 'front_matter', values: textsOf(value).map((text) => ({ text, line })) };
    });
  } catch {
    // A title with a colon, or a link without quotes, is not YAML, and still says what it means.
    return lines.flatMap((_, at) => {
      const field = labelledIn(lines, at);
      const values =
        field?.values.map(({ text, line }) => ({ text: text.replace(/^(["'])(.*)\1$/, '$2'), line })) ?? [];
      return field ? { ...field, values, style: 'front_matter' as const } : [];
    });
  }
}

function cellsOf(line = ''): string[] {
  const isRow = line.includes('|') && !RULE.test(line);
  return isRow
    ? line
        .trim()
        .replace(/^\||\|$/g, '')
        .split('|')
        .map((cell) => cell.trim())
    : [];
}

/** A table has a row for each field, or a column for each. */
function tableFields(lines: readonly string[], at: number): Field[] {
  const cells = cellsOf(lines[at]);
  const fieldOf = (name: string, text = '', line: number): Field => ({
    name: fieldNameOf(name),
    style: 'table',
    values: [{ text, line }],
  });
  const below = /-/.test(lines[at + 1] ?? '') && RULE.test(lines[at + 1] ?? '') ? cellsOf(lines[at + 2]) : [];
  const isOneRow = below.length > 0 && cellsOf(lines[at + 3]).length === 0;
  if (isOneRow && (cells.length > 2 || cells.every((cell) => /^(?:status|date)$/.test(fieldNameOf(cell)))))
    return cells.map((name, column) => fieldOf(name, below[column], at + 3));
  return cells.length === 2 ? [fieldOf(cells[0] ?? '', cells[1], at + 1)] : [];
}

function fieldsAmong(lines: readonly string[], from: number, to: number): Field[] {
  const fields: Field[] = [];
  for (let at = from; at < to; at++) {
    const labelled = labelledIn(lines, at);
    if (labelled) fields.push(labelled);
    else fields.push(...tableFields(lines, at));
  }
  return fields;
}

/** A section's lines below its heading and above the next. */
export function ownLinesOf(lines: readonly string[], entries: readonly EntryFacts[], position: number): Written[] {
  const start = entries[position]?.startLine ?? 0;
  const end = (entries[position + 1]?.startLine ?? lines.length + 1) - 1;
  return lines.slice(start, end).flatMap((text, at) => (RULE.test(text) ? [] : { text, line: start + at + 1 }));
}

/** Front matter first, and then in the order of the text. */
export function fieldsOf(
  lines: readonly string[],
  entries: readonly EntryFacts[],
  title: EntryFacts | undefined,
): Field[] {
  const matterEnd = entries[0]?.kind === 'front_matter' ? entries[0].endLine : 0;
  const first = entries.find((entry) => entry.kind === 'section' && entry !== title);
  const fields = [
    ...(matterEnd > 0 ? frontMatterFields(lines.slice(0, matterEnd)) : []),
    ...fieldsAmong(lines, matterEnd, (first?.startLine ?? lines.length + 1) - 1),
  ];
  for (const [position, entry] of entries.entries()) {
    if (entry.kind !== 'section' || entry === title) continue;
    const name = fieldNameOf(entry.name);
    const values = ownLinesOf(lines, entries, position);
    const parent = entries[entry.parent];
    // The status of one option among several is not the record's.
    if (
      parent &&
      parent !== title &&
      /status/.test(name) &&
      parent.parent >= 0 &&
      !ABOUT.test(fieldNameOf(parent.name))
    )
      continue;
    const inHeading = /^status\s*[:\u2013\u2014-]\s*(.+)/i.exec(entry.name)?.[1];
    if (inHeading)
      fields.push({
        name: 'status',
        style: 'section',
        values: [{ text: inHeading, line: entry.startLine }, ...values],
      });
    else fields.push({ name, style: 'section', values });
    if (ABOUT.test(name)) fields.push(...fieldsAmong(lines, entry.startLine, values.at(-1)?.line ?? 0));
  }
  return fields;
}
