import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cyclicGroups, pageRank, reachableFrom, shortestLoop } from '../../src/analysis/structure/digraph.js';
import { fileGraphOf } from '../../src/analysis/structure/file-graph.js';
import { openProject } from '../support/ask.js';

test('cyclic groups are exactly the nodes that reach each other', () => {
  const graphs = fc.array(fc.uniqueArray(fc.nat(8), { maxLength: 3 }), { minLength: 9, maxLength: 9 });
  fc.assert(
    fc.property(graphs, (graph) => {
      const reach = graph.map((_, node) => reachableFrom(graph, [node]));
      const groups = reach.map((own, node) => own.filter((other) => reach[other].includes(node)).sort((a, b) => a - b));
      const expected = new Set(groups.filter(({ length }) => length > 1).map(String));
      expect(cyclicGroups(graph).map(String).sort()).toEqual([...expected].sort());
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a ring of 100,000 files needs no stack', () => {
  const ring = Array.from({ length: 100_000 }, (_, node) => [(node + 1) % 100_000]);
  const [group] = cyclicGroups(ring);
  expect(shortestLoop(ring, 0, new Set(group))).toHaveLength(100_000);
});

test('what a central file rests on outranks what a leaf rests on', () => {
  const ranks = pageRank([[2], [2], [3], [], [5], []]);
  expect(ranks[3]).toBeGreaterThan(ranks[5]);
  expect(ranks[0]).toBe(1);
});

test("an import of a Go package leads to the files used, and a package's own files only depend on each other", async () => {
  const { snapshot } = await openProject(`
-- go.mod --
module example.com/m
-- main.go --
package main
import "example.com/m/p"
func main() { p.B() }
-- p/a.go --
package p
func a() { B() }
-- p/b.go --
package p
func B() { a() }
`);
  expect(fileGraphOf(snapshot())).toMatchObject({ imports: [[2], [], []], dependencies: [[2], [2], [1]] });
});

async function cycleKinds(archive: string) {
  const { cycles } = await (await openProject(archive)).data('repo_overview');
  return cycles.map(({ kind }: { kind: string }) => kind);
}

test.each([
  ["import { A } from './a';", 'eager'],
  ["import './a';", 'eager'],
  ["export * from './a';", 'eager'],
  ["import { type Shape, A } from './a';", 'eager'],
  ["import type from './a';", 'eager'],
  ["const a = require('./a');", 'eager'],
  ["import type { Shape } from './a';\nimport { A } from './a';", 'eager'],
  ["import type { A } from './a';", 'type_only'],
  ["import {\n  type A,\n  type Shape,\n} from './a';", 'type_only'],
  ["export type { A } from './a';", 'type_only'],
  ["import { Shape } from './a';", 'type_only'],
  ["let a: import('./a').A;", 'type_only'],
  ["let a: typeof import('./a');", 'type_only'],
  ["const a = import('./a').then(() => 1);", 'lazy'],
  ["export async function f() {\n  await import(\n    './a'\n  );\n}", 'lazy'],
  ["export function f() {\n  const a = require('./a');\n}", 'lazy'],
  ["const get = once(() => {\n  const a = require('./a');\n  return a;\n});", 'lazy'],
  ["const get = once(\n  (x) =>\n    require('./a').A,\n);", 'lazy'],
  ["(function () {\n  require('./a');\n})();", 'eager'],
  ["try {\n  require('./a');\n} catch {}", 'eager'],
])('TypeScript: a cycle closed by %j is %s', async (code, kind) => {
  const a = "import './b';\nexport class A {}\nexport interface Shape {}\nexport default 1;";
  expect(await cycleKinds(`-- a.ts --\n${a}\n-- b.ts [crlf] --\n${code}`)).toEqual([kind]);
});

test('JavaScript: a type in a comment closes only a type-only cycle', async () => {
  const b = "/** @typedef {import('./a').A} A */\n/** @param {A} a */\nexports.f = (a) => a;";
  expect(await cycleKinds(`-- a.js --\nrequire('./b');\nexports.A = class {};\n-- b.js --\n${b}`)).toEqual([
    'type_only',
  ]);
});

test.each([
  ['from .a import A', ['eager']],
  ['from . import a', ['eager']],
  ['if TYPE_CHECKING:\n    x = 1\nfrom .a import A', ['eager']],
  ['if typing.TYPE_CHECKING:\n    import os\n\n# why\n    from .a import A', ['type_only']],
  ['def f():\n    from .a import A', ['lazy']],
  ['class B:\n    @property\n    def a(self):\n        from .a import A', ['lazy']],
  ['from . import c', []],
  ['from . import (\n    c,\n)', []],
  ['from . import c, A', ['eager']],
])('Python: %j gives %j', async (code, kinds) => {
  const rest = '-- p/__init__.py --\nfrom .a import A\n-- p/c.py --\n-- p/a.py --\nimport p.b\nclass A: ...';
  expect(await cycleKinds(`${rest}\n-- p/b.py --\n${code}`)).toEqual(kinds);
});
