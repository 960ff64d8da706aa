/** Documents as questions see them. */
import { groupedBy } from '../../facts/grouping.js';
import type { CodeSymbol } from '../../graph/model.js';
import type { Digest } from '../../indexer/derived/digests.js';
import type { DocumentFacts, DocumentFormat, EntryFacts, Mention } from './format.js';

export interface DocumentFile {
  readonly path: string;
  /** Of the text that the entries were read from. Empty for a file that could not be read. */
  readonly hash: string;
  /** The name of its `DocumentFormat`. */
  readonly format: string;
  readonly isProse: boolean;
  readonly dialect: string | undefined;
  readonly lineCount: number;
  /** In source order, each after its parent. */
  readonly entries: readonly DocumentEntry[];
  /** Why it has no entries, or why some may be missing. */
  readonly problem: string | undefined;
}

export interface DocumentEntry extends Omit<EntryFacts, 'parent' | 'anchor'> {
  /** `path#key`, with `~2` for the second of that key in its file. */
  readonly id: string;
  /** A heading's anchor, a template's name, or the dotted path of a YAML key. */
  readonly key: string;
  readonly file: DocumentFile;
  readonly parent: DocumentEntry | undefined;
}

/** A source file is its own symbol. Any other file has only a path. */
export type Target = { readonly symbol: CodeSymbol } | { readonly entry: DocumentEntry } | { readonly path: string };

export interface Resolved {
  readonly target: Target;
  /** True when the text could mean something else. A guess must be shown as one. */
  readonly isGuess: boolean;
}

/** A mention, and the entry in whose own lines it stands. */
export interface Site {
  readonly entry: DocumentEntry;
  readonly mention: Mention;
}

export interface Use extends Site {
  readonly isGuess: boolean;
  /** Set when a value is read only as part of a mapping above it, or only in a part of its own. */
  readonly reach?: 'whole' | 'part' | undefined;
}

export function fileOf({ path, hash, bytes, problem }: Digest, { name, isProse }: DocumentFormat): DocumentFile {
  const facts: DocumentFacts =
    problem === undefined
      ? (JSON.parse(new TextDecoder().decode(bytes)) as DocumentFacts)
      : { entries: [], lineCount: 0, problem: hash === '' ? `skipped (${problem})` : problem };
  const { dialect, lineCount } = facts;
  const entries: DocumentEntry[] = [];
  const file = { path, hash, format: name, isProse, dialect, lineCount, entries, problem: facts.problem };
  const counts = new Map<string, number>();
  for (const { parent: position, anchor, ...rest } of facts.entries) {
    const parent = entries[position];
    const key = anchor ?? (parent ? `${parent.key}.${rest.name}` : rest.name);
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    entries.push({ ...rest, id: `${path}#${key}${count > 1 ? `~${count}` : ''}`, key, file, parent });
  }
  return file;
}

/** From the entry itself outwards. */
export function lineageOf(entry: DocumentEntry): DocumentEntry[] {
  return entry.parent ? [entry, ...lineageOf(entry.parent)] : [entry];
}

const keyTables = new WeakMap<DocumentFile, Map<string, DocumentEntry[]>>();

export function entryWithKey(file: DocumentFile | undefined, key: string): DocumentEntry | undefined {
  if (!file) return undefined;
  let table = keyTables.get(file);
  if (!table) keyTables.set(file, (table = groupedBy(file.entries, (entry) => entry.key)));
  return table.get(key)?.[0];
}
