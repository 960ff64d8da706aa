import { expect, test } from 'vitest';
import { unpack } from '../support/txtar.js';
import { scratchEnv } from '../surfaces/built.js';
import { command, sessionIn, SHOP } from './shop.js';

test('with no model the searches go by words, and say so', async () => {
  const { text, data, files } = sessionIn(unpack(SHOP), scratchEnv());
  const query = 'add the sales tax to an invoice';
  expect(await text('search_codebase', { query, top_k: 1 })).toMatch(
    /^1 match\nsrc\/billing\.ts:1-4  invoiceTotal  \(0\.\d\d\)\n {2}\/\*\* Adds[^]*ranked by words alone, since no embedding model is set; `sextant config embedding/,
  );
  expect((await data('search_codebase', { query, mode: 'vector' })).ranked_by).toBe('lexical');
  expect(await files({ query })).toEqual(['src/billing.ts', 'test/billing.test.ts']);
  expect((await files({ query: 'tests for the invoice total' }))[0]).toBe('test/billing.test.ts');
  expect(await files({ query, file_filter: 'test/' })).toEqual(['test/billing.test.ts']);
  expect(await files({ query: 'invoice date of a weekend', min_score: '0.7' })).toEqual(['src/calendar.ts']);
  expect(
    (await files({ code: 'def shrink(source, width):\n  return source.resize(width)' }, 'find_similar_code'))[0],
  ).toBe('src/media/images.go');
  expect(await text('search_codebase', { query, file_filter: '*.ts' })).toContain('no searched path contains "*.ts"');
  expect(await text('search_codebase', { query: 'zebra' })).toContain('no chunk has a word of the query');
  await expect(text('search_codebase', { query: ' ' })).rejects.toThrow('"query" is empty');
  await expect(text('search_codebase', { query, min_score: 70 })).rejects.toThrow('a number from 0 to 1');
});

test('several repositories are ranked together, and only those that the caller may see', async () => {
  const [env, shop, stranger] = [scratchEnv(), unpack(SHOP), unpack(SHOP)];
  const ledger = unpack('-- tax.py --\ndef sales_tax(invoice):\n    return invoice.price\n');
  await command(shop, env, 'repo', 'add', ledger, '--name', 'acme/ledger');
  const { data, files, text } = sessionIn(shop, env);
  const query = 'sales tax of an invoice';
  const { items } = await data('multi_repo_search', { query });
  expect(items.map(({ repo, file }: Record<string, string>) => `${repo} ${file}`).sort()).toEqual([
    `${shop} src/billing.ts`,
    `${shop} test/billing.test.ts`,
    'acme/ledger tax.py',
  ]);
  expect(await files({ query })).not.toContain('tax.py');
  expect(await files({ query, repo_ids: ['ledger'] })).toEqual(['tax.py']);
  expect((await data('list_indexed_files', { repo_id: 'ledger' })).files).toEqual([{ file: 'tax.py', chunks: 1 }]);
  expect(await text('get_file_chunks', { repo_id: 'ledger', filename: 'tax.py' })).toContain('def sales_tax');
  await expect(files({ query, repo_ids: [stranger] })).rejects.toThrow('neither a repository that can be read');
  expect(await command(shop, env, 'embed')).toContain('No embedding model is set');
});
