import { join } from 'node:path';

declare const SEXTANT_BUILD_ID: string | undefined;

/**
 * A hash of the code that produces the index, set by the build. Nobody has to remember to raise a version:
 * any change to an extractor or the linker gives the cache a new folder.
 */
export const BUILD_ID: string = typeof SEXTANT_BUILD_ID === 'string' ? SEXTANT_BUILD_ID : 'source';

export function currentBuildFolder(cacheFolder: string): string {
  return join(cacheFolder, `index-${BUILD_ID}`);
}
