/** The projects' tools that both check and rewrite, or that share a toolchain, and how a project shows its use of each. */
import { parseJsonc } from '../../../workspace/jsonc.js';
import { filesAbove, fromBundler, fromNpm, fromPython, onPath, type Folder, type Tool } from './tool.js';

export const SCRIPTS = /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|astro)$/;
const SCRIPT_ENDINGS = ['js', 'mjs', 'cjs', 'ts', 'mts', 'cts'];

export function scriptsNamed(stem: string): string[] {
  return SCRIPT_ENDINGS.map((ending) => `${stem}.${ending}`);
}

/** The names under which most JavaScript tools look for their configuration. */
export function configNamesOf(tool: string): string[] {
  const data = ['', '.json', '.json5', '.yaml', '.yml', '.toml'].map((ending) => `.${tool}rc${ending}`);
  return [...data, ...scriptsNamed(`.${tool}rc`), ...scriptsNamed(`${tool}.config`)];
}

/** What a file holds at a path of keys. A broken file gives what can be read of it, and its tool reports the rest. */
export function valueIn(folder: Folder, file: string, ...keys: string[]): unknown {
  const parsed = parseJsonc(folder.textOf(file));
  return keys.reduce((value, key) => (value as Record<string, unknown> | null | undefined)?.[key], parsed);
}

/** For a tool that needs no configuration. A package with none of its own follows the one above it. */
export function isDependency(folder: Folder, name: string, configs: readonly string[]): boolean {
  const isListed = (list: string): boolean => valueIn(folder, 'package.json', list, name) !== undefined;
  return isListed('devDependencies') && !folder.upwards().some((above) => above.has(...configs));
}

export function hasToolTable(folder: Folder, table: string): boolean {
  return new RegExp(`^\\s*\\[+\\s*tool\\.${table}\\s*[.\\]]`, 'm').test(folder.textOf('pyproject.toml'));
}

/** Tools look for these only in the folder that they run in, which a nested configuration makes a lower one. */
export function ignoreOptions(folder: Folder, ...names: string[]): string[] {
  return names.flatMap((name) => filesAbove(folder, name)).map((file) => `--ignore-path=${file}`);
}

const FLAT_ESLINT = scriptsNamed('eslint.config');
const hasFlatConfig = (folder: Folder): boolean => folder.upwards().some((above) => above.has(...FLAT_ESLINT));

export const eslint: Tool = {
  name: 'eslint',
  files: SCRIPTS,
  isSetUpIn: (folder) =>
    folder.has(...FLAT_ESLINT) ||
    ((folder.has(...configNamesOf('eslint')) || valueIn(folder, 'package.json', 'eslintConfig') !== undefined) &&
      !hasFlatConfig(folder)),
  find: fromNpm('eslint'),
  install: 'npm install --save-dev eslint',
  env: (folder) => ({ ESLINT_USE_FLAT_CONFIG: String(hasFlatConfig(folder)) }),
};

export function eslintOptions(folder: Folder): string[] {
  return ['--format=json', ...(hasFlatConfig(folder) ? [] : ignoreOptions(folder, '.eslintignore').slice(-1))];
}

export const BIOME_CONFIGS = ['biome.json', 'biome.jsonc', '.biome.json', '.biome.jsonc'];

/** A project may use one half of Biome, and another tool for the other. */
export function biome(half: 'linter' | 'formatter'): Tool {
  return {
    name: 'biome',
    files: /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|astro|jsonc?|css|graphql|gql)$/,
    isSetUpIn: (folder) =>
      BIOME_CONFIGS.some((name) => folder.has(name) && valueIn(folder, name, half, 'enabled') !== false),
    find: fromNpm('biome', '@biomejs/biome'),
    install: 'npm install --save-dev @biomejs/biome',
  };
}

export const stylelint: Tool = {
  name: 'stylelint',
  files: /\.(?:css|scss|less|pcss)$/,
  isSetUpIn: (folder) =>
    folder.has(...configNamesOf('stylelint')) || valueIn(folder, 'package.json', 'stylelint') !== undefined,
  find: fromNpm('stylelint'),
  install: 'npm install --save-dev stylelint',
};

export const ruff: Tool = {
  name: 'ruff',
  files: /\.pyi?$/,
  isSetUpIn: (folder) => folder.has('ruff.toml', '.ruff.toml') || hasToolTable(folder, 'ruff'),
  find: fromPython('ruff'),
  install: 'pip install ruff',
};

export const rubocop: Tool = {
  name: 'rubocop',
  files: /\.(?:rb|rake|gemspec|ru)$|(?:^|\/)(?:Gemfile|Rakefile)$/,
  isSetUpIn: (folder) => folder.has('.rubocop.yml'),
  find: fromBundler('rubocop'),
  install: 'gem install rubocop',
};

/** RuboCop takes a name for a pattern if it has a star, and only then. */
export function rubocopName(file: string): string {
  return file.includes('*') ? file.replaceAll(/[*?[\]{}\\]/g, '\\$&') : file;
}

export const go: Omit<Tool, 'name'> = {
  // The go command itself passes over these folders and names.
  files: /^(?!(?:.*\/)?(?:vendor\/|testdata\/|[._])).*\.go$/,
  isSetUpIn: (folder) => folder.has('go.mod'),
  find: onPath('go'),
  install: 'install Go from https://go.dev/dl',
  env: () => ({ GOTOOLCHAIN: 'local', GOPROXY: 'off', GONOPROXY: 'none' }),
};

export const cargo: Omit<Tool, 'name' | 'find' | 'install'> = {
  files: /\.rs$/,
  isSetUpIn: (folder) => folder.has('Cargo.toml'),
  // Rustup would download the toolchain that a project names.
  env: () => ({ RUSTUP_AUTO_INSTALL: '0' }),
};
