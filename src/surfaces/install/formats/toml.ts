/** Edits TOML in place, whether a table is written with a header, with dotted keys or inline. */
import { parse as parseToml, TomlError } from 'smol-toml';
import { InputError } from '../../../workspace/input-error.js';
import { appendItem, indentAt, insert, lineStartOf, removeItem, splice } from './comma-list.js';
import { isTable, lineEndOf, type Format, type KeyPath, type Table } from './format.js';
import { outlineOf, type Item, type Statement } from './toml-outline.js';

function parse(text: string): Table {
  try {
    return parseToml(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The lines after the first quote the file, which may hold secrets.
    const cause = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '');
    throw new InputError('bad_file', `is not valid TOML (line ${error.line}: ${cause})`);
  }
}

function startsWith(path: KeyPath, prefix: KeyPath): boolean {
  return prefix.every((key, at) => path[at] === key);
}

/** A JSON string, number or boolean is one in TOML too, but for the one control character that JSON leaves bare. */
function scalarText(value: unknown): string {
  return JSON.stringify(value).replaceAll('\x7f', '\\u007f');
}

function keyText(path: KeyPath): string {
  return path.map((key) => (/^[\w-]+$/.test(String(key)) ? key : scalarText(key))).join('.');
}

function pairText(path: KeyPath, value: unknown): string {
  return `${keyText(path)} = ${valueText(value)}`;
}

function pairsOf(table: Table): string[] {
  return Object.entries(table).flatMap(([key, value]) => (value === undefined ? [] : pairText([key], value)));
}

/** The parser's own writer has no inline tables. */
function valueText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(valueText).join(', ')}]`;
  return isTable(value) ? `{ ${pairsOf(value).join(', ')} }` : scalarText(value);
}

/** The innermost value that is at the path or holds it. */
function valueOnPath(items: readonly Item[], path: KeyPath): Item | undefined {
  const item = items.find((each) => each.value && startsWith(path, each.path));
  return item?.value && (valueOnPath(item.value.items, path) ?? item);
}

function endOfLine(text: string, from: number): number {
  return from + text.slice(from).search(/\r?\n|$/);
}

function appendSection(text: string, path: KeyPath, table: Table): string {
  const eol = lineEndOf(text);
  const section = [`[${keyText(path)}]`, ...pairsOf(table)].join(eol);
  if (text === '') return section + eol;
  return text.endsWith('\n') ? text + eol + section + eol : text + eol + eol + section;
}

function set(text: string, path: KeyPath, value: unknown): string {
  const [statements, parent, eol] = [outlineOf(text), path.slice(0, -1), lineEndOf(text)];
  const holder = valueOnPath(statements, path);
  if (holder?.value) {
    const rest = path.slice(holder.path.length);
    if (rest.length === 0) return splice(text, holder.value, valueText(value));
    return appendItem(text, holder.value, () =>
      typeof rest[0] === 'number' ? valueText(value) : pairText(rest, value),
    );
  }
  if (isTable(value)) return appendSection(text, path, value);
  const sibling = statements.filter((each) => startsWith(each.path, parent) && startsWith(parent, each.section)).at(-1);
  if (sibling) {
    const line = indentAt(text, sibling.start) + pairText(path.slice(sibling.section.length), value);
    return insert(text, endOfLine(text, sibling.end), eol + line);
  }
  if (parent.length === 0) return pairText(path, value) + eol + text;
  return appendSection(text, parent, { [String(path.at(-1))]: value });
}

/** A header takes along the empty line above it. */
function removeStatement(text: string, statement: Statement): string {
  let before = text.slice(0, lineStartOf(text, statement.start));
  if (statement.value === undefined) before = before.replace(/(?<=\n)\r?\n$/, '');
  const after = text.slice(endOfLine(text, statement.end));
  return after === '' ? before.replace(/\r?\n$/, '') : before + after.replace(/^\r?\n/, '');
}

function remove(text: string, path: KeyPath): string {
  const statements = outlineOf(text);
  const list = valueOnPath(statements, path.slice(0, -1))?.value;
  if (list === undefined)
    return statements.filter((each) => startsWith(each.path, path)).reduceRight(removeStatement, text);
  const index = list.items.findIndex((item) => startsWith(item.path, path));
  if (index < 0) return text;
  const edited = removeItem(text, list, index);
  // Dotted keys spread one table over several items.
  return typeof path.at(-1) === 'number' ? edited : remove(edited, path);
}

export const TOML: Format = { blank: '', parse, set, remove };
