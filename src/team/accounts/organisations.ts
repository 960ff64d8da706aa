/** Organisations. Invariant: once one has a member, the platform's administrators have no way into it. */
import { newId } from '../../records/ids.js';
import { quoted } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import type { Organisation } from '../access/principal.js';
import { pageOf, type Page, type Paging } from '../store/paging.js';
import type { TeamQueries } from '../store/tables.js';
import { now, type TeamStore } from '../store/team-store.js';
import { insertInvitation, type NewInvitation } from './invitations.js';
import { accountNamed } from './users.js';

export interface OrganisationChange {
  readonly name?: string | undefined;
  readonly default_access?: Organisation['default_access'] | undefined;
}

export interface Founded {
  readonly organisation: Organisation;
  readonly invitation: NewInvitation;
}

function organisationNamed(db: TeamQueries, written: string): Promise<Organisation | undefined> {
  return db
    .selectFrom('organisations')
    .selectAll()
    .where((eb) => eb.or({ id: written, slug: written }))
    .executeTakeFirst();
}

async function withOwnerInvited(
  db: TeamQueries,
  organisation: Organisation,
  actorId: string,
  email: string,
): Promise<Founded> {
  if ((await accountNamed(db, email))?.standing === 'root')
    throw new InputError('invalid_argument', "The root account cannot be a member; give another email as the owner's.");
  const org_id = organisation.id;
  await db.deleteFrom('invitations').where('org_id', '=', org_id).execute();
  return {
    organisation,
    invitation: await insertInvitation(db, { org_id, user_id: actorId }, { email, role: 'owner' }),
  };
}

export function createOrganisation(
  store: TeamStore,
  actorId: string,
  fields: OrganisationChange & { readonly slug: string; readonly owner_email: string },
): Promise<Founded> {
  const { slug, name = slug, default_access = 'READ_ONLY', owner_email } = fields;
  return store.change(async (db) => {
    if (await organisationNamed(db, slug))
      throw new InputError('name_taken', `There is an organisation ${slug} already.`);
    const organisation = { id: newId('org'), slug, name, default_access, created_at: now() };
    await db.insertInto('organisations').values(organisation).execute();
    return withOwnerInvited(db, organisation, actorId, owner_email);
  });
}

/** For when the first invitation was lost, went to the wrong person or expired. */
export function inviteFirstOwner(store: TeamStore, actorId: string, written: string, email: string): Promise<Founded> {
  return store.change(async (db) => {
    const organisation = await organisationNamed(db, written);
    if (!organisation) throw new InputError('unknown_organisation', `There is no organisation ${quoted(written)}.`);
    if (
      await db.selectFrom('members').select('user_id').where('org_id', '=', organisation.id).limit(1).executeTakeFirst()
    )
      throw new InputError('already_owned', `${organisation.slug} has an owner, and only its own people can invite.`);
    return withOwnerInvited(db, organisation, actorId, email);
  });
}

export async function listOrganisations(
  store: TeamStore,
  { cursor, limit }: Paging,
): Promise<Page<Organisation & { members: number }>> {
  const rows = await store.read((db) =>
    db
      .selectFrom('organisations')
      .selectAll()
      .select((eb) =>
        eb
          .selectFrom('members')
          .select(eb.fn.countAll().as('count'))
          .whereRef('org_id', '=', 'organisations.id')
          .as('members'),
      )
      .where('slug', '>', cursor ?? '')
      .orderBy('slug')
      .limit(limit + 1)
      .execute(),
  );
  const counted = rows.map((row) => ({ ...row, members: Number(row.members) }));
  return pageOf(counted, limit, ({ slug }) => slug);
}

export function changeOrganisation(store: TeamStore, id: string, change: OrganisationChange): Promise<Organisation> {
  return store.change((db) =>
    db.updateTable('organisations').set(change).where('id', '=', id).returningAll().executeTakeFirstOrThrow(),
  );
}
