import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { openRepository } from '../../src/app/index.js';
import type { Snapshot } from '../../src/graph/snapshot.js';
import { Indexer } from '../../src/indexer/indexer.js';
import { openIndexer } from '../support/graph.js';
import { parseArchive, temporaryFolder, unpack, writeFiles } from '../support/txtar.js';

const PROJECT = `
-- package.json --
{ "dependencies": { "hooks": "1", "logger": "1" } }
-- main.ts --
import { Hook } from 'hooks';
import { log } from 'logger';
class User { save() {} }
class Draft { save() {} }
new Hook<User>().tap((user) => user.save());
log('a').flush();
`;

const INSTALLED = parseArchive(`
-- node_modules/hooks/package.json --
{ "types": "types/index.d.ts" }
-- node_modules/hooks/types/index.d.ts --
export * from './hook';
-- node_modules/hooks/types/hook.d.ts --
export declare class Hook<T> {
  /** Adds a listener. */
  tap(listener: (value: T) => void): void;
}
-- node_modules/logger/index.d.ts --
export declare function log(text: string): { flush(): void };
`).files;

function savesIn(snapshot: Snapshot, path: string) {
  const isSave = ({ name }: { name: string }) => name.toLowerCase() === 'save';
  return [
    ...snapshot
      .edgesIn(path)
      .filter(isSave)
      .map((edge) => edge.target.id),
    ...snapshot
      .unresolvedIn(path)
      .filter(isSave)
      .map((site) => site.reason),
  ];
}

test('a type that passes through a dependency resolves once that is installed, and no longer once it is removed', async () => {
  const root = unpack(PROJECT);
  const indexer = openIndexer(root);
  expect(savesIn(await indexer.refresh(), 'main.ts')).toEqual(['unknown-receiver']);
  writeFiles(root, INSTALLED);
  const snapshot = await indexer.refresh();
  expect(savesIn(snapshot, 'main.ts')).toEqual(['main.ts#User.save']);
  expect(snapshot.files.all().map(({ info }) => info.path)).toEqual(['main.ts']);
  rmSync(join(root, 'node_modules'), { recursive: true });
  expect(savesIn(await indexer.refresh(), 'main.ts')).toEqual(['unknown-receiver']);
});

test('an installation between two processes is noticed', async () => {
  const [root, cacheFolder] = [unpack(PROJECT), temporaryFolder()];
  const first = new Indexer({ root, cacheFolder });
  await first.refresh();
  await first.close();
  writeFiles(root, INSTALLED);
  expect(savesIn(await openIndexer(root, cacheFolder).refresh(), 'main.ts')).toEqual(['main.ts#User.save']);
});

test('nothing of a dependency is parsed while no site needs it', async () => {
  const root = unpack(PROJECT.replace(/new Hook.*\n/, ''));
  writeFiles(root, INSTALLED);
  const indexer = openIndexer(root);
  await indexer.refresh();
  // The file and the prelude.
  expect(indexer.lastUpdate.parsed).toBe(2);
});

test('on request, a definition resolves into a dependency', async () => {
  const root = unpack(PROJECT);
  writeFiles(root, INSTALLED);
  const repository = await openRepository({ root, cacheFolder: false });
  const position = { file: 'main.ts', line: 5, symbol: 'tap' };
  expect((await repository.call('find_definition', position)).text).not.toContain('node_modules');
  const { text } = await repository.call('find_definition', { ...position, include_dependencies: true });
  expect(text).toContain(
    'Hook.tap  node_modules/hooks/types/hook.d.ts:3-3  tap(listener: (value: T) => void): void\n  Adds a listener.',
  );
  await repository.close();
});

test("a Python type passes through a virtual environment's stubs", async () => {
  const root = unpack(`
-- .gitignore --
.venv
-- main.py --
from orm import Session
class User:
    def save(self): ...
class Draft:
    def save(self): ...
Session().get(User).save()
-- .venv/pyvenv.cfg --
home = /usr/bin
-- .venv/lib/python3.12/site-packages/orm/__init__.py --
from .session import Session
-- .venv/lib/python3.12/site-packages/orm/session.pyi --
class Session:
    def get[T](self, model: type[T]) -> T | None: ...
`);
  expect(savesIn(await openIndexer(root).refresh(), 'main.py')).toEqual(['main.py#User.save']);
});

test('a Go type passes through a generic type in the module cache', async () => {
  const modules = unpack(
    `
-- example.com/lru@v1.2.0/go.mod --
module example.com/lru
-- example.com/lru@v1.2.0/cache.go --
package lru
type Cache[V any] struct{}
-- example.com/lru@v1.2.0/get.go --
package lru
func (c *Cache[V]) Get(key string) (V, bool)
`,
    { useGit: false },
  );
  vi.stubEnv('GOMODCACHE', modules);
  const root = unpack(`
-- go.mod --
module example.com/app
require example.com/lru v1.2.0
-- main.go --
package main
import "example.com/lru"
type User struct{}
type Draft struct{}
func (User) Save() {}
func (Draft) Save() {}
func run(cache *lru.Cache[User]) {
	user, _ := cache.Get("a")
	user.Save()
}
`);
  const snapshot = await openIndexer(root).refresh();
  vi.unstubAllEnvs();
  expect(savesIn(snapshot, 'main.go')).toEqual(['main.go#User.Save']);
});
