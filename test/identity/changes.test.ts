import { expect, test } from 'vitest';
import { trackedProject } from './project.js';

const SOURCES = {
  'A.java': `class A {
  String label;
  public int count(int a, int b) { return a * b + a - b + 17; }
  A setLabel(String label) { this.label = label; check(label, 1, 2); return this; }
}`,
  'a.py': `@bp.route('/', methods=['GET'])
def avatar(email, size=80):
    digest = md5(email.lower())
    return link(digest, size)`,
  'a.ts': `export function load(a: number) {
  return fetch(a + 1, { b: 2, c: 3 });
}
export function tick(n: number) {
  setTimeout(tick, n + 100, n * 2);
}
export const half = x => [x].map(y => y / 2 + x * 3);`,
};

test.each([
  ['a rename to the name of a local', 'a.py', 'avatar', 'def avatar', 'def digest', false],
  ['a rename to the name of a field and a parameter', 'A.java', 'A.setLabel', 'setLabel', 'label', false],
  ['a rename of a function that passes itself on', 'a.ts', 'tick', 'tick', 'beat', false],
  ["a formatter's quotes", 'a.py', 'avatar', "'", '"', false],
  ["a formatter's parentheses", 'a.ts', 'half', /(\w) =>/g, '($1) =>', false],
  ['another visibility', 'A.java', 'A.count', 'public int', 'int', false],
  ['another route', 'a.py', 'avatar', 'GET', 'POST', true],
  ['another return type', 'A.java', 'A.count', 'int count', 'long count', true],
  ['becoming async', 'a.ts', 'load', 'function load', 'async function load', true],
] as const)('%s (%s, %s)', async (_, path, symbol, from, to, isChange) => {
  const project = trackedProject({ [path]: SOURCES[path] });
  await project.data('code_annotate', { symbol, purpose: 'kept' });
  project.save({ [path]: SOURCES[path].replaceAll(from, to) });
  const answer = await project.text('code_records');
  expect(answer).toContain('"kept"');
  expect(answer.match(/\[(?:changed|gone)\]/)?.[0]).toBe(isChange ? '[changed]' : undefined);
});

test('an overload that one branch renamed keeps its id when the other branch edits it', async () => {
  const file = (name: string, factor: number) => ({
    'A.java': `class A {
  void ${name}(int a) { put(a * ${factor}, a + 20, a - 30); }
  void add(String s) { put(s.trim(), s.length()); }
}`,
  });
  const project = trackedProject(file('add', 10));
  const id = await project.idOf('A.java#A.add');
  for (const [name, factor] of [
    ['addInt', 10],
    ['add', 10],
    ['add', 11],
    ['addInt', 10],
  ] as const) {
    project.save(file(name, factor));
    expect(await project.placeOf(id)).toBe(`A.java#A.${name}`);
  }
});
