import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Language, Parser } from 'web-tree-sitter';
import { assetPath } from '../../src/languages/common/asset-path.js';
import { fieldOf, type SyntaxNode } from '../../src/languages/common/syntax-node.js';
import { loadParser } from '../../src/languages/common/tree-sitter.js';

const KEPT = ['async', '*', 'not in', 'chan'];

const SAMPLES = {
  python: `# café 😀
from ..a.b import c as d, e
@decorate(1, *rest, key=f"{x!r:>{width}} \\n 😀")
class Größe(Base, metaclass=Meta):
    """Doc."""
    async def 𠮷(self, a: int = 1, /, *, b: list[str]) -> None:  # trailing
        total = a + \\
            b
        if a not in b and a is not None: print(a)
        elif (n := 1) < 2 <= 3: pass
        with open(a) as f, g() as (h, i):
            match f:
                case [1, *more] | {"k": v}: return lambda q: [z async for z in q if z]
        try: ...
        except* E as error: raise
${'\n'.repeat(20)}${'long_name_'.repeat(30)} =${' '.repeat(300)}1
`,
  go: `// Package p is café 😀.
package p

import (
	. "fmt"
	x "a/b" /* why */
)

type Größe[T any, U ~int | string] struct {
	*x.Base \`json:"b"\`
	a, b    map[string][]chan<- T
}

func (g *Größe[T, U]) 𠮷(a, b int, rest ...string) (n int, err error) {
	for i := range 10 { // trailing
		switch v := any(i).(type) {
		case int, string:
			defer func() { n += v * -2 }()
		}
	}
outer:
	select {
	case c <- Point{X: 1, Y: "\\n😀"}:
		break outer
	}
	return ${'long_name_'.repeat(30)},${' '.repeat(300)}nil
}
`,
};

/** The same conversion through tree-sitter's public cursor. */
function copyWithCursor(parser: Parser, text: string) {
  const tree = parser.parse(text)!;
  const cursor = tree.walk();
  const comments: SyntaxNode[] = [];
  const errors: number[] = [];
  const visit = (): SyntaxNode[] => {
    const { nodeType: type, startIndex: start, endIndex: end, nodeIsNamed } = cursor;
    const node = { type, field: cursor.currentFieldName ?? '', start, end, children: [] as SyntaxNode[] };
    if (type === 'ERROR' || cursor.nodeIsMissing) errors.push(start);
    if (type === 'comment') comments.push(node);
    if (cursor.gotoFirstChild()) {
      do node.children.push(...visit());
      while (cursor.gotoNextSibling());
      cursor.gotoParent();
    }
    if (type === 'comment' || type === 'line_continuation') return [];
    return nodeIsNamed || node.field !== '' || KEPT.includes(type) ? [node] : [];
  };
  const [root] = visit();
  const { hasError } = tree.rootNode;
  cursor.delete();
  tree.delete();
  return { root, comments, errors, hasError };
}

describe.each(['python', 'go'] as const)('%s trees equal those of a cursor', async (grammar) => {
  const sample = SAMPLES[grammar];
  const parse = await loadParser(grammar, KEPT);
  const oracle = new Parser().setLanguage(await Language.load(assetPath(`grammars/tree-sitter-${grammar}.wasm`)));

  function expectSameTree(text: string) {
    const actual = parse(text);
    const expected = copyWithCursor(oracle, text);
    expect(JSON.stringify([actual.root, actual.comments])).toBe(JSON.stringify([expected.root, expected.comments]));
    // A cursor does not show a missing token that is hidden, such as a line break.
    expect(actual.errors).toEqual(expect.arrayContaining(expected.errors));
    expect(actual.errors).toEqual(actual.errors.toSorted((a, b) => a - b));
    expect(actual.errors.length > 0 && !expected.hasError).toBe(false);
    return actual;
  }

  test('on valid code', () => {
    expect(expectSameTree(sample).errors).toEqual([]);
    expect(expectSameTree(sample.replaceAll('\n', '\r\n')).errors).toEqual([]);
  });

  test.each(['', '\n', '   ', '\0', '\ud83d', '))) ¿ €'])('on %j', (text) => {
    expectSameTree(text);
  });

  test('on damaged code', () => {
    const insertion = fc.constantFrom('', '(', ')', '{', '}', '"', '\n', ',', '😀', '$', '\\', '#', '/*', ' if ');
    const edits = fc.array(fc.tuple(fc.nat(sample.length), fc.nat(12), insertion), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(edits, (changes) => {
        expectSameTree(
          changes.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), sample),
        );
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

test('reads the heap afresh after it has grown, and copes with a very deep tree', async () => {
  const parse = await loadParser('python', []);
  // The heap starts at 32 MB, and each term takes more than 300 bytes of it.
  const terms = 150_000;
  const { root, errors } = parse(`${'a + '.repeat(terms)}z\n`);
  let depth = 0;
  for (let node = root.children[0].children[0]; node.type === 'binary_operator'; node = fieldOf(node, 'left')!) depth++;
  expect({ depth, errors }).toEqual({ depth: terms, errors: [] });
  expect(parse('b\n').root.children[0].children[0]).toMatchObject({ type: 'identifier', start: 0, end: 1 });
});

test('reads an astral letter wherever it falls in the input buffer', async () => {
  const parse = await loadParser('python', []);
  for (let padding = 5110; padding < 5125; padding++) {
    const { root, errors } = parse(`#${'-'.repeat(padding)}\na𠮷b\n`);
    expect(errors).toEqual([]);
    expect(root.children[0].children).toMatchObject([{ type: 'identifier', start: padding + 2, end: padding + 6 }]);
  }
});

test('keeps only the tokens that each caller asked for, and sets comments apart', async () => {
  const text = 'async def f(): # note\n  pass\n';
  const typesWith = async (kept: string[]) =>
    (await loadParser('python', kept))(text).root.children[0].children.map((child) => child.type);
  expect(await typesWith(['async'])).toEqual(['async', 'identifier', 'parameters', 'block']);
  expect(await typesWith([])).toEqual(['identifier', 'parameters', 'block']);
  expect((await loadParser('python', []))(text).comments).toMatchObject([{ start: 15, end: 21 }]);
});

test.each([
  ['go', 'package p\ntype T int'],
  ['go', 'package p\nvar x = 1'],
  ['go', 'package p'],
  ['go', 'package p\nconst ( a = 1 )\n'],
  ['python', 'def f():\n  pass'],
])('valid %s that leaves out an optional line break has no errors: %j', async (grammar, text) => {
  expect((await loadParser(grammar, []))(text).errors).toEqual([]);
});

test('reports a missing line break between statements, although the token is hidden', async () => {
  expect((await loadParser('python', []))('import a import b\nc = 1\n').errors).not.toEqual([]);
});
