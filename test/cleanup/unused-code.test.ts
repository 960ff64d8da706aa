import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unusedCodeIn, unusedIn } from '../../src/analysis/unused/index.js';
import { openProject } from '../support/ask.js';

/** A declaration that must be reported ends its line with `@high`, `@low` or `@test-medium`. No other may be. */
async function checkMarks(archive: string) {
  const project = await openProject(archive);
  const expected: string[] = [];
  for (const { info } of project.snapshot().files.all()) {
    for (const [at, text] of project.snapshot().linesOf(info.path).entries()) {
      const mark = /@((?:test-)?(?:high|medium|low))$/.exec(text)?.[1];
      if (mark) expected.push(`${info.path}:${at + 1} ${mark}`);
    }
  }
  const { items } = await unusedCodeIn(project.project, project.snapshot());
  const found = items.map(
    ({ path, line, kind, confidence }) => `${path}:${line} ${kind === 'test_only' ? 'test-' : ''}${confidence}`,
  );
  expect(found.sort()).toEqual(expected.sort());
  return project;
}

test('TypeScript: reachability from the API, scripts, side effects and frameworks', async () => {
  const { text } = await checkMarks(`
-- package.json --
{ "name": "shop", "exports": "./src/index.ts" }
-- src/index.ts --
import { used, onlyForDead } from './util';
import { Square, type Shape } from './shapes';
import * as commands from './commands';
import { Component } from 'framework';
export * from './api';
export { chosen } from './util';
export function run(shape: Shape = new Square(), loose?, key = '') {
  loose.maybe();
  return used() + shape.area() + commands[key]();
}
function deadCaller() { return onlyForDead(); } // @high
@Component()
class Registered {}
-- src/api.ts --
export class Client {
  send() { return this.encode(); }
  private encode() {}
  private stale() {} // @high
}
-- src/commands.ts --
export function byKey() {} // @low
-- src/util.ts --
export function used() { return 1; }
export function chosen() {}
export function onlyForDead() {} // @high
export function tested() {} // @test-medium
export function inTemplate() {} // @low
export function passedOn() {} // @medium
function ping() { pong(); } // @high
function pong() { ping(); } // @high
function start() { return 1; }
const started = start(); // @medium
// Nothing calls commented.
function commented() {} // @high
function run() {} // @high
-- src/barrel.ts --
export { passedOn } from './util';
-- src/shapes.ts --
import { Readable } from 'node:stream';
export interface Shape { area(): number }
export class Square implements Shape {
  area() { return 1; }
  toJSON() {}
  maybe() {} // @low
  never() {} // @medium
}
export class Circle implements Shape { // @high
  area() { return radius(); }
}
function radius() { return 1; } // @high
class Source extends Readable {
  _read() {} // @low
}
new Source();
-- src/worker.ts --
export function handler() {} // @medium
-- src/pages/home.ts --
export function getServerSideProps() {}
-- page.html --
<button onclick="inTemplate()">
-- test/util.test.ts --
import { tested } from '../src/util';
it('works', () => tested());
`);
  const answer = await text('unused_code', { path: 'src/util.ts', min_confidence: 'high' });
  expect(answer).toContain('unused: 5 high, 3 medium, 1 low; min_confidence=low lists them all');
  expect(answer).toContain(
    '3 unreachable function onlyForDead: needed only by unused code, such as deadCaller; also remove at src/index.ts:1',
  );
  expect(answer).not.toContain('tested');
});

test('an alias that is in use is never safe to delete, though its sites lead past it', async () => {
  const { data } = await openProject(`
-- shapes.ts --
export const shapes = { kinds() {}, other() {} };
export function draw() {}
export const paint = draw;
-- main.ts --
import { shapes, paint } from './shapes';
const { kinds } = shapes;
kinds(paint());
-- main.go --
package main
type box struct{}
type crate = box
func main() { _ = crate{} }
-- tool.py --
def _draw(): pass
_paint = _draw
_paint()
`);
  expect((await data('unused_code')).counts).toMatchObject({ high: 0, medium: 0 });
});

test('Python: commands, magic, decorators, computed names and bases', () =>
  checkMarks(`
-- pyproject.toml --
[build-system]
requires = []
[project]
name = "shop"
scripts = { shop = "shop._cli:main" }
-- shop/__init__.py --
from ._core import Store
-- shop/tools.py --
def offered(): # @low
    pass
-- shop/_cli.py --
import functools
from flask import app
from ._core import Visitor
def main():
    Visitor().visit("x")
@app.route("/")
def home():
    pass
@functools.lru_cache
def cached(): # @high
    pass
def __getattr__(name):
    pass
if app:
    def _guarded(): # @medium
        pass
-- shop/_core.py --
import threading
class Store:
    def save(self):
        pass
    def __len__(self):
        return _count()
    def _stale(self): # @high
        pass
def _count():
    return 0
class Visitor(threading.Thread):
    def visit(self, kind):
        getattr(self, f"_on_{kind}")()
    def run(self): # @low
        pass
class _Handlers:
    def _on_text(self): # @low
        pass
_Handlers()
def named(): # @low
    pass
HOOKS = {}
HOOKS["x"] = "shop._core.named"
`));

test('Go: interfaces, platforms, linknames, generated users and internal packages', () =>
  checkMarks(`
-- go.mod --
module example.com/shop
-- main.go --
package main
import "example.com/shop/internal/store"
type sizer interface{ size() int }
type box struct{}
func (box) size() int { return 1 }
func (box) stale() {} // @high
func (box) String() string { return "" }
func (box) Reconcile() {} // @low
type crate struct{} // @high
func (crate) size() int { return 2 } // @high
const (
	first = iota // @medium
	second
)
func init() { store.Open(second) }
func main() {
	var s sizer = box{}
	s.size()
	platform()
}
//go:linkname linked runtime.linked
func linked() {} // @low
func forGenerated() {}
-- os_linux.go --
package main
func platform() {}
-- os_windows.go --
package main
func platform() { windowsOnly() }
func windowsOnly() {}
-- zz.go --
// Code generated by tool. DO NOT EDIT.

package main
func generated() { forGenerated() }
-- internal/store/store.go --
package store
func Open(int) {}
func Drop() {} // @high
-- client/client.go --
package client
func Dial() {} // @low
`));

test('the other languages are sure only of private functions', () =>
  checkMarks(`
-- App.java --
public class App {
  public static void main(String[] args) { used(); }
  private static void used() {}
  private void stale() {} // @high
  private void readObject(Object in) {}
  @Scheduled
  private void tick() {}
  public void offered() {} // @low
}
-- Main.kt --
fun main() { kept() }
private fun kept() {}
private fun dropped() {} // @high
-- Program.cs --
class Program {
  static void Main() { Kept(); }
  private static void Kept() {}
  private static void Dropped() {} // @high
}
-- Cargo.toml --
[package]
name = "shop"
-- src/main.rs --
struct Door;
impl Drop for Door {
    fn drop(&mut self) { shut(); }
}
fn shut() {}
fn main() { let _door = Door; }
fn rusty() {} // @high
fn checked() {} // @test-medium
#[test]
fn checks() { checked(); }
-- main.c --
static void step(void) {}
static void idle(void) {} // @high
int main(void) { step(); }
-- cart.php --
<?php
class Cart {
  public function __toString() { return $this->label(); }
  private function label() {}
  private function forgotten() {} // @high
}
new Cart();
-- job.rb --
class Job
  def initialize; end
  private
  def leftover # @medium
  end
end
Job.new
`));

test('a file with syntax errors is not judged, keeps what it names, and is named', async () => {
  const { text } = await checkMarks(`
-- util.ts --
export function wanted() {} // @low
-- broken.ts --
import * as util from './util';
function own() {}
const = util.wanted(;
`);
  expect(await text('unused_code')).toMatch(/syntax errors at broken\.ts:3; their code was not judged/);
});

test('answers follow edits to source and to other files, and a variant has its own', async () => {
  const { project, snapshot, refresh, root, refusal } = await openProject(`
-- main.go [crlf] [bom] --
package main
func main() { step() }
func step() {}
func spare() {}
`);
  const listed = async (of = snapshot()) =>
    (await unusedCodeIn(project, of)).items.map(({ name, confidence }) => `${name} ${confidence}`);
  expect(await listed()).toEqual(['spare high']);
  expect(await unusedIn(project, snapshot())).toBe(await unusedIn(project, snapshot()));
  const other = Buffer.from('package main\nfunc main() {}\nfunc step() {}\n');
  expect(await listed(await project.variantOf(snapshot(), new Map([['main.go', other]])))).toEqual(['step high']);
  writeFileSync(join(root, 'call.s'), 'CALL ·spare(SB)\n');
  await refresh();
  expect(await listed()).toEqual(['spare low']);
  expect(await refusal('unused_code', { path: 'nowhere' })).toContain('No file matches "nowhere"');
});

test('security_only keeps dependencies and code with a sensitive operation', async () => {
  const { data } = await openProject(`
-- requirements.txt --
leftpad==1.0
-- app.py --
import subprocess
def _run(command):
    subprocess.run(command, shell=True)
def _add(a):
    return a + 1
`);
  expect((await data('unused_code', { security_only: true })).items).toMatchObject([
    { name: '_run', sensitive_operations: ['subprocess.run (exec)'] },
    { name: 'leftpad' },
  ]);
});

test('without a manifest or a program, public names may be a library’s', async () => {
  const { text } = await checkMarks(`
-- shop/__init__.py --
from ._core import Store
-- shop/__main__.py --
from shop.text import slug
slug()
-- shop/_core.py --
class Store:
    pass
-- shop/text.py --
def slug():
    pass
def title(): # @low
    return _capital()
def _capital(): # @low
    pass
def _stale(): # @high
    pass
-- scripts/release.py --
print("done")
-- lib/index.ts --
import { pad } from './text';
export function show() { return pad(); } // @low
-- lib/text.ts --
export function pad() {} // @low
export function trim() {} // @low
-- tool/main.ts --
import { step } from './steps';
step();
-- tool/steps.ts --
export function step() {}
export function skipped() {} // @high
-- service/requirements.txt --
-- service/views.py --
import service.rates
-- service/rates.py --
def old_rate(): # @high
    pass
`);
  expect(await text('unused_code', { min_confidence: 'low' })).toContain(
    'function title: public, and no manifest or program shows who uses this code',
  );
});

test('what loads a class by its dotted name may call its public methods', async () => {
  const { data } = await checkMarks(`
-- manage.py --
from accounts.backends import Email, Plain
print(Email(), Plain())
-- config/settings.py --
AUTHENTICATION_BACKENDS = ["accounts.backends.Email"]
LABEL = "other.Plain"
-- logging.yaml --
class: accounts.backends.Masking
-- accounts/backends.py --
class Lookup:
    def get_user(self, key): # @low
        pass
class Email(Lookup):
    def authenticate(self, request): # @low
        pass
    def _stale(self): # @high
        pass
class Masking: # @low
    def filter(self, record):
        pass
class Plain:
    def forgotten(self): # @medium
        pass
`);
  const { steps } = await data('cleanup_plan', { kind: 'dead_code' });
  expect(steps.flatMap(({ targets }) => targets).sort()).toEqual([
    'accounts/backends.py:13 Plain.forgotten',
    'accounts/backends.py:7 Email._stale',
  ]);
});
