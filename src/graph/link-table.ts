/**
 * One file's edges and unresolved sites, kept as bytes.
 *
 * Rows are grouped under a key, that of their target or of their unresolved name, and the keys are sorted. Asking
 * about one symbol therefore decodes only its own rows. Targets are named by path and symbol key, so a table stays
 * valid whatever happens to other files' positions.
 */
import { ByteReader, ByteWriter, codesOf, leadingKeys, StringTable, withLeadingKeys } from '../facts/bytes.js';
import { hashPair, hashText } from '../facts/hash.js';
import {
  EDGE_KINDS,
  EVIDENCE,
  GAP_REASONS,
  type CallCounts,
  type FileLinks,
  type Gap,
  type Link,
} from '../facts/links.js';
import { isBookkeepingKind } from './model.js';
import { positionIn } from './postings.js';

const KIND_CODES = codesOf(EDGE_KINDS);
const EVIDENCE_CODES = codesOf(EVIDENCE);
const REASONS = [...GAP_REASONS, 'external'] as const;
const REASON_CODES = codesOf(REASONS);
const GAP_SEED = 7;

export type Row = Link | Gap;

export function targetKeyOf(path: string, symbolKey: number): number {
  return hashPair(hashText(path), symbolKey);
}

export function gapKeyOf(name: string): number {
  return hashText(name, GAP_SEED);
}

export function isLink(row: Row): row is Link {
  return 'targetKey' in row;
}

export function encodeLinks({ links, gaps, calls, externalImports, warnings, typedBy, reads }: FileLinks): Uint8Array {
  const groups = new Map<number, Row[]>();
  const pathHashes = new Map<string, number>();
  const file = (key: number, row: Row): void => {
    const group = groups.get(key);
    if (group) group.push(row);
    else groups.set(key, [row]);
  };
  for (const link of links) {
    let pathHash = pathHashes.get(link.targetPath);
    if (pathHash === undefined) pathHashes.set(link.targetPath, (pathHash = hashText(link.targetPath)));
    file(hashPair(pathHash, link.targetKey), link);
  }
  for (const gap of gaps) file(gapKeyOf(gap.name), gap);

  const keys = Int32Array.from(groups.keys()).sort();
  const strings = new StringTable();
  const rows = new ByteWriter();
  const offsets = keys.map((key) => {
    const offset = rows.length;
    writeGroup(groups.get(key) ?? [], strings, rows);
    return offset;
  });

  const summary = new ByteWriter();
  for (const count of [
    links.filter(({ kind }) => !isBookkeepingKind(kind)).length,
    calls.resolved,
    calls.external,
    calls.throughValues,
    calls.unresolved,
  ])
    summary.number(count);
  summary.texts(externalImports);
  summary.texts(warnings);
  summary.text(typedBy);
  const names = new ByteWriter();
  names.texts(strings.values);
  const out = new ByteWriter();
  const sorted = [offsets, new Int32Array(reads).sort()].map(encodeAscending);
  for (const part of [summary.finish(), ...sorted, names.finish(), rows.finish()]) out.bytes(part);
  return withLeadingKeys(keys, out.finish());
}

/** A row's first number says whether it repeats the name and target of the row before, as most do. */
function writeGroup(group: readonly Row[], strings: StringTable, out: ByteWriter): void {
  out.number(group.length);
  let previous: Row | undefined;
  for (const row of group) {
    const repeats =
      previous?.name === row.name &&
      (isLink(row)
        ? isLink(previous) && previous.targetKey === row.targetKey && previous.targetPath === row.targetPath
        : !isLink(previous));
    const detail = isLink(row) ? EVIDENCE_CODES[row.evidence] : EVIDENCE.length + REASON_CODES[row.reason];
    out.number(
      (detail * EDGE_KINDS.length + KIND_CODES[row.kind]) * 4 +
        (isLink(row) && row.isExact ? 2 : 0) +
        (repeats ? 1 : 0),
    );
    if (!repeats) {
      out.number(strings.positionOf(row.name));
      if (isLink(row)) {
        out.number(strings.positionOf(row.targetPath));
        out.number(row.targetKey);
      }
    }
    out.signed(row.owner - (previous?.owner ?? 0));
    out.signed(row.line - (previous?.line ?? 0));
    out.number(row.column);
    previous = row;
  }
}

function readGroup(from: ByteReader, strings: readonly string[], rows: Row[]): void {
  let name = '';
  let targetPath = '';
  let targetKey = 0;
  let owner = 0;
  let line = 0;
  for (let remaining = from.number(); remaining > 0; remaining--) {
    const tag = from.number();
    const kind = EDGE_KINDS[(tag >> 2) % EDGE_KINDS.length] ?? 'references';
    const detail = Math.floor((tag >> 2) / EDGE_KINDS.length);
    const evidence = EVIDENCE[detail];
    if ((tag & 1) === 0) {
      name = from.entryOf(strings);
      if (evidence) {
        targetPath = from.entryOf(strings);
        targetKey = from.number();
      }
    }
    owner += from.signed();
    line += from.signed();
    const column = from.number();
    if (evidence)
      rows.push({ owner, line, column, name, kind, evidence, isExact: (tag & 2) !== 0, targetPath, targetKey });
    else rows.push({ owner, line, column, name, kind, reason: REASONS[detail - EVIDENCE.length] ?? 'limit' });
  }
}

function encodeAscending(values: Int32Array): Uint8Array {
  const out = new ByteWriter();
  out.number(values.length);
  let previous = 0;
  for (const value of values) {
    out.number(value - previous);
    previous = value;
  }
  return out.finish();
}

function decodeAscending(bytes: Uint8Array): Int32Array {
  const from = new ByteReader(bytes);
  const values = new Int32Array(from.number());
  for (let index = 0, value = 0; index < values.length; index++) values[index] = value += from.number();
  return values;
}

export interface LinkSummary {
  readonly edgeCount: number;
  readonly calls: CallCounts;
  /** The specifiers of the dependencies that the file imports. */
  readonly externalImports: readonly string[];
  readonly warnings: readonly string[];
  readonly typedBy: string;
}

const Part = { summary: 0, offsets: 1, reads: 2, strings: 3, rows: 4 } as const;

export class LinkTable {
  #keys: Int32Array | undefined;
  #offsets: Int32Array | undefined;
  #strings: readonly string[] | undefined;
  #rows: Uint8Array | undefined;

  constructor(readonly bytes: Uint8Array) {}

  summary(): LinkSummary {
    const from = new ByteReader(this.#part(Part.summary));
    return {
      edgeCount: from.number(),
      calls: {
        resolved: from.number(),
        external: from.number(),
        throughValues: from.number(),
        unresolved: from.number(),
      },
      externalImports: from.texts(),
      warnings: from.texts(),
      typedBy: from.text(),
    };
  }

  get keys(): Int32Array {
    return (this.#keys ??= leadingKeys(this.bytes));
  }

  /** The keys of all that linking the file read, sorted. */
  reads(): Int32Array {
    return decodeAscending(this.#part(Part.reads));
  }

  /** May include rows of another target or name with the same key. */
  rowsUnder(key: number): Row[] {
    const rows: Row[] = [];
    const position = positionIn(this.keys, key);
    if (position < 0) return rows;
    this.#offsets ??= decodeAscending(this.#part(Part.offsets));
    readGroup(
      new ByteReader((this.#rows ??= this.#part(Part.rows)), this.#offsets[position]),
      this.#stringTable(),
      rows,
    );
    return rows;
  }

  allRows(): Row[] {
    const rows: Row[] = [];
    const from = new ByteReader(this.#part(Part.rows));
    for (let remaining = this.keys.length; remaining > 0; remaining--) readGroup(from, this.#stringTable(), rows);
    return rows;
  }

  #stringTable(): readonly string[] {
    return (this.#strings ??= new ByteReader(this.#part(Part.strings)).texts());
  }

  #part(position: number): Uint8Array {
    const from = new ByteReader(this.bytes, 4 + this.keys.byteLength);
    for (let skipped = 0; skipped < position; skipped++) from.bytes();
    return from.bytes();
  }
}
