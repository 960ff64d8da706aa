import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { encodeFacts } from '../../src/facts/encode.js';
import { loadParser } from '../../src/languages/common/tree-sitter.js';
import { createExtractor, extractTolerantly } from '../../src/languages/java/extract/extract.js';
import { parseJava } from '../../src/languages/java/parse/parse.js';
import { PRELUDE } from '../../src/languages/java/prelude.js';
import { JAVA_SAMPLES } from './java-parser-samples.js';

const treeSitter = await loadParser('java', []);
const extract = createExtractor();
const inMethod = (body: string) => `class T {\n  void m() {\n    ${body}\n  }\n}\n`;

async function encodedBy(extractor: typeof extract, text: string) {
  const parts = Object.values(encodeFacts(await extractor(text, 'java')));
  return JSON.stringify(parts.map((part) => (part instanceof Uint8Array ? Buffer.from(part).toString('hex') : part)));
}

async function withOtherFacts(texts: string[]) {
  const different = [];
  for (const text of texts)
    if ((await encodedBy(extract, text)) !== (await encodedBy(extractTolerantly, text))) different.push(text);
  return different;
}

async function sitesIn(body: string) {
  const { sites, errorLines } = await extract(inMethod(body), 'java');
  return [...errorLines, ...sites.map(({ kind, name }) => `${kind} ${name}`)];
}

describe('well-formed Java', () => {
  test.each([
    ['as written', (text: string) => text],
    ['with CRLF and a byte order mark', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ])('has the facts of tree-sitter, %s', async (_, save) => {
    const texts = [...JAVA_SAMPLES, PRELUDE].map(save);
    expect(texts.filter((text) => !parseJava(text))).toEqual([]);
    expect(await withOtherFacts(texts)).toEqual([]);
  });

  test('is extracted without loading tree-sitter', async () => {
    const path = '../../src/languages/common/tree-sitter.js';
    const load = vi.fn<() => object>(() => ({ loadParser }));
    vi.resetModules();
    vi.doMock(path, load);
    const fresh = (await import('../../src/languages/java/extract/extract.js')).createExtractor();
    await fresh(inMethod('a();'), 'java');
    expect(load).not.toHaveBeenCalled();
    await fresh(inMethod('a('), 'java');
    expect(load).toHaveBeenCalledOnce();
    vi.doUnmock(path);
  });

  test.each([
    ['a = -b++;', ['write a', 'write b']],
    ['if (a instanceof B.C(var d)) {}', ['read a', 'type B', 'type C']],
    ['f((A @B ... c) -> {});', ['call f', 'type A']],
  ])('%j follows the specification, which tree-sitter does not', async (body, expected) => {
    expect(await sitesIn(body)).toEqual(expected);
  });

  test.each([
    ['a', ' + a', ';'],
    ['if (a) {}', ' else if (a) {}', ''],
  ])('a long chain of %j %j is no nesting', async (head, link, tail) => {
    expect(parseJava(inMethod(head + link.repeat(20_000) + tail))).toBeDefined();
    expect(await sitesIn(head + link.repeat(20_000) + tail)).toHaveLength(20_001);
  });
});

describe('malformed Java', () => {
  test.each([
    'a(;',
    'a = "b;',
    "a = '';",
    'a = 09;',
    '/* a',
    'a b c;',
    'a > > b;',
    'int a = ;',
    'new A[];',
    'try {}',
    'a = b # c;',
    '<<<<<<< ours\na();\n=======\nb();\n>>>>>>> theirs',
  ])('%j is left to tree-sitter, which reports it', async (body) => {
    expect(parseJava(inMethod(body))).toBeUndefined();
    expect((await extract(inMethod(body), 'java')).errorLines).not.toEqual([]);
  });

  test.each([
    ['a = ', '(', 'b', ')', ';'],
    ['a = ', '!', 'b', '', ';'],
    ['a = ', 'b -> ', 'c', '', ';'],
    ['int[] a = ', '{', '', '}', ';'],
    ['', '{', '', '}', ''],
    ['', 'class A {', '', '}', ''],
    ['', 'A<', 'B', '>', ' c;'],
    ['', '@A(', '1', ')', ' int b;'],
    ['a = b instanceof ', 'C(', '', ')', ';'],
    ['a = ', 'new B() { int c = ', '1', '; }', ';'],
  ])('deep nesting of %j %j gives up rather than overflow the stack', (head, opening, core, closing, tail) => {
    const nested = (depth: number) => inMethod(head + opening.repeat(depth) + core + closing.repeat(depth) + tail);
    expect(parseJava(nested(100))).toBeDefined();
    expect(parseJava(nested(50_000))).toBeUndefined();
  });
});

// A statement before `super(...)`, a qualified record pattern, a cast of a cast, and a type named `sealed`.
const UNKNOWN_TO_TREE_SITTER = /[;}]\s*(?:<T>)?(?:this|super)\(|case \w+\.\w+\(|\(A & B\)\(|\bsealed\[/;

test('whatever mutation is accepted has no error for tree-sitter, and the same facts', async () => {
  const TOKEN = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'])*'|[\p{L}\w$]+|\.\.\.|[-+*&|<=!:^]+|[^]/gu;
  const tokenLists = JAVA_SAMPLES.map((text) => text.match(TOKEN) ?? []);
  const insertions = fc.oneof(
    fc.constantFrom(...new Set(tokenLists.flat())),
    fc.constantFrom('', '\n', ' ', ',', ';', '.x', '[x]', '(x)', '[]', '()', '<X>', '{}', ' x ', '/*\n*/'),
  );
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(2), insertions), { minLength: 1, maxLength: 2 });
  const accepted = fc
    .sample(fc.tuple(fc.constantFrom(...tokenLists), edits), { seed: 1, numRuns: 8000 })
    .map(([original, changes]) => {
      const tokens = [...original];
      for (const [place, removed, inserted] of changes) tokens.splice(place % tokens.length, removed, inserted);
      return tokens.join('');
    })
    .filter((text) => parseJava(text));
  expect(accepted.length).toBeGreaterThan(500);
  expect(accepted.length).toBeLessThan(4000);
  const whole = accepted.filter((text) => treeSitter(text).errors.length === 0);
  expect(await withOtherFacts(whole)).toEqual([]);
  expect(accepted.filter((text) => !whole.includes(text) && !UNKNOWN_TO_TREE_SITTER.test(text))).toEqual([]);
});
