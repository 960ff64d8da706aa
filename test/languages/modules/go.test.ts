import { describe, expect, test } from 'vitest';
import { createResolver } from '../../../src/languages/go/modules/resolver.js';
import { projectsOf, show } from './memory-host.js';

const project = projectsOf(createResolver);

/** Files of package `p`, each as its path and then its build condition, if any. */
function files(...entries: string[]) {
  return entries
    .map((entry) => entry.split(/ (.*)/))
    .map(([path, condition]) => `-- ${path} --\n${condition ? `//go:build ${condition}\n` : ''}package p`)
    .join('\n');
}

describe('import paths', () => {
  test('follow the module, its workspace, replacements and vendor', () => {
    const { expectImports } = project(`
-- go.work --
use (
	./gate // the service
	"./libs/kit"
)
replace example.org/badge => ./forks/new
-- gate/go.mod --
module "example.com/gate" // comment
require example.com/gate/contrib v1.0.0
replace (
	example.org/badge v1.0.0 => ../forks/old
	example.org/pin => ../forks/old
	example.org/away => ../../away
	example.org/remote => example.org/fork v1.0.0
)
-- libs/kit/go.mod --
module example.com/kit
-- copy/go.mod --
module example.com/kit
-- plugin/go.mod --
module example.com/gate/plugin
-- examples/log/go.mod --
module log
${files('gate/clock/a.go', 'libs/kit/clock/a.go', 'copy/clock/a.go', 'forks/new/a.go', 'forks/old/a.go')}
${files('plugin/a.go', 'gate/vendor/x.org/v/a.go', 'examples/log/a.go')}`);
    expectImports('gate/main.go', {
      'example.com/gate/clock': 'gate/clock/a.go',
      './clock': 'gate/clock/a.go',
      'example.com/kit/clock': 'libs/kit/clock/a.go',
      'example.org/badge': 'forks/new/a.go',
      'example.org/pin': 'forks/old/a.go',
      'example.com/gate/plugin': 'plugin/a.go',
      'x.org/v': 'gate/vendor/x.org/v/a.go',
      'example.com/gate/gone': 'missing',
      'example.com/gate/contrib/x': 'external',
      'example.com/gateway': 'external',
      'example.org/away': 'external',
      'example.org/remote': 'external',
      log: 'external',
      C: 'external',
    });
  });

  test('have no prefix in module std', () => {
    const { expectImports } = project(`
-- src/go.mod --
module std
-- src/cmd/go.mod --
module cmd
${files('src/fmt/a.go', 'src/cmd/internal/obj/a.go', 'src/vendor/golang.org/x/net/a.go')}`);
    expectImports('src/net/a.go', {
      fmt: 'src/fmt/a.go',
      'golang.org/x/net': 'src/vendor/golang.org/x/net/a.go',
      'golang.org/x/text': 'external',
    });
    expectImports('src/cmd/go/a.go', { fmt: 'src/fmt/a.go', 'cmd/internal/obj': 'src/cmd/internal/obj/a.go' });
  });

  test("without a go.mod, go by the root's name or a GOPATH", () => {
    const { expectImports } = project(files('errors/a.go', 'src/x.org/a/a.go'), { rootName: 'shop' });
    expectImports('src/x.org/b/b.go', {
      'github.com/me/shop/errors': 'errors/a.go',
      'x.org/a': 'src/x.org/a/a.go',
      'github.com/pkg/errors': 'external',
      errors: 'external',
    });
  });
});

describe('build constraints', () => {
  const archive = `-- go.mod --\nmodule m
${files('p/a.go', 'p/a_test.go', 'p/_hidden.go', 'p/windows.go', 'p/f_linux.go', 'p/f_windows.go', 'p/f_darwin_arm64.go')}
${files('p/unix.go unix && go1.21 && gc', 'p/old.go !go1.18', 'p/it.go integration', 'p/noit.go !integration')}
${files('p/b_cgo.go cgo', 'p/nocgo.go !cgo', 'p/skipped.go ignore')}
-- p/gen.go --\n//go:build ignore\npackage main
-- p/gen2.go --\n//go:build ignore\npackage main
-- p/x_test.go --\npackage p_test
${files('q/q_linux.go', 'q/q_windows.go', 'w/w_windows.go')}`;
  const names = (list: string) => list.replace(/\S+/g, 'p/$&.go');

  test('select the files of an import, with cgo files last', () => {
    const { expectImports } = project(archive);
    expectImports('main.go', {
      'm/p': names('a f_linux nocgo noit unix windows b_cgo'),
      'm/w': 'w/w_windows.go',
    });
  });

  test('follow the configured platform and tags', () => {
    const { expectImports } = project(archive, { build: { os: 'ios', arch: 'arm64', tags: ['cgo', 'integration'] } });
    expectImports('main.go', {
      'm/p': names('a b_cgo f_darwin_arm64 it unix windows'),
    });
  });

  test.each([
    ['a', 'a f_linux nocgo noit unix windows b_cgo'],
    ['a_test', 'a a_test f_linux nocgo noit unix windows b_cgo'],
    ['x_test', 'x_test'],
    ['f_windows', 'a f_windows nocgo noit windows b_cgo'],
    ['f_darwin_arm64', 'a f_darwin_arm64 nocgo noit unix windows b_cgo'],
    ['it', 'a f_linux it nocgo unix windows b_cgo'],
    ['old', 'a f_linux nocgo noit old windows b_cgo'],
    ['b_cgo', 'a b_cgo f_linux noit unix windows'],
    ['skipped', 'skipped a f_linux nocgo noit unix windows b_cgo'],
    ['gen', 'gen'],
  ])('%s.go sees %s', (name, seen) => {
    expect(show(project(archive).resolver.packageOf!(names(name)))).toBe(names(seen));
  });

  test('an excluded file imports for its own platform', () => {
    const { expectImports } = project(archive);
    expectImports('p/f_windows.go', { 'm/q': 'q/q_windows.go' });
    expectImports('p/a.go', { 'm/q': 'q/q_linux.go' });
  });

  test('one package is one object, and an external test also sees the tests inside it', () => {
    const { resolver } = project(archive);
    expect(resolver.resolve('m/p', 'q/q_linux.go', 'import')).toBe(resolver.packageOf!('p/a.go'));
    expect(resolver.resolve('m/p', 'p/x_test.go', 'import')).toBe(resolver.packageOf!('p/a_test.go'));
  });

  test('operators keep their precedence, and a malformed condition hides nothing', () => {
    const conditions = ['a.go linux || windows && arm', 'b.go (linux || windows) && arm', 'c.go !(arm)', 'd.go arm &&'];
    expect(show(project(files(...conditions)).resolver.packageOf!('a.go'))).toBe('a.go c.go d.go');
  });
});
