/** The decisions and standards that some code carries out. */
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { isRetired } from '../architecture/model.js';
import type { Work } from '../architecture/relevance.js';
import { recordsBearingOn, type Bearing } from '../architecture/rules-for.js';
import type { Item } from './model.js';

export interface Decisions extends Pick<Bearing, 'gap'> {
  readonly items: readonly Item[];
}

/** A retired record is history, and is not brought up to date. */
export async function decisionItemsOf(
  code: Pick<Work, 'files' | 'symbols'>,
  index: { readonly project: Project; readonly snapshot: Snapshot },
  report: ProgressListener,
): Promise<Decisions> {
  const { applicable, gap } = await recordsBearingOn({ ...code, components: [], task: '' }, index, report);
  const items = applicable.flatMap(({ record, reasons }) => {
    const link = reasons.find((reason) => reason.link)?.link;
    if (!link || isRetired(record)) return [];
    const { id, path, status, facts } = record;
    const line = (link.source === 'cited' ? undefined : link.line) ?? facts.decision?.startLine ?? 1;
    const marks = [status, link.source, ...(link.isGuess ? ['guess'] : [])];
    return { path, line, column: 1, entry: id === path ? undefined : id, text: JSON.stringify(facts.title), marks };
  });
  return { items, gap };
}
