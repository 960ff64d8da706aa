import { useState, type ReactNode } from 'react';
import {
  SETTINGS_PATH,
  type DatabaseSettings,
  type Verdict,
} from '../../../../src/surfaces/http/dashboard/settings/answers';
import { useAction } from '../../api/queries';
import { Snippet } from '../../code/source';
import { Badge } from '../../components/badges';
import { Button } from '../../components/buttons';
import { DialogButton } from '../../components/dialog';
import { ActionError, Field, Form, type Values } from '../../components/form';
import { Card, Facts } from '../../components/page';
import { Notice } from '../../components/states';
import { SettingsPage } from './settings-page';
import './settings.css';

const DATABASE = `${SETTINGS_PATH}/database`;
const SET_UP = `CREATE USER sextant PASSWORD '…';
CREATE DATABASE sextant OWNER sextant;
\\c sextant
CREATE EXTENSION vector;`;

function Connection({ is_set, location, from_environment }: DatabaseSettings): ReactNode {
  const [typed, setTyped] = useState('');
  const save = useAction((send, values: Values) => send('PUT', DATABASE, values));
  const test = useAction((send) => send<Verdict>('POST', `${DATABASE}/test`, { url: typed || undefined }));
  const unset = useAction<Values>((send) => send('DELETE', DATABASE));
  const actions = (
    <>
      <Button small disabled={test.isPending || (!is_set && typed === '')} onClick={() => test.mutate()}>
        {test.isPending ? 'Testing…' : 'Test the connection'}
      </Button>
      {is_set && !from_environment && (
        <DialogButton
          label="Disconnect"
          title="Stop using this database?"
          button={{ small: true }}
          action={unset}
          isDangerous
          onDone={() => test.reset()}
        >
          <p>
            The saved URL is forgotten, and vectors are made anew in the cache folder. The database is left as it is.
          </p>
        </DialogButton>
      )}
    </>
  );
  return (
    <Card title="Connection" actions={actions} padded>
      <Facts
        facts={{
          'Vectors are in': is_set ? (
            <code>{location ?? 'a database whose URL cannot be read'}</code>
          ) : (
            'the cache folder of this machine'
          ),
        }}
      />
      {test.data && (
        <div role="status" className="stack tight">
          <div>
            <Badge tone={test.data.ok ? 'good' : 'bad'}>{test.data.ok ? 'It works' : 'It does not work'}</Badge>
          </div>
          <p className="wrapping">{test.data.message}</p>
        </div>
      )}
      <ActionError of={test} />
      {from_environment ? (
        <Notice>
          <code>SEXTANT_DATABASE_URL</code> is set, and comes before any saved URL. Unset it to choose one here.
        </Notice>
      ) : (
        <Form action={save} submit={save.isPending ? 'Testing…' : 'Test and save'} onDone={() => setTyped('')}>
          <Field
            name="url"
            label={is_set ? 'New URL' : 'URL'}
            placeholder="postgres://USER:PASSWORD@HOST/DATABASE"
            autoComplete="off"
            spellCheck={false}
            value={typed}
            onChange={({ target }) => {
              setTyped(target.value);
              test.reset();
              save.reset();
            }}
            hint="The password is never shown again. Leave it out to use PGPASSWORD."
            required
          />
        </Form>
      )}
    </Card>
  );
}

export default function Database(): ReactNode {
  return (
    <SettingsPage<DatabaseSettings>
      title="Database"
      description="Optional. PostgreSQL lets several people or machines share the vectors of search by meaning."
      path="/database"
      commands="`sextant config set database_url URL`"
    >
      {(settings) => (
        <div className="columns top">
          <Connection {...settings} />
          <Card title="Setting one up" padded>
            <ol className="steps">
              <li>Install PostgreSQL, and pgvector 0.8 or later.</li>
              <li>
                As a superuser, run this in <code>psql</code>:
                <Snippet kind="sql" text={SET_UP} />
              </li>
              <li>Test and save its URL here. The test turns pgvector on, if the user may.</li>
              <li>Re-index your repositories. The database holds vectors and paths, and no source text.</li>
            </ol>
          </Card>
        </div>
      )}
    </SettingsPage>
  );
}
