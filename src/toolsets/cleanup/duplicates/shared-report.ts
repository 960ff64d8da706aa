/** The answer of `shared_code`. Invariant: a repository that was not compared is named, never taken for clean. */
import { groupsAmong, linesOf, type SketchGroup } from '../../../analysis/clones/grouping.js';
import type { Sketch } from '../../../analysis/clones/sketch.js';
import { sketchStoreOf } from '../../../analysis/clones/store.js';
import { groupedBy } from '../../../facts/grouping.js';
import { compareText, type CodeSymbol } from '../../../graph/model.js';
import type { SymbolTable } from '../../../graph/symbol-table.js';
import { Pacer } from '../../../indexer/progress.js';
import { section, type Notice, type Part, type Row } from '../../../toolkit/report.js';
import type { RepositoriesContext, ToolContext } from '../../../toolkit/tool.js';
import { clipped, counted, someOf } from '../../../toolkit/wording.js';
import { howToRegister } from '../../repos/repository-rows.js';
import { withPrefix } from '../../repos/search-all-report.js';
import { coverageNotices, groupRow, memberRow, passes, redundantLinesOf, type GroupFilters } from './rows.js';

interface Held extends Sketch {
  readonly repo: string;
  readonly symbols: SymbolTable | undefined;
}

interface Reading {
  readonly sketches: readonly Omit<Held, 'repo'>[];
  readonly notices: readonly Notice[];
}

const DEFAULT_GROUPS = 20;
const MAX_NAMED = 6;
const MAX_REASON_LENGTH = 240;
// Below this, a package to version and release costs more than the copies do.
const LIBRARY_LINES = 100;

async function readRepository({ project, snapshot, wait }: ToolContext, includesTests: boolean): Promise<Reading> {
  const sketches = await wait((report) => sketchStoreOf(project).all(snapshot, includesTests, report));
  return {
    sketches: sketches.map((sketch) => ({ ...sketch, symbols: snapshot.files.get(sketch.file.path)?.symbols })),
    notices: coverageNotices(snapshot, includesTests),
  };
}

const reposOf = ({ members }: SketchGroup<Held>): string[] => [...new Set(members.map(({ repo }) => repo))].sort();

/** Counts one copy a repository, and shows those first. Copies within one are for `duplicate_code`. */
function acrossRepositories(group: SketchGroup<Held>): SketchGroup<Held> {
  const byRepo = [...groupedBy(group.members, ({ repo }) => repo)].sort(([a], [b]) => compareText(a, b));
  const firsts = byRepo.flatMap(([, members]) => members.slice(0, 1));
  const [, ...spare] = firsts.map(linesOf).sort((a, b) => b - a);
  return {
    ...group,
    members: [...firsts, ...byRepo.flatMap(([, members]) => members.slice(1))],
    redundantLines: Math.min(
      group.redundantLines,
      spare.reduce((sum, lines) => sum + lines, 0),
    ),
  };
}

function heldRow({ repo, symbols, position }: Held): Row {
  const { text, data } = memberRow(symbols?.all[position] as CodeSymbol);
  return { text: `${repo}: ${text}`, data: { repo, ...(data as object) } };
}

function recommendationRow(groups: readonly SketchGroup<Held>[]): Row {
  const repos = reposOf(groups[0] as SketchGroup<Held>);
  const lines = redundantLinesOf(groups);
  const [action, advice] =
    lines >= LIBRARY_LINES
      ? ['extract_library', 'extract a shared library']
      : ['keep_in_step', 'too little for a library of its own; move it to one they share, or fix all copies together'];
  return {
    text: `  ${someOf(repos, MAX_NAMED)}: ${counted(groups.length, 'function')}, ${counted(lines, 'redundant line')}: ${advice}`,
    data: { repos, functions: groups.length, redundant_lines: lines, action },
  };
}

export async function sharedReport(
  question: GroupFilters & { readonly repo_prefix?: string | undefined },
  { repositories, visit, isManaged }: RepositoriesContext,
): Promise<Part[]> {
  const chosen = withPrefix(repositories, question.repo_prefix);
  if (chosen.length < 2) {
    const note = `nothing was compared: it takes two repositories, and this call has ${chosen.length}; ${howToRegister(isManaged)}`;
    return [
      { text: '', data: { compared: 0, groups: [] } },
      { state: 'unavailable', note },
    ];
  }
  const visits = await visit(chosen, (context) => readRepository(context, question.include_tests ?? false));
  const read = visits.filter((each) => 'result' in each);
  const held = read.flatMap(({ repository, result }) =>
    result.sketches.map((sketch): Held => ({ ...sketch, repo: repository.name })),
  );
  const groups = (await groupsAmong(held, new Pacer(new AbortController().signal)))
    .filter((group) => reposOf(group).length > 1 && passes(group, question))
    .map(acrossRepositories)
    .sort((a, b) => b.redundantLines - a.redundantLines);
  const sets = [...groupedBy(groups, (group) => reposOf(group).join('\n')).values()];
  sets.sort((a, b) => redundantLinesOf(b) - redundantLinesOf(a));
  const notices = visits.flatMap((each): Notice[] => {
    const { name } = each.repository;
    if ('result' in each) return each.result.notices.map((notice) => ({ ...notice, note: `${name}: ${notice.note}` }));
    return [{ state: each.state, note: `${name} was not compared: ${clipped(each.reason, MAX_REASON_LENGTH)}` }];
  });
  const lines = redundantLinesOf(groups);
  const found = `${counted(groups.length, 'shared function')}, ${counted(lines, 'redundant line')}`;
  return [
    {
      text: `${groups.length > 0 ? found : 'no shared function'}; ${counted(read.length, 'repository', 'repositories')} compared`,
      data: { compared: read.length, summary: { groups: groups.length, redundant_lines: lines } },
    },
    {
      name: 'groups',
      defaultLimit: DEFAULT_GROUPS,
      sections: [section('groups', '', groups, (group) => groupRow(group, heldRow))],
    },
    {
      name: 'recommendations',
      preview: MAX_NAMED,
      sections: [section('recommendations', 'recommendations:', sets, recommendationRow)],
    },
    ...notices,
  ];
}
