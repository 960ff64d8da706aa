/** Architecture records: what a file says by itself, and what it is among the others. */
import type { DocumentFacts } from '../documents/format.js';

export const RECORD_TYPES = ['adr', 'standard', 'rfc', 'overview'] as const;
export type RecordType = (typeof RECORD_TYPES)[number];

export const STATUSES = [
  'accepted',
  'active',
  'proposed',
  'draft',
  'deferred',
  'rejected',
  'deprecated',
  'superseded',
  'partly_superseded',
  'unknown',
] as const;
export type Status = (typeof STATUSES)[number];

/** Each kind of relation, and what it is called from its other end. */
export const INVERSES = {
  supersedes: 'superseded_by',
  superseded_by: 'supersedes',
  amends: 'amended_by',
  amended_by: 'amends',
  implements: 'implemented_by',
  implemented_by: 'implements',
  conflicts_with: 'conflicts_with',
  relates_to: 'relates_to',
} as const;
export type RelationKind = keyof typeof INVERSES;

export interface Written {
  readonly text: string;
  readonly line: number;
}

/** A way of naming a record. It has a link's target, a label such as `ADR-7` or `7`, or both. */
export interface Reference {
  readonly target?: string | undefined;
  readonly label?: string | undefined;
}

export interface StatedRelation extends Reference {
  readonly kind: RelationKind;
  readonly line: number;
}

/** Where a file keeps its status, date and the like. */
export type FieldStyle = 'front_matter' | 'section' | 'table' | 'bullet' | 'line';

/** A pure function of a file's path and text. It is cached on disk, and holds one sentence of the prose. */
export interface RecordFacts {
  readonly title: string;
  /** What stands before the title in its heading, such as `ADR 007: `. */
  readonly titlePrefix: string;
  /** Whether it only includes another file, as a page of a documentation site does. */
  readonly isStub: boolean;
  readonly statedId: string | undefined;
  readonly statedType: RecordType | undefined;
  readonly status: Status;
  readonly statusField: (Written & { readonly style: FieldStyle }) | undefined;
  readonly date: string | undefined;
  readonly components: readonly string[];
  readonly relations: readonly StatedRelation[];
  /** The paths, patterns and symbols of its fields, such as `Applies to`. */
  readonly listed: readonly Written[];
  /** What may be a path, in code spans and links. */
  readonly paths: readonly Written[];
  /** Its sections, with the names in them. Those about options that were not taken have none. */
  readonly document: DocumentFacts;
  readonly decision: { readonly startLine: number; readonly endLine: number; readonly summary: string } | undefined;
  /** How often each search term occurs. */
  readonly terms: Readonly<Record<number, number>>;
}

export interface Relation {
  readonly kind: RelationKind;
  readonly other: ArchitectureRecord;
  /** The record that states it, which may be either. */
  readonly statedIn: ArchitectureRecord;
  readonly line: number;
}

export interface ArchitectureRecord {
  /** Its label, or its path where another record has that label too. */
  readonly id: string;
  /** As people cite it: `ADR-0007`, or the file's name where it has no number. */
  readonly label: string;
  readonly number: number | undefined;
  readonly type: RecordType;
  /** Empty for a proposal. */
  readonly path: string;
  readonly hash: string;
  /** The folder of the package whose records it is among. Empty for the whole repository. */
  readonly home: string;
  readonly facts: RecordFacts;
  readonly status: Status;
  /** Whether it is a rule in force. */
  readonly binds: boolean;
  readonly components: readonly string[];
  readonly relations: readonly Relation[];
}

export function relatedBy(record: ArchitectureRecord, kind: RelationKind): ArchitectureRecord[] {
  return record.relations.flatMap((relation) => (relation.kind === kind ? relation.other : []));
}

/** All that the relation leads to, step after step, the nearest first. In a cycle, that includes the record. */
export function chainOf(record: ArchitectureRecord, kind: RelationKind): ArchitectureRecord[] {
  const chain = new Set(relatedBy(record, kind));
  for (const step of chain) for (const next of relatedBy(step, kind)) chain.add(next);
  return [...chain];
}

/** No longer a rule, or never to be one. */
export function isRetired({ status, binds, type }: ArchitectureRecord): boolean {
  const isOvertaken = !binds && type !== 'rfc' && type !== 'overview' && (status === 'accepted' || status === 'active');
  return isOvertaken || status === 'superseded' || status === 'deprecated' || status === 'rejected';
}
