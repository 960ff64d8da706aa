/** The graphs of snapshots, on the disk and in memory. It knows nothing of who may see them. */
import type { Tenant } from '../../analysis/tenant.js';
import type { Repository } from '../../team/access/principal.js';
import type { TeamSettings } from '../../team/settings.js';
import type { Checkout } from '../../team/snapshots/checkout.js';
import { SnapshotCache } from '../../team/snapshots/snapshot-cache.js';
import type { TeamStore } from '../../team/store/team-store.js';
import { InputError } from '../../workspace/input-error.js';
import { IndexedRepository } from '../indexed-repository.js';
import { OpenRepositories } from '../repositories/open-repositories.js';

export class Graphs {
  readonly cache: SnapshotCache;
  readonly #open: OpenRepositories;
  readonly #checkouts = new Map<string, Checkout>();

  constructor(
    store: TeamStore,
    private readonly settings: TeamSettings,
    readonly tenantOf: (repository: Repository) => Tenant,
  ) {
    const { cacheFolder, cacheBytes, openGraphs } = settings;
    this.#open = new OpenRepositories((root) => this.openAt(this.#checkouts.get(root) as Checkout), openGraphs);
    this.cache = new SnapshotCache(store, cacheFolder, cacheBytes, async ({ root }) => {
      await this.#open.drop(root);
      this.#checkouts.delete(root);
    });
  }

  /** The caller closes it. */
  openAt(checkout: Checkout): IndexedRepository {
    const frozen = { watch: false, frozenIn: checkout.indexFolder, narrowedTo: checkout.selection() };
    return new IndexedRepository(checkout.root, { cacheFolder: this.settings.cacheFolder, ...frozen });
  }

  /** Where its files are while it is in use. Undefined before its first sync. */
  rootOf({ snapshot_id: id, name }: Repository): string | undefined {
    return id === null ? undefined : this.cache.checkoutOf({ id, name }).root;
  }

  isOpen(root: string): boolean {
    return this.#open.isOpen(root);
  }

  /** Its files stay on the disk until `work` is done. */
  withFiles<Result>(
    { snapshot_id: id, name }: Repository,
    work: (checkout: Checkout) => Promise<Result>,
  ): Promise<Result> {
    if (id === null)
      return Promise.reject(new InputError('not_synced', `${name} has not been synced yet; ask again once it has.`));
    return this.cache.use({ id, name }, work);
  }

  use<Result>(repository: Repository, work: (indexed: IndexedRepository) => Promise<Result>): Promise<Result> {
    return this.withFiles(repository, (checkout) => {
      this.#checkouts.set(checkout.root, checkout);
      return this.#open.use(checkout.root, work);
    });
  }

  async close(): Promise<void> {
    await this.#open.close().finally(() => this.cache.close());
  }
}
