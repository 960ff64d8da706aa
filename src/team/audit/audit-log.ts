/**
 * Records every request.
 *
 * Invariant: no result is given before its entry is on the disk, and no write begins before one is.
 */
import { randomBytes } from 'node:crypto';
import { batchesOf } from '../../records/batches.js';
import { InputError } from '../../workspace/input-error.js';
import type { Admission } from '../access/admission.js';
import { Batcher } from '../store/batcher.js';
import type { Outcome, TeamTables } from '../store/tables.js';
import { now, type TeamStore } from '../store/team-store.js';
import { auditedArguments } from './arguments.js';
import { firstIdAt, loggedName } from './calls.js';

export type AuditEntry = TeamTables['audit_entries'];

export interface Operation {
  readonly kind: AuditEntry['kind'];
  /** A tool's name, or a route's id. */
  readonly name: string;
  /** Called once the request has been read. */
  readonly args: () => unknown;
}

/** What the work of a request tells the log. */
export interface Trail {
  /** Call it once the request is admitted and before it changes anything. It rejects if that cannot be recorded. */
  beforeWriting(): Promise<void>;
  /** The size of the answer. */
  bytes: number;
  /** Set when it only carries a call that has an entry of its own. */
  isRecordedApart?: boolean;
  /** Who the caller turned out to be, in a request that needed no account. */
  userId?: string;
}

const DENIALS =
  /^(?:unauthorized|forbidden|session_\w+|unknown_(?:repo|organisation)|access_denied|wrong_password|rate_limited)$/;
const PROCESS_TAG = randomBytes(4).toString('hex');
let sequence = 0;

function nextId(): string {
  sequence = (sequence + 1) % 36 ** 5;
  return `${firstIdAt(Date.now())}${sequence.toString(36).padStart(5, '0')}${PROCESS_TAG}`;
}

function whoIn({
  identity,
  membership,
  chat,
  repository,
  claims,
}: Admission): Pick<AuditEntry, 'org_id' | 'user_id' | 'key_id' | 'session_id' | 'client' | 'repo'> {
  const { user, credential } = identity ?? {};
  return {
    org_id: membership?.org.id ?? repository?.org_id ?? credential?.orgId ?? '',
    user_id: user?.id ?? null,
    key_id: credential?.kind === 'key' ? credential.id : null,
    session_id: chat ?? null,
    client: claims.client,
    repo: repository?.name ?? null,
  };
}

export class AuditLog {
  /** Each finished entry, for metrics and logs. */
  readonly observers = new Set<(entry: AuditEntry) => void>();
  // One commit serves all the requests that wait for it.
  readonly #writes: Batcher<AuditEntry, void>;

  constructor(
    store: TeamStore,
    private readonly onError: (error: unknown) => void,
  ) {
    this.#writes = new Batcher((entries) =>
      store.write(null, async (db) => {
        for (const batch of batchesOf(entries))
          await db
            .insertInto('audit_entries')
            .values(batch)
            .onConflict((conflict) =>
              conflict.columns(['org_id', 'id']).doUpdateSet((eb) => ({
                user_id: eb.ref('excluded.user_id'),
                outcome: eb.ref('excluded.outcome'),
                error_code: eb.ref('excluded.error_code'),
                duration_ms: eb.ref('excluded.duration_ms'),
                bytes: eb.ref('excluded.bytes'),
              })),
            )
            .execute();
      }),
    );
  }

  /** Runs `work`, which admits the request, and records what came of it. */
  async record<Result>(
    admission: Admission,
    { kind, name, args }: Operation,
    work: (trail: Trail) => Promise<Result>,
  ): Promise<Result> {
    const began = performance.now();
    const operation = loggedName(name);
    const fixed = { id: nextId(), at: now(), kind, operation };
    let started: AuditEntry | undefined;
    const entryOf = (outcome: Outcome, error_code: string | null): AuditEntry => ({
      ...(started ?? { ...fixed, ...whoIn(admission), arguments: auditedArguments(args()) }),
      ...(trail.userId !== undefined && { user_id: trail.userId }),
      outcome,
      error_code,
      duration_ms: Math.round(performance.now() - began),
      bytes: trail.bytes,
    });
    const trail: Trail = {
      bytes: 0,
      beforeWriting: () => this.#write((started = entryOf('started', null)), 'nothing was done'),
    };
    const finish = (outcome: Outcome, code: string | null): Promise<void> => {
      if (trail.isRecordedApart) return Promise.resolve();
      const entry = entryOf(outcome, code);
      for (const observe of this.observers) observe(entry);
      return this.#write(
        entry,
        started && outcome === 'ok' ? 'its result is withheld, though the write was made' : 'its result is withheld',
      );
    };
    let result: Result;
    try {
      result = await work(trail);
    } catch (error) {
      const code = error instanceof InputError ? error.code : 'unexpected';
      // An error can tell as much as a result, by what it suggests.
      if (code !== 'audit_unavailable') await finish(DENIALS.test(code) ? 'denied' : 'failed', code);
      throw error;
    }
    await finish('ok', null);
    return result;
  }

  drained(): Promise<void> {
    return this.#writes.drained();
  }

  async #write(entry: AuditEntry, consequence: string): Promise<void> {
    try {
      await this.#writes.add(entry);
    } catch (cause) {
      const error = new InputError(
        'audit_unavailable',
        `The request could not be audited, so ${consequence}; try again later.`,
      );
      this.onError(Object.assign(error, { cause }));
      throw error;
    }
  }
}
