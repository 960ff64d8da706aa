/** Which server this is, who is signed in, and which organisation and repository they look at. */
import { createContext, use } from 'react';
import type { ServerInfo } from '../../../src/surfaces/http/dashboard/server-info';

/** What a route's path calls the folder in which a local server was started. */
export const OWN_ROOT = '-';

export interface Organisation {
  readonly id: string;
  readonly slug: string;
  readonly name: string;
  readonly role: 'owner' | 'admin' | 'member' | 'guest';
}

export interface Me {
  readonly user: { readonly id: string; readonly email: string; readonly name: string; readonly standing: string };
  readonly organisations: readonly Organisation[];
}

export interface Repository {
  /** What `repo` takes. */
  readonly key: string;
  readonly label: string;
  /** As it is registered, or else its folder. */
  readonly name: string;
  /** Whether to offer what saves, and what only an administrator may do. The server decides. */
  readonly mayWrite: boolean;
  readonly mayAdminister: boolean;
}

export interface Workspace {
  readonly server: ServerInfo;
  /** Only on a team server. */
  readonly me: Me | undefined;
  readonly organisation: Organisation | undefined;
  /** Whether a team's member may administer any repository. */
  readonly administers: boolean;
  /** Those that the user may read. */
  readonly repositories: readonly Repository[];
  readonly repository: Repository | undefined;
}

/** What goes with every request. */
export const ScopeContext = createContext<{ readonly org?: string | undefined; readonly repo?: string | undefined }>(
  {},
);
export const WorkspaceContext = createContext<Workspace | undefined>(undefined);

export function useWorkspace(): Workspace {
  const workspace = use(WorkspaceContext);
  if (!workspace) throw new Error('Only the pages inside the shell have a workspace.');
  return workspace;
}

/** The start of the chosen repository's routes. */
export function useRepositoryPath(): string {
  return `/api/v1/repos/${encodeURIComponent(use(ScopeContext).repo ?? OWN_ROOT)}`;
}

export function isManager({ organisation }: Pick<Workspace, 'organisation'>): boolean {
  return organisation?.role === 'owner' || organisation?.role === 'admin';
}
