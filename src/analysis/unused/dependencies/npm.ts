/** The dependencies of a `package.json`. Installed packages tell their commands and peers. */
import type { ParseError } from 'jsonc-parser';
import { parseJsonc } from '../../../workspace/jsonc.js';
import { tableAt, type Table } from '../../../languages/common/manifest-values.js';
import { childPath, foldersUp } from '../../../languages/common/module-paths.js';
import { baseNameOf, folderOf } from '../../../workspace/paths.js';
import { readText } from '../../../workspace/source-text.js';
import type { FileUses } from '../code/file-uses.js';
import {
  isBelow,
  isConfigured,
  isInSource,
  lineOf,
  namePattern,
  sourcesBelow,
  specifiersOf,
  type Ecosystem,
  type Manifest,
  type UnusedDependency,
} from './manifest.js';

const MANIFEST = /(?:^|\/)package\.json$/;
const JUDGED_TABLES = ['dependencies', 'devDependencies'];
const NOT_USES = new Set([...JUDGED_TABLES, 'name', 'description', 'keywords']);
/** Packages that a compiler or a bundler brings in for files of some kind. */
const IMPLIED_BY_FILES: readonly (readonly [RegExp, RegExp])[] = [
  [/^(?:typescript|tslib|ts-node|tsx|jiti)$/, /\.[cm]?tsx?$/],
  [/^(?:react|react-dom|preact|solid-js)$/, /\.[jt]sx$/],
  [/^(?:sass|sass-embedded|node-sass)$/, /\.s[ac]ss$/],
  [/^less$/, /\.less$/],
  [/^stylus$/, /\.styl$/],
  [/^(?:postcss|autoprefixer|tailwindcss)$/, /\.p?css$/],
  [/^(?:vue|@vue\/compiler-sfc)$/, /\.vue$/],
  [/^svelte$/, /\.svelte$/],
  [/^(?:pug|ejs|hbs|handlebars)$/, /\.(?:pug|ejs|hbs|handlebars)$/],
];
// Hosts find these by a short name, or just by their being installed.
const PLUGIN =
  /(?:^|[/-])(?:plugin|preset|config|loader|reporter|environment|adapter|theme|transformer|resolver|coverage|runtime|helpers|polyfill|parser|cli)(?:-|$)|^(?:karma|grunt|gulp)-|^core-js|^@(?:babel|swc|vitest)\//;

function packageOf(specifier: string): string {
  return /^(?:npm:)?((?:@[^/]+\/)?[^/?]+)/.exec(specifier)?.[1] ?? specifier;
}

function importedBy(sources: readonly FileUses[]): Set<string> {
  return new Set([...specifiersOf(sources, 'typescript')].map(packageOf));
}

/** The starts of a name that a string or a pattern may complete, such as `tree-` and `tree-sitter-`. */
function stemsOf(name: string): string[] {
  return Array.from(name.matchAll(/[-/]/g), ({ index }) => name.slice(0, index + 1));
}

function installedOf({ path, survey }: Manifest, name: string): Table | undefined {
  if (name.split('/').includes('..')) return undefined;
  for (const folder of foldersUp(folderOf(path))) {
    const text = readText(survey.snapshot.status.root, childPath(folder, `node_modules/${name}/package.json`));
    if (text !== undefined) return tableAt(parseJsonc(text));
  }
  return undefined;
}

function commandsOf(name: string, { bin }: Table = {}): string[] {
  return typeof bin === 'string' ? [baseNameOf(name)] : Object.keys(tableAt(bin));
}

function unusedOf(manifest: Manifest): UnusedDependency[] {
  const { path, text, survey } = manifest;
  const errors: ParseError[] = [];
  const fields = tableAt(parseJsonc(text, errors, { allowTrailingComma: true }));
  if (errors.length > 0) throw new Error('invalid JSON');
  const tableOf = new Map(
    JUDGED_TABLES.flatMap((table) => Object.keys(tableAt(fields[table])).map((name) => [name, table] as const)),
  );
  const installed = new Map([...tableOf.keys()].map((name) => [name, installedOf(manifest, name)]));
  const peers = new Set(
    [...installed.values()].flatMap((each) =>
      ['peerDependencies', 'peerDependenciesMeta'].flatMap((table) => Object.keys(tableAt(each, table))),
    ),
  );
  const imported = importedBy(sourcesBelow(manifest));
  let importedAnywhere: Set<string> | undefined;
  const paths = survey.paths.filter((each) => isBelow(path, each));
  const inner = paths.filter((each) => each !== path && MANIFEST.test(each));
  const settings = JSON.stringify([
    Object.entries(fields).filter(([field]) => !NOT_USES.has(field)),
    inner.map((each) => tableAt(parseJsonc(survey.host.readText(each) ?? ''), 'scripts')),
  ]);
  const isNamed = (name: string): boolean => namePattern(name).test(settings) || isConfigured(manifest, name, MANIFEST);
  const hasOwnSettings = (name: string): boolean =>
    paths.some(
      (each) =>
        each.includes(name) &&
        namePattern(name, '(?:^|/)\\.?', '(?:rc\\b|\\.config\\.|\\.jsonc?$|/)').test(each) &&
        /(?:^|\/)\.|\.config\.|\.jsonc?$/.test(each),
    );
  const isUsed = (name: string): boolean =>
    imported.has(name) ||
    peers.has(name) ||
    [name, ...commandsOf(name, installed.get(name))].some(isNamed) ||
    IMPLIED_BY_FILES.some(([names, files]) => names.test(name) && paths.some((each) => files.test(each))) ||
    hasOwnSettings(baseNameOf(name)) ||
    isInSource(manifest, name, namePattern(name, '["\'`](?:[^"\'`]*node_modules/|npx )?', '["\'`/ ]'));

  const verdictOf = (name: string): Pick<UnusedDependency, 'confidence' | 'evidence'> | undefined => {
    const typed = /^@types\/(.+)/.exec(name)?.[1]?.replace(/(.+)__/, '@$1/');
    // Types without a package of their own here declare globals.
    if (isUsed(name) || (typed !== undefined && (!tableOf.has(typed) || isUsed(typed)))) return undefined;
    const evidence = 'nothing imports or names it';
    if (PLUGIN.test(name)) return { confidence: 'low', evidence: `${evidence}, but a tool may load it as a plugin` };
    const stem = stemsOf(name).find((each) => isInSource(manifest, each, namePattern(each)));
    if (stem !== undefined) return { confidence: 'low', evidence: `${evidence}, but code builds names from "${stem}"` };
    if ((importedAnywhere ??= importedBy(survey.sources)).has(name))
      return { confidence: 'low', evidence: 'only another package imports it, which may rely on hoisting' };
    if ([...installed.values()].includes(undefined))
      return { confidence: 'medium', evidence: `${evidence}; commands and peers are unknown until all is installed` };
    if (commandsOf(name, installed.get(name)).length > 0)
      return { confidence: 'medium', evidence: `${evidence}, but its command may be run by hand` };
    const isComputed = sourcesBelow(manifest).some(({ file }) =>
      file.symbols.moduleOutline.imports.some(({ form }) => form === 'computed'),
    );
    return isComputed || typed !== undefined
      ? { confidence: 'medium', evidence: `${evidence}, but it may be loaded without its name` }
      : { confidence: 'high', evidence: `${evidence}, and it is no package's peer` };
  };
  return [...tableOf].flatMap(([name, table]) => {
    const verdict = verdictOf(name);
    return verdict
      ? { name, line: lineOf(text, namePattern(name, '"', '"\\s*:'), namePattern(table, '"', '"')), ...verdict }
      : [];
  });
}

export const npm: Ecosystem = { manifest: MANIFEST, unusedOf };
