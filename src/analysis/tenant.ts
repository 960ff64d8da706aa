/** On a team server one graph serves several organisations, each through its own view of the project. */
import { existsSync } from 'node:fs';
import type { Project } from '../indexer/derived/project.js';
import type { Records } from '../records/store.js';
import type { Queries } from '../records/tables.js';
import type { ChatModel } from '../search/models/chat/chat-model.js';
import type { Shelf, VectorStore } from '../search/vectors/vector-store.js';
import type { IngestionLog } from './ingestion/runs.js';
import type { EmbeddingStatus, Models } from './semantic/types.js';

/** What a call can leave to a worker. */
export type TenantJob =
  | { readonly kind: 'offload'; readonly payload: { readonly id: string } }
  | { readonly kind: 'memory_index'; readonly payload: { readonly chat: string } };

/** The operator's. Neither they nor their errors tell where they are. */
export interface TenantModels extends Models {
  /** Throws `no_model`, saying that `purpose` needs one, or `model_not_local` if what it will read is private. */
  chatModel(purpose: string, options?: { readonly isPrivate: boolean }): ChatModel;
}

/** Only a worker adds to them. */
export interface TenantVectors {
  open(model: Omit<Shelf, 'scope'>): Promise<VectorStore>;
  status(): Promise<EmbeddingStatus>;
  /** A question has found this many chunks without a vector. It queues a job, unless one accounts for them. */
  noticeMissing(chunks: number): Promise<void>;
}

/** One organisation's repository. */
export interface Tenant {
  readonly name: string;
  /** The commit that it last synced. */
  readonly revision: string;
  readonly syncedAt: string;
  /** Null where the source's default is followed. */
  readonly branch: string | null;
  readonly syncs: IngestionLog;
  readonly records: Records;
  readonly models: TenantModels;
  readonly vectors: TenantVectors;
  /** Call it inside a write of `records`, so that both are saved or neither is. Call what it gives after the commit. */
  requestJob(db: Queries, job: TenantJob): Promise<() => Promise<void>>;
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

/** For a job that goes with no other write. */
export async function requestJob(tenant: Tenant, job: TenantJob): Promise<void> {
  const announce = await tenant.records.write((db) => tenant.requestJob(db, job));
  await announce();
}

/** What records call the worktree. A server's folder differs with each sync and each machine, so there it is the name. */
export function worktreeOf(project: Project): string {
  return tenantOf(project)?.name ?? project.root;
}

/** `worktree` is what `worktreeOf` once gave. */
export function hasWorktree(project: Project, worktree: string): boolean {
  return worktree === worktreeOf(project) || (!tenantOf(project) && existsSync(worktree));
}
