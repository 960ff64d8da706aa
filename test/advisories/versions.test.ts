import { expect, test } from 'vitest';
import { parseRecord, type OsvRecord } from '../../src/analysis/advisories/record.js';
import { baseScoreOf, severityOf } from '../../src/analysis/advisories/severity.js';
import { orderOf } from '../../src/analysis/advisories/versions/order.js';
import { fixOf, verdictOf } from '../../src/analysis/advisories/versions/ranges.js';

const recordOf = (fields: object) => parseRecord({ id: 'A', modified: '2024-01-01T00:00:00Z', ...fields }) as OsvRecord;

// Ascending, with `=` between the spellings of one version.
test.each([
  ['npm', '1.0.0-alpha 1.0.0-alpha.2 1.0.0-alpha.10 1.0.0-beta 1.0.0=1.0.0+build=1.0 1.9.0 1.10.0'],
  ['crates.io', '0.0.0-0 0.9.9 0.10.0-rc.1 0.10.0=0.10.0+wasi'],
  [
    'Go',
    'v0.0.0-20190101000000-abcdef123456 0.0.0-20200101000000-012345abcdef v0.1.0 1.21.0-0 v1.21rc2 1.21=v1.21.0 v2.0.0+incompatible=2.0.0',
  ],
  ['PyPI', '1.0.dev1 1.0a1 1.0b2 1.0rc1=1.0-RC1 1.0=1.0.0 1.0+cpu 1.0.post1 1.10 2024.1 1!0.1'],
  ['RubyGems', '1.0.a 1.0.b1 1.0.rc1 1=1.0.0 1.0.0.1 1.9 1.10'],
  [
    'Maven',
    '1-alpha-1=1-a1 1-beta-2 1-M3 1.0.RC1=1-cr1 1-SNAPSHOT 1=1.0.0=1.0.Final=1.0.0.RELEASE=1-ga 1-sp 1-android 1-jre 1-1 1.0.1 1.9 1.10',
  ],
  ['NuGet', '1.0.0-alpha 1.0.0-BETA=1.0-beta 1.0.0-rc.2 1.0.0-rc.10 1.0=1.0.0.0=1.0.0+sha 1.0.0.1 1.10'],
  [
    'Packagist',
    '1.0.0-dev 1.0.0-alpha1 1.0.0-beta2=1.0.0b2 1.0.0-beta10 1.0.0-RC1 v1.0.0=1.0=1.0.0.0 1.0.0-p1 1.0.1 1.10',
  ],
])('orders the versions of %s', (ecosystem, chain) => {
  const ranked = chain.split(' ').flatMap((same, rank) => same.split('=').map((version) => ({ version, rank })));
  for (const a of ranked)
    for (const b of ranked)
      expect(Math.sign(orderOf(ecosystem)(a.version, b.version)!) + 0, `${a.version} ${b.version}`).toBe(
        Math.sign(a.rank - b.rank),
      );
});

function entries(events: string, rest: object = {}, type = 'ECOSYSTEM') {
  const parsed = events.split(' ').map((event) => Object.fromEntries([event.split('=')]));
  return recordOf({ affected: [{ ranges: [{ type, events: parsed }], ...rest }] }).affected;
}

test.each([
  ['introduced=2 fixed=4', '2 3'],
  ['introduced=2 last_affected=4', '2 3 4'],
  ['introduced=0 fixed=2', '0a1 1'],
  ['introduced=4', '4 5'],
  ['introduced=2 limit=4', '2 3'],
  ['introduced=4 limit=2 limit=*', '4 5'],
  ['fixed=5 fixed=2 introduced=4 introduced=1', '1 4'],
  ['introduced=2 fixed=4 introduced=1 fixed=2', '1 2 3'],
  ['last_affected=3 introduced=3', '3'],
  ['introduced=3 fixed=3', ''],
])('the range %s holds %s', (events, held) => {
  const versions = ['0a1', '1', '2', '3', '4', '5'];
  expect(versions.filter((each) => verdictOf(entries(events), 'PyPI', each) === 'affected').join(' ')).toBe(held);
});

test('a listed version is affected, a range of commits holds none, and a branch is not cleared', () => {
  const commits = entries('introduced=0 fixed=9abcdef', { versions: ['1.2'] }, 'GIT');
  expect(['1.2.0', '1.3'].map((each) => verdictOf(commits, 'PyPI', each))).toEqual(['affected', 'unaffected']);
  expect(fixOf(commits, 'PyPI', '1.2')).toBeUndefined();
  expect(verdictOf(entries('introduced=0 fixed=2'), 'Packagist', 'dev-main')).toBe('undecided');
});

test('the fix is the first later version that is not affected again', () => {
  const both = [...entries('introduced=0 fixed=1 introduced=2 fixed=3'), ...entries('introduced=2 fixed=4')];
  expect(['0.5', '2.5'].map((each) => fixOf(both, 'PyPI', each))).toEqual(['1', '4']);
});

const V3 = 'CVSS:3.1/AV:N/AC:L/PR:N/UI:R/S:C/C:L/I:L/A:N';
const V4 = 'CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:H/VI:H/VA:H/SC:N/SI:N/SA:N';

test.each([
  [V3, 6.1],
  ['CVSS:3.0/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H/E:U', 9.8],
  [`${V4}/E:U`, 9.3],
  ['CVSS:3.1/AV:N', undefined],
  [V3.replace('AV:N', 'AV:H'), undefined],
  ['AV:N/AC:L/Au:N/C:P/I:P/A:P', undefined],
])('%s scores %s', (vector, score) => expect(baseScoreOf(vector)).toBe(score));

test.each([
  [{ severity: [{ score: V3 }, { score: V4 }] }, 'critical'],
  [{ severity: [{ score: V4 }], affected: [{ severity: [{ score: V3 }] }] }, 'medium'],
  [{ severity: [{ score: 'junk' }], database_specific: { severity: 'MODERATE' } }, 'medium'],
  [{ database_specific: { severity: 7 } }, undefined],
])('%j is %s', (fields, severity) => {
  const record = recordOf(fields);
  expect(severityOf(record, record.affected)).toBe(severity);
});
