/** The repositories that one member may read, in the forms that answering a call takes. */
import type { EmbeddingStatus } from '../../analysis/semantic/types.js';
import type { Tenant } from '../../analysis/tenant.js';
import { readableIn, repositoryFor } from '../../team/access/policy.js';
import type { Membership, Repository } from '../../team/access/principal.js';
import type { KnownRepository } from '../../toolkit/tool.js';
import type { IndexedRepository } from '../indexed-repository.js';
import type { Opener } from '../repositories/open-repositories.js';
import type { Scope } from '../repositories/scope.js';
import type { Graphs } from './graphs.js';
import type { Team } from './team.js';
import { embeddingStatuses } from './tenants/embedding-state.js';

/** Invariant: only a root that `list` or `find` has given can be opened through it. */
export class MemberScope implements Scope, Opener {
  readonly #handedOut = new Map<string, Repository>();
  readonly cacheFolder: string;
  readonly isManaged = true;
  private readonly graphs: Graphs;
  #statuses: Promise<(repository: Repository) => EmbeddingStatus> | undefined;

  constructor(
    private readonly membership: Membership,
    private readonly team: Team,
  ) {
    [this.graphs, this.cacheFolder] = [team.graphs, team.settings.cacheFolder];
  }

  list(): KnownRepository[] {
    return readableIn(this.membership).map((each) => this.knownAs(each));
  }

  find(repo: string): KnownRepository {
    return this.knownAs(repositoryFor(this.membership, repo, 'read'));
  }

  /** For one that the policy has let the member read. */
  knownAs(repository: Repository): KnownRepository {
    const { name, revision } = repository;
    const root = this.graphs.rootOf(repository);
    if (root !== undefined) this.#handedOut.set(root, repository);
    return {
      name,
      revision,
      access: this.membership.levelOf(repository),
      folder: root ?? name,
      isMissing: root === undefined,
      isRegistered: true,
      isDefault: false,
      worktrees: [],
      embeddingStatus: async () =>
        (await (this.#statuses ??= embeddingStatuses(this.team, readableIn(this.membership))))(repository),
    };
  }

  isOpen(root: string): boolean {
    return this.graphs.isOpen(root);
  }

  async use<Result>(root: string, work: (repository: IndexedRepository) => Promise<Result>): Promise<Result> {
    return this.graphs.use(this.#at(root), work);
  }

  tenantAt(root: string): Tenant {
    return this.graphs.tenantOf(this.#at(root));
  }

  /** Where the server keeps a repository is nobody's business, and differs from one call to the next. */
  withoutRoots(text: string, spelled = (path: string): string => path): string {
    if (!text.includes(spelled(this.cacheFolder)) && !text.includes(spelled(this.graphs.cache.folder))) return text;
    const relative = [...this.#handedOut].reduce(
      (rest, [root, { name }]) =>
        rest.replaceAll(spelled(`${root}/`), '').replaceAll(spelled(root), () => spelled(name)),
      text,
    );
    return relative.replaceAll(spelled(this.graphs.cache.folder), '…').replaceAll(spelled(this.cacheFolder), '…');
  }

  #at(root: string): Repository {
    const repository = this.#handedOut.get(root);
    if (!repository) throw new Error('A folder was asked for that is no repository of the caller.');
    return repository;
  }
}
