/** The paths of a task that are not source: documents and configuration, and files that are not there. */
import type { CodeSymbol } from '../../graph/model.js';
import type { Project } from '../../indexer/derived/project.js';
import { createFileRules } from '../../workspace/file-rules.js';
import { folderOf } from '../../workspace/paths.js';
import { readSource } from '../../workspace/source-text.js';
import { fileAt, type Corpus } from './corpus.js';
import type { PathMention } from './mentions.js';
import { passagesOf, unlinkedInfoOf } from './passages.js';

const MAX_OTHER_FILES = 4;

/** Stands for the whole of a text file of the workspace that has no symbols. */
export function wholeFileAt(project: Project, path: string): CodeSymbol | undefined {
  const { entries, config } = project.view();
  const rules = createFileRules(config);
  const source =
    entries.has(path) && rules.isIndexed(path) ? readSource(project.root, path, config.maxFileBytes) : undefined;
  if (!source || !('text' in source)) return undefined;
  return passagesOf(
    unlinkedInfoOf(path, source.hash, rules.labelsOf(path)),
    source.text.trimEnd().split('\n').length,
  )[0];
}

/** Only a path with a folder counts: a bare `package.json` is more often the reporter's own. */
export function otherFilesOf(
  project: Project,
  corpus: Corpus,
  mentions: readonly PathMention[],
): { found: CodeSymbol[]; missing: string[] } {
  const written = mentions
    .filter(({ path, isFrame }) => !isFrame && path.includes('/'))
    .map(({ path }) => path.replace(/^\.\//, ''));
  const paths = [...new Set(written)].filter((path) => !fileAt(corpus, path));
  if (paths.length === 0) return { found: [], missing: [] };
  const { entries } = project.view();
  const folders = new Set(corpus.files.map(({ info }) => folderOf(info.path)));
  return {
    found: paths
      .filter((path) => entries.has(path))
      .slice(0, MAX_OTHER_FILES)
      .flatMap((path) => wholeFileAt(project, path) ?? []),
    missing: paths.filter((path) => !entries.has(path) && folders.has(folderOf(path))),
  };
}
