/** The inventory as CycloneDX 1.5. Invariant: it holds no time, serial number or path of the machine. */
import { PackageURL } from 'packageurl-js';
import { comparePaths } from '../../workspace/paths.js';
import type { Licence, LicenceVerdict, LicenceVerdicts } from './licences/index.js';
import type { Dependency, Ecosystem } from './model.js';

const PURL_TYPES: Readonly<Record<Ecosystem, string>> = {
  npm: 'npm',
  PyPI: 'pypi',
  Go: 'golang',
  'crates.io': 'cargo',
  Packagist: 'composer',
  RubyGems: 'gem',
  NuGet: 'nuget',
  Maven: 'maven',
};
const ROOT_REFERENCE = 'repository';

/** Undefined for what is not from a registry: a purl would name the registry's package of that name. */
function purlOf({ ecosystem, name, version, isFromRegistry }: Dependency): string | undefined {
  if (!isFromRegistry) return undefined;
  const cut = name.lastIndexOf(ecosystem === 'Maven' ? ':' : '/');
  const namespace = cut < 0 ? undefined : name.slice(0, cut);
  try {
    return new PackageURL(PURL_TYPES[ecosystem], namespace, name.slice(cut + 1), version).toString();
  } catch {
    // No registry has a package of such a name.
    return undefined;
  }
}

function licencesOf(licence: Licence | undefined): object[] | undefined {
  if (licence?.expression !== undefined) return [{ expression: licence.expression }];
  return licence?.stated === undefined ? undefined : [{ license: { name: licence.stated } }];
}

function sorted(items: Iterable<string>): string[] {
  return [...new Set(items)].sort(comparePaths);
}

/** A package that several lock files hold is one component. */
export function sbomOf({ inventory, own, verdicts }: LicenceVerdicts, name: string, toolVersion: string): object {
  const references = new Map<Dependency, string>();
  const groups = new Map<string, [LicenceVerdict, ...LicenceVerdict[]]>();
  for (const verdict of verdicts) {
    const { dependency } = verdict;
    const reference = purlOf(dependency) ?? `${dependency.file}#${dependency.name}@${dependency.version ?? ''}`;
    references.set(dependency, reference);
    groups.set(reference, [verdict, ...(groups.get(reference) ?? [])]);
  }
  const referencesOf = (dependencies: readonly Dependency[]): string[] =>
    sorted(dependencies.flatMap((dependency) => references.get(dependency) ?? []));
  const ordered = [...groups].sort(([left], [right]) => comparePaths(left, right));
  // An empty list says that a component needs nothing, so it is left out where the lock file has no graph.
  const filesWithGraph = new Set(inventory.dependencies.flatMap(({ file, dependsOn }) => (dependsOn[0] ? file : [])));
  const hasProblems = inventory.problems.length > 0;
  return {
    bomFormat: 'CycloneDX',
    specVersion: '1.5',
    version: 1,
    metadata: {
      lifecycles: [{ phase: 'pre-build' }],
      tools: { components: [{ type: 'application', name: 'sextant', version: toolVersion }] },
      component: { 'bom-ref': ROOT_REFERENCE, type: 'application', name, licenses: licencesOf(own) },
      properties: hasProblems
        ? inventory.problems.map(({ path, reason }) => ({ name: 'sextant:problem', value: `${path} ${reason}` }))
        : undefined,
    },
    components: ordered.map(([reference, group]) => ({
      'bom-ref': reference,
      type: 'library',
      name: group[0].dependency.name,
      version: group[0].dependency.version,
      scope: group.every(({ dependency }) => dependency.isDev) ? 'excluded' : 'required',
      licenses: licencesOf((group.find(({ licence }) => licence?.expression) ?? group[0]).licence),
      purl: purlOf(group[0].dependency),
      properties: sorted(group.map(({ dependency }) => dependency.file)).map((value) => ({
        name: 'sextant:file',
        value,
      })),
    })),
    dependencies: [
      { ref: ROOT_REFERENCE, dependsOn: referencesOf(inventory.dependencies.filter(({ isDirect }) => isDirect)) },
      ...ordered
        .filter(([, group]) => group.some(({ dependency }) => filesWithGraph.has(dependency.file)))
        .map(([ref, group]) => ({
          ref,
          dependsOn: referencesOf(group.flatMap(({ dependency }) => dependency.dependsOn)),
        })),
    ],
    compositions: hasProblems ? [{ aggregate: 'incomplete', dependencies: [ROOT_REFERENCE] }] : undefined,
  };
}
