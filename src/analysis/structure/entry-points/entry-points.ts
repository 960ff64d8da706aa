/** Where a repository's code is entered: by its manifests, and by each language's own signs. */
import { basename } from 'node:path';
import type { ModuleHost } from '../../../facts/modules.js';
import { Trait } from '../../../facts/symbol.js';
import { packageFilesOf } from '../../../graph/imports.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import type { DigestKind } from '../../../indexer/derived/digests.js';
import type { Project } from '../../../indexer/derived/project.js';
import { FileTree } from '../../../indexer/file-tree.js';
import type { ProgressListener } from '../../../indexer/progress.js';
import { baseNameOf, childOf, folderOf } from '../../../workspace/paths.js';
import { readText } from '../../../workspace/source-text.js';
import { reachableFrom } from '../digraph.js';
import { fileAt, type Scope } from '../scope.js';
import { ENTRY_KINDS, type EntryFinder, type EntryPoint } from './entry-point.js';
import { nodePackageEntries } from './node-packages.js';
import { pythonProjectEntries } from './python-projects.js';

export interface RankedEntry extends EntryPoint {
  readonly node: number;
  /** How many other source files it depends on, directly or not. */
  readonly reach: number;
}

const mainFunctions: EntryFinder = (_, snapshot) =>
  snapshot
    .symbolsNamed('main', ({ header }) => header.packageName === 'main')
    .filter(({ kind, container }) => kind === 'function' && container === '')
    .map(({ file: { path, header } }) => ({
      path,
      // A file that no build includes is a generator, which `go run` starts by name.
      kind: header.buildCondition === 'ignore' || /(?:^|\/)[_.]/.test(path) ? 'script' : 'program',
      why: 'main package',
      functionName: 'main',
    }));

const LANGUAGES_WITH_MAIN = new Set(['java', 'kotlin', 'csharp', 'rust', 'c', 'cpp']);

const compiledMains: EntryFinder = (_, snapshot) =>
  ['main', 'Main']
    .flatMap((name) => snapshot.symbolsNamed(name, ({ language }) => LANGUAGES_WITH_MAIN.has(language)))
    .filter(({ kind, traits }) => kind === 'function' || (kind === 'method' && traits & Trait.Static))
    .map(({ name, file: { path } }) => ({
      path,
      kind: baseNameOf(path) === 'build.rs' ? 'script' : 'program',
      why: `${name} function`,
      functionName: name,
    }));

const FINDERS: readonly EntryFinder[] = [nodePackageEntries, pythonProjectEntries, mainFunctions, compiledMains];

// A program is the better start unless it leaves most of the code aside, as a thin launcher does.
const KIND_WEIGHTS = { program: 2, library: 1, export: 0.5, script: 0.1 } as const;
const NAMESAKE_WEIGHT = 1.5;

const SCRIPT_SIGNS = [
  { why: '__main__ block', pattern: /^if\s+__name__\s*==\s*["']__main__["']/m },
  { why: 'shebang', pattern: /^#!/ },
];

const SCRIPT_MARKS: DigestKind = {
  name: 'script-marks',
  applies: (_, file) => file?.info.header.packageName === '' && !file.info.isVendored,
  compute: (text) => Uint8Array.from(SCRIPT_SIGNS, ({ pattern }) => Number(pattern.test(text))),
};

/** The workspace as module resolution wants it. It records no reads, so it serves one question. */
export function hostOf(project: Project, snapshot: Snapshot, warn: ModuleHost['warn']): ModuleHost {
  const { entries, config } = project.view();
  const tree = new FileTree();
  for (const path of entries.keys()) tree.change(path, 'add');
  return {
    settings: config,
    rootName: basename(project.root),
    hasFile: (path) => entries.has(path),
    hasFolder: (folder) => tree.hasFolder(folder),
    filesIn: (folder) => tree.byFolder.get(folder),
    filesNamed: (name) => tree.byName.get(name),
    readText: (path) => (entries.has(path) ? readText(project.root, path) : undefined),
    headerOf: (path) => snapshot.files.get(path)?.info.header,
    warn,
    memoize<Value>(compute: (key: string) => Value) {
      const known = new Map<string, Value>();
      return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key) as Value;
    },
  };
}

/** A program is all the files of its package, which are built together whether or not they name each other. */
function reachOf(scope: Scope, node: number): number {
  const { snapshot, graph, subjects, centrality } = scope;
  const own = packageFilesOf(snapshot, fileAt(scope, node).info).map(({ path }) => graph.nodeOf.get(path) ?? -1);
  return (
    reachableFrom(
      centrality.graph,
      own.filter((each) => subjects.has(each)),
    ).length - 1
  );
}

/** One for each file of the scope that has any, the best place to start reading first. */
export async function entryPointsOf(
  project: Project,
  scope: Scope,
  report: ProgressListener,
): Promise<{ entries: RankedEntry[]; unreadManifests: string[] }> {
  const { snapshot, graph, subjects } = scope;
  const marks = await project.digests(SCRIPT_MARKS, snapshot, report);
  const faulty = new Set<string>();
  const host = hostOf(project, snapshot, (message) => void faulty.add(message.split(/:(?: |\d)/)[0] ?? ''));
  const found = FINDERS.flatMap((find) => find(host, snapshot));
  for (const { path, bytes } of marks.values()) {
    const sign = SCRIPT_SIGNS[bytes.indexOf(1)];
    if (sign) found.push({ path, kind: 'script', why: sign.why });
  }
  const byKind = (a: EntryPoint, b: EntryPoint): number => ENTRY_KINDS.indexOf(a.kind) - ENTRY_KINDS.indexOf(b.kind);
  const entries = new Map<number, RankedEntry>();
  for (const entry of found.sort(byKind)) {
    const node = graph.nodeOf.get(entry.path) ?? -1;
    if (subjects.has(node) && !entries.has(node)) entries.set(node, { ...entry, node, reach: reachOf(scope, node) });
  }
  const weightOf = ({ kind, reach, isNamesake }: RankedEntry): number =>
    KIND_WEIGHTS[kind] * reach * (isNamesake ? NAMESAKE_WEIGHT : 1);
  const paths = [...subjects].map((node) => fileAt(scope, node).info.path);
  const coversSubject = (manifest: string): boolean =>
    paths.some((path) => path.startsWith(childOf(folderOf(manifest), '')));
  return {
    entries: [...entries.values()].sort((a, b) => weightOf(b) - weightOf(a) || byKind(a, b) || a.node - b.node),
    unreadManifests: [...faulty].filter(coversSubject).sort(),
  };
}
