/**
 * Maps the paths that a report spells to files of the graph.
 *
 * A report from another machine has another root. All of its paths share that, so they vote on what it was, and a
 * file that merely has the same name is not taken. Invariant: a path that fits two files equally maps to neither.
 */
import { posix } from 'node:path';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import { directivesOf } from '../../languages/go/modules/module-files.js';
import { baseNameOf, childOf, folderHolds, folderOf } from '../../workspace/paths.js';
import { readText } from '../../workspace/source-text.js';
import type { ReportFile } from './places.js';

/** The path is a file here if `theirs` at its start is replaced by `ours`. */
interface Reading {
  readonly theirs: string;
  readonly ours: string;
  readonly path: string;
}

export interface ReportPlace extends Pick<ReportFile, 'path' | 'folder'> {
  /** Where the repository was on the machine that wrote it, if that is another. */
  readonly root?: string | undefined;
}

// An ending that more files share, such as `index.ts`, tells nothing.
const MAX_FILES_AN_ENDING = 64;

function normalized(spelled: string): string {
  let path = spelled.replaceAll('\\', '/');
  if (path.startsWith('file://') && URL.canParse(path)) {
    const { pathname } = new URL(path);
    path = pathname.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
  }
  // Go writes a folder outside any module with an underscore before it.
  return posix.normalize(
    path.replace(/^_\//, '/').replace(/^\/?([a-z]):\//i, (_, drive: string) => `/${drive.toUpperCase()}:/`),
  );
}

/** Where each of a path's parts starts. */
function startsOf(path: string): number[] {
  return [0, ...Array.from(path.matchAll(/\//g), ({ index }) => index + 1)];
}

export class ReportPaths {
  #byEnding: Map<string, string[]> | undefined;
  #modules: (readonly [name: string, folder: string])[] | undefined;

  constructor(
    private readonly project: Project,
    private readonly snapshot: Snapshot,
    private readonly report: ReportPlace,
  ) {}

  /** What a Go import path, of a package or a file, is here. Undefined outside the repository's modules. */
  ofImportPath(importPath: string): string | undefined {
    const found = this.#goModules().find(([name]) => importPath === name || folderHolds(name, importPath));
    if (!found) return undefined;
    const rest = importPath.slice(found[0] === '' ? 0 : found[0].length + 1);
    return rest === '' ? found[1] : childOf(found[1], rest);
  }

  /** Leaves out those that are no file of the graph. */
  map(spellings: Iterable<string>): Map<string, string> {
    const mapped = new Map<string, string>();
    const open = new Map<string, { name: string; readings: Reading[] }>();
    const votes = new Map<string, number>();
    const vote = (theirs: string, ours: string): void =>
      void votes.set(`${theirs}\0${ours}`, (votes.get(`${theirs}\0${ours}`) ?? 0) + 1);
    for (const spelled of new Set(spellings)) {
      const name = normalized(spelled);
      const path = this.#directly(name);
      if (path !== undefined) {
        if (this.snapshot.files.get(path)) mapped.set(spelled, path);
        if (path.endsWith(name)) vote('', path.slice(0, -name.length));
      } else if (!/(?:^|\/)node_modules\//.test(name)) {
        const readings = this.#readingsOf(name);
        for (const { theirs, ours } of readings) vote(theirs, ours);
        open.set(spelled, { name, readings });
      }
    }
    const mostVotes = new Map<string, number>();
    for (const [pair, count] of votes) {
      const theirs = pair.slice(0, pair.lastIndexOf('\0'));
      mostVotes.set(theirs, Math.max(mostVotes.get(theirs) ?? 0, count));
    }
    for (const [spelled, { name, readings }] of open) {
      const votesFor = ({ theirs, ours }: Reading): number => votes.get(`${theirs}\0${ours}`) ?? 0;
      const compare = (a: Reading, b: Reading): number =>
        votesFor(b) - votesFor(a) ||
        Number(this.#isHome(b)) - Number(this.#isHome(a)) ||
        a.theirs.length - b.theirs.length;
      const [best, ...others] = readings.sort(compare);
      if (!best || others.some((other) => compare(best, other) === 0)) continue;
      // Under the root that more paths agree on, this file is not here.
      const isOutvoted = startsOf(best.theirs)
        .slice(0, -1)
        .some((end) => (mostVotes.get(name.slice(0, end)) ?? 0) > votesFor(best));
      const isNameAlone = best.theirs !== '' && !name.slice(best.theirs.length).includes('/');
      const isInstalled = /\/(?:site|dist)-packages\/./.test(best.theirs);
      if (!isOutvoted && !isInstalled && (!isNameAlone || this.#isHome(best))) mapped.set(spelled, best.path);
    }
    return mapped;
  }

  #isHome({ ours }: Reading): boolean {
    return ours === childOf(this.report.folder, '');
  }

  /** What a path means without any guess, whether or not there is such a file. */
  #directly(name: string): string | undefined {
    const root = `${normalized(this.report.root ?? this.project.root)}/`;
    if (name.startsWith('/')) return name.startsWith(root) ? name.slice(root.length) : undefined;
    const imported = name.endsWith('.go') ? this.ofImportPath(name) : undefined;
    if (imported !== undefined && this.snapshot.files.get(imported)) return imported;
    const starts = [this.report.folder, folderOf(this.report.path), ''];
    const near = starts.map((folder) => posix.join(folder, name)).find((path) => this.snapshot.files.get(path));
    // With modules to compare it with, any other import path is a dependency's.
    const isImportPath = name.endsWith('.go') && /^[^/]+\.[a-z]+\//.test(name) && this.#goModules().length > 0;
    return near ?? imported ?? (isImportPath ? '' : undefined);
  }

  #readingsOf(name: string): Reading[] {
    const byEnding = (this.#byEnding ??= this.#indexEndings());
    return startsOf(name).flatMap((start) => {
      const [theirs, ending] = [name.slice(0, start), name.slice(start)];
      const all = byEnding.get(ending) ?? [];
      const paths =
        all.length <= MAX_FILES_AN_ENDING ? all : all.filter((path) => path === childOf(this.report.folder, ending));
      return paths.map((path) => ({ theirs, ours: path.slice(0, -ending.length), path }));
    });
  }

  #indexEndings(): Map<string, string[]> {
    const byEnding = new Map<string, string[]>();
    for (const { info } of this.snapshot.files.all()) {
      if (!folderHolds(this.report.folder, info.path)) continue;
      for (const ending of startsOf(info.path).map((start) => info.path.slice(start))) {
        const paths = byEnding.get(ending);
        if (paths) paths.push(info.path);
        else byEnding.set(ending, [info.path]);
      }
    }
    return byEnding;
  }

  /** The longest name first, and of two with one name, that around the report. The standard library's is empty. */
  #goModules(): readonly (readonly [string, string])[] {
    const isNear = (folder: string): number => Number(folderHolds(folder, this.report.path));
    return (this.#modules ??= [...this.project.view().entries.keys()]
      .filter((path) => baseNameOf(path) === 'go.mod')
      .flatMap((path) => {
        const name = directivesOf(readText(this.project.root, path) ?? '').find(([verb]) => verb === 'module')?.[1];
        return name === undefined ? [] : [[name === 'std' ? '' : name, folderOf(path)] as const];
      })
      .sort(([a, inA], [b, inB]) => b.length - a.length || isNear(inB) - isNear(inA) || inA.length - inB.length));
  }
}
