import { expect, test } from 'vitest';
import { changeBetween } from '../../src/analysis/change/change.js';
import { openProject } from '../support/ask.js';
import { symbolsOf } from './support.js';

const TYPESCRIPT = `import { a } from 'a';
export class Cart {
  size = 0;
  add(item: string) {
    const twice = () => item + item;
    return \`\${twice() ? \`x // y\` : ''} z\`;
  }
  match() {
    return /[/*] "/.test('a b');
  }
}
export enum Colour {
  Red,
  Green,
}
test('adds', () => {
  a(1);
});
`;
const PYTHON = `class Cart:
    """A cart."""

    def __init__(self):
        self.size = 0

    def add(self, item):
        if item:
            self.size += 1
            print("# done")
        return [1,
                2]
`;
const GO = `package cart

//go:noinline
func Add(a int) int {
	return a + 1
}

func init() { println(1) }

func init() { println(2) }

type Cart struct {
	Size int
}
`;
const SOURCES: Record<string, string> = { 'x.test.ts': TYPESCRIPT, 'x.py': PYTHON, 'x.go': GO };

test.each<[string, string, string | RegExp, string, string[]]>([
  ['a comment', 'x.test.ts', '    const twice', '    /* Why. */ // More.\n    const twice', []],
  ['layout', 'x.test.ts', 'add(item: string) {', 'add(\n item : string\n )\n{', []],
  ['a local', 'x.test.ts', 'item + item', 'item', ['changed Cart.add']],
  ['a nested template', 'x.test.ts', '// y', '// w', ['changed Cart.add']],
  ['a string after a pattern', 'x.test.ts', "'a b'", "'a  b'", ['changed Cart.match']],
  ['a parameter', 'x.test.ts', 'item: string', 'item: number', ['signature Cart.add']],
  ['a new member', 'x.test.ts', '  match', '  clear() {}\n  match', ['added Cart.clear']],
  ['the order of an enum', 'x.test.ts', 'Red,\n  Green', 'Green,\n  Red', ['changed Colour']],
  ['a test', 'x.test.ts', 'a(1)', 'a(2)', ['changed adds']],
  ['an import', 'x.test.ts', "'a';", "'b';", ['changed x.test.ts']],
  ['a docstring', 'x.py', 'A cart.', 'A\n    basket.', []],
  ['narrower indentation', 'x.py', / {4}/g, '  ', []],
  ['a statement that leaves its block', 'x.py', '    print', 'print', ['changed Cart.add']],
  ['a hash in a string', 'x.py', '# done', '# over', ['changed Cart.add']],
  ['the value of a field', 'x.py', 'size = 0', 'size = 1', ['changed Cart.__init__', 'changed Cart.size']],
  ['a directive', 'x.go', 'noinline', 'nosplit', ['changed x.go']],
  ['a moved function', 'x.go', /(func init[^]*)(type[^]*)/, '$2$1', []],
  ['a namesake above', 'x.go', 'func init', 'func init() { println(0) }\nfunc init', ['added init']],
  ['a field', 'x.go', 'Size int', 'Size uint', ['signature Cart.Size']],
])('%s in %s', async (_, path, from, to, expected) => {
  const { project, snapshot } = await openProject(`-- ${path} --\n${SOURCES[path]}`);
  const edited = Buffer.from(SOURCES[path].replace(from, to));
  const change = changeBetween(snapshot(), await project.variantOf(snapshot(), new Map([[path, edited]])));
  expect(change.files).toMatchObject([{ path, status: 'modified' }]);
  expect(symbolsOf(change).map((line) => line.replace(`${path}#`, ''))).toEqual(expected);
});
