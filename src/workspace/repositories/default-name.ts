/** What a repository is called unless its user says otherwise. Invariant: no part of a remote's credentials is in it. */
import { basename } from 'node:path';
import { GitError, runGit } from '../git.js';
import { isWorktreeTop } from '../root.js';

const GITHUB = /^(?:www\.|ssh\.)?github\.com$/;
// `user@host:path`. A host of one letter is a drive.
const SCP_FORM = /^(?:[^/]*@)?([^/:@]{2,}):(.+)$/;
const PLAIN_PART = /^[\w.~%+-]+$/;

function placeOf(url: string): { host: string; path: string } | undefined {
  if (!url.includes('://')) {
    const [, host, path] = SCP_FORM.exec(url) ?? [];
    return host === undefined || path === undefined ? undefined : { host, path };
  }
  if (!URL.canParse(url)) return undefined;
  const { hostname, pathname, search, hash } = new URL(url);
  // An unescaped password ends the host early, and its pieces would pass for a host and a path.
  return `${search}${hash}`.includes('@') ? undefined : { host: hostname, path: pathname };
}

/** Its host, and the folders of its path. Undefined for a local path, and for anything doubtful. */
export function partsOfRemote(url: string): { host: string; parts: string[] } | undefined {
  const place = placeOf(url);
  if (!place) return undefined;
  const host = place.host.toLowerCase();
  const parts = place.path
    .replace(/\.git\/*$/, '')
    .split('/')
    .filter((part) => part !== '');
  if (parts.length === 0 || ![host, ...parts].every((part) => PLAIN_PART.test(part))) return undefined;
  return { host, parts };
}

/** `owner/name` on github.com and `host/owner/name` elsewhere. */
export function nameOfRemote(url: string): string | undefined {
  const remote = partsOfRemote(url);
  return remote && (GITHUB.test(remote.host) ? remote.parts : [remote.host, ...remote.parts]).join('/');
}

/** The address of `origin`, or else of the first remote. */
export async function remoteOf(top: string): Promise<string | undefined> {
  try {
    const remotes = (await runGit(top, ['remote'])).split('\n');
    const chosen = remotes.includes('origin') ? 'origin' : remotes[0];
    return chosen ? (await runGit(top, ['remote', 'get-url', '--', chosen])).trim() : undefined;
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}

/** A folder below a worktree's top is not the repository that the remote names. */
export async function defaultNameOf(folder: string): Promise<string> {
  const remote = isWorktreeTop(folder) ? await remoteOf(folder) : undefined;
  return (remote && nameOfRemote(remote)) || basename(folder);
}
