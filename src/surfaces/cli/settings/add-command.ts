/** `sextant add`: the optional packages. */
import type { Command } from 'commander';
import { remedyFor } from '../../../app/wording.js';
import { InputError } from '../../../workspace/input-error.js';
import { examples } from '../conventions.js';
import { print } from '../output.js';

async function add(written: readonly string[], { remove }: { readonly remove?: boolean }): Promise<void> {
  const [{ EXTRAS, findExtra, isExtraName }, { installExtra, removeExtra }] = await Promise.all([
    import('../../../toolchain/extras/extras.js'),
    import('../../../toolchain/extras/install.js'),
  ]);
  const all = Object.keys(EXTRAS).filter(isExtraName);
  const unknown = written.find((name) => !isExtraName(name));
  if (unknown !== undefined)
    throw new InputError('invalid_argument', `There is no extra "${unknown}"; ${remedyFor(unknown, all)}`);
  if (written.length === 0)
    return print(
      all.map((name) => `${name}  ${EXTRAS[name].purpose}${findExtra(name) ? '  [installed]' : ''}`).join('\n'),
    );
  for (const name of written.filter(isExtraName)) {
    if (remove) await print(removeExtra(name) ? `Removed ${name}.` : `${name} had not been added.`);
    else await print((await installExtra(name)) ? `Added ${name}.` : `${name} is there already.`);
  }
}

export function addAddCommand(program: Command): void {
  program
    .command('add')
    .summary('List or install optional packages')
    .description('Install optional packages with npm, into the cache folder. Without a name, list them.')
    .argument('[names...]', 'as the list gives them')
    .option('--remove', 'delete them instead')
    .addHelpText('after', examples('sextant add', 'sextant add onnx'))
    .action(add);
}
