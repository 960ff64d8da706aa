import { expect, test } from 'vitest';
import { testsReaching } from '../../src/analysis/tests/selection.js';
import { snapshotOf } from '../support/graph.js';

/** Gives, for a symbol's id, the tests that reach it as `reach name`, with `?` after a guess. */
async function selector(archive: string) {
  const snapshot = await snapshotOf(archive);
  return (id: string) => {
    const { tests, untested } = testsReaching(snapshot, [snapshot.symbolWithId(id)!]);
    const names = tests.map(({ symbol, reach, isGuess }) => {
      return `${reach} ${symbol.kind === 'module' ? symbol.id : symbol.qualifiedName}${isGuess ? '?' : ''}`;
    });
    return untested.length > 0 ? [...names, 'untested'] : names;
  };
}

test('TypeScript: calls, overrides, values, implicit calls, hooks and code that runs at import', async () => {
  const testsOf = await selector(`
-- lib.ts --
export function leaf() {}
export function middle() { leaf(); }
export function lonely() {}
export function handed() {}
export const table = { run: handed };
export function prepare() {}
export function inBody() {}
export interface Shape { area(): number }
export class Circle implements Shape {
  constructor() {}
  area() { return 1; }
  toString() { return ''; }
  get size() { return 1; }
  rare() {}
  unused() {}
}
export function total(shape: Shape) { return shape.area(); }
-- boot.ts --
function start() {}
start();
-- boot.test.ts --
import './boot';
test('boots', () => {});
-- stranger.test.ts --
test('never loads the class', () => { (globalThis as any).x.y.rare(); });
-- lib.test.ts --
import { leaf, middle, table, prepare, inBody, Circle, total } from './lib';
test('leaf', () => { leaf(); });
test('middle', () => { middle(); });
test('table', () => { Object.values(table); });
test('total', () => { total(make()); });
test('size', () => { const circle = new Circle(); circle.size; });
test('loose', ({ thing }) => { thing.rare(); });
describe('hooked', () => {
  beforeEach(() => { prepare(); });
  it('a', () => {});
});
describe('body', () => {
  const value = inBody();
  it('b', () => {});
});
`);
  expect(testsOf('lib.ts#leaf')).toEqual(['1 leaf', '2 middle']);
  expect(testsOf('lib.ts#lonely')).toEqual(['untested']);
  expect(testsOf('lib.ts#Circle.unused')).toEqual(['untested']);
  expect(testsOf('lib.ts#handed')).toEqual(['2 table']);
  expect(testsOf('lib.ts#Circle.area')).toEqual(['2 total']);
  expect(testsOf('lib.ts#Circle.constructor')).toEqual(['1 size']);
  expect(testsOf('lib.ts#Circle.size')).toEqual(['1 size']);
  expect(testsOf('lib.ts#Circle.toString')).toEqual(['2 size?']);
  expect(testsOf('lib.ts#Circle.rare')).toEqual(['2 loose?']);
  expect(testsOf('lib.ts#prepare')).toEqual(['1 hooked']);
  expect(testsOf('lib.ts#inBody')).toEqual(['1 body']);
  expect(testsOf('boot.ts#start')).toEqual(['2 boot.test.ts']);
  expect(testsOf('lib.test.ts#leaf')).toEqual(['0 leaf']);
});

test('Python: fixtures, set-up, inherited tests and methods that nothing names', async () => {
  const testsOf = await selector(`
-- lib.py --
import json
def connect(): ...
def reset(): ...
def seed(): ...
def prepare(): ...
def shared(): ...
class Money:
    def __add__(self, other): ...
class Encoder(json.JSONEncoder):
    def default(self, o): ...
class Visitor:
    def visit(self, kind): return getattr(self, "visit_" + kind)()
    def visit_name(self): ...
-- tests/conftest.py --
import pytest, lib
@pytest.fixture
def db(): return lib.connect()
@pytest.fixture
def user(db): ...
@pytest.fixture(name="seeded")
def make_seeded(): lib.seed()
-- tests/auto/conftest.py --
import pytest, lib
@pytest.fixture(autouse=True)
def clean(): lib.reset()
-- tests/auto/test_auto.py --
def test_auto(): ...
-- tests/test_own.py --
import pytest
@pytest.fixture
def db(): ...
def test_own_db(db): ...
-- tests/test_lib.py --
import pytest, unittest, lib
def test_db(db): ...
def test_user(
    tmp_path,
    user,
): ...
@pytest.mark.usefixtures("seeded")
def test_seeded(): ...
def test_money(): lib.Money() + 1
def test_encoder(): lib.Encoder().encode(1)
def test_visitor(): lib.Visitor().visit("name")
class Base(unittest.TestCase):
    def setUp(self): lib.prepare()
class Child(Base):
    def test_child(self): ...
class Mixin:
    def test_shared(self): lib.shared()
class TestMixed(Mixin): ...
`);
  expect(testsOf('lib.py#connect')).toEqual(['1 test_db', '1 test_user']);
  expect(testsOf('lib.py#reset')).toEqual(['1 tests/auto/test_auto.py']);
  expect(testsOf('lib.py#seed')).toEqual(['1 test_seeded']);
  expect(testsOf('lib.py#prepare')).toEqual(['2 Child']);
  expect(testsOf('lib.py#shared')).toEqual(['1 TestMixed']);
  expect(testsOf('lib.py#Money.__add__')).toEqual(['2 test_money?']);
  expect(testsOf('lib.py#Encoder.default')).toEqual(['2 test_encoder?']);
  expect(testsOf('lib.py#Visitor.visit_name')).toEqual(['2 test_visitor?']);
});

test('Go: interfaces, String, init, TestMain and examples', async () => {
  const testsOf = await selector(`
-- go.mod --
module example.com/m
-- shape/shape.go --
package shape
type Shape interface{ Area() int }
func Total(s Shape) int { return s.Area() }
-- shape/shape_test.go --
package shape
import "testing"
func TestCannotLoadCircle(t *testing.T) { Total(nil) }
-- circle/circle.go --
package circle
type Circle struct{}
func (Circle) Area() int { return 1 }
func (Circle) String() string { return "" }
func register() {}
func init() { register() }
func Prepare() {}
func Shown() {}
-- circle/circle_test.go --
package circle
import ("testing"; "example.com/m/shape")
func TestTotal(t *testing.T) { shape.Total(Circle{}) }
func ExampleShown() {
	Shown()
	// Output:
}
func ExampleShown_neverRun() { Shown() }
func BenchmarkShown(b *testing.B) { Shown() }
-- circle/main_test.go --
package circle
import "testing"
func TestMain(m *testing.M) { Prepare(); m.Run() }
`);
  expect(testsOf('circle/circle.go#Circle.Area')).toEqual(['2 TestTotal']);
  expect(testsOf('circle/circle.go#Circle.String')).toEqual(['2 TestTotal?']);
  expect(testsOf('circle/circle.go#register')).toEqual(['2 circle/circle_test.go']);
  expect(testsOf('circle/circle.go#Prepare')).toEqual(['1 circle/circle_test.go']);
  expect(testsOf('circle/circle.go#Shown')).toEqual(['1 ExampleShown']);
});

test("Python: a package's own test folder holds tests, or a library for its users' tests", async () => {
  const snapshot = await snapshotOf(`
-- shop/__init__.py --
def rate(): pass
-- shop/test/__init__.py --
-- shop/test/client.py --
-- shop/test/testcases.py --
-- shop/test/testrate.py --
from shop import rate
def test_rate(): rate()
`);
  const testFiles = snapshot.files.all().flatMap(({ info }) => (info.isTest ? info.path : []));
  expect(testFiles).toEqual(['shop/test/testrate.py']);
  const { tests } = testsReaching(snapshot, [snapshot.symbolWithId('shop/__init__.py#rate')!]);
  expect(tests.map(({ symbol }) => symbol.name)).toEqual(['test_rate']);
});

test('a stub or a fixture is not untested code', async () => {
  const testsOf = await selector(`
-- real.py --
def run(): pass
-- stub.pyi --
def run() -> None: ...
-- types.d.ts --
export function run(): void;
-- test-data/sample.py --
def run(): pass
`);
  const paths = ['real.py', 'stub.pyi', 'types.d.ts', 'test-data/sample.py'];
  expect(paths.map((path) => testsOf(`${path}#run`))).toEqual([['untested'], [], [], []]);
});
