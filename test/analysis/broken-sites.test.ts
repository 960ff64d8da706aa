import { expect, test } from 'vitest';
import { breakageOf } from '../../src/analysis/broken/breakage.js';
import { openProject } from '../support/ask.js';
import { committedProject } from './edited.js';
import { PROJECTS } from './projects.js';

async function brokenNames(archive: string) {
  const snapshot = (await openProject(archive)).snapshot();
  const breakage = await breakageOf(snapshot);
  const sites = snapshot.files.all().flatMap(({ info }) => breakage.brokenIn(info.path));
  return [...new Set(sites.map(({ site }) => site.name))].sort();
}

test('callees, context and outline keep broken sites apart from unresolved ones', async () => {
  const { replace, data, text } = await committedProject(PROJECTS.typescript);
  await replace('src/store.ts', 'save', 'persist');
  const broken = [
    { line: 5, name: 'save', was: 'src/store.ts#Store.save', probably_became: 'src/store.ts#Store.persist' },
  ];
  for (const tool of ['get_call_graph', 'get_symbol_context']) {
    const answer = await data(tool, { symbol: 'checkout' });
    expect(answer).toMatchObject({ broken_calls: broken, unresolved_calls: [{ line: 7 }] });
    expect(answer.states).toContain('broken');
  }
  expect((await data('file_outline', { file: 'src/main.ts' })).broken_references).toMatchObject(broken);
  expect((await data('get_symbol_context', { symbol: 'src/main.ts' })).broken_references).toMatchObject(broken);
  expect(await text('file_outline', { file: 'src/draft.ts' })).not.toContain('broken');
});

test('a rename from before the first question stays broken while new files come and go', async () => {
  const { replace, move, data } = await committedProject(PROJECTS.typescript);
  await replace('src/store.ts', 'save', 'persist');
  for (const [from, to] of [
    ['draft', 'first'],
    ['first', 'second'],
    ['second', 'draft'],
  ]) {
    await move(`src/${from}.ts`, `src/${to}.ts`);
    const answer = await data('get_call_graph', { symbol: 'checkout' });
    expect(answer.broken_calls).toMatchObject([{ was: 'src/store.ts#Store.save' }]);
  }
});

test("a class's context shows the broken sites in its methods", async () => {
  const { data } = await openProject('-- a.ts --\nexport class A {\n  run() { this.gone(); }\n}\n');
  expect((await data('get_symbol_context', { symbol: 'A' })).broken_references).toMatchObject([{ name: 'gone' }]);
});

test("a method of an object literal may get another `this`, as a plugin's hook does", async () => {
  const names = await brokenNames(`
-- plugin.ts --
export const plugin = { name: 'a', load() { this.addWatchFile(); } };
export function make() { return { transform: { handler() { [1].map(() => this.warn()); } } }; }
export class Holder {
  hooks = { load() { this.resolve(); }, render: function () { this.emitFile(); } };
  make() { return { load() { this.parse(); }, get id() { return this.getModuleInfo(); } }; }
  run() { const local = () => this.goneInLocal(); return [local].map(() => this.goneInCallback()); }
  bound = () => this.goneInField();
}
`);
  expect(names).toEqual(['goneInCallback', 'goneInField', 'goneInLocal']);
});

test('in TypeScript and JavaScript, only what cannot be provided is broken', async () => {
  const names = await brokenNames(`
-- .gitignore --
config.ts
local.ts
-- local.ts --
export const ignored = 1;
-- node_modules/lib/index.d.ts --
export const present: number;
-- plain.ts --
export class Plain {}
-- dynamic.js --
for (const name of ['made']) exports[name] = () => {};
-- barrel.ts --
export * from './schema.generated';
-- main.ts --
import { passedOn } from './barrel';
import { made } from './dynamic';
import { fromLibrary } from 'lib';
import { gone, Plain } from './plain';
import { unbuilt } from './config';
import { ignored } from './local';
import { built } from './dist/index';
import { orphan } from './deleted';
browserGlobal(made(), passedOn(), fromLibrary(), unbuilt, ignored, built);
(new Plain() as any).patched();
new Plain().absent();
-- optional.js --
try {
  require('./native');
} catch {}
class Loose { run() { this.mixedIn(); } }
`);
  expect(names).toEqual(['./deleted', 'absent', 'gone']);
});

test('in Python, only what cannot be provided is broken', async () => {
  const names = await brokenNames(`
-- app/__init__.py --
-- app/lazy.py --
def __getattr__(name):
    return name
-- app/plain.py --
class Mixin:
    def run(self):
        self.provided_by_subclass()
        Mixin().dynamic
-- app/main.py --
from .lazy import made
from .plain import gone
from . import plain
from .api_pb2 import Request
from .deleted import orphan
try:
    from .local_settings import DEBUG
except ImportError:
    pass
print(plain.__file__, plain.added_later, _('text'))
-- app/solo.py --
class Directive:
    options: dict = {}
    options.update({})
undefined()
`);
  expect(names).toEqual(['.deleted', 'gone', 'undefined']);
});

test('in Go, a package with an ignored file may have any name', async () => {
  const names = await brokenNames(`
-- .gitignore --
*.pb.go
-- go.mod --
module x.test/app
-- api/api.go --
package api
var _ = Request{}
-- api/api.pb.go --
package api
type Request struct{}
-- client/client.go --
package client
import "x.test/app/api"
var _ = api.Request{}
-- main.go --
package main
type T struct{}
func main() { gone(); T{}.absent() }
`);
  expect(names).toEqual(['absent', 'gone']);
});
