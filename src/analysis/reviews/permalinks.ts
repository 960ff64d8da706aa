/** Links to lines at a commit on GitHub, GitLab, or Forgejo and Gitea. Invariant: no credential of the remote is in one. */
import type { ForgeSetting } from '../../toolchain/settings/schema.js';
import { readSettings } from '../../toolchain/settings/settings.js';
import { GitError, runGit } from '../../workspace/git.js';
import { pathWithin } from '../../workspace/paths.js';
import { partsOfRemote, remoteOf } from '../../workspace/repositories/default-name.js';
import { enclosingWorktree } from '../../workspace/root.js';
import type { Lines } from './line-tracking.js';

export interface Links {
  readonly commit: string;
  /** `path` is from the root. */
  lines(path: string, lines: Lines): string;
}

const PUBLIC_FORGES: readonly ForgeSetting[] = [
  ...['github.com', 'www.github.com', 'ssh.github.com'].map((host) => ({
    host,
    kind: 'github' as const,
    url: 'https://github.com',
  })),
  ...['gitlab.com', 'altssh.gitlab.com'].map((host) => ({ host, kind: 'gitlab' as const, url: 'https://gitlab.com' })),
  { host: 'codeberg.org', kind: 'forgejo', url: 'https://codeberg.org' },
  { host: 'gitea.com', kind: 'gitea', url: 'https://gitea.com' },
];

const GITEA = { commit: 'commit', file: 'src/commit', to: '-L', asSource: '?display=source' };
const SPELLINGS = {
  github: { commit: 'commit', file: 'blob', to: '-L', asSource: '?plain=1' },
  gitlab: { commit: '-/commit', file: '-/blob', to: '-', asSource: '?plain=1' },
  forgejo: GITEA,
  gitea: GITEA,
};
// A forge renders these, and a rendered page has no lines.
const RENDERED = /\.(?:md|mdx|markdown|rst|adoc|asciidoc|org|textile|csv|tsv|svg|ipynb)$/i;

/** Brackets too, which would end a link in Markdown. */
function encoded(path: string): string {
  const segments = path.toWellFormed().split('/').map(encodeURIComponent);
  return segments.join('/').replace(/[()'!*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** `folder` is the root's place in the worktree. Undefined for a host whose kind is not known. */
export function linksFor(
  remote: string,
  commit: string,
  folder: string,
  forges: readonly ForgeSetting[] = [],
): Links | undefined {
  const { host, parts = [] } = partsOfRemote(remote) ?? {};
  const forge = [...forges, ...PUBLIC_FORGES].find((each) => each.host.toLowerCase() === host);
  if (!forge || parts.some((part) => /^(?:\.|%2e)+$/i.test(part))) return undefined;
  const isWeb = /^https?:\/\//i.test(remote);
  // The port of an ssh address is not the site's.
  const site = new URL(forge.url ?? (isWeb ? new URL(remote).origin : `https://${host}`));
  const [base, path] = [site.pathname.replace(/\/+$/, ''), `/${parts.join('/')}`];
  const home = site.origin + (isWeb && path.startsWith(`${base}/`) ? path : base + path);
  const spelling = SPELLINGS[forge.kind];
  return {
    commit: `${home}/${spelling.commit}/${commit}`,
    lines(file, { line, end_line }) {
      const page = `${home}/${spelling.file}/${commit}/${encoded(folder === '' ? file : `${folder}/${file}`)}`;
      return `${page}${RENDERED.test(file) ? spelling.asSource : ''}#L${line}${end_line > line ? spelling.to + end_line : ''}`;
    },
  };
}

/** They are made when asked for, so they follow a repository to another host. */
export async function linksAt(root: string, commit: string | null): Promise<Links | undefined> {
  const top = enclosingWorktree(root);
  if (top === undefined || commit === null) return undefined;
  const remote = await remoteOf(top);
  return remote === undefined
    ? undefined
    : linksFor(remote, commit, pathWithin(top, root) ?? '', readSettings(root).forges);
}

/** As far as this clone knows. Null when it lacks the commit. */
export async function isPushed(root: string, commit: string): Promise<boolean | null> {
  try {
    return (await runGit(root, ['for-each-ref', '--count=1', `--contains=${commit}`, 'refs/remotes'])) !== '';
  } catch (error) {
    if (error instanceof GitError) return null;
    throw error;
  }
}
