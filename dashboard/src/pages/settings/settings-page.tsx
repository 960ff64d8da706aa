import { KeyRound, Terminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { SETTINGS_PATH } from '../../../../src/surfaces/http/dashboard/settings/answers';
import { useApi } from '../../api/queries';
import { ApiError } from '../../api/request';
import { Page } from '../../components/page';
import { Empty, Loaded, WithCommands } from '../../components/states';
import { useWorkspace } from '../../shell/workspace';

interface Props<Data> {
  readonly title: string;
  readonly description: string;
  /** Under the path of the settings. */
  readonly path: string;
  /** Those that do the same in a terminal, in backticks. */
  readonly commands: string;
  readonly refetchMs?: number;
  readonly actions?: ReactNode;
  readonly children: (data: Data) => ReactNode;
}

/** A page of the user's own settings, which says how to get at them when this server or this browser cannot. */
export function SettingsPage<Data>(props: Props<Data>): ReactNode {
  const { title, description, path, commands, refetchMs = false, actions, children } = props;
  const enabled = useWorkspace().server.has_settings;
  const query = useApi<Data>(SETTINGS_PATH + path, { enabled, refetchMs });
  const lacksKey = query.error instanceof ApiError && query.error.status === 401;
  return (
    <Page title={title} description={description} actions={query.data !== undefined && !query.error && actions}>
      {!enabled ? (
        <Empty icon={Terminal} title="This server does not change settings">
          <WithCommands text={`Run \`sextant ui\` to change them in a browser, or use ${commands}.`} />
        </Empty>
      ) : lacksKey ? (
        <Empty icon={KeyRound} title="Settings are locked">
          Open the link that <code>sextant ui</code> printed. It holds a key, which is new at every start.
        </Empty>
      ) : (
        <Loaded query={query}>{children}</Loaded>
      )}
    </Page>
  );
}
