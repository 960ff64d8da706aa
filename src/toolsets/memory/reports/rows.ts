/** How entities, facts and jobs appear in an answer. Invariant: all that someone saved is quoted. */
import type { Checked, CodeState } from '../../../analysis/memory/anchors.js';
import type { Entity, MemoryFact } from '../../../analysis/memory/model.js';
import type { Entry } from '../../../analysis/memory/recall/recall.js';
import type { JobSummary } from '../../../records/memory/chats.js';
import type { Data, Row } from '../../../toolkit/report.js';
import { asQuote } from '../../../toolkit/rows/stored-text.js';
import { counted, tagsOf } from '../../../toolkit/wording.js';

export interface DataRow extends Row {
  readonly data: Data;
}

export function entityRow({ name, type, aliases }: Entity): DataRow {
  const others = aliases.length > 0 ? `, also ${aliases.map((alias) => asQuote(alias)).join(', ')}` : '';
  return { text: `${asQuote(name)}${type && ` of type ${asQuote(type)}`}${others}`, data: { name, type, aliases } };
}

export function entryRow(entry: Entry): DataRow {
  const [{ text, data }, { via, isExact }] = [entityRow(entry), entry];
  return { text: `${text} [via ${via}${isExact ? ', exact' : ''}]`, data: { ...data, via, exact: isExact } };
}

export function statementOf(
  {
    subject,
    predicate,
    object,
  }: Pick<MemoryFact, 'predicate'> & Record<'subject' | 'object', { readonly name: string }>,
  limit?: number,
): string {
  // Only a predicate that came in an import can be anything else.
  const verb = /^\w+$/.test(predicate) ? predicate : asQuote(predicate);
  return `${asQuote(subject.name, limit)} ${verb} ${asQuote(object.name, limit)}`;
}

export function isFlagged({ code }: Checked): boolean {
  return code.some(({ state }) => state !== 'unchanged');
}

function flagOf({ state, savedAs, symbol }: CodeState): string[] {
  const hasMoved = symbol !== undefined && symbol.id !== savedAs;
  const now = hasMoved ? `, now ${asQuote(symbol.id)}` : '';
  if (state === 'unchanged') return hasMoved ? [`${asQuote(savedAs)} is now ${asQuote(symbol.id)}`] : [];
  return [`${state}: ${asQuote(savedAs)}${now}`];
}

export function flagsOf({ code }: Checked): string {
  return tagsOf(code.flatMap(flagOf));
}

function codeData({ side, state, savedAs, symbolId, path, symbol }: CodeState): Data {
  return { side, state, saved_as: savedAs, file: path, symbol_id: symbolId ?? null, current: symbol?.id ?? null };
}

export function factRow(fact: Checked & { readonly hop?: number }): DataRow {
  const { id, subject, predicate, object, provenance, code, hop } = fact;
  const origin = `${id} ${provenance.saved_at.slice(0, 10)}${provenance.source && ` from ${asQuote(provenance.source, 60)}`}`;
  return {
    text: `${statementOf(fact)}${flagsOf(fact)} (${origin})`,
    data: {
      id,
      subject: subject.name,
      subject_type: subject.type,
      predicate,
      object: object.name,
      object_type: object.type,
      ...provenance,
      ...(hop !== undefined && { hop }),
      flagged: isFlagged(fact),
      code: code.map(codeData),
    },
  };
}

export function jobRow(job: JobSummary): DataRow {
  const { id, chat, status, turn_count, facts_saved, facts_dropped, parts_done, parts_unreadable, error } = job;
  const said = [
    counted(turn_count, 'turn'),
    ...(parts_done > 0 ? [`${counted(facts_saved, 'fact')} saved`, `${facts_dropped} dropped`] : []),
    ...(parts_unreadable > 0 ? [`${parts_unreadable} of ${counted(parts_done, 'part')} unreadable`] : []),
  ];
  return {
    text: `${id} ${status}: ${said.join(', ')}${error && `; ${asQuote(error, 300)}`}`,
    data: {
      job_id: id,
      session: chat,
      status,
      turns: turn_count,
      source: job.source,
      attempts: job.attempts,
      facts_saved,
      facts_dropped,
      parts_done,
      parts_unreadable,
      error: error || null,
      created_at: job.created_at,
      finished_at: job.finished_at || null,
    },
  };
}
