/** `sextant ui` and `sextant map`. */
import type { Command } from 'commander';
import { examples, portNumber, rootOf } from '../conventions.js';
import { print } from '../output.js';

export function addDashboardCommands(program: Command): void {
  program
    .command('ui')
    .summary('Open the dashboard')
    .description('Serve the dashboard on this machine and open it in a browser, until interrupted.')
    .option('--port <n>', 'the port, or 0 for any free one (default: 4546 if it is free)', portNumber)
    .option('--no-open', 'only print the link')
    .addHelpText('after', examples('sextant ui'))
    .action(async (flags: { readonly port?: number; readonly open: boolean }) => {
      const { runUi } = await import('../../http/dashboard/run.js');
      await runUi({ ...flags, root: rootOf(program) }, ({ link }) => print(`The dashboard is at ${link}`));
      process.exit(0);
    });
  program
    .command('map [file]')
    .summary('Write the map as one HTML file')
    .description(
      'Write the map of folders, files and symbols as one HTML file that needs no server, and print its path. ' +
        "Without a file it goes in Sextant's cache folder.",
    )
    .addHelpText('after', examples('sextant map', 'sextant map docs/map.html'))
    .action(async (file: string | undefined) => (await import('./write-map.js')).writeMap(rootOf(program), file));
}
