/** `sextant security`: the report of `security_report`, uncut, for people and CI. */
import { type Command, Option } from 'commander';
import { SEVERITIES } from '../../../analysis/security/model.js';
import { addWhole, examples, rootOf } from '../conventions.js';
import type { SecurityFlags } from './security-run.js';

export function addSecurityCommand(program: Command): void {
  program
    .command('security')
    .summary('Report security findings, also as SARIF')
    .description('Report flaws in the code, secrets and vulnerable dependencies, with no list cut. It uses no network.')
    .argument('[path]', 'only this file or folder')
    .addOption(
      new Option('--format <format>', 'how to print it').choices(['text', 'markdown', 'json', 'sarif']).default('text'),
    )
    .addOption(new Option('--json', 'the same as --format json').conflicts('format'))
    .addOption(new Option('--min-severity <level>', 'the least that is listed (default: medium)').choices(SEVERITIES))
    .addOption(
      new Option('--fail-on <level>', 'exit with 1 if anything this severe is not suppressed').choices(SEVERITIES),
    )
    .option('--import <file>', "another scanner's SARIF file, to include", addWhole)
    .addHelpText(
      'after',
      examples('sextant security --fail-on high', 'sextant security --format sarif > sextant.sarif'),
    )
    .action(async (path: string | undefined, flags: SecurityFlags) =>
      (await import('./security-run.js')).runSecurity(rootOf(program), path, flags),
    );
}
