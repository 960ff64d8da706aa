import { FolderGit2, Plus, RotateCw, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { SETTINGS_PATH, type LocalRepository } from '../../../../src/surfaces/http/dashboard/settings/answers';
import { useAction } from '../../api/queries';
import { Badge, type Tone } from '../../components/badges';
import { Button } from '../../components/buttons';
import { DialogButton } from '../../components/dialog';
import { ActionError, Field, type Values } from '../../components/form';
import { Link } from '../../components/links';
import { Card, Facts } from '../../components/page';
import { Empty, Notice, WithCommands } from '../../components/states';
import { folderName, number } from '../../lib/format';
import { hrefOf, queryOf, setParams, usePlace } from '../../lib/location';
import { chunksText } from './chunks';
import { PatternFields, PatternList, patternsIn, type Patterns } from './patterns';
import { SettingsPage } from './settings-page';

const REPOSITORIES = `${SETTINGS_PATH}/repositories`;
const TONES: Readonly<Record<LocalRepository['status'], Tone>> = {
  pending: 'neutral',
  indexing: 'accent',
  indexed: 'good',
  stopping: 'warning',
  stopped: 'warning',
  error: 'bad',
};

function WherePatternsGo(): ReactNode {
  return (
    <p className="muted small">
      Patterns are saved in the repository’s <code>.sextant.yaml</code>, so they hold for every tool.
    </p>
  );
}

function AddRepository(): ReactNode {
  const add = useAction((send, { include, exclude, ...values }: Values) =>
    send('POST', REPOSITORIES, { ...values, include: patternsIn(include), exclude: patternsIn(exclude) }),
  );
  return (
    <DialogButton
      label="Add repository"
      title="Add a repository"
      submit="Save and index"
      button={{ variant: 'primary', icon: Plus }}
      action={add}
    >
      <Field name="folder" label="Folder" placeholder="~/code/shop" required />
      <Field name="name" label="Name" hint="Optional. It is taken from the git remote, or else the folder." />
      <PatternFields />
      <WherePatternsGo />
    </DialogButton>
  );
}

function EditPatterns({ repo, saved }: { readonly repo: string; readonly saved: Patterns }): ReactNode {
  const save = useAction((send, { include, exclude }: Values) =>
    send('PUT', `${REPOSITORIES}/patterns`, { repo, include: patternsIn(include), exclude: patternsIn(exclude) }),
  );
  return (
    <DialogButton
      label="Patterns"
      title="Files to index"
      submit="Save and index"
      button={{ small: true }}
      action={save}
    >
      <PatternFields saved={saved} />
      <WherePatternsGo />
    </DialogButton>
  );
}

function Remove({ name }: { readonly name: string }): ReactNode {
  const isChosen = usePlace().params.repo === name;
  const remove = useAction<Values>((send) => send('DELETE', REPOSITORIES + queryOf({ repo: name })));
  return (
    <DialogButton
      label="Remove"
      title={`Remove ${name}?`}
      button={{ small: true }}
      action={remove}
      isDangerous
      onDone={() => isChosen && setParams({ repo: undefined })}
    >
      <p>Agents can no longer ask about it from elsewhere. Its files and its index stay.</p>
    </DialogButton>
  );
}

function detailOf(repository: LocalRepository): string | undefined {
  const { status, progress, model } = repository;
  if (progress?.total) return `${progress.phase}, ${number(progress.done)} of ${number(progress.total)}`;
  if (status !== 'pending') return chunksText(repository);
  const next = `Waits for the next ${model === undefined ? 'question' : 'search by meaning'}, or for Re-index.`;
  return [chunksText(repository), next].filter(Boolean).join('. ');
}

function Repository({ repository }: { readonly repository: LocalRepository }): ReactNode {
  const { name, folder, registered, patterns, status, model, error } = repository;
  const index = useAction((send) => send('POST', `${REPOSITORIES}/indexing`, { repo: folder }));
  const stop = useAction((send) => send('DELETE', `${REPOSITORIES}/indexing${queryOf({ repo: folder })}`));
  const register = useAction((send) => send('POST', REPOSITORIES, { folder }));
  const isBusy = status === 'indexing' || status === 'stopping';
  const actions = (
    <>
      {patterns && (
        <>
          <Button
            small
            icon={isBusy ? Square : RotateCw}
            disabled={status === 'stopping'}
            onClick={() => (isBusy ? stop : index).mutate()}
          >
            {isBusy ? 'Stop' : 'Re-index'}
          </Button>
          <EditPatterns repo={folder} saved={patterns} />
        </>
      )}
      {registered ? (
        <Remove name={name} />
      ) : (
        <Button small title="Lets agents ask about it from any folder" onClick={() => register.mutate()}>
          Keep in the list
        </Button>
      )}
    </>
  );
  return (
    <Card
      title={registered ? name : folderName(folder)}
      description={<span className="wrapping">{folder}</span>}
      actions={actions}
      padded
    >
      <Facts
        facts={{
          Status: (
            <span className="row">
              <Badge tone={TONES[status]}>{status}</Badge>
              {detailOf(repository)}
            </span>
          ),
          Model:
            patterns &&
            (model ?? (
              <p className="muted">
                None, so search goes by words. <Link href={hrefOf('models')}>Choose a model</Link>
              </p>
            )),
          Include:
            patterns && (patterns.include.length > 0 ? <PatternList patterns={patterns.include} /> : 'Everything'),
          Exclude: patterns && patterns.exclude.length > 0 && <PatternList patterns={patterns.exclude} />,
        }}
      />
      {error !== undefined && (
        <Notice tone="warning">
          <WithCommands text={error} />
        </Notice>
      )}
      <ActionError of={{ error: index.error ?? stop.error ?? register.error }} />
    </Card>
  );
}

export default function Repositories(): ReactNode {
  return (
    <SettingsPage<{ readonly repositories: readonly LocalRepository[] }>
      title="Repositories"
      description="What agents can ask about. Indexing again reads only what has changed."
      path="/repositories"
      commands="`sextant repo add`, `sextant repo remove` and `sextant embed`"
      // Another process may be embedding, and says so only in a file.
      refetchMs={1000}
      actions={<AddRepository />}
    >
      {({ repositories }) =>
        repositories.length === 0 ? (
          <Empty icon={FolderGit2} title="No repository yet">
            Add a folder, and it is indexed at once.
          </Empty>
        ) : (
          repositories.map((each) => <Repository key={each.folder} repository={each} />)
        )
      }
    </SettingsPage>
  );
}
