/** Each parser that Sextant has of its own either reads damaged input or refuses it in its own words. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDiff } from '../../src/analysis/change/diff/parse.js';
import { readRuleFile } from '../../src/analysis/checks/rules/rule-file.js';
import { inventoryFrom, isDependencyFile } from '../../src/analysis/dependencies/inventory.js';
import { parseExpression } from '../../src/analysis/dependencies/licences/expressions.js';
import { readHtml } from '../../src/analysis/documents/outlines/html.js';
import { readShell } from '../../src/analysis/documents/outlines/shell.js';
import { readSql } from '../../src/analysis/documents/outlines/sql.js';
import { readStyles } from '../../src/analysis/documents/outlines/styles.js';
import { readCoverage } from '../../src/analysis/runtime/formats/coverage.js';
import { readJunit } from '../../src/analysis/runtime/formats/junit.js';
import { MalformedReport } from '../../src/analysis/runtime/formats/malformed.js';
import { loadExtractor } from '../../src/languages/extractors.js';
import { dialectOf, LANGUAGES } from '../../src/languages/index.js';
import { readSarif } from '../../src/toolchain/checks/sarif.js';
import { parseSettings } from '../../src/toolchain/settings/settings.js';
import { findSymbol } from '../../src/toolkit/symbol-lookup.js';
import * as configuration from '../../src/workspace/configuration/parser.js';
import { DEFAULT_CONFIG } from '../../src/workspace/config.js';
import { InputError } from '../../src/workspace/input-error.js';
import { openProject } from '../support/ask.js';
import { parseArchive } from '../support/txtar.js';
import { SHOP } from '../surfaces/built.js';
import { damagedAmong, runs } from './mutations.js';

const CHECKOUT = join(import.meta.dirname, '../..');

function textsIn(folder: string, name: RegExp) {
  return readdirSync(join(CHECKOUT, folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => name.test(file))
    .sort()
    .map((file) => readFileSync(join(CHECKOUT, folder, file), 'utf8'));
}

const examplesInDocs = (language: string) =>
  textsIn('docs', /\.md$/).flatMap((page) =>
    [...page.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(([, text]) => text),
  );

const DIFF = `diff --git "a/caf\\303\\251.ts" "b/caf\\303\\251.ts"
index 1111111..2222222 100644
--- "a/caf\\303\\251.ts"
+++ "b/caf\\303\\251.ts"
@@ -1,3 +1,3 @@ function a() {
 one
-two
+three
 four
@@ -10 +10,2 @@
-five
\\ No newline at end of file
+five
+six
diff --git a/old name.py b/new name.py
similarity index 100%
rename from old name.py
rename to new name.py
diff --git a/logo.png b/logo.png
new file mode 100644
Binary files /dev/null and b/logo.png differ
`;
const SARIF = JSON.stringify(
  {
    version: '2.1.0',
    runs: [
      {
        tool: {
          driver: { name: 'lint', rules: [{ id: 'R1', properties: { 'security-severity': '7.5', tags: ['CWE-89'] } }] },
        },
        originalUriBaseIds: { SRC: { uri: 'file:///project/' } },
        artifacts: [{ location: { uri: 'a%20b.ts' } }],
        results: [
          {
            ruleId: 'R1',
            ruleIndex: 0,
            level: 'error',
            message: { text: 'Bad {0}', arguments: ['query'] },
            locations: [
              {
                physicalLocation: {
                  artifactLocation: { uri: 'src/a%20b.ts', uriBaseId: 'SRC', index: 0 },
                  region: { startLine: 3, startColumn: 2 },
                },
              },
            ],
          },
        ],
      },
    ],
  },
  undefined,
  1,
);

const isInputError = (error) => error instanceof InputError;
const isMalformed = (error) => error instanceof MalformedReport;
const never = () => false;
const inConfig = (read) => [
  (text) => read('.sextant.yaml', text, DEFAULT_CONFIG),
  examplesInDocs('yaml'),
  isInputError,
];

/** The parser, good inputs, and whether an error is one of its own refusals. */
const PARSERS = {
  diffs: [parseDiff, [DIFF], isInputError],
  coverage: [readCoverage, textsIn('test/runtime/samples', /\.(?:lcov|profile)$/), isMalformed],
  'test reports': [readJunit, textsIn('test/runtime/samples', /\.xml$/), isMalformed],
  SARIF: [readSarif, [SARIF], (error) => error.message.startsWith('This is not SARIF')],
  configuration: inConfig(configuration.parseConfig),
  suppressions: inConfig(configuration.parseSuppressions),
  'switches of hooks': inConfig(configuration.parseHookSwitches),
  'settings of decisions': inConfig(configuration.parseArchitectureSettings),
  "the user's settings": [
    parseSettings,
    ['{\n // mine\n "allowed_folders": ["/a"],\n "embedding": { "provider": "ollama", "model": "m" }\n}'],
    never,
  ],
  rules: [
    readRuleFile,
    [
      'id: a\nlanguage: python\nseverity: error\nmessage: No $A\nfiles: ["src/**"]\nrule:\n  any:\n    - pattern: eval($A)\n    - kind: call\n---\nid: b\nlanguage: go\nrule: {regex: x}\n',
    ],
    never,
  ],
  licences: [parseExpression, ['(MIT OR Apache-2.0) AND GPL-2.0-or-later WITH Classpath-exception-2.0'], never],
  HTML: [
    readHtml,
    [
      '<!doctype html>\n<title>A</title>\n<script>\nif (a < b) {}\n</script>\n<h1 id="a">B</h1>\n<!-- <h2>C</h2> -->\n<form id=f></form>',
    ],
    never,
  ],
  shell: [
    readShell,
    ['#!/bin/sh\nA=1\nf() {\n  cat <<E\n}\nE\n  echo "${A} $(g)"\n}\nfunction g { case $1 in a) ;; esac; }\n'],
    never,
  ],
  SQL: [
    readSql,
    [
      '-- a\nCREATE TABLE "a b" (id int);\nCREATE FUNCTION f() RETURNS int AS $$ SELECT 1; $$;\n/* b */ ALTER TABLE x ADD y text DEFAULT \';\';',
    ],
    never,
  ],
  styles: [
    (text) => readStyles(text, 'a.scss'),
    [
      '/* a */\n@media (width < 1px) {\n .a, b:hover { content: "}"; &-c { d: url(//e); } }\n}\n@mixin m($a) { b: $a; }',
    ],
    never,
  ],
};

function checkReadOrRefused(read, seeds: string[], isRefusal) {
  let accepted = 0;
  const property = fc.property(damagedAmong(seeds.map((text) => ({ text }))), ({ text }) => {
    try {
      read(text);
      accepted++;
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
  });
  fc.assert(property, runs(200));
  expect(accepted, 'some damage is slight enough to be read').toBeGreaterThan(0);
}

test.each(Object.keys(PARSERS))('%s', (name) => checkReadOrRefused(...PARSERS[name]));

test('names of symbols', async () => {
  const snapshot = (await openProject(SHOP)).snapshot();
  const names = [
    'DiskStore.save',
    'src/store.ts#DiskStore.save~1',
    'store.(*DiskStore).save',
    'src/store.ts:8:3',
    'store::DiskStore<T>::save(item: string)',
    'src.store:encodeItem',
    'Method|(*~/src.DiskStore).save',
  ];
  checkReadOrRefused((name) => findSymbol(snapshot, name), names, isInputError);
});

test('lock files and manifests are read, or named as problems', () => {
  const workspaces = textsIn('test/dependencies/locks', /\.txtar$/).map((archive) => parseArchive(archive).files);
  const files = workspaces.flatMap((all) =>
    all.filter(({ path }) => isDependencyFile(path)).map(({ path, text }) => ({ path, text, all })),
  );
  fc.assert(
    fc.property(damagedAmong(files), ({ path, text, all }) => {
      const texts = new Map([...all.map((file) => [file.path, file.text]), [path, text]]);
      const { dependencies, problems } = inventoryFrom(texts.keys(), (each) => texts.get(each));
      expect(
        dependencies.filter(
          ({ name, version }) => typeof name !== 'string' || !['string', 'undefined'].includes(typeof version),
        ),
      ).toEqual([]);
      expect(
        problems.filter(({ reason }) => /Cannot read prop|is not a function|is not iterable/.test(reason)),
      ).toEqual([]);
    }),
    runs(400),
  );
});

const SOURCES = textsIn('test/cases', /\.txtar$/)
  .flatMap((archive) => parseArchive(archive).files)
  .flatMap(({ path, text }) => {
    const found = dialectOf(path, () => undefined);
    return found ? [{ text, dialect: found.dialect, family: found.language.name }] : [];
  });

test.each(LANGUAGES)('source in $name gives facts however it is broken', async ({ name }) => {
  const extract = await loadExtractor(name);
  await fc.assert(
    fc.asyncProperty(damagedAmong(SOURCES.filter(({ family }) => family === name)), async ({ text, dialect }) => {
      const { symbols } = await extract(text, dialect);
      expect(symbols.filter(({ startLine, endLine }) => !(startLine >= 1 && endLine >= startLine))).toEqual([]);
    }),
    runs(60),
  );
});
