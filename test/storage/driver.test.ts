import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/txtar.js';
import { cacheScript } from './other-process.js';

// In a process of its own, since a process loads the driver only once.
test('the driver loads without a report of the process, and others can still ask for one', () => {
  const folder = temporaryFolder();
  const script = cacheScript(
    folder,
    `let reports = 0;
    const { getReport } = process.report;
    const counting = () => (reports++, getReport.call(process.report));
    process.report.getReport = counting;
    const cache = new CacheDatabase(process.argv[2], { schemaVersion: 1, schema: 'CREATE TABLE items (key)' });
    const row = cache.attempt('read', (database) => database.get('SELECT 7'));
    console.log(JSON.stringify({ row, reports, isRestored: process.report.getReport === counting }));`,
  );
  const output = execFileSync(process.execPath, [...script, join(folder, 'cache.db')], { encoding: 'utf8' });
  expect(JSON.parse(output)).toEqual({ row: [7], reports: 0, isRestored: true });
});
