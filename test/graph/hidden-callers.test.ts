/** Callers that no edge names. Each must show as a caller or as a possible one, or "no callers" would be false. */
import { expect, test } from 'vitest';
import { callersOf, possibleSitesOf } from '../../src/graph/calls.js';
import { snapshotOf } from '../support/graph.js';

async function callersIn(archive: string) {
  const snapshot = await snapshotOf(archive);
  return (id: string) => {
    const symbol = snapshot.symbolWithId(id)!;
    return [
      ...callersOf(snapshot, symbol).map(
        ({ edge, route, evidence }) => `${edge.source.file.path}:${edge.line} ${route} ${evidence}`,
      ),
      ...possibleSitesOf(snapshot, symbol).map(({ source, line, reason }) => `${source.file.path}:${line} ${reason}`),
    ];
  };
}

test('a type of the right shape is a guess, and a literal written for the type is certain', async () => {
  const callers = await callersIn(`
-- a.ts --
interface Repo { save(): void; load(): void; close?(): void }
function use(repo: Repo) { repo.save(); }
class Memory { save() {} load() {} }
class Half { save() {} }
function postgres(): Repo { return { save() {}, load() {} }; }
-- a.py --
from typing import Protocol
class Saver(Protocol):
    def save(self): ...
class Disk:
    def save(self): ...
def use(saver: Saver):
    saver.save()
`);
  expect(callers('a.ts#Memory.save')).toEqual(['a.ts:2 dispatch inferred']);
  expect(callers('a.ts#postgres.save')).toEqual(['a.ts:2 dispatch syntactic']);
  expect(callers('a.ts#Half.save')).toEqual([]);
  expect(callers('a.py#Disk.save')).toEqual(['a.py:7 dispatch inferred']);
});

test("a mixin's method runs for a sibling that comes later among the bases", async () => {
  const callers = await callersIn(`
-- a.py --
class First:
    def shared(self): ...
class Last:
    def shared(self): ...
class User:
    def shared(self): ...
    def run(self):
        self.shared()
class Both(First, User, Last): ...
`);
  expect(callers('a.py#First.shared')).toEqual(['a.py:8 dispatch syntactic']);
  expect(callers('a.py#Last.shared')).toEqual([]);
});

test("a call through a dependency's type may reach a method that serves it", async () => {
  const callers = await callersIn(`
-- a.py --
import unittest
class Base(unittest.TestCase):
    def test(self):
        self.only()
class Sub(Base):
    def only(self): ...
class Plain:
    def only(self): ...
-- a.go --
package a
import "io"
type File struct{}
func (File) Write(data []byte) (int, error) { return 0, nil }
func (File) flush() {}
func use(out io.Writer, value any) {
	out.Write(nil)
	value.(interface{ flush() }).flush()
}
`);
  expect(callers('a.py#Sub.only')).toEqual(['a.py:4 external']);
  expect(callers('a.py#Plain.only')).toEqual([]);
  expect(callers('a.go#File.Write')).toEqual(['a.go:7 external']);
  expect(callers('a.go#File.flush')).toEqual(['a.go:8 unknown-receiver']);
});

test("an import through a bundler's alias may mean the file that it ends like", async () => {
  const callers = await callersIn(`
-- src/db.ts --
export function getDb() {}
-- src/other.ts --
export function getDb() {}
-- src/main.ts --
import { getDb } from '$lib/db';
getDb();
`);
  expect(callers('src/db.ts#getDb')).toEqual(['src/main.ts:1 external', 'src/main.ts:2 external']);
  expect(callers('src/other.ts#getDb')).toEqual([]);
});

test("a stub's callers are its source's, and a platform's variant has those of the others", async () => {
  const callers = await callersIn(`
-- lib.js --
export function run() {}
-- lib.d.ts --
export function run(): void;
-- other.js --
export function run() {}
-- use.ts --
import { run } from './lib';
run();
-- open_linux.go --
package a
func open() {}
-- open_windows.go --
package a
func open() {}
-- main.go --
package a
func main() { open() }
`);
  expect(callers('lib.js#run')).toEqual(['use.ts:2 dispatch syntactic']);
  expect(callers('other.js#run')).toEqual([]);
  expect(callers('open_windows.go#open')).toEqual(['main.go:2 dispatch syntactic']);
});

test('a function that is passed as an argument is called where the parameter is', async () => {
  const callers = await callersIn(`
-- a.ts --
function retry(work: () => void) { work(); }
function upload() {}
retry(upload);
`);
  expect(callers('a.ts#upload')).toEqual(['a.ts:1 value dataflow']);
});
