import { Plus, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction } from '../../api/queries';
import { Button } from '../../components/buttons';
import { DialogButton } from '../../components/dialog';
import { ActionError, Field, type Values } from '../../components/form';
import { Card, Page } from '../../components/page';
import { Empty, Loaded } from '../../components/states';
import { isManager, useWorkspace } from '../../shell/workspace';
import { useMembers, useOrganisationPath, useTeams, type Team } from './api';
import { Confirm, Who } from './parts';

function TeamCard({ id, name, members }: Team): ReactNode {
  const mayChange = isManager(useWorkspace());
  const path = `${useOrganisationPath()}/teams/${id}`;
  const others = (useMembers().data?.members ?? []).filter(
    ({ user_id }) => !members.some((each) => each.user_id === user_id),
  );
  const add = useAction((send, { user }: Values) => send('PUT', `${path}/members/${user}`));
  const takeOut = useAction((send, user: string) => send('DELETE', `${path}/members/${user}`));
  const rename = useAction((send, values: Values) => send('PUT', path, values));
  const actions = mayChange && (
    <>
      <DialogButton
        label="Add member"
        title={`Add a member to ${name}`}
        button={{ small: true, disabled: others.length === 0 }}
        action={add}
      >
        <Field
          name="user"
          label="Member"
          options={Object.fromEntries(others.map((each) => [each.user_id, each.email]))}
        />
      </DialogButton>
      <DialogButton label="Rename" title={`Rename ${name}`} button={{ small: true }} action={rename}>
        <Field name="name" label="Name" defaultValue={name} maxLength={100} required />
      </DialogButton>
      <Confirm label="Delete" subject={name} request={['DELETE', path]}>
        <p>Its grants go with it, so its members may lose access. This cannot be undone.</p>
      </Confirm>
    </>
  );
  return (
    <Card title={name} count={members.length} actions={actions}>
      <ActionError of={takeOut} />
      <ul className="rows">
        {members.length === 0 && <li className="muted">Nobody is in this team yet.</li>}
        {members.map((member) => (
          <li key={member.user_id} className="row spread">
            <Who {...member} />
            {mayChange && (
              <Button
                small
                variant="quiet"
                aria-label={`Take out ${member.email}`}
                onClick={() => takeOut.mutate(member.user_id)}
              >
                Take out
              </Button>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}

export default function Teams(): ReactNode {
  const mayChange = isManager(useWorkspace());
  const [org, query] = [useOrganisationPath(), useTeams()];
  const create = useAction((send, values: Values) => send('POST', `${org}/teams`, values));
  const actions = mayChange && (
    <DialogButton
      label="New team"
      title="Create a team"
      submit="Create"
      button={{ variant: 'primary', icon: Plus }}
      action={create}
    >
      <Field name="name" label="Name" maxLength={100} required />
    </DialogButton>
  );
  return (
    <Page title="Teams" description="Grant a team access once, and each of its members has it." actions={actions}>
      <Loaded query={query}>
        {({ teams }) =>
          teams.length === 0 ? (
            <Empty icon={Users} title="No team yet">
              {mayChange ? 'Create one, and add its members.' : 'An owner or admin can create one.'}
            </Empty>
          ) : (
            <div className="columns top">
              {teams.map((team) => (
                <TeamCard key={team.id} {...team} />
              ))}
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
