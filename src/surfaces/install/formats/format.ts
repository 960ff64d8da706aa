/**
 * What an editor of settings files offers.
 *
 * Invariant: an edit is parsed again before anyone sees it, and must mean just what was asked.
 */
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../../workspace/input-error.js';

export type KeyPath = readonly (string | number)[];

export interface Table {
  [key: string]: unknown;
}

export interface Format {
  /** A file without settings, as its readers take it. */
  readonly blank: string;
  /** Throws `InputError`, whose message continues a sentence that starts with the file's name. */
  parse(text: string): Table;
  /** Creates the tables on the way. An index may be one past the end of its array. */
  set(text: string, path: KeyPath, value: unknown): string;
  remove(text: string, path: KeyPath): string;
}

export function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function valueAt(data: unknown, path: KeyPath): unknown {
  return path.reduce((at, key) => (isTable(at) || Array.isArray(at) ? (at as Table)[key] : undefined), data);
}

export function lineEndOf(text: string): string {
  return /\r\n|\n/.exec(text)?.[0] ?? '\n';
}

/** Ignores the order of keys, and empty tables, which TOML drops with their last key. */
function meaningOf(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(meaningOf).join()}]`;
  if (!isTable(value)) return typeof value === 'bigint' ? String(value) : (JSON.stringify(value) ?? '{}');
  const pairs = Object.entries(value).map(([key, each]) => `${JSON.stringify(key)}:${meaningOf(each)}`);
  const filled = pairs.filter((pair) => !pair.endsWith(':{}'));
  return `{${filled.sort().join()}}`;
}

function meansSame(a: unknown, b: unknown): boolean {
  if (isDeepStrictEqual(a, b)) return true;
  if (!isTable(a) || !isTable(b)) return meaningOf(a) === meaningOf(b);
  return Object.keys({ ...a, ...b }).every((key) => meansSame(valueAt(a, [key]), valueAt(b, [key])));
}

function withValue(data: unknown, [key, ...rest]: KeyPath, value: unknown): unknown {
  if (key === undefined) return value;
  const inner = withValue(valueAt(data, [key]), rest, value);
  if (!Array.isArray(data)) return { ...(data as Table | undefined), [key]: inner };
  const items: unknown[] = [...(data as unknown[])];
  items.splice(Number(key), 1, ...(inner === undefined ? [] : [inner]));
  return items;
}

/** Touches only the keys and items that differ, so that the comments among the others stay. */
function rewrite(format: Format, text: string, path: KeyPath, old: unknown, value: unknown): string {
  if (value === undefined) return old === undefined ? text : format.remove(text, path);
  if (isTable(old) && isTable(value)) {
    const keys = [...new Set([...Object.keys(value), ...Object.keys(old)])];
    return keys.reduce((edited, key) => rewrite(format, edited, [...path, key], old[key], value[key]), text);
  }
  if (Array.isArray(old) && Array.isArray(value)) {
    const items: unknown[] = [...(old as unknown[])];
    while (items.length > value.length) {
      const at = items.findIndex((item, index) => index >= value.length || meaningOf(item) !== meaningOf(value[index]));
      items.splice(at, 1);
      text = format.remove(text, [...path, at]);
    }
    return value.reduce<string>((edited, item, at) => rewrite(format, edited, [...path, at], items[at], item), text);
  }
  return old !== undefined && meaningOf(old) === meaningOf(value) ? text : format.set(text, path, value);
}

/** The text with `value` at `path`, or with nothing there if it is undefined. */
export function edit(format: Format, text: string, path: KeyPath, value: unknown): string {
  const data = format.parse(text);
  for (let depth = 1; depth < path.length && value !== undefined; depth++) {
    const holder = valueAt(data, path.slice(0, depth));
    const fits = typeof path[depth] === 'number' ? Array.isArray(holder) : holder === undefined || isTable(holder);
    if (!fits) throw new InputError('bad_file', `has an unexpected kind of value at ${path.slice(0, depth).join('.')}`);
  }
  const edited = rewrite(format, text, path, valueAt(data, path), value);
  if (edited === text) return text;
  try {
    if (meansSame(format.parse(edited), withValue(data, path, value))) return edited;
  } catch {
    // The fault is the edit's, so the parser's message would point at text that the user never wrote.
  }
  throw new InputError('bad_file', `is laid out so that ${path.join('.')} cannot be edited safely`);
}
