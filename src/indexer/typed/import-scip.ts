/** Merges a SCIP index into the graph. It runs no program, so it needs no trust. */
import { loadScip, placeDocuments, ScipAnswers } from '../../toolchain/scip/answers.js';
import { InputError } from '../../workspace/input-error.js';
import { comparePaths } from '../../workspace/paths.js';
import { readSource } from '../../workspace/source-text.js';
import type { Indexer } from '../indexer.js';
import { Pacer } from '../progress.js';
import { commit } from './commit.js';
import { Merger, type Merged } from './merge.js';
import { questionsOf } from './questions.js';
import type { ImportReport } from './reports.js';

/** `file` is absolute. */
export async function importScip(indexer: Indexer, file: string, signal: AbortSignal): Promise<ImportReport> {
  const { root } = indexer;
  const index = await loadScip(file);
  const { files } = await indexer.refresh();
  const documents = placeDocuments(index, file, root, (path) => files.get(path) !== undefined);
  if (documents.size === 0) {
    const example = `such as "${index.documents[0]?.path}"`;
    const remedy = 'pass the folder that the indexer ran in as --root.';
    throw new InputError('bad_scip', `No document of ${file}, ${example}, is an indexed file of ${root}; ${remedy}`);
  }

  const pacer = new Pacer(signal);
  const answers = new ScipAnswers(index);
  const stale: string[] = [];
  for (const [path, document] of documents) {
    const source = readSource(root, path, Infinity);
    const isCurrent = 'text' in source && source.hash === files.get(path)?.info.hash;
    if (!isCurrent || !answers.add(path, document, source.text)) stale.push(path);
    if (pacer.isDue) await pacer.pause();
  }

  const name = index.tool || 'SCIP';
  const merger = new Merger(files, { name, covers: (path) => answers.covers(path) });
  const results: Merged[] = [];
  for (const each of files.all()) {
    const sites = answers.covers(each.info.path) ? indexer.sitesOf(each.info) : undefined;
    const questions = sites && questionsOf(each, sites);
    if (questions) results.push(merger.merge(each, questions, answers.resolve(each.info.path, questions)));
    if (pacer.isDue) await pacer.pause();
  }
  const unknown = new Set(index.documents.map(({ path }) => path)).size - documents.size;
  return { indexer: name, imported: await commit(indexer, files, results), stale: stale.sort(comparePaths), unknown };
}
