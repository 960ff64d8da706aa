import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unpack } from '../support/txtar.js';
import { CHECKOUT } from '../surfaces/built.js';

function layersOf(archive: string) {
  const script = join(CHECKOUT, 'scripts', 'check-layers.mjs');
  const { status, stderr } = spawnSync(process.execPath, [script, unpack(archive, { useGit: false })], {
    encoding: 'utf8',
  });
  return { status, stderr };
}

test('allows imports from lower layers, the same folder and packages', () => {
  const archive = `
-- surfaces/cli/main.ts --
import 'commander';
import '../mcp/server.js';
import { open } from '../../app/index.js';
-- graph/model.ts --
// import '../app/index.js';
export * from '../facts/links.js';
const text = "import('../app/index.js')";
`;
  expect(layersOf(archive)).toEqual({ status: 0, stderr: '' });
});

test.each([
  "import { open } from '../app/index.js';",
  "import type { Repository } from '../app/index.js';",
  "import '../app/index.js';",
  "export * from '../app/index.js';",
  "export type { Repository } from '../app/index.js';",
  "const load = () => import('../app/index.js');",
  "type Repository = import('../app/index.js').Repository;",
  "const app = require('../app/index.js');",
  "import './inner/../../app/index.js';",
])('refuses %s in a lower layer', (line) => {
  expect(layersOf(`-- graph/a.ts --\n\n${line}`)).toEqual({
    status: 1,
    stderr: 'graph/a.ts:2: graph (layer 2) imports app (layer 8)\n',
  });
});

test.each([
  ['graph/a.ts', "import '../languages/index.js';", 'graph (layer 2) imports languages (layer 2)'],
  ['linker/a.ts', "import '../languages/index.js';", 'the linker knows no language'],
  ['utils/a.ts', '', 'utils/a.ts: is in no layer'],
  ['loose.ts', '', 'loose.ts: is in no layer'],
  ['app/a.ts', "import '../../test/support.js';", 'which is in no layer'],
  ['app/a.ts', 'await import(name);', 'computed name'],
  ['app/a.ts', 'import {', 'cannot be parsed'],
])('refuses %s holding "%s"', (file, line, problem) => {
  expect(layersOf(`-- ${file} --\n${line}`)).toEqual({ status: 1, stderr: expect.stringContaining(problem) });
});
