/**
 * A YAML document as a tree of keys.
 *
 * Invariant: an alias is never expanded, so the tree is no larger than the text.
 */
import { isAlias, isMap, isNode, isScalar, isSeq, type Node } from 'yaml';
import { draft, lineFinder, type Draft } from '../drafts.js';

/** A key or a list item, with its value for a dialect to look at. */
export interface Key {
  readonly entry: Draft;
  readonly value: unknown;
  readonly children: readonly Key[];
}

// Deeper keys are those of an embedded schema, and are read with the entry that holds them.
const MAX_DEPTH = 16;

export function textOf(value: unknown): string | undefined {
  return isScalar(value) && typeof value.value === 'string' && value.value !== '' ? value.value : undefined;
}

export function childNamed(key: Key | undefined, ...path: readonly string[]): Key | undefined {
  return path.reduce((found, name) => found?.children.find(({ entry }) => entry.name === name), key);
}

export function textAt(key: Key | undefined, ...path: readonly string[]): string | undefined {
  return textOf(childNamed(key, ...path)?.value);
}

export function keysBelow(key: Key): Key[] {
  return key.children.flatMap((child) => [child, ...keysBelow(child)]);
}

export class KeyReader {
  readonly #lineAt: (offset: number) => number;
  readonly #anchors = new Map<string, string>();

  constructor(
    private readonly text: string,
    /** Puts back what was masked in a name. */
    private readonly restore: (name: string) => string,
  ) {
    this.#lineAt = lineFinder(text);
  }

  document(contents: Node): Key {
    this.#anchors.clear();
    return this.#key('document', '', contents, contents, '', 0);
  }

  /** The scalars of a value that is one, or a list of them. */
  scalarsOf(key: Key | undefined): { text: string; line: number }[] {
    const values = isSeq(key?.value) ? key.value.items : [key?.value];
    return values.flatMap((value) => {
      const text = textOf(value);
      if (text === undefined || !isScalar(value)) return [];
      const isBlock = value.type?.startsWith('BLOCK') ?? false;
      return { text, line: this.#lineAt(value.range?.[0] ?? 0) + Number(isBlock) };
    });
  }

  /** A block's own range runs on over the comments that introduce the next key. */
  #endOf(node: Node): number {
    const last: unknown = (isMap(node) || isSeq(node)) && !node.flow ? node.items.at(-1) : undefined;
    const pair = isMap(node) && last ? node.items.at(-1) : undefined;
    const inner = pair ? (pair.value ?? pair.key) : last;
    if (isNode(inner)) return this.#endOf(inner);
    let end = node.range?.[1] ?? 0;
    while (end > 0 && /\s/.test(this.text[end - 1] ?? '')) end--;
    return end - 1;
  }

  #key(kind: string, name: string, start: Node, value: unknown, path: string, depth: number): Key {
    const startLine = this.#lineAt(start.range?.[0] ?? 0);
    const endLine = Math.max(startLine, this.#lineAt(this.#endOf(isNode(value) ? value : start)));
    const entry = draft(kind, name, startLine, endLine);
    const children: Key[] = [];
    const add = (childKind: string, childName: string, childStart: Node, childValue: unknown): void => {
      const restored = this.restore(childName);
      const childPath = path === '' ? restored : `${path}.${restored}`;
      if (depth < MAX_DEPTH)
        children.push(this.#key(childKind, restored, childStart, childValue, childPath, depth + 1));
    };
    if (isNode(value) && value.anchor) this.#anchors.set(value.anchor, path);
    this.#noteAliases(entry, value);
    if (isMap(value)) {
      for (const pair of value.items) {
        const key = textOf(pair.key);
        if (key === '<<') this.#noteAliases(entry, pair.value);
        // In `{a, b}` the keys are really values.
        else if (key !== undefined && isNode(pair.key) && pair.value) add('key', key, pair.key, pair.value);
      }
    } else if (isSeq(value)) {
      for (const [at, item] of value.items.entries())
        if (isMap(item)) add('item', textOf(item.get('name', true)) ?? String(at), item, item);
    }
    for (const child of children) entry.children.push(child.entry);
    return { entry, value, children };
  }

  #noteAliases(entry: Draft, value: unknown): void {
    for (const alias of (isSeq(value) ? value.items : [value]).filter(isAlias)) {
      const name = this.#anchors.get(alias.source);
      if (name) entry.mentions.push({ kind: 'entry', name, line: this.#lineAt(alias.range?.[0] ?? 0) });
    }
  }
}
