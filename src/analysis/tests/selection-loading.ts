/** Which files load which. It decodes no edges and no symbols, so a whole repository's imports are cheap to follow. */
import { MODULE_KEY } from '../../facts/links.js';
import { packageFilesOf } from '../../graph/imports.js';
import { targetKeyOf } from '../../graph/link-table.js';
import type { FileInfo } from '../../graph/model.js';
import { remembered } from '../../graph/remembered.js';
import { LINK_KEYS, type Snapshot } from '../../graph/snapshot.js';
import { folderOf } from '../../workspace/paths.js';
import { holdsTests, TEST_RULES } from './rules/index.js';

/** The files of a package are loaded together, so its first file stands for all. */
const packagesOf = remembered((_snapshot, _family: string) => new Map<string, FileInfo>());

function unitOf(snapshot: Snapshot, file: FileInfo): FileInfo {
  if (file.header.packageName === '' || file.isTest) return file;
  const packages = packagesOf(snapshot, file.family);
  const key = `${file.header.packageName} ${folderOf(file.path)}`;
  if (!packages.has(key)) packages.set(key, packageFilesOf(snapshot, file).find(({ isTest }) => !isTest) ?? file);
  return packages.get(key) ?? file;
}

const loadersOfUnit = remembered((snapshot, file: FileInfo): readonly FileInfo[] => {
  const importers = (file.isTest ? [file] : packageFilesOf(snapshot, file))
    .flatMap(({ path }) => snapshot.files.having(LINK_KEYS, targetKeyOf(path, MODULE_KEY)))
    .map(({ info }) => info);
  const others = TEST_RULES[file.family]?.loadedWith(snapshot, file) ?? [];
  return [...new Set([...importers, ...others].map((each) => unitOf(snapshot, each)))].filter((each) => each !== file);
});

/** The files whose loading runs this one's top level, one step away. */
export function loadersOf(snapshot: Snapshot, file: FileInfo): readonly FileInfo[] {
  return loadersOfUnit(snapshot, unitOf(snapshot, file));
}

/** Tests that share a package share a program, and so each other's imports. */
function programOf({ path, header }: FileInfo): string {
  return header.packageName === '' ? path : folderOf(path);
}

const testProgramOf = remembered((snapshot, file: FileInfo): string | undefined =>
  file.isTest || holdsTests(snapshot, file) ? programOf(file) : undefined,
);

const programsLoading = remembered((snapshot, unit: FileInfo): ReadonlySet<string> => {
  const files = new Set([unit]);
  for (const file of files) for (const loader of loadersOfUnit(snapshot, file)) files.add(loader);
  return new Set([...files].map((file) => testProgramOf(snapshot, file)).filter((program) => program !== undefined));
});

/** False when the test's imports never come to the file. A file that no test imports may be loaded by its name. */
export function mayLoad(snapshot: Snapshot, test: FileInfo, file: FileInfo): boolean {
  if (programOf(test) === programOf(file)) return true;
  const programs = programsLoading(snapshot, unitOf(snapshot, file));
  return programs.has(programOf(test)) || (programs.size === 0 && !TEST_RULES[file.family]?.hasOnlyStaticImports);
}
