import { expect, test } from 'vitest';
import { openMemory, statements, triple } from './support.js';

const KEY = `${'gh' + 'p_'}q7Zp2Lk9Xw4Rt8Vb1Nm6Hs3Jd5Fg0Yc7Ue2A`;

test('a password on the line after its name, or of letters alone, does not reach the store', async () => {
  const { save, call } = await openMemory();
  await save(triple('ftp', 'HAS_NOTE', 'password:\n  hunter23'), triple('ftp', 'HAS_PASSWORD', 'swordfish'));
  expect(statements((await call('query_subgraph', { entities: ['ftp'] })).facts).sort()).toEqual([
    'ftp HAS_NOTE password: [redacted]',
    'ftp HAS_PASSWORD [redacted]',
  ]);
});

test('what was redacted stands for no entity, and joins no facts', async () => {
  const { save, call } = await openMemory();
  await save(triple('deploy key', 'OWNED_BY', 'Priya', { subject_aliases: [KEY] }));
  await save(triple('db', 'HAS_PASSWORD', 'hunter22'), triple('mail', 'HAS_PASSWORD', 'hunter23'));
  const { facts } = await call('query_subgraph', { entities: ['db'], depth: 2 });
  expect(statements(facts)).toEqual(['db HAS_PASSWORD [redacted]']);
});
