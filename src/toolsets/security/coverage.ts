/** What the security tools say of their own reach. */
import { isOwn } from '../../analysis/security/findings.js';
import { COVERED_FAMILIES } from '../../analysis/security/flows/index.js';
import { workspacePathOf } from '../../toolkit/file-lookup.js';
import type { Notice } from '../../toolkit/report.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { quoted, someOf } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { isWithin } from '../../workspace/paths.js';

/** Any file of the workspace may hold a secret, so this takes more than source. */
export function scopeOf({ project, snapshot }: ToolContext, written: string | undefined): (path: string) => boolean {
  if (written === undefined) return () => true;
  const place = workspacePathOf(snapshot, written);
  if ([...project.view().entries.keys()].some((path) => isWithin(path, place))) return (path) => isWithin(path, place);
  throw new InputError('unknown_file', `${quoted(written)} is no file or folder of this repository; check the path.`);
}

export function coverageNotices(
  { snapshot }: ToolContext,
  incomplete: readonly string[],
  isIn: (path: string) => boolean,
): Notice[] {
  const files = snapshot.files
    .all()
    .flatMap(({ info }) => (isOwn(info) && !info.isTest && isIn(info.path) ? info : []));
  const others = [
    ...new Set(files.flatMap(({ family, language }) => (COVERED_FAMILIES.has(family) ? [] : language))),
  ].sort();
  const skipped = snapshot.status.skipped.filter(({ path, reason }) => isIn(path) && reason !== 'minified');
  const unread = [...incomplete.filter(isIn), ...skipped.map(({ path, reason }) => `${path} (${reason})`)];
  return [
    ...(others.length > 0
      ? [{ state: 'partial' as const, note: `code in ${others.join(', ')} is checked only for secrets` }]
      : []),
    ...(unread.length > 0 ? [{ state: 'partial' as const, note: `not analysed in full: ${someOf(unread, 3)}` }] : []),
  ];
}
