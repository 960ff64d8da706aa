import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/txtar.js';
import { emptyFiles, openModules } from './support.js';

test('follows every form of Python import, and says why it cannot', async () => {
  const modules = ['a', 'b', 'c', 'd', 'e', 'f', 'g'].map((name) => `pkg/${name}.py`);
  const { dependsOn, unresolvedIn } = await openModules(`
-- pkg/main.py --
import importlib, os.path, yaml
import pkg.a
from pkg import b as renamed
from . import c, gone, fast
from .d import *
if TYPE_CHECKING:
    from pkg.e import T
def load(name):
    importlib.import_module("pkg.f")
    importlib.import_module(".g", __package__)
    importlib.import_module(f"pkg.{name}")
    import pkg.lost
    from .fast import run
${emptyFiles([...modules, 'pkg/__init__.py', 'pkg/decoy.py', 'pkg/fast.pyx'])}`);
  expect(await dependsOn('pkg/main.py')).toEqual(['pkg/__init__.py', ...modules]);
  expect(await unresolvedIn('pkg/main.py')).toEqual([
    '.gone not-found',
    '.fast unsupported-file-type',
    'f"pkg.{name}" dynamic-specifier',
    'pkg.lost not-found',
    '.fast unsupported-file-type',
  ]);
});

test("narrows through Python's packages and star imports", async () => {
  const { impactedBy } = await openModules(`
-- pkg/__init__.py --
from .impl import foo as public_foo, bar
from .more import *
__all__ = ["public_foo", "bar", "extra"]
-- pkg/impl.py --
def foo(): pass
def bar(): pass
-- pkg/more.py --
def extra(): pass
-- by_name.py --
from pkg import public_foo
-- by_member.py --
import pkg
pkg.public_foo()
-- by_module.py --
from pkg import impl
impl.foo()
-- by_path.py --
import pkg.impl
pkg.impl.foo()
-- by_star.py --
from pkg import *
public_foo()
-- by_reflection.py --
from pkg import impl
print(vars(impl))
-- other.py --
import pkg.impl
from pkg import bar, impl
bar(impl.bar, pkg.impl.bar)
-- relay.py --
from pkg import impl
impl.bar()
-- by_relay.py --
from relay import impl
impl.foo()
-- wants_extra.py --
from pkg import extra
import helper
from pkg import removed`);
  const users = ['member', 'module', 'name', 'path', 'reflection', 'relay', 'star'].map((how) => `by_${how}.py`);
  expect(await impactedBy('pkg/impl.py#foo')).toEqual([...users, 'pkg/__init__.py', 'pkg/impl.py', 'relay.py']);
  expect(await impactedBy('pkg/more.py#extra')).toEqual([
    'by_star.py',
    'pkg/__init__.py',
    'pkg/more.py',
    'wants_extra.py',
  ]);
  expect(await impactedBy('helper.py')).toEqual(['helper.py', 'wants_extra.py']);
  expect(await impactedBy('pkg/removed.py')).toEqual(['pkg/removed.py', 'wants_extra.py']);
});

const GO = `
-- go.mod --
module example.com/m
-- store/store.go --
package store
type Store struct{}
func Open() *Store { return nil }
func Version() int { return 1 }
-- store/get.go --
package store
func (s *Store) Get() {}
-- store/lock_windows.go --
package store
func lock() {}
-- store/store_test.go --
package store
func TestVersion() { Version() }
-- api/api.go --
package api
import (
  "embed"
  "example.com/m/store"
)
//go:embed static "my page.html" *.sql
//go:embed all:hidden gone.txt
var files embed.FS
func Serve() { store.Open().Get() }
-- api/about.go --
package api
import db "example.com/m/store"
func About() int { return db.Version() }
-- cmd/main.go --
package main
import "example.com/m/api"
func main() { api.Serve() }
-- tool/main.go --
package main
import ("example.com/m/api"; "example.com/m/old")
func main() { api.About() }
${emptyFiles(['api/static/a/b.bin', 'api/static/_draft.txt', 'api/my page.html', 'api/q.sql', 'api/hidden/.keep', 'api/static/x/deep.sql', 'api/other/r.sql'])}`;

test('follows Go packages and embedded files', async () => {
  const { dependsOn, unresolvedIn, impactedBy, dependencies } = await openModules(GO);
  const code = ['api/about.go', 'store/get.go', 'store/lock_windows.go', 'store/store.go'];
  const embedded = ['api/hidden/.keep', 'api/my page.html', 'api/q.sql', 'api/static/a/b.bin', 'api/static/x/deep.sql'];
  expect(await dependsOn('api/api.go')).toEqual([...code, ...embedded].sort());
  expect(await dependsOn('api/api.go', { include_assets: false })).toEqual(code);
  expect((await dependencies('cmd/main.go', { max_depth: 1 })).edges).toEqual([
    { from: 'cmd/main.go', to: 'api/', line: 2 },
  ]);
  expect(await unresolvedIn('tool/main.go', { max_depth: 2 })).toEqual([
    'example.com/m/old not-found',
    'gone.txt not-found',
  ]);
  expect(await impactedBy('api/q.sql')).toEqual([
    'api/about.go',
    'api/api.go',
    'api/q.sql',
    'cmd/main.go',
    'tool/main.go',
  ]);
  expect(await impactedBy('store/store_test.go')).toEqual(['store/store_test.go']);
  expect(await impactedBy('store/lock_windows.go')).toContain('cmd/main.go');
  expect(await impactedBy('store/deleted.go')).toContain('cmd/main.go');
  expect(await impactedBy('old/old.go')).toEqual(['old/old.go', 'tool/main.go']);
});

test('narrows within and across Go packages', async () => {
  const { impactedBy } = await openModules(GO);
  expect(await impactedBy('store/store.go#Version')).toEqual([
    'api/about.go',
    'store/store.go',
    'store/store_test.go',
    'tool/main.go',
  ]);
  const byMethod = await impactedBy('store/get.go#Store.Get');
  expect(byMethod).toEqual(expect.arrayContaining(['api/api.go', 'cmd/main.go', 'store/store.go']));
  expect(byMethod).not.toContain('store/lock_windows.go');
});

test('says that a replaced Go module lies outside', async () => {
  const outside = temporaryFolder();
  writeFileSync(join(outside, 'lib.go'), 'package lib\n');
  const { unresolvedIn } = await openModules(`
-- go.mod --
module example.com/m
replace example.com/lib => ../${basename(outside)}
-- main.go --
package main
import ("fmt"; "example.com/lib")`);
  expect(await unresolvedIn('main.go')).toEqual(['example.com/lib outside-workspace']);
});
