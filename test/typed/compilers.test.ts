/** Each driver with its real compiler. */
import { describe, expect, test } from 'vitest';
import { callsIn, CAN_TEST_GO, filesUnder, open, REMAPPED, trusted } from './support.js';

async function typed(archive: string) {
  const root = trusted(archive);
  const before = filesUnder(root);
  const repository = await open(root);
  const { typed: report } = await repository.index({ typed: true });
  expect(report?.problems).toEqual([]);
  expect(filesUnder(root)).toEqual(before);
  return { repository, report, calls: (file: string) => callsIn(repository, file) };
}

describe('TypeScript', () => {
  test('fills a gap in a folder without a tsconfig', async () => {
    const { calls } = await typed(REMAPPED);
    expect(await calls('main.ts')).toEqual(['wrap calls model.ts#wrap typed', 'save calls model.ts#User.save typed']);
  });

  test('follows JSDoc, and CommonJS exports that only hand a function on', async () => {
    const { calls } = await typed(`
-- job.js --
class Job { run() {} }
module.exports = Job;
-- real.js --
function start() {}
module.exports = { start };
-- index.js --
const real = require('./real');
exports.begin = real.start;
-- main.js --
const { begin } = require('./index');
const Job = require('./job');
class Decoy { run() {} }
/** @param {import('./job')} job */
function main(job) { begin(); job.run(); new Job(); }
`);
    expect(await calls('main.js')).toEqual(
      expect.arrayContaining([
        'begin calls real.js#start typed',
        'run calls job.js#Job.run typed',
        'Job instantiates job.js#Job typed',
      ]),
    );
  });

  test('checks each file in the project that lists it, through references', async () => {
    const { calls, report } = await typed(`
-- tsconfig.json --
{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }
-- tsconfig.app.json --
{ "compilerOptions": { "paths": { "@lib": ["./app/lib.ts"] } }, "include": ["app"] }
-- app/lib.ts --
export function help() {}
-- app/main.ts --
import { help } from '@lib';
help();
-- scripts/loose.ts --
export function help() { help(); }
`);
    expect(await calls('app/main.ts')).toEqual(['help calls app/lib.ts#help typed']);
    expect(await calls('scripts/loose.ts')).toEqual(['help calls scripts/loose.ts#help typed']);
    expect(report?.files).toBe(3);
  });

  test.each(['[crlf] [bom]', '[utf16le]', '[latin1]'])('reads a file saved as %s', async (tags) => {
    const wide = tags === '[latin1]' ? 'é' : 'é😀\u2028';
    const { calls } = await typed(`
-- main.ts ${tags} --
/* ${wide} */ export function first() {} first();
/* ${wide} */ export function second() {} second();
`);
    expect(await calls('main.ts')).toEqual(['first calls main.ts#first typed', 'second calls main.ts#second typed']);
  });

  test("passes over the workspace's older TypeScript, and a tsconfig that is broken", async () => {
    const { calls } = await typed(`${REMAPPED}-- tsconfig.json --
{ "compilerOptions": [
-- node_modules/typescript/package.json --
{ "name": "typescript", "version": "5.9.3" }
`);
    expect(await calls('main.ts')).toContain('save calls model.ts#User.save typed');
  });
});

describe.runIf(CAN_TEST_GO)('Go', { timeout: 300_000 }, () => {
  test('types tests, generics of the standard library and the configured platform alone', async () => {
    const { calls, report, repository } = await typed(`
-- .sextant.yaml --
build: { os: windows }
-- go.mod --
module example.com/shop
go 1.21
-- store/store.go [bom] [crlf] --
package store
import "sync/atomic"
type User struct{}
type Draft struct{}
type ID int
func (*User) Save() {}
func (*Draft) Save() {}
func Flush(p *atomic.Pointer[User]) { /* é😀 */ p.Load().Save(); open(); _ = ID(1) }
-- store/open_windows.go --
package store
func open() {}
-- store/open_linux.go --
package store
func open() { open() }
-- store/export_test.go --
package store
func Reset() {}
-- store/store_test.go --
package store_test
import "example.com/shop/store"
func check() { store.Reset(); store.Flush(nil) }
`);
    expect(await calls('store/store.go')).toEqual([
      'Save calls store/store.go#User.Save typed',
      'open calls store/open_windows.go#open typed',
    ]);
    expect(await calls('store/store_test.go')).toEqual([
      'Reset calls store/export_test.go#Reset typed',
      'Flush calls store/store.go#Flush typed',
    ]);
    expect(await calls('store/open_linux.go')).toEqual(['open calls store/open_linux.go#open syntactic']);
    expect(report?.files).toBe(4);
    expect((await repository.call('repo_status')).text).toContain('tier typed in 4 of 5 files (go/types)');
  });

  test('follows a go.work into another module', async () => {
    const { calls } = await typed(`
-- go.work --
go 1.21
use (
  ./app
  ./lib
)
-- app/go.mod --
module example.com/app
go 1.21
-- app/main.go --
package main
import "example.com/lib"
func main() { lib.Help() }
-- lib/go.mod --
module example.com/lib
go 1.21
-- lib/lib.go --
package lib
func Help() {}
`);
    expect(await calls('app/main.go')).toEqual(['Help calls lib/lib.go#Help typed']);
  });

  test('keeps going without a dependency that has not been downloaded', async () => {
    const { calls } = await typed(`
-- go.mod --
module example.com/app
go 1.21
require example.invalid/absent v1.0.0
-- main.go --
package main
import "example.invalid/absent"
func help() {}
func main() { absent.Do(); help() }
`);
    expect(await calls('main.go')).toEqual(['help calls main.go#help typed']);
  });
});

describe('Python', { timeout: 120_000 }, () => {
  test('follows the standard library, re-exports and a src layout', async () => {
    const { calls } = await typed(`
-- src/shop/__init__.py --
from .model import User as Customer
-- src/shop/model.py --
class User:
    def __init__(self): ...
    def save(self): ...
class Draft:
    def save(self): ...
-- tests/main.py [crlf] --
from concurrent.futures import ThreadPoolExecutor
from shop import Customer
def make():
    return Customer()
def run(pool: ThreadPoolExecutor):
    print("é😀"); pool.submit(make).result().save()
`);
    expect(await calls('tests/main.py')).toEqual([
      'Customer instantiates src/shop/model.py#User typed',
      'save calls src/shop/model.py#User.save typed',
    ]);
  });
});

test('components keep their own edges, and a stand-in for them takes none', async () => {
  const { calls } = await typed(`
-- shims.d.ts --
declare module '*.svelte' { const component: any; export default component }
-- Card.svelte --
<script>import { start } from './main'; start();</script>
-- main.ts --
import Card from './Card.svelte';
export function start() { new Card(); }
`);
  expect(await calls('main.ts')).toEqual(['Card instantiates Card.svelte#Card syntactic']);
  expect(await calls('Card.svelte')).toEqual(['start calls main.ts#start syntactic']);
});
