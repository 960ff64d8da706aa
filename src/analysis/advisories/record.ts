/** An OSV record, cut down to what is used. */
import * as z from 'zod';
import { clipped } from '../../workspace/strings/phrases.js';
import { canonicalName } from './packages.js';

/** Writers give an absent list as null too. */
function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
}

const TEXT = z
  .string()
  .nullish()
  .transform((text) => text ?? undefined);
const SCORES = listOf(z.object({ score: z.string() }));
// The `_specific` fields are each database's own, so another shape there is no fault.
const RATING = z.object({ severity: z.string() }).optional().catch(undefined);
const IMPORTS = listOf(z.object({ path: z.string(), symbols: listOf(z.string()) }));
const EVENT = z.object({ introduced: TEXT, fixed: TEXT, last_affected: TEXT, limit: TEXT });

const AFFECTED = z.object({
  package: z.object({ ecosystem: z.string(), name: z.string() }).nullish(),
  severity: SCORES,
  versions: listOf(z.string()),
  ranges: listOf(z.object({ type: z.string(), events: listOf(EVENT) })),
  ecosystem_specific: z.object({ imports: IMPORTS, severity: TEXT }).optional().catch(undefined),
  database_specific: RATING,
});

const RECORD = z.object({
  id: z.string().min(1),
  modified: z.string().refine((time) => !Number.isNaN(Date.parse(time))),
  withdrawn: TEXT,
  aliases: listOf(z.string()),
  summary: TEXT,
  details: TEXT,
  severity: SCORES,
  affected: listOf(AFFECTED),
  database_specific: RATING,
});

export type Affected = z.output<typeof AFFECTED>;
export type RangeEvent = z.output<typeof EVENT>;
export type OsvRecord = Omit<z.output<typeof RECORD>, 'details'>;

const MAX_SUMMARY_LENGTH = 200;

/** For data that is no record, what is wrong with it. */
export function parseRecord(data: unknown): OsvRecord | string {
  const parsed = RECORD.safeParse(data);
  if (!parsed.success) {
    const field = parsed.error.issues[0]?.path.join('.');
    return field ? `its "${field}" is missing or malformed` : 'it is not an object';
  }
  const { details, summary, ...rest } = parsed.data;
  const line = (summary || details || '').replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return { ...rest, summary: clipped(line, MAX_SUMMARY_LENGTH) };
}

export function entriesFor(record: OsvRecord, ecosystem: string, name: string): Affected[] {
  const wanted = canonicalName(ecosystem, name);
  return record.affected.filter(
    (entry) => entry.package?.ecosystem === ecosystem && canonicalName(ecosystem, entry.package.name) === wanted,
  );
}

/** Records of one flaw name each other, or the same CVE. */
export function groupByAlias(records: readonly OsvRecord[]): OsvRecord[][] {
  let groups: OsvRecord[][] = [];
  for (const record of records) {
    const names = new Set([record.id, ...record.aliases]);
    const joined = groups.filter((group) =>
      group.some(({ id, aliases }) => names.has(id) || aliases.some((alias) => names.has(alias))),
    );
    groups = [...groups.filter((group) => !joined.includes(group)), [...joined.flat(), record]];
  }
  return groups;
}
