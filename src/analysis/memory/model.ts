/**
 * Entities, the facts that join them, and their ids.
 *
 * Invariant: an id follows from what it names and from its chat, never from the scope. So saying a thing twice makes
 * one fact, and rows stay valid in whichever scope they are imported into.
 */
import type { EntityRow } from '../../records/memory/entities.js';
import type { AnchorRow } from '../../records/memory/facts.js';
import type { Provenance } from '../../records/memory/tables.js';
import { onOneLine } from '../../workspace/strings/phrases.js';
import { sha256Of } from '../../workspace/strings/sha256.js';

/** As a caller writes it. */
export interface Triple {
  readonly subject: string;
  readonly predicate: string;
  readonly object: string;
  readonly subject_type?: string | undefined;
  readonly object_type?: string | undefined;
  readonly subject_aliases?: readonly string[] | undefined;
  readonly object_aliases?: readonly string[] | undefined;
  /** Whether the subject's other facts with this predicate go. */
  readonly replace?: boolean | undefined;
}

export const SIDES = ['subject', 'object'] as const;
export type Side = (typeof SIDES)[number];

export type Anchor = Omit<AnchorRow, 'fact_id'>;

/** A triple that is ready to be saved. */
export interface Draft extends Triple {
  readonly provenance: Provenance;
  readonly anchors: readonly Anchor[];
}

export interface Entity {
  readonly id: string;
  readonly name: string;
  /** Empty if none was given. */
  readonly type: string;
  readonly aliases: readonly string[];
  readonly roles: readonly string[];
}

export interface MemoryFact {
  readonly id: string;
  readonly subject: Entity;
  readonly predicate: string;
  readonly object: Entity;
  readonly provenance: Provenance;
  readonly anchors: readonly Anchor[];
}

/** Who writes. Every `Caller` is one. */
export interface Author {
  readonly actor: string;
  readonly client: string;
  readonly session: string;
}

export const ID_BYTES = 8;

function digestOf(...parts: string[]): string {
  return sha256Of(parts.join('\0'), 2 * ID_BYTES);
}

/** What the spellings of one name have in common. Stored ids come from it, so it never changes. */
export function keyOf(name: string): string {
  return onOneLine(name.normalize('NFKC').toLowerCase());
}

export function entityIdOf(name: string): string {
  return digestOf(keyOf(name));
}

export function factIdOf(chat: string, subjectId: string, predicate: string, objectId: string): string {
  return `fact-${digestOf(chat, subjectId, predicate, objectId)}`;
}

export function entityOf({ id, name, type, aliases, roles }: EntityRow): Entity {
  return { id, name, type, aliases: JSON.parse(aliases) as string[], roles: JSON.parse(roles) as string[] };
}

export function provenanceOf({ actor, client, session }: Author, source = ''): Provenance {
  return { actor, client, source, saved_at: new Date().toISOString(), origin_session_id: session };
}
