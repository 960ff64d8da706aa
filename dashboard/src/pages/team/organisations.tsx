import { Building2, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useAction } from '../../api/queries';
import { Badge } from '../../components/badges';
import { DialogButton } from '../../components/dialog';
import { Field, type Values } from '../../components/form';
import { Card, Page, Time } from '../../components/page';
import { Empty, Loaded } from '../../components/states';
import { Table } from '../../components/table';
import { number } from '../../lib/format';
import { PLATFORM, usePages } from './api';
import { InvitationLink, MorePages, type Invited } from './parts';
import { DEFAULT_ACCESS } from './roles';

interface Listed {
  readonly id: string;
  readonly slug: string;
  readonly name: string;
  readonly members: number;
  readonly created_at: string;
}

const ORGANISATIONS = `${PLATFORM}/orgs`;

function OwnerField(): ReactNode {
  return <Field name="owner_email" label="Email of the first owner" type="email" autoComplete="off" required />;
}

function InviteAgain({ of, onDone }: { readonly of: Listed; readonly onDone: (invited: Invited) => void }): ReactNode {
  const invite = useAction((send, values: Values) =>
    send<Invited>('POST', `${ORGANISATIONS}/${of.id}/owner-invitation`, values),
  );
  return (
    <DialogButton
      label="Invite again"
      title={`Invite the owner of ${of.name}`}
      submit="Create the link"
      button={{ small: true, 'aria-label': `Invite again to ${of.name}` }}
      action={invite}
      onDone={onDone}
    >
      <p>The earlier link stops working.</p>
      <OwnerField />
    </DialogButton>
  );
}

export default function Organisations(): ReactNode {
  const list = usePages<Listed>(ORGANISATIONS, 'organisations');
  const [invited, setInvited] = useState<Invited>();
  const create = useAction((send, values: Values) => send<Invited>('POST', ORGANISATIONS, values));
  return (
    <Page
      title="Organisations"
      description="Once its owner has joined, only an organisation’s own people can enter it."
      actions={
        <DialogButton
          label="New organisation"
          title="Create an organisation"
          submit="Create"
          button={{ variant: 'primary', icon: Plus }}
          action={create}
          onDone={setInvited}
        >
          <Field name="name" label="Name" placeholder="Acme" maxLength={100} required />
          <Field
            name="slug"
            label="Short name"
            placeholder="acme"
            pattern="[a-z0-9]([a-z0-9\-]*[a-z0-9])?"
            maxLength={40}
            hint="Lower-case letters, digits and hyphens. It cannot be changed, and an organisation cannot be deleted."
            required
          />
          <OwnerField />
          <Field
            name="default_access"
            label="Default access"
            options={DEFAULT_ACCESS}
            hint="What a member has for a repository without a grant."
          />
        </DialogButton>
      }
    >
      {invited && <InvitationLink {...invited} onDone={() => setInvited(undefined)} />}
      <Card title="On this server" count={list.hasMore ? undefined : list.data?.length}>
        <Loaded query={list}>
          {(rows) => (
            <Table
              label="Organisations"
              rows={rows}
              keyOf={({ id }) => id}
              empty={
                <Empty icon={Building2} title="No organisation yet">
                  Create one. You get a link that invites its first owner.
                </Empty>
              }
              columns={[
                { title: 'Name', cell: ({ name }) => <strong className="wrapping">{name}</strong> },
                { title: 'Short name', cell: ({ slug }) => slug },
                {
                  title: 'Members',
                  kind: 'number',
                  cell: ({ members }) =>
                    members > 0 ? number(members) : <Badge tone="warning">awaits its owner</Badge>,
                },
                { title: 'Created', kind: 'narrow', cell: ({ created_at }) => <Time at={created_at} /> },
                {
                  title: 'Actions',
                  kind: 'actions',
                  cell: (each) => each.members === 0 && <InviteAgain of={each} onDone={setInvited} />,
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
