/** The work of `code_annotate` and `code_record_reuse`. */
import type { SymbolPin } from '../../analysis/identity/pins.js';
import { recordsOf } from '../../analysis/records.js';
import { countOf, insertCodeRecord, type CodeRecordRow } from '../../records/code-records.js';
import { newId } from '../../records/ids.js';
import { redacted } from '../../records/redaction.js';
import type { WriteContext } from '../../toolkit/define-tool.js';
import { section, type Part, type Row } from '../../toolkit/report.js';
import { REDACTION } from '../../toolkit/rows/stored-text.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { InputError } from '../../workspace/input-error.js';
import { isAt, ownNameOf, type Endpoint } from './endpoints.js';
import { Ledger } from './ledger.js';

/** What the author says, by the name of its argument. */
export type Claims = Readonly<Record<string, string | readonly string[] | undefined>>;

interface RecordPlan {
  readonly kind: CodeRecordRow['kind'];
  readonly endpoints: readonly Endpoint[];
  readonly claims: Claims;
}

interface Annotation {
  readonly symbol: string;
  readonly purpose: string;
  readonly labels?: readonly string[] | undefined;
}

interface Reuse {
  readonly method: string;
  readonly origins: readonly string[];
  readonly destinations: readonly string[];
  readonly origin_repo?: string | undefined;
  readonly reason: string;
  readonly modifications?: string | undefined;
  readonly compatibility: string;
  readonly license: string;
  readonly attribution: string;
  readonly validation: string;
}

const MAX_RECORDS = 50_000;

async function currentPins(ledger: Ledger, written: readonly string[]): Promise<SymbolPin[]> {
  const found = await Promise.all(written.map((each) => ledger.findCurrent(each)));
  return [...new Set(found)].map((declaration) => ledger.pinOf({ isCurrent: true, declaration }));
}

async function anyPins(context: ToolContext, written: readonly string[]): Promise<SymbolPin[]> {
  const ledger = await Ledger.of(context);
  const pins = await Promise.all(written.map(async (each) => ledger.pinOf(await ledger.find(each))));
  return [...new Map(pins.map((pin) => [pin.symbol_id, pin])).values()];
}

export async function planAnnotation(
  { symbol, purpose, labels = [] }: Annotation,
  context: ToolContext,
): Promise<RecordPlan> {
  const [pins, repo] = [await currentPins(await Ledger.of(context), [symbol]), await ownNameOf(context)];
  const endpoints = pins.map((pin): Endpoint => ({ ...pin, role: 'symbol', repo, is_own: true }));
  return { kind: 'annotation', endpoints, claims: { purpose, labels: [...new Set(labels)] } };
}

async function originsOf(
  { origins, origin_repo: named }: Reuse,
  context: ToolContext,
  own: string,
): Promise<Endpoint[]> {
  const others = await context.repositories();
  const source = named === undefined ? undefined : await others.find(named);
  if (!source || isAt(context.project.root, source))
    return (await anyPins(context, origins)).map((pin) => ({ ...pin, role: 'origin', repo: own, is_own: true }));
  const [visit] = await others.visit([source], (there) => anyPins(there, origins));
  if (visit && 'result' in visit)
    return visit.result.map((pin) => ({ ...pin, role: 'origin', repo: source.name, is_own: false }));
  throw new InputError('origin_unavailable', `The origins cannot be pinned in ${source.name}: ${visit?.reason}`);
}

export async function planReuse(reuse: Reuse, context: ToolContext): Promise<RecordPlan> {
  const repo = await ownNameOf(context);
  const origins = await originsOf(reuse, context, repo);
  const pins = await currentPins(await Ledger.of(context), reuse.destinations);
  const both = origins.find(({ symbol_id, is_own }) => is_own && pins.some((pin) => pin.symbol_id === symbol_id));
  // What is split or merged may live on as one of its parts.
  if (both && reuse.method !== 'split' && reuse.method !== 'merge')
    throw new InputError('invalid_argument', `${both.locator} is both an origin and a destination.`);
  const { method, reason, modifications, compatibility, license, attribution, validation } = reuse;
  return {
    kind: 'reuse',
    endpoints: [...origins, ...pins.map((pin): Endpoint => ({ ...pin, role: 'destination', repo, is_own: true }))],
    claims: { method, reason, modifications, compatibility, license, attribution, validation },
  };
}

export async function commitRecord(
  { kind, endpoints, claims }: RecordPlan,
  { project, caller, signal }: WriteContext,
): Promise<Part[]> {
  const records = recordsOf(project);
  const kept = JSON.stringify(claims, (_, value: unknown) => (typeof value === 'string' ? redacted(value) : value));
  const row = {
    scope: records.scope,
    id: newId('rec'),
    kind,
    symbol_ids: endpoints.flatMap(({ symbol_id, is_own }) => (is_own ? symbol_id : [])).join(' '),
    endpoints: JSON.stringify(endpoints),
    claims: kept,
    actor: caller.actor,
    client: caller.client,
    created_at: new Date().toISOString(),
  };
  await records.write(
    async (db) => {
      if ((await countOf(db, 'code_records', records.scope)) >= MAX_RECORDS)
        throw new InputError(
          'too_many_records',
          `This repository has ${MAX_RECORDS} code records, which is the limit.`,
        );
      await insertCodeRecord(db, row);
    },
    { signal },
  );
  const isRedacted = kept !== JSON.stringify(claims);
  const rowOf = (endpoint: Endpoint): Row => ({
    text: `  ${endpoint.role} ${endpoint.symbol_id}  ${endpoint.locator}`,
    data: endpoint,
  });
  return [
    { text: `saved ${kind} ${row.id}`, data: { id: row.id, kind, redacted: isRedacted } },
    { name: 'endpoints', sections: [section('endpoints', '', endpoints, rowOf)] },
    ...(isRedacted ? [REDACTION] : []),
  ];
}
