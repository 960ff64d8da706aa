/** Where Go keeps the standard library and downloaded modules, found without running `go`. */
import { delimiter } from 'node:path';
import type { Disk } from '../../../facts/dependencies.js';
import { folderOf } from '../../../workspace/paths.js';
import { dependencyPathOf, firstResult } from '../../common/dependency-paths.js';

// Where `go env -w` writes on Linux, macOS and Windows.
const CONFIGURATION_FOLDERS = ['.config', 'Library/Application Support', 'AppData/Roaming'];

function settingOf(disk: Disk, name: string): string | undefined {
  const variable = disk.variable(name);
  if (variable) return variable;
  const saved = firstResult(CONFIGURATION_FOLDERS, (folder) => disk.readText(`${disk.home}/${folder}/go/env`));
  return new RegExp(`^${name}=(.+)`, 'm').exec(saved ?? '')?.[1];
}

export function findModuleCache(disk: Disk): string {
  const workspace = dependencyPathOf(settingOf(disk, 'GOPATH')?.split(delimiter)[0]) ?? `${disk.home}/go`;
  return disk.realPath(dependencyPathOf(settingOf(disk, 'GOMODCACHE')) ?? `${workspace}/pkg/mod`);
}

/** The folder that holds the standard library's packages. */
export function findStandardLibrary(disk: Disk): string | undefined {
  const libraryOf = (root: string | undefined): string | undefined =>
    root !== undefined && disk.hasInstallFolder(`${root}/src`) && disk.hasFolder(`${root}/src/runtime`)
      ? disk.realPath(`${root}/src`)
      : undefined;
  const programs = (disk.variable('PATH') ?? '')
    .split(delimiter)
    .flatMap((written) => dependencyPathOf(written) ?? [])
    .flatMap((folder) => [`${folder}/go`, `${folder}/go.exe`]);
  return (
    libraryOf(dependencyPathOf(settingOf(disk, 'GOROOT'))) ??
    firstResult(programs, (program) =>
      disk.hasFile(program) ? libraryOf(folderOf(folderOf(disk.realPath(program)))) : undefined,
    )
  );
}
