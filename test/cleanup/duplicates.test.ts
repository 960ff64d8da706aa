import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { structureOf } from '../../src/analysis/clones/fingerprint.js';
import { tokensOf } from '../../src/analysis/clones/tokens.js';
import { cloneGroupsOf } from '../../src/analysis/clones/index.js';
import { openProject } from '../support/ask.js';
import { EDITED, namesOf, RENAMED, SHOP, TOTAL } from './duplicates-samples.js';

const times = (count: number, make: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => make(n)).join('\n');

test('groups renamed and edited copies, without tests, generated or vendored code', async () => {
  const { data } = await openProject(SHOP);
  const { groups, summary } = await data('duplicate_code');
  expect(groups.map((group) => [group.kind, group.redundant_lines, ...namesOf(group)])).toEqual([
    ['exact', 10, 'invoiceAmount', 'totalPrice'],
    ['near', 10, 'invoiceAmount', 'quoteAmount', 'totalPrice'],
  ]);
  expect(groups[1].similarity).toBeGreaterThan(0.8);
  expect(summary).toMatchObject({ redundant_lines: 20, functions_compared: 3 });
  const withTests = await data('duplicate_code', { kind: 'exact', include_tests: true });
  expect(withTests.groups.map(namesOf)).toEqual([['invoiceAmount', 'totalPrice', 'expectedPrice']]);
  expect((await data('duplicate_code', { path: 'src/billing/quote.ts' })).groups.map(namesOf)).toEqual([
    ['quoteAmount', 'invoiceAmount', 'totalPrice'],
  ]);
  expect((await data('duplicate_code', { scope: 'file' })).groups).toEqual([]);
  expect((await data('duplicate_code', { min_lines: 11 })).groups).toHaveLength(1);
});

test('a shared shape alone is no copy', async () => {
  const boilerplate = (word: string) => `
export function ${word}Label(code) {
  switch (code) {
${times(12, (n) => `    case ${word}Code${n}: return ${word}Text${n};`)}
  }
}
export function ${word}Table() {
  return [
${times(12, (n) => `    [${n}, 'row', true],`)}
  ];
}
export class ${word} {
  constructor(options) {
${times(8, (n) => `    this.${word}Field${n} = options.${word}Field${n};`)}
  }
  get size() {
    // Tiny, however many lines it takes.
    const { items } = this;
    return items.length;
  }
}
${times(6, (n) => `export function ${word}Parse(input: Map<string, T${n}>, options: { strict: boolean }): T${n};`)}
export function ${word}Parse(input) {
  return input;
}`;
  const { data } = await openProject(`-- a.ts --${boilerplate('red')}\n-- b.ts --${boilerplate('blue')}`);
  expect(await data('duplicate_code')).toMatchObject({ groups: [], summary: { functions_compared: 4 } });
});

const BRACED = `  int sum = 0; // it's {
  for (int at = 0; at < cart.size(); at++) {
    if (cart.get(at).price > limit) { log("over }", at); continue; }
    sum += cart.get(at).price;
  }
  return sum;
}`;
const LANGUAGES = {
  py: `def NAME(cart, limit):
    """Adds it's (prices."""
    sum = 0  # it's (
    for item in cart.items:
        if item.price > limit:
            log(f"over {item}", item.name)
            continue
        sum += item.price * item.count
    return sum`,
  go: `package shop
func NAME(cart Cart, limit int) int {
	sum := 0 // it's {
	for _, item := range cart.items {
		if item.price > limit { log(\`over }\`, item.name); continue }
		sum += item.price * item.count
	}
	return sum
}`,
  java: `class NAME {\nint NAME(Cart cart, int limit) {\n${BRACED}\n}`,
  cs: `class NAME {\nint Of(Cart cart, int limit) {\n${BRACED}\n}`,
  cpp: `int NAME(Cart cart, int limit) {\n${BRACED}`,
  kt: `fun NAME(cart: Cart, limit: Int): Int {
  var sum = 0 // it's {
  for (item in cart.items) {
    if (item.price > limit) { log("over }", item.name); continue }
    sum += item.price * item.count
  }
  return sum
}`,
  rs: `fn NAME<'a>(cart: &'a Cart, limit: u32) -> u32 {
  let mut sum = 0; // it's {
  for item in cart.items.iter() {
    if item.price > limit { log(r#"over "}"#, item.name); continue; }
    sum += item.price * item.count;
  }
  sum
}`,
  php: `<?php
function NAME($cart, $limit) {
  $sum = 0; # it's {
  foreach ($cart->items as $item) {
    if ($item->price > $limit) { log('over }', $item->name); continue; }
    $sum += $item->price * $item->count;
  }
  return $sum;
}`,
  rb: `def NAME(cart, limit)
  sum = 0 # it's (
  cart.items.each do |item|
    log("over )", item.name) if item.price > limit
    sum += item.price * item.count
  end
  sum
end`,
  vue: `<template><p>it's {</p></template>\n<script setup>\n${TOTAL.replace('export function totalPrice', 'function NAME')}\n</script>`,
};

test('finds copies in every language, however the files were saved', async () => {
  const resaved = (text: string) =>
    `\uFEFF${text.replaceAll('sum', 'größe').replaceAll('    ', '\t').replaceAll("it's", 'so').replaceAll('\n', ' \r\n')}`;
  const { root, refresh, data } = await openProject('-- README.md --\n');
  for (const [extension, text] of Object.entries(LANGUAGES)) {
    writeFileSync(join(root, `one.${extension}`), text.replaceAll('NAME', 'One'));
    writeFileSync(join(root, `two.${extension}`), resaved(text.replaceAll('NAME', 'Two')));
  }
  await refresh();
  const { groups } = await data('duplicate_code');
  expect(groups.map(({ kind, members }) => `${kind} ${members.map(({ file }) => file)}`).sort()).toEqual(
    Object.keys(LANGUAGES)
      .sort()
      .map((extension) => `exact one.${extension},two.${extension}`),
  );
});

test('the fingerprint ignores names, comments and layout, and sees any other edit', () => {
  const of = (text: string, family = 'typescript') => {
    const lines = text.split('\n');
    return structureOf(tokensOf(lines, { line: 1, column: 1, endLine: lines.length, file: { family } })).join();
  };
  const gaps = fc.infiniteStream(fc.constantFrom(' ', '\n\t', " /* it's { */ ", ' // "(\n'));
  fc.assert(
    fc.property(gaps, (gap) => of(RENAMED.replaceAll(' ', () => gap.next().value)) === of(TOTAL)),
    { seed: 1, numRuns: 50 },
  );
  expect(of(EDITED)).not.toBe(of(TOTAL));
  expect(of(TOTAL.replace('<=', '<'))).not.toBe(of(TOTAL));
  expect(of('f():\n if a:\n  b()\n  c()', 'python')).not.toBe(of('f():\n if a:\n  b()\n c()', 'python'));
  expect(of('f(a) { return g(/[{"]/, a,); }')).toBe(of('f(a) { return g(1, a) }'));
});

test('the functions inside copies are no further finding', async () => {
  const outer = (name: string) =>
    `export function ${name}(orders) {\n${TOTAL.slice(7)}\nreturn orders.map(totalPrice);\n}`;
  const { data } = await openProject(`-- a.ts --\n${outer('all')}\n-- b.ts --\n${outer('every')}`);
  expect((await data('duplicate_code')).groups.map(namesOf)).toEqual([['all', 'every']]);
});

test('follows edits, serves a variant, and names what it could not read', async () => {
  const { root, project, snapshot, refresh, data } = await openProject(SHOP);
  const kindsIn = async (graph = snapshot()) => (await cloneGroupsOf(project, graph)).map(({ kind }) => kind);
  const [{ hash }] = (await data('duplicate_code')).groups;
  const variant = await project.variantOf(snapshot(), new Map([['src/billing/quote.ts', Buffer.from(TOTAL)]]));
  expect(await kindsIn(variant)).toEqual(['exact']);
  expect(await kindsIn()).toEqual(['exact', 'near']);
  writeFileSync(join(root, 'src/billing/invoice.ts'), `\n\n${RENAMED}`);
  writeFileSync(join(root, 'src/billing/quote.ts'), 'export function quote( {');
  await refresh();
  const { groups, states } = await data('duplicate_code');
  expect(groups).toMatchObject([{ hash, members: [{ start_line: 3 }, { start_line: 1 }] }]);
  expect(states).toContain('partial');
});
