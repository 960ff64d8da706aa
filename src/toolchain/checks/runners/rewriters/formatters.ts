/** The formatters, each with what shows that a project formats with it. */
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { fromNpm, fromPython, onPath, type Folder } from '../tool.js';
import * as tools from '../tools.js';
import { biomeFilter } from './biome.js';
import type { Filter } from './filter.js';

const WEB_FILES = /\.(?:[cm]?[jt]s|[jt]sx|vue|json[5c]?|css|scss|less|html|mdx?|ya?ml|graphql|gql)$/;
const PRETTIER_CONFIGS = tools.configNamesOf('prettier');
const OXFMT_CONFIGS = ['.oxfmtrc.json', '.oxfmtrc.jsonc', ...tools.scriptsNamed('oxfmt.config')];
const WEB_CONFIGS = [...tools.BIOME_CONFIGS, ...PRETTIER_CONFIGS, ...OXFMT_CONFIGS];
const TASK_FILES = ['.pre-commit-config.yaml', 'pyproject.toml', 'Makefile', 'justfile', 'tox.ini', 'noxfile.py'];

/** Many projects lint with Ruff and do not format with it, and its style would rewrite their every file. */
function formatsWithRuff(folder: Folder): boolean {
  const tasks = (above: Folder): string => TASK_FILES.map((name) => above.textOf(name)).join('\n');
  const isTask = (above: Folder): boolean => /\bruff(?:[ -]|", ")format\b/.test(tasks(above));
  return (
    tools.hasToolTable(folder, 'ruff\\.format') ||
    /^\s*(?:\[format\]|format\.)/m.test(`${folder.textOf('ruff.toml')}\n${folder.textOf('.ruff.toml')}`) ||
    (tools.ruff.isSetUpIn?.(folder) ? folder.upwards().some(isTask) : isTask(folder))
  );
}

/** For a file that is named, Black heeds only one of its three kinds of exclusion. */
function blackExclusions(folder: Folder): string[] {
  const { tool } = parseToml(folder.textOf('pyproject.toml')) as { tool?: { black?: Record<string, unknown> } };
  const patterns = Object.entries(tool?.black ?? {}).flatMap(([key, pattern]) => {
    if (!/^(?:(?:force|extend)[-_])?exclude$/.test(key) || typeof pattern !== 'string' || pattern === '') return [];
    // Black reads a pattern of several lines in verbose mode.
    return /\n|^\(\?x\)/.test(pattern) ? `(?x:${pattern.replace(/^\s*\(\?x\)/, '')}\n)` : `(?-x:${pattern})`;
  });
  return patterns.length > 0 ? [`--force-exclude=${patterns.join('|')}`] : [];
}

/** Cargo passes the edition to rustfmt, which on its own assumes the first. */
function editionOf(folder: Folder): string {
  const manifests = folder.upwards().map((above) => above.textOf('Cargo.toml'));
  const isInherited = /^\s*edition\s*(?:\.|=\s*\{)\s*workspace/m.test(manifests[0] ?? '');
  const manifest = isInherited ? manifests.find((text) => /^\s*\[workspace[.\]]/m.test(text)) : manifests[0];
  const edition = /^\s*(?:package\.)?edition\s*=\s*["'](\d+)/m.exec(manifest ?? '')?.[1];
  if (edition === undefined && isInherited)
    throw new Error('was not run, as the edition is set outside the repository');
  return edition ?? '2015';
}

export const FORMATTERS: readonly Filter[] = [
  {
    name: 'oxfmt',
    files: WEB_FILES,
    isSetUpIn: (folder) => folder.has(...OXFMT_CONFIGS) || tools.isDependency(folder, 'oxfmt', WEB_CONFIGS),
    find: fromNpm('oxfmt'),
    install: 'npm install --save-dev oxfmt',
    args: (file, folder) => [
      `--stdin-filepath=${file}`,
      ...tools.ignoreOptions(folder, '.gitignore', '.prettierignore'),
    ],
  },
  biomeFilter('formatter', ['format']),
  {
    name: 'prettier',
    files: WEB_FILES,
    isSetUpIn: (folder) =>
      folder.has(...PRETTIER_CONFIGS) ||
      tools.valueIn(folder, 'package.json', 'prettier') !== undefined ||
      tools.isDependency(folder, 'prettier', WEB_CONFIGS),
    find: fromNpm('prettier'),
    install: 'npm install --save-dev prettier',
    args: (file, folder) => [
      `--stdin-filepath=${file}`,
      ...tools.ignoreOptions(folder, '.gitignore', '.prettierignore'),
    ],
  },
  {
    ...tools.ruff,
    name: 'ruff-format',
    isSetUpIn: formatsWithRuff,
    args: (file) => ['format', '--no-cache', '--force-exclude', `--stdin-filename=${file}`],
  },
  {
    name: 'black',
    files: tools.ruff.files,
    isSetUpIn: (folder) =>
      tools.hasToolTable(folder, 'black') || /\bid: *black\b/.test(folder.textOf('.pre-commit-config.yaml')),
    find: fromPython('black'),
    install: 'pip install black',
    args: (file, folder) => ['--quiet', ...blackExclusions(folder), `--stdin-filename=${file}`, '-'],
  },
  { ...tools.go, name: 'gofmt', find: onPath('gofmt'), args: () => [] },
  {
    ...tools.cargo,
    name: 'rustfmt',
    find: onPath('rustfmt'),
    install: 'rustup component add rustfmt',
    args: (_file, folder) => ['--emit=stdout', `--edition=${editionOf(folder)}`],
  },
  {
    name: 'clang-format',
    files: /\.(?:[ch](?:pp|xx|\+\+)?|cc|hh|mm?|cuh?)$/,
    isSetUpIn: (folder) => folder.has('.clang-format', '_clang-format'),
    find: fromPython('clang-format'),
    install: 'pip install clang-format',
    args: (file, folder) => [
      '--style=file',
      '--fallback-style=none',
      `--assume-filename=${join(folder.absolute, file)}`,
    ],
  },
];
