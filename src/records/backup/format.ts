/**
 * A backup as JSON Lines: a header, a line a row, and a last line that counts and hashes the rows.
 *
 * Invariant: a file that was cut or altered is refused. One whose line ends or encoding were changed is not.
 */
import { createHash } from 'node:crypto';
import * as z from 'zod';
import { InputError } from '../../workspace/input-error.js';
import { jsonIn } from '../../workspace/strings/json.js';

export type Row = Readonly<Record<string, string | number | Uint8Array | null>>;

export interface Backup {
  /** The numbers of the migrations that made its tables. */
  readonly schema: readonly number[];
  /** Of the one repository that it holds. Null when it is of a whole store. */
  readonly scope: string | null;
  readonly tables: ReadonlyMap<string, readonly Row[]>;
}

const FORMAT = 'sextant-records';
const VERSION = 1;

const HEADER = z.object({
  format: z.literal(FORMAT),
  version: z.number(),
  schema: z.array(z.number()),
  scope: z.string().nullable(),
});
const BYTES = z.object({ base64: z.string() }).transform(({ base64 }) => new Uint8Array(Buffer.from(base64, 'base64')));
const ROW = z.object({
  table: z.string(),
  row: z.record(z.string(), z.union([z.string(), z.number(), z.null(), BYTES])),
});
const END = z.object({ rows: z.number(), sha256: z.string() });

/** Equal rows give equal lines. */
export function lineOf(table: string, row: Row): string {
  const columns = Object.keys(row)
    .sort()
    .map((name) => {
      const value = row[name];
      return [name, value instanceof Uint8Array ? { base64: Buffer.from(value).toString('base64') } : value] as const;
    });
  return JSON.stringify({ table, row: Object.fromEntries(columns) });
}

export function* linesOfBackup({ schema, scope, tables }: Backup): Generator<string> {
  yield JSON.stringify({ format: FORMAT, version: VERSION, schema, scope });
  const hash = createHash('sha256');
  let count = 0;
  for (const [table, rows] of tables)
    for (const line of rows.map((row) => lineOf(table, row)).sort()) {
      hash.update(line);
      count++;
      yield line;
    }
  yield JSON.stringify({ rows: count, sha256: hash.digest('hex') });
}

export function badBackup(cause: string): InputError {
  return new InputError('bad_backup', `The backup ${cause}. Nothing was imported.`);
}

export async function backupIn(lines: AsyncIterable<string> | Iterable<string>): Promise<Backup> {
  const [tables, hash] = [new Map<string, Row[]>(), createHash('sha256')];
  let header: z.output<typeof HEADER> | undefined;
  let end: z.output<typeof END> | undefined;
  let [number, count] = [0, 0];
  for await (const line of lines) {
    number++;
    if (line.trim() === '') continue;
    const json = jsonIn(line);
    if (!header) {
      header = HEADER.safeParse(json).data;
      if (!header) throw badBackup('does not begin as one that `sextant records export` writes');
      if (header.version > VERSION) throw badBackup('is from a newer release of Sextant; upgrade it');
      continue;
    }
    if (end) throw badBackup(`goes on after its end, at line ${number}`);
    const entry = ROW.safeParse(json).data;
    if (!entry) {
      end = END.safeParse(json).data;
      if (!end) throw badBackup(`is damaged or cut short at line ${number}`);
      continue;
    }
    hash.update(lineOf(entry.table, entry.row));
    count++;
    if (!tables.get(entry.table)?.push(entry.row)) tables.set(entry.table, [entry.row]);
  }
  if (!header) throw badBackup('is empty');
  if (!end) throw badBackup(`is cut short after ${count} rows`);
  if (end.rows !== count || end.sha256 !== hash.digest('hex')) throw badBackup('does not match its checksum');
  return { schema: header.schema, scope: header.scope, tables };
}
