/** The work of `architecture_link`. */
import { recordOfLink } from '../../../analysis/architecture/saved.js';
import { isRetired } from '../../../analysis/architecture/model.js';
import { pinSymbols } from '../../../analysis/identity/pins.js';
import { recordsOf } from '../../../analysis/records.js';
import type { CodeSymbol } from '../../../graph/model.js';
import { insertLink, linksIn, type LinkRow } from '../../../records/architecture.js';
import { newId } from '../../../records/ids.js';
import { redacted } from '../../../records/redaction.js';
import type { WriteContext } from '../../../toolkit/define-tool.js';
import { findFile, workspacePathOf } from '../../../toolkit/file-lookup.js';
import type { Notice, Part } from '../../../toolkit/report.js';
import { asName, standingOf } from '../../../toolkit/rows/record-rows.js';
import { asQuote, REDACTION } from '../../../toolkit/rows/stored-text.js';
import { findSymbol } from '../../../toolkit/symbol-lookup.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { createFileRules } from '../../../workspace/file-rules.js';
import { InputError } from '../../../workspace/input-error.js';
import { isWithin } from '../../../workspace/paths.js';
import { findRecord, libraryOf } from './library.js';

interface Linking {
  readonly record: string;
  readonly symbol?: string | undefined;
  readonly file?: string | undefined;
  readonly note?: string | undefined;
}

export interface LinkPlan {
  readonly recordId: string;
  /** Every name under which links to the record are stored. */
  readonly keys: ReadonlySet<string>;
  readonly row: Pick<LinkRow, 'record' | 'record_label' | 'symbol_id' | 'place' | 'note'>;
  readonly notices: readonly Notice[];
}

const MAX_LINKS_A_RECORD = 500;

/** The file or folder at a path. Undefined if the workspace has none, or excludes it. */
export function existingPath({ project, snapshot }: ToolContext, written: string): string | undefined {
  const path = workspacePathOf(snapshot, written);
  const { entries, config } = project.view();
  const rules = createFileRules(config);
  return path !== '' && [...entries.keys()].some((each) => isWithin(each, path) && rules.isIndexed(each))
    ? path
    : undefined;
}

async function placeOf(
  symbol: CodeSymbol,
  { project, snapshot }: ToolContext,
): Promise<Pick<LinkRow, 'symbol_id' | 'place'>> {
  const [pin] = await pinSymbols(project, snapshot, symbol.kind === 'module' ? [] : [symbol]);
  return { symbol_id: pin?.symbol_id ?? null, place: symbol.id };
}

export async function planLink(
  { record: written, symbol, file = '', note = '' }: Linking,
  context: ToolContext,
): Promise<LinkPlan> {
  const library = await libraryOf(context);
  const { catalog, saved } = library;
  const record = findRecord(library, written);
  if (saved.proposals.some((each) => each.record === record && each.row.state === 'withdrawn'))
    throw new InputError('proposal_closed', `${record.id} was withdrawn, so no code can carry it out.`);
  const place =
    symbol === undefined
      ? { symbol_id: null, place: existingPath(context, file) ?? findFile(context.snapshot, file).path }
      : await placeOf(findSymbol(context.snapshot, symbol).symbol, context);
  const row = { record: record.path || record.id, record_label: record.label, ...place, note: redacted(note) };
  const earlier = saved.links.filter((link) => recordOfLink(link, catalog, saved) === record);
  return {
    recordId: record.id,
    keys: new Set([row.record, ...earlier.map((link) => link.record)]),
    row,
    notices: [
      ...(isRetired(record) ? [{ note: `${asName(record.id)} is not in force: ${standingOf(record)}` }] : []),
      ...(row.note === note ? [] : [REDACTION]),
    ],
  };
}

export async function commitLink(
  { recordId, keys, row, notices }: LinkPlan,
  { project, signal, caller }: WriteContext,
): Promise<Part[]> {
  const records = recordsOf(project);
  const { scope } = records;
  const fresh = {
    ...row,
    scope,
    id: newId('link'),
    author: caller.actor,
    client: caller.client,
    created_at: new Date().toISOString(),
  };
  const link = await records.write(
    async (db) => {
      const siblings = (await linksIn(db, scope)).filter(({ record }) => keys.has(record));
      const same = siblings.find(({ symbol_id, place }) => (symbol_id ?? place) === (row.symbol_id ?? row.place));
      if (same) return same;
      if (siblings.length >= MAX_LINKS_A_RECORD)
        throw new InputError(
          'limit_reached',
          `${recordId} has ${MAX_LINKS_A_RECORD} links, the most that a record may; link a folder in place of its files.`,
        );
      await insertLink(db, fresh);
      return fresh;
    },
    { signal },
  );
  const { id, author, client, created_at, note } = link;
  const isNew = link === fresh;
  return [
    {
      text: `${id}: ${asName(row.place)} carries out ${asName(recordId)}, ${isNew ? 'linked' : 'as was linked already'} by ${asQuote(author, 60)}`,
      data: { id, record: recordId, target: row.place, is_new: isNew, author, client, created_at, note },
    },
    ...notices,
  ];
}
