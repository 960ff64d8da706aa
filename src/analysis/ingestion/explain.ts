/** Why one path, whatever it is, was or was not indexed. */
import { lstatSync, realpathSync, type Stats } from 'node:fs';
import { join, resolve } from 'node:path';
import { groupedBy } from '../../facts/grouping.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import type { WorkspaceConfig } from '../../workspace/config.js';
import { nearestName } from '../../workspace/nearest-name.js';
import { baseNameOf, childOf, pathWithin, toWorkspacePath } from '../../workspace/paths.js';
import { readSource } from '../../workspace/source-text.js';
import { errorCodeOf, isMissing } from '../../workspace/system-error.js';
import { decisionsOf, verdictOfProblem, type Decision, type Outcome, type Verdict } from './decisions.js';
import { unlistedVerdicts } from './unlisted.js';

export interface Explanation extends Omit<Decision, 'outcome'> {
  /** `not_scanned` is for a path that no count includes, and `folder` for one whose files have outcomes of their own. */
  readonly outcome: Outcome | 'not_scanned' | 'folder';
}

// Enough to tell text from other data, without reading a video to its end.
const MAX_SNIFFED_BYTES = 16 * 1024 * 1024;
const MAX_NAME_LENGTH = 80;

function unscanned(path: string, reason: string, detail: string): Explanation {
  return { path, outcome: 'not_scanned', reason, detail };
}

function unscannedBy(path: string, { reason, detail }: Verdict): Explanation {
  return unscanned(path, reason, detail);
}

function missing(path: string, decisions: readonly Decision[]): Explanation {
  const names = groupedBy(decisions, (decision) => baseNameOf(decision.path));
  const name = baseNameOf(path).slice(0, MAX_NAME_LENGTH);
  const similar = names.get(name) ?? names.get(nearestName(name, [...names.keys()]) ?? '');
  return unscanned(path, 'not_found', `nothing is there${similar?.[0] ? `; did you mean ${similar[0].path}?` : ''}`);
}

function throughLink(root: string, link: string, path: string, config: WorkspaceConfig): Explanation {
  let target: string | undefined;
  try {
    target = pathWithin(root, realpathSync.native(join(root, link)));
  } catch {
    return unscannedBy(path, verdictOfProblem('broken-link', config));
  }
  if (target === undefined) return unscannedBy(path, verdictOfProblem('link-outside-root', config));
  const real = link === path ? target || '.' : childOf(target, path.slice(link.length + 1));
  return unscanned(
    path,
    'link',
    `${link === path ? 'it' : link} is a link, and a file is listed under its real name; ask about ${real}`,
  );
}

function ofFolder(path: string, inside: readonly Decision[]): Explanation {
  const counts = [
    ...groupedBy(inside, ({ outcome, reason }) => (outcome === 'indexed' ? outcome : `${outcome} as ${reason}`)),
  ]
    .sort((a, b) => b[1].length - a[1].length)
    .map(
      ([label, [first, ...rest]]) =>
        `${rest.length + 1} ${label}${first?.reason === 'excluded' ? ` (${first.detail})` : ''}`,
    );
  return { path: path || '.', outcome: 'folder', reason: 'folder', detail: `its files: ${counts.join(', ')}` };
}

/** Throws `InputError` for a path outside the root. */
export async function explainPath(
  project: Project,
  snapshot: Snapshot,
  input: string,
  report: ProgressListener,
): Promise<Explanation> {
  const { root } = project;
  const decisions = await decisionsOf(project, snapshot, report);
  const byPath = new Map(decisions.map((decision) => [decision.path, decision]));
  const { config } = project.view();
  // By spelling first, since the question may be about a link itself.
  const spelled = byPath.has(input) ? input : pathWithin(root, resolve(root, input.trim().replaceAll('\\', '/')));
  const path = spelled ?? toWorkspacePath(root, input.trim());

  const own = byPath.get(path);
  if (own?.reason === 'no_language') {
    const source = readSource(root, path, MAX_SNIFFED_BYTES);
    if ('skipped' in source && source.skipped === 'binary')
      return { ...own, detail: `${own.detail}, and it is binary` };
  }
  if (own) return own;
  const inside = decisions.filter((decision) => path === '' || decision.path.startsWith(`${path}/`));
  if (inside.length > 0) return ofFolder(path, inside);

  let stats: Stats | undefined;
  let reached = '';
  for (const name of path === '' ? [] : path.split('/')) {
    const above = byPath.get(reached);
    if (above && above.bytes === undefined) return unscanned(path, above.reason, `${reached}: ${above.detail}`);
    if (name === '.git') return unscanned(path, 'git_folder', "git's own files are never listed");
    try {
      stats = lstatSync(join(root, (reached = childOf(reached, name))));
    } catch (error) {
      const isAbsent = isMissing(error) || errorCodeOf(error) === 'ENAMETOOLONG';
      return isAbsent ? missing(path, decisions) : unscannedBy(path, verdictOfProblem('unreadable', config));
    }
    if (stats.isSymbolicLink()) break;
  }
  const isFolder = stats?.isDirectory() ?? true;
  const verdicts = await unlistedVerdicts(snapshot.status, reached === '' ? [] : [{ path: reached, isFolder }]);
  const verdict = verdicts.get(reached);
  if (verdict) return unscannedBy(path, verdict);
  if (stats?.isSymbolicLink()) return throughLink(root, reached, path, config);
  if (isFolder) return unscanned(path || '.', 'empty_folder', 'it holds no file, or only ignored ones');
  if (!stats?.isFile()) return unscannedBy(path, verdictOfProblem('special-file', config));
  return unscanned(
    path,
    'not_listed',
    'no rule ignores it; it appeared just now, or lies in a submodule that git does not list',
  );
}
