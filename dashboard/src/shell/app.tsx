/** Finds out which server this is and who is there, before any page is shown. */
import { useQuery } from '@tanstack/react-query';
import { useEffect, useMemo, type ReactNode } from 'react';
import type { ServerInfo } from '../../../src/surfaces/http/dashboard/server-info';
import { ME, useApi, useTool } from '../api/queries';
import { ApiError, askServer } from '../api/request';
import { Link } from '../components/links';
import { Loaded } from '../components/states';
import { hrefOf, setParams, usePlace } from '../lib/location';
import { recalled, remember } from '../lib/storage';
import { Doorway } from './doorway';
import { onDemand } from '../pages/on-demand';
import { KeyForm } from './key-form';
import { Layout } from './layout';
import { chosenAmong, repositoriesIn, type RepositoryList } from './repositories';
import { isManager, ScopeContext, WorkspaceContext, type Me, type Workspace } from './workspace';

const Entrance = onDemand(() => import('../pages/entrance/entrance'));

function isUnauthorized(error: Error | null): boolean {
  return error instanceof ApiError && error.status === 401;
}

function WithRepositories({ server, me, organisation }: Pick<Workspace, 'server' | 'me' | 'organisation'>): ReactNode {
  const { repo: named, org: namedOrg } = usePlace().params;
  const [isTeam, org] = [server.mode === 'team', organisation?.slug];
  const isAsked = !isTeam || org !== undefined;
  const list = useTool<RepositoryList>('repo_list', {}, { enabled: isAsked });
  const [rest, { continueWith }] = [list.data?.more?.[0], list];
  useEffect(() => {
    if (rest) continueWith(rest);
  }, [rest, continueWith]);
  const workspace = useMemo((): Workspace => {
    const manages = isManager({ organisation });
    const repositories = repositoriesIn(list.data?.repositories ?? [], manages);
    return {
      server,
      me,
      organisation,
      administers: isTeam && (manages || repositories.some(({ mayAdminister }) => mayAdminister)),
      repositories,
      repository: chosenAmong(repositories, named, isTeam),
    };
  }, [server, me, organisation, list.data, named, isTeam]);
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
    params.org === undefined
      ? (organisations.find(({ slug }) => slug === recalled('org')) ?? organisations[0])
      : organisations.find(({ slug }) => slug === params.org);
  const scope = useMemo(() => ({ org: organisation?.slug }), [organisation?.slug]);
  if (isUnauthorized(account.error) || page === 'invitation') return <Entrance />;
  if (!me) return <Loaded query={account}>{() => null}</Loaded>;
  // One of their own may have a repository of the same name, which must not pass for it.
  if (params.org !== undefined && !organisation)
    return (
      <Doorway title="This link is to another organisation">
        <p className="muted">
          {me.user.email} is not a member of “{params.org}”. Ask one of its administrators for an invitation.
        </p>
        <Link href={hrefOf('overview', { org: undefined, repo: undefined })} className="button">
          Go to your own pages
        </Link>
      </Doorway>
    );
  return (
    <ScopeContext value={scope}>
      <WithRepositories server={server} me={me} organisation={organisation} />
    </ScopeContext>
  );
}

export function App(): ReactNode {
  const info = useQuery({ queryKey: ['server'], queryFn: ({ signal }) => askServer(signal), staleTime: 0 });
  const server = info.data;
  if (!server) return <Loaded query={info}>{() => null}</Loaded>;
  return server.mode === 'team' ? (
    <TeamApp server={server} />
  ) : (
    <WithRepositories server={server} me={undefined} organisation={undefined} />
  );
}
