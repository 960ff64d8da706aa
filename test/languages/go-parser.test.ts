import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { encodeFacts } from '../../src/facts/encode.js';
import type { SyntaxNode } from '../../src/languages/common/syntax-node.js';
import { loadParser } from '../../src/languages/common/tree-sitter.js';
import { createExtractor, extractTolerantly } from '../../src/languages/go/extract/extract.js';
import { parseGo } from '../../src/languages/go/parse/parse.js';
import { PRELUDE } from '../../src/languages/go/prelude.js';
import { parseArchive } from '../support/txtar.js';
import { GO_SAMPLES } from './go-parser-samples.js';

const CASES = join(import.meta.dirname, '../cases');
const caseFiles = readdirSync(CASES, { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.txtar'))
  .sort()
  .flatMap((path) => parseArchive(readFileSync(join(CASES, path), 'utf8')).files)
  .filter(({ path }) => path.endsWith('.go'))
  .map(({ text }) => text);

const treeSitter = await loadParser('go', []);
const extract = createExtractor();
const inFunction = (body: string) => `package p\nfunc f() {\n${body}\n}\n`;

const isWhole = async (text: string) => encodeFacts(await extractTolerantly(text)).errorLines.length === 0;

async function hasOtherFacts(text: string) {
  return comparable(encodeFacts(await extract(text, 'go'))) !== comparable(encodeFacts(await extractTolerantly(text)));
}

async function select(texts: string[], predicate: (text: string) => Promise<boolean>) {
  const verdicts = await Promise.all(texts.map(predicate));
  return texts.filter((_, index) => verdicts[index]);
}

/** Tree-sitter takes some chains such as `a[b][c[d]]` for a type that is instantiated twice, which Go has not. */
function instantiatesTwice(node: SyntaxNode): boolean {
  const isTwice = node.type === 'type_instantiation_expression' && node.children[0].type === 'generic_type';
  return isTwice || node.children.some(instantiatesTwice);
}

/** Comparing byte arrays element by element would take most of this file's time. */
function comparable(value: unknown) {
  return JSON.stringify(value, (_, part) => (part instanceof Uint8Array ? Buffer.from(part).toString('hex') : part));
}

function textsOf(text: string, type: string) {
  const visit = (node: SyntaxNode): string[] => [
    ...(node.type === type ? [text.slice(node.start, node.end)] : []),
    ...node.children.flatMap(visit),
  ];
  return visit(parseGo(text)!.root);
}

describe('well-formed Go', () => {
  const savedAs = {
    written: (text: string) => text,
    'with CRLF and a byte order mark': (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  };

  test.each(Object.entries(savedAs))('has the tree and the facts of tree-sitter, %s', async (_, save) => {
    const texts = [...GO_SAMPLES, PRELUDE].map(save);
    expect(texts.filter((text) => !parseGo(text))).toEqual([]);
    // Only the second attempt of the tolerant path reads `new(1)`.
    for (const text of texts.filter((text) => !text.includes('new(1)')))
      expect(parseGo(text)).toEqual(treeSitter(text));
    expect(await select(texts, hasOtherFacts)).toEqual([]);
  });

  test('the files of the cases are accepted exactly when tree-sitter finds no error', async () => {
    expect(caseFiles.length).toBeGreaterThan(20);
    expect(caseFiles.filter((text) => parseGo(text))).toEqual(await select(caseFiles, isWhole));
    expect(await select(caseFiles, hasOtherFacts)).toEqual([]);
  });

  test('is extracted without loading tree-sitter', async () => {
    const path = '../../src/languages/common/tree-sitter.js';
    const load = vi.fn<() => object>(() => ({ loadParser }));
    vi.resetModules();
    vi.doMock(path, load);
    const fresh = (await import('../../src/languages/go/extract/extract.js')).createExtractor();
    await fresh(inFunction('a()'), 'go');
    expect(load).not.toHaveBeenCalled();
    await fresh(inFunction('a('), 'go');
    expect(load).toHaveBeenCalledOnce();
    vi.doUnmock(path);
  });
});

describe('where tree-sitter misreads valid Go, the specification holds', () => {
  test.each([
    ['_ = rows[a.b][c.d]', 'index_expression', ['rows[a.b][c.d]', 'rows[a.b]']],
    ['_ = func(a, b, c, d, e, f, g, h, i, j int) {}', 'parameter_declaration', ['a, b, c, d, e, f, g, h, i, j int']],
    ['type T [n * pkg.Size]byte', 'array_type', ['[n * pkg.Size]byte']],
    ['_ = a[B, C]\n(d).e()', 'call_expression', ['(d).e()']],
    ['var (a = 1)', 'var_spec', ['a = 1']],
    ['_ = new([]int{1})', 'composite_literal', ['[]int{1}']],
  ])('%j', (body, type, expected) => {
    expect(textsOf(inFunction(body), type)).toEqual(expected);
  });
});

describe('malformed Go', () => {
  test.each([
    'a(',
    'a = "b\n"',
    'a = `b',
    "a = ''",
    String.raw`a = "\xg"`,
    'a = 09',
    'a = 1.b',
    '/* a',
    'a b',
    'a\n.b()',
    'a = []B',
    'a([]B)',
    'a = b.(type)',
    'a = b[c:d:]',
    'a = b.c.d{}',
    'if a := b {}',
    'if a == B{} {}',
    'a = b # c',
    '<<<<<<< ours\na()\n=======\nb()\n>>>>>>> theirs',
  ])('%j is left to tree-sitter, which reports it', async (body) => {
    expect(parseGo(inFunction(body))).toBeUndefined();
    expect(encodeFacts(await extract(inFunction(body), 'go')).errorLines).not.toEqual([]);
  });

  test.each([
    ['_ = ', '(', 'a', ')'],
    ['_ = ', '!', 'a', ''],
    ['_ = A', '{', '', '}'],
    ['', '{', '', '}'],
    ['', 'a:', 'b()', ''],
    ['', 'if a {} else ', '{}', ''],
    ['var a ', '[]', 'B', ''],
    ['var a ', 'B[', 'C', ']'],
    ['var a ', 'func(b ', 'C', ')'],
  ])('deep nesting of %j %j gives up rather than overflow the stack', (head, opening, core, closing) => {
    const nested = (depth: number) => inFunction(head + opening.repeat(depth) + core + closing.repeat(depth));
    expect(parseGo(nested(100))).toBeDefined();
    expect(parseGo(nested(50_000))).toBeUndefined();
  });
});

describe('mutated Go', () => {
  const TOKEN = /\/\/.*|"(?:\\.|[^"\\\n])*"|`[^`]*`|'(?:\\.|[^'])*'|[\p{L}\w]+|\.\.\.|[-+*&|<>=!:^]+|[^]/gu;
  const tokenize = (text: string) => text.trimEnd().match(TOKEN) ?? [];
  const tokenLists = fc.oneof(
    fc.constantFrom(...GO_SAMPLES.map(tokenize)),
    fc.constantFrom(...caseFiles.map(tokenize)),
  );
  const insertions = fc.oneof(
    fc.constantFrom(...new Set(GO_SAMPLES.flatMap(tokenize))),
    fc.constantFrom('', '\n', ' ', ',', ';', '*', '.x', '[x]', '(x)', '[]', '()', '{}', '/*\n*/'),
  );
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(2), insertions), { minLength: 1, maxLength: 2 });

  test('whatever is accepted has no error for tree-sitter, and the same facts', async () => {
    const accepted = fc
      .sample(fc.tuple(tokenLists, edits), { seed: 1, numRuns: 8000 })
      .map(([original, changes]) => {
        const tokens = [...original];
        for (const [place, removed, inserted] of changes)
          tokens.splice(place % (tokens.length || 1), removed, inserted);
        return `${tokens.join('')}\n`;
      })
      .filter((text) => parseGo(text));
    expect(accepted.length).toBeGreaterThan(500);
    expect(accepted.length).toBeLessThan(4000);
    expect(await select(accepted, async (text) => !(await isWhole(text)))).toEqual([]);
    const different = await select(accepted, hasOtherFacts);
    expect(different.filter((text) => !instantiatesTwice(treeSitter(text).root))).toEqual([]);
  });
});
