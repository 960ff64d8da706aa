/** One repository's status, settings and webhook. */
import { useState, type ReactNode } from 'react';
import { useAction, useApi } from '../../../api/queries';
import { path } from '../../../api/request';
import { Badge, Saved } from '../../../components/badges';
import { DialogButton } from '../../../components/dialog';
import { ActionError, Field, Form, type Values } from '../../../components/form';
import { Link } from '../../../components/links';
import { Card, Facts, Page, Time } from '../../../components/page';
import { Loaded, Notice } from '../../../components/states';
import { hrefOf, navigate, queryOf, setParams, usePlace } from '../../../lib/location';
import { useWorkspace } from '../../../shell/workspace';
import { PatternFields, patternsIn } from '../../settings/patterns';
import { Confirm, Copyable, ShownOnce } from '../parts';
import { isInsider } from '../roles';
import { CredentialFields, ScheduleField } from './fields';
import { Chunks, refetchMsFor, State, SyncButton, useSync, type Repository } from './status';

interface Props {
  readonly repository: Repository;
}

function settingsPath(name: string): string {
  return path`/api/v1/repos/${name}/settings`;
}

function Status({ repository }: Props): ReactNode {
  const { name, location, revision, synced_at, next_sync_at, last_failure, embedding } = repository;
  const workspace = useWorkspace();
  const sync = useSync();
  const mayRead = workspace.repositories.some(({ key }) => key === name);
  return (
    <Card title="Status" actions={<SyncButton of={repository} sync={sync} />} padded>
      <Facts
        facts={{
          Status: <State of={repository} />,
          Source: <span className="wrapping">{location}</span>,
          Revision: revision && <code>{revision.slice(0, 8)}</code>,
          Synced: synced_at ? <Time at={synced_at} /> : 'never',
          'Next sync': next_sync_at && <Time at={next_sync_at} />,
          Chunks: <Chunks of={repository} />,
          Model: embedding.model,
        }}
      />
      {last_failure && <Notice tone="warning">The last sync failed. {last_failure.error}</Notice>}
      {embedding.error !== undefined && <Notice tone="warning">{embedding.error}</Notice>}
      <ActionError of={sync} />
      <div className="row">
        {mayRead && (
          <Link className="button small" href={hrefOf('ingestion', { repo: name })}>
            Reports of its syncs
          </Link>
        )}
        {isInsider(workspace) && (
          <Link className="button small" href={hrefOf('grants', { of: name })}>
            Who has access
          </Link>
        )}
      </div>
    </Card>
  );
}

function Settings({ repository }: Props): ReactNode {
  const { name, kind, branch, has_credential, sync_every_minutes } = repository;
  const [saves, setSaves] = useState(0);
  const save = useAction((send, { clear, ...values }: Values) => {
    const given = {
      include: patternsIn(values.include),
      exclude: patternsIn(values.exclude),
      ...(kind === 'git' && { branch: values.branch }),
    };
    const emptied = Object.entries(given).flatMap(([field, value]) => (value === undefined ? field : []));
    return send('PUT', settingsPath(name), { ...values, ...given, clear: emptied.concat(clear ?? []) });
  });
  return (
    <Card
      title="Settings"
      description="A new branch, pattern or token starts a sync."
      actions={<Saved isShown={save.isSuccess} />}
      padded
    >
      {/* Each save brings new fields, so that no token stays in one. */}
      <Form key={saves} action={save} submit="Save" onDone={() => setSaves(saves + 1)}>
        <div className="field-pair">
          {kind === 'git' && (
            <Field name="branch" label="Branch" placeholder="The default one" defaultValue={branch ?? ''} />
          )}
          <ScheduleField minutes={sync_every_minutes} />
        </div>
        {kind === 'git' && <CredentialFields isSaved={has_credential} />}
        <PatternFields saved={repository} />
      </Form>
    </Card>
  );
}

function newSecret(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(24)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

function Webhook({ repository: { name, webhook_path, has_webhook_secret } }: Props): ReactNode {
  const [secret, setSecret] = useState<string>();
  const renew = useAction<Values, string>(async (send) => {
    const webhook_secret = newSecret();
    await send('PUT', settingsPath(name), { webhook_secret });
    return webhook_secret;
  });
  const actions = (
    <>
      <Badge tone={has_webhook_secret ? 'good' : 'neutral'}>{has_webhook_secret ? 'on' : 'off'}</Badge>
      <DialogButton
        label={has_webhook_secret ? 'New secret' : 'Turn on'}
        title="Create a secret for the webhook"
        submit="Create"
        button={{ small: true }}
        action={renew}
        onDone={setSecret}
      >
        <p>
          {has_webhook_secret && 'The present one stops working. '}Give the secret to the git host, with the address.
        </p>
      </DialogButton>
      {has_webhook_secret && (
        <Confirm
          label="Turn off"
          subject="the webhook"
          request={['PUT', settingsPath(name), { clear: ['webhook_secret'] }]}
          onDone={() => setSecret(undefined)}
        >
          <p>Its secret is deleted, and a push no longer starts a sync.</p>
        </Confirm>
      )}
    </>
  );
  return (
    <>
      <Card title="Webhook" description="Syncs at every push." actions={actions} padded>
        <Copyable label="Webhook address" text={`${location.origin}${webhook_path}`} />
      </Card>
      {secret !== undefined && (
        <ShownOnce key={secret} title="The webhook’s secret" onDone={() => setSecret(undefined)}>
          <Copyable label="Webhook secret" text={secret} />
        </ShownOnce>
      )}
    </>
  );
}

function Remove({ name }: { readonly name: string }): ReactNode {
  const remove = useAction(async (send, { confirm }: Values) => {
    await send('DELETE', path`/api/v1/repos/${name}` + queryOf({ confirm }));
    navigate(hrefOf('repositories'), { replace: true });
  });
  const isChosen = usePlace().params.repo === name;
  return (
    <DialogButton
      label="Remove"
      title={`Remove ${name}?`}
      submit="Remove for good"
      action={remove}
      isDangerous
      // Only once the list is without it, or it would be chosen again.
      onDone={() => isChosen && setParams({ repo: undefined })}
    >
      <p>The organisation’s reviews, memory, grants and reports for it are deleted. This cannot be undone.</p>
      <Field name="confirm" label="Type its name to confirm" autoComplete="off" required />
    </DialogButton>
  );
}

export default function RepositoryPage(): ReactNode {
  const name = usePlace().params.id ?? '-';
  const query = useApi<Repository>(settingsPath(name), { refetchMsFor: (repository) => refetchMsFor([repository]) });
  return (
    <Page title={query.data?.name ?? 'Repository'} actions={query.data && <Remove name={query.data.name} />}>
      <Loaded query={query}>
        {(repository) => (
          <div className="columns top">
            <div className="stack loose">
              <Status repository={repository} />
              {repository.webhook_path !== null && <Webhook repository={repository} />}
            </div>
            <Settings repository={repository} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}
