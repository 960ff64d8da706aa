import { expect, test } from 'vitest';
import { conventionsOf } from '../../src/analysis/conventions/conventions.js';
import { overridersOf } from '../../src/graph/hierarchy.js';
import { extract } from '../../src/languages/c/extract/extract.js';
import { openProject } from '../support/ask.js';
import { snapshotOf } from '../support/graph.js';

test('symbols have signatures without values, summaries and visibility', async () => {
  const snapshot = await snapshotOf(`-- cart.h --
#ifndef CART_H
#define CART_H
/* The most lines. */
#define LIMIT(kind) "secret"
/** \\brief Holds lines. More follows. */
template <class T>
class CART_API Cart {
  int total_ = 7;  ///< In cents.
 public:
  Cart(const char *key = "secret", int n = pick(1, 2)) : total_(n) {}
};
typedef struct { int x, *y; } point;
static const char *const token = "secret";
#endif`);
  const described = snapshot
    .symbolsIn('cart.h')
    .slice(1)
    .map(({ id, kind, visibility, signature, summary }) =>
      [`${visibility} ${kind} ${id.slice(7)}`, signature, summary].filter(Boolean).join(' | '),
    );
  expect(described).toEqual([
    'public macro LIMIT | #define LIMIT(kind) | The most lines.',
    'public class Cart | template <class T> class CART_API Cart | Holds lines.',
    'private field Cart.total_ | int total_ | In cents.',
    'public constructor Cart.Cart | Cart(const char *key = …, int n = …)',
    'public struct point | typedef struct point',
    'public field point.x | int x',
    'public field point.y | int *y',
    'internal constant token | static const char *const token',
  ]);
});

test('only a virtual method is overridden, by the definitions with its parameters', async () => {
  const snapshot = await snapshotOf(`-- shapes.hpp --
struct Shape { virtual void draw(int) = 0; void hide() {} };
struct Box : Shape { void draw(int); void draw(const char *) {} void hide() {} };
struct Cube : Box { void draw(int) override {} };
-- box.cpp --
#include "shapes.hpp"
void Box::draw(int) {}`);
  const overriders = (id: string) =>
    overridersOf(
      snapshot,
      snapshot.symbolsIn('shapes.hpp').find((each) => each.id.endsWith(id))!,
    ).map(({ symbol }) => symbol.id);
  expect(overriders('#Shape.draw').sort()).toEqual(['box.cpp#Box.draw', 'shapes.hpp#Cube.draw']);
  expect(overriders('#Shape.hide')).toEqual([]);
});

test('macros are no syntax errors, and a mistake is one', async () => {
  const errorsIn = async (text: string) => (await extract(text, 'header')).errorLines;
  const header = `BEGIN_DECLS
l_noret api_export fail (state *s) __wur;
typedef int CALLBACK(on_done)(void *payload);
struct PACKED entry { LIST_ENTRY(entry) link; ENTRY_FIELDS };
enum kind { KINDS(AS_ENUM) KIND_COUNT };
END_DECLS
`;
  expect(await errorsIn(header)).toEqual([]);
  expect(await errorsIn(`${header}int one(void) {\n  return 1 +;\n}\n`)).toEqual([8]);
  expect(await errorsIn(`${header}int one(void) {\n  return (LIMIT;\n}\n`)).toEqual([8]);
});

test('valid C++ that the grammar lacks is no syntax error', async () => {
  const body = 'delete[] *p; p = new Row*[n]; (p->*m)(); use(n ? (a = Row(), &a) : p);';
  expect((await extract(`void run(int Row::*m, void (*done)()) { ${body} }`, 'cpp')).errorLines).toEqual([]);
});

test.for(['c', 'cpp'])('long chains do not overflow the stack in %s', async (extension) => {
  const snapshot = await snapshotOf(`-- long.${extension} --
void last(void) {}
#define LONG(a) a${'->b'.repeat(900)}
void run(struct s *a, int b) {
  a${'->b()'.repeat(3000)};
  b = b${' + b'.repeat(3000)}${', b'.repeat(3000)};
  if (b) {}${' else if (b) {}'.repeat(1500)}
  ${'{'.repeat(1500)}${'}'.repeat(1500)}
  last();
}`);
  expect(snapshot.edgesIn(`long.${extension}`).map(({ name }) => name)).toEqual(['last']);
});

test('the house style is measured', async () => {
  const files = Array.from(Array(12).keys()).map(
    (n) => `-- src/job${n}.h --
#pragma once
#include <spdlog/spdlog.h>
// throw Commented();
inline void RunOnce${n}() { throw std::domain_error("no"); }
-- tests/job${n}_test.cc --
#include <gtest/gtest.h>
TEST(Job${n}, Runs) { EXPECT_TRUE(true); }
`,
  );
  const { project, snapshot } = await openProject(files.join(''));
  const said = (await conventionsOf(project, snapshot(), () => {})).map(({ statement }) => statement).join('\n');
  for (const habit of ['GoogleTest', 'EXPECT_*', 'std::domain_error', 'spdlog', '#pragma once', 'PascalCase'])
    expect(said).toContain(habit);
  expect(said).not.toContain('Commented');
});
