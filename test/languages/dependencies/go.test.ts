import { delimiter } from 'node:path';
import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createDependencyResolver } from '../../../src/languages/go/dependencies/resolver.js';
import { machinesOf } from './real-disk.js';

const machine = machinesOf(createDependencyResolver);
const C = 'home/go/pkg/mod';
const goMod = (...lines: string[]) => ['module x.test/app', ...lines].join('\n');

test('takes the required version of the longest module path, with capitals escaped', () => {
  const { expectImports, watched } = machine({
    'repo/go.mod': goMod(
      'require (',
      'x.test/Lib v1.2.0 // indirect',
      'x.test/Lib/sub v0.1.0',
      'x.test/new v1.0.0',
      ')',
    ),
    'repo/tool/go.mod': goMod('require x.test/Lib v1.1.0'),
    [`${C}/x.test/!lib@v1.1.0/a.go`]: 'package lib',
    [`${C}/x.test/!lib@v1.2.0/a.go`]: 'package lib',
    [`${C}/x.test/!lib@v1.2.0/sub/a.go`]: 'package sub',
    [`${C}/x.test/!lib/sub@v0.1.0/a.go`]: 'package sub',
  });
  expectImports('cmd/main.go', {
    'x.test/Lib': `${C}/x.test/!lib@v1.2.0/a.go`,
    'x.test/Lib/sub': `${C}/x.test/!lib/sub@v0.1.0/a.go`,
    'x.test/Lib/gone': 'external',
    'x.test/new': 'external',
    fmt: 'external',
    slices: 'standard',
  });
  expectImports('tool/main.go', { 'x.test/Lib': `${C}/x.test/!lib@v1.1.0/a.go` });
  expect(watched).toContain(`${C}/x.test/new@v1.0.0`);
});

test('follows replacements to forks and to folders', () => {
  const { expectImports } = machine({
    'repo/go.mod': goMod(
      'require (\nx.test/a v1.0.0\nx.test/b v1.0.0\nx.test/c v1.0.0\n)',
      'replace x.test/a => x.test/fork v2.0.0',
      'replace x.test/b => ../b',
      'replace x.test/c v0.9.0 => ../b',
    ),
    [`${C}/x.test/a@v1.0.0/a.go`]: 'package a',
    [`${C}/x.test/fork@v2.0.0/a.go`]: 'package a',
    [`${C}/x.test/c@v1.0.0/c.go`]: 'package c',
    'b/go.mod': 'module x.test/b',
    'b/b.go': 'package b',
    'b/inner/i.go': 'package inner',
  });
  expectImports('main.go', {
    'x.test/a': `${C}/x.test/fork@v2.0.0/a.go`,
    'x.test/b': 'b/b.go',
    'x.test/c': `${C}/x.test/c@v1.0.0/c.go`,
  });
  expectImports('$/b/b.go', { 'x.test/b/inner': 'b/inner/i.go' });
});

test("builds a dependency with the repository's versions, and otherwise with its own", () => {
  const { expectImports } = machine({
    'repo/go.mod': goMod('require x.test/a v1.0.0', 'require x.test/b v1.5.0'),
    [`${C}/x.test/a@v1.0.0/go.mod`]: 'module x.test/a\nrequire x.test/b v1.0.0\nrequire x.test/c v1.0.0',
    [`${C}/x.test/b@v1.0.0/b.go`]: 'package b',
    [`${C}/x.test/b@v1.5.0/b.go`]: 'package b',
    [`${C}/x.test/c@v1.0.0/c.go`]: 'package c',
  });
  expectImports(`$/${C}/x.test/a@v1.0.0/a.go`, {
    'x.test/b': `${C}/x.test/b@v1.5.0/b.go`,
    'x.test/c': `${C}/x.test/c@v1.0.0/c.go`,
  });
});

test.each([
  [{ GOMODCACHE: '$/cache', GOPATH: '$/path' }, 'cache'],
  [{ GOPATH: `$/path${delimiter}$/other` }, 'path/pkg/mod'],
])('finds the module cache with %o', (variables, cache) => {
  const { expectImports } = machine(
    {
      'repo/go.mod': goMod('require x.test/a v1.0.0'),
      [`${C}/x.test/a@v1.0.0/a.go`]: 'package a',
      [`${cache}/x.test/a@v1.0.0/a.go`]: 'package a',
    },
    variables,
  );
  expectImports('main.go', { 'x.test/a': `${cache}/x.test/a@v1.0.0/a.go` });
});

test('reads the settings that `go env -w` saved', () => {
  const { folder, expectImports } = machine({
    'repo/go.mod': goMod('require x.test/a v1.0.0'),
    'home/.config/go/env': '',
    'saved/x.test/a@v1.0.0/a.go': 'package a',
  });
  writeFileSync(`${folder}/home/.config/go/env`, `GOFLAGS=-v\nGOMODCACHE=${folder}/saved\n`);
  expectImports('main.go', { 'x.test/a': 'saved/x.test/a@v1.0.0/a.go' });
});

const TOOLCHAIN = {
  'sdk/bin/go': '',
  'bin/go': '-> sdk/bin/go',
  'sdk/src/runtime/a.go': 'package runtime',
  'sdk/src/vendor/x.test/text/a.go': 'package text',
  'sdk/src/os/a_cgo.go': 'package os\nimport "C"',
  'sdk/src/os/file.go': 'package os',
  'sdk/src/os/file_test.go': 'package os',
  'sdk/src/os/file_unix.go': '//go:build unix\npackage os',
  'sdk/src/os/file_other.go': '//go:build !unix\npackage os',
  'sdk/src/os/file_windows.go': 'package os',
  'sdk/src/os/generate.go': 'package main',
};
const OS = 'sdk/src/os/file.go sdk/src/os/file_unix.go sdk/src/os/a_cgo.go';

test.each([{ GOROOT: '$/sdk' }, { PATH: ['relative', '$/empty', '$/bin'].join(delimiter) }])(
  'finds the standard library with %o',
  (variables) => {
    const { expectImports, parsed, resolver, shown, base } = machine(TOOLCHAIN, variables);
    expectImports('main.go', { os: OS, unsafe: 'standard', C: 'external', 'x.test/text': 'external' });
    expect(parsed.filter((path) => /_windows|_test/.test(path))).toEqual([]);
    expectImports('$/sdk/src/os/file.go', { 'x.test/text': 'sdk/src/vendor/x.test/text/a.go' });
    expect(shown(resolver.packageOf!(`${base}/sdk/src/os/file.go`))).toBe(OS);
    expect(shown(resolver.methodScopeOf!(`${base}/sdk/src/os/file.go`))).toBe(OS);
  },
);
