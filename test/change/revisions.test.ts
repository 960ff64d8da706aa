import { expect, test } from 'vitest';
import { filesOf, openRepository, symbolsOf } from './support.js';

const SHOP = `
-- price.ts --
export function price(count: number) {
  return count * 2;
}
export function tax() {
  return 1;
}
-- cart.ts --
import { price } from './price';
export const total = () => price(1);
-- README.md --
# Shop
`;
const DEARER = 'export function price(count: number, rate = 3) {\n  return count * rate;\n}\n';

test('the current change has staged, unstaged and untracked files', async () => {
  const repository = await openRepository(SHOP);
  await repository.write({ 'price.ts': DEARER });
  repository.git('add', '-A');
  await repository.write({ 'new, one.ts': 'export class Fresh {}\n', 'README.md': null });
  const change = await repository.change();
  expect(filesOf(change)).toEqual(['removed README.md', 'added new, one.ts', 'modified price.ts']);
  expect(symbolsOf(change)).toEqual([
    'added new, one.ts',
    'added new, one.ts#Fresh',
    'signature price.ts#price',
    'removed price.ts#tax',
  ]);
  expect(change.before.linesOf('price.ts')[1]).toBe('  return count * 2;');
  expect(await repository.change()).toBe(change);
});

test('files narrow the change, and one without edits is named', async () => {
  const repository = await openRepository(SHOP);
  await repository.write({ 'price.ts': DEARER, 'README.md': 'x\n' });
  const change = await repository.change({ files: ['price.ts', './cart.ts'] });
  expect(filesOf(change)).toEqual(['named cart.ts', 'modified price.ts']);
  expect(symbolsOf(change)).toContain('changed cart.ts#total');
});

test('base and head compare from their merge base, whatever is checked out', async () => {
  const repository = await openRepository(SHOP);
  repository.git('checkout', '-qb', 'topic');
  await repository.write({ 'price.ts': DEARER });
  repository.commit();
  repository.git('checkout', '-q', 'main');
  await repository.write({ 'later.ts': 'export const later = 1;\n' });
  repository.commit();
  const change = await repository.change({ base: 'main', head: 'topic' });
  expect(symbolsOf(change)).toEqual(['signature price.ts#price', 'removed price.ts#tax']);
  expect(change.isInWorkingTree).toBe(false);
  expect(change.after.files.get('later.ts')).toBeUndefined();
  expect(change.before.files.get('later.ts')).toBeUndefined();
});
