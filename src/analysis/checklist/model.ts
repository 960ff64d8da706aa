/** The places that a change must also reach. */
import type { Evidence } from '../../facts/links.js';
import type { CodeSymbol } from '../../graph/model.js';

export type ChangeKind = 'rename' | 'signature' | 'remove';

/** In the order of work. */
export const GROUPS = [
  'declarations',
  'interface',
  'implementations',
  'callers',
  'tests',
  'references',
  'importers',
  'templates',
  'strings',
  'docs',
  'decisions',
  'comments',
  'possible',
] as const;

export type Group = (typeof GROUPS)[number];

export interface Item {
  readonly path: string;
  readonly line: number;
  readonly column: number;
  /** The symbol that holds it, or that it declares. */
  readonly symbol?: CodeSymbol | undefined;
  /** The heading or key that holds it, in a document. */
  readonly entry?: string | undefined;
  /** Its line. Undefined for source that is in the graph, which is read only if the item is shown. */
  readonly text?: string | undefined;
  readonly isCall?: boolean | undefined;
  readonly evidence?: Evidence | undefined;
  /** The member that the site names, when that is not the subject. */
  readonly via?: CodeSymbol | undefined;
  /** Such as `mock` or `re-export`. */
  readonly marks?: readonly string[] | undefined;
}

export type Checklist = Partial<Record<Group, readonly Item[]>>;

export function placeKeyOf({ path, line }: Pick<Item, 'path' | 'line'>): string {
  return `${path}:${line}`;
}

/** The first item of each line. Calls stay apart, since each has its own arguments. */
export function distinctItems(items: readonly Item[]): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(`${placeKeyOf(item)}:${item.isCall ? item.column : ''}`).size);
}

/** Joins the groups of several lists. A line that an earlier list has in a group is not repeated there. */
export function merged(...lists: readonly Checklist[]): Checklist {
  return Object.fromEntries(GROUPS.map((group) => [group, distinctItems(lists.flatMap((list) => list[group] ?? []))]));
}
