import type { CodeSymbol } from '../../../../graph/model.js';
import { MANIFEST } from '../../../../languages/rust/modules/manifests.js';
import { baseNameOf, folderOf, foldersAbove } from '../../../../workspace/paths.js';
import type { Checkout } from '../../checkout.js';
import { ancestorsOf } from '../../rules/files.js';
import { casesOf, isRunnable } from '../../rules/index.js';
import { generatesTests } from '../../rules/rust.js';
import { distinct } from '../lists.js';
import type { Check, Runner, Toolchain } from '../runner.js';
import { lineIn } from '../shell.js';
import { packageOf, placementOf } from './targets.js';

// More names than this are harder to read than their modules are to run.
const MAX_EXACT_NAMES = 12;
const MAX_LINTED_PACKAGES = 3;

/** These attributes make a module of the function's name, with a test for each case. */
function hasCases({ decorators }: CodeSymbol): boolean {
  return decorators.some((each) => /\b(?:rstest|test_case)\]$/.test(each));
}

/** Empty for all of a target. */
function filtersFor(checkout: Checkout, tests: readonly CodeSymbol[]): string[] {
  const { snapshot } = checkout;
  const nameOf = (test: CodeSymbol): string => {
    const inFile = [...ancestorsOf(snapshot, test).reverse(), test].flatMap(({ name, kind }) =>
      kind === 'module' ? [] : name,
    );
    return [...(placementOf(checkout, test.file.path)?.modulePath ?? []), ...inFile].join('::');
  };
  const inside = (test: CodeSymbol): CodeSymbol[] =>
    snapshot.childrenOf(test).filter((each) => isRunnable(snapshot, each));
  const hasUnnamed = (test: CodeSymbol): boolean =>
    hasCases(test) || generatesTests(snapshot, test) || inside(test).some(hasUnnamed);
  const cases = distinct(tests.flatMap((test) => casesOf(snapshot, test)));
  const hasGroups = tests.some(({ kind }) => kind !== 'function');
  if (!tests.some(hasUnnamed) && (cases.length <= MAX_EXACT_NAMES || !hasGroups))
    return ['--', '--exact', ...cases.map(nameOf)];
  // A filter matches any part of a name. That of a source file would also match the modules below it.
  const filters = tests
    .flatMap((test) => (test.kind === 'module' && !test.isTest ? inside(test) : test))
    .map((test) => (test.kind === 'function' ? nameOf(test) : `${nameOf(test)}::`));
  return filters.includes('::') ? [] : ['--', ...filters];
}

const cargoTest: Runner = (checkout, file) => {
  const placement = placementOf(checkout, file.path);
  if (!placement) return undefined;
  const { owner, flags, features } = placement;
  const words = ['cargo', 'test', ...flags, ...(features.length > 0 ? ['--features', features.join(',')] : [])];
  const whole = lineIn(owner.folder, words);
  return {
    key: whole,
    folder: owner.folder,
    commandsFor: (tests) => [{ line: lineIn(owner.folder, [...words, ...filtersFor(checkout, tests)]), tests }],
    linesForFolders: () => [whole],
  };
};

function checksFor(checkout: Checkout, paths: readonly string[], isBrief: boolean): Check[] {
  const places = paths.flatMap((path) => {
    const owner = packageOf(checkout, path);
    if (owner) return { folder: owner.folder, workspace: owner.workspaceFolder };
    // The manifest of a workspace need not be that of a package.
    const folder = folderOf(path);
    return !baseNameOf(path).endsWith('.rs') && checkout.has(folder, MANIFEST) ? { folder, workspace: folder } : [];
  });
  return distinct(places.map(({ workspace }) => workspace)).flatMap((workspace): Check[] => {
    const folders = distinct(places.flatMap((each) => (each.workspace === workspace ? each.folder : [])));
    const everything = /^\s*\[workspace[\].]/m.test(checkout.text(workspace, MANIFEST)) ? ['--workspace'] : [];
    const linted =
      isBrief || folders.length > MAX_LINTED_PACKAGES
        ? [lineIn(workspace, ['cargo', 'clippy', ...everything, '--all-targets'])]
        : folders.map((folder) => lineIn(folder, ['cargo', 'clippy', '--all-targets']));
    const isFormatted = foldersAbove(`${workspace}/`).some((each) =>
      checkout.has(each, 'rustfmt.toml', '.rustfmt.toml'),
    );
    return [
      // All of the workspace, since a change breaks the crates that use it.
      { kind: 'build', line: lineIn(workspace, ['cargo', 'check', ...everything, '--all-targets']) },
      ...[...linted, ...(isFormatted ? [lineIn(workspace, ['cargo', 'fmt', '--all', '--check'])] : [])].map(
        (line): Check => ({ kind: 'lint', line }),
      ),
    ];
  });
}

export const cargo: Toolchain = { runners: [cargoTest], checksFor };
