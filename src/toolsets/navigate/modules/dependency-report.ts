/** The answer of `dependency_graph`. */
import { DEFAULT_MAX_DEPTH, dependenciesOf } from '../../../analysis/modules/dependencies.js';
import { isAssetPath, type ImportPlace, type ModuleEdge } from '../../../analysis/modules/model.js';
import { moduleGraphOf } from '../../../analysis/modules/module-graph.js';
import { groupedBy } from '../../../facts/grouping.js';
import { partialNotices } from '../../../toolkit/blind-spots.js';
import { filesAt, findFile, workspacePathOf } from '../../../toolkit/file-lookup.js';
import { section, type Notice, type Part, type Row, type Section } from '../../../toolkit/report.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { counted, someOf } from '../../../toolkit/wording.js';
import { comparePaths, isWithin } from '../../../workspace/paths.js';
import { depthSections, unresolvedParts } from './rows.js';

interface Question {
  readonly file: string;
  readonly max_depth?: number | undefined;
  readonly include_external?: boolean | undefined;
  readonly include_assets?: boolean | undefined;
}

const UNRESOLVED_SHOWN = 20;

function rootsOf({ snapshot, project }: ToolContext, file: string): { name: string; roots: string[] } {
  const path = workspacePathOf(snapshot, file);
  if (isAssetPath(path) && project.view().entries.has(path)) return { name: path, roots: [path] };
  const below = filesAt(snapshot, file).filter((each) => each.path !== path && isWithin(each.path, path));
  if (below.length > 0) return { name: `${path || '.'}/`, roots: below.map((each) => each.path) };
  const found = findFile(snapshot, file).path;
  return { name: found, roots: [found] };
}

/** An import of a package is one edge, to its folder. */
function edgesSection(edges: readonly ModuleEdge[]): Section {
  const seen = new Set<string>();
  const pairs = edges
    .flatMap(({ from, line, targets, packageFolder }) =>
      (packageFolder === undefined ? targets : [`${packageFolder || '.'}/`]).map((to) => ({ from, to, line })),
    )
    .filter(({ from, to, line }) => line > 0 && seen.size < seen.add(`${from}\0${to}`).size);
  return section('edges', `edges: ${pairs.length}`, pairs, (data) => ({
    group: `  ${data.from} ->`,
    isInline: true,
    text: data.to,
    data,
  }));
}

function externalSection(external: readonly ImportPlace[]): Section {
  const groups = [...groupedBy(external, ({ specifier }) => specifier)].sort(([a], [b]) => comparePaths(a, b));
  const rowOf = ([specifier, places]: (typeof groups)[number]): Row => ({
    isInline: true,
    text: specifier,
    data: { specifier, from: places[0]?.from, importers: new Set(places.map(({ from }) => from)).size },
  });
  return section('external', `external: ${groups.length}`, groups, rowOf, 'external: none');
}

export function dependencyReport(question: Question, context: ToolContext): Part[] {
  const {
    max_depth: maxDepth = DEFAULT_MAX_DEPTH,
    include_external: includeExternal,
    include_assets: includeAssets,
  } = question;
  const { snapshot, project } = context;
  const { name, roots } = rootsOf(context, question.file);
  const graph = moduleGraphOf(project, snapshot);
  const { files, edges, external, unresolved, unexpanded, unread } = dependenciesOf(graph, roots, {
    maxDepth,
    includeExternal,
    includeAssets,
  });
  const depths = depthSections(
    'dependencies',
    files,
    (depth) => `depth ${depth}`,
    ({ isAsset }) => (isAsset ? { is_asset: true } : {}),
  );
  const read = [...roots, ...files.map(({ path }) => path)].flatMap((path) => snapshot.files.get(path)?.info ?? []);
  const notices: Notice[] = partialNotices(read, 'imports there may be missing');
  if (unexpanded.length > 0)
    notices.push({
      state: 'truncated',
      note: `${counted(unexpanded.length, 'file')} at depth ${maxDepth} not expanded; raise max_depth for more`,
    });
  if (unread.length > 0)
    notices.push({ state: 'unconfirmed', note: `not indexed, so their imports are not known: ${someOf(unread, 3)}` });
  if (read.length === 0) notices.push({ note: 'an asset imports nothing; impacted_files lists its importers' });
  return [
    { text: `${name} depends on ${counted(files.length, 'file')}`, data: { file: name, max_depth: maxDepth } },
    { name: 'dependencies', sections: depths, share: 3 },
    ...(includeExternal ? [{ name: 'external', sections: [externalSection(external)] }] : []),
    { name: 'edges', sections: [edgesSection(edges)], preview: 60 },
    ...unresolvedParts(unresolved, '', UNRESOLVED_SHOWN),
    ...notices,
  ];
}
