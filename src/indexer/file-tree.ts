/** Which files and folders exist, in the forms that module resolution asks about. */
import { readKey } from '../facts/read-keys.js';
import { baseNameOf, folderOf } from '../workspace/paths.js';

/** Sets of paths by key, each sorted when it is first read after a change. */
export class PathGroups {
  readonly #groups = new Map<string, { paths: Set<string>; sorted: readonly string[] | undefined }>();

  add(key: string, path: string): void {
    const group = this.#groups.get(key);
    if (!group) this.#groups.set(key, { paths: new Set([path]), sorted: undefined });
    else {
      group.paths.add(path);
      group.sorted = undefined;
    }
  }

  remove(key: string, path: string): void {
    const group = this.#groups.get(key);
    if (!group?.paths.delete(path)) return;
    group.sorted = undefined;
    if (group.paths.size === 0) this.#groups.delete(key);
  }

  get(key: string): readonly string[] {
    const group = this.#groups.get(key);
    return group ? (group.sorted ??= [...group.paths].sort()) : [];
  }
}

export class FileTree {
  readonly byFolder = new PathGroups();
  readonly byName = new PathGroups();
  /** How many files lie in or below each folder. */
  readonly #fileCounts = new Map<string, number>();

  hasFolder(folder: string): boolean {
    return this.#fileCounts.has(folder);
  }

  /** Adds or removes a file, and adds to `dirty` the read keys whose answers that changes. */
  change(path: string, how: 'add' | 'remove', dirty?: Set<number>): void {
    const [folder, name] = [folderOf(path), baseNameOf(path)];
    this.byFolder[how](folder, path);
    this.byName[how](name, path);
    dirty?.add(readKey.entry(path)).add(readKey.text(path)).add(readKey.listing(folder)).add(readKey.named(name));
    for (let ancestor = folder; ; ancestor = folderOf(ancestor)) {
      const before = this.#fileCounts.get(ancestor) ?? 0;
      const after = before + (how === 'add' ? 1 : -1);
      if (after > 0) this.#fileCounts.set(ancestor, after);
      else this.#fileCounts.delete(ancestor);
      if (before === 0 || after === 0) dirty?.add(readKey.entry(ancestor));
      if (ancestor === '') return;
    }
  }
}
