import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { openProject, placesOf } from '../support/ask.js';
import { temporaryFolder } from '../support/txtar.js';

const SHOP = `
-- src/cart.ts --
export class Cart {
  add(item: string) {
    log('add', item); // log(comment)
    if (item) { log(
      item
    ); }
  }
}
open();
log('log(text)');
close();
-- src/view.tsx --
export const View = () => <b>{log(1)}</b>;
-- src/old.js --
log(2);
-- src/Card.vue --
<template><p>log(no)</p></template>
<script setup lang="ts">
const shown: number = log(3);
</script>
-- tools/run.py --
def run():
    log(4)
`;

test('finds code by shape in every language, and names the enclosing symbol', async () => {
  const { text, data } = await openProject(SHOP);
  expect(await text('ast_grep_search', { pattern: 'log($A)', paths: ['src/cart.ts', 'tools'] })).toBe(
    `3 matches in 2 files
src/cart.ts
  4-6 Cart.add: log( item )
  10: log('log(text)')
tools/run.py
  2 run: log(4)`,
  );
  expect((await data('ast_grep_search', { pattern: "log('add', $B)" })).matches).toMatchObject([
    {
      file: 'src/cart.ts',
      column: 5,
      symbol: 'src/cart.ts#Cart.add',
      captures: { B: 'item' },
      read_slice: { path: 'src/cart.ts', offset: 1, limit: 6 },
    },
  ]);
});

test.each([
  [{ lang: 'typescript' }, ['src/Card.vue:3', 'src/cart.ts:4', 'src/cart.ts:10', 'src/view.tsx:1']],
  [{ language: 'JS' }, ['src/old.js:1']],
  [{ lang: 'vue' }, ['src/Card.vue:3']],
  [{ paths: ['*.tsx', 'tools', '!*.py'] }, ['src/view.tsx:1']],
  [{ lang: 'ts', insideKind: 'method_definition' }, ['src/cart.ts:4']],
  [{ lang: 'ts', has_kind: 'string' }, []],
  [{ lang: 'ts', has_descendant_kind: 'string' }, ['src/cart.ts:10']],
  [{ follows: 'open()' }, ['src/cart.ts:10']],
  [{ precedes: 'close();' }, ['src/cart.ts:10']],
  [{ precedes: 'open()' }, []],
  [{ lang: 'ts', skip: 1, maxMatches: 2 }, ['src/cart.ts:4', 'src/cart.ts:10']],
])('narrows by %j', async (args, places) => {
  const { data } = await openProject(SHOP);
  expect(placesOf((await data('ast_grep_search', { pattern: 'log($A)', ...args })).matches)).toEqual(places);
});

test('pages at 50, never shows more than 200, and groups by file', async () => {
  const { data, text } = await openProject(`-- a.js --\n${'f(1);\n'.repeat(250)}`);
  const args = { pattern: 'f($A)', group_by_file: true };
  expect((await data('ast_grep_search', args)).more).toMatchObject([{ omitted: 200, continue_with: { offset: 50 } }]);
  expect((await data('ast_grep_search', { ...args, max_matches: 999 })).matches).toHaveLength(200);
  expect(await text('ast_grep_search', { ...args, offset: 248 })).toContain('\na.js L249:1 L250:1');
});

test('reads a pattern where such code stands, in each grammar that is shipped', async () => {
  const { data } = await openProject(`
-- a.go --
package a
import "fmt"
func (s *Store) Get(id int) { fmt.Println(id); fmt.Println(id, 2) }
-- a.c --
int main(void) { free(p); g(_MAX); g(other); return 0; }
-- a.php --
<?php ECHO $a; class A { public function go($x) { $this->save($x); } }
-- A.java --
class A { @Override public String toString() { return name.trim(); } }
-- a.rs --
fn main() { read().unwrap(); }
-- a.py --
try:
    go()
except KeyError:
    pass
-- a.ts --
class A { async load(id) { return 1; } }
try { go(); } catch (e) { }
-- a.css --
a { color: red; }
`);
  for (const [lang, pattern, found] of [
    ['go', 'fmt.Println($A)', 'fmt.Println(id)'],
    ['go', 'func ($R *Store) $M($$$) { $$$ }', 'func (s *Store) Get(id int) { fmt.Println(id); fmt.Println(id, 2) }'],
    ['go', 'import "fmt"', 'import "fmt"'],
    ['c', 'free($P)', 'free(p)'],
    ['c', 'g(_MAX)', 'g(_MAX)'],
    ['c', 'return $V;', 'return 0;'],
    ['php', '$this->save($A)', '$this->save($x)'],
    ['php', 'echo $A;', 'ECHO $a;'],
    ['java', '$A.trim()', 'name.trim()'],
    ['rust', '$A.unwrap()', 'read().unwrap()'],
    ['python', 'except $E: pass', 'except KeyError:\n    pass'],
    ['ts', 'async $M($$$) { $$$ }', 'async load(id) { return 1; }'],
    ['ts', 'catch ($E) { }', 'catch (e) { }'],
    ['css', 'color: $C;', 'color: red;'],
  ]) {
    const { matches } = await data('ast_grep_search', { lang, pattern });
    expect({ pattern, found: matches.map(({ text }: { text: string }) => text) }).toEqual({ pattern, found: [found] });
  }
});

test('strictness and selector change what matches, and skipping by words loses none of it', async () => {
  const { data } = await openProject(`-- a.js --\nimport { a } from "x";\n-- b.js --\nconst o = { k: 1 }; other(9);`);
  const count = async (args: object) => (await data('ast_grep_search', args)).totals.matches;
  expect(await count({ pattern: "import { a } from 'x'" })).toBe(0);
  expect(await count({ pattern: "import { a } from 'x'", strictness: 'ast' })).toBe(1);
  expect(await count({ pattern: 'absent(1)', strictness: 'signature' })).toBe(1);
  expect(await count({ pattern: 'unseen = { k: $V }', selector: 'pair' })).toBe(1);
  expect(await count({ rule: 'any: [{pattern: absent($A)}, {kind: pair}]' })).toBe(1);
  expect(await count({ rule: 'any: [{pattern: absent($A)}, {pattern: other($A)}]' })).toBe(1);
  expect(await count({ rule: 'kind: pair\nnot: {inside: {pattern: absent($A)}}' })).toBe(1);
  expect(await count({ node_kind: 'import_statement' })).toBe(1);
});

test('runs several YAML rules, each in its language and its files', async () => {
  const { text } = await openProject(SHOP);
  const rule = `\uFEFFid: numbers
language: TypeScript
ignores: ["*.vue"]
message: logs $SHOUTED
utils:
  numeric: {kind: number}
rule: {pattern: log($A)}
constraints:
  A: {matches: numeric}
transform:
  SHOUTED: {replace: {source: $A, replace: "$", by: "!"}}
---
id: functions
language: python
rule: {kind: function_definition, has: {field: name, regex: ^run$}}
---
id: unused
severity: "off"
rule: {kind: identifier}
`.replaceAll('\n', '\r\n');
  expect(await text('ast_grep_search', { rule })).toBe(`2 matches in 2 files
src/view.tsx
  1 View: log(1) [numbers: logs 1!]
tools/run.py
  1-2 run: def run(): log(4) [functions]`);
});

test.each([
  [{ pattern: 'log($A' }, '"(" is not closed'],
  [{ pattern: 'open(); close();', lang: 'js' }, 'several nodes'],
  [{ pattern: 'log(1 2 +)', lang: 'js' }, 'does not parse as javascript'],
  [{ pattern: '$$$' }, 'Standalone multi meta variable'],
  [
    { node_kind: 'call_expresion', lang: 'ts' },
    'no node kind "call_expresion" in typescript; did you mean call_expression',
  ],
  [{ node_kind: 'function_declaration', lang: 'py' }, 'did you mean function_definition'],
  [{ rule: 'kind: call\nhas: {field: argumnts, kind: integer}', lang: 'py' }, 'did you mean arguments'],
  [
    { rule: 'rule:\n  pattern: a: b: c' },
    'not valid YAML: Nested mappings are not allowed in compact mappings at line 2',
  ],
  [{ rule: 'rule: {patern: a}' }, 'unknown field `patern`'],
  [{ rule: 'rule: {pattern: a}\nconstraint: {}' }, 'use "constraints"'],
  [{ rule: 'rule: &a {not: *a}' }, 'holds itself'],
  [{ rule: 'rule: {kind: identifier, regex: "("}' }, 'unclosed group'],
  [{ rule: 'rule: {kind: identifier, regex: "(a{1000}){1000}"}', lang: 'js' }, 'exceeds size limit'],
  [{ rule: 'rule: {matches: a}\nutils: {a: {matches: a}}' }, 'cyclic'],
  [{ pattern: 'a', node_kind: 'b' }, 'give one'],
  [{ pattern: 'a', lang: 'pyton' }, 'did you mean "python"'],
  [{ pattern: 'a', paths: ['../elsewhere'] }, 'outside the root'],
  [{ pattern: 'a', paths: ['src/nothing.ts'] }, 'There is no file'],
  [{}, 'Give "pattern"'],
])('refuses %j', async (args, cause) => {
  const { refusal } = await openProject(SHOP);
  expect(await refusal('ast_grep_search', args)).toContain(cause);
});

test('a rule that crashes or never ends costs only its own call', { timeout: 60_000 }, async () => {
  const { refusal, data } = await openProject(`-- a.js --\nf(${'['.repeat(60)}${']'.repeat(60)}); ${'a'.repeat(50)};`);
  const endless = 'rule: {kind: array, matches: a}\nutils: {a: {has: {inside: {matches: a}}}}';
  expect(await refusal('ast_grep_search', { rule: endless })).toMatch(/too costly for a.js \(ast-grep crashed|cyclic/);
  const slow = `rule: {kind: array, ${'has: {stopBy: end, '.repeat(12)}kind: number${'}'.repeat(13)}`;
  expect(await refusal('ast_grep_search', { rule: slow })).toContain('too costly for a.js (ast-grep did not finish');
  expect((await data('ast_grep_search', { rule: 'kind: identifier\nregex: ^(a+)+b$' })).matches).toEqual([]);
  expect((await data('ast_grep_search', { pattern: 'f($A)' })).matches).toHaveLength(1);
});

test('no match comes with a hint and a call that shows the tree', async () => {
  const { data } = await openProject(SHOP);
  const hint = async (pattern: string) => (await data('ast_grep_search', { pattern, lang: 'ts' })).hint;
  expect(await hint('lgo($A)')).toContain('check their spelling');
  expect(await hint('close($A)')).toContain('its words are in 1 file, in another shape; each $NAME is exactly one');
  expect(await hint('log($arg)')).toContain('capitals');
  expect(await hint('open|close')).toContain('not a regular expression');
  const { suggested_dump } = await data('ast_grep_search', { pattern: 'close($A)', lang: 'ts' });
  expect((await data(suggested_dump.tool, suggested_dump.arguments)).nodes[2].kind).toBe('call_expression');
});

test('names what it skipped, could not parse or has no grammar for', async () => {
  vi.stubEnv('SEXTANT_CACHE_DIR', temporaryFolder());
  const { text, refusal, root, refresh } = await openProject(`
-- good.js --
log(1);
-- broken.js --
log(2);
const = = ;
-- packed.min.js --
log(3)
-- a.rb --
log(4)
`);
  writeFileSync(join(root, 'data.js'), Buffer.from([0, 0, 1, 2, 255, 0, 0, 3]));
  await refresh();
  const answer = await text('ast_grep_search', { pattern: 'log($A)' });
  expect(answer).toContain('partial: 1 file did not parse whole, so matches may be missing: broken.js:2');
  expect(answer).toContain('2 files skipped: data.js (binary), packed.min.js (minified)');
  expect(answer).toContain('unavailable: 1 file not searched: the ruby grammar is not installed; run `sextant add ');
  expect(await refusal('ast_grep_search', { pattern: 'log($A)', lang: 'ruby' })).toContain('sextant add ');
});

test('validates without searching', async () => {
  const { text, refusal } = await openProject(SHOP);
  const args = { lang: 'go', validateOnly: true };
  expect(await text('ast_grep_search', { ...args, pattern: 'f($A)' })).toBe('valid in go; nothing was searched');
  expect(await refusal('ast_grep_search', { ...args, node_kind: 'call' })).toContain('call_expression');
});

test('dumps a sample or a line of a file, with fields', async () => {
  const { text, refusal } = await openProject(SHOP);
  expect(await text('ast_grep_dump', { source: 'f(1)', lang: 'python' })).toBe(`python: 6 nodes
module 1:1
  expression_statement 1:1
    call 1:1
      function: identifier 1:1 "f"
      arguments: argument_list 1:2
        integer 1:3 "1"`);
  expect(await text('ast_grep_dump', { source: 'f(1);', lang: 'php', includeAnonymous: true })).toContain('"(" 1:2');
  const line = await text('ast_grep_dump', { file: 'src/cart.ts', line: 9 });
  expect([line.includes('"open"'), line.includes('class')]).toEqual([true, false]);
  expect(await text('ast_grep_dump', { file: 'src/Card.vue' })).toContain('type: type_annotation 3:12');
  expect(await text('ast_grep_dump', { source: 'const = = ;', lang: 'js' })).toContain(
    'partial: a syntax error at line 1',
  );
  expect(await refusal('ast_grep_dump', { file: '../a.ts' })).toContain('Access denied');
});

test("searchStruct takes code-dev-intel's example", async () => {
  const { data } = await openProject('-- a.ts --\nexport interface Store { save(): void }\ninterface Hidden {}');
  const args = { query: 'export interface $NAME { $$$BODY }', options: { language: 'ts' } };
  expect(await data('searchStruct', args)).toMatchObject({
    count: 1,
    matches: [{ filePath: 'a.ts', startLine: 1, symbol: 'Store', captures: { NAME: 'Store', BODY: 'save(): void' } }],
  });
});
