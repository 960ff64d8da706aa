/** What code outside the graph can get hold of: a package's API, and the exports of modules that are taken whole. */
import { declaredSupertypes, isType } from '../../../graph/hierarchy.js';
import { tableAt } from '../../../languages/common/manifest-values.js';
import { childPath, foldersUp } from '../../../languages/common/module-paths.js';
import { readJson } from '../../../languages/typescript/modules/json.js';
import { folderOf } from '../../../workspace/paths.js';
import { isObject } from '../../../workspace/strings/json.js';
import { nodePackageEntries } from '../../structure/entry-points/node-packages.js';
import { pythonProjectEntries } from '../../structure/entry-points/python-projects.js';
import type { Survey } from '../survey.js';
import { applicationFinder } from './applications.js';
import { usesIn, type FileUses } from './file-uses.js';
import { Life, type Claim, type Tie, type Unit } from './reach.js';
import type { Units } from './units.js';

// Files whose exports a framework or a tool finds by the file's place.
const LOADED_BY_PLACE: Readonly<Record<string, RegExp>> = {
  typescript:
    /(?:^|\/)(?:(?:pages|routes|middleware|layouts|migrations|seed(?:s|ers)|netlify|\.storybook|\.vitepress|server\/(?:api|plugins))\/|app\/(?:.*\/)?(?:page|layout|route|loading|error|global-error|not-found|template|default|sitemap|robots|manifest|root|entry\.\w+|[\w-]*(?:image|icon))\.\w+$|(?:middleware|proxy|instrumentation|hooks(?:\.\w+)?|gatsby-\w+|gulpfile|mdx-components|\+[\w.@-]+|\.\w+rc)\.\w+$)|\.(?:config|conf|stories|story)\.\w+$|^api\//,
  python:
    /(?:^|\/)(?:(?:migrations|versions|management\/commands|settings)\/|(?:settings|conf|urls|wsgi|asgi|apps|admin|setup|noxfile|fabfile|tasks|hatch_build|gunicorn\.conf)\.py$)/,
};
const PRIVATE_PYTHON_MODULE = /(?:^|\/)_(?!_)/;
const PUBLIC: Claim = { life: Life.Possible, why: 'public, so other projects may use it' };
const UNDECLARED: Claim = { life: Life.Possible, why: 'public, and no manifest or program shows who uses this code' };

export class Exports {
  /** Claims that hold whatever else is in use. */
  readonly roots: Tie[] = [];
  /** What a package declares that it offers, with the bases of those types. */
  readonly api = new Set<Unit>();
  readonly #manifestClaim: (folder: string) => Claim | undefined;
  readonly #pythonClaim: (folder: string) => Claim | undefined;

  constructor(
    private readonly survey: Survey,
    private readonly units: Units,
  ) {
    const { host, snapshot, sources } = survey;
    const isInScripts = applicationFinder(survey, units, 'typescript');
    const isInPythonApplication = applicationFinder(survey, units, 'python');
    this.#manifestClaim = host.memoize((folder) => this.#claimOfPackageAround(folder, isInScripts(folder)));
    this.#pythonClaim = host.memoize((folder) => {
      if (this.#isDistributed(folder)) return PUBLIC;
      return isInPythonApplication(folder) ? undefined : UNDECLARED;
    });
    for (const entry of [...nodePackageEntries(host, snapshot), ...pythonProjectEntries(host, snapshot)]) {
      const { path, functionName, why } = entry;
      const named = snapshot.symbolsIn(path).find(({ qualifiedName }) => qualifiedName === functionName);
      const to = units.around(named);
      if (to) this.roots.push({ to, life: Life.Certain, why });
      if (to) units.imported.add(path);
      if (!path.endsWith('.py')) for (const unit of this.#exportsOf(path)) this.api.add(unit);
    }
    for (const uses of sources) {
      const { path, family } = uses.file.info;
      const isFront = path.endsWith('__init__.py') && !PRIVATE_PYTHON_MODULE.test(path);
      if (LOADED_BY_PLACE[family]?.test(path) || (isFront && this.#pythonClaim(folderOf(path))))
        for (const unit of this.#exportsOf(path)) this.api.add(unit);
      if (family === 'typescript' || family === 'python') this.#tieWholeModules(uses);
    }
    for (const to of this.api) {
      this.roots.push({ to, life: Life.Certain, why: 'public API' });
      for (const { symbol } of isType(to.symbol) ? declaredSupertypes(snapshot, to.symbol) : []) {
        const base = units.around(symbol);
        if (base && base.holder > 0) this.api.add(base);
      }
    }
  }

  /** Why other repositories may use a declaration that no manifest lists. */
  claimOn({ symbol: { file, visibility } }: Unit): Claim | undefined {
    const { family, path, header } = file;
    if (visibility !== 'public' && visibility !== 'protected') return undefined;
    if (family === 'typescript') return this.#manifestClaim(folderOf(path));
    if (family === 'python') return PRIVATE_PYTHON_MODULE.test(path) ? undefined : this.#pythonClaim(folderOf(path));
    const isClosed = family === 'go' && (header.packageName === 'main' || /(?:^|\/)internal\//.test(path));
    return isClosed ? undefined : PUBLIC;
  }

  #isDistributed(folder: string): boolean {
    const { host } = this.survey;
    return foldersUp(folder).some(
      (each) =>
        ['setup.py', 'setup.cfg'].some((name) => host.hasFile(childPath(each, name))) ||
        /^\[(?:build-system|tool\.poetry)\]/m.test(host.readText(childPath(each, 'pyproject.toml')) ?? ''),
    );
  }

  #claimOfPackageAround(folder: string, hasProgram: boolean): Claim | undefined {
    const { host } = this.survey;
    const manifest = foldersUp(folder)
      .map((each) => childPath(each, 'package.json'))
      .find((path) => host.hasFile(path));
    if (manifest === undefined) return hasProgram ? undefined : UNDECLARED;
    const fields = readJson(host, manifest);
    const { exports } = fields;
    if (fields['private'] === true) return undefined;
    if (isObject(exports) && Object.keys(tableAt(exports)).some((key) => key.includes('*') && !key.endsWith('.json')))
      return { life: Life.Possible, why: `a pattern among the exports of ${manifest} may publish it` };
    const isOpen = exports === undefined && ['main', 'module', 'types', 'files'].some((field) => field in fields);
    return isOpen ? { life: Life.Unlikely, why: `${manifest} has no exports, so any file can be imported` } : undefined;
  }

  /** `import * as all` that is passed on, and `import()`, use names that no site shows. */
  #tieWholeModules(uses: FileUses): void {
    const { symbols, info } = uses.file;
    const from = this.units.around(symbols.all[0]);
    for (const { line, uses: names, isOpen, specifier } of symbols.moduleOutline.imports) {
      if (!names.includes('') && !(isOpen && info.family === 'typescript')) continue;
      const why = `its module is used as a whole at ${info.path}:${line}`;
      for (const path of importedAt(uses, line, specifier))
        for (const to of this.#exportsOf(path)) from?.ties.push({ to, life: Life.Possible, why });
    }
    for (const reference of uses.references) {
      if (reference.kind !== 'references' && reference.kind !== 'reads') continue;
      if (this.units.targetOf(reference)?.kind !== 'module') continue;
      const why = `its module is used as a whole at ${info.path}:${reference.line}`;
      for (const to of this.#exportsOf(reference.targetPath)) from?.ties.push({ to, life: Life.Possible, why });
    }
  }

  #exportsOf(path: string, seen = new Set<string>()): Unit[] {
    const { snapshot } = this.survey;
    const file = snapshot.files.get(path);
    if (!file || seen.has(path)) return [];
    seen.add(path);
    const uses = usesIn(snapshot, file);
    const found = file.symbols.all.flatMap((symbol) => {
      const unit = this.units.around(symbol);
      return unit?.symbol === symbol && unit.holder > 0 && !unit.owner && symbol.visibility === 'public' ? unit : [];
    });
    const names = new Set<string>();
    for (const { forwards, line, specifier } of file.symbols.moduleOutline.imports) {
      for (const { from, as } of forwards) names.add(from).add(as);
      if (forwards.some(({ from }) => from === ''))
        found.push(...importedAt(uses, line, specifier).flatMap((next) => this.#exportsOf(next, seen)));
    }
    for (const reference of uses.references) {
      const target = reference.kind === 'binds' ? this.units.targetOf(reference) : undefined;
      const unit = this.units.around(target);
      if (!target || !unit || !(names.has(reference.name) || names.has(target.name))) continue;
      if (target.kind === 'module') found.push(...this.#exportsOf(target.file.path, seen));
      else if (unit.holder > 0) found.push(unit);
      else if (target.kind === 'namespace')
        found.push(...this.#exportsOf(target.file.path).filter(({ symbol }) => symbol.id.startsWith(`${target.id}.`)));
    }
    return found;
  }
}

function importedAt({ references }: FileUses, line: number, specifier: string): string[] {
  return references
    .filter((each) => each.kind === 'imports' && (each.line === line || each.name === specifier))
    .map(({ targetPath }) => targetPath);
}
