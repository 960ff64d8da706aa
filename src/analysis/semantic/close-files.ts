/** The files that are close to a task in meaning, as a signal for `minimal_context`. */
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import type { CloseFile } from '../ranking/rank.js';
import { chunkCorpusOf } from './corpus.js';
import { problemOf, usingCloseness } from './search.js';

export interface CloseFiles {
  /** By path. Undefined when the vectors were not used. */
  readonly files?: ReadonlyMap<string, CloseFile> | undefined;
  /** Why they could not be. */
  readonly problem?: string | undefined;
}

// A file counts by how far its best chunk is ahead of the last of these, or of this many deviations in a small repository.
const NEAREST_CHUNKS = 200;
const LEAST_CLOSENESS = 0.5;

export async function closeFilesTo(
  task: string,
  project: Project,
  snapshot: Snapshot,
  report: ProgressListener,
): Promise<CloseFiles> {
  const corpus = await chunkCorpusOf(project, snapshot, report);
  try {
    const question = { query: { text: task, isCode: false }, signal: undefined };
    const nearest = await usingCloseness(question, project, corpus, (each) => each.nearest(NEAREST_CHUNKS, undefined));
    if (!nearest) return {};
    const floor = Math.max(nearest.at(-1)?.closeness ?? 0, LEAST_CLOSENESS);
    const files = new Map<string, CloseFile>();
    for (const { file: number, position, closeness: own } of nearest) {
      const file = corpus.files[number];
      if (file && own > floor && !files.has(file.info.path))
        files.set(file.info.path, { lead: own - floor, ...file.table.linesAt(position) });
    }
    return { files };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}
