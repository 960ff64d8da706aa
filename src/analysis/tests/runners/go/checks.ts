import { groupedBy } from '../../../../facts/grouping.js';
import { folderOf, foldersAbove } from '../../../../workspace/paths.js';
import type { Checkout } from '../../checkout.js';
import { filesBelow } from '../../rules/files.js';
import { distinct } from '../lists.js';
import type { Check } from '../runner.js';
import { lineIn } from '../shell.js';
import { buildOf, moduleFolderOf, packageArgument } from './builds.js';

const LINTER_SETTINGS = ['yml', 'yaml', 'toml', 'json'].map((extension) => `.golangci.${extension}`);
const MAX_LISTED_PACKAGES = 12;

export function goChecks(checkout: Checkout, paths: readonly string[], isBrief: boolean): Check[] {
  const builds = paths.flatMap((path) => {
    const build = buildOf(checkout, path.endsWith('.go') ? [path] : []);
    const module = moduleFolderOf(checkout, path);
    return build ? { path, module, build, key: JSON.stringify([module, build]) } : [];
  });
  return [...groupedBy(builds, ({ key }) => key).values()].flatMap(([first, ...rest]): Check[] => {
    if (!first) return [];
    const { module, build } = first;
    const own = [first, ...rest].map(({ path }) => path);
    const folders = distinct(own.map(folderOf)).filter((folder) =>
      filesBelow(checkout.snapshot, folder).some(({ path }) => folderOf(path) === folder && path.endsWith('.go')),
    );
    const isAll =
      isBrief ||
      folders.length === 0 ||
      folders.length > MAX_LISTED_PACKAGES ||
      own.some((path) => !path.endsWith('.go'));
    const packages = isAll ? ['./...'] : folders.map((folder) => packageArgument(module, folder));
    const check = (kind: Check['kind'], ...words: string[]): Check => ({
      kind,
      line: lineIn(module, words, build.variables),
    });
    const vet = check('lint', 'go', 'vet', ...build.flags, ...packages);
    // Vet compiles too, and the rest of a module need not build for another system.
    if (build.variables) return [vet];
    const isLinted = foldersAbove(`${module}/`).some((folder) => checkout.has(folder, ...LINTER_SETTINGS));
    const tags = build.flags.flatMap((flag) => (flag.startsWith('-tags=') ? `--build${flag}` : []));
    return [
      // All of the module, since a change breaks the packages that import it. A lone program would be written out.
      check('build', 'go', 'build', ...build.flags, '-o', '/dev/null', './...'),
      vet,
      ...(isLinted ? [check('lint', 'golangci-lint', 'run', ...tags, ...packages)] : []),
    ];
  });
}
