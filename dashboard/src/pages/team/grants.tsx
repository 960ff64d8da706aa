import { FolderGit2, LockKeyhole, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction, useApi } from '../../api/queries';
import { path } from '../../api/request';
import { Badge, type Tone } from '../../components/badges';
import { DialogButton } from '../../components/dialog';
import { Field, SelectFilter, type Values } from '../../components/form';
import { Card, Page } from '../../components/page';
import { Empty, Loaded } from '../../components/states';
import { Table } from '../../components/table';
import { usePlace } from '../../lib/location';
import { isManager, useWorkspace } from '../../shell/workspace';
import { useMembers, useOrganisationPath, usePages, useTeams, type Person } from './api';
import { Confirm, MorePages, Who } from './parts';
import { DEFAULT_ACCESS } from './roles';

type Level = 'NONE' | 'READ' | 'WRITE' | 'ADMIN';

interface Grant {
  readonly kind: 'user' | 'team';
  readonly subject_id: string;
  readonly subject: string;
  readonly level: Level;
}

interface Access extends Person {
  readonly level: Level;
  readonly reason: 'suspended' | 'direct' | 'team' | 'default' | 'guest';
  readonly teams: readonly string[];
}

const LEVELS: Readonly<Record<Level, string>> = { READ: 'Read', WRITE: 'Write', ADMIN: 'Admin', NONE: 'No access' };
const TONES: Readonly<Record<Level, Tone>> = { NONE: 'neutral', READ: 'good', WRITE: 'accent', ADMIN: 'violet' };
const REASONS: Readonly<Record<Access['reason'], string>> = {
  suspended: 'Suspended',
  direct: 'Their own grant',
  team: 'Through',
  default: 'The organisation’s default',
  guest: 'A guest without a grant',
};

function levelBadge({ level }: { readonly level: Level }): ReactNode {
  return <Badge tone={TONES[level]}>{LEVELS[level]}</Badge>;
}

function LevelField({ level }: { readonly level: Level }): ReactNode {
  return (
    <Field
      name="level"
      label="Level"
      options={LEVELS}
      defaultValue={level}
      hint="Write also saves reviews and memory. Admin also changes the repository’s settings and grants."
    />
  );
}

function NewGrant({ grants }: { readonly grants: string }): ReactNode {
  const [teams, members] = [useTeams().data?.teams ?? [], useMembers().data?.members ?? []];
  const grant = useAction((send, { subject, level }: Values) => send('PUT', `${grants}/${subject}`, { level }));
  const subjects = Object.fromEntries([
    ['', 'Choose a team or a person'],
    ...teams.map(({ id, name }) => [`teams/${id}`, `Team: ${name}`] as const),
    ...members.map(({ user_id, email }) => [`users/${user_id}`, email] as const),
  ]);
  return (
    <DialogButton
      label="Grant access"
      title="Grant access"
      submit="Grant"
      button={{ small: true, icon: Plus }}
      action={grant}
    >
      <Field name="subject" label="Who" options={subjects} required />
      <LevelField level="READ" />
    </DialogButton>
  );
}

function GrantActions({ grants, grant }: { readonly grants: string; readonly grant: Grant }): ReactNode {
  const { kind, subject_id, subject, level } = grant;
  const route = `${grants}/${kind}s/${subject_id}`;
  const change = useAction((send, values: Values) => send('PUT', route, values));
  return (
    <div className="row">
      <DialogButton
        label="Change"
        title={`Level of ${subject}`}
        button={{ small: true, 'aria-label': `Change the grant of ${subject}` }}
        action={change}
      >
        <LevelField level={level} />
      </DialogButton>
      <Confirm label="Withdraw" subject={`the grant of ${subject}`} request={['DELETE', route]}>
        <p>A team’s grant or the default then applies, which may be more or less than this.</p>
      </Confirm>
    </div>
  );
}

function RepositoryAccess({ name }: { readonly name: string }): ReactNode {
  const route = path`/api/v1/repos/${name}/grants`;
  const granted = useApi<{ readonly grants: readonly Grant[] }>(route);
  const access = useApi<{ readonly members: readonly Access[] }>(path`/api/v1/repos/${name}/access`);
  return (
    <>
      <Card title="Grants" count={granted.data?.grants.length} actions={<NewGrant grants={route} />}>
        <Loaded query={granted}>
          {({ grants }) => (
            <Table
              label="Grants"
              rows={grants}
              keyOf={({ subject_id }) => subject_id}
              empty={
                <Empty icon={LockKeyhole} title="Everyone has the default">
                  Grant a team or a person more, or less.
                </Empty>
              }
              columns={[
                {
                  title: 'Who',
                  cell: ({ kind, subject }) => (
                    <span className="wrapping">
                      {subject} {kind === 'team' && <Badge>team</Badge>}
                    </span>
                  ),
                },
                { title: 'Level', kind: 'narrow', cell: levelBadge },
                { title: 'Actions', kind: 'actions', cell: (grant) => <GrantActions grants={route} grant={grant} /> },
              ]}
            />
          )}
        </Loaded>
      </Card>
      <Card title="What each person has" count={access.data?.members.length}>
        <Loaded query={access}>
          {({ members }) => (
            <Table
              label="What each person has"
              rows={members}
              empty={null}
              columns={[
                { title: 'Person', cell: (member) => <Who {...member} /> },
                { title: 'Level', cell: levelBadge },
                { title: 'Why', cell: ({ reason, teams }) => `${REASONS[reason]} ${teams.join(', ')}` },
              ]}
            />
          )}
        </Loaded>
      </Card>
    </>
  );
}

function DefaultAccess(): ReactNode {
  const org = useOrganisationPath();
  const level = useApi<{ readonly organisation: { readonly default_access: string } }>(org).data?.organisation
    .default_access;
  const change = useAction((send, values: Values) => send('PUT', org, values));
  return (
    level !== undefined && (
      <DialogButton
        label={`Default access: ${DEFAULT_ACCESS[level]?.toLowerCase()}`}
        title="The organisation’s default access"
        submit="Save"
        action={change}
      >
        <Field
          name="default_access"
          label="Default access"
          options={DEFAULT_ACCESS}
          defaultValue={level}
          hint="For every repository, and every member who has no grant for it. Guests have no default."
        />
      </DialogButton>
    )
  );
}

export default function Grants(): ReactNode {
  const workspace = useWorkspace();
  const named = usePlace().params.of;
  const list = usePages<{ readonly name: string }>(`${useOrganisationPath()}/repositories`, 'repositories', {
    params: { limit: 500 },
  });
  const names = (list.data ?? []).map(({ name }) => name);
  const usual = names.find((name) => name === workspace.repository?.key) ?? names[0];
  return (
    <Page
      title="Access"
      description="A person’s own grant comes first, then the strongest of their teams’, then the default."
      actions={isManager(workspace) && <DefaultAccess />}
    >
      <Loaded query={list}>
        {() =>
          usual === undefined ? (
            <Empty icon={FolderGit2} title="No repository yet">
              Add one under Repositories, and then choose who may read it.
            </Empty>
          ) : (
            <>
              <div className="row">
                <span className="muted">To the repository</span>
                <SelectFilter
                  param="of"
                  label="Access to the repository"
                  usual={usual}
                  options={Object.fromEntries([...names, named ?? usual].map((name) => [name, name]))}
                />
                <MorePages of={list} label="List more repositories" />
              </div>
              <RepositoryAccess name={named ?? usual} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
