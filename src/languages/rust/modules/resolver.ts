/**
 * A specifier is a path such as `crate::store::User`, and means the last file that it leads through. What is inside
 * that file is left to the linker. A `mod` item is `self::` and its entry in the header.
 */
import type { ModuleHost, ModuleResolution, ModuleResolver } from '../../../facts/modules.js';
import { folderOf } from '../../../workspace/paths.js';
import { pathBelow } from '../../common/module-paths.js';
import { nearestTo } from '../../common/namespaces.js';
import { EXPORTED_MACROS, MACROS, readSubmoduleEntry, STANDARD_CRATES } from '../names.js';
import { crateNameOf, Manifests } from './manifests.js';
import { ModuleTree, type Place } from './module-tree.js';

export function createResolver(host: ModuleHost): ModuleResolver {
  const manifests = new Manifests(host);
  const tree = new ModuleTree(host, manifests);

  function libraryNamed(name: string, importer: string): string | undefined {
    const own = manifests.packageAround(folderOf(importer));
    if (own?.library.name === name && host.hasFile(own.library.path)) return own.library.path;
    for (const { key, folder, isRenamed } of own?.dependencies ?? []) {
      const library = manifests.packageIn(folder)?.library;
      if (library && (isRenamed ? crateNameOf(key) : library.name) === name) return library.path;
    }
    return undefined;
  }

  function above({ path, inline }: Place): Place | undefined {
    return inline.length > 0 ? { path, inline: inline.slice(0, -1) } : tree.parentOf(path);
  }

  function descend(path: string, segments: readonly string[]): string | undefined {
    for (const entry of segments.length > 0 ? tree.entriesOf(path) : []) {
      const declared = readSubmoduleEntry(entry).segments;
      if (!declared.every((segment, at) => segment === segments[at])) continue;
      const file = tree.fileOf(path, entry);
      return file === undefined ? undefined : descend(file, segments.slice(declared.length));
    }
    return path;
  }

  function fileAt(segments: readonly string[], importer: string): string | undefined {
    const [first, ...rest] = segments;
    if (first === 'crate') return descend(tree.rootOf(importer), rest);
    let place: Place | undefined = { path: importer, inline: [] };
    const remaining = first === 'self' ? rest : [...segments];
    for (; place && remaining[0] === 'super'; remaining.shift()) place = above(place);
    return place && descend(place.path, [...place.inline, ...remaining]);
  }

  function resolve(specifier: string, importer: string): ModuleResolution {
    const { segments, path: written } = readSubmoduleEntry(specifier);
    const [first = '', ...rest] = segments;
    if (STANDARD_CRATES.has(first)) return 'standard';
    if (segments.every((segment) => segment === 'super')) {
      const place = segments.reduce<Place | undefined>((inner) => inner && above(inner), {
        path: importer,
        inline: [],
      });
      return place ? { files: [place.path], inside: place.inline } : 'missing';
    }
    let path: string | undefined;
    if (written !== undefined) path = tree.fileOf(importer, specifier.slice('self::'.length));
    else if (first === 'crate' || first === 'self' || first === 'super') path = fileAt(segments, importer);
    else {
      const library = libraryNamed(first, importer);
      const root = manifests.packageAround(folderOf(importer))?.hasRootedPaths ? tree.rootOf(importer) : undefined;
      if (library !== undefined) path = host.hasFile(library) ? descend(library, rest) : undefined;
      else if (root !== undefined && descend(root, [first]) !== root) path = descend(root, segments);
      else return 'external';
    }
    return path === undefined ? 'missing' : { files: [path] };
  }

  /** An `impl` counts wherever it is. A macro is seen below the modules that it reaches, or by its package's users. */
  function visibleAmong(paths: readonly string[], from: string, name: string): readonly string[] {
    if (name.startsWith(`${MACROS}.`)) {
      const around = tree.lineageOf(from);
      return nearestTo(
        paths.filter((path) => tree.lineageOf(path, true).some((each) => around.includes(each))),
        from,
      );
    }
    if (!name.startsWith(`${EXPORTED_MACROS}.`)) return paths;
    const own = manifests.packageAround(folderOf(from));
    const folders = [own?.folder ?? '', ...(own?.dependencies.map(({ folder }) => folder) ?? [])];
    return nearestTo(
      paths.filter((path) => folders.some((folder) => pathBelow(folder, path) !== undefined)),
      from,
    );
  }

  return { resolve, visibleAmong };
}
