/** Which file a path means inside one installed package. */
import { posix } from 'node:path';
import { parseJsonc } from '../../../workspace/jsonc.js';
import type { Disk } from '../../../facts/dependencies.js';
import type { ImportStyle, ModuleHost } from '../../../facts/modules.js';
import { firstResult } from '../../common/dependency-paths.js';
import { stringsOf, tableAt, type Table } from '../../common/manifest-values.js';
import { childPath } from '../../common/module-paths.js';
import { exportMapOf, matchKey, targetsOf } from '../modules/specifier-maps.js';

/** Every place is searched for types before any is searched for scripts, as the compiler does. */
export type Wanted = 'types' | 'scripts';

export interface InstalledPackages {
  readonly manifestAt: (folder: string) => Table | undefined;
  /** The file that a package's target names, with extensions and index files tried. */
  readonly findTarget: (path: string, wanted: Wanted) => string | undefined;
  /** The same for a path whose folder may have a manifest of its own. */
  readonly findPath: (path: string, wanted: Wanted) => string | undefined;
  readonly findEntry: (folder: string, subpath: string, style: ImportStyle, wanted: Wanted) => string | undefined;
}

const WRITTEN_EXTENSION = /(?:\.d)?\.([cm]?)[jt]sx?$/;

function extensionsOf(format: string, wanted: Wanted): string[] {
  return wanted === 'types' ? [`.d.${format}ts`, `.${format}ts`, '.tsx'] : [`.${format}js`, '.jsx'];
}

/** A range of compiler versions is taken to hold when it has no upper bound. */
function admitsNewestCompiler(range: string): boolean {
  return range.split('||').some((choice) => /^\s*(\*|>=?\s*[\w.-]+)\s*$/.test(choice));
}

/** The targets in `exports` or `imports`. Those of the other style come last, for packages that have only one. */
export function mappedTargets(map: Table, specifier: string, style: ImportStyle): string[] {
  const targetsUnder = (styles: readonly string[]): string[] =>
    targetsOf(map, specifier, (condition) =>
      condition.startsWith('types@')
        ? admitsNewestCompiler(condition.slice('types@'.length))
        : ['types', 'node', 'default', ...styles].includes(condition),
    );
  return [...new Set([...targetsUnder([style]), ...targetsUnder(['import', 'require'])])];
}

function versionedPaths(manifest: Table, path: string): string[] {
  const versions = tableAt(manifest, 'typesVersions');
  const paths = tableAt(versions, Object.keys(versions).find(admitsNewestCompiler) ?? '');
  const match = matchKey(paths, posix.normalize(path));
  return match ? stringsOf(paths[match.key]).map(match.expand) : [];
}

export function createInstalledPackages(workspace: ModuleHost, disk: Disk): InstalledPackages {
  // A damaged manifest is no warning: it is not the user's to fix.
  const manifestAt = workspace.memoize((folder): Table | undefined => {
    const text = disk.readText(`${folder}/package.json`);
    return text === undefined ? undefined : tableAt(parseJsonc(text));
  });

  function findFile(path: string, wanted: Wanted): string | undefined {
    const written = WRITTEN_EXTENSION.exec(path);
    const stem = path.slice(0, written?.index);
    // Many packages describe both formats with one `.d.ts`.
    const substitutes = written ? [...extensionsOf(written[1] ?? '', wanted), ...extensionsOf('', wanted)] : [];
    const candidates = [...substitutes.map((end) => stem + end), ...extensionsOf('', wanted).map((end) => path + end)];
    return candidates.find((candidate) => disk.hasFile(candidate));
  }

  function findTarget(path: string, wanted: Wanted): string | undefined {
    return findFile(path, wanted) ?? findFile(posix.join(path, 'index'), wanted);
  }

  function findMain(folder: string, wanted: Wanted): string | undefined {
    const manifest = manifestAt(folder) ?? {};
    const fields = wanted === 'types' ? ['types', 'typings', 'main', 'module'] : ['main', 'module'];
    const written = [...fields.flatMap((field) => stringsOf(manifest[field])).filter(Boolean), 'index'];
    const targets = written.flatMap((path) => [...(wanted === 'types' ? versionedPaths(manifest, path) : []), path]);
    return firstResult(targets, (target) => findTarget(posix.join(folder, target), wanted));
  }

  function findPath(path: string, wanted: Wanted): string | undefined {
    if (path.endsWith('/')) return findMain(path.slice(0, -1), wanted);
    return findFile(path, wanted) ?? findMain(path, wanted);
  }

  function findEntry(folder: string, subpath: string, style: ImportStyle, wanted: Wanted): string | undefined {
    const manifest = manifestAt(folder) ?? {};
    const targets = mappedTargets(exportMapOf(manifest['exports']) ?? {}, childPath('.', subpath), style);
    const exported = firstResult(targets, (target) => findTarget(posix.join(folder, target), wanted));
    if (exported !== undefined) return exported;
    // Projects on the compiler's older resolution ignore `exports`.
    if (subpath === '') return findMain(folder, wanted);
    const paths = [...(wanted === 'types' ? versionedPaths(manifest, subpath) : []), subpath];
    return firstResult(paths, (path) => findPath(posix.join(folder, path), wanted));
  }

  return { manifestAt, findTarget, findPath, findEntry };
}
