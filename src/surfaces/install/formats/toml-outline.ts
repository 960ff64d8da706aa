/** Where the keys and values of a TOML text stand, which the parser does not tell. The text must be valid. */
import { parse } from 'smol-toml';
import type { CommaList, Span } from './comma-list.js';
import { isTable, type KeyPath } from './format.js';

export interface Value extends CommaList {
  readonly items: readonly Item[];
}

/** A key with its value, an item of an array, or a header, which has no value. */
export interface Item extends Span {
  /** From the top of the file. */
  readonly path: KeyPath;
  readonly value?: Value;
}

export interface Statement extends Item {
  /** The path of the header that it stands under. */
  readonly section: KeyPath;
}

const BLANK = /(?:[\s,]|#[^\n]*)*/y;
const KEY = /(?:[\w \t.-]|"(?:[^"\\]|\\.)*"|'[^']*')+/y;
const SCALAR = /"""(?:[^\\]|\\[^])*?"{3,5}|'''[^]*?'{3,5}|"(?:[^"\\]|\\.)*"|'[^']*'|[^\s,\]}#]+(?: \d[^\s,\]}#]*)?/y;

function keysOf(written: string): string[] {
  const keys: string[] = [];
  for (let data: unknown = parse(`${written} = 0`); isTable(data); data = Object.values(data)[0])
    keys.push(...Object.keys(data));
  return keys;
}

export function outlineOf(text: string): Statement[] {
  let at = 0;
  const take = (pattern: RegExp): string => {
    pattern.lastIndex = at;
    const taken = pattern.exec(text)?.[0];
    if (taken === undefined) throw new Error(`TOML cannot be followed at offset ${at}`);
    at += taken.length;
    return taken;
  };
  const readValue = (path: KeyPath): Value => {
    const [start, items] = [at, [] as Item[]];
    const isArray = text[at] === '[';
    if (!isArray && text[at] !== '{') return { start, end: start + take(SCALAR).length, items };
    for (at++, take(BLANK); text[at] !== (isArray ? ']' : '}'); take(BLANK))
      items.push(isArray ? itemFrom(at, [...path, items.length]) : readPair(path));
    return { start, end: ++at, items };
  };
  const itemFrom = (start: number, path: KeyPath): Item => {
    const value = readValue(path);
    return { start, end: value.end, path, value };
  };
  const readPair = (holder: KeyPath): Item => {
    const [start, keys] = [at, keysOf(take(KEY))];
    take(/=[ \t]*/y);
    return itemFrom(start, [...holder, ...keys]);
  };

  const statements: Statement[] = [];
  let section: KeyPath = [];
  for (take(BLANK); at < text.length; take(BLANK)) {
    const start = at;
    if (take(/\[*/y) === '') {
      statements.push({ ...readPair(section), section });
      continue;
    }
    section = keysOf(take(KEY));
    take(/\]+/y);
    statements.push({ start, end: at, path: section, section });
  }
  return statements;
}
