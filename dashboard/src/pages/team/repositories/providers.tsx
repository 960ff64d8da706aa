/** Organisations on git hosts, whose repositories are added as they appear. */
import type { ReactNode } from 'react';
import { useAction, useApi } from '../../../api/queries';
import { Button } from '../../../components/buttons';
import { DialogButton } from '../../../components/dialog';
import { Disclosure } from '../../../components/disclosure';
import { ActionError, Field, type Values } from '../../../components/form';
import { Card, Time } from '../../../components/page';
import { Loaded, Notice } from '../../../components/states';
import { Table } from '../../../components/table';
import { counted, sentence } from '../../../lib/format';
import { useOrganisationPath } from '../api';
import { Confirm } from '../parts';
import { CredentialFields, ScheduleField, scheduleText } from './fields';

interface Provider {
  readonly id: string;
  readonly url: string;
  readonly forks: boolean;
  readonly archived: boolean;
  readonly sync_every_minutes: number;
  readonly has_credential: boolean;
  readonly listed_at: string | null;
  readonly error: string | null;
}

export interface Intake extends Provider {
  readonly added: readonly string[];
  readonly skipped: readonly { readonly name: string; readonly reason: string }[];
}

export function ProviderFields({ saved }: { readonly saved?: Provider }): ReactNode {
  return (
    <>
      <CredentialFields isSaved={saved?.has_credential} />
      <ScheduleField minutes={saved?.sync_every_minutes} />
      <Field name="forks" type="checkbox" value="true" defaultChecked={saved?.forks} label="Add forks too" />
      <Field
        name="archived"
        type="checkbox"
        value="true"
        defaultChecked={saved?.archived}
        label="Add archived ones too"
      />
    </>
  );
}

export function IntakeNotice({ url, added, skipped }: Intake): ReactNode {
  return (
    <Notice>
      <p>
        Added {counted(added.length, 'repository', 'repositories')} from {url}.
      </p>
      {skipped.length > 0 && (
        <Disclosure label={`${skipped.length} skipped`}>
          {skipped.map(({ name, reason }, at) => (
            <p key={at}>
              {name}: {sentence(reason)}
            </p>
          ))}
        </Disclosure>
      )}
    </Notice>
  );
}

function Actions({ provider, onList }: { readonly provider: Provider; readonly onList: () => void }): ReactNode {
  const path = `${useOrganisationPath()}/providers/${provider.id}`;
  const change = useAction((send, values: Values) => send('PUT', path, { forks: false, archived: false, ...values }));
  return (
    <div className="row">
      <Button small onClick={onList}>
        Look for new ones
      </Button>
      <DialogButton label="Settings" title={provider.url} submit="Save" button={{ small: true }} action={change}>
        <ProviderFields saved={provider} />
      </DialogButton>
      <Confirm label="Remove" subject={provider.url} request={['DELETE', path]}>
        <p>Its token is deleted, and no more repositories are added. Those that are here stay.</p>
      </Confirm>
    </div>
  );
}

export function Providers({ onIntake }: { readonly onIntake: (intake: Intake) => void }): ReactNode {
  const path = `${useOrganisationPath()}/providers`;
  const query = useApi<{ readonly providers: readonly Provider[] }>(path);
  const list = useAction(async (send, id: string) => onIntake(await send<Intake>('POST', `${path}/${id}/refresh`)));
  return (
    <Loaded query={query}>
      {({ providers }) =>
        providers.length > 0 && (
          <Card title="Organisations on git hosts" description="Their repositories are added as they appear.">
            <ActionError of={list} />
            <Table
              label="Organisations on git hosts"
              rows={providers}
              keyOf={({ id }) => id}
              empty={null}
              columns={[
                {
                  title: 'Address',
                  cell: ({ url, error }) => (
                    <div className="wrapping">
                      {url}
                      {error !== null && <p className="text-bad">{error}</p>}
                    </div>
                  ),
                },
                { title: 'Schedule', kind: 'narrow', cell: (each) => scheduleText(each.sync_every_minutes) },
                {
                  title: 'Listed',
                  kind: 'narrow',
                  cell: ({ listed_at }) => (listed_at ? <Time at={listed_at} /> : 'never'),
                },
                {
                  title: 'Actions',
                  kind: 'actions',
                  cell: (each) => <Actions provider={each} onList={() => list.mutate(each.id)} />,
                },
              ]}
            />
          </Card>
        )
      }
    </Loaded>
  );
}
