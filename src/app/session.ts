/**
 * One user's questions: to their own root, if they have one, and to the repositories that `repo` names.
 *
 * Invariant: a call that the own root's graph answers reads no registry, and loads nothing of `repositories/`.
 */
import { resolve } from 'node:path';
import type { FilesContext, RepositoriesContext, Switch, ToolContext } from '../toolkit/tool.js';
import { InputError } from '../workspace/input-error.js';
import { resolveRoot, usableRoot } from '../workspace/root.js';
import { chosenCacheFolder, chosenOpenLimit, isWatchingChosen } from './cache-setting.js';
import { localCaller, type Asking } from './caller.js';
import { isWithoutRoot } from './errors.js';
import { IndexedRepository, type FolderOptions } from './indexed-repository.js';
import type { Bounds } from './repositories/bounded-scope.js';
import type { LocalScopeOptions } from './repositories/local-scope.js';
import type { OpenRepositories } from './repositories/open-repositories.js';
import type { Scope } from './repositories/scope.js';
import type { Selection } from './repositories/selection.js';
import type { Answer, CallOptions, OpenOptions, WaitOptions } from './types.js';

export interface SessionSettings {
  /** What may be seen. The default is the own root and every registered repository. */
  readonly selection?: Selection | undefined;
  /** What a relative `repo` starts from. The default is the own root, or else the current folder. */
  readonly base?: string | undefined;
  /** Whether this is the server that hooks keep running, to which other sessions hand some tools. */
  readonly isResident?: boolean | undefined;
  /** Holds `repo` to the allowed workspace roots, for a server whose callers are not the user. */
  readonly bounds?: Bounds | undefined;
  /** Whether the user's allowed folders are kept from its callers. A `selection` keeps them too, since they may hold what it hides. */
  readonly hidesAllowedFolders?: boolean;
  /** Whether the process ends with its answer, as a command does. */
  readonly isOneShot?: boolean;
  /** The default comes from the environment. */
  readonly switchedOff?: ReadonlySet<Switch> | undefined;
}

export class Session {
  readonly #root: string | undefined;
  readonly #options: FolderOptions;
  #own: IndexedRepository | undefined;
  #others: OpenRepositories | undefined;
  #isClosed = false;

  constructor(
    { root, cacheFolder, watch, ...options }: OpenOptions,
    private readonly settings: SessionSettings = {},
  ) {
    if (cacheFolder === '')
      throw new InputError('bad_setting', 'cacheFolder is empty; pass a folder, or false for none.');
    const chosen = cacheFolder ?? chosenCacheFolder();
    this.#root = root;
    this.#options = {
      ...options,
      cacheFolder: chosen && resolve(chosen),
      watch: watch ?? isWatchingChosen(),
      isOneShot: settings.isOneShot,
    };
  }

  /** Whether anything has been asked of the own root. */
  get hasStartedOwn(): boolean {
    return this.#own?.hasStarted ?? false;
  }

  /** Throws `InputError` while there is no usable root. The folder may exist by the next call. */
  own(): IndexedRepository {
    if (this.#own) return this.#own;
    this.#requireOpen();
    if (this.settings.selection?.hasOwnRoot === false)
      throw new InputError('no_root', "The server's own folder is not among its --repos.");
    this.#own = new IndexedRepository(resolveRoot(this.#root, process.cwd()), this.#options);
    this.#others?.keep(this.#own);
    return this.#own;
  }

  async call(tool: string, args: unknown = {}, options: CallOptions = {}): Promise<Answer> {
    const { format = 'text', signal, onProgress } = options;
    const caller = localCaller(options, this.settings.switchedOff);
    const waiting: Asking = { signal, onProgress, caller, repositories: () => this.#repositoriesContext(waiting) };
    // Indexing and exporting need no tools, and should not wait for them to load.
    const [{ callOf }, { loadTool }] = await Promise.all([import('./tools/calls.js'), import('./tools/load-tool.js')]);
    const definition = await loadTool(tool);
    const call = callOf(definition, args, format, caller.switchedOff);
    const isHandedOn = definition.isAnsweredByResident && !this.settings.isResident && !this.settings.bounds;
    const handed = isHandedOn ? await this.#fromResident(call.answer.repo, { tool, args, format }, waiting) : undefined;
    if (handed) return handed;
    if (call.about === 'one' && call.answer.repo === undefined)
      return (this.#own ?? (await this.#ownOrAskForRepo())).answer(call.answer, waiting);
    if (call.about === 'files') return call.answer(await this.#filesContext(call.answer.repo, waiting));
    const [{ route }, scope, others] = await Promise.all([
      import('./repositories/routing.js'),
      this.scope(),
      this.#openRepositories(),
    ]);
    const answer = await route(call, scope, others, waiting);
    // Repositories that were closed under a call to several would otherwise be reported as having failed.
    this.#requireOpen();
    return answer;
  }

  /** For what is no tool, as a route or a command of its own. `repo` is read as a tool's is. */
  async inspect<Result>(
    repo: string | undefined,
    work: (context: ToolContext) => Result | Promise<Result>,
    options: CallOptions = {},
  ): Promise<Result> {
    const { signal, onProgress } = options;
    const caller = localCaller(options, this.settings.switchedOff);
    const waiting: Asking = { signal, onProgress, caller, repositories: () => this.#repositoriesContext(waiting) };
    if (repo === undefined) return (this.#own ?? (await this.#ownOrAskForRepo())).inspect(work, waiting);
    const { rootOf } = await import('./repositories/routing.js');
    const root = rootOf(await (await this.scope()).find(repo));
    return (await this.#openRepositories()).use(root, (repository) => repository.inspect(work, waiting));
  }

  async scope(): Promise<Scope> {
    const { bounds } = this.settings;
    if (bounds) return new (await import('./repositories/bounded-scope.js')).BoundedScope(this.#scopeOptions(), bounds);
    return new (await import('./repositories/local-scope.js')).LocalScope(this.#scopeOptions());
  }

  /** The folder that a call with this `repo` is answered from. It opens nothing. */
  async rootOf(repo: string | undefined): Promise<string | undefined> {
    return repo === undefined ? this.#ownRoot() : (await (await this.scope()).find(repo)).folder;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([this.#own?.close(), this.#others?.close()]);
  }

  #requireOpen(): void {
    if (this.#isClosed) throw new Error('The index has been closed.');
  }

  async #ownOrAskForRepo(): Promise<IndexedRepository> {
    try {
      return this.own();
    } catch (error) {
      if (!isWithoutRoot(error)) throw error;
      const { LocalScope } = await import('./repositories/local-scope.js');
      throw new LocalScope(this.#scopeOptions()).askForRepo(error);
    }
  }

  /** Undefined when hooks keep no server for that worktree, or it does not answer. */
  async #fromResident(
    repo: string | undefined,
    { tool, args, format }: { readonly tool: string; readonly args: unknown; readonly format: 'text' | 'json' },
    { signal }: WaitOptions,
  ): Promise<Answer | undefined> {
    const root = await this.rootOf(repo);
    if (root === undefined) return undefined;
    const { askResident } = await import('./hooks/resident-link.js');
    const request = { root, tool, format, args: { ...(args as object), repo: undefined } };
    const said = await askResident(request, signal).catch(() => undefined);
    if (said?.refusal) throw new InputError(said.refusal.code, said.refusal.message);
    return said?.answer;
  }

  async #repositoriesContext(asking: Asking): Promise<RepositoriesContext> {
    const { repositoriesContext } = await import('./repositories/routing.js');
    return repositoriesContext(await this.scope(), await this.#openRepositories(), asking);
  }

  async #filesContext(repo: string | undefined, waiting: WaitOptions): Promise<FilesContext> {
    const [{ filesContext }, { readSettings }, scope, others] = await Promise.all([
      import('./repositories/files-context.js'),
      import('../toolchain/settings/settings.js'),
      this.scope(),
      this.#openRepositories(),
    ]);
    const ownRoot = this.#ownRoot();
    if (this.settings.hidesAllowedFolders || this.settings.selection)
      return filesContext({ scope, ownRoot }, others, repo, waiting);
    const allowedFolders = (root: string | undefined): string[] => readSettings(root).allowed_folders;
    return filesContext({ scope, ownRoot, allowedFolders }, others, repo, waiting);
  }

  #ownRoot(): string | undefined {
    if (this.settings.selection?.hasOwnRoot === false) return undefined;
    return this.#own?.root ?? usableRoot(this.#root, process.cwd());
  }

  #scopeOptions(): LocalScopeOptions {
    const { selection, base } = this.settings;
    const ownRoot = this.#ownRoot();
    return { ownRoot, base: base ?? ownRoot ?? process.cwd(), only: selection?.names };
  }

  async #openRepositories(): Promise<OpenRepositories> {
    const { OpenRepositories } = await import('./repositories/open-repositories.js');
    this.#requireOpen();
    this.#others ??= new OpenRepositories(
      (root) => new IndexedRepository(root, this.#options),
      chosenOpenLimit(),
      this.#options.cacheFolder || undefined,
    );
    // Asked for by name or by folder, the own root is still the one repository.
    if (this.#ownRoot() !== undefined) this.#others.keep(this.own());
    return this.#others;
  }
}
