/** The answer of `duplicate_code`. */
import { cloneGroupsOf, type CloneGroup } from '../../../analysis/clones/index.js';
import { MIN_LINES } from '../../../analysis/clones/sketch.js';
import { sketchStoreOf } from '../../../analysis/clones/store.js';
import type { FileInfo } from '../../../graph/model.js';
import { pathFilter } from '../../../toolkit/path-filter.js';
import { detail, section, type Part } from '../../../toolkit/report.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { counted } from '../../../toolkit/wording.js';
import { folderOf } from '../../../workspace/paths.js';
import { coverageNotices, groupRow, memberRow, passes, redundantLinesOf, type GroupFilters } from './rows.js';

interface Question extends GroupFilters {
  readonly path?: string | undefined;
  readonly scope?: keyof typeof UNIT_OF | undefined;
}

const DEFAULT_GROUPS = 20;
const UNIT_OF = {
  repository: (): string => '',
  package: ({ path }: FileInfo): string => folderOf(path),
  file: ({ path }: FileInfo): string => path,
};

/** The copies that were asked about come first, so that a cut group shows them. */
function narrowed(group: CloneGroup, isAsked: (file: FileInfo) => boolean): CloneGroup[] {
  const asked = group.members.filter(({ file }) => isAsked(file));
  const others = group.members.filter(({ file }) => !isAsked(file));
  return asked.length === 0 ? [] : [{ ...group, members: [...asked, ...others] }];
}

export async function groupsReport(question: Question, { project, snapshot, wait }: ToolContext): Promise<Part[]> {
  const { path, scope = 'repository', include_tests: includesTests = false } = question;
  const isAsked = pathFilter(snapshot, path);
  const all = await wait((report) => cloneGroupsOf(project, snapshot, report, { includesTests }));
  const { length: compared } = await sketchStoreOf(project).all(snapshot, includesTests, () => {});
  const groups = all
    .filter((group) => passes(group, question))
    .filter(
      ({ members }) => scope === 'repository' || new Set(members.map(({ file }) => UNIT_OF[scope](file))).size === 1,
    )
    .flatMap((group) => (path === undefined ? group : narrowed(group, isAsked)));
  const exact = groups.filter(({ kind }) => kind === 'exact').length;
  const [near, lines] = [groups.length - exact, redundantLinesOf(groups)];
  const found = `${counted(groups.length, 'group')} (${exact} exact, ${near} near), ${counted(lines, 'redundant line')}`;
  const none = all.length > 0 ? `none of ${counted(all.length, 'group')} fits the filters` : 'no copies';
  const leftOut = `${includesTests ? '' : 'tests and samples (include_tests), '}generated and vendored code`;
  return [
    {
      text: `${groups.length > 0 ? found : none}; ${counted(compared, 'function')} compared`,
      data: { summary: { groups: groups.length, exact, near, redundant_lines: lines, functions_compared: compared } },
    },
    detail(`left out: ${leftOut}, tables of data, functions under ${MIN_LINES} lines or of few tokens`, {
      includes_tests: includesTests,
    }),
    {
      name: 'groups',
      defaultLimit: DEFAULT_GROUPS,
      sections: [section('groups', '', groups, (group) => groupRow(group, memberRow))],
    },
    ...coverageNotices(snapshot, includesTests),
  ];
}
