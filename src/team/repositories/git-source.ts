/**
 * A repository on a git host.
 *
 * Invariant: git talks to the addresses that were judged and to no other, with the organisation's credential or none.
 * It follows no redirect, proxy or submodule, and knows none of the server's own credentials.
 */
import { devNull } from 'node:os';
import { dirname } from 'node:path';
import { clipped } from '../../toolkit/wording.js';
import { GitError, runOwnGit, type OwnGitOptions } from '../../workspace/git.js';
import { InputError } from '../../workspace/input-error.js';
import { addressIn, type Destination } from './remote-policy.js';
import type { GitCredential } from './secrets.js';
import type { Source } from './source.js';

export interface Remote {
  readonly url: URL;
  readonly destination: Destination;
  readonly branch: string | null;
  readonly credential: GitCredential | undefined;
}

const STALLED_SECONDS = 120;
const MAX_LISTED_BYTES = 1024 * 1024;
const MAX_CAUSE_LENGTH = 300;
// Any folder will do for a command that needs no repository.
const ANYWHERE = dirname(process.execPath);

function basicOf({ username, token }: GitCredential): string {
  return Buffer.from(`${username}:${token}`).toString('base64');
}

/** Settings go in the environment, which unlike a command line is hidden from other users. */
function environmentOf({ url, destination: { addresses, caFile }, credential }: Remote): NodeJS.ProcessEnv {
  const port = url.port || (url.protocol === 'https:' ? '443' : '80');
  const pinned = addresses.map((address) => (address.includes(':') ? `[${address}]` : address)).join(',');
  const settings = Object.entries({
    'http.curloptResolve': addressIn(url) === undefined ? `${url.hostname}:${port}:${pinned}` : undefined,
    'http.followRedirects': 'false',
    'http.proxy': '',
    'http.emptyAuth': 'false',
    'http.sslCAInfo': caFile,
    'http.lowSpeedLimit': '1',
    'http.lowSpeedTime': String(STALLED_SECONDS),
    [`http.${url.origin}/.extraHeader`]: credential && `Authorization: Basic ${basicOf(credential)}`,
  }).filter(([, value]) => value !== undefined);
  return {
    ...Object.fromEntries(
      settings.flatMap(([key, value], at) => [
        [`GIT_CONFIG_KEY_${at}`, key],
        [`GIT_CONFIG_VALUE_${at}`, value],
      ]),
    ),
    GIT_CONFIG_COUNT: String(settings.length),
    GIT_ALLOW_PROTOCOL: url.protocol.slice(0, -1),
    // Curl would sign in with the server's own .netrc, and git would ask this program for a password.
    HOME: devNull,
    NETRC: undefined,
    SSH_ASKPASS: undefined,
  };
}

/** An older git would pass over `http.curloptResolve` in silence, and look the name up again. */
async function requirePinning(signal: AbortSignal): Promise<void> {
  const [major = 0, minor = 0] = (await runOwnGit(ANYWHERE, ['version'], { signal })).match(/\d+/g)?.map(Number) ?? [];
  if (major * 1000 + minor < 2037)
    throw new InputError('sync_failed', "Syncing from a URL needs git 2.37 or later on the server's workers.");
}

/** A host chooses some of git's words, and could repeat in them what it was sent. */
function causeOf({ message }: GitError, { url, credential }: Remote): string {
  if (/could not read (?:Username|Password)|Authentication failed|error: 40[13]$|' not found$/.test(message))
    return `${url.host} has no such repository, or ${credential ? 'its credential does not open it' : 'it needs a credential'}.`;
  if (/error: 30\d$/.test(message))
    return `${url.host} redirects it, and no redirect is followed. Add the URL that it leads to; on GitLab that ends in .git.`;
  const secrets = credential ? [basicOf(credential), credential.token] : [];
  const said = secrets.reduce((text, secret) => text.replaceAll(secret, '[redacted]'), message);
  return `git could not fetch it: ${clipped(said.replace(/[^ -~]/g, '?'), MAX_CAUSE_LENGTH)}`;
}

export function gitSource(remote: Remote): Source {
  const { url, branch } = remote;
  const ref = branch === null ? 'HEAD' : `refs/heads/${branch}`;
  const ask = async (folder: string, args: readonly string[], options: OwnGitOptions): Promise<string> => {
    await requirePinning(options.signal);
    const env = { ...environmentOf(remote), ...options.env };
    return runOwnGit(folder, [...args, '--', url.href, ref], { ...options, env }).catch((error: unknown) => {
      throw error instanceof GitError ? new InputError('sync_failed', causeOf(error, remote)) : error;
    });
  };
  return {
    async peek(signal) {
      const listed = await ask(ANYWHERE, ['ls-remote'], {
        signal,
        env: { GIT_DIR: devNull },
        maxBytes: MAX_LISTED_BYTES,
      });
      const line = listed.split('\n').find((each) => each.endsWith(`\t${ref}`));
      if (line !== undefined) return line.slice(0, line.indexOf('\t'));
      throw new InputError(
        'sync_failed',
        branch === null ? 'It has no commit on a default branch yet.' : `It has no branch named ${branch}.`,
      );
    },
    async fetch(into, signal) {
      await ask(into.root, ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--update-shallow'], {
        signal,
      });
      return (await into.git(['rev-parse', '--verify', 'FETCH_HEAD^{commit}'], { signal })).trim();
    },
  };
}
