/** Which files import each package of one lock file or manifest. */
import type { ImportFacts } from '../../../facts/module-outline.js';
import type { IndexedFile } from '../../../graph/file-set.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { folderHolds, folderOf } from '../../../workspace/paths.js';
import type { Dependency } from '../../dependencies/model.js';
import type { ReachEvidence } from '../model.js';
import { comparable, familiesOf, importNamesOf, prefixesOf, type ImportNames } from './import-names.js';

export interface Import {
  readonly file: IndexedFile;
  readonly specifier: string;
}

/** A list such as `requirements/base.txt` lies beside the code that it serves, not above it. */
function folderServedBy(list: string, sources: readonly IndexedFile[]): string {
  const hasSources = (folder: string): boolean => sources.some(({ info }) => folderHolds(folder, info.path));
  let folder = folderOf(list);
  while (folder !== '' && !hasSources(folder)) folder = folderOf(folder);
  return folder;
}

/** Python's `from google import protobuf` names the module only in what it binds. */
function namesIn({ specifier, binds }: ImportFacts): string[] {
  return [specifier, ...binds.map((name) => `${specifier}.${name}`)];
}

export class Importers {
  /** True when the code may import what the graph does not show. */
  readonly hasBlindSpots: boolean;
  readonly #names = new Map<string, ImportNames>();
  /** By import name. Tests come last, so that evidence is from production code where there is any. */
  readonly #imports = new Map<string, Import[]>();
  readonly #nested: readonly Dependency[];

  constructor(
    private readonly snapshot: Snapshot,
    all: readonly Dependency[],
    private readonly ecosystem: string,
    list: string,
  ) {
    const families = familiesOf(ecosystem);
    const sources = snapshot.files
      .all()
      .filter(({ info }) => !info.isVendored && (families.includes(info.family) || families.includes(info.language)));
    const folder = folderServedBy(list, sources);
    const files = sources.filter(({ info }) => folderHolds(folder, info.path));
    const kin = all.filter((each) => each.ecosystem === ecosystem);
    this.#nested = kin.filter(({ file }) => folderOf(file) !== folderOf(list) && folderHolds(folderOf(list), file));
    for (const { name, file } of kin)
      if (file === list) this.#names.set(name, importNamesOf(ecosystem, name, snapshot.status.root, folder));
    for (const { names } of this.#names.values()) for (const name of names) this.#imports.set(name, []);

    const ordered = files.toSorted((a, b) => Number(a.info.isTest) - Number(b.info.isTest));
    for (const file of ordered)
      for (const specifier of this.#specifiersIn(file)) {
        // The longest name owns an import: `redis/v9` is another module than `redis`.
        const owner = prefixesOf(ecosystem, specifier).find((prefix) => this.#imports.has(prefix));
        const isStandard = ecosystem === 'Go' && !/^[^/]*\./.test(specifier);
        this.#imports.get(owner ?? (isStandard ? 'stdlib' : ''))?.push({ file, specifier });
      }
    const choosesAtRunTime = ({ symbols }: IndexedFile): boolean =>
      symbols.moduleOutline.imports.some(({ form, specifier }) => form === 'computed' && !/^f?["'`]\./.test(specifier));
    this.hasBlindSpots =
      files.length === 0 ||
      files.some((file) => file.info.errorLines.length > 0 || choosesAtRunTime(file)) ||
      snapshot.status.unreadKinds.some(({ family }) => families.includes(family));
  }

  of(name: string): Import[] {
    // A project inside this one imports its own copy.
    const elsewhere = this.#nested.filter((each) => each.name === name).map(({ file }) => folderOf(file));
    return (this.#names.get(name)?.names ?? [])
      .flatMap((each) => this.#imports.get(each) ?? [])
      .filter(({ file }) => !elsewhere.some((folder) => folderHolds(folder, file.info.path)));
  }

  knowsNamesOf(name: string): boolean {
    return this.#names.get(name)?.isComplete ?? false;
  }

  evidenceOf({ file: { info, symbols }, specifier }: Import): ReachEvidence {
    const mentions = (line: string): boolean =>
      comparable(this.ecosystem, line.replaceAll('\\', '.')).includes(comparable(this.ecosystem, specifier));
    const line =
      symbols.moduleOutline.imports.find((each) => namesIn(each).includes(specifier))?.line ??
      Math.max(this.snapshot.linesOf(info.path).findIndex(mentions) + 1, 1);
    return { path: info.path, line, text: `imports ${specifier}` };
  }

  #specifiersIn({ links, symbols }: IndexedFile): readonly string[] {
    const specifiers = links.summary().externalImports;
    if (this.ecosystem !== 'PyPI') return specifiers;
    return symbols.moduleOutline.imports.filter(({ specifier }) => specifiers.includes(specifier)).flatMap(namesIn);
  }
}
