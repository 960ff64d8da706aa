/** `findDuplicates`. Its Markdown report is returned, and never written to a file. */
import { linesOf } from '../../analysis/clones/grouping.js';
import { cloneGroupsOf, type CloneGroup } from '../../analysis/clones/index.js';
import type { CodeSymbol, FileInfo } from '../../graph/model.js';
import { pathFilter } from '../../toolkit/path-filter.js';
import { labelOf, placeOf } from '../../toolkit/rows/symbol-rows.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { counted } from '../../toolkit/wording.js';
import { compileGlobs } from '../../workspace/globs.js';
import { coverageNotices, likenessText, passes, redundantLinesOf } from '../cleanup/duplicates/rows.js';
import { listOfRows, type Reply } from './reply.js';

interface Question {
  readonly paths?: readonly string[] | undefined;
  readonly exclude?: readonly string[] | undefined;
  readonly minLines?: number | undefined;
  readonly minSimilarity?: number | undefined;
  readonly maxGroups?: number | undefined;
  readonly includeIntraFile?: boolean | undefined;
  readonly includeTests?: boolean | undefined;
  readonly outputFormat?: 'json' | 'markdown' | undefined;
}

const DEFAULT_GROUPS = 50;
const MAX_OCCURRENCES = 20;

/** A code span that no name or path can close. */
function code(text: string): string {
  const fence = '`'.repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  const padding = fence.length > 1 ? ' ' : '';
  return `${fence}${padding}${text.replace(/\s+/g, ' ')}${padding}${fence}`;
}

function markdownOf(group: CloneGroup): string {
  const { hash, members, redundantLines } = group;
  const items = members.slice(0, MAX_OCCURRENCES).map((each) => `- ${code(labelOf(each))} in ${code(placeOf(each))}`);
  if (members.length > items.length) items.push(`- and ${members.length - items.length} more`);
  const counts = `${members.length} copies, ${counted(redundantLines, 'redundant line')}`;
  return `## ${hash}: ${likenessText(group)}, ${counts}\n\n${items.join('\n')}`;
}

function occurrenceOf({ file, startLine, endLine, qualifiedName }: CodeSymbol): unknown {
  return { filePath: file.path, startLine, endLine, symbol: qualifiedName };
}

function dataOf({ hash, kind, similarity, redundantLines, members }: CloneGroup): unknown {
  const occurrences = members.slice(0, MAX_OCCURRENCES).map(occurrenceOf);
  return { id: hash, kind, similarity, redundantLines, occurrenceCount: members.length, occurrences };
}

function without(group: CloneGroup, isExcluded: (file: FileInfo) => boolean): CloneGroup {
  const members = group.members.filter(({ file }) => !isExcluded(file));
  const [, ...spare] = members.map(linesOf).sort((a, b) => b - a);
  const left = spare.reduce((sum, lines) => sum + lines, 0);
  return members.length === group.members.length
    ? group
    : { ...group, members, redundantLines: Math.min(group.redundantLines, left) };
}

export async function duplicates(question: Question, { project, snapshot, wait }: ToolContext): Promise<Reply> {
  const { paths = [], exclude = [], minSimilarity = 0, includeIntraFile = true } = question;
  const { includeTests: includesTests = false, maxGroups = DEFAULT_GROUPS } = question;
  const filters = paths.map((path) => pathFilter(snapshot, path));
  const isAsked = ({ file }: CodeSymbol): boolean => filters.length === 0 || filters.some((has) => has(file));
  const excludes = compileGlobs(exclude);
  const groups = (await wait((report) => cloneGroupsOf(project, snapshot, report, { includesTests })))
    .map((group) => without(group, ({ path }) => excludes(path) === true))
    .filter(({ members, similarity }) => members.length > 1 && members.some(isAsked) && similarity >= minSimilarity)
    .filter(({ members }) => includeIntraFile || new Set(members.map(({ file }) => file)).size > 1)
    .filter((group) => passes(group, { min_lines: question.minLines }))
    .sort((a, b) => b.redundantLines - a.redundantLines);
  const redundantLines = redundantLinesOf(groups);
  const notices = coverageNotices(snapshot, includesTests);
  const reportOf = (shown: readonly CloneGroup[]): string => {
    const part = shown.length < groups.length ? ` This report shows ${shown.length}.` : '';
    const summary = `${counted(groups.length, 'group')}, ${counted(redundantLines, 'redundant line')}.${part}`;
    const gaps = notices.map(({ note }) => `Not covered: ${code(note)}`);
    return `${['# Duplicate code', summary, ...gaps, ...shown.map(markdownOf)].join('\n\n')}\n`;
  };
  const fieldsOf = (shown: readonly CloneGroup[]): Reply['fields'] => ({
    groups: shown.map(dataOf),
    ...(question.outputFormat === 'markdown' && { markdownReport: reportOf(shown) }),
  });
  return {
    fields: { summary: { groupCount: groups.length, redundantLines } },
    lists: [listOfRows('groups', groups, { preview: maxGroups, fieldsOf })],
    notices,
  };
}
