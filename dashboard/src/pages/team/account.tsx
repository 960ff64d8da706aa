import { LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { ME, useAction } from '../../api/queries';
import { Saved } from '../../components/badges';
import { Button } from '../../components/buttons';
import { ActionError, Field, Form, type Values } from '../../components/form';
import { Card, Page } from '../../components/page';
import { Table } from '../../components/table';
import { remember } from '../../lib/storage';
import { useWorkspace, type Organisation } from '../../shell/workspace';
import { ACCOUNTS, PASSWORD_HINT, useChangeOfPerson } from '../entrance/identity';
import { Confirm } from './parts';
import { ROLES } from './roles';

function Password({ email }: { readonly email: string }): ReactNode {
  const change = useAction((send, values: Values) => send('PUT', `${ME}/password`, values));
  return (
    <Card
      title="Password"
      description="Changing it ends your other sign-ins."
      actions={<Saved isShown={change.isSuccess} />}
      padded
    >
      <Form action={change} submit="Change the password" onDone={(_, form) => form.reset()}>
        <input hidden readOnly autoComplete="username" value={email} />
        <Field
          name="current_password"
          label="Current password"
          type="password"
          autoComplete="current-password"
          required
        />
        <Field
          name="new_password"
          label="New password"
          type="password"
          autoComplete="new-password"
          hint={PASSWORD_HINT}
          required
        />
      </Form>
    </Card>
  );
}

function Leave({ slug, name }: Organisation): ReactNode {
  return (
    <Confirm
      label="Leave"
      subject={name}
      request={['DELETE', `${ACCOUNTS}/orgs/${slug}/membership`]}
      // Anew, so that neither the link nor the cache keeps anything of it.
      onDone={() => location.replace('/ui/account')}
    >
      <p>
        Your grants and team places there are deleted, and your keys revoked. Only a new invitation brings you back.
      </p>
    </Confirm>
  );
}

export default function Account(): ReactNode {
  const { me } = useWorkspace();
  const rename = useAction((send, values: Values) => send('PUT', ME, values));
  const signOut = useChangeOfPerson('/logout', '/');
  if (!me) return null;
  const { user, organisations } = me;
  const leave = (): void => {
    remember('org', undefined);
    remember('repo', undefined);
    signOut.mutate({});
  };
  return (
    <Page
      title="Account"
      description={`Signed in as ${user.email}.`}
      actions={
        <Button icon={LogOut} onClick={leave}>
          Sign out
        </Button>
      }
    >
      <ActionError of={signOut} />
      <div className="columns top">
        <Card
          title="Profile"
          description="What your colleagues see."
          actions={<Saved isShown={rename.isSuccess} />}
          padded
        >
          <Form action={rename} submit="Save the name">
            <Field name="name" label="Name" defaultValue={user.name} autoComplete="name" maxLength={100} required />
          </Form>
        </Card>
        <Password email={user.email} />
      </div>
      {organisations.length > 0 && (
        <Card title="Your organisations" count={organisations.length}>
          <Table
            label="Your organisations"
            rows={organisations}
            keyOf={({ id }) => id}
            empty={null}
            columns={[
              { title: 'Organisation', cell: ({ name }) => name },
              { title: 'Your role', cell: ({ role }) => ROLES[role] },
              { title: 'Actions', kind: 'actions', cell: (each) => <Leave {...each} /> },
            ]}
          />
        </Card>
      )}
    </Page>
  );
}
