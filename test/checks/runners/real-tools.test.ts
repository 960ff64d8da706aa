import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { canRun } from '../../plan/support.js';
import { IS_WINDOWS, allowedName } from '../../support/platform.js';
import { projectOf } from './support.js';

function npmProject(archive: string) {
  const project = projectOf(archive);
  symlinkSync(join(import.meta.dirname, '../../../node_modules'), join(project.root, 'node_modules'), 'junction');
  return project;
}

test("oxlint runs with each package's configuration, and odd names stay names", async () => {
  const project = npmProject(`
-- strict/.oxlintrc.json --
{ "rules": { "no-debugger": "error" } }
-- strict/--fix.ts --
debugger;
-- ${allowedName('strict/[id]/*.ts')} --
debugger;
-- lax/.oxlintrc.json --
{ "rules": { "no-debugger": "off" } }
-- lax/a.ts --
debugger;
-- broken/.oxlintrc.json --
{ "rules":
-- broken/a.ts --
export {};
-- none/a.ts --
debugger;
`);
  expect(await project.check('oxlint')).toEqual([
    expect.stringMatching(/^strict\/--fix\.ts:1:1 error \[eslint\(no-debugger\)]/),
    expect.stringMatching(IS_WINDOWS ? /^strict\/\[id]\/#\.ts:1:1 error/ : /^strict\/\[id]\/\*\.ts:1:1 error/),
    expect.stringMatching(/^unavailable broken\/a\.ts: exited with code 1.*Failed to parse/),
  ]);
});

test('Prettier formats as the project says, keeps what it ignores, and writes nothing', async () => {
  const project = npmProject(`
-- .prettierignore --
web/made.ts
-- web/.prettierrc --
{ "singleQuote": true, "endOfLine": "auto" }
-- web/a.ts [crlf] [bom] --
let a  =  "é"
-- web/made.ts [bom] --
let a  =  "é"
-- web/broken.ts --
let = = "DOOR-481516"
-- web/latin.ts [latin1] --
let a  =  "é"
-- web/wide.ts [utf16le] --
let a  =  "a"
`);
  const format = (path: string) => project.rewrite('prettier.format', path);
  const before = project.bytesOf('web/a.ts');
  expect(await format('web/a.ts')).toBe("\uFEFFlet a = 'é';\r\n");
  expect(project.bytesOf('web/a.ts')).toEqual(before);
  expect(await format('web/made.ts')).toBe('\uFEFFlet a  =  "é"\n');
  await expect(format('web/broken.ts')).rejects.toThrow(/^(?!.*481516).*SyntaxError/);
  await expect(format('web/latin.ts')).rejects.toThrow('not UTF-8');
  await expect(format('web/wide.ts')).rejects.toThrow('not UTF-8');
});

describe.runIf(canRun('ruff', '--version'))('Ruff', () => {
  const archive = `
-- pyproject.toml --
[tool.ruff]
fix = true
lint.select = ["F"]
[tool.ruff.format]
quote-style = "single"
-- a.py --
import os
print( "a", missing )
`;

  test('checks without fixing, whatever the project says', async () => {
    const project = projectOf(archive);
    expect(await project.check('ruff')).toEqual([
      'a.py:1:8 warning [F401] `os` imported but unused',
      'a.py:2:13 error [F821] Undefined name `missing`',
    ]);
    expect(project.bytesOf('a.py').toString()).toContain('import os');
  });

  test('fixes and formats', async () => {
    const project = projectOf(archive);
    expect(await project.rewrite('ruff.fix', 'a.py')).toBe('print( "a", missing )\n');
    expect(await project.rewrite('ruff-format.format', 'a.py')).toBe("import os\n\nprint('a', missing)\n");
  });

  test.for([
    ['stdout', []],
    ['a file', ['--output-file={output}']],
  ] as const)("serves as a user's command that writes SARIF to %s", async ([, output]) => {
    const command = ['ruff', 'check', '--isolated', '--select=F821', '--output-format=sarif', ...output, '{files}'];
    const project = projectOf('-- a b%é.py --\nmissing\n-- a.txt --\n', { mine: { command, extensions: ['.py'] } });
    expect(await project.check('mine')).toEqual(['a b%é.py:1:1 error [F821] Undefined name `missing`']);
  });
});

describe.runIf(canRun('go', 'version'))('Go', () => {
  const archive = `
-- service/go.mod --
module example.com/service
-- service/-odd/a.go --
package odd

func  Set(a int) { a = a }
-- service/a.go --
package service

func Set(a int) { a = a }
-- service/typed/a.go --
package typed

var Count int = missing
`;

  test('go vet gives findings, and does not call a package clean that fails to compile', async () => {
    const project = projectOf(archive);
    expect(await project.check('go-vet', ['service/a.go'])).toEqual([
      expect.stringMatching(/^service\/a\.go:3:19 warning \[assign] self-assignment/),
    ]);
    expect(await project.check('go-vet', ['service/typed/a.go'])).toEqual([
      expect.stringMatching(/^partial service\/typed\/a\.go: /),
      'service/typed/a.go:3:17 error [compile] undefined: missing',
    ]);
  });

  test('gofmt formats', async () => {
    const formatted = await projectOf(archive).rewrite('gofmt.format', 'service/-odd/a.go');
    expect(formatted).toBe('package odd\n\nfunc Set(a int) { a = a }\n');
  });
});
