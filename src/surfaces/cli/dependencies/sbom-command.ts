/** `sextant sbom`: the locked dependencies as CycloneDX. */
import { basename } from 'node:path';
import type { Command } from 'commander';
import { VERSION } from '../../../app/version.js';
import { examples, rootOf } from '../conventions.js';
import { print } from '../output.js';

export function addSbomCommand(program: Command): void {
  program
    .command('sbom')
    .summary('Print the dependencies as CycloneDX')
    .description('Print the locked dependencies as CycloneDX 1.5 JSON. What it lacks is named on stderr.')
    .option('--name <name>', "what to call the repository (default: its folder's name)")
    .addHelpText('after', examples('sextant sbom > bom.cdx.json'))
    .action(async ({ name }: { readonly name?: string }) => {
      const [{ withRepository }, { licenceVerdictsOf }, { sbomOf }] = await Promise.all([
        import('../with-repository.js'),
        import('../../../analysis/dependencies/licences/index.js'),
        import('../../../analysis/dependencies/sbom.js'),
      ]);
      await withRepository(
        rootOf(program),
        async (repository, options) => ({
          root: repository.root,
          licences: await repository.inspect(({ project }) => licenceVerdictsOf(project), options),
        }),
        ({ root, licences }) => {
          for (const { path, reason } of licences.inventory.problems) console.error(`sextant: ${path} ${reason}`);
          return print(JSON.stringify(sbomOf(licences, name ?? basename(root), VERSION), undefined, 2));
        },
      );
    });
}
