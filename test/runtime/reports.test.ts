/** Where reports are looked for, and what comes of bad ones. */
import { mkdirSync, readdirSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readJunit } from '../../src/analysis/runtime/formats/junit.js';
import { findReports, packagesAround } from '../../src/analysis/runtime/places.js';
import { makeLink } from '../support/platform.js';
import { temporaryFolder } from '../support/txtar.js';
import { FAILURE, junit, measuredProject, sample } from './support.js';

const GO = sample('go.txtar');

describe('the usual places', () => {
  test('are in the root and in packages, ignored by git or not', async () => {
    const reports = ['cover.out', 'coverage/lcov.info', 'reports/junit/a.xml', 'test-results/b.xml', 'web/junit.xml'];
    const decoys = ['pom.xml', 'coverage/clover.xml', 'web/src/junit.xml', 'web/fixtures/lcov.info'];
    const files = [...reports, ...decoys, 'web/package.json', 'web/src/a.js'].map((path) => `-- ${path} --\n{}\n`);
    const { project } = await measuredProject(`-- .gitignore --\ncoverage\n*.out\n${files.join('')}`);
    const found = (path: string) =>
      findReports(project, packagesAround(project, [path])).reports.map((each) => each.path);
    expect(found('web/src/a.js')).toEqual(reports);
    expect(found('main.js')).toEqual(reports.slice(0, -1));
  });

  test('with no report, the answer says nothing and no store is opened', async () => {
    const { text, dataFolder, show } = await measuredProject(GO);
    writeFileSync(join(dataFolder, 'records.db'), 'opening this would give a note');
    expect(await text('get_symbol_context', { symbol: 'One' })).not.toMatch(/measured|note:/);
    expect(await show()).toMatchObject({ reports: [], notes: [expect.stringContaining('records')] });
  });

  test('coverage alone is not recorded', async () => {
    const { write, coverage, dataFolder } = await measuredProject(GO);
    await write('cover.out', sample('go.profile'));
    expect(await coverage('One')).toContain('100%');
    expect(readdirSync(dataFolder)).toEqual([]);
  });

  test('a link is followed within the root, and never out of it', async () => {
    const { root, write, about } = await measuredProject(GO);
    const outside = temporaryFolder();
    writeFileSync(join(outside, 'cover.out'), sample('go.profile'));
    makeLink(outside, join(root, 'coverage'));
    makeLink(join(outside, 'cover.out'), join(root, 'cover.out'));
    const { measured, notes } = await about('One');
    expect([measured, notes]).toEqual([undefined, ['1 report not used: cover.out is a link out of the root']]);
    await write('out/profile', sample('go.profile'));
    makeLink('out/profile', join(root, 'coverage.out'));
    expect((await about('One')).measured).toMatchObject({ report: 'coverage.out' });
  });

  test("only a package's newest 20 are read", async () => {
    const { write, show } = await measuredProject(GO);
    for (let run = 0; run < 22; run++)
      await write(`junit-${run}.xml`, junit(['cart', 'TestOne', run < 2 ? FAILURE : '']));
    expect(await show()).toMatchObject({
      flaky_tests: [],
      notes: [expect.stringContaining('2 older reports not read')],
    });
  });

  test("another tool's file with a common name is passed over, unless it is given", async () => {
    const { write, show } = await measuredProject(GO);
    await write('report.xml', '<?xml version="1.0"?>\n<!-- <testsuite> -->\n<checkstyle/>');
    await write('coverage.txt', 'TOTAL 75%');
    expect(await show()).toMatchObject({ reports: [], notes: [] });
    await expect(show({ junit: ['report.xml'] })).rejects.toThrow('report.xml is not JUnit XML');
  });
});

describe('a malformed report', () => {
  test.each([
    ['lcov.info', '', 'is empty'],
    ['lcov.info', 'SF:a.js\nDA:1,1\n', 'is not valid LCOV: it ends without end_of_record'],
    ['lcov.info', 'SF:a.js\nDA:one,1\nend_of_record', 'is not valid LCOV: line 2 is a DA record without its numbers'],
    ['lcov.info', 'TN:\nDA:1,1\nend_of_record', 'is not valid LCOV: line 2 has no SF record before it'],
    ['lcov.info', '{"total": 1}', 'is neither LCOV'],
    ['lcov.info', '\0\0\0\x01\x02', 'cannot be read as text'],
    ['coverage.out', 'mode: set\na.go:1.1,2.2 1', 'is not a valid Go cover profile: line 2'],
    ['junit.xml', sample('jest.xml').slice(0, 400), 'is not well-formed XML: it does not end by closing its root'],
    [
      'junit.xml',
      '<testsuite>\n<testcase></failure>\n</testsuite>',
      'is not well-formed XML: line 2 has a misplaced tag',
    ],
    ['junit.xml', 'ok  example.com/shop', 'is not well-formed XML: line 1 has stray text'],
    ['junit.xml', '<html></html>', 'is not JUnit XML'],
  ])('%s, case %#, costs a note where it is found and an error where it is asked for', async (path, content, cause) => {
    const { write, about, show } = await measuredProject(GO);
    await write('cover.out', sample('go.profile'));
    await write(path, content);
    const { measured, notes } = await about('One');
    expect(measured.percent).toBe(100);
    expect(notes).toEqual([expect.stringContaining(`${path} ${cause}`)]);
    await expect(show()).rejects.toThrow(`${path} ${cause}`);
    const given = path.endsWith('.xml') ? { junit: [path] } : { coverage: [path] };
    await expect(show(given)).rejects.toMatchObject({ code: 'bad_report' });
    expect((await show({ coverage: ['cover.out'] })).functions_measured).toBe(5);
  });

  test('one that is missing, a folder or too large', async () => {
    const { root, write, show } = await measuredProject(GO);
    await expect(show({ coverage: ['gone.out'] })).rejects.toThrow('gone.out does not exist');
    mkdirSync(join(root, 'out'));
    await expect(show({ junit: ['out'] })).rejects.toThrow('out is not a regular file');
    await write('cover.out', 'mode: set\n');
    truncateSync(join(root, 'cover.out'), 65 * 2 ** 20);
    await expect(show()).rejects.toThrow('cover.out is larger than 64 MiB');
  });
});

describe('entities', () => {
  test('only those that XML itself defines are replaced', () => {
    const declared = '<!DOCTYPE testsuite [<!ENTITY a "expanded">]>';
    const { cases } = readJunit(`${declared}<testsuite><testcase name="&a; &amp;lt; &#x3C;&#233;"/></testsuite>`);
    expect(cases.map(({ name }) => name)).toEqual(['&a; &lt; <\u00E9']);
  });

  test('an external one stays as it is written', () => {
    const text = '<!DOCTYPE testsuite [<!ENTITY a SYSTEM "names.txt">]><testsuite><testcase name="&a;"/></testsuite>';
    expect(readJunit(text).cases).toMatchObject([{ name: '&a;' }]);
  });
});

test("what looks like a tag in a test's output, a comment or an attribute is none", () => {
  const inside = `<system-out><![CDATA[<failure/>]]></system-out><!-- <error/> -->`;
  const text = `<j:testsuite><testcase name = 'a > "b" />' >${inside}</testcase><testcase name="c"/></j:testsuite>`;
  expect(readJunit(text).cases).toMatchObject([{ name: 'a > "b" />', outcome: 'passed' }, { name: 'c' }]);
});

test('suites that are nested without end are refused', () => {
  expect(() => readJunit('<testsuite>'.repeat(5000) + '</testsuite>'.repeat(5000))).toThrow('more than 200 deep');
});
