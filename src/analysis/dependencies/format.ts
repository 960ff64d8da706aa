/** What the reader of one lock format is given, and what it hands back. */
import { listOf, reasonOf, type Table } from '../../languages/common/manifest-values.js';
import { childOf } from '../../workspace/paths.js';
import { isObject } from '../../workspace/strings/json.js';
import type { Ecosystem } from './model.js';

export interface LockedPackage {
  /** What `needs` and the lists of a `Lock` call it. Entries of one name and version are merged afterwards. */
  readonly key: string;
  readonly name: string;
  readonly version: string | undefined;
  readonly isFromRegistry: boolean;
  /** Keys that name no package are dropped: an optional dependency need not be locked. */
  readonly needs?: readonly string[];
  /** Left out where the graph has to decide. */
  readonly isDev?: boolean | undefined;
  readonly license?: string | undefined;
}

export interface Lock {
  readonly packages: readonly LockedPackage[];
  /** What the repository declares for production. Undefined if unknown: whatever nothing needs is then taken. */
  readonly declared: readonly string[] | undefined;
  readonly declaredForDev?: readonly string[];
}

export interface LockSource {
  readonly path: string;
  readonly folder: string;
  readonly text: string;
  /** The other files of the repository. */
  readonly paths: ReadonlySet<string>;
  textOf(path: string): string | undefined;
  /** Says that this lock file stands for a manifest in another place. One beside it needs no such word. */
  covers(path: string): void;
  problem(reason: string, path?: string): void;
}

export interface LockFormat {
  readonly ecosystem: Ecosystem;
  /** Throws for a text that is not of this format. */
  read(source: LockSource): Lock;
}

/** A manifest that helps to read a lock file. One that does not parse is reported, and counts as absent. */
export function manifestOf(
  source: LockSource,
  name: string,
  parse: (text: string) => unknown,
  folder = source.folder,
): Table | undefined {
  const path = childOf(folder, name);
  const text = source.textOf(path);
  if (text === undefined) return undefined;
  source.covers(path);
  try {
    return tableFrom(parse(text));
  } catch (error) {
    source.problem(`does not parse (${reasonOf(error)}), so which dependencies are direct is a guess`, path);
    return undefined;
  }
}

export function tableFrom(value: unknown): Table {
  if (isObject(value)) return value;
  throw new Error('it holds no table of keys and values');
}

export type NamedEntry = Table & { readonly name: string };

export function namedEntries(list: unknown): NamedEntry[] {
  if (list !== undefined && list !== null && !Array.isArray(list)) throw new Error('its packages are not a list');
  return listOf(list).map((entry) => {
    if (isObject(entry) && typeof entry['name'] === 'string') return entry as NamedEntry;
    throw new Error('a package has no name');
  });
}

/** A newer format could parse and mean something else, so it is refused. */
export function requireVersion(stated: unknown, known: readonly number[]): number {
  const major = typeof stated === 'string' || typeof stated === 'number' ? Number.parseInt(String(stated)) : NaN;
  if (known.includes(major)) return major;
  throw new Error(Number.isNaN(major) ? 'it states no format version' : `format version ${major} is not supported`);
}
