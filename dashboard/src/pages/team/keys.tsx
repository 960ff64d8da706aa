import { KeyRound, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useAction, useApi } from '../../api/queries';
import { Badge } from '../../components/badges';
import { DialogButton } from '../../components/dialog';
import { Field, ToggleFilter, type Values } from '../../components/form';
import { Card, Page, Time } from '../../components/page';
import { Empty, Loaded } from '../../components/states';
import { Table, type Column } from '../../components/table';
import { queryOf, usePlace } from '../../lib/location';
import { isManager, useWorkspace } from '../../shell/workspace';
import { useOrganisationPath } from './api';
import { Confirm, Copyable, ShownOnce } from './parts';

interface Key {
  readonly id: string;
  readonly name: string;
  readonly email: string;
  readonly hint: string;
  readonly status: 'active' | 'expired' | 'revoked';
  readonly created_at: string;
  readonly expires_at: string | null;
}

type NewKey = Key & { readonly token: string };

const LIFETIMES = { 30: 'In 30 days', 90: 'In 90 days', 365: 'In a year', '': 'Never' };

function NewKeyCard({ made, onDone }: { readonly made: NewKey; readonly onDone: () => void }): ReactNode {
  return (
    <ShownOnce title={`Your key “${made.name}”`} onDone={onDone}>
      <Copyable label="New key" text={made.token} />
      <p className="muted">To connect your agents, run this and paste the key when it asks:</p>
      <Copyable label="Command" text={`sextant mcp install --server ${location.origin}`} />
    </ShownOnce>
  );
}

export default function Keys(): ReactNode {
  const seesAll = isManager(useWorkspace());
  const { mine, ended } = usePlace().params;
  const path = `${useOrganisationPath()}/keys`;
  const query = useApi<{ readonly keys: readonly Key[] }>(path + queryOf({ mine, include_ended: ended }), {
    keepsPrevious: true,
  });
  const [made, setMade] = useState<NewKey>();
  const create = useAction((send, values: Values) => send<{ key: NewKey }>('POST', path, values));
  const revoke = ({ id, name, status }: Key): ReactNode =>
    status === 'active' && (
      <Confirm
        label="Revoke"
        subject={name}
        request={['DELETE', `${path}/${id}`]}
        onDone={() => made?.id === id && setMade(undefined)}
      >
        <p>Agents that use it are refused from their next call. This cannot be undone.</p>
      </Confirm>
    );
  const columns: readonly Column<Key>[] = [
    { title: 'Name', cell: ({ name }) => <strong className="wrapping">{name}</strong> },
    ...(seesAll ? [{ title: 'Owner', cell: ({ email }: Key) => <span className="wrapping">{email}</span> }] : []),
    { title: 'Ends in', kind: 'narrow', cell: ({ hint }) => <code className="bare">…{hint}</code> },
    {
      title: 'Status',
      kind: 'narrow',
      cell: ({ status }) => <Badge tone={status === 'active' ? 'good' : 'neutral'}>{status}</Badge>,
    },
    { title: 'Created', kind: 'narrow', cell: ({ created_at }) => <Time at={created_at} /> },
    { title: 'Expires', kind: 'narrow', cell: ({ expires_at }) => (expires_at ? <Time at={expires_at} /> : 'never') },
    { title: 'Actions', kind: 'actions', cell: revoke },
  ];
  return (
    <Page
      title="Keys"
      description="An agent with your key acts as you, in this organisation. It cannot change anyone’s access."
      actions={
        <DialogButton
          label="New key"
          title="Create a key"
          submit="Create"
          button={{ variant: 'primary', icon: Plus }}
          action={create}
          onDone={({ key }) => setMade(key)}
        >
          <Field name="name" label="Name" placeholder="laptop" hint="Where it will be used." maxLength={100} required />
          <Field name="expires_in_days" label="Expires" options={LIFETIMES} defaultValue="90" />
        </DialogButton>
      }
    >
      {made && <NewKeyCard key={made.id} made={made} onDone={() => setMade(undefined)} />}
      <Card
        title={seesAll && !mine ? 'Everyone’s keys' : 'Your keys'}
        count={query.data?.keys.length}
        actions={
          <>
            {seesAll && <ToggleFilter param="mine" label="Only mine" />}
            <ToggleFilter param="ended" label="Revoked and expired too" />
          </>
        }
      >
        <Loaded query={query}>
          {({ keys }) => (
            <Table
              label="Keys"
              rows={keys}
              keyOf={({ id }) => id}
              columns={columns}
              empty={
                <Empty icon={KeyRound} title="No active key">
                  Create one to connect an agent to this server.
                </Empty>
              }
            />
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
