/** Answers a call from the repositories that a scope allows. Every server shares this, whatever its scope. */
import type { Call, KnownRepository, RepositoriesContext, ToolContext, Visit } from '../../toolkit/tool.js';
import { InputError } from '../../workspace/input-error.js';
import type { Asking } from '../caller.js';
import { failureOf, logStackIfDebugging } from '../errors.js';
import { OUT_OF_TIME } from '../non-answers.js';
import type { Answer, Progress } from '../types.js';
import { describeProgress } from '../wording.js';
import type { Opener } from './open-repositories.js';
import type { Scope } from './scope.js';

// More than one, so that a large repository does not hold up the rest, and few, since each may be indexing.
const VISITS_AT_ONCE = 4;

export function rootOf({ name, folder, isMissing, revision }: KnownRepository): string {
  if (!isMissing) return folder;
  if (revision === null) throw new InputError('not_synced', `${name} has not been synced yet; ask again once it has.`);
  const remedy = 'restore it, or take it off the list with `sextant repo remove`.';
  throw new InputError('missing_repo', `The folder of ${name}, ${folder}, is missing or cannot be a root; ${remedy}`);
}

export async function visit<Result>(
  open: Opener,
  repository: KnownRepository,
  work: (context: ToolContext) => Result | Promise<Result>,
  asking: Asking,
): Promise<Visit<Result>> {
  const { signal, onProgress } = asking;
  let latest: Progress | undefined;
  const note = (progress: Progress): void => {
    latest = progress;
    onProgress?.(progress);
  };
  try {
    const root = rootOf(repository);
    signal?.throwIfAborted();
    return { repository, result: await open.use(root, (each) => each.inspect(work, { ...asking, onProgress: note })) };
  } catch (error) {
    if (error === OUT_OF_TIME)
      return { repository, state: 'indexing', reason: latest ? describeProgress(latest) : 'waiting for its turn' };
    if (signal?.aborted && error === signal.reason) throw error;
    logStackIfDebugging(error);
    return { repository, state: 'unavailable', reason: failureOf(error).message };
  }
}

async function visitEach<Result>(
  open: Opener,
  repositories: readonly KnownRepository[],
  work: (context: ToolContext) => Result | Promise<Result>,
  waiting: Asking,
): Promise<Visit<Result>[]> {
  const visits: Visit<Result>[] = [];
  // Those that are open go first, before others can push them out.
  const rank = ({ folder }: KnownRepository): number => (open.isOpen(folder) ? 0 : 1);
  const queue = [...repositories.entries()].sort(([, a], [, b]) => rank(a) - rank(b)).values();
  const visitInTurn = async (): Promise<void> => {
    for (const [position, repository] of queue) visits[position] = await visit(open, repository, work, waiting);
  };
  await Promise.all(Array.from({ length: VISITS_AT_ONCE }, visitInTurn));
  return visits;
}

export async function repositoriesContext(
  scope: Scope,
  open: Opener,
  asking: Asking,
  named?: KnownRepository,
): Promise<RepositoriesContext> {
  return {
    repositories: named ? [named] : await scope.list(),
    cacheFolder: open.cacheFolder,
    isManaged: open.isManaged,
    find: (written) => scope.find(written),
    visit: (repositories, work) => visitEach(open, repositories, work, asking),
  };
}

/** A call about one repository must name it. */
export async function route(
  call: Exclude<Call, { about: 'files' }>,
  scope: Scope,
  open: Opener,
  waiting: Asking,
): Promise<Answer> {
  const { repo } = call.answer;
  const named = repo === undefined ? undefined : await scope.find(repo);
  if (call.about === 'several') return call.answer(await repositoriesContext(scope, open, waiting, named));
  if (!named) throw new InputError('missing_argument', 'This call needs the argument "repo".');
  return open.use(rootOf(named), (repository) => repository.answer(call.answer, waiting));
}
