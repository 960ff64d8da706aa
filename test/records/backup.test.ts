import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readBackup, saveBackup } from '../../src/records/backup/files.js';
import { backupOf, restore, rowCountOf } from '../../src/records/backup/transfer.js';
import { LocalStore } from '../../src/records/local-store.js';
import { MIGRATIONS } from '../../src/records/migrations/index.js';
import { SqliteEngine } from '../../src/records/sqlite-engine.js';
import { RecordStore } from '../../src/records/store.js';
import { committed, git } from '../hooks/support.js';
import { askingIn, total } from '../identity/project.js';
import { keptMode, modeOf } from '../support/platform.js';
import { temporaryFolder } from '../support/txtar.js';
import { scratchEnv, sextant } from '../surfaces/built.js';

const VALUES = {
  text: (n: number) => `"é\u2028😀\r\n${n}`,
  integer: (n: number) => -n,
  bytea: (n: number) => Uint8Array.of(0, n, 255),
};

/** Rows in every table of the first `count` migrations. Equal columns make each refer to the others. */
async function filled(count: number) {
  const folder = temporaryFolder();
  const engine = new SqliteEngine(join(folder, 'records.db'));
  const migrations = MIGRATIONS.slice(0, count);
  const tables = new Map<string, object[]>();
  await new RecordStore(engine, migrations).write(async (db) => {
    const described = await db.introspection.getTables();
    for (const table of (await engine.tableNames(db)).filter((name) => name !== 'schema_migrations')) {
      const { columns } = described.find(({ name }) => name === table)!;
      const valueOf = (name, type, n) => (name === 'scope' ? 's' : VALUES[type.toLowerCase()](n));
      tables.set(
        table,
        (table === 'identity_baselines' ? [1] : [2, 1]).map((n) =>
          Object.fromEntries(columns.map(({ name, dataType }) => [name, valueOf(name, dataType, n)])),
        ),
      );
      await db.insertInto(table).values(tables.get(table)).execute();
    }
  });
  await engine.close();
  return { store: storeIn(folder), backup: { schema: migrations.map(({ number }) => number), scope: 's', tables } };
}

function storeIn(folder = temporaryFolder()) {
  const store = new LocalStore(folder);
  onTestFinished(() => store.close());
  return store;
}

test.each(MIGRATIONS.map((_, at) => at + 1))(
  'a store, and a backup, of %i migrations open with every row',
  async (count) => {
    const [{ store, backup }, file, other] = [await filled(count), join(temporaryFolder(), 'b.gz'), storeIn()];
    await saveBackup(backup, file);
    expect(await restore(other, await readBackup(file), 's')).toEqual({ added: rowCountOf(backup), known: 0 });
    for (const { tables } of [await backupOf(store, 's'), await backupOf(other, null)])
      for (const [table, rows] of backup.tables) expect(new Set(tables.get(table))).toEqual(new Set(rows));
  },
);

test('a backup that was saved again is read, and one that is cut, altered or newer imports nothing', async () => {
  const [{ store }, file, other] = [await filled(MIGRATIONS.length), join(temporaryFolder(), 'b.jsonl'), storeIn()];
  const backup = await backupOf(store, 's');
  await saveBackup(backup, file);
  expect(modeOf(file)).toBe(keptMode(0o600));
  await expect(saveBackup(backup, file)).rejects.toThrow('exists');
  const text = readFileSync(file, 'utf8');
  const imported = async (content: string | Buffer) => {
    writeFileSync(file, content);
    return restore(other, await readBackup(file), 'elsewhere');
  };
  await expect(imported(text.slice(0, text.length / 2))).rejects.toThrow('cut short');
  await expect(imported(text.replace(/.*\n$/, ''))).rejects.toThrow('cut short after');
  await expect(imported(text.replace('😀', 'x'))).rejects.toThrow('checksum');
  await expect(imported(text.replace('"schema":[', '"schema":[999,'))).rejects.toThrow('newer release');
  await expect(imported('{"name":"shop"}')).rejects.toThrow('does not begin as');
  await expect(imported(Buffer.of(0x1f, 0x8b, 8, 0))).rejects.toThrow('cannot be read');
  expect(rowCountOf(await backupOf(other, null))).toBe(0);
  const all = rowCountOf(backup);
  expect(await imported(Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}\r\n`, 'utf16le'))).toEqual({
    added: all,
    known: 0,
  });
  expect(await imported(`\uFEFF${text.trimEnd()}`)).toEqual({ added: 0, known: all });
});

test('what was saved in one clone answers the same in another, and a replacement keeps what it replaced', async () => {
  const first = committed(`-- a.ts --\n${total()}-- docs/adr/0001-round.md --\n# 1. Round up\n\nStatus: accepted\n`);
  const [one, root] = [askingIn(first.root), join(temporaryFolder(), 'clone')];
  await one.data('upsert_graph_triples', { triples: [{ subject: 'total', predicate: 'OWNED_BY', object: 'billing' }] });
  const review = { title: 'Tax', summary: 'One point', comments: [{ file: 'a.ts', line: 3, body: 'Name the rate' }] };
  await one.data('submit_review', review);
  await one.data('code_annotate', { symbol: 'total', purpose: 'Adds tax' });
  await one.data('architecture_propose', { title: 'Use cents', body: 'Floats drift.' });
  await one.data('architecture_link', { record: 'ADR-1', symbol: 'total' });
  git(first.root, 'clone', '-q', '.', root);
  const other = askingIn(root);
  const answers = async ({ text }: typeof one) => [
    await text('recall_context', { query: 'who owns total', memory_scope: 'repository' }),
    await text('list_reviews'),
    await text('code_records'),
    await text('architecture_proposals'),
    await text('architecture_get', { id: 'ADR-1' }),
  ];
  const [env, file] = [
    scratchEnv({ SEXTANT_DATA_DIR: process.env.SEXTANT_DATA_DIR! }),
    join(temporaryFolder(), 'b.jsonl'),
  ];
  writeFileSync(file, sextant(first.root, ['records', 'export'], { env }).stdout);
  await other.data('code_annotate', { symbol: 'total', purpose: 'Of the clone' });
  const refused = sextant(root, ['records', 'import', file], { env });
  expect([refused.status, refused.stderr]).toEqual([1, expect.stringContaining('differ in identity_baselines')]);
  expect(await other.text('list_reviews')).not.toContain('Tax');
  expect(
    sextant(root, ['records', 'import', '-', '--replace'], { env, input: readFileSync(file, 'utf8') }).status,
  ).toBe(0);
  const expected = await answers(one);
  expect(expected.join()).toMatch(/billing[^]*Tax[^]*Adds tax[^]*Use cents[^]*a\.ts/);
  expect(await answers(other)).toEqual(expected);
  const kept = readdirSync(env.SEXTANT_DATA_DIR).find((name) => name.startsWith('replaced-'))!;
  expect((await readBackup(join(env.SEXTANT_DATA_DIR, kept))).tables.get('code_records')![0].claims).toContain(
    'Of the clone',
  );
});
