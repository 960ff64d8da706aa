/** `sextant repo`, which keeps the user's list of repositories. */
import type { Command } from 'commander';
import { examples, rootOf, type JsonFlag } from './conventions.js';
import { print } from './output.js';

export function addRepoCommand(program: Command): void {
  const repo = program
    .command('repo')
    .summary('Register repositories, to ask about them from anywhere')
    .description('Keep the list of repositories that --repo, and the argument "repo" of every tool, can name.')
    .addHelpText('after', examples('sextant repo add ~/code/shop', 'sextant callers checkout --repo shop'));

  repo
    .command('add')
    .description('Register a folder, or rename one that is registered. It indexes nothing.')
    .argument('[dir]', 'the folder (default: the enclosing git worktree)')
    .option('--name <name>', "its name (default: from its remote, as owner/name, or else the folder's)")
    .action(async (folder: string | undefined, flags: { name?: string }) => {
      const { addRepository } = await import('../../app/repositories/registration.js');
      const { name, formerName, ...added } = await addRepository(folder ?? rootOf(program), flags.name);
      const change = formerName === undefined ? 'Added' : formerName === name ? 'Kept' : `Renamed ${formerName} to`;
      await print(`${change} ${name}: ${added.folder}`);
    });

  repo
    .command('list')
    .description('Print the registered repositories and their worktrees.')
    .option('--json', 'print the list as JSON')
    .action(async ({ json }: JsonFlag) => {
      const [{ registeredRepositories }, { howToRegister, repositoryRow }, { embeddingStatusOf }] = await Promise.all([
        import('../../app/repositories/registration.js'),
        import('../../toolsets/repos/repository-rows.js'),
        import('../../app/embedding.js'),
      ]);
      const rows = registeredRepositories().map((each) =>
        repositoryRow(each, each.isMissing ? undefined : embeddingStatusOf(each.folder)),
      );
      if (json) await print(JSON.stringify({ repositories: rows.map(({ data }) => data) }));
      else await print(rows.map(({ text }) => text).join('\n') || `None is registered; ${howToRegister()}.`);
    });

  repo
    .command('remove')
    .description('Take a repository off the list. Its files are not touched.')
    .argument('<name|dir>', 'its name, the last part of that, or its folder')
    .action(async (written: string) => {
      const { removeRepository } = await import('../../app/repositories/registration.js');
      const { name, folder } = await removeRepository(written);
      await print(`Removed ${name}: ${folder}`);
    });
}
