/** On a team server, a repository's suppressions count only while an administrator's approval of them lasts. */
import type { ReactNode } from 'react';
import { useAction, useApi } from '../../../api/queries';
import { Badge, type Tone } from '../../../components/badges';
import { DialogButton } from '../../../components/dialog';
import { Field, type Values } from '../../../components/form';
import { Card } from '../../../components/page';
import { Loaded } from '../../../components/states';
import { Table, type Column } from '../../../components/table';
import { counted } from '../../../lib/format';
import { useRepositoryPath } from '../../../shell/workspace';
import { Confirm } from '../../team/parts';
import { useRuleTitles } from './rule-guide';

const STATES = {
  active: ['good', 'approved'],
  missing: ['warning', 'not approved'],
  expired: ['warning', 'expired'],
  revoked: ['neutral', 'revoked'],
} as const satisfies Record<string, readonly [Tone, string]>;

interface Written {
  readonly rule: string;
  readonly paths: readonly string[];
  readonly symbol: string | null;
  readonly reason: string;
  readonly expires: string;
}

interface Approval {
  readonly digest: string;
  readonly state: keyof typeof STATES;
  readonly reason: string;
  readonly approved_by: string;
  readonly expires_at: string;
}

interface Listing {
  readonly current: {
    readonly digest: string | null;
    readonly approval: Approval['state'] | null;
    readonly suppressions: readonly Written[];
  } | null;
  readonly approvals: readonly Approval[];
}

const SHORT_DIGEST = 8;

function State({ state }: Pick<Approval, 'state'>): ReactNode {
  return <Badge tone={STATES[state][0]}>{STATES[state][1]}</Badge>;
}

function Approve({
  route,
  digest,
  count,
}: {
  readonly route: string;
  readonly digest: string;
  readonly count: number;
}): ReactNode {
  const approve = useAction((send, values: Values) => send('PUT', `${route}/${digest}`, values));
  return (
    <DialogButton
      label="Approve"
      title={`Approve ${counted(count, 'suppression')}?`}
      button={{ small: true }}
      action={approve}
    >
      <p>Their findings are hidden for the whole organisation. Any change to them needs a new approval.</p>
      <Field name="expires" label="Last day" type="date" hint="Within a year." required />
      <Field name="reason" label="Reason" maxLength={1000} />
    </DialogButton>
  );
}

export function Approvals(): ReactNode {
  const route = `${useRepositoryPath()}/suppression-approvals`;
  const query = useApi<Listing>(route);
  const titleOf = useRuleTitles();
  const written: readonly Column<Written>[] = [
    { title: 'Rule or advisory', cell: ({ rule }) => titleOf(rule) },
    { title: 'Where', cell: ({ paths, symbol }) => [...paths, symbol].filter(Boolean).join(', ') || 'Everywhere' },
    { title: 'Reason', cell: ({ reason }) => reason },
    { title: 'Until', kind: 'narrow', cell: ({ expires }) => expires },
  ];
  const given: readonly Column<Approval>[] = [
    {
      title: 'Of',
      kind: 'narrow',
      cell: ({ digest }) =>
        digest === query.data?.current?.digest ? (
          'Those above'
        ) : (
          <code title={digest}>{digest.slice(0, SHORT_DIGEST)}</code>
        ),
    },
    { title: 'State', kind: 'narrow', cell: ({ state }) => <State state={state} /> },
    { title: 'By', cell: ({ approved_by }) => approved_by },
    { title: 'Reason', cell: ({ reason }) => reason },
    { title: 'Until', kind: 'narrow', cell: ({ expires_at }) => expires_at.slice(0, 10) },
    {
      title: 'Actions',
      kind: 'actions',
      cell: ({ digest, state }) =>
        state === 'active' && (
          <Confirm label="Revoke" subject="this approval" request={['DELETE', `${route}/${digest}`]}>
            <p>The findings that it hides count again.</p>
          </Confirm>
        ),
    },
  ];
  return (
    <Loaded query={query}>
      {({ current, approvals }) => (
        <>
          {current?.digest && current.approval && (
            <Card
              title="Suppressions in the repository"
              count={current.suppressions.length}
              description="They count only while they are approved."
              actions={
                <>
                  <State state={current.approval} />
                  {/* A sync that changes them closes the form, so that nobody approves what they have not read. */}
                  <Approve
                    key={current.digest}
                    route={route}
                    digest={current.digest}
                    count={current.suppressions.length}
                  />
                </>
              }
            >
              <Table label="Suppressions" columns={written} rows={current.suppressions} empty={null} />
            </Card>
          )}
          {approvals.length > 0 && (
            <Card title="Approvals" count={approvals.length}>
              <Table label="Approvals" columns={given} rows={approvals} keyOf={({ digest }) => digest} empty={null} />
            </Card>
          )}
        </>
      )}
    </Loaded>
  );
}
