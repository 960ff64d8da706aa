/** What the formats share: entries as a tree while they are read, and lines. */
import { LineMap } from '../../workspace/strings/line-map.js';
import { onOneLine } from '../../workspace/strings/phrases.js';
import type { EntryFacts, Mention } from './format.js';
import { isSecretLike, withoutSecrets } from './secrets.js';

export interface Draft {
  kind: string;
  name: string;
  anchor?: string | undefined;
  startLine: number;
  endLine: number;
  isDetail?: boolean | undefined;
  readonly mentions: Mention[];
  readonly children: Draft[];
}

// A longer name is prose or data.
const MAX_NAME_LENGTH = 160;

export function draft(kind: string, name: string, startLine: number, endLine: number): Draft {
  return { kind, name, startLine, endLine, mentions: [], children: [] };
}

function storedName(name: string): string {
  const line = onOneLine(withoutSecrets(name));
  if (line.length <= MAX_NAME_LENGTH) return line;
  return `${line.slice(0, MAX_NAME_LENGTH - 1).replace(/[\uD800-\uDBFF]$/, '')}\u2026`;
}

function isStored({ name }: Mention): boolean {
  return name.length <= MAX_NAME_LENGTH && !isSecretLike(name);
}

/** Every name passes through here on its way to the cache. */
export function flattened(drafts: readonly Draft[]): EntryFacts[] {
  const entries: EntryFacts[] = [];
  const add = ({ children, name, anchor, mentions, ...rest }: Draft, parent: number): void => {
    const position = entries.length;
    const stored = { name: storedName(name), anchor: anchor && storedName(anchor) };
    entries.push({ ...rest, ...stored, parent, mentions: mentions.filter(isStored) });
    for (const child of children) add(child, position);
  };
  for (const each of drafts) add(each, -1);
  return entries;
}

export function innermostAt(drafts: readonly Draft[], line: number): Draft | undefined {
  const found = drafts.find(({ startLine, endLine }) => startLine <= line && line <= endLine);
  return found && (innermostAt(found.children, line) ?? found);
}

export function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

export function lineBreaksIn(text: string): string {
  return text.replace(/[^\n]+/g, '');
}

/** Gives the line, from 1, of an offset in the text. */
export function lineFinder(text: string): (offset: number) => number {
  const lines = new LineMap(text);
  return (offset) => lines.placeOf(offset).line;
}
