/** From a symbol as someone writes it to what had that name at git HEAD. */
import { moduleStemOf } from '../analysis/broken/lost-imports.js';
import type { Removal } from '../analysis/broken/removals.js';
import { supertypesOf } from '../graph/hierarchy.js';
import type { CodeSymbol } from '../graph/model.js';
import type { Snapshot } from '../graph/snapshot.js';
import { isWithin } from '../workspace/paths.js';
import { workspacePathOf } from './file-lookup.js';
import { distanceOf, endsWith, readingsOf, segmentsOf } from './spelling.js';
import { FILE_AND_NAME, SOURCE_EXTENSION } from './symbol-lookup.js';

export function isAt(snapshot: Snapshot, path: string, written: string): boolean {
  const wanted = workspacePathOf(snapshot, written);
  return isWithin(path, wanted) || (!snapshot.files.get(wanted) && path.endsWith(`/${wanted}`));
}

/** Splits an id or a `file:name`. */
export function placeAndName(written: string): { place: string | undefined; name: string } {
  const [, place = '', name = ''] = FILE_AND_NAME.exec(written) ?? [];
  const isPlaced = SOURCE_EXTENSION.test(place) || /^[^()]*[/\\][^()]*$/.test(place);
  return isPlaced ? { place, name: name.replace(/~\d+$/, '') } : { place: undefined, name: written };
}

function isInheritedBy(snapshot: Snapshot, former: CodeSymbol, qualifier: string): boolean {
  return snapshot
    .symbolsNamed(segmentsOf(qualifier).at(-1) ?? '')
    .flatMap((type) => supertypesOf(snapshot, type))
    .some(({ symbol }) => symbol.qualifiedName === former.container && symbol.file.path === former.file.path);
}

function isFileNamed(snapshot: Snapshot, { file: { path } }: CodeSymbol, written: string): boolean {
  if (SOURCE_EXTENSION.test(written)) return isAt(snapshot, path, written);
  return segmentsOf(written).length > 0 && endsWith(segmentsOf(moduleStemOf(path)), segmentsOf(written));
}

export function removalsNamed(snapshot: Snapshot, removals: readonly Removal[], written: string): Removal[] {
  if (removals.length === 0) return [];
  const { place, name: dotted } = placeAndName(written);
  const inPlace = removals.filter(({ former }) => place === undefined || isAt(snapshot, former.file.path, place));
  for (const { name, qualifier } of readingsOf(dotted)) {
    const named = inPlace.filter(({ former }) => former.name === name && former.kind !== 'module');
    const own = named.filter(({ former }) => distanceOf(snapshot, former, qualifier) !== undefined);
    // Within one file, a bare name is the full name of what is declared at the top.
    const exact = place === undefined ? [] : own.filter(({ former }) => former.qualifiedName === dotted);
    const inherited = own.length > 0 ? [] : named.filter(({ former }) => isInheritedBy(snapshot, former, qualifier));
    const found = [exact, own, inherited].find((each) => each.length > 0);
    if (found) return found;
  }
  if (place !== undefined) return [];
  return removals.filter(({ former }) => former.kind === 'module' && isFileNamed(snapshot, former, written));
}
