import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { encodeFacts } from '../../src/facts/encode.js';
import { loadParser } from '../../src/languages/common/tree-sitter.js';
import { extract, factsOf } from '../../src/languages/python/extract/extract.js';
import { parseDirectly } from '../../src/languages/python/parse/parse.js';
import { PRELUDE } from '../../src/languages/python/prelude.js';
import { mutate, PYTHON_SAMPLES } from '../support/python-samples.js';
import { expectedTree } from '../support/python-trees.js';
import { parseArchive } from '../support/txtar.js';

const treeSitter = await loadParser('python', []);

const cases = new URL('../cases/python/', import.meta.url);
const CASE_FILES = readdirSync(cases)
  .flatMap((name) => parseArchive(readFileSync(new URL(name, cases), 'utf8')).files)
  .filter(({ path }) => /\.pyi?$/.test(path))
  .map(({ text }) => text);

function expectSameTree(text: string) {
  const [actual, expected] = [parseDirectly(text), expectedTree(text, treeSitter)];
  // Comparing texts first is far quicker than comparing objects.
  if (JSON.stringify(actual) === JSON.stringify(expected)) return;
  expect({ text, ...actual }).toEqual({ text, ...expected });
}

describe('the direct parser', () => {
  test.each<[string, (text: string) => string]>([
    ['as written', (text) => text],
    ['with CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['without a last line break', (text) => text.trimEnd()],
    ['indented with tabs', (text) => text.replace(/^(?: {4})+/gm, (spaces) => '\t'.repeat(spaces.length / 4))],
  ])('gives the tree that tree-sitter does for every construct, %s', (_, saved) => {
    for (const text of [...PYTHON_SAMPLES, ...CASE_FILES, PRELUDE, '', '\n\n', '# Only this.\n'])
      expectSameTree(saved(text));
  });

  test('reads a text with more tokens than its arrays first hold', () => {
    expectSameTree('a.b(c)\n'.repeat(5000));
  });

  test('accepts a damaged text only if tree-sitter finds no error and the same tree', () => {
    let state = 1;
    const pick = (limit: number) => {
      state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
      return Math.floor((state / 2 ** 32) * limit);
    };
    let accepted = 0;
    for (let round = 0; round < 12_000; round++) {
      const texts = round % 20 === 0 ? CASE_FILES : PYTHON_SAMPLES;
      let text = texts[pick(texts.length)];
      for (let changes = 1 + pick(2); changes > 0; changes--) text = mutate(text, pick);
      if (!parseDirectly(text)) continue;
      accepted++;
      expectSameTree(text);
    }
    expect(accepted).toBeGreaterThan(2000);
  });

  test.each([
    ['Python 2', 'print "a"\n'],
    ['an open string', 'a = "b\n'],
    ['an open field', 'a = f"{b"\n'],
    ['an open bracket', 'a(b\nc = d\n'],
    ['a missing block', 'if a:\nb\n'],
    ['a dedent to no block', 'if a:\n    b\n  c\n'],
    ['tabs mixed with spaces', 'if a:\n\tb\n        c\n'],
    ['a list that tree-sitter joins to the next line', 'a, b,\nc = d\n'],
    ['an import continued left of its block', 'if a:\n    from b import (\n c)\n'],
    ['a comment left of its decorator', 'class A:\n    @b\n# c\n    def d(): pass\n'],
    ['deep brackets', `${'['.repeat(50_000)}${']'.repeat(50_000)}`],
    ['deep operators', `${'-'.repeat(50_000)}a`],
    ['deep assignments', `${'a = '.repeat(50_000)}a`],
    ['deep types', `a: ${'b['.repeat(50_000)}c${']'.repeat(50_000)}`],
    ['deep patterns', `match a:\n case ${'['.repeat(50_000)}${']'.repeat(50_000)}: pass`],
    ['deep strings', `${'f"{'.repeat(50_000)}a${'}"'.repeat(50_000)}`],
    ['deep blocks', Array.from({ length: 2000 }, (_, depth) => `${' '.repeat(depth)}if a:\n`).join('')],
  ])('gives up on %s, and reads the next text afresh', (_, text) => {
    expect(parseDirectly(text)).toBeUndefined();
    expectSameTree('if a:\n    b(f"{c}")\n');
  });
});

describe('the extractor', () => {
  test('gives the same facts through either parser', async () => {
    for (const text of [...CASE_FILES, PRELUDE]) {
      const throughTreeSitter = factsOf(text, treeSitter(text), treeSitter);
      expect(encodeFacts(await extract(text))).toEqual(encodeFacts(throughTreeSitter));
    }
  });

  test('loads tree-sitter only for a text that needs it', async () => {
    const load = vi.fn<typeof loadParser>(loadParser);
    vi.resetModules();
    vi.doMock('../../src/languages/common/tree-sitter.js', () => ({ loadParser: load }));
    const fresh = await import('../../src/languages/python/extract/extract.js');
    for (const text of [PRELUDE, 'a: "list[B]"\n']) expect((await fresh.extract(text)).errorLines).toEqual([]);
    expect(load).not.toHaveBeenCalled();
    expect((await fresh.extract('a = 1\nb = = 2\n')).errorLines).toEqual([2]);
    expect(load).toHaveBeenCalledOnce();
  });

  test('turns to tree-sitter for a quoted annotation in a rare form', async () => {
    const text = 'a: "B[1if c else d]"\n';
    expect(parseDirectly('(B[1if c else d])')).toBeUndefined();
    expect(encodeFacts(await extract(text))).toEqual(encodeFacts(factsOf(text, treeSitter(text), treeSitter)));
  });
});
