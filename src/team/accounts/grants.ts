/** Who is granted what on a repository, and what that comes to for each member. */
import { groupedBy } from '../../facts/grouping.js';
import { InputError } from '../../workspace/input-error.js';
import { levelFrom, type Organisation, type Repository } from '../access/principal.js';
import { repositoryWithId } from '../repositories/repositories.js';
import type { Level, TeamQueries, TeamTables } from '../store/tables.js';
import type { TeamStore } from '../store/team-store.js';
import { memberNamed, membersOf, type Member } from './members.js';
import { teamNamed, teamsOf } from './teams.js';

export type SubjectKind = TeamTables['grants']['kind'];

export interface Grant {
  readonly kind: SubjectKind;
  readonly subject_id: string;
  /** A user's email, or a team's name. */
  readonly subject: string;
  readonly level: Level;
}

export interface EffectiveAccess extends Pick<Member, 'user_id' | 'email' | 'name' | 'role'> {
  readonly level: Level;
  /** `guest` is for one who has no grant, and so nothing. */
  readonly reason: 'suspended' | 'direct' | 'team' | 'default' | 'guest';
  /** With the reason `team`, those whose grant is the level. */
  readonly teams: readonly string[];
}

/** Teams come first. */
export async function grantsOn(db: TeamQueries, { org_id, id }: Repository): Promise<Grant[]> {
  const rows = await db
    .selectFrom('grants')
    .leftJoin('users', 'users.id', 'subject_id')
    .leftJoin('teams', (join) => join.onRef('teams.org_id', '=', 'grants.org_id').onRef('teams.id', '=', 'subject_id'))
    .select(['kind', 'subject_id', 'level', (eb) => eb.fn.coalesce('email', 'teams.name', 'subject_id').as('subject')])
    .where('grants.org_id', '=', org_id)
    .where('repo_id', '=', id)
    .execute();
  return rows.sort((a, b) => (a.kind + a.subject < b.kind + b.subject ? -1 : 1));
}

async function subjectNamed(
  db: TeamQueries,
  orgId: string,
  kind: SubjectKind,
  written: string,
): Promise<Omit<Grant, 'level'>> {
  if (kind === 'team')
    return teamNamed(db, orgId, written).then(({ id, name }) => ({ kind, subject_id: id, subject: name }));
  const { user_id, email } = await memberNamed(db, orgId, written);
  return { kind, subject_id: user_id, subject: email };
}

/** Null withdraws the grant, which is not the same as granting `NONE`. */
export function setGrant(
  store: TeamStore,
  { org_id, id: repo_id }: Repository,
  { kind, written }: { readonly kind: SubjectKind; readonly written: string },
  level: Level | null,
): Promise<Omit<Grant, 'level'> & { level: Level | null }> {
  return store.change(async (db) => {
    if (!(await repositoryWithId(db, org_id, repo_id)))
      throw new InputError('unknown_repo', 'The repository has been removed.');
    const subject = await subjectNamed(db, org_id, kind, written);
    const key = { org_id, repo_id, subject_id: subject.subject_id };
    await db
      .deleteFrom('grants')
      .where((eb) => eb.and(key))
      .execute();
    if (level !== null)
      await db
        .insertInto('grants')
        .values({ ...key, kind, level })
        .execute();
    return { ...subject, level };
  });
}

function accessOf(member: Member, grants: readonly Grant[], org: Organisation): EffectiveAccess {
  const { user_id, email, name, role } = member;
  const who = { user_id, email, name, role, teams: [] };
  if (member.suspended_at !== null || member.account_suspended_at !== null)
    return { ...who, level: 'NONE', reason: 'suspended' };
  const level = levelFrom(grants, role, org);
  if (grants.length === 0) return { ...who, level, reason: role === 'guest' ? 'guest' : 'default' };
  if (grants.some(({ kind }) => kind === 'user')) return { ...who, level, reason: 'direct' };
  const teams = grants.filter((grant) => grant.level === level).map(({ subject }) => subject);
  return { ...who, level, reason: 'team', teams };
}

export async function effectiveAccess(
  db: TeamQueries,
  org: Organisation,
  repository: Repository,
): Promise<EffectiveAccess[]> {
  const teams = new Map((await teamsOf(db, org.id)).map(({ id, members }) => [id, members]));
  const held = (await grantsOn(db, repository)).flatMap((grant) =>
    (teams.get(grant.subject_id) ?? [{ user_id: grant.subject_id }]).map(({ user_id }) => ({ ...grant, user_id })),
  );
  const byUser = groupedBy(held, ({ user_id }) => user_id);
  return (await membersOf(db, org.id)).map((member) => accessOf(member, byUser.get(member.user_id) ?? [], org));
}
