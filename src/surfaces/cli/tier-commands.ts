/** The commands that serve the compiler tier. Each loads what it needs only when it runs. */
import { type Command, Option } from 'commander';
import { chosenCacheFolder } from '../../app/cache-setting.js';
import { InputError } from '../../workspace/input-error.js';
import { examples, rootOf, type JsonFlag } from './conventions.js';
import { print } from './output.js';
import { importReport } from './reports.js';

export function addTierCommands(program: Command): void {
  program
    .command('trust')
    .summary('Let compilers run in this workspace')
    .description('Let --typed run compilers in this workspace. They can execute its code, so trust only your own.')
    .option('--revoke', 'take the trust back')
    .addOption(new Option('--list', 'print the trusted workspaces').conflicts('revoke'))
    .addHelpText('after', examples('sextant trust --root ~/code/shop', 'sextant trust --list'))
    .action(async ({ revoke, list }: { revoke?: boolean; list?: boolean }) => {
      const { distrust, trust, trustedRoots } = await import('../../app/trust.js');
      if (list) {
        for (const root of trustedRoots()) await print(root);
      } else if (revoke) {
        const { root, wasTrusted } = distrust(rootOf(program));
        await print(wasTrusted ? `${root} is no longer trusted.` : `${root} was not trusted.`);
      } else await print(`${trust(rootOf(program))} is trusted: --typed may run compilers in it.`);
    });

  program
    .command('import')
    .summary('Merge a SCIP index into the graph')
    .description('Merge a SCIP index into the graph. Its edges are typed, and last until their files change.')
    .argument('<file>', 'what a SCIP indexer wrote')
    .option('--json', 'print the summary as JSON')
    .addHelpText('after', examples('sextant import index.scip'))
    .action(async (file: string, { json }: JsonFlag) => {
      if (chosenCacheFolder() === false)
        throw new InputError('bad_setting', 'SEXTANT_CACHE is off, so an import would not be kept; unset it.');
      const { withRepository } = await import('./with-repository.js');
      await withRepository(
        rootOf(program),
        (repository, options) => repository.importScip(file, options),
        (report) => print(json ? JSON.stringify(report) : importReport(report)),
      );
    });
}
