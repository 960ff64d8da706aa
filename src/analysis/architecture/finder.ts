/** From the ways in which people name a record to the record. */
import { groupedBy } from '../../facts/grouping.js';
import { sharedDepth } from '../../languages/common/module-paths.js';
import { baseNameOf, folderOf } from '../../workspace/paths.js';
import { percentDecoded } from '../../workspace/strings/escapes.js';
import { joined } from '../documents/links/paths.js';
import { PROSE_EXTENSION, stemOf } from './locations.js';
import type { ArchitectureRecord, RecordType, Reference } from './model.js';

export const PREFIXES: Readonly<Record<RecordType, string>> = { adr: 'ADR', standard: 'STD', rfc: 'RFC', overview: '' };

/** What `ADR 7`, `adr-0007` and `ADR #007` have in common. */
function keyOf(label: string): string {
  return (label.toLowerCase().match(/\p{L}+|\d+/gu) ?? []).map((part) => part.replace(/^0+(?=\d)/, '')).join('-');
}

/** Those of the same folder, or else of the innermost package around `from`, or else of the nearest folder. */
function nearest(records: readonly ArchitectureRecord[], from: string): ArchitectureRecord[] {
  const nearnessOf = ({ path, home }: ArchitectureRecord): number =>
    folderOf(path) === folderOf(from)
      ? Infinity
      : (home === '' || from.startsWith(`${home}/`) ? 1000 * (home.length + 1) : 0) + sharedDepth(path, from);
  const best = Math.max(...records.map(nearnessOf));
  return records.filter((record) => nearnessOf(record) === best);
}

export class RecordFinder {
  readonly #byPath: ReadonlyMap<string, ArchitectureRecord>;
  readonly #byLabel: ReadonlyMap<string, ArchitectureRecord[]>;
  readonly #byStem: ReadonlyMap<string, ArchitectureRecord[]>;
  readonly #byNumber: ReadonlyMap<number | undefined, ArchitectureRecord[]>;

  constructor(records: readonly ArchitectureRecord[]) {
    this.#byPath = new Map(records.map((record) => [record.path, record]));
    this.#byLabel = groupedBy(records, ({ label }) => keyOf(label));
    this.#byStem = groupedBy(records, ({ path }) => stemOf(path).toLowerCase());
    this.#byNumber = groupedBy(records, ({ number }) => number);
  }

  at(path: string): ArchitectureRecord | undefined {
    return this.#byPath.get(path);
  }

  labelled(label: string): ArchitectureRecord[] {
    const key = keyOf(label);
    const [, prefix, number] = /^(?:(adr|rfc|std)-)?(\d+)$/.exec(key) ?? [];
    const numbered = number === undefined ? [] : (this.#byNumber.get(Number(number)) ?? []);
    return this.#byLabel.get(key) ?? numbered.filter(({ type }) => !prefix || PREFIXES[type].toLowerCase() === prefix);
  }

  /** As an argument names it: by path, file name, label or number. */
  named(written: string): ArchitectureRecord[] {
    const exact = this.at(joined('', written.replaceAll('\\', '/')));
    return exact
      ? [exact]
      : (this.#byStem.get(written.replace(PROSE_EXTENSION, '').toLowerCase()) ?? this.labelled(written));
  }

  /** What a reference in the file `from` means. Several records mean that it is ambiguous. */
  resolve({ target, label }: Reference, from: string): ArchitectureRecord[] {
    if (target !== undefined) {
      const path = percentDecoded(target.replace(/[#?].*/, '')).replace(/\/$|\.html$/, '');
      const exact = this.at(joined(folderOf(from), path)) ?? this.at(joined('', path).replace(/^\//, ''));
      const named = this.#byStem.get((PROSE_EXTENSION.test(path) ? stemOf(path) : baseNameOf(path)).toLowerCase());
      if (exact ?? named) return exact ? [exact] : nearest(named ?? [], from);
      // The number beside a link to another site is of that site's records.
      if (isElsewhere(target)) return [];
    }
    if (label === undefined) return [];
    const found = this.labelled(label);
    const alike = /^\d+$/.test(label) ? found.filter(({ type }) => type === this.at(from)?.type) : found;
    return nearest(alike.length > 0 ? alike : found, from);
  }
}

export function isElsewhere(target: string): boolean {
  return /^(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(target);
}
