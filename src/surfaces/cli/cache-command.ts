/** `sextant cache`: what the index keeps on disk. */
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { counted } from '../../app/wording.js';
import type { CacheContents } from '../../indexer/cache-folder.js';
import { cacheFolder } from '../../storage/folders.js';
import { InputError } from '../../workspace/input-error.js';
import { resolveRoot } from '../../workspace/root.js';
import { errorCodeOf } from '../../workspace/system-error.js';
import { examples, rootOf, type JsonFlag } from './conventions.js';
import { print } from './output.js';

function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Each is left out of the text while it is empty. */
const FURTHER_PARTS = [
  ['vectorsBytes', 'vectors_bytes', 'vectors'],
  ['mapsBytes', 'maps_bytes', 'maps'],
  ['advisoriesBytes', 'advisories_bytes', 'advisories'],
  ['downloadsBytes', 'downloads_bytes', 'models and optional packages'],
  ['otherVersionsBytes', 'other_versions_bytes', 'other versions of Sextant'],
] as const;

function asText(contents: CacheContents): string {
  const { folder, worktrees, factsBytes } = contents;
  return [
    `cache: ${folder}`,
    `worktrees: ${worktrees.length}`,
    ...worktrees.map(
      ({ root, files, bytes, usedAt }) =>
        `  ${root}  ${counted(files, 'file')}, ${megabytes(bytes)}, used ${new Date(usedAt).toISOString().slice(0, 10)}`,
    ),
    `parsed files, shared by all worktrees: ${megabytes(factsBytes)}`,
    ...FURTHER_PARTS.flatMap(([key, , label]) => (contents[key] > 0 ? `${label}: ${megabytes(contents[key])}` : [])),
  ].join('\n');
}

function asJson(contents: CacheContents): string {
  const { folder, worktrees, factsBytes } = contents;
  return JSON.stringify({
    folder,
    worktrees: worktrees.map(({ usedAt, ...rest }) => ({ ...rest, used_at: new Date(usedAt).toISOString() })),
    facts_bytes: factsBytes,
    ...Object.fromEntries(FURTHER_PARTS.map(([key, name]) => [name, contents[key]])),
  });
}

/** A worktree that has been deleted can still be cleared. */
function rootToClear(written: string | undefined): string {
  try {
    return resolveRoot(written, process.cwd());
  } catch (error) {
    if (written) return resolve(written);
    throw error;
  }
}

export function addCacheCommand(program: Command): void {
  const cache = program
    .command('cache')
    .summary('Show or clear what the index keeps on disk')
    .description('Show what the index keeps on disk. All of it can be rebuilt or fetched again.')
    .option('--json', 'print it as JSON')
    .allowExcessArguments(false)
    .addHelpText('after', examples('sextant cache', 'sextant cache clear --all'))
    .action(async ({ json }: JsonFlag) => {
      const { describeCache } = await import('../../indexer/cache-folder.js');
      await print((json ? asJson : asText)(describeCache(cacheFolder())));
    });
  cache
    .command('clear')
    .description("Delete this worktree's index. The next question rebuilds it.")
    .option('--all', 'delete every index, the parsed files that they share, all vectors and maps')
    .option('--advisories', 'delete the advisories; without --all, nothing else')
    .addHelpText('after', examples('sextant cache clear'))
    .action(async ({ all, advisories }: { all?: boolean; advisories?: boolean }) => {
      const { clearAdvisories, clearCache } = await import('../../indexer/cache-folder.js');
      const root = all || advisories ? undefined : rootToClear(rootOf(program));
      let freed = 0;
      try {
        if (advisories) freed += clearAdvisories(cacheFolder());
        if (all || !advisories) freed += clearCache(cacheFolder(), root);
      } catch (error) {
        throw new InputError(
          'cache_unwritable',
          `${cacheFolder()} could not be cleared (${errorCodeOf(error)}); check its permissions${process.platform === 'win32' ? ', and stop the servers that use it' : ''}.`,
        );
      }
      await print(`Freed ${megabytes(freed)}${root === undefined ? '' : ` of ${root}`}.`);
    });
}
