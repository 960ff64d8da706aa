/** What other tools say of a symbol's permanent id and of its records. Where no ids have been given out, nothing. */
import { revisionOf } from '../../analysis/identity/revision.js';
import { identityOf, idIfTracked } from '../../analysis/identity/sync.js';
import { recordsOf } from '../../analysis/records.js';
import type { CodeSymbol } from '../../graph/model.js';
import { countOf } from '../../records/code-records.js';
import { isRecordsProblem } from '../../records/problems.js';
import { detail, section, type Part, type Row } from '../../toolkit/report.js';
import { QUOTED_DATA } from '../../toolkit/rows/stored-text.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { Ledger } from './ledger.js';
import { codeRecordsOf } from './records-report.js';

const RECORDS_PREVIEW = 2;

/** Those of `code_records`, for any of these symbols. */
async function recordRowsAbout(context: ToolContext, symbols: readonly CodeSymbol[]): Promise<Row[]> {
  const records = recordsOf(context.project);
  if (symbols.length === 0 || (await records.read((db) => countOf(db, 'code_records', records.scope))) === 0) return [];
  const ledger = await Ledger.of(context);
  const ids = symbols.map((symbol) => ledger.links.aliasesOf(identityOf(ledger.baseline, context.snapshot, symbol).id));
  return (await codeRecordsOf(ids.flat(), ledger, context)).rows;
}

/** Records that cannot be read are named, and do not cost the rest of the answer. */
async function unlessUnreadable(read: () => Promise<Part[]>): Promise<Part[]> {
  try {
    return await read();
  } catch (error) {
    if (!isRecordsProblem(error)) throw error;
    return [{ state: 'unavailable', note: error.message }];
  }
}

export function recordParts(context: ToolContext, symbols: readonly CodeSymbol[]): Promise<Part[]> {
  return unlessUnreadable(async () => {
    const rows = await recordRowsAbout(context, symbols);
    const records = section('records', `annotations and reuse: ${rows.length}`, rows, (row) => row);
    return rows.length > 0 ? [QUOTED_DATA, { name: 'records', sections: [records], preview: RECORDS_PREVIEW }] : [];
  });
}

/** For an answer that lays itself out. Or why the records cannot be read. */
export function recordRows(context: ToolContext, symbols: readonly CodeSymbol[]): Promise<Row[] | string> {
  return recordRowsAbout(context, symbols).catch((error: unknown) =>
    isRecordsProblem(error) ? error.message : Promise.reject(error),
  );
}

export function identityParts(context: ToolContext, symbol: CodeSymbol, isFull: boolean): Promise<Part[]> {
  const { project, snapshot } = context;
  return unlessUnreadable(async () => {
    const id = await idIfTracked(project, snapshot, symbol);
    if (id === undefined) return [];
    const fact = detail(`symbol_id ${id}`, { symbol_id: id, revision: await revisionOf(project) });
    return [fact, ...(isFull ? await recordParts(context, [symbol]) : [])];
  });
}
