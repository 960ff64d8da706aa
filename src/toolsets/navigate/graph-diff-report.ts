/** The answer of `graph_diff`. */
import { removalsIn } from '../../analysis/change/review/broken-references.js';
import { changeOf } from '../../analysis/change/change.js';
import { edgeChangesOf, type EdgeChange } from '../../analysis/change/edge-changes.js';
import type { Change } from '../../analysis/change/model.js';
import { withoutIncidentalTopLevels } from '../../analysis/change/review/blast-radius.js';
import { symbolOf } from '../../analysis/change/symbol-changes.js';
import { pathFilter } from '../../toolkit/path-filter.js';
import { section, type Part, type Row } from '../../toolkit/report.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { clipped, counted, tagsOf } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { fileSections, shortLabelOf, summarizeSymbols, syntaxNotices } from '../core/change/review/change-rows.js';

interface Arguments {
  readonly base: string;
  readonly head?: string | undefined;
  readonly path?: string | undefined;
}

/** The path may be in only one of the two revisions. */
function selectorOf({ before, after }: Change, path: string | undefined): (path: string) => boolean {
  if (path === undefined) return () => true;
  const selected = new Set<string>();
  let refusal: InputError | undefined;
  for (const side of [before, after]) {
    try {
      const selects = pathFilter(side, path);
      for (const { info } of side.files.all()) if (selects(info)) selected.add(info.path);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusal = error;
    }
  }
  if (refusal && selected.size === 0) throw refusal;
  return (each) => selected.has(each);
}

function edgeRow({ status, source, edge: { kind, target, line, evidence } }: EdgeChange): Row {
  const { path } = source.file;
  const to = target.file.path === path && target.kind !== 'module' ? shortLabelOf(target) : target.id;
  const from = source.kind === 'module' ? '' : ` ${shortLabelOf(source)}`;
  return {
    group: path,
    text: `${status === 'added' ? '+' : '-'} ${line}${from} ${kind} ${to}${tagsOf(evidence === 'inferred' ? ['guess'] : [])}`,
    data: { status, kind, source: source.id, target: target.id, file: path, line, evidence },
  };
}

export async function graphDiffReport(
  { project, snapshot, wait }: ToolContext,
  { base, head, path }: Arguments,
): Promise<Part[]> {
  const change = await wait((report) => changeOf(project, snapshot, { base, head }, report, 'base'));
  const isSelected = selectorOf(change, path);
  const files = change.files.filter((file) => isSelected(file.path) || isSelected(file.oldPath ?? file.path));
  const paths = new Set(files.flatMap((file) => [file.path, file.oldPath ?? file.path]));
  const changed = withoutIncidentalTopLevels(change.symbols).filter((each) => paths.has(symbolOf(each).file.path));
  const symbols = summarizeSymbols(change, changed, { removals: removalsIn(change) });
  const edges = edgeChangesOf(change)
    .filter(({ source, edge }) => isSelected(source.file.path) || isSelected(edge.target.file.path))
    .sort((a, b) => Number(a.source.file.isTest) - Number(b.source.file.isTest));
  const added = edges.filter(({ status }) => status === 'added').length;
  const removed = edges.length - added;
  const label = clipped(change.label, 200);
  return [
    {
      text: `${label}: ${counted(files.length, 'file')}; ${symbols.text}; edges: ${added} added, ${removed} removed`,
      data: {
        change: label,
        summary: { files: files.length, ...symbols.data, edges_added: added, edges_removed: removed },
      },
    },
    { name: 'symbols', share: 2, sections: symbols.sections },
    {
      name: 'edges',
      share: 2,
      sections: [section('edges', `edges (- at its old line): ${edges.length}`, edges, edgeRow)],
    },
    { name: 'files', preview: 20, sections: fileSections(change, files) },
    ...syntaxNotices(change, files),
  ];
}
