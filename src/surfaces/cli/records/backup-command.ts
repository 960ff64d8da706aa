/** `sextant records`: a portable backup. */
import type { Command } from 'commander';
import type { ExportFlags } from '../../../app/backup.js';
import { examples, rootOf } from '../conventions.js';
import { print } from '../output.js';

export function addRecordsCommand(program: Command): void {
  const records = program
    .command('records')
    .summary('Back up and restore memory, reviews, ids and other records')
    .description('Back up and restore all that Sextant cannot rebuild from a repository.')
    .addHelpText('after', examples('sextant records export shop.jsonl.gz', 'sextant records import shop.jsonl.gz'));
  records
    .command('export')
    .description("Write this repository's records as JSON Lines.")
    .argument('[file]', 'compressed if it ends in .gz (default: stdout)')
    .option('--all', 'those of every repository, to be restored at the same paths')
    .option('--force', 'overwrite the file')
    .addHelpText('after', examples('sextant records export --all records.jsonl.gz'))
    .action(async (file: string | undefined, flags: ExportFlags) => {
      const { exportRecords } = await import('../../../app/backup.js');
      console.error(await exportRecords(rootOf(program), file, flags));
    });
  records
    .command('import')
    .description("Add a backup's records to this repository's. If any would have to change, nothing is imported.")
    .argument('<file>', 'a backup, or - for stdin')
    .option('--replace', 'save the present records to a file, and put the backup in their place')
    .addHelpText('after', examples('sextant records import shop.jsonl.gz'))
    .action(async (file: string, flags: { replace?: boolean }) => {
      const { importRecords } = await import('../../../app/backup.js');
      await print(await importRecords(rootOf(program), file, flags));
    });
}
