/** Groups of an organisation's members, which are granted access together. */
import { groupedBy } from '../../facts/grouping.js';
import { newId } from '../../records/ids.js';
import { quoted } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import type { TeamQueries, TeamTables } from '../store/tables.js';
import { now, type TeamStore } from '../store/team-store.js';
import { memberNamed, type Member } from './members.js';

export interface MemberTeam extends Omit<TeamTables['teams'], 'org_id'> {
  readonly members: readonly Pick<Member, 'user_id' | 'email' | 'name'>[];
}

/** By name. */
export async function teamsOf(db: TeamQueries, orgId: string): Promise<MemberTeam[]> {
  const teams = await db.selectFrom('teams').select(['id', 'name', 'created_at']).where('org_id', '=', orgId).execute();
  const places = await db
    .selectFrom('team_members')
    .innerJoin('users', 'users.id', 'user_id')
    .select(['team_id', 'user_id', 'email', 'name'])
    .where('org_id', '=', orgId)
    .execute();
  places.sort((a, b) => (a.email < b.email ? -1 : 1));
  const byTeam = groupedBy(places, ({ team_id }) => team_id);
  const membersIn = (id: string): MemberTeam['members'] =>
    (byTeam.get(id) ?? []).map(({ user_id, email, name }) => ({ user_id, email, name }));
  return teams.sort((a, b) => (a.name < b.name ? -1 : 1)).map((team) => ({ ...team, members: membersIn(team.id) }));
}

function isCalled({ id, name }: Pick<MemberTeam, 'id' | 'name'>, written: string): boolean {
  return id === written || name.toLowerCase() === written.toLowerCase();
}

/** By its id, or its name in any case. */
export async function teamNamed(db: TeamQueries, orgId: string, written: string): Promise<MemberTeam> {
  const team = (await teamsOf(db, orgId)).find((each) => isCalled(each, written));
  if (!team) throw new InputError('unknown_team', `The organisation has no team ${quoted(written)}.`);
  return team;
}

async function requireFreeName(db: TeamQueries, orgId: string, name: string, ownId = ''): Promise<void> {
  const others = db.selectFrom('teams').select(['id', 'name']).where('org_id', '=', orgId).where('id', '!=', ownId);
  if ((await others.execute()).some((each) => isCalled(each, name)))
    throw new InputError('name_taken', `The organisation has a team ${quoted(name)} already.`);
}

export function createTeam(store: TeamStore, org_id: string, name: string): Promise<MemberTeam> {
  return store.change(async (db) => {
    await requireFreeName(db, org_id, name);
    const team = { id: newId('team'), name, created_at: now() };
    await db
      .insertInto('teams')
      .values({ ...team, org_id })
      .execute();
    return { ...team, members: [] };
  });
}

export function renameTeam(store: TeamStore, orgId: string, written: string, name: string): Promise<MemberTeam> {
  return store.change(async (db) => {
    const team = await teamNamed(db, orgId, written);
    await requireFreeName(db, orgId, name, team.id);
    await db.updateTable('teams').set({ name }).where('org_id', '=', orgId).where('id', '=', team.id).execute();
    return { ...team, name };
  });
}

/** Its grants go with it. */
export function deleteTeam(store: TeamStore, orgId: string, written: string): Promise<MemberTeam> {
  return store.change(async (db) => {
    const team = await teamNamed(db, orgId, written);
    await db.deleteFrom('teams').where('org_id', '=', orgId).where('id', '=', team.id).execute();
    await db.deleteFrom('team_members').where('org_id', '=', orgId).where('team_id', '=', team.id).execute();
    await db.deleteFrom('grants').where('org_id', '=', orgId).where('subject_id', '=', team.id).execute();
    return team;
  });
}

export function setTeamPlace(
  store: TeamStore,
  org_id: string,
  written: { readonly team: string; readonly user: string },
  isIn: boolean,
): Promise<MemberTeam> {
  return store.change(async (db) => {
    const [team, member] = [await teamNamed(db, org_id, written.team), await memberNamed(db, org_id, written.user)];
    const place = { org_id, team_id: team.id, user_id: member.user_id };
    await db
      .deleteFrom('team_members')
      .where((eb) => eb.and(place))
      .execute();
    if (isIn) await db.insertInto('team_members').values(place).execute();
    return teamNamed(db, org_id, team.id);
  });
}
