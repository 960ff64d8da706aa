/** The graph as two CSV files (RFC 4180), with the typed headers of Neo4j's importer. */
import { renameSync } from 'node:fs';
import { appendFile, mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { EdgeRecord, GraphRecord, SymbolRecord } from '../../app/types.js';
import { onceReleased } from '../../workspace/programs/held-files.js';
import { InputError } from '../../workspace/input-error.js';
import { errorCodeOf } from '../../workspace/system-error.js';

type Counts = Readonly<Record<GraphRecord['type'], number>>;
type Field = string | number | boolean;
type Columns<Row> = Readonly<Record<string, (row: Row) => Field>>;

const SYMBOL_COLUMNS: Columns<SymbolRecord> = {
  'id:ID': ({ id }) => id,
  ':LABEL': () => 'Symbol',
  name: ({ name }) => name,
  kind: ({ kind }) => kind,
  file: ({ file }) => file,
  'line:int': ({ line }) => line,
  'end_line:int': ({ end_line }) => end_line,
  signature: ({ signature }) => signature,
  summary: ({ summary }) => summary,
  visibility: ({ visibility }) => visibility,
  'test:boolean': ({ test }) => test,
};

const EDGE_COLUMNS: Columns<EdgeRecord> = {
  ':START_ID': ({ source }) => source,
  ':END_ID': ({ target }) => target,
  ':TYPE': ({ kind }) => kind.toUpperCase(),
  file: ({ file }) => file,
  'line:int': ({ line }) => line,
  'column:int': ({ column }) => column,
  name: ({ name }) => name,
  evidence: ({ evidence }) => evidence,
};

const FILES = { symbol: 'symbols.csv', edge: 'edges.csv' } as const;
const TYPES = ['symbol', 'edge'] as const;
// Large enough that a write costs little beside making its rows.
const BATCH_CHARACTERS = 256 * 1024;

/** Text is always quoted, so that no loader trims it or takes an empty one for a missing one. */
function rowOf<Row>(columns: Columns<Row>, record: Row): string {
  const fields = Object.values(columns).map((column) => column(record));
  return `${fields.map((field) => (typeof field === 'string' ? `"${field.replaceAll('"', '""')}"` : field)).join(',')}\n`;
}

async function writeTables(
  records: Iterable<GraphRecord>,
  pathOf: (type: GraphRecord['type']) => string,
): Promise<Counts> {
  const headerOf = (columns: object): string => `${Object.keys(columns).join(',')}\n`;
  const batches = { symbol: headerOf(SYMBOL_COLUMNS), edge: headerOf(EDGE_COLUMNS) };
  const counts = { symbol: 0, edge: 0 };
  for (const type of TYPES) await writeFile(pathOf(type), '');
  for (const record of records) {
    const { type } = record;
    counts[type]++;
    batches[type] += record.type === 'symbol' ? rowOf(SYMBOL_COLUMNS, record) : rowOf(EDGE_COLUMNS, record);
    if (batches[type].length < BATCH_CHARACTERS) continue;
    await appendFile(pathOf(type), batches[type]);
    batches[type] = '';
  }
  for (const type of TYPES) await appendFile(pathOf(type), batches[type]);
  return counts;
}

/** The files of an earlier export are replaced only once both new ones are whole. */
export async function writeCsv(records: Iterable<GraphRecord>, folder: string): Promise<Counts> {
  const draftOf = (type: GraphRecord['type']): string => join(folder, `${FILES[type]}.part`);
  try {
    await mkdir(folder, { recursive: true });
    const counts = await writeTables(records, draftOf);
    for (const type of TYPES) onceReleased(() => renameSync(draftOf(type), join(folder, FILES[type])));
    return counts;
  } catch (error) {
    await Promise.allSettled(TYPES.map((type) => rm(draftOf(type))));
    const code = errorCodeOf(error);
    if (code === undefined) throw error;
    throw new InputError(
      'unwritable',
      `The CSV files cannot be written in ${folder} (${code}); give --out another folder.`,
    );
  }
}
