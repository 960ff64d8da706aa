/** Reads the `files` of a request, each a file or a folder, of the workspace or of the change. */
import type { Project } from '../../indexer/derived/project.js';
import { InputError } from '../../workspace/input-error.js';
import { nearestName } from '../../workspace/nearest-name.js';
import { baseNameOf, isWithin, toWorkspacePath } from '../../workspace/paths.js';

function unknownFile(given: string, path: string, known: readonly string[]): InputError {
  const nearest = known.find((each) => baseNameOf(each) === baseNameOf(path)) ?? nearestName(path, known);
  const remedy = nearest
    ? `did you mean "${nearest}"?`
    : 'give a path relative to the root, of a file that is not ignored.';
  return new InputError(
    'unknown_file',
    `"${given.slice(0, 200)}" is in neither the workspace nor the change; ${remedy}`,
  );
}

/** Workspace paths. An item that is no path is taken for several, written with commas or spaces between them. */
export function listedPlaces(project: Project, files: readonly string[], changed: readonly string[]): string[] {
  const known = [...changed, ...project.view().entries.keys()];
  const knownFiles = new Set(known);
  const placeOf = (given: string): string => toWorkspacePath(project.root, given);
  const exists = (place: string): boolean => knownFiles.has(place) || known.some((path) => isWithin(path, place));
  return files.flatMap((given) => {
    const readings = [[given], given.split(',').map((item) => item.trim()), given.split(/[\s,[\]"']+/)].map((items) =>
      items.filter((item) => item.trim() !== ''),
    );
    const items = readings.find((reading) => reading.every((item) => exists(placeOf(item))));
    if (items) return items.map(placeOf);
    const [missing = given] =
      readings
        .find((reading) => reading.some((item) => exists(placeOf(item))))
        ?.filter((item) => !exists(placeOf(item))) ?? [];
    throw unknownFile(missing, placeOf(missing), known);
  });
}
