/** What a tool that reads files is given: the repositories of a scope, and any further folders. */
import type { ReadableArea } from '../../toolkit/readable-paths.js';
import type { FilesContext } from '../../toolkit/tool.js';
import { InputError } from '../../workspace/input-error.js';
import { realPathOf, watchForWorktrees } from '../../workspace/repositories/git-folder.js';
import type { Asking } from '../caller.js';
import { OUT_OF_TIME } from '../non-answers.js';
import type { Opener } from './open-repositories.js';
import { rootOf, visit } from './routing.js';
import type { Scope } from './scope.js';

export interface FileAccess {
  readonly scope: Scope;
  /** What relative paths start from in a call without `repo`. */
  readonly ownRoot: string | undefined;
  /** What may be read beside the repositories. A server that leaves it out serves repositories alone. */
  readonly allowedFolders?: (root: string | undefined) => readonly string[];
}

// Enough to load a saved index or to take in an edit. Files can be read without one, so a first index is not awaited.
const INDEX_WAIT_MS = 1000;

const REMEDY =
  'Those are the repositories that can be seen here, and the allowed folders of `sextant config`; no link leads out of them.';
const CONFINED = 'This server reads its repositories alone, and no link leads out of them.';

async function areaOf({ scope, allowedFolders }: FileAccess, root: string | undefined): Promise<ReadableArea> {
  let problem: InputError | undefined;
  const unlessBroken = async <Item>(read: () => readonly Item[] | Promise<readonly Item[]>): Promise<Item[]> => {
    try {
      return [...(await read())];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problem ??= error;
      return [];
    }
  };
  const known = await unlessBroken(() => scope.list());
  const folders = await unlessBroken(() => allowedFolders?.(root) ?? []);
  return {
    root,
    repositories: known
      .flatMap((each) => (each.isMissing ? [] : [each, ...each.worktrees]))
      .map(({ folder }) => folder),
    folders: folders.flatMap((folder) => realPathOf(folder) ?? []),
    remedy: allowedFolders ? REMEDY : CONFINED,
    problem,
  };
}

/** The limit on waiting for an index does not end a search, which has a limit of its own. */
function cancellationOf(signal: AbortSignal | undefined): AbortSignal {
  const cancelled = new AbortController();
  const passOn = (): void => {
    if (signal?.aborted && signal.reason !== OUT_OF_TIME) cancelled.abort(signal.reason);
  };
  passOn();
  signal?.addEventListener('abort', passOn, { once: true, signal: cancelled.signal });
  return cancelled.signal;
}

export async function filesContext(
  access: FileAccess,
  open: Opener,
  repo: string | undefined,
  { signal, onProgress: _onProgress, ...asking }: Asking,
): Promise<FilesContext> {
  const root = repo === undefined ? access.ownRoot : rootOf(await access.scope.find(repo));
  return {
    area: await areaOf(access, root),
    signal: cancellationOf(signal),
    worktree: root !== undefined && watchForWorktrees(root)() ? root : undefined,
    async indexOf(folder) {
      const patience = new AbortController();
      const timer = setTimeout(() => patience.abort(OUT_OF_TIME), INDEX_WAIT_MS).unref();
      const repository = { name: folder, folder, isMissing: false, isRegistered: false, isDefault: false };
      const visited = await visit(open, { ...repository, worktrees: [] }, (context) => context, {
        ...asking,
        signal: patience.signal,
      });
      clearTimeout(timer);
      return 'result' in visited ? visited.result : visited;
    },
  };
}
