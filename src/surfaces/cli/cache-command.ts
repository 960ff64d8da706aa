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

function asText({ folder, worktrees, factsBytes, vectorsBytes, otherVersionsBytes }: CacheContents): string {
  return [
    `cache: ${folder}`,
    `worktrees: ${worktrees.length}`,
    ...worktrees.map(
      ({ root, files, bytes, usedAt }) =>
        `  ${root}  ${counted(files, 'file')}, ${megabytes(bytes)}, used ${new Date(usedAt).toISOString().slice(0, 10)}`,
    ),
    `parsed files, shared by all worktrees: ${megabytes(factsBytes)}`,
    ...(vectorsBytes > 0 ? [`vectors: ${megabytes(vectorsBytes)}`] : []),
    ...(otherVersionsBytes > 0 ? [`other versions of Sextant: ${megabytes(otherVersionsBytes)}`] : []),
  ].join('\n');
}

function asJson({ folder, worktrees, factsBytes, vectorsBytes, otherVersionsBytes }: CacheContents): string {
  return JSON.stringify({
    folder,
    worktrees: worktrees.map(({ usedAt, ...rest }) => ({ ...rest, used_at: new Date(usedAt).toISOString() })),
    facts_bytes: factsBytes,
    vectors_bytes: vectorsBytes,
    other_versions_bytes: otherVersionsBytes,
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
    .description('Show what the index keeps on disk. All of it can be rebuilt.')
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
    .option('--all', 'delete every index, the parsed files that they share, and all vectors')
    .addHelpText('after', examples('sextant cache clear'))
    .action(async ({ all }: { all?: boolean }) => {
      const { clearCache } = await import('../../indexer/cache-folder.js');
      const root = all ? undefined : rootToClear(rootOf(program));
      let freed: number;
      try {
        freed = clearCache(cacheFolder(), root);
      } catch (error) {
        throw new InputError(
          'cache_unwritable',
          `${cacheFolder()} could not be cleared (${errorCodeOf(error)}); check its permissions.`,
        );
      }
      await print(`Freed ${megabytes(freed)}${root === undefined ? '' : ` of ${root}`}.`);
    });
}
