import { FolderGit2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { ActionError } from '../../../components/form';
import { Link } from '../../../components/links';
import { Card, Page, Time } from '../../../components/page';
import { Empty, Loaded } from '../../../components/states';
import { Table } from '../../../components/table';
import { hrefOf } from '../../../lib/location';
import { isManager, useWorkspace } from '../../../shell/workspace';
import { useOrganisationPath, usePages } from '../api';
import { MorePages } from '../parts';
import { AddRepository } from './add';
import { IntakeNotice, Providers, type Intake } from './providers';
import { Chunks, refetchMsFor, State, SyncButton, useSync, type Repository } from './status';

function nameCell({ name, location, last_failure }: Repository): ReactNode {
  return (
    <div className="wrapping">
      <Link href={hrefOf('repository', { id: name })}>
        <strong>{name}</strong>
      </Link>
      <p className="muted small">{location}</p>
      {last_failure && <p className="text-bad small">{last_failure.error}</p>}
    </div>
  );
}

export default function Repositories(): ReactNode {
  const mayAdd = isManager(useWorkspace());
  const list = usePages<Repository>(`${useOrganisationPath()}/repositories`, 'repositories', {
    refetchMs: refetchMsFor,
  });
  const [intake, setIntake] = useState<Intake>();
  const sync = useSync();
  const actions = (each: Repository): ReactNode => (
    <div className="row">
      <SyncButton of={each} sync={sync} />
      <Link
        href={hrefOf('repository', { id: each.name })}
        className="button small"
        aria-label={`Settings of ${each.name}`}
      >
        Settings
      </Link>
    </div>
  );
  return (
    <Page
      title="Repositories"
      description="Answers are for the revision that was last synced."
      actions={mayAdd && <AddRepository onIntake={setIntake} />}
    >
      {intake && <IntakeNotice {...intake} />}
      <ActionError of={sync} />
      <Card
        title={mayAdd ? 'In this organisation' : 'That you administer'}
        count={list.hasMore ? undefined : list.data?.length}
      >
        <Loaded query={list}>
          {(rows) => (
            <Table
              label="Repositories"
              rows={rows}
              keyOf={({ id }) => id}
              empty={
                <Empty icon={FolderGit2} title="No repository yet">
                  Add one from a git URL, an organisation on a git host, or a folder on the server.
                </Empty>
              }
              columns={[
                { title: 'Repository', cell: nameCell },
                { title: 'Status', kind: 'narrow', cell: (each) => <State of={each} /> },
                { title: 'Chunks', kind: 'narrow', cell: (each) => <Chunks of={each} /> },
                {
                  title: 'Synced',
                  kind: 'narrow',
                  cell: ({ synced_at }) => (synced_at ? <Time at={synced_at} /> : 'never'),
                },
                { title: 'Actions', kind: 'actions', cell: actions },
              ]}
            />
          )}
        </Loaded>
        <MorePages of={list} />
      </Card>
      {mayAdd && <Providers onIntake={setIntake} />}
    </Page>
  );
}
