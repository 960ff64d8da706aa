/** The answer of `glob`. */
import { join, sep } from 'node:path';
import { compileFileGlob } from '../../search/text/file-glob.js';
import { runJob } from '../../search/text/run-job.js';
import { findReadable, shownPathOf } from '../../toolkit/readable-paths.js';
import { section, type Part, type Row } from '../../toolkit/report.js';
import type { FilesContext } from '../../toolkit/tool.js';
import { counted, quoted } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { baseNameOf, comparePaths, folderOf } from '../../workspace/paths.js';
import { IGNORED_HINT, unreadNotices, writtenPath } from './file-wording.js';

interface GlobArguments {
  readonly pattern?: string | undefined;
  readonly folder_path?: string | undefined;
  readonly recursive?: boolean | undefined;
  readonly include_dirs?: boolean | undefined;
  readonly include_hidden?: boolean | undefined;
  readonly include_ignored?: boolean | undefined;
}

const DEFAULT_RESULTS = 1000;

function rowOf(path: string, isFolder: boolean): Row {
  const slashed = path.replaceAll(sep, '/');
  const name = `${baseNameOf(slashed)}${isFolder ? '/' : ''}`;
  return {
    group: `${writtenPath(slashed.includes('/') ? folderOf(slashed) : '.')}/:`,
    isInline: true,
    text: /[\s"\p{Cc}]/u.test(name) ? JSON.stringify(name) : name,
    data: `${path}${isFolder ? '/' : ''}`,
  };
}

export async function globReport(args: GlobArguments, { area, signal }: FilesContext): Promise<Part[]> {
  const { pattern: glob = '**/*', folder_path: written = '.', recursive: isRecursive = true } = args;
  const { include_dirs: includesFolders = false, include_hidden: includesHidden = true } = args;
  const { real: folder, isFolder } = findReadable(area, written);
  if (!isFolder) throw new InputError('invalid_argument', `${quoted(written)} is a file; give its folder.`);
  // A bad glob is refused here, where its error keeps its kind.
  compileFileGlob(glob);
  const reach = { folder, isRecursive, includesIgnored: args.include_ignored ?? false };
  const { entries, unread } = await runJob('list', { reach, glob, includesFolders, includesHidden }, signal);

  const shown = (path: string): string => shownPathOf(area, join(folder, path));
  const sorted = entries
    .map((entry) => ({ ...entry, parent: folderOf(entry.path) }))
    .sort((a, b) => comparePaths(a.parent, b.parent) || comparePaths(a.path, b.path));
  const folders = entries.filter((entry) => entry.isFolder).length;
  const heading = `${counted(entries.length - folders, 'file')}${includesFolders ? `, ${counted(folders, 'folder')}` : ''}`;
  const none = `nothing matches${reach.includesIgnored ? '' : `; ${IGNORED_HINT}`}`;
  const paths = section('paths', heading, sorted, (entry) => rowOf(shown(entry.path), entry.isFolder), none);
  return [{ name: 'paths', sections: [paths], defaultLimit: DEFAULT_RESULTS }, ...unreadNotices(unread.map(shown))];
}
