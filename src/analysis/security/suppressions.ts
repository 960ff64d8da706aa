/**
 * The suppressions of `.sextant.yaml`. One that has expired suppresses nothing.
 *
 * Invariant: on a team server they count only while the caller's organisation has approved exactly these.
 */
import type { Project } from '../../indexer/derived/project.js';
import { approvalOf, stateOf, type ApprovalState } from '../../records/team/approvals.js';
import { CONFIG_FILE, type Suppression } from '../../workspace/config.js';
import { compileGlobs } from '../../workspace/globs.js';
import { readText } from '../../workspace/source-text.js';
import { sha256Of } from '../../workspace/strings/sha256.js';
import type { Vulnerability } from '../advisories/model.js';
import { tenantOf } from '../tenant.js';

export interface Suppressible {
  /** A rule, or an advisory with its aliases. */
  readonly ids: readonly string[];
  readonly path: string;
  /** Qualified. */
  readonly symbol?: string | undefined;
}

/** Suppressions that a team server does not apply. */
export interface Unapproved {
  readonly count: number;
  readonly digest: string;
  readonly approval: Exclude<ApprovalState, 'active'>;
}

export async function suppressionsWrittenIn(root: string): Promise<readonly Suppression[]> {
  const text = readText(root, CONFIG_FILE);
  if (!text?.includes('suppressions')) return [];
  return (await import('../../workspace/configuration/parser.js')).parseSuppressions(CONFIG_FILE, text);
}

/**
 * What an approval names; null when there are none. It goes by what they say, so comments, layout and order do not
 * change it. Stored approvals hold it, so its recipe never changes.
 */
export function digestOf(all: readonly Suppression[]): string | null {
  const each = all.map(({ rule, paths, symbol, reason, expires }) =>
    JSON.stringify([rule, paths, symbol ?? null, reason, expires]),
  );
  return all.length === 0 ? null : sha256Of(each.sort().join('\n'));
}

function covers(suppression: Suppression, { ids, path, symbol = '' }: Suppressible): boolean {
  return (
    ids.some((id) => id.toLowerCase() === suppression.rule.toLowerCase()) &&
    (suppression.paths.length === 0 || compileGlobs(suppression.paths)(path) === true) &&
    (suppression.symbol === undefined || `.${symbol}`.endsWith(`.${suppression.symbol}`))
  );
}

export function suppressibleOf({ id, aliases, dependency }: Vulnerability): Suppressible {
  return { ids: [id, ...aliases], path: dependency.file };
}

export class Suppressions {
  readonly expired: readonly Suppression[];
  readonly #live: readonly Suppression[];

  private constructor(
    all: readonly Suppression[],
    readonly unapproved?: Unapproved,
  ) {
    const today = new Date().toISOString().slice(0, 10);
    this.expired = all.filter(({ expires }) => expires < today);
    this.#live = all.filter(({ expires }) => expires >= today);
  }

  /** On a team server they depend on who asks and when, so nothing that they have decided may be cached by snapshot. */
  static async of(project: Project): Promise<Suppressions> {
    const all = await suppressionsWrittenIn(project.root);
    const [records, digest] = [tenantOf(project)?.records, digestOf(all)];
    if (!records || digest === null) return new Suppressions(all);
    const approval = stateOf(await records.read((db) => approvalOf(db, records.scope, digest)));
    return approval === 'active'
      ? new Suppressions(all)
      : new Suppressions([], { count: all.length, digest, approval });
  }

  /** For a figure that is stored. An approval may be revoked, so on a team server none counts in it. */
  static lasting(project: Project): Promise<Suppressions> {
    return tenantOf(project) ? Promise.resolve(new Suppressions([])) : Suppressions.of(project);
  }

  /** For checks of a working tree, which no team server runs. */
  static async ofWorktree(root: string): Promise<Suppressions> {
    return new Suppressions(await suppressionsWrittenIn(root));
  }

  covering(subject: Suppressible): Suppression | undefined {
    return this.#live.find((each) => covers(each, subject));
  }

  /** Those in force that cover none of `all`. */
  idleAmong(all: readonly Suppressible[]): Suppression[] {
    return this.#live.filter((each) => !all.some((subject) => covers(each, subject)));
  }
}
