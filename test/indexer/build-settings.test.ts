import { expect, test } from 'vitest';
import { importsOf } from '../../src/graph/imports.js';
import { openRepository } from '../change/support.js';

test('an ignored compile_commands.json decides includes from when it is written, and is no change', async () => {
  const repository = await openRepository(`
-- .gitignore --
build/
-- src/main.c --
#include <config.h>
-- one/config.h --
-- two/config.h --
`);
  const commands = (folder: string) =>
    JSON.stringify([{ directory: '/elsewhere/build', file: '../src/main.c', command: `cc -I../${folder} -c main.c` }]);
  const included = () => importsOf(repository.snapshot(), 'src/main.c').map(({ target }) => target.file.path);
  await repository.write({ 'build/log.txt': '' });
  for (const folder of ['two', 'one']) {
    await repository.write({ 'build/compile_commands.json': commands(folder) });
    expect(included()).toEqual([`${folder}/config.h`]);
  }
  expect((await repository.data('get_pr_context')).summary.files).toBe(0);
});
