/** The logic for macOS and Windows, given the platform or its spellings. It runs anywhere, and starts no program. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, posix } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { readsInShell } from '../../src/app/hooks/shell-reads.js';
import { toDependencyPath, toNativePath } from '../../src/indexer/installed.js';
import { posixShell, programsAt, programsInEnvironment } from '../../src/toolchain/installed.js';
import { onceReleased } from '../../src/workspace/programs/held-files.js';
import { isOnOtherShare, isReachedDirectly, withAccentsAsWritten } from '../../src/workspace/paths.js';
import { batchArguments } from '../../src/workspace/programs/windows.js';
import { makeLink, needs } from '../support/platform.js';
import { temporaryFolder } from '../support/txtar.js';

afterEach(() => vi.unstubAllEnvs());

function folderWith(...programs: string[]) {
  const folder = temporaryFolder();
  for (const file of programs.map((program) => join(folder, program))) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, '', { mode: 0o755 });
  }
  return folder;
}

test('a program on Windows is found by its extension, and the shell script beside it is not', () => {
  const folder = folderWith('npx', 'npx.cmd', 'bundle.bat', 'Scripts/ruff.exe', 'bin/ruff');
  const found = ['npx', 'npx.cmd', 'bundle', 'gone'].flatMap((name) => programsAt(join(folder, name), 'win32'));
  expect(found).toEqual(['npx.cmd', 'npx.cmd', 'bundle.bat'].map((name) => join(folder, name)));
  expect(programsInEnvironment(folder, 'ruff', 'win32')).toEqual([join(folder, 'Scripts/ruff.exe')]);
  expect(programsInEnvironment(folder, 'ruff', 'darwin')).toEqual([join(folder, 'bin/ruff')]);
});

test.for(['cmd', 'bin', 'mingw64/bin'])("Git's shell is found from the git in %s", (place) => {
  const folder = folderWith(`Git/${place}/git.exe`, 'Git/bin/sh.exe');
  vi.stubEnv('PATH', [folder, join(folder, 'Git', place)].join(delimiter));
  expect(posixShell('win32')).toBe(join(folder, 'Git/bin/sh.exe'));
  vi.stubEnv('PATH', folder);
  expect(posixShell('win32')).toBeUndefined();
});

test('each word for a batch file is quoted, and one that quotes cannot hold is refused', () => {
  expect(batchArguments('C:\\Ruby 3\\bundle.bat', ['./a&b (1)!.rb', '', 'lib\\']).join(' ')).toBe(
    '/d /v:off /s /c ""C:\\Ruby 3\\bundle.bat" "./a&b (1)!.rb" "" "lib\\\\""',
  );
  for (const word of ['%PATH%.rb', 'a"b', 'a\nb']) expect(() => batchArguments('a.cmd', [word])).toThrow(word);
});

test('a held file is waited for on Windows alone, and no other failure is', () => {
  const failing = (...codes: string[]) => {
    return () => {
      const code = codes.shift();
      if (code) throw Object.assign(new Error(code), { code });
      return 'done';
    };
  };
  expect(onceReleased(failing('EPERM', 'EBUSY'), 'win32')).toBe('done');
  expect(() => onceReleased(failing('EPERM', 'ENOSPC'), 'win32')).toThrow('ENOSPC');
  expect(() => onceReleased(failing('EPERM'), 'darwin')).toThrow('EPERM');
});

test.each([
  ['\\\\host\\share\\a.ts', ['C:\\work'], true],
  ['\\\\host\\other\\a.ts', ['\\\\host\\share\\work'], true],
  ['\\\\HOST\\Share\\a.ts', ['C:\\work', '//host/share/**'], false],
  ['D:\\a.ts', ['C:\\work'], false],
])('%s is on a share other than those of %j: %s', (path, places, isOther) => {
  expect(isOnOtherShare(path, places)).toBe(isOther);
});

test.each([
  ['C:\\work\\app', '..', 'C:/work'],
  ['C:\\work', '..', 'C:/'],
  ['C:\\work', '../../node_modules', '/node_modules'],
  ['\\\\wsl.localhost\\Debian\\app', 'node_modules', '//wsl.localhost/Debian/app/node_modules'],
])('from %s, a dependency at %s is looked for in %s', (root, step, native) => {
  expect(toNativePath(posix.join(toDependencyPath(root, 'win32'), step), 'win32')).toBe(native);
});

test('a name keeps the accents that it was asked for with, but not its case or a link', () => {
  const [composed, decomposed] = ['caf\u00e9/a.ts', 'cafe\u0301/a.ts'];
  expect(withAccentsAsWritten(decomposed, `/work/${composed}`)).toBe(composed);
  expect(withAccentsAsWritten('src/a.ts', '/work/SRC/a.ts')).toBe('src/a.ts');
  expect(withAccentsAsWritten(decomposed, '/work/alias/a.ts')).toBe(decomposed);
});

test('a link whose name differs from its target only in case is a link', () => {
  needs('names that differ only in case');
  const folder = folderWith('src/a.ts');
  makeLink('src', join(folder, 'SRC'));
  expect(['src', 'SRC'].map((name) => isReachedDirectly(join(folder, name, 'a.ts')))).toEqual([true, false]);
});

test.each([
  ['Get-Content .\\src\\a.ts', 'C:\\r\\src\\a.ts'],
  ['type "D:\\my work\\a.ts"', 'D:\\my work\\a.ts'],
  ['cd /c/work && head my\\ file.ts', 'c:\\work\\my file.ts'],
])('on Windows, %s reads %s', (command, file) => {
  expect(readsInShell(command, 'C:\\r', 'win32').map((read) => read.file)).toEqual([file]);
});
