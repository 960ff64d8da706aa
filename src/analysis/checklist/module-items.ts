/** What must change when a file or a package is moved or removed. */
import { isBookkeepingKind, compareSites, type Edge } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { baseNameOf, comparePaths, folderOf } from '../../workspace/paths.js';
import { moduleStemOf } from '../broken/lost-imports.js';
import type { ModuleEdge } from '../modules/model.js';
import type { ModuleGraph } from '../modules/module-graph.js';
import { wordPattern } from '../partial-files.js';
import { distinctItems, type ChangeKind, type Checklist, type Item } from './model.js';
import { siteItem } from './symbol-items.js';

export interface ModuleSubject {
  /** Of the file or the folder. */
  readonly path: string;
  readonly isFolder: boolean;
  readonly files: readonly string[];
}

/** The last name by which imports know it. */
function ownNameOf({ path, isFolder }: ModuleSubject): string {
  return baseNameOf(isFolder ? path : moduleStemOf(path));
}

/** The ways in which strings and documents write it: as a path, and as a dotted module name. */
export function spellingsOf(graph: ModuleGraph, subject: ModuleSubject): string[] {
  const { path, isFolder, files } = subject;
  const [sample = path] = files;
  const isUnique = !isFolder && graph.host.filesNamed(baseNameOf(path)).length === 1;
  const spellings = [isUnique ? baseNameOf(path) : isFolder && !path.includes('/') ? `${path}/` : path];
  if (files.some((file) => file.endsWith('.py')) || sample.endsWith('.py')) {
    const stem = isFolder ? path : moduleStemOf(path);
    let root = folderOf(stem);
    while (root !== '' && graph.host.hasFile(`${root}/__init__.py`)) root = folderOf(root);
    spellings.push(stem.slice(root === '' ? 0 : root.length + 1).replaceAll('/', '.'));
  }
  return spellings.filter((spelling) => !spelling.endsWith('/') && spelling !== '');
}

/** The line of the import that spells the name, which in a list of names need not be its first. */
function importItem(snapshot: Snapshot, { from, line, specifier, taken }: ModuleEdge, name: string): Item {
  const word = wordPattern(name);
  const later = word.test(specifier)
    ? undefined
    : snapshot.edgesIn(from).find((edge) => edge.kind === 'imports' && edge.name === name && edge.line >= line);
  const isPassedOn =
    taken.forwards.length > 0 && taken.uses.length === 0 && !(from.endsWith('.py') && !from.endsWith('__init__.py'));
  return { path: from, line: later?.line ?? line, column: later?.column ?? 1, marks: isPassedOn ? ['re-export'] : [] };
}

/** The `name.` before a member, in files that import the module under its own name. */
function qualifierItems(
  snapshot: Snapshot,
  importers: readonly Item[],
  name: string,
  files: ReadonlySet<string>,
): Item[] {
  return [...new Set(importers.map(({ path }) => path))].flatMap((path) => {
    const uses = snapshot
      .edgesIn(path)
      .filter(
        ({ kind, target }) =>
          files.has(target.file.path) && kind !== 'binds' && kind !== 'imports' && !isBookkeepingKind(kind),
      );
    const lines = uses.length > 0 ? snapshot.linesOf(path) : [];
    const qualifier = new RegExp(`${wordPattern(name).source}(?:\\.\\w+)*\\.$`, 'u');
    return uses
      .filter(({ line, column }) => qualifier.test(lines[line - 1]?.slice(0, column - 1) ?? ''))
      .map((edge) => siteItem(edge, { isCall: false }));
  });
}

export function moduleItemsOf(
  graph: ModuleGraph,
  subject: ModuleSubject,
  change: Exclude<ChangeKind, 'signature'>,
): Checklist {
  const { snapshot } = graph;
  const files = new Set(subject.files);
  const name = ownNameOf(subject);
  const isNeeded = ({ from, line, specifier, targets, packageFolder }: ModuleEdge): boolean => {
    if (line === 0) return false;
    // Imports name a package, which stays while it has another file.
    if (packageFolder !== undefined && !subject.isFolder && (change === 'rename' || targets.length > 1)) return false;
    return !files.has(from) || (change === 'rename' && wordPattern(name).test(specifier));
  };
  const importers = distinctItems(
    [...new Set(subject.files.flatMap((path) => graph.edgeGroupsTo(path)))]
      .flat()
      .filter(isNeeded)
      .sort((a, b) => comparePaths(a.from, b.from) || a.line - b.line)
      .map((edge) => importItem(snapshot, edge, name)),
  );
  if (change === 'rename') {
    const infos = subject.files.flatMap((path) => snapshot.files.get(path)?.info ?? []);
    const isQualified = infos.some(({ family }) => family !== 'typescript');
    const clauses = infos
      .filter(
        ({ path, header }) =>
          subject.isFolder && folderOf(path) === subject.path && header.packageName.startsWith(name),
      )
      .map(({ path }) => ({
        path,
        column: 1,
        line: snapshot.linesOf(path).findIndex((text) => /^package\s/.test(text)) + 1 || 1,
      }));
    return {
      declarations: clauses,
      importers,
      references: isQualified ? distinctItems(qualifierItems(snapshot, importers, name, files)) : [],
    };
  }

  const uses = subject.files
    .flatMap((path) => snapshot.symbolsIn(path).slice(1))
    .flatMap((symbol) => (symbol.visibility === 'local' ? [] : snapshot.edgesTo(symbol)))
    .filter(({ source, kind }) => !files.has(source.file.path) && !isBookkeepingKind(kind))
    .sort(compareSites);
  const pick = (isWanted: (edge: Edge, isCall: boolean) => boolean): Item[] =>
    distinctItems(
      uses.flatMap((edge) => {
        const item = siteItem(edge, { evidence: edge.evidence });
        return isWanted(edge, item.isCall === true) ? item : [];
      }),
    );
  const direct = new Set(importers.map(({ path }) => path));
  return {
    importers: [...importers, ...pick(({ kind, source }) => kind === 'binds' && !direct.has(source.file.path))],
    callers: pick(({ source }, isCall) => isCall && !source.isTest),
    tests: pick(({ source, kind }) => kind !== 'binds' && source.isTest),
    references: pick(({ source, kind }, isCall) => !isCall && kind !== 'binds' && !source.isTest),
  };
}
