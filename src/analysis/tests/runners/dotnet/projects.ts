/** The project and the solution that a file is built in. */
import { baseNameOf, childOf, foldersAbove } from '../../../../workspace/paths.js';
import type { Checkout } from '../../checkout.js';

export function projectOf(checkout: Checkout, path: string): string | undefined {
  for (const folder of foldersAbove(path)) {
    const name = checkout.namesIn(folder).find((each) => each.endsWith('.csproj'));
    if (name !== undefined) return childOf(folder, name);
  }
  return undefined;
}

/** The nearest that lists the project. */
export function solutionOf(checkout: Checkout, project: string): string | undefined {
  const lists = (text: string): boolean =>
    ['"', '/', '\\'].some((before) => text.includes(before + baseNameOf(project)));
  for (const folder of foldersAbove(project)) {
    const name = checkout.namesIn(folder).find((each) => /\.slnx?$/.test(each) && lists(checkout.text(folder, each)));
    if (name !== undefined) return childOf(folder, name);
  }
  return undefined;
}

/** The SDK reads `global.json` from the working folder upwards, so a command runs where the nearest one is. */
export function workingFolderOf(checkout: Checkout, path: string): string {
  return foldersAbove(path).find((folder) => checkout.has(folder, 'global.json')) ?? '';
}
