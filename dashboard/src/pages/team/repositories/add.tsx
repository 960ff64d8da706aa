import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useAction, useApi } from '../../../api/queries';
import { DialogButton } from '../../../components/dialog';
import { Field, Select, type Values } from '../../../components/form';
import { PatternFields, patternsIn } from '../../settings/patterns';
import { useOrganisationPath } from '../api';
import { CredentialFields, ScheduleField } from './fields';
import { ProviderFields, type Intake } from './providers';

interface Sources {
  readonly folders: readonly string[];
  readonly hosts: readonly string[];
}

const KINDS = { url: 'A git URL', provider: 'Every repository of an organisation', folder: 'A folder on the server' };
const HOSTS = { '': 'By its address', github: 'GitHub', gitlab: 'GitLab', forgejo: 'Forgejo or Gitea' };

function allowed(sources: readonly string[] | undefined, variable: string): string | undefined {
  if (sources?.length === 0) return `None is allowed yet. The server’s operator lists them in ${variable}.`;
  return sources && `Allowed: ${sources.map((each) => (each === '*' ? 'any public host' : each)).join(', ')}.`;
}

export function AddRepository({ onIntake }: { readonly onIntake: (intake: Intake) => void }): ReactNode {
  const org = useOrganisationPath();
  const sources = useApi<Sources>(`${org}/sources`).data;
  const [kind, setKind] = useState('url');
  const add = useAction(async (send, { include, exclude, ...values }: Values) => {
    if (kind === 'provider') return onIntake(await send<Intake>('POST', `${org}/providers`, values));
    await send('POST', `${org}/repositories`, {
      ...values,
      include: patternsIn(include),
      exclude: patternsIn(exclude),
    });
  });
  const hosts = allowed(sources?.hosts, 'SEXTANT_TEAM_GIT_HOSTS');
  return (
    <DialogButton
      label="Add repository"
      title="Add a repository"
      submit="Save and index"
      button={{ variant: 'primary', icon: Plus }}
      action={add}
    >
      <div className="field">
        <Select aria-label="Source" options={KINDS} value={kind} onChange={({ target }) => setKind(target.value)} />
      </div>
      {kind === 'provider' ? (
        <>
          <Field
            name="url"
            label="Organisation’s URL"
            type="url"
            placeholder="https://github.com/acme"
            hint={hosts}
            required
          />
          <Field name="provider" label="The host runs" options={HOSTS} />
          <ProviderFields />
        </>
      ) : (
        <>
          {kind === 'url' ? (
            <>
              <Field
                name="url"
                label="URL"
                type="url"
                placeholder="https://github.com/acme/shop"
                hint={hosts}
                required
              />
              <CredentialFields />
            </>
          ) : (
            <Field name="folder" label="Folder" hint={allowed(sources?.folders, 'SEXTANT_TEAM_FOLDERS')} required />
          )}
          <div className="field-pair">
            <Field name="name" label="Name" placeholder="As at its source" />
            {kind === 'url' && <Field name="branch" label="Branch" placeholder="The default one" />}
            <ScheduleField />
          </div>
          <PatternFields />
        </>
      )}
    </DialogButton>
  );
}
