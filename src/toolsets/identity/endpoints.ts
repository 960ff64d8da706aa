/** The symbols that an annotation or a reuse record names, which may be another repository's. */
import type { SymbolPin } from '../../analysis/identity/pins.js';
import type { KnownRepository, RepositoriesContext, ToolContext } from '../../toolkit/tool.js';
import { InputError } from '../../workspace/input-error.js';

/** Stored as JSON. */
export interface Endpoint extends SymbolPin {
  readonly role: 'symbol' | 'origin' | 'destination';
  readonly repo: string;
  /** Whether `repo` is the repository that holds the record, whatever that is called by now. */
  readonly is_own: boolean;
}

export function isAt(root: string, { folder, worktrees }: KnownRepository): boolean {
  return folder === root || worktrees.some((each) => each.folder === root);
}

/** Undefined for one that the caller may not read, or that is not there. */
export async function readableRepository(
  others: RepositoriesContext,
  name: string,
): Promise<KnownRepository | undefined> {
  try {
    return await others.find(name);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export async function ownNameOf({ project, repositories }: ToolContext): Promise<string> {
  const own = (await repositories()).repositories.find((each) => isAt(project.root, each));
  return own?.name ?? project.root.replace(/^.*[\\/]/, '');
}
