/** On a team server one graph serves several organisations, each through its own view of the project. */
import type { Project } from '../indexer/derived/project.js';
import type { Records } from './records.js';

/** One organisation's repository. */
export interface Tenant {
  readonly name: string;
  /** The commit that it last synced. */
  readonly revision: string;
  readonly records: Records;
}

const tenants = new WeakMap<Project, Tenant>();

export function projectFor(tenant: Tenant, shared: Project): Project {
  const view = shared.viewFor(tenant.records.scope);
  tenants.set(view, tenant);
  return view;
}

/** Undefined on one machine. */
export function tenantOf(project: Project): Tenant | undefined {
  return tenants.get(project);
}

/** What records call the worktree. A server's folder differs with each sync and each machine, so there it is the name. */
export function worktreeOf(project: Project): string {
  return tenantOf(project)?.name ?? project.root;
}
