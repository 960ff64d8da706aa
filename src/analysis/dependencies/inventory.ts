/** Reads every lock file of a repository. Invariant: what cannot be listed is a problem, never silence. */
import type { Project } from '../../indexer/derived/project.js';
import { isUnchanged, type Entry } from '../../indexer/entry.js';
import { reasonOf } from '../../languages/common/manifest-values.js';
import { foldersUp } from '../../languages/common/module-paths.js';
import { createFileRules } from '../../workspace/file-rules.js';
import { childOf, comparePaths, folderOf } from '../../workspace/paths.js';
import { readText } from '../../workspace/source-text.js';
import { assemble } from './assemble.js';
import type { LockSource } from './format.js';
import { formatOf } from './formats/index.js';
import { manifestKindOf } from './manifests.js';
import type { Dependency, Inventory, InventoryProblem } from './model.js';

export { chainsOf } from './chains.js';

// Lock files in these places describe somebody else's project, or a test's input.
const NOT_OWN = /(?:^|\/)(?:node_modules|site-packages|_?vendor|\.yarn|testdata|(?:__)?fixtures(?:__)?)\//;
// What a reader may ask for beside a lock file. A requirements file can include a list of any name.
const COMPANION = /(?:^|\/)(?:go\.work|libs\.versions\.toml)$|\.(?:gemspec|txt|in|pip)$/;
const CONFLICT_MARKER = /^<{7} /m;

/** Whether reading the inventory may need this file's text. */
export function isDependencyFile(path: string): boolean {
  return !NOT_OWN.test(path) && (COMPANION.test(path) || (formatOf(path) ?? manifestKindOf(path)) !== undefined);
}

/** The inventory of any set of files, such as another commit's. `textOf` gives decoded text, as `decodeText` does. */
export function inventoryFrom(given: Iterable<string>, textOf: (path: string) => string | undefined): Inventory {
  const paths = new Set([...given].filter((path) => !NOT_OWN.test(path)).sort(comparePaths));
  const lists: Dependency[][] = [];
  const files: string[] = [];
  const problems = new Map<string, InventoryProblem>();
  const report = (path: string, reason: string): void => void problems.set(`${path}\0${reason}`, { path, reason });
  const covered = new Set<string>();
  const lockedFolders = new Set<string>();

  for (const path of paths) {
    const format = formatOf(path);
    const folder = folderOf(path);
    // npm ignores package-lock.json beside a shrinkwrap file.
    const isShadowed = path.endsWith('package-lock.json') && paths.has(childOf(folder, 'npm-shrinkwrap.json'));
    if (!format || isShadowed) continue;
    lockedFolders.add(`${format.ecosystem} ${folder}`);
    const text = textOf(path);
    if (text === undefined) report(path, 'cannot be read as text');
    else if (CONFLICT_MARKER.test(text)) report(path, 'has an unresolved merge conflict');
    else {
      const source: LockSource = {
        path,
        folder,
        text,
        paths,
        textOf: (other) => (paths.has(other) ? textOf(other) : undefined),
        covers: (manifest) => void covered.add(manifest),
        problem: (reason, where = path) => report(where, reason),
      };
      try {
        lists.push(assemble(format.read(source), format.ecosystem, path));
        files.push(path);
      } catch (error) {
        report(path, `does not parse: ${reasonOf(error)}`);
      }
    }
  }
  // A lock file that could not be read may well have resolved the manifests below it.
  const unread = new Set(
    [...problems.values()]
      .filter(({ path }) => formatOf(path) && !files.includes(path))
      .map(({ path }) => `${formatOf(path)?.ecosystem} ${folderOf(path)}`),
  );
  for (const path of paths) {
    const kind = manifestKindOf(path);
    if (kind && foldersUp(folderOf(path)).some((folder) => unread.has(`${kind.ecosystem} ${folder}`))) continue;
    if (!kind || covered.has(path) || lockedFolders.has(`${kind.ecosystem} ${folderOf(path)}`)) continue;
    const text = textOf(path);
    if (text === undefined || kind.declares.test(text)) report(path, kind.reason);
  }
  return {
    dependencies: lists.flat(),
    files,
    problems: [...problems.values()].sort((left, right) => comparePaths(left.path, right.path)),
  };
}

interface Kept {
  last?: { readonly paths: string; readonly read: ReadonlyMap<string, Entry | undefined>; readonly result: Inventory };
}

const keep = (): Kept => ({});

/** Those of `paths` that the project's own inventory is read from. */
export function dependencyFilesAmong(project: Project, paths: Iterable<string>): string[] {
  const rules = createFileRules(project.view().config);
  return [...paths].filter((path) => isDependencyFile(path) && rules.isIndexed(path) && !rules.labelsOf(path).vendored);
}

/** The same object for as long as no file that it was read from changes. */
export function inventoryOf(project: Project): Promise<Inventory> {
  const { entries } = project.view();
  const paths = dependencyFilesAmong(project, entries.keys());
  const kept = project.held(keep);
  const isSame = ([path, before]: readonly [string, Entry | undefined]): boolean => {
    const now = entries.get(path);
    return now !== undefined && isUnchanged(before, now);
  };
  if (kept.last?.paths !== paths.join('\0') || ![...kept.last.read].every(isSame)) {
    const read = new Map<string, Entry | undefined>();
    const result = inventoryFrom(paths, (path) => {
      read.set(path, entries.get(path));
      return readText(project.root, path);
    });
    kept.last = { paths: paths.join('\0'), read, result };
  }
  return Promise.resolve(kept.last.result);
}
