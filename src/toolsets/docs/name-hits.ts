/** What `search` finds outside source: the entries of shell, SQL, HTML, CSS and the like, and files by their names. */
import { formatOf } from '../../analysis/documents/formats.js';
import { isSearchedText, textFormatOf } from '../../analysis/documents/outlines/formats.js';
import { findNames } from '../../analysis/documents/outlines/outlines.js';
import type { Row } from '../../toolkit/report.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { baseNameOf } from '../../workspace/paths.js';
import { pathsAt } from '../core/task/task-scope.js';
import { entryData, entryHeader } from './rows.js';

export interface NameQuestion {
  readonly query: string;
  readonly kind?: string | undefined;
  readonly path?: string | undefined;
  readonly language?: string | undefined;
}

export interface NameRows {
  readonly exact: readonly Row[];
  readonly partial: readonly Row[];
  /** Whether the filter selects any such file, in which case it need select no source. */
  readonly hasPath: boolean;
  readonly hasLanguage: boolean;
}

// A word such as `button` is in hundreds of selectors.
const MAX_PARTIAL = 50;

export async function nameRowsOf(
  context: ToolContext,
  { query, kind, path, language }: NameQuestion,
): Promise<NameRows> {
  const { project, snapshot, wait } = context;
  const isText = (each: string): boolean => !snapshot.files.get(each) && isSearchedText(each);
  const scope = path === undefined ? undefined : new Set(pathsAt(context, path).filter(isText));
  const wanted = language?.toLowerCase();
  const isInLanguage = (each: string): boolean =>
    (textFormatOf(each) ?? formatOf(each))?.name === wanted || (isText(each) && each.endsWith(`.${wanted}`));
  const hits = (await wait((report) => findNames(project, snapshot, query, report))).filter(
    (hit) =>
      (scope?.has(hit.path) ?? true) &&
      (wanted === undefined || isInLanguage(hit.path)) &&
      (kind === undefined || hit.entry?.kind === kind.toLowerCase()),
  );
  const rows = hits.map(({ path: file, entry, isExact }): Row => {
    const data = entry ? entryData(entry) : { id: file, name: baseNameOf(file), kind: 'file', file };
    return {
      text: entry ? entryHeader(entry, 'symbol').text : `file  ${file}`,
      data: { ...data, signature: '', score: 0, signals: isExact ? { exact: 1 } : {} },
    };
  });
  const exactCount = hits.filter(({ isExact }) => isExact).length;
  return {
    exact: rows.slice(0, exactCount),
    partial: rows.slice(exactCount, exactCount + MAX_PARTIAL),
    hasPath: (scope?.size ?? 0) > 0,
    hasLanguage: wanted !== undefined && [...project.view().entries.keys()].some(isInLanguage),
  };
}
