/** `sextant advisories`: gets the data that vulnerable dependencies are found by. */
import type { Command } from 'commander';
import { examples, rootOf, type JsonFlag } from '../conventions.js';

export function addAdvisoriesCommand(program: Command): void {
  const advisories = program
    .command('advisories')
    .summary('Get advisories for the dependencies from OSV')
    .description('Get the advisories that security_report checks dependencies against. Nothing else fetches them.')
    .addHelpText('after', examples('sextant advisories update', 'sextant advisories import all.zip'));
  advisories
    .command('update')
    .description('Ask OSV about this repository. Only the ecosystem, name and version of registry packages are sent.')
    .option('--dry-run', 'list what would be sent, and send nothing')
    .option('--json', 'print it as JSON')
    .addHelpText('after', examples('sextant advisories update', 'sextant advisories update --dry-run'))
    .action(async (flags: JsonFlag & { dryRun?: boolean }) =>
      (await import('./actions.js')).update(rootOf(program), flags),
    );
  advisories
    .command('import')
    .argument('<zip-or-folder>', "an OSV dump: an ecosystem's all.zip, or a folder of such files or of records")
    .description('Take in an offline dump, for all repositories. It replaces the last one of the same ecosystems.')
    .option('--json', 'print it as JSON')
    .addHelpText('after', examples('sextant advisories import ~/Downloads/all.zip'))
    .action(async (path: string, flags: JsonFlag) => (await import('./actions.js')).importFrom(path, flags));
}
