/** From the paths that a package publishes to the source files behind them. */
import type { ModuleHost } from '../../../facts/modules.js';
import { baseNameOf } from '../../../workspace/paths.js';
import { findFileOrIndex, findIndex, isCode, isDeclaration, withoutCodeExtension, type Dialect } from './files.js';
import { stringsOf } from '../../common/manifest-values.js';
import type { Package } from './packages.js';
import { childPath, joinPath, pathBelow } from '../../common/module-paths.js';
import { baseOfPattern } from './projects.js';
import type { Tsconfig } from './tsconfig.js';

export interface EntryPoints {
  /** The source file that the package's build turns into `path`. */
  readonly sourceOf: (owner: Package, path: string) => string | undefined;
  /** The best file among a package's targets for one specifier, which come best first. */
  readonly pick: (owner: Package, targets: readonly string[], dialect: Dialect) => string | undefined;
  /** The entry of a package that `exports` does not describe. */
  readonly mainOf: (owner: Package, dialect: Dialect, isRequired: boolean) => string | undefined;
}

const USUAL_OUTPUT_FOLDERS = ['dist', 'lib', 'build'];
// Bundlers put each format in a folder of its own, or name the format before the extension.
const FORMAT_FOLDER = /^(?:[cm]js|esm?\d*|commonjs|umd|types|typings|dts|src)(?:\/|$)/;
const FORMAT_SUFFIX = /(?:\.(?:[cm]js|esm?|umd|module|min))+$/;

export function createEntryPoints(host: ModuleHost, readTsconfig: (path: string) => Tsconfig): EntryPoints {
  /** Pairs of an output folder and a folder that it may be built from, the surest first. */
  const buildsOf = host.memoize((folder) => {
    const usualSource = childPath(folder, 'src');
    const configured = host
      .filesIn(folder)
      .filter((path) => /^tsconfig\b.*\.json$/.test(baseNameOf(path)))
      .map((path) => readTsconfig(path))
      .flatMap(({ rootDir, include, outputFolders }) => {
        const sources = rootDir === undefined ? [...include.map(baseOfPattern), usualSource, folder] : [rootDir];
        return outputFolders.flatMap((output) => sources.map((source) => ({ output, source })));
      })
      .sort((left, right) => right.output.length - left.output.length);
    const usual = USUAL_OUTPUT_FOLDERS.map((name) => ({ output: childPath(folder, name), source: usualSource }));
    return [...configured, ...usual];
  });

  function sourceOf(owner: Package, path: string): string | undefined {
    for (const { output, source } of buildsOf(owner.folder)) {
      const built = pathBelow(output, path);
      if (built === undefined) continue;
      const stem = withoutCodeExtension(built);
      const plainStem = stem.replace(FORMAT_FOLDER, '').replace(FORMAT_SUFFIX, '');
      const script = built.replace(/\.d\.([cm]?)ts$/, '.$1js');
      for (const candidate of new Set([script, stem, plainStem])) {
        const found = findFileOrIndex(host, childPath(source, candidate), 'javascript');
        if (found !== undefined && found !== path) return found;
      }
    }
    return undefined;
  }

  function pick(owner: Package, targets: readonly string[], dialect: Dialect): string | undefined {
    let declaration: string | undefined;
    for (const target of targets) {
      const path = joinPath(owner.folder, target);
      const source = sourceOf(owner, path);
      const found = source ?? findFileOrIndex(host, path, dialect);
      if (found === undefined) continue;
      if (isDeclaration(found)) declaration ??= found;
      else if (declaration === undefined || source !== undefined) return found;
      else if (isCode(found) && (dialect === 'javascript' || /\.[cm]?tsx?$/.test(found))) return found;
    }
    return declaration;
  }

  function mainOf(owner: Package, dialect: Dialect, isRequired: boolean): string | undefined {
    const fields = ['source', 'types', 'typings', ...(isRequired ? ['main', 'module'] : ['module', 'main'])];
    const targets = fields.flatMap((field) => stringsOf(owner.fields[field]));
    return (
      pick(owner, targets, dialect) ??
      findIndex(host, owner.folder, dialect) ??
      findIndex(host, childPath(owner.folder, 'src'), dialect)
    );
  }

  return { sourceOf, pick, mainOf };
}
