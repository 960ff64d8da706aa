/** The answers of `dependencyGraph` and `impactedFiles`. */
import { DEFAULT_MAX_DEPTH, dependenciesOf } from '../../analysis/modules/dependencies.js';
import type { UnresolvedImport } from '../../analysis/modules/model.js';
import { moduleGraphOf } from '../../analysis/modules/module-graph.js';
import { compareText } from '../../graph/model.js';
import { findFile } from '../../toolkit/file-lookup.js';
import type { Part } from '../../toolkit/report.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { dependencyGraph } from '../navigate/dependency-graph.js';
import { impactedFiles } from '../navigate/impacted-files.js';
import { noticesOf, rowsOf } from './findings.js';
import { listOfRows, type Reply } from './reply.js';

interface DependencyQuestion {
  readonly filePath: string;
  readonly maxDepth?: number | undefined;
  readonly includeExternal?: boolean | undefined;
  readonly includeAssets?: boolean | undefined;
}

interface ImpactQuestion {
  readonly changedFiles: readonly string[];
  readonly changedSymbolsByFile?: readonly string[] | undefined;
  readonly includeAssets?: boolean | undefined;
}

const UNRESOLVED_SHOWN = 20;
const UNRESOLVED_SAMPLE = 10;

function unresolvedOf(parts: readonly Part[]): Pick<UnresolvedImport, 'from' | 'specifier' | 'reason'>[] {
  return rowsOf<UnresolvedImport>(parts, 'unresolved').map(({ from, specifier, reason }) => ({
    from,
    specifier,
    reason,
  }));
}

export async function dependencies(question: DependencyQuestion, context: ToolContext): Promise<Reply> {
  const { maxDepth = DEFAULT_MAX_DEPTH, includeExternal, includeAssets } = question;
  const { snapshot, project } = context;
  const { path } = findFile(snapshot, question.filePath);
  const parts = await dependencyGraph.report(
    { file: path, max_depth: maxDepth, include_assets: includeAssets },
    context,
  );
  // That report folds the edges to a package, and names one importer of each external module.
  const { files, edges, external } = dependenciesOf(moduleGraphOf(project, snapshot), [path], question);
  const all = [
    ...edges.flatMap(({ from, targets }) => targets.map((to) => ({ from, to, kind: 'internal' }))),
    ...external.map(({ from, specifier }) => ({ from, to: specifier, kind: 'external' })),
  ].filter(({ from, to }) => from !== to);
  const specifiers = includeExternal ? [...new Set(external.map(({ specifier }) => specifier))] : [];
  const unresolved = unresolvedOf(parts);
  return {
    fields: { rootFilePath: path, maxDepth, unresolvedCount: unresolved.length },
    lists: [
      listOfRows('dependencies', files.map((file) => file.path).sort(compareText)),
      listOfRows('externalDependencies', specifiers.sort(compareText)),
      listOfRows('unresolved', unresolved, { preview: UNRESOLVED_SHOWN }),
      listOfRows('edges', [...new Map(all.map((edge) => [`${edge.from}\0${edge.to}`, edge])).values()]),
    ],
    notices: noticesOf(parts),
  };
}

export async function impact(question: ImpactQuestion, context: ToolContext): Promise<Reply> {
  const { changedFiles, changedSymbolsByFile = [], includeAssets } = question;
  const args = { changed_files: changedFiles, changed_symbols: changedSymbolsByFile, include_assets: includeAssets };
  // A script that passes on an empty diff gets an empty answer.
  const parts = changedFiles.length + changedSymbolsByFile.length > 0 ? await impactedFiles.report(args, context) : [];
  const files = rowsOf(parts, 'impacted').map(({ file }) => file);
  const unresolved = unresolvedOf(parts);
  return {
    fields: { count: files.length, unresolvedCount: unresolved.length },
    lists: [
      listOfRows('impactedFiles', files.sort(compareText)),
      listOfRows('unresolvedSample', unresolved, { preview: UNRESOLVED_SAMPLE }),
    ],
    notices: noticesOf(parts),
  };
}
