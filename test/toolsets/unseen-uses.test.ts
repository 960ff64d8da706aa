import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { idsOf, openProject, placesOf } from '../support/ask.js';

const callers = (symbol: string) => ({ symbol, direction: 'callers' });
const BARE_NONE = /^no (?:callers|references|importers)/m;

const FRAMEWORKS = `
-- go.mod --
module example.com/app
-- web/web.go --
package web

import (
	"io"
	"net/http"
)

type Handler struct{}

func (h Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {}
func (h Handler) Write(p []byte) (int, error) { return 0, nil }
func (h Handler) idle() {}
func send(w io.Writer) { w.Write(nil) }

type Stream interface {
	io.Reader
	http.Flusher
}
type Wrapped interface{ Stream }
type Unmet interface{ Missing() }
-- view.tsx --
import { Component } from 'react';
export class View extends Component { componentDidMount() {} }
export class Plain { rest() {} }
-- server.py --
import pytest
from http.server import BaseHTTPRequestHandler
from flask import Flask
app = Flask('app')
class Pages(BaseHTTPRequestHandler):
    server_version = 'pages'
    def do_GET(self): pass
class Bag:
    def __len__(self): return 0
    @staticmethod
    def spare(): pass
@app.route('/')
def home(): pass
@pytest.fixture
def database(): pass
def test_reads(database): pass
`;

describe('code that runs without being named', () => {
  test.each([
    ['ServeHTTP', 'a dependency may call it through an interface'],
    ['componentDidMount', 'a dependency may call it through the base Component'],
    ['do_GET', 'a dependency may call it through the base BaseHTTPRequestHandler'],
    ['server_version', 'a dependency may use it through the base BaseHTTPRequestHandler'],
    ['__len__', 'the language or a runner may call it'],
    ['home', 'may register it'],
    ['database', '@pytest.fixture may register it'],
  ])('%s is never said to be unused', async (symbol, note) => {
    const { text } = await openProject(FRAMEWORKS);
    for (const tool of ['get_call_graph', 'get_symbol_context', 'find_references']) {
      const answer = await text(tool, { symbol });
      expect(answer).toMatch(new RegExp(`^unconfirmed: .*${note}`, 'm'));
      expect(answer).not.toMatch(BARE_NONE);
    }
  });

  test.each([
    [
      '__call__',
      'a.py',
      'class A:\n    def __call__(self): pass\n    def plain(self): pass\ndef use(a: A):\n    a.__call__()\n    a.plain()',
    ],
    ['valueOf', 'a.ts', 'class A { valueOf() {} plain() {} }\nfunction use(a: A) { a.valueOf(); a.plain(); }'],
    [
      'String',
      'a.go',
      'package a\ntype A struct{}\nfunc (A) String() string { return "" }\nfunc (A) plain() {}\nfunc use(a A) { a.String(); a.plain() }',
    ],
    [
      'hashCode',
      'A.java',
      'class A { public int hashCode() { return 1; } void plain() {} void use(A a) { a.hashCode(); a.plain(); } }',
    ],
    [
      '__invoke',
      'a.php',
      '<?php\nclass A { function __invoke() {} function plain() {} }\nfunction run(A $a) { $a->__invoke(); $a->plain(); }',
    ],
  ])('%s may have other callers than the site that names it', async (symbol, path, source) => {
    const { text } = await openProject(`-- ${path} --\n${source}\n`);
    for (const tool of ['get_call_graph', 'get_symbol_context', 'find_references']) {
      const answer = await text(tool, { symbol });
      expect(answer).toMatch(/: 1 (?:site|line)/);
      expect(answer).toMatch(/^unconfirmed: the language or its library may call it/m);
      expect(await text(tool, { symbol: 'plain' })).not.toContain('unconfirmed');
    }
  });

  test('is told from what really is unused', async () => {
    const { text } = await openProject(FRAMEWORKS);
    for (const symbol of ['idle', 'rest', 'spare']) {
      expect(await text('get_call_graph', callers(symbol))).toMatch(BARE_NONE);
      expect(await text('find_references', { symbol })).toMatch(BARE_NONE);
    }
  });

  test("has the calls on a dependency's types listed as possible, and not as broken", async () => {
    const { text, data } = await openProject(FRAMEWORKS);
    expect(await text('get_call_graph', callers('Handler.Write'))).toContain(
      'possible (same name, through a dependency): 1 site\nweb/web.go\n  13 send: func send',
    );
    expect((await data('find_references', { symbol: 'Handler.Write' })).states).toEqual(['unconfirmed']);
  });
});

describe('implementations', () => {
  test('by shape alone are guesses', async () => {
    const { data } = await openProject(`
-- a.ts --
export interface Named { name(): string }
export interface Store extends Named { save(): void; close?(): void }
export class Declared implements Store { name() { return ''; } save() {} }
export class Shaped { name() { return ''; } save() {} }
export class Nameless { save() {} }
export const literal = { name() { return ''; }, save() {} };
export function make(): Store { return { name() { return ''; }, save() {} }; }
-- b.py --
from typing import Protocol
class Closer(Protocol):
    def close(self): ...
class Door:
    def close(self): pass
class Wall:
    def stand(self): pass
`);
    const store = await data('get_implementations', { symbol: 'Store' });
    expect(idsOf(store.implementations)).toEqual(['a.ts#Declared']);
    expect(idsOf(store.possible_implementations)).toEqual(['a.ts#Shaped', 'a.ts#literal', 'a.ts#make']);
    expect((await data('get_implementations', { symbol: 'Closer' })).possible_implementations).toMatchObject([
      { id: 'b.py#Door', evidence: 'inferred' },
    ]);
  });

  test("of a Go interface that only embeds a dependency's cannot be known", async () => {
    const { text } = await openProject(FRAMEWORKS);
    for (const symbol of ['Stream', 'Wrapped'])
      expect(await text('get_implementations', { symbol })).toMatch(/^unconfirmed: .*Flusher.*cannot be known/m);
    expect(await text('get_implementations', { symbol: 'Unmet' })).toMatch(/no declared implementations$/);
  });
});

test('a function that is only handed on is not said to have no callers', async () => {
  const { text, data } = await openProject(`
-- controller.js --
const asyncHandler = require('express-async-handler');
exports.list = asyncHandler(async () => {});
const show = asyncHandler(async () => {});
exports.mount = (router, unknown) => { router.get('/1', show); router.get('/2', unknown.edit); };
exports.edit = function () {};
-- routes.js --
const ctl = require('./controller');
require('express').Router().get('/', ctl.list);
`);
  expect(placesOf((await data('get_call_graph', callers('list'))).value_uses)).toEqual(['routes.js:2']);
  expect(placesOf((await data('get_call_graph', callers('show'))).value_uses)).toEqual(['controller.js:4']);
  expect(placesOf((await data('get_call_graph', callers('edit'))).possible_callers)).toEqual(['controller.js:4']);
  expect(await text('get_call_graph', callers('list'))).not.toMatch(BARE_NONE);
});

test('formats that are not read are named where they could hold the only use', async () => {
  const { text } = await openProject(`
-- format.ts --
export function price() {}
function hidden() {}
-- App.astro --
---
import { price } from './format'; price();
---
-- tool.py --
def other(): pass
`);
  for (const [tool, symbol] of [
    ['find_references', 'price'],
    ['get_call_graph', 'price'],
    ['get_symbol_context', 'format.ts'],
  ]) {
    const answer = await text(tool, { symbol });
    expect(answer).toContain('unconfirmed: not indexed, so not searched: 1 .astro file');
    expect(answer).not.toMatch(BARE_NONE);
  }
  for (const symbol of ['hidden', 'other']) expect(await text('find_references', { symbol })).toMatch(/no references$/);
});

test.each([
  ['a name that is not proved missing', '-- a.js --\nexport function unused() {}\ninjected();\n'],
  [
    'a name missing from another module',
    '-- a.py --\ndef unused(): pass\n-- b.py --\nx = 1\n-- c.py --\nimport a\nfrom b import gone\ngone()\n',
  ],
  ['a name missing in another language', '-- a.go --\npackage a\nfunc unused() {}\n-- b.py --\ngone()\n'],
])('%s casts no doubt on an unused function', async (_, files) => {
  const { data } = await openProject(files);
  expect((await data('get_call_graph', callers('unused'))).states).toEqual([]);
  expect((await data('find_references', { symbol: 'unused' })).states).toEqual([]);
});

test('an empty index is named as the reason why a symbol is unknown', async () => {
  const { refusal } = await openProject(
    '-- .sextant.yaml --\ninclude: [nothing]\n-- a.ts --\nexport function f() {}\n',
  );
  expect(await refusal('find_references', { symbol: 'f' })).toMatch(/no file is indexed.*\.sextant\.yaml/);
});

test('an async function is shown as it is written', async () => {
  const { text } = await openProject('-- a.ts --\nexport default async function Page() {}\n');
  expect(await text('find_definition', { symbol: 'Page' })).toContain('  async function Page()');
});

describe('a call of a parameter', () => {
  const PROJECT = `
-- a.ts --
export function work() {}
export function run(task: () => void, other: () => void) {
  task();
  other();
}
export function main(given: any) { run(work, given); }
`;

  test('is not among the unfollowed when its targets are listed', async () => {
    const { data } = await openProject(PROJECT);
    const answer = await data('get_call_graph', { symbol: 'run', direction: 'callees' });
    expect(idsOf(answer.callees)).toEqual(['a.ts#work']);
    expect(placesOf(answer.unresolved_calls)).toEqual(['a.ts:4']);
    expect((await data('find_definition', { file: 'a.ts', line: 3 })).definitions).toMatchObject([
      { status: 'local' },
      { status: 'possible', id: 'a.ts#work' },
    ]);
  });

  test('leaves no bookkeeping in answers', async () => {
    const { data } = await openProject(PROJECT);
    for (const symbol of ['work', 'run']) {
      const { references, totals } = await data('find_references', { symbol });
      expect([placesOf(references), totals.references]).toEqual([['a.ts:6'], 1]);
      for (const tool of ['find_references', 'get_call_graph', 'get_symbol_context'])
        expect(JSON.stringify(await data(tool, { symbol }))).not.toMatch(/passes|receives|invokes/);
    }
  });
});

test("a dependency's name is external even where the text looks like a local's", async () => {
  const { text } = await openProject(`
-- a.ts --
import { join } from 'node:path';
export function f(parts: string[]) {
  for (const each of join(parts[0])) each;
}
`);
  expect(await text('find_definition', { file: 'a.ts', line: 3, symbol: 'join' })).toMatch(/join: external, .*line 1/);
});

test('files that break, arrive and go are seen by the next answer', async () => {
  const { root, refresh, text } = await openProject(FRAMEWORKS);
  const answer = async () => (await refresh(), text('get_call_graph', callers('rest')));
  expect(await answer()).toMatch(BARE_NONE);
  writeFileSync(join(root, 'new.ts'), 'export function f( { rest(\n');
  expect(await answer()).toContain('partial: syntax errors at new.ts');
  rmSync(join(root, 'new.ts'));
  expect(await answer()).toMatch(BARE_NONE);
});
