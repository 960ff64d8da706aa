/** The licences of a repository and its dependencies. Invariant: they are read from the disk, never from a network. */
import type { Project } from '../../../indexer/derived/project.js';
import { createDisk, InstallFolders } from '../../../indexer/installed.js';
import { foldersUp, pathBelow } from '../../../languages/common/module-paths.js';
import { folderOf } from '../../../workspace/paths.js';
import { memoized } from '../../modules/workspace-host.js';
import { tenantOf } from '../../tenant.js';
import { inventoryOf } from '../inventory.js';
import type { Dependency, Inventory } from '../model.js';
import { createInstalledFinder } from './installed.js';
import { firstLicence, licenceInFolder, statedLicence, type Licence, type ManifestName } from './statements.js';
import { judge, type Judgement } from './verdicts.js';

export type { Licence } from './statements.js';
export { VERDICTS, type Verdict } from './verdicts.js';

export interface LicenceVerdict extends Judgement {
  readonly dependency: Dependency;
  /** Undefined where nothing on the disk states one. */
  readonly licence: Licence | undefined;
  /** What it was judged against: the licence of the lock file's folder, or of the nearest above that has one. */
  readonly own: Licence | undefined;
}

export interface LicenceVerdicts {
  readonly inventory: Inventory;
  /** The root's. */
  readonly own: Licence | undefined;
  /** One for each dependency, in the inventory's order. */
  readonly verdicts: readonly LicenceVerdict[];
}

const MANIFESTS: readonly ManifestName[] = ['package.json', 'pyproject.toml', 'Cargo.toml', 'composer.json'];

function whyUnknown({ version }: Dependency, licence: Licence | undefined): string {
  if (licence) return `its licence ${licence.stated === undefined ? 'text' : `"${licence.stated}"`} is not recognised`;
  return version === undefined ? 'no version is locked' : 'no licence in the lock file or in an installed copy';
}

/** Installing changes no file of the repository, so what is installed is looked at on every call. */
export async function licenceVerdictsOf(project: Project, given?: Inventory): Promise<LicenceVerdicts> {
  const inventory = given ?? (await inventoryOf(project));
  const ignore = (): undefined => undefined;
  const place = { root: project.root, isConfined: tenantOf(project) !== undefined };
  const disk = createDisk(place, new InstallFolders(), ignore, ignore);
  const shortened = (licence: Licence | undefined): Licence | undefined => {
    if (!licence) return undefined;
    const inHome = pathBelow(disk.home, licence.source);
    const source = pathBelow(disk.root, licence.source) ?? (inHome === undefined ? licence.source : `~/${inHome}`);
    return { ...licence, source };
  };
  const statedIn = memoized((folder) =>
    shortened(licenceInFolder(disk, folder === '' ? disk.root : `${disk.root}/${folder}`, MANIFESTS)),
  );
  const ownOf = memoized((folder) => foldersUp(folder).map(statedIn).find(Boolean));
  const findInstalled = createInstalledFinder(disk);

  const verdicts = inventory.dependencies.map((dependency): LicenceVerdict => {
    const licence = firstLicence([
      () => statedLicence([dependency.license ?? ''], dependency.file),
      () => shortened(findInstalled(dependency)),
    ]);
    const own = ownOf(folderOf(dependency.file));
    const judgement: Judgement =
      licence?.expression === undefined
        ? { verdict: 'unknown', reason: whyUnknown(dependency, licence) }
        : judge(licence.expression, own?.expression, dependency.isDev);
    return { dependency, licence, own, ...judgement };
  });
  return { inventory, own: ownOf(''), verdicts };
}
