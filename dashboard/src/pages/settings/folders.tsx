import { FolderOpen, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { SETTINGS_PATH, type FolderSettings } from '../../../../src/surfaces/http/dashboard/settings/answers';
import { useAction } from '../../api/queries';
import { Badge } from '../../components/badges';
import { Button } from '../../components/buttons';
import { DialogButton } from '../../components/dialog';
import { ActionError, Field, type Values } from '../../components/form';
import { Card } from '../../components/page';
import { Empty } from '../../components/states';
import { queryOf } from '../../lib/location';
import { SettingsPage } from './settings-page';
import './settings.css';

const FOLDERS = `${SETTINGS_PATH}/folders`;

export default function Folders(): ReactNode {
  const allow = useAction((send, values: Values) => send('POST', FOLDERS, values));
  const disallow = useAction((send, folder: string) => send('DELETE', FOLDERS + queryOf({ folder })));
  return (
    <SettingsPage<FolderSettings>
      title="Allowed folders"
      description="What agents may search and read beside your repositories. Any other path is refused."
      path="/folders"
      commands="`sextant config allow DIR` and `sextant config disallow DIR`"
      actions={
        <DialogButton
          label="Allow a folder"
          title="Allow a folder"
          submit="Allow"
          button={{ variant: 'primary', icon: Plus }}
          action={allow}
        >
          <Field
            name="folder"
            label="Folder"
            placeholder="~/notes"
            hint="Agents can read all that is in it."
            required
          />
        </DialogButton>
      }
    >
      {({ folders }) => (
        <>
          <ActionError of={disallow} />
          <Card title="Folders" count={folders.length}>
            {folders.length === 0 ? (
              <Empty icon={FolderOpen} title="Agents read only your repositories">
                Allow a folder of notes or specifications, and they can search it too.
              </Empty>
            ) : (
              <ul className="rows">
                {folders.map(({ folder, missing }) => (
                  <li key={folder} className="row spread">
                    <span className="wrapping">
                      {folder} {missing && <Badge tone="warning">missing</Badge>}
                    </span>
                    <Button small aria-label={`Remove ${folder}`} onClick={() => disallow.mutate(folder)}>
                      Remove
                    </Button>
                  </li>
                ))}
              </ul>
            )}
          </Card>
        </>
      )}
    </SettingsPage>
  );
}
