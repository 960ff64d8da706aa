/** `sextant export`, once its flags are known to fit together. */
import type { IndexedRepository } from '../../app/indexed-repository.js';
import type { WaitOptions } from '../../app/types.js';
import { counted } from '../../app/wording.js';
import { print, printJsonLines, printLines } from '../cli/output.js';
import { withRepository } from '../cli/with-repository.js';
import { logTierProblem } from '../tier-problems.js';
import type { Centre } from './drawing.js';

export type ExportRequest =
  | { readonly format: 'jsonl' }
  | { readonly format: 'csv'; readonly folder: string }
  | { readonly format: 'dot' | 'mermaid'; readonly centre: Centre | undefined };

type Output = () => Promise<void>;

/** Only what the format needs is loaded. */
async function prepare(request: ExportRequest, repository: IndexedRepository, waiting: WaitOptions): Promise<Output> {
  if (request.format === 'jsonl') {
    const records = await repository.export(waiting);
    return () => printJsonLines(records);
  }
  if (request.format === 'csv') {
    const [records, { writeCsv }] = await Promise.all([repository.export(waiting), import('./csv.js')]);
    return async () => {
      const { symbol, edge } = await writeCsv(records, request.folder);
      await print(`Wrote ${counted(symbol, 'symbol')} and ${counted(edge, 'edge')} to ${request.folder}.`);
    };
  }
  const { centre } = request;
  const { drawAround, drawWhole } = await import('./drawing.js');
  const drawing = centre
    ? await repository.inspect(({ snapshot }) => drawAround(snapshot, centre), waiting)
    : drawWhole(await repository.export(waiting));
  const linesOf =
    request.format === 'dot' ? (await import('./dot.js')).dotLines : (await import('./mermaid.js')).mermaidLines;
  return () => printLines(linesOf(drawing), (line) => line);
}

export function runExport(root: string | undefined, request: ExportRequest, typed: boolean | undefined): Promise<void> {
  return withRepository(
    root,
    async (repository, waiting) => {
      const summary = typed ? await repository.index({ ...waiting, typed }) : undefined;
      return { summary, output: await prepare(request, repository, waiting) };
    },
    ({ summary, output }) => {
      summary?.typed?.problems.forEach(logTierProblem);
      return output();
    },
  );
}
