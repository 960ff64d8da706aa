import { MailPlus, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useAction, useApi } from '../../api/queries';
import { Badge } from '../../components/badges';
import { Button } from '../../components/buttons';
import { DialogButton } from '../../components/dialog';
import { ActionError, Field, type Values } from '../../components/form';
import { Card, Page, Time } from '../../components/page';
import { Empty, Loaded } from '../../components/states';
import { Table } from '../../components/table';
import { isManager, useWorkspace } from '../../shell/workspace';
import { useMembers, useOrganisationPath, type Member } from './api';
import { Confirm, InvitationLink, Who, type Invited } from './parts';
import { ROLES, rolesUnder, type Role } from './roles';

interface Invitation {
  readonly id: string;
  readonly email: string;
  readonly role: Role;
  readonly expires_at: string;
}

function RoleField({ role }: { readonly role: Role }): ReactNode {
  return (
    <Field
      name="role"
      label="Role"
      options={rolesUnder(useWorkspace())}
      defaultValue={role}
      hint="Owners and admins manage people and repositories. Members have the default access, and guests only what is granted."
    />
  );
}

function Standing({ suspended_at, account_suspended_at }: Member): ReactNode {
  if (account_suspended_at !== null) return <Badge tone="bad">account suspended</Badge>;
  return suspended_at === null ? <Badge tone="good">active</Badge> : <Badge tone="warning">suspended</Badge>;
}

function Actions({ member, onRestore }: { readonly member: Member; readonly onRestore: () => void }): ReactNode {
  const { user_id, email, role, suspended_at } = member;
  const workspace = useWorkspace();
  const path = `${useOrganisationPath()}/members/${user_id}`;
  const change = useAction((send, values: Values) => send('PUT', path, values));
  if (!(role in rolesUnder(workspace))) return null;
  return (
    <div className="row">
      <DialogButton
        label="Change role"
        title={`Role of ${email}`}
        button={{ small: true, 'aria-label': `Change role of ${email}` }}
        action={change}
      >
        <RoleField role={role} />
      </DialogButton>
      {user_id !== workspace.me?.user.id && (
        <>
          {suspended_at === null ? (
            <Confirm label="Suspend" subject={email} request={['PUT', path, { suspended: true }]}>
              <p>They and their agents are refused from the next call. Their grants and keys are kept.</p>
            </Confirm>
          ) : (
            <Button small aria-label={`Restore ${email}`} onClick={onRestore}>
              Restore
            </Button>
          )}
          <Confirm label="Remove" subject={email} request={['DELETE', path]}>
            <p>Their grants and team places are deleted, and their keys revoked. This cannot be undone.</p>
          </Confirm>
        </>
      )}
    </div>
  );
}

function Invitations(): ReactNode {
  const path = `${useOrganisationPath()}/invitations`;
  const query = useApi<{ readonly invitations: readonly Invitation[] }>(path);
  const roles = rolesUnder(useWorkspace());
  const revoke = ({ id, email, role }: Invitation): ReactNode =>
    role in roles && (
      <Confirm label="Revoke" subject={`the invitation of ${email}`} request={['DELETE', `${path}/${id}`]}>
        <p>Its link stops working.</p>
      </Confirm>
    );
  return (
    <Card title="Open invitations" count={query.data?.invitations.length}>
      <Loaded query={query}>
        {({ invitations }) => (
          <Table
            label="Open invitations"
            rows={invitations}
            keyOf={({ id }) => id}
            empty={
              <Empty icon={MailPlus} title="No open invitation">
                Invite a colleague, and pass their link on.
              </Empty>
            }
            columns={[
              { title: 'Email', cell: ({ email }) => <span className="wrapping">{email}</span> },
              { title: 'Role', kind: 'narrow', cell: ({ role }) => ROLES[role] },
              { title: 'Expires', kind: 'narrow', cell: ({ expires_at }) => <Time at={expires_at} /> },
              { title: 'Actions', kind: 'actions', cell: revoke },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

export default function Members(): ReactNode {
  const workspace = useWorkspace();
  const [org, query] = [useOrganisationPath(), useMembers()];
  const [invited, setInvited] = useState<Invited>();
  const invite = useAction((send, values: Values) => send<Invited>('POST', `${org}/invitations`, values));
  const rename = useAction((send, values: Values) => send('PUT', org, values));
  const restore = useAction((send, id: string) => send('PUT', `${org}/members/${id}`, { suspended: false }));
  const actions = isManager(workspace) && (
    <>
      <DialogButton label="Rename organisation" title="Rename the organisation" submit="Rename" action={rename}>
        <Field name="name" label="Name" defaultValue={workspace.organisation?.name} maxLength={100} required />
      </DialogButton>
      <DialogButton
        label="Invite"
        title="Invite someone"
        submit="Create the link"
        button={{ variant: 'primary', icon: Plus }}
        action={invite}
        onDone={setInvited}
      >
        <Field name="email" label="Email" type="email" autoComplete="off" required />
        <RoleField role="member" />
        <Field name="expires_in_days" label="Days until it expires" type="number" min={1} max={30} defaultValue={7} />
      </DialogButton>
    </>
  );
  return (
    <Page title="Members" description="A role says what someone manages. It gives no access to code." actions={actions}>
      {invited && <InvitationLink {...invited} onDone={() => setInvited(undefined)} />}
      <ActionError of={restore} />
      <Card title="People" count={query.data?.members.length}>
        <Loaded query={query}>
          {({ members }) => (
            <Table
              label="Members"
              rows={members}
              keyOf={({ user_id }) => user_id}
              empty={null}
              columns={[
                { title: 'Person', cell: (member) => <Who {...member} /> },
                { title: 'Role', kind: 'narrow', cell: ({ role }) => ROLES[role] },
                { title: 'Status', kind: 'narrow', cell: (member) => <Standing {...member} /> },
                { title: 'Joined', kind: 'narrow', cell: ({ joined_at }) => <Time at={joined_at} /> },
                {
                  title: 'Actions',
                  kind: 'actions',
                  cell: (member) => <Actions member={member} onRestore={() => restore.mutate(member.user_id)} />,
                },
              ]}
            />
          )}
        </Loaded>
      </Card>
      {isManager(workspace) && <Invitations />}
    </Page>
  );
}
