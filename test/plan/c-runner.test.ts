import { expect, test } from 'vitest';
import { canRun, commandsOf, openPlanned } from './support.js';

const PROJECT = `
-- shop app/.gitignore --
build
-- shop app/CMakeLists.txt --
cmake_minimum_required(VERSION 3.20)
project(shop CXX)
enable_testing()
add_library(price src/price.cc)
add_subdirectory(tests)
-- shop app/src/price.h --
int net();
int tax();
-- shop app/src/price.cc --
#include "price.h"
int net() { return 1; }
int tax() { return 2; }
-- shop app/tests/CMakeLists.txt --
find_package(GTest REQUIRED)
include(GoogleTest)
link_libraries(price)
set(SOURCES price_test.cc) # add_executable(commented price_test.cc)
add_executable(\${PROJECT_NAME}_test \${SOURCES})
target_link_libraries(shop_test GTest::gtest_main)
gtest_discover_tests(shop_test)
add_executable(plain plain_test.cc)
add_test(NAME "plain (c++)" COMMAND plain)
-- shop app/tests/mark.h --
#include <stdio.h>
#include <stdlib.h>
inline void mark(const char *name) {
  FILE *log = fopen(getenv("MARKS"), "a");
  fprintf(log, "%s\\n", name);
  fclose(log);
}
-- shop app/tests/price_test.cc --
#include <gtest/gtest.h>
#include "../src/price.h"
#include "mark.h"
TEST(Price, Net) { net(); mark("net"); }
TEST(Price, NetWithTax) { tax(); mark("longer name"); }
class Rows : public testing::TestWithParam<int> {
  void SetUp() override { int ready = 1; }
};
TEST_P(Rows, Net) { net(); mark("row"); }
INSTANTIATE_TEST_SUITE_P(All, Rows, testing::Values(1));
-- shop app/tests/plain_test.cc --
#include "../src/price.h"
#include "mark.h"
int main() { tax(); mark("plain"); }`;

test.runIf(canRun('pkg-config', '--exists', 'gtest_main') && canRun('cmake', '--version'))(
  'CTest runs just the planned tests',
  { timeout: 180_000 },
  async () => {
    const { planFor, run } = await openPlanned(PROJECT);
    expect(await run((await planFor('shop app/src/price.cc', 'return 1', 'return 3')).steps)).toEqual(['net', 'row']);
    const tax = await planFor('shop app/src/price.cc', 'return 2', 'return 3');
    expect(commandsOf(tax)).toContain("(cd 'shop app' && cmake --build build)");
    expect(await run(tax.steps)).toEqual(['longer name', 'plain']);

    const broken = await planFor('shop app/src/price.cc', 'return 1;', 'return one;');
    await expect(run(broken.steps.filter(({ kind }) => kind === 'build'))).rejects.toThrow('one');
    const setUp = await planFor('shop app/tests/price_test.cc', 'ready = 1', 'ready = 2');
    expect(commandsOf(setUp)[0]).toContain(String.raw`-R 'Rows\.Net/'`);
  },
);

const SOURCES = `
-- price.cc --
int net() { return 1; }
-- price_test.cc --
int net();
TEST(Price, Net) { net(); }
TEST(Price, Other) {}`;

test('narrows by GoogleTest’s own filter where the CMake files name no test', async () => {
  const { planFor } = await openPlanned(`${SOURCES}\n-- CMakeLists.txt --\nshop_test(price_test.cc)`);
  expect(commandsOf(await planFor('price.cc', 'return 1', 'return 2'))[0]).toBe(
    'cmake -S . -B build && cmake --build build && GTEST_FILTER=Price.Net ctest --test-dir build --output-on-failure --no-tests=error',
  );
});

test('plans a Makefile’s own target', async () => {
  const { planFor } = await openPlanned(`${SOURCES}\n-- Makefile --\nall:\ncheck: all`);
  expect(commandsOf(await planFor('price.cc', 'return 1', 'return 2'))).toEqual(['make check', 'make']);
});

test('plans nothing narrower after all of CTest', async () => {
  const { planFor } = await openPlanned(`
-- CMakeLists.txt --
shop_test(price_test.cc)
add_executable(far far_test.cc)
add_test(NAME far COMMAND far)
-- price.cc --
int net() { return 1; }
int gross() { return net(); }
-- price_test.cc --
int net();
int main() { net(); }
-- far_test.cc --
int gross();
int main() { gross(); }`);
  const commands = commandsOf(await planFor('price.cc', 'return 1', 'return 2'));
  expect(commands.filter((line) => line.includes('ctest'))).toEqual([
    'cmake -S . -B build && cmake --build build && ctest --test-dir build --output-on-failure --no-tests=error',
  ]);
});
