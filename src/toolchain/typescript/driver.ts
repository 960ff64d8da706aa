/** TypeScript 7. Its API is loaded in a helper process, where a crash or a long synchronous call harms nothing. */
import { join } from 'node:path';
import type { CompilerFinder } from '../compiler.js';
import { npmPackages } from '../installed.js';
import { askHelper } from '../program.js';

export interface HelperRequest {
  readonly packageFolder: string;
  readonly root: string;
  readonly sources: readonly string[];
}

/** Before 7.1 the API was another one, and a later major version may change it again. */
function hasKnownApi(version: string): boolean {
  return /^7\.[1-9]/.test(version);
}

export const findTypeScript: CompilerFinder = (places) => {
  const found = npmPackages('typescript', 'tsc', places).find(({ version }) => hasKnownApi(version));
  if (!found) return { missing: 'TypeScript 7.1 or later was not found; run `npm install --global typescript@7`.' };
  return {
    name: `TypeScript ${found.version}`,
    answer(job) {
      const { root, sources } = job;
      const launch = { command: process.execPath, args: [join(places.distFolder, 'typescript-helper.js')], cwd: root };
      return askHelper(launch, { packageFolder: found.folder, root, sources } satisfies HelperRequest, job);
    },
  };
};
