/** Reads and writes the entry that starts Sextant. Invariant: what the user added to it survives an update. */
import { isDeepStrictEqual } from 'node:util';
import type { LocalShape } from './client.js';
import { isTable, type Table } from './formats/format.js';
import type { Installation } from './installation.js';

export const SERVER_NAME = 'sextant';

/** Flags of `sextant mcp` with their values. True is a flag that takes none, and false one to take away. */
export type ServerFlags = Readonly<Record<string, string | boolean | undefined>>;

export interface LocalEntry {
  /** The program and its arguments. */
  readonly words: readonly string[];
  /** Those of them that follow Sextant's own name, but for `mcp`. */
  readonly flags: readonly string[];
}

export const SEXTANT_PROGRAM = /(?:^|[\\/])(?:sextant(?:@[^\\/]+|\.cmd|\.exe)?|dist[\\/]cli\.c?js)$/i;

/** Undefined unless the entry starts `sextant mcp`, from whichever installation. */
export function localEntryOf(entry: unknown): LocalEntry | undefined {
  if (!isTable(entry)) return undefined;
  const words = [entry.command, entry.args ?? []].flat();
  if (!words.every((word) => typeof word === 'string')) return undefined;
  const program = words.findIndex((word) => SEXTANT_PROGRAM.test(word));
  const start = words.findIndex((word, at) => at > program && word === 'mcp' && words[at - 1] !== '--root');
  if (program < 0 || start < 0) return undefined;
  // A runner's own arguments may name the package before its command: `npx -p sextant sextant mcp`.
  const own = words
    .slice(program + 1, start)
    .filter((word, at, all) => word.startsWith('--') || all[at - 1]?.startsWith('--'));
  return { words, flags: [...own, ...words.slice(start + 1)] };
}

export function isRemote(entry: unknown): boolean {
  return isTable(entry) && [entry.url, entry.httpUrl, entry.serverUrl].some((url) => typeof url === 'string');
}

export function isSwitchedOff(entry: unknown): boolean {
  return isTable(entry) && (entry.enabled === false || entry.disabled === true);
}

export function valuesOf(flags: readonly string[], name: string): string[] {
  return flags.flatMap((word, at) => {
    if (word.startsWith(`${name}=`)) return word.slice(name.length + 1);
    return flags[at - 1] === name ? word : [];
  });
}

function withFlag(flags: readonly string[], [name, value]: [string, ServerFlags[string]]): readonly string[] {
  if (value === undefined) return flags;
  if (value === true) return flags.includes(name) ? flags : [...flags, name];
  if (isDeepStrictEqual(valuesOf(flags, name), [value])) return flags;
  const others = flags.filter((word, at) => word !== name && !word.startsWith(`${name}=`) && flags[at - 1] !== name);
  return value === false ? others : [...others, name, value];
}

export function tuningFor(shape: LocalShape, flags: readonly string[]): Table {
  const toolsets = valuesOf(flags, '--toolsets').flatMap((list) => list.split(','));
  return shape.tuning?.(toolsets.filter((name) => name !== 'core')) ?? {};
}

/** `old` is an entry of Sextant's, or empty. A flag that `changes` does not name stays as it is. */
export function entryFor(shape: LocalShape, { node, script }: Installation, changes: ServerFlags, old: Table): Table {
  const oldFlags = localEntryOf(old)?.flags ?? [];
  const flags = Object.entries(changes).reduce(withFlag, oldFlags);
  const args = [script, 'mcp', ...flags];
  const entry: Table = {
    ...(shape.type && { type: shape.type }),
    ...old,
    ...(shape.isOneArray ? { command: [node, ...args], args: undefined } : { command: node, args }),
  };
  const oldTuning = tuningFor(shape, oldFlags);
  for (const [key, value] of Object.entries(tuningFor(shape, flags)))
    if (old[key] === undefined || isDeepStrictEqual(old[key], oldTuning[key])) entry[key] = value;
  return entry;
}
