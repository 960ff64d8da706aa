/** The modules of a Python distribution, whose names need not be like its own. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../../../workspace/source-text.js';
import { canonicalName } from '../packages.js';

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** From the list of files that an installer left in the folder's virtual environment. Empty without one. */
export function installedModules(root: string, folder: string, name: string): string[] {
  const sites = ['.venv', 'venv'].flatMap((environment) => [
    join(folder, environment, 'Lib/site-packages'),
    ...namesIn(join(root, folder, environment, 'lib')).map((python) =>
      join(folder, environment, 'lib', python, 'site-packages'),
    ),
  ]);
  for (const site of sites) {
    const info = namesIn(join(root, site)).find(
      (each) => canonicalName('PyPI', /^(.+)-[^-]+\.dist-info$/.exec(each)?.[1] ?? '') === name,
    );
    if (info === undefined) continue;
    // Every module counts, and no bare folder: distributions share a namespace such as `google`.
    const files = (readText(root, join(site, info, 'RECORD')) ?? '').matchAll(
      /^([\w/]+)\.(?:[\w-]+\.)?(?:py|so|pyd),/gm,
    );
    return [...files].map(([, path = '']) => path.replace(/\/__init__$/, '').replaceAll('/', '.'));
  }
  return [];
}
