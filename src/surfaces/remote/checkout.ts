/** Which of a team server's repositories a folder holds. */
import { defaultNameOf } from '../../workspace/repositories/default-name.js';
import { enclosingWorktree } from '../../workspace/root.js';

export interface Checkout {
  /** The top of its worktree, which the server's paths start from. */
  readonly root: string;
  /** What `repo` takes: a whole name, or the end of one. */
  readonly name: string;
}

/** `chosen` is the user's own word on its name. */
export async function checkoutAt(folder: string, chosen?: string): Promise<Checkout> {
  const root = enclosingWorktree(folder) ?? folder;
  return { root, name: chosen?.trim() || process.env.SEXTANT_REPO?.trim() || (await defaultNameOf(root)) };
}

export function routeOf({ name }: Pick<Checkout, 'name'>, rest: string): string {
  return `/api/v1/repos/${encodeURIComponent(name)}/${rest}`;
}
