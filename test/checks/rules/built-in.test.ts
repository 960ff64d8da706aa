import { describe, expect, test, vi } from 'vitest';
import { BUILT_IN } from '../../../src/analysis/checks/rules/built-in/index.js';
import { GRAMMARS, grammarsOfFile, TRAITS } from '../../../src/search/syntax/grammars.js';
import { findLibraries, whyUnavailable } from '../../../src/search/syntax/libraries.js';
import { isExtraName } from '../../../src/toolchain/extras/extras.js';
import { installExtra } from '../../../src/toolchain/extras/install.js';
import { allowDownloads } from '../../support/network.js';
import { temporaryFolder } from '../../support/txtar.js';
import { ADDED, SHIPPED } from './examples.js';
import { check } from './support.js';

const grammarOf = (extension: string) => grammarsOfFile(`a.${extension}`, () => undefined)[0]!;

test('each language of code has examples', () => {
  expect(
    Object.keys({ ...SHIPPED, ...ADDED })
      .map(grammarOf)
      .sort(),
  ).toEqual(GRAMMARS.filter((each) => !TRAITS[each].isData).sort());
});

describe.each(Object.entries({ ...SHIPPED, ...ADDED }))('.%s', (extension, examples) => {
  const grammar = grammarOf(extension);

  test('each rule has an example', () => {
    const ids = BUILT_IN.rulesFor(grammar).map(({ rule }) => rule.id);
    expect(ids.sort()).toEqual(Object.keys(examples).sort());
  });

  test('each rule finds the wrong lines alone', { timeout: 180_000 }, async ({ skip, onTestFinished }) => {
    const missing = whyUnavailable(grammar, findLibraries());
    skip(missing !== undefined && process.env.CI !== 'true', missing);
    const extra = `ast-grep-${grammar}`;
    if (missing !== undefined && isExtraName(extra)) {
      vi.stubEnv('SEXTANT_CACHE_DIR', temporaryFolder());
      onTestFinished(() => void vi.unstubAllEnvs());
      allowDownloads();
      await installExtra(extra);
    }
    for (const [id, example] of Object.entries(examples)) {
      const path = `a.${extension}`;
      const { places, findings, gaps } = await check({ [path]: example.replaceAll(' !!', '') });
      const wrong = example.split('\n').flatMap((line, at) => (line.endsWith('!!') ? `${path}:${at + 1} ${id}` : []));
      expect.soft({ places, gaps }).toEqual({ places: wrong, gaps: [] });
      expect.soft(findings[0]?.severity).toBe(['debugger', 'focused-test'].includes(id) ? 'error' : 'warning');
    }
  });
});

test('a finding has its place, and names the code', async () => {
  expect((await check({ 'a.js': "x = { '😀': 1,\n  b: '😀', b: 2 };" })).findings).toEqual([
    {
      path: 'a.js',
      line: 2,
      column: 12,
      severity: 'warning',
      rule: 'duplicate-key',
      message: 'The key b is given twice, and the first is lost; rename or remove one.',
    },
  ]);
});

test('components, scripts without an extension and headers are read in their grammar', async () => {
  const { places, gaps } = await check({
    'a.vue': '<template>debugger</template>\n<script lang="ts">\nlet a: number; debugger;\n</script>',
    'b.svelte': '<script>\nitems = items;\n</script>',
    'bin/run': '#!/usr/bin/env python3\nbreakpoint()\n',
    'c.h': 'static void f() { a->x = a->x; }\n',
  });
  expect(places).toEqual(['a.vue:3 debugger', 'bin/run:2 debugger', 'c.h:1 self-assignment']);
  expect(gaps).toEqual([]);
});

test('generated code and what tests do on purpose are left alone', async () => {
  const { places } = await check({
    'a.js': '// @generated\ndebugger;',
    'a.test.js': 'try { a.b === a.b; } catch {}\ndebugger;',
  });
  expect(places).toEqual(['a.test.js:2 debugger']);
});

describe('conflict markers', () => {
  const [open, base, middle, close] = ['<', '|', '=', '>'].map((sign) => sign.repeat(7));
  const conflict = `${open} HEAD\na\n${base} base\nb\n${middle}\nc\n${close} topic\n`;

  test.for([
    ['a conflict', 'a.json', `{\n${conflict}}`, ['2 error']],
    ['two', 'Makefile', conflict + conflict, ['1 error', '8 error']],
    ['longer markers', 'a.txt', `<${open} HEAD:a\n=${middle}\n>${close} topic:b\n`, ['1 error']],
    ['half of one', 'a.yaml', `a: 1\n${close} topic\n${open} HEAD\n`, ['2 error', '3 error']],
    ['one in a page', 'a.md', conflict, ['1 error']],
    ["one in a page's code block", 'a.md', `\`\`\`\n${conflict}\`\`\`\n`, ['2 warning']],
    ['headings', 'a.rst', `Install\n${middle}\n\nUpgrade\n${open}\n\nRemoval\n${close}\n`, []],
    ['banners', 'a.out', `${open} start ${open}\n>>>${close} end\n`, []],
    ['a waived one', 'a.txt', `# ast-grep-ignore: conflict-marker\n\n${conflict}`, []],
  ] as const)('%s', async ([, path, text, expected]) => {
    const { findings } = await check({ [path]: text });
    expect(findings.map(({ line, severity }) => `${line} ${severity}`)).toEqual(expected);
  });
});
