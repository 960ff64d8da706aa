/** Which two states of the repository a request compares. */
import { InputError } from '../../workspace/input-error.js';
import {
  findCommit,
  forkFromUpstream,
  mergeBaseOf,
  resolveCommit,
  type Revision,
} from '../../workspace/revisions/commits.js';
import type { ChangeRequest } from './model.js';

export interface Span {
  readonly label: string;
  /** Undefined before the first commit. */
  readonly from: string | undefined;
  /** Undefined for the working tree. */
  readonly to: string | undefined;
  /** HEAD. */
  readonly checkedOut: string | undefined;
}

/** A review starts where two branches parted. A comparison of two revisions starts at the first. */
export type Start = 'merge base' | 'base';

function describe({ name, commit }: Revision): string {
  return commit.startsWith(name) ? commit.slice(0, 8) : `${name} (${commit.slice(0, 8)})`;
}

async function currentSpan(root: string): Promise<Span> {
  const [checkedOut, fork] = await Promise.all([findCommit(root, 'HEAD'), forkFromUpstream(root)]);
  const spanFrom = (from: string | undefined, start: string): Span => ({
    label: `working tree against ${start}`,
    from,
    to: undefined,
    checkedOut,
  });
  if (checkedOut === undefined) return spanFrom(undefined, 'nothing, as there is no commit yet');
  if (!fork || fork.commit === checkedOut) return spanFrom(checkedOut, describe({ name: 'HEAD', commit: checkedOut }));
  return spanFrom(fork.commit, `the merge base with ${describe(fork)}`);
}

export async function spanOf(root: string, request: ChangeRequest, start: Start): Promise<Span> {
  if (request.base === undefined) return currentSpan(root);
  const range = /^(.+?)(\.\.\.?)(.*)$/.exec(request.base.trim());
  if (range && request.head !== undefined)
    throw new InputError('invalid_argument', '"base" is a range already; leave out "head", or give one ref in each.');
  const baseName = range?.[1] ?? request.base.trim();
  const headName = range ? range[3] || 'HEAD' : request.head?.trim();
  const checkedOut = await findCommit(root, 'HEAD');
  const base = { name: baseName, commit: await resolveCommit(root, baseName) };
  const name = headName ?? 'HEAD';
  const head = { name, commit: (name === 'HEAD' ? checkedOut : undefined) ?? (await resolveCommit(root, name)) };
  const from = start === 'base' && range?.[2] !== '...' ? base.commit : await mergeBaseOf(root, base, head);
  const origin = from === base.commit ? describe(base) : `the merge base with ${describe({ ...base, commit: from })}`;
  const label = `${headName === undefined ? 'working tree' : describe(head)} against ${origin}`;
  return { label, from, to: headName === undefined ? undefined : head.commit, checkedOut };
}
