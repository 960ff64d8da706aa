/** How near a project's own code comes to a vulnerable package. */
import type { Snapshot } from '../../../graph/snapshot.js';
import type { Dependency } from '../../dependencies/model.js';
import type { Vulnerability } from '../model.js';
import type { Affected } from '../record.js';
import { useOfSymbols } from './go-symbols.js';
import { Importers } from './importers.js';

type Reached = Pick<Vulnerability, 'reach' | 'evidence'>;

export class ReachFinder {
  readonly #importers = new Map<string, Importers>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly all: readonly Dependency[],
  ) {}

  /** `roots` are the names of the declared packages that bring it in, and `entries` what the records say of it. */
  of(dependency: Dependency, roots: readonly string[], entries: readonly Affected[]): Reached {
    const { ecosystem, name, file, isDirect } = dependency;
    const importers = this.#importersFor(dependency);
    // Of several installed versions, an import means the declared one.
    const isShadowed = !isDirect && this.all.some((each) => each.isDirect && each.name === name && each.file === file);
    const ofPackage = isShadowed ? [] : importers.of(name);
    const parts = ecosystem === 'Go' ? entries.flatMap((entry) => entry.ecosystem_specific?.imports ?? []) : [];
    for (const { path, symbols } of parts)
      for (const each of ofPackage.filter(({ specifier }) => specifier === path)) {
        const evidence = useOfSymbols(this.snapshot, each.file.info.path, path, symbols);
        if (evidence) return { reach: 'called', evidence };
      }
    const own = ofPackage.find(({ specifier }) => parts.length === 0 || parts.some(({ path }) => path === specifier));
    if (own) return { reach: 'imported', evidence: importers.evidenceOf(own) };

    const others = roots.filter((root) => root !== name);
    const [through] = others.flatMap((root) => importers.of(root));
    if (through) return { reach: 'through_dependency', evidence: importers.evidenceOf(through) };
    // Another package of the same Go module may import the vulnerable one.
    const isSure =
      ofPackage.length === 0 &&
      (isDirect || others.length > 0) &&
      !importers.hasBlindSpots &&
      [name, ...others].every((each) => importers.knowsNamesOf(each));
    return { reach: isSure ? 'not_imported' : 'unknown', evidence: undefined };
  }

  #importersFor({ ecosystem, file }: Dependency): Importers {
    const importers = this.#importers.get(file) ?? new Importers(this.snapshot, this.all, ecosystem, file);
    this.#importers.set(file, importers);
    return importers;
  }
}
