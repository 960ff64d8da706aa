/** What the two answers about the module graph share. */
import type { UnresolvedImport } from '../../../analysis/modules/model.js';
import { groupedBy } from '../../../facts/grouping.js';
import { section, type Data, type Part, type Section } from '../../../toolkit/report.js';
import { counted } from '../../../toolkit/wording.js';
import { baseNameOf, comparePaths, folderOf } from '../../../workspace/paths.js';

/** A section for each depth, with one line for each folder. */
export function depthSections<File extends { readonly path: string; readonly depth: number }>(
  key: string,
  files: readonly File[],
  titleOf: (depth: number) => string,
  dataOf: (file: File) => Data,
): Section[] {
  const byFolder = files.toSorted((a, b) => a.depth - b.depth || comparePaths(folderOf(a.path), folderOf(b.path)));
  // An empty section still gives the data its list.
  const groups = files.length > 0 ? groupedBy(byFolder, ({ depth }) => depth) : new Map([[1, byFolder]]);
  return Array.from(groups, ([depth, own]) =>
    section(key, `${titleOf(depth)}: ${own.length}`, own, (file) => ({
      group: `  ${folderOf(file.path) || '.'}/`,
      isInline: true,
      text: baseNameOf(file.path),
      data: { file: file.path, depth, ...dataOf(file) },
    })),
  );
}

/** The count by reason, and a sample. The count is there even when it is 0, which is what says that nothing is lost. */
export function unresolvedParts(unresolved: readonly UnresolvedImport[], where: string, sampleSize: number): Part[] {
  const counts = [...groupedBy(unresolved, ({ reason }) => reason)]
    .map(([reason, own]) => [reason, own.length] as const)
    .sort(([a], [b]) => comparePaths(a, b));
  const tally = counts.map(([reason, count]) => `${count} ${reason}`).join(', ');
  const rows = section('unresolved', '', unresolved, ({ from, line, specifier, reason, target }) => ({
    text: `  ${from}:${line} ${specifier} [${reason}]`,
    data: { from, line, specifier, reason, ...(target !== undefined && { target }) },
  }));
  const note = `${counted(unresolved.length, 'import')} could not be followed, so files may be missing`;
  return [
    {
      text: `unresolved imports${where}: ${unresolved.length}${tally && ` (${tally})`}`,
      data: { unresolved_count: unresolved.length, unresolved_by_reason: Object.fromEntries(counts) },
    },
    { name: 'unresolved', sections: [rows], preview: sampleSize, share: 0.5 },
    ...(unresolved.length > 0 ? [{ state: 'unconfirmed' as const, note }] : []),
  ];
}
