import { beforeAll, describe, expect, test } from 'vitest';
import { canRun, commandsOf, openPlanned, pythonEnvironment, PYTHON, SYSTEM_PYTHON } from './support.js';

const LIBRARY = `
import os
def price(): return 1
def tax(): return 2
def mark(name):
    with open(os.environ["MARKS"], "a") as log: log.write(name + "\\n")`;

const casesOf = (base: string) => `
import ${base.replace(/\.\w+$/, '')}
from shop.prices import price, tax, mark
class Prices(${base}):
    def test_price(self): price(); mark("price")
    def test_price_with_tax(self): tax(); mark("longer name")
class Prepared(${base}):
    def setUp(self): price()
    def test_prepared(self): mark("prepared")
class TestMixin:
    def test_shared(self): price(); mark("shared")
class Mixed(TestMixin, ${base}): pass
class Other(${base}):
    def test_price(self): mark("same name")`;

const DJANGO_SETTINGS = 'from django.conf import settings\nsettings.configure()';

describe.runIf(canRun(SYSTEM_PYTHON, '--version'))('planned commands', () => {
  let links: Record<string, string>;
  beforeAll(() => void (links = { '.venv': pythonEnvironment() }), 300_000);

  test('pytest runs the tests that reach the change, also through fixtures, and no others', async () => {
    const { planFor, run } = await openPlanned(
      `
-- my service/pyproject.toml --
[tool.pytest.ini_options]
-- my service/prices.py --${LIBRARY}
-- my service/-it's $(x)/conftest.py --
import pytest, prices
@pytest.fixture
def cart(): return prices.price()
-- my service/-it's $(x)/test_prices.py --
import pytest
from prices import price, tax, mark
@pytest.mark.parametrize("n", ["a b", "c"])
def test_price(n): price(); mark(n)
def test_price_with_tax(): tax(); mark("longer name")
def test_cart(cart): mark("cart")
class TestOuter:
    class TestInner:
        def test_nested(self): price(); mark("nested")
    def test_cart(self): mark("same name")`,
      links,
    );
    const plan = await planFor('my service/prices.py', 'return 1', 'return 3');
    expect(commandsOf(plan)[1]).toBe(`(cd 'my service' && ../.venv/${PYTHON} -m py_compile prices.py)`);
    expect(await run(plan.steps)).toEqual(['a b', 'c', 'cart', 'nested']);
  });

  test("pytest runs the classes that a project's plugin collects, and is given no name that it does not collect", async () => {
    const { planFor, run } = await openPlanned(
      `
-- pytest.ini --
[pytest]
python_files = test*.py
python_functions =
python_classes =
-- shop/__init__.py --
-- shop/prices.py --${LIBRARY}
-- shop/test/__init__.py --
-- shop/test/data.py --
import pytest
class Suite: pass
class Case(pytest.Item):
    def runtest(self): getattr(self.parent.obj, self.name)().run_case()
def pytest_pycollect_makeitem(collector, name, obj):
    if isinstance(obj, type) and issubclass(obj, Suite) and obj is not Suite:
        return Case.from_parent(collector, name=name)
-- conftest.py --
pytest_plugins = ["shop.test.data"]
-- shop/test/testprices.py --
from shop.prices import price, tax, mark
from shop.test.data import Suite
class PriceSuite(Suite):
    def run_case(self): price(); mark("price")
class TaxSuite(Suite):
    def run_case(self): tax(); mark("tax")
-- shop/test/testhelped.py --
from shop.prices import price, mark
from shop.test.data import Suite
def test_helper(): price(); mark("helped")
class HelpedSuite(Suite):
    def run_case(self): test_helper()`,
      links,
    );
    const plan = await planFor('shop/prices.py', 'return 1', 'return 3');
    expect([...new Set(await run(plan.steps))]).toEqual(['helped', 'price']);
  });

  const RUNNERS = {
    unittest: {
      files: `-- test/test_prices.py --${casesOf('unittest.TestCase')}`,
      start: `PYTHONPATH=test .venv/${PYTHON} -m unittest `,
    },
    'manage.py': {
      files: `-- manage.py --
${DJANGO_SETTINGS}
from django.core.management import execute_from_command_line
execute_from_command_line()
-- shop/tests.py --${casesOf('django.test.SimpleTestCase')}`,
      start: `.venv/${PYTHON} manage.py test`,
    },
    'runtests.py': {
      files: `-- tests/runtests.py --
${DJANGO_SETTINGS}
import django, os, sys
from django.test.runner import DiscoverRunner
django.setup()
sys.exit(DiscoverRunner().run_tests(sys.argv[1:] or [os.path.dirname(__file__)]))
-- tests/pricing/__init__.py --
-- tests/pricing/tests.py --${casesOf('django.test.SimpleTestCase')}`,
      start: `PYTHONPATH=. .venv/${PYTHON} tests/runtests.py pricing`,
    },
  };

  test.for(Object.entries(RUNNERS))(
    '%s runs set-up and inherited tests, and no others',
    async ([, { files, start }]) => {
      const archive = `-- shop/__init__.py --\n-- shop/prices.py --${LIBRARY}\n${files}`;
      const { planFor, run } = await openPlanned(archive, links);
      const plan = await planFor('shop/prices.py', 'return 1', 'return 3');
      expect(commandsOf(plan)[0].slice(0, start.length)).toBe(start);
      expect(await run(plan.steps)).toEqual(['prepared', 'price', 'shared']);
    },
  );

  test.for(['unittest', 'pytest'])('%s runs a folder when the files do not fit', async (runner) => {
    const fileOf = (folder: string, name: string, call: string) => `-- ${folder}/test_${name.repeat(200)}.py --
import ${runner}, unittest, prices
class Case(unittest.TestCase):
    def test_it(self): prices.${call}(); prices.mark("${name}")`;
    const names = ['a', 'b', 'c', 'd'];
    const files = [...names.map((name) => fileOf('near', name, 'price')), fileOf('far', 'e', 'tax')];
    const settings = runner === 'pytest' ? '-- pytest.ini --\n' : '';
    const { planFor, run } = await openPlanned(`${settings}-- prices.py --${LIBRARY}\n${files.join('\n')}`, links);
    const plan = await planFor('prices.py', 'return 1', 'return 3', { max_tokens: 256 });
    expect(commandsOf(plan)[0]).toContain(`-m ${runner}`);
    expect(await run(plan.steps)).toEqual(names);
  });
});

test.for([
  ['uv.lock', 'uv run python', ''],
  ['poetry.lock', 'poetry run python', ''],
  ['pdm.lock', 'pdm run python', ''],
  ['README', SYSTEM_PYTHON, 'PYTHONPATH=src '],
])('%s chooses the interpreter, and configured linters follow', async ([lock, python, path]) => {
  const { planFor } = await openPlanned(`-- ${lock} --
-- pyproject.toml [crlf] --
[tool.ruff.lint]
[tool.mypy]
strict = true
-- src/prices.py --${LIBRARY}
-- tests/test_prices.py --
from prices import price
def test_price(): price()
def test_other(): ...`);
  expect(commandsOf(await planFor('src/prices.py', 'return 1', 'return 3'))).toEqual([
    `${path}${python} -m pytest tests/test_prices.py::test_price`,
    `${python} -m py_compile src/prices.py`,
    `${python} -m ruff check --force-exclude src/prices.py`,
    `${python} -m mypy src/prices.py`,
  ]);
});
