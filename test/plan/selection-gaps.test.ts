import { expect, test } from 'vitest';
import { testsReaching } from '../../src/analysis/tests/selection.js';
import { walkFrom } from '../../src/analysis/tests/selection-walk.js';
import { snapshotOf } from '../support/graph.js';

async function selector(archive: string) {
  const snapshot = await snapshotOf(archive);
  return (id: string) => {
    const { tests, untested, isCapped } = testsReaching(snapshot, [snapshot.symbolWithId(id)!]);
    return { names: tests.map(({ symbol }) => symbol.qualifiedName), isUntested: untested.length > 0, isCapped };
  };
}

const lines = (count: number, lineOf: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => lineOf(at)).join('\n');

const ROUTER = `
-- router.py --
def check_token(text): ...
def sort_rows(text): ...
def route(text):
    if text.startswith("token"): check_token(text)
    if text.startswith("rows"): sort_rows(text)
def serve(text): route(text)
def main(text): serve(text)
`;

const plainTests = (count: number) => `
-- test_plain.py --
from router import route
${lines(count, (at) => `def test_plain_${at}(): route("page")`)}
`;

test.each([
  [39, 39, false],
  [60, 40, true],
  [300, 50, true],
  [900, 100, true],
])('of %i tests behind one entry point, %i are kept', async (count, kept, isCapped) => {
  const selection = (await selector(ROUTER + plainTests(count)))('router.py#check_token');
  expect([selection.names.length, selection.isCapped]).toEqual([kept, isCapped]);
});

test("the tests that share a function's words are kept, even those further away than all others", async () => {
  const testsOf = await selector(`${ROUTER}${plainTests(150)}
-- test_whole.py --
from router import main
def test_expired_tokens(): main(sample())
def test_order(): main("rows")
`);
  const wholeTestsOf = (id: string) => testsOf(id).names.filter((name) => !name.startsWith('test_plain'));
  expect(wholeTestsOf('router.py#check_token')).toContain('test_expired_tokens');
  expect(wholeTestsOf('router.py#sort_rows')).toContain('test_order');
});

test('without a word to go by, each way to the function gets tests', async () => {
  const testsOf = await selector(`${ROUTER}${plainTests(150)}
-- test_served.py --
from router import serve
def test_served(): serve("page")
`);
  expect(testsOf('router.py#check_token').names).toContain('test_served');
});

test('the tests that call a function themselves all stay', async () => {
  const { names, isCapped } = (await selector(ROUTER + plainTests(150)))('router.py#route');
  expect([names.length, isCapped]).toEqual([150, false]);
});

test('a file that only loads the code gives up some of its tests, and a class keeps those it inherits', async () => {
  const testsOf = await selector(`
-- bag.py --
class Bag:
    def __reduce__(self): ...
-- test_many.py --
from bag import Bag
Bag()
${lines(100, (at) => `def test_other_${at}(): ...`)}
-- test_bag.py --
from bag import Bag
class Shared:
    def test_pickle(self): pickle.dumps(self.kind())
class TestBag(Shared):
    kind = Bag
    def test_own(self): ...
`);
  const { names } = testsOf('bag.py#Bag.__reduce__');
  expect(names).toContain('TestBag');
  expect(names).toHaveLength(40);
});

test('a property is run by the code that uses it through a subclass which assigns to it', async () => {
  const testsOf = await selector(`
-- reply.py --
class Base:
    @property
    def code(self): return 1
    @code.setter
    def code(self, value): ...
class Reply(Base):
    def redirect(self): self.code = 302
-- test_reply.py --
from reply import Reply
def test_redirect(): Reply().redirect()
def test_code(): Reply().code
def test_neither(): Reply()
`);
  expect(testsOf('reply.py#Base.code').names).toEqual(['test_code', 'test_redirect']);
});

test("a method that imitates a dependency's, or that a string names, is no untested one", async () => {
  const testsOf = await selector(`
-- lib.py --
import io
TEMPLATE = """
text = self._escape(text)
"""
class Stream:
    def tell(self): ...
    def spare(self): ...
    # Nothing calls self.spare() yet.
    def _escape(self, text): ...
def position(file: io.BytesIO): return file.tell()
def render(): exec(TEMPLATE)
-- test_lib.py --
import lib, zipfile
def test_zip(): zipfile.ZipFile(lib.Stream(), "w")
def test_render(): lib.render()
`);
  expect(testsOf('lib.py#Stream.tell').names).toEqual(['test_zip']);
  expect(testsOf('lib.py#Stream._escape').names).toEqual(['test_render']);
  expect(testsOf('lib.py#Stream.spare')).toMatchObject({ names: [], isUntested: true });
});

test("a search that stops at a class's set-up still has the class", async () => {
  const snapshot = await snapshotOf(`
-- lib.py --
def connect(): ...
-- test_lib.py --
import lib, unittest
class Connected(unittest.TestCase):
    def setUp(self): lib.connect()
    def test_it(self): ...
`);
  const start = { symbol: snapshot.symbolWithId('lib.py#connect')!, reach: 0, isGuess: false };
  const { tests } = walkFrom(snapshot, start, { maxFollowed: 1, enoughTests: 100 });
  expect(tests.map(({ symbol }) => symbol.name)).toEqual(['Connected']);
});
