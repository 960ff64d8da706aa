/** Which file a `mod` item means, and which file declares a given one. */

import { baseNameOf, folderOf } from '../../../workspace/paths.js';
import { childPath, foldersUp, joinPath, pathBelow } from '../../common/module-paths.js';
import { readSubmoduleEntry } from '../names.js';
import type { CrateHost, Manifests } from './manifests.js';

const FOLDER_OWNERS = ['mod.rs', 'lib.rs', 'main.rs'];

/** A module, as a file and the inline modules inside it that lead there. */
export interface Place {
  readonly path: string;
  readonly inline: readonly string[];
}

interface Parent extends Place {
  /** What it calls the file. */
  readonly child: string;
  readonly takesMacros: boolean;
}

export class ModuleTree {
  /** Undefined for the root of a crate. */
  readonly parentOf: (path: string) => Parent | undefined;

  constructor(
    private readonly host: CrateHost,
    private readonly manifests: Manifests,
  ) {
    this.parentOf = host.memoize((path) => this.#findParent(path));
  }

  entriesOf(path: string): readonly string[] {
    return this.host.headerOf(path)?.submodules ?? [];
  }

  /** The file of one of the `mod` items of `parent`. */
  fileOf(parent: string, entry: string): string | undefined {
    return candidatesFor(parent, entry).find((path) => path !== parent && this.host.hasFile(path));
  }

  /** The file and those above it. With `forMacros`, only as far as `#[macro_use]` passes its macros up. */
  lineageOf(path: string, forMacros = false): string[] {
    const lineage = [path];
    for (
      let parent = this.parentOf(path);
      parent && !lineage.includes(parent.path);
      parent = this.parentOf(parent.path)
    ) {
      if (forMacros && !parent.takesMacros) break;
      lineage.push(parent.path);
    }
    return lineage;
  }

  rootOf(path: string): string {
    return this.lineageOf(path).at(-1) ?? path;
  }

  #findParent(path: string): Parent | undefined {
    const owner = this.manifests.packageAround(folderOf(path));
    if (owner?.roots.has(path)) return undefined;
    const folder = folderOf(baseNameOf(path) === 'mod.rs' ? folderOf(path) : path);
    const usual = [`${folder}.rs`, ...FOLDER_OWNERS.map((name) => childPath(folder, name))].filter(
      (each) => each !== path && this.host.hasFile(each),
    );
    const declared = this.#declarerAmong(usual, path);
    if (declared) return declared;
    const folders = foldersUp(folderOf(path)).filter((each) => pathBelow(owner?.folder ?? '', each) !== undefined);
    for (const each of folders) {
      const sources = this.host.filesIn(each).filter((file) => file.endsWith('.rs'));
      const found = this.#declarerAmong(sources, path);
      if (found) return found;
    }
    const elsewhere = this.#declarerAmong([...(owner?.roots ?? [])], path);
    if (elsewhere) return elsewhere;
    // A macro may declare it, or it is so new that nothing does yet.
    const isRoot = /(?:^|\/)(?:lib|main|(?:bin|tests|examples|benches)\/[^/]+)\.rs$/.test(path);
    const child = baseNameOf(path.replace(/(?:\/mod)?\.rs$/, ''));
    return usual[0] === undefined || isRoot ? undefined : { path: usual[0], inline: [], child, takesMacros: true };
  }

  #declarerAmong(parents: readonly string[], path: string): Parent | undefined {
    for (const parent of parents) {
      const entry = this.entriesOf(parent).find(
        (each) => candidatesFor(parent, each).includes(path) && this.fileOf(parent, each) === path,
      );
      if (entry === undefined) continue;
      const { segments, takesMacros } = readSubmoduleEntry(entry);
      return { path: parent, inline: segments.slice(0, -1), child: segments.at(-1) ?? '', takesMacros };
    }
    return undefined;
  }
}

function candidatesFor(parent: string, entry: string): string[] {
  const { segments, path } = readSubmoduleEntry(entry);
  const beside = folderOf(parent);
  if (path !== undefined && segments.length === 1) return [joinPath(beside, path)];
  // The root of a crate, and a file that `#[path]` names, have their modules beside them whatever they are called.
  const folders = FOLDER_OWNERS.includes(baseNameOf(parent)) ? [beside] : [parent.replace(/\.rs$/, ''), beside];
  return folders.flatMap((folder) => {
    const stem = childPath(folder, segments.join('/'));
    return path === undefined ? [`${stem}.rs`, `${stem}/mod.rs`] : joinPath(folderOf(stem), path);
  });
}
