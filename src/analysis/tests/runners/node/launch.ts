/** Finds the package that runs a test file, and the way in which that package starts its runner. */
import picomatch from 'picomatch';
import type { FileInfo } from '../../../../graph/model.js';
import type { Checkout } from '../../checkout.js';
import { lineIn, pathFrom } from '../shell.js';
import { execWords, packagesAbove, scriptWords, testScriptOf, versionOf, type Package } from './packages.js';
import { invocationIn, type Invocation } from './scripts.js';

const EXTENSIONS = ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs', 'json'];

const PROGRAMS = {
  vitest: {
    word: /(?:^|\/)vitest(?:\.mjs)?$/,
    module: 'vitest',
    configurations: EXTENSIONS.flatMap((each) => [`vitest.config.${each}`, `vitest.workspace.${each}`]),
  },
  jest: {
    word: /(?:^|\/)jest(?:\.js)?$/,
    module: '@jest/globals',
    configurations: EXTENSIONS.map((each) => `jest.config.${each}`),
  },
  mocha: {
    word: /(?:^|\/)_?mocha(?:\.js)?$/,
    module: 'mocha',
    configurations: ['js', 'cjs', 'json', 'jsonc', 'yml', 'yaml'].map((each) => `.mocharc.${each}`),
  },
} as const;

type Program = keyof typeof PROGRAMS;

const NAMES = Object.keys(PROGRAMS) as Program[];
const OTHER_RUNNERS = ['@playwright/test', 'bun:test', 'ava', 'tap', 'tape', 'uvu'];

export interface Launch {
  readonly key: string;
  readonly folder: string;
  /** The text of the script and of the configuration files that apply. */
  readonly settings: string;
  readonly version: string | undefined;
  lineWith(args: readonly string[]): string;
}

export function importsOf({ snapshot }: Checkout, file: FileInfo): readonly string[] {
  return snapshot.files.get(file.path)?.links.summary().externalImports ?? [];
}

function isConfiguredFor(checkout: Checkout, pack: Package, program: Program): boolean {
  return (
    checkout.has(pack.folder, ...PROGRAMS[program].configurations) ||
    program in pack.manifest ||
    scriptsStarting(pack, PROGRAMS[program].word).length > 0
  );
}

function programFor(checkout: Checkout, file: FileInfo): Program | undefined {
  const imports = importsOf(checkout, file);
  const imported = NAMES.find((name) => imports.includes(PROGRAMS[name].module));
  if (imported || imports.some((name) => OTHER_RUNNERS.includes(name))) return imported;
  const packages = packagesAbove(checkout, file.path);
  for (const pack of packages) {
    const script = testScriptOf(pack);
    const found =
      NAMES.find((name) => invocationIn(script ?? '', PROGRAMS[name].word)) ??
      NAMES.find((name) => isConfiguredFor(checkout, pack, name));
    // A script that starts something else, such as `react-scripts test`, gives the runner settings that are not seen here.
    if (found || script !== undefined) return found;
  }
  return NAMES.find((name) => packages.some((pack) => versionOf(pack, name) !== undefined));
}

export interface Script extends Invocation {
  readonly name: string;
}

/** The plainest name first. */
export function scriptsStarting({ scripts }: Package, word: RegExp): Script[] {
  const rankOf = (name: string): number =>
    name === 'test' ? 0 : /unit/.test(name) ? 1 : name.startsWith('test') ? 2 : 3;
  return [...scripts]
    .flatMap(([name, script]) => {
      const invocation = invocationIn(script, word);
      return invocation && !/^(?:pre|post)/.test(name) ? { ...invocation, name } : [];
    })
    .sort((a, b) => rankOf(a.name) - rankOf(b.name));
}

function configurationOf(checkout: Checkout, folder: string, program: Program, script: Script | undefined): string {
  const named = /(?:^|\0)(?:-c|--config)[\0=]([^\0]+)/.exec(script?.options.join('\0') ?? '')?.[1];
  const names = named === undefined ? PROGRAMS[program].configurations : [named.replace(/^\.\//, '')];
  return names.map((name) => checkout.text(folder, name)).join('');
}

/** Goes by the lists of patterns that are written out. It only chooses among a package's scripts. */
function mayCollect(configuration: string, path: string): boolean {
  const matches = (key: string): boolean[] =>
    [...configuration.matchAll(new RegExp(`\\b(?:${key})["']?:\\s*\\[((?:\\s*(?:'[^']*'|"[^"]*"),?)+)`, 'g'))].map(
      ([, list = '']) =>
        [...list.matchAll(/["'](?:\.\/|<rootDir>\/)?([^"']+)["']/g)].some(([, glob = '']) => picomatch(glob)(path)),
    );
  const included = matches('include|testMatch');
  return (included.length === 0 || included.includes(true)) && matches('exclude')[0] !== true;
}

/** Undefined when the file is another runner's. */
export function launchOf(checkout: Checkout, file: FileInfo, program: Program): Launch | undefined {
  if (programFor(checkout, file) !== program) return undefined;
  const packages = packagesAbove(checkout, file.path);
  const installer = packages.find((each) => versionOf(each, program) !== undefined);
  const pack = packages.find((each) => isConfiguredFor(checkout, each, program)) ?? installer ?? packages[0];
  const folder = pack?.folder ?? '';
  const scripts = pack ? scriptsStarting(pack, PROGRAMS[program].word) : [];
  const collects = (each: Script): boolean =>
    mayCollect(configurationOf(checkout, folder, program, each), pathFrom(folder, file.path));
  const chosen = scripts.find(collects) ?? (scripts[0]?.name === 'test' ? scripts[0] : undefined);
  const lineWith = (args: readonly string[]): string => {
    if (chosen?.takesArguments) return lineIn(folder, scriptWords(checkout, folder, chosen.name, args));
    const head = chosen?.launcher.length ? chosen.launcher : execWords(checkout, folder, program);
    return lineIn(folder, [...head, ...(chosen?.options ?? []), ...args], chosen?.variables);
  };
  const inManifest = JSON.stringify(pack?.manifest[program] ?? '');
  return {
    key: `${program} ${folder} ${chosen?.name}`,
    folder,
    settings: `${chosen?.takesArguments ? pack?.scripts.get(chosen.name) : ''}\n${inManifest}${configurationOf(checkout, folder, program, chosen)}`,
    version: installer && versionOf(installer, program),
    lineWith,
  };
}
