import { expect, test } from 'vitest';
import { placesOf } from '../support/ask.js';
import { openRepository } from './support.js';

test('renaming a definition and not its prototype breaks the calls', async () => {
  const repository = await openRepository(`
-- ring.h --
int push(int item);
-- ring.c --
#include "ring.h"
int push(int item) { return item; }
-- main.c --
#include "ring.h"
int main(void) { return push(1); }
`);
  await repository.write({ 'ring.c': '#include "ring.h"\nint enqueue(int item) { return item; }\n' });
  expect(placesOf((await repository.data('get_pr_context')).broken)).toEqual(['main.c:2']);
});
