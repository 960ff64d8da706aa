/** What `package.json` files run and offer, traced from built files back to their source. */
import { stringsOf, tableAt } from '../../../languages/common/manifest-values.js';
import { joinPath } from '../../../languages/common/module-paths.js';
import { createEntryPoints } from '../../../languages/typescript/modules/entry-points.js';
import { isCode } from '../../../languages/typescript/modules/files.js';
import { readJson } from '../../../languages/typescript/modules/json.js';
import { createPackages, type Package } from '../../../languages/typescript/modules/packages.js';
import { exportMapOf, targetsOf } from '../../../languages/typescript/modules/specifier-maps.js';
import { createTsconfigReader } from '../../../languages/typescript/modules/tsconfig.js';
import { folderOf } from '../../../workspace/paths.js';
import type { EntryFinder, EntryPoint } from './entry-point.js';

// The first file after a runner. A file that is handed to a linter or a bundler is not run.
const RUN_FILE = /(?:^|[\s;&|(])(?:node|tsx|ts-node|bun|deno|nodemon|vite-node|esno|jiti)\s[^;&|]*/g;
const STARTING_SCRIPTS = new Set(['start', 'serve']);

export const nodePackageEntries: EntryFinder = (host) => {
  const { pick, mainOf } = createEntryPoints(host, createTsconfigReader(host, createPackages(host)));
  return host.filesNamed('package.json').flatMap((manifest) => {
    const fields = readJson(host, manifest);
    const [name] = stringsOf(fields['name']);
    const owner: Package = { folder: folderOf(manifest), name, fields, exports: exportMapOf(fields['exports']) };
    const entries: EntryPoint[] = [];
    const add = (kind: EntryPoint['kind'], why: string, path: string | undefined, isNamesake = false): void => {
      if (path !== undefined) entries.push({ path, kind, why, isNamesake });
    };
    const sourceOf = (targets: readonly string[]): string | undefined => pick(owner, targets, 'javascript');
    const label = name ?? manifest;

    const commands = typeof fields['bin'] === 'string' ? { [label]: fields['bin'] } : tableAt(fields['bin']);
    for (const [command, target] of Object.entries(commands))
      add('program', `bin ${command}`, sourceOf(stringsOf(target)), command === name);
    if (!owner.exports) add('library', `main of ${label}`, mainOf(owner, 'javascript', false));
    for (const subpath of Object.keys(owner.exports ?? {}).filter((key) => !key.includes('*'))) {
      const path = sourceOf(targetsOf(owner.exports ?? {}, subpath, () => true));
      add(subpath === '.' ? 'library' : 'export', `export ${label}${subpath.slice(1)}`, path);
    }
    for (const [script, command] of Object.entries(tableAt(fields['scripts']))) {
      for (const [run] of stringsOf(command).flatMap((text) => [...text.matchAll(RUN_FILE)])) {
        const files = run.split(/[\s"']+/).filter((word) => isCode(word) || host.hasFile(joinPath(owner.folder, word)));
        add(STARTING_SCRIPTS.has(script) ? 'program' : 'script', `script ${script}`, sourceOf(files.slice(0, 1)));
      }
    }
    return entries;
  });
};
