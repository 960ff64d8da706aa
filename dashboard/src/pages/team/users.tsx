import type { ReactNode } from 'react';
import { useAction } from '../../api/queries';
import { Badge } from '../../components/badges';
import { Button } from '../../components/buttons';
import { DialogButton } from '../../components/dialog';
import { ActionError, Field, type Values } from '../../components/form';
import { Card, Page, Time } from '../../components/page';
import { Loaded } from '../../components/states';
import { Table } from '../../components/table';
import { useWorkspace } from '../../shell/workspace';
import { PLATFORM, usePages } from './api';
import { Confirm, MorePages, Who } from './parts';

interface User {
  readonly id: string;
  readonly email: string;
  readonly name: string;
  readonly standing: 'root' | 'admin' | 'standard';
  readonly suspended_at: string | null;
  readonly created_at: string;
}

const USERS = `${PLATFORM}/users`;
const STANDINGS = { standard: 'Standard', admin: 'Administrator' };

function Actions({ user, onRestore }: { readonly user: User; readonly onRestore: () => void }): ReactNode {
  const { id, email, standing, suspended_at } = user;
  const isOwn = useWorkspace().me?.user.id === id;
  const change = useAction((send, values: Values) => send('PUT', `${USERS}/${id}`, values));
  if (standing === 'root') return null;
  return (
    <div className="row">
      <DialogButton
        label="Change standing"
        title={`Standing of ${email}`}
        button={{ small: true, 'aria-label': `Change standing of ${email}` }}
        action={change}
      >
        <Field
          name="standing"
          label="Standing"
          options={STANDINGS}
          defaultValue={standing}
          hint="An administrator creates organisations and suspends accounts, and reads no code by that."
        />
      </DialogButton>
      {suspended_at !== null && (
        <Button small aria-label={`Restore ${email}`} onClick={onRestore}>
          Restore
        </Button>
      )}
      {suspended_at === null && !isOwn && (
        <Confirm label="Suspend" subject={email} request={['PUT', `${USERS}/${id}`, { suspended: true }]}>
          <p>Their sign-ins end, and their keys are refused in every organisation.</p>
          <Field name="force" type="checkbox" value="true" label="Force it, even for an organisation’s last owner" />
        </Confirm>
      )}
    </div>
  );
}

export default function Users(): ReactNode {
  const list = usePages<User>(USERS, 'users');
  const restore = useAction((send, id: string) => send('PUT', `${USERS}/${id}`, { suspended: false }));
  return (
    <Page title="Users" description="An account is made when someone accepts an invitation.">
      <ActionError of={restore} />
      <Card title="On this server" count={list.hasMore ? undefined : list.data?.length}>
        <Loaded query={list}>
          {(users) => (
            <Table
              label="Users"
              rows={users}
              keyOf={({ id }) => id}
              empty={null}
              columns={[
                { title: 'Person', cell: (user) => <Who {...user} /> },
                {
                  title: 'Standing',
                  kind: 'narrow',
                  cell: ({ standing }) => (standing === 'root' ? 'Root' : STANDINGS[standing]),
                },
                {
                  title: 'Status',
                  kind: 'narrow',
                  cell: ({ suspended_at }) =>
                    suspended_at === null ? <Badge tone="good">active</Badge> : <Badge tone="bad">suspended</Badge>,
                },
                { title: 'Created', kind: 'narrow', cell: ({ created_at }) => <Time at={created_at} /> },
                {
                  title: 'Actions',
                  kind: 'actions',
                  cell: (user) => <Actions user={user} onRestore={() => restore.mutate(user.id)} />,
                },
              ]}
            />
          )}
        </Loaded>
        <MorePages of={list} />
      </Card>
    </Page>
  );
}
