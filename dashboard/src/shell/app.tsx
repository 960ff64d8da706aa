/** Finds out which server this is and who is there, before any page is shown. */
import { lazy, Suspense, useEffect, useMemo, type ReactNode } from 'react';
import type { ServerInfo } from '../../../src/surfaces/http/dashboard/server-info';
import type { Answer } from '../api/answers';
import { ME, useApi, useTool } from '../api/queries';
import { ApiError } from '../api/request';
import { Loaded, Loading } from '../components/states';
import { baseName } from '../lib/format';
import { setParams, usePlace } from '../lib/location';
import { recalled, remember } from '../lib/storage';
import { KeyForm } from './key-form';
import { Layout } from './layout';
import {
  isManager,
  OWN_ROOT,
  ScopeContext,
  WorkspaceContext,
  type Me,
  type Repository,
  type Workspace,
} from './workspace';

interface RepositoryList extends Answer {
  readonly repositories: readonly {
    readonly name: string;
    readonly default?: boolean;
    readonly registered?: boolean;
  }[];
}

const Entrance = lazy(() => import('../pages/entrance/entrance'));

function isUnauthorized(error: Error | null): boolean {
  return error instanceof ApiError && error.status === 401;
}

/** What a link names stays chosen even if it is not listed, so that its page says why it cannot be shown. */
function chosenAmong(
  repositories: readonly Repository[],
  named: string | undefined,
  isTeam: boolean,
): Repository | undefined {
  if (named !== undefined) return repositories.find(({ key }) => key === named) ?? { key: named, label: named };
  return repositories.find(({ key }) => key === (isTeam ? recalled('repo') : OWN_ROOT)) ?? repositories[0];
}

function WithRepositories({ server, me, organisation }: Pick<Workspace, 'server' | 'me' | 'organisation'>): ReactNode {
  const { repo: named, org: namedOrg } = usePlace().params;
  const [isTeam, org] = [server.mode === 'team', organisation?.slug];
  const isAsked = !isTeam || org !== undefined;
  const list = useTool<RepositoryList>('repo_list', {}, { enabled: isAsked });
  const mayBeGranted = org !== undefined && !isManager({ organisation });
  const granted = useApi<{ readonly total: number }>(`/api/v1/accounts/orgs/${org}/repositories?limit=1`, {
    enabled: mayBeGranted,
  });
  const administers = isManager({ organisation }) || Boolean(granted.data?.total);
  const workspace = useMemo((): Workspace => {
    const repositories = (list.data?.repositories ?? []).map(({ name, default: isDefault, registered }) => ({
      key: isDefault && !isTeam ? OWN_ROOT : name,
      label: isTeam || registered ? name : baseName(name.replaceAll('\\', '/')),
    }));
    return {
      server,
      me,
      organisation,
      administers,
      repositories,
      repository: chosenAmong(repositories, named, isTeam),
    };
  }, [server, me, organisation, administers, list.data, named, isTeam]);
  const repo = workspace.repository?.key;
  const scope = useMemo(() => ({ org, repo }), [org, repo]);
  useEffect(() => {
    if (!isTeam || org === undefined) return;
    remember('org', org);
    if (repo !== undefined) remember('repo', repo);
    // A link that is handed to a colleague must say what it is about.
    if (named !== repo || namedOrg === undefined) setParams({ org, repo });
  }, [isTeam, org, repo, named, namedOrg]);

  if (server.needs_key && isUnauthorized(list.error)) return <KeyForm />;
  if (mayBeGranted && !granted.data) return <Loaded query={granted}>{() => null}</Loaded>;
  const layout = (
    <ScopeContext value={scope}>
      <WorkspaceContext value={workspace}>
        <Layout />
      </WorkspaceContext>
    </ScopeContext>
  );
  return isAsked && !list.data ? <Loaded query={list}>{() => null}</Loaded> : layout;
}

function TeamApp({ server }: { readonly server: ServerInfo }): ReactNode {
  const { page, params } = usePlace();
  const account = useApi<Me>(ME);
  const me = isUnauthorized(account.error) ? undefined : account.data;
  const organisations = me?.organisations ?? [];
  const organisation =
    organisations.find(({ slug }) => slug === params.org) ??
    organisations.find(({ slug }) => slug === recalled('org')) ??
    organisations[0];
  const scope = useMemo(() => ({ org: organisation?.slug }), [organisation?.slug]);
  if (isUnauthorized(account.error) || page === 'invitation')
    return (
      <Suspense fallback={<Loading />}>
        <Entrance />
      </Suspense>
    );
  if (!me) return <Loaded query={account}>{() => null}</Loaded>;
  return (
    <ScopeContext value={scope}>
      <WithRepositories server={server} me={me} organisation={organisation} />
    </ScopeContext>
  );
}

export function App(): ReactNode {
  const info = useApi<ServerInfo>('/api/v1/server');
  const server = info.data;
  if (!server) return <Loaded query={info}>{() => null}</Loaded>;
  return server.mode === 'team' ? (
    <TeamApp server={server} />
  ) : (
    <WithRepositories server={server} me={undefined} organisation={undefined} />
  );
}
