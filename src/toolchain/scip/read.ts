/** Reads the parts of a SCIP index that say where symbols occur. Field numbers are those of `scip.proto`. */
import protobuf from 'protobufjs/minimal.js';

export type PositionEncoding = 'utf8' | 'utf16' | 'utf32';

/** On one line. Both count from 0, and the characters are in the document's encoding. */
export interface Occurrence {
  readonly line: number;
  readonly start: number;
  readonly end: number;
  readonly symbol: string;
  readonly isDefinition: boolean;
}

export interface ScipDocument {
  readonly path: string;
  /** Few indexers include it. */
  readonly text: string | undefined;
  readonly encoding: PositionEncoding | undefined;
  readonly occurrences: readonly Occurrence[];
}

export interface ScipIndex {
  /** The indexer's name and version. */
  readonly tool: string;
  /** A URI. */
  readonly projectRoot: string;
  readonly documents: readonly ScipDocument[];
}

const ENCODINGS = [undefined, 'utf8', 'utf16', 'utf32'] as const;
const WIRE_TYPE = { number: 0, blob: 2 };
const DEFINITION_ROLE = 1;

type Handlers<Value> = Readonly<Record<number, (value: Value) => unknown>>;

/** Hands each field of a message to the handler with its number, and passes over the others. */
function readFields(bytes: Uint8Array, blobs: Handlers<Buffer>, numbers: Handlers<number> = {}): void {
  const reader = new protobuf.Reader(bytes);
  while (reader.pos < reader.len) {
    const tag = reader.uint32();
    const [field, type] = [tag >>> 3, tag & 7];
    const [onBlob, onNumber] = [blobs[field], numbers[field]];
    if (type === WIRE_TYPE.blob && onBlob) {
      const { buffer, byteOffset, byteLength } = reader.bytes();
      onBlob(Buffer.from(buffer, byteOffset, byteLength));
    } else if (type === WIRE_TYPE.number && onNumber) onNumber(reader.int32());
    else reader.skipType(type);
  }
}

/** The numbered fields of a typed range, as the list that the older form gives. */
function readRange(bytes: Uint8Array, length: number): number[] {
  const range = Array.from({ length }, () => 0);
  readFields(bytes, {}, Object.fromEntries(range.map((_, at) => [at + 1, (value: number) => (range[at] = value)])));
  return range;
}

/** Undefined for one that spans lines, which no name does. */
function readOccurrence(bytes: Uint8Array, intern: (text: string) => string): Occurrence | undefined {
  const listed: number[] = [];
  let typed: number[] | undefined;
  let [symbol, roles] = ['', 0];
  readFields(
    bytes,
    {
      1(packed) {
        for (const reader = new protobuf.Reader(packed); reader.pos < reader.len;) listed.push(reader.int32());
      },
      2: (text) => (symbol = intern(text.toString())),
      8: (range) => (typed = readRange(range, 3)),
      9: (range) => (typed = readRange(range, 4)),
    },
    { 1: (value) => listed.push(value), 3: (value) => (roles = value) },
  );
  const range = typed ?? listed;
  const [line = 0, start = 0, endLine] = range;
  if (symbol === '' || !(range.length === 3 || (range.length === 4 && endLine === line))) return undefined;
  return { line, start, end: range.at(-1) ?? 0, symbol, isDefinition: (roles & DEFINITION_ROLE) !== 0 };
}

function readDocument(bytes: Uint8Array, intern: (text: string) => string): ScipDocument {
  const occurrences: Occurrence[] = [];
  let path = '';
  let text: string | undefined;
  let encoding: PositionEncoding | undefined;
  readFields(
    bytes,
    {
      1: (value) => (path = value.toString()),
      2(value) {
        const occurrence = readOccurrence(value, intern);
        if (occurrence) occurrences.push(occurrence);
      },
      5: (value) => (text = value.toString() || undefined),
    },
    { 6: (value) => (encoding = ENCODINGS[value]) },
  );
  return { path, text, encoding, occurrences };
}

/** Throws when the bytes are not an index. */
export function readScip(bytes: Uint8Array): ScipIndex {
  const documents: ScipDocument[] = [];
  const symbols = new Map<string, string>();
  const intern = (text: string): string => symbols.get(text) ?? (symbols.set(text, text), text);
  let [name, version, projectRoot] = ['', '', ''];
  const readTool = (tool: Buffer): void =>
    readFields(tool, { 1: (text) => (name = text.toString()), 2: (text) => (version = text.toString()) });
  readFields(bytes, {
    1: (metadata) => readFields(metadata, { 2: readTool, 3: (text) => (projectRoot = text.toString()) }),
    2: (document) => documents.push(readDocument(document, intern)),
  });
  if (documents.length === 0) throw new Error('it holds no document');
  return { tool: `${name} ${version}`.replace(/[\s\p{Cc}]+/gu, ' ').trim(), projectRoot, documents };
}
