/** The two engines, held to the same answers. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { JOBS } from '../../src/search/text/jobs.js';
import type { Scan } from '../../src/search/text/model.js';
import { scanWithRipgrep } from '../../src/search/text/ripgrep.js';
import { formOf } from '../../src/search/text/text-file.js';
import { surveyForms } from '../../src/search/text/unclean-files.js';
import { temporaryFolder } from '../support/txtar.js';

const words = (text: string) => text.split(' ');
const reachOf = (folder: string) => ({ folder, isRecursive: true, includesIgnored: false });
const sorted = ({ files }: Scan, hasColumns: boolean) =>
  files.map((file) => (hasColumns ? file : { ...file, starts: [] })).sort((a, b) => (a.path < b.path ? -1 : 1));

// No group holds a dot: ripgrep 15.0 itself misses `(?:a.)*a` in `xaéb`, as the manual says.
const ATOMS = words(
  String.raw`a b A é É 文 😀 - / " _ . \. \- \/ \( \{ \" \t \w \W \d \D \s \S \x61 \x{e9} \pL \p{Lu} \p{Han} [a-c] [^a] []a] [\w-] [\W_] [^\W\d] [^\s] [[:upper:]] [[:^alpha:]1] (a|b) (?:ab)`,
);
// The look-arounds make ripgrep turn to PCRE2. A bare \B would match inside a CRLF.
const PLACES = words(String.raw`^ $ \b \B\w (?=a) (?!b) (?<=a) (?<!\w) (?=\s) (?![^a]) (?!$)`);
const atoms = fc.constantFrom(...ATOMS);
const repeated = (...repeats: string[]) => fc.tuple(atoms, fc.constantFrom(...repeats)).map((each) => each.join(''));
const optional = fc.array(fc.oneof(repeated('*', '?'), fc.constantFrom(...PLACES)), { maxLength: 2 });
const needed = fc.array(repeated('', '', '+', '+?', '{2}'), { maxLength: 2, size: 'max' });
// Ripgrep may give no column for a match of no characters.
const patterns = fc
  .tuple(optional, needed, optional)
  .map((pieces) => ({ source: pieces.flat().join('') || 'a', hasColumns: pieces[1].length > 0 }));
const WRITTEN = words(String.raw`(\w)\1 (?P<x>a)(?P=x) (?i)É a{} \<a a\> \Aa a\z \Qa.\E a\r?$ (?<!a)$ a|^$ ]`);

test('regexes match the same lines at the same columns', async () => {
  const folder = temporaryFolder();
  const unit = fc.constantFrom(' ', ...words('a a b A B 1 ٣ é É 文 😀 \t \u00A0 _ - . / " ( { } ]'));
  const lines = ['', 'a{}', ...fc.sample(fc.string({ unit, maxLength: 8 }), { seed: 1, numRuns: 150 })];
  writeFileSync(join(folder, 'lf'), `${lines.join('\n')}\n`);
  writeFileSync(join(folder, 'crlf'), `\uFEFFa${lines.join('\r\n')}a`);
  const examples = WRITTEN.map((source) => [{ source, hasColumns: false }, false, 0] as never);
  await fc.assert(
    fc.asyncProperty(patterns, fc.boolean(), fc.nat(7), async ({ source, hasColumns }, ignoresCase, die) => {
      const pattern = { source, ignoresCase, isFixed: die === 7 };
      const query = { pattern, reach: reachOf(folder), glob: undefined, located: 1000 };
      const byRipgrep = await scanWithRipgrep(query, undefined, undefined);
      expect(sorted(byRipgrep, hasColumns)).toEqual(sorted(JOBS.scan(query, new Int32Array(1)), hasColumns));
    }),
    { seed: 1, numRuns: 200, examples },
  );
});

test('a survey finds exactly the files that are not clean', async () => {
  const folder = temporaryFolder();
  const pieces = words('61 0a 0d0a c3a9 e69687 f09f9880 0d 00 1b 1a e9 80 c3 e696 f09f98 eda080 e08080 c080 f490 ff');
  const samples = fc.sample(fc.array(fc.constantFrom(...pieces), { maxLength: 3 }), { seed: 1, numRuns: 600 });
  samples.forEach((hex, at) => writeFileSync(join(folder, `${at}`), Buffer.from(hex.join(''), 'hex')));
  const unclean = samples.map((_, at) => `${at}`).filter((name) => formOf(join(folder, name)) !== 'clean');
  expect([...(await surveyForms(reachOf(folder), undefined)).keys()].sort()).toEqual(unclean.sort());
  expect(samples.length - unclean.length).toBeGreaterThan(100);
});
