/** A package's manifest, and the package manager that runs its scripts and programs. */
import { parseJsonc } from '../../../../workspace/jsonc.js';
import { stringOf, tableAt, type Table } from '../../../../languages/common/manifest-values.js';
import { foldersAbove } from '../../../../workspace/paths.js';
import { perCheckout, type Checkout } from '../../checkout.js';

export interface Package {
  readonly folder: string;
  readonly manifest: Table;
  readonly scripts: ReadonlyMap<string, string>;
}

const MANAGERS = {
  pnpm: { signs: ['pnpm-lock.yaml', 'pnpm-workspace.yaml'], exec: ['pnpm', 'exec'] },
  yarn: { signs: ['yarn.lock', '.yarnrc.yml'], exec: ['yarn', 'run'] },
  bun: { signs: ['bun.lock', 'bun.lockb'], exec: ['bun', 'run'] },
  // Left to itself, npx downloads and runs a package that is not installed.
  npm: { signs: ['package-lock.json', 'npm-shrinkwrap.json'], exec: ['npx', '--no-install'] },
} as const;

type Manager = keyof typeof MANAGERS;

function readPackage(checkout: Checkout, folder: string): Package | undefined {
  if (!checkout.has(folder, 'package.json')) return undefined;
  const manifest = tableAt(parseJsonc(checkout.text(folder, 'package.json')));
  const scripts = Object.entries(tableAt(manifest, 'scripts')).filter(
    (entry): entry is [string, string] => typeof entry[1] === 'string' && !entry[0].startsWith('-'),
  );
  return { folder, manifest, scripts: new Map(scripts) };
}

const packageIn = perCheckout(readPackage);

/** The nearest first. */
export function packagesAbove(checkout: Checkout, path: string): Package[] {
  return foldersAbove(path).flatMap((folder) => packageIn(checkout, folder) ?? []);
}

export function versionOf({ manifest }: Package, name: string): string | undefined {
  return stringOf(tableAt(manifest, 'devDependencies')[name] ?? tableAt(manifest, 'dependencies')[name]);
}

function managerOf(checkout: Checkout, folder: string): Manager {
  const names = Object.keys(MANAGERS) as Manager[];
  const packages = packagesAbove(checkout, `${folder}/`);
  for (const above of foldersAbove(`${folder}/`)) {
    const declared = stringOf(packages.find((each) => each.folder === above)?.manifest.packageManager);
    const found =
      names.find((name) => declared?.startsWith(`${name}@`)) ??
      names.find((name) => checkout.has(above, ...MANAGERS[name].signs));
    if (found) return found;
  }
  return 'npm';
}

/** The words that run an installed program. */
export function execWords(checkout: Checkout, folder: string, program: string): string[] {
  return [...MANAGERS[managerOf(checkout, folder)].exec, program];
}

export function scriptWords(
  checkout: Checkout,
  folder: string,
  script: string,
  args: readonly string[] = [],
): string[] {
  const manager = managerOf(checkout, folder);
  // `bun test` is Bun's own runner, and not the script.
  const run = script === 'test' && manager !== 'bun' ? [manager, script] : [manager, 'run', script];
  return [...run, ...(manager === 'npm' && args.length > 0 ? ['--'] : []), ...args];
}

/** Undefined for the placeholder that `npm init` writes. */
export function testScriptOf({ scripts }: Package): string | undefined {
  const script = scripts.get('test');
  return script?.includes('no test specified') ? undefined : script;
}
