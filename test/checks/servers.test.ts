import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { ServerPool } from '../../src/toolchain/checks/servers/pool.js';
import { serverSpecsOf } from '../../src/toolchain/checks/servers/table.js';
import { DEFAULT_CONFIG } from '../../src/workspace/config.js';
import { freezeGroup, isAlive } from '../support/programs.js';
import { CHECKOUT } from '../surfaces/built.js';
import { checkedProject, placesOf, requireProgram, TYPESCRIPT } from './project.js';

const PYTHON = `
-- price.py --
def price(amount: int) -> int:
    return amount * 2
-- cart.py --
from price import price
older: str = 1
total = price(3)
`;

const GO = `
-- go.mod --
module shop

go 1.21
-- price/price.go --
package price

func Price(amount int) int { return amount * 2 }
-- cart/cart.go --
package cart; import "shop/price"
var Older string = 1
var Total = price.Price(3)
`;

const SERVERS = [
  {
    name: 'typescript',
    archive: TYPESCRIPT,
    callee: 'src/price.ts',
    caller: 'src/cart.ts',
    more: 'rate: number, amount:',
  },
  { name: 'pyright', archive: PYTHON, callee: 'price.py', caller: 'cart.py', more: 'rate: int, amount:' },
  { name: 'gopls', archive: GO, callee: 'price/price.go', caller: 'cart/cart.go', more: 'rate, amount ' },
];
const SOON = { timeout: 20_000, interval: 20 };

test.for(SERVERS)(
  '$name: a new signature is a new error in its caller, and a server that fails is never clean',
  async ({ name, archive, callee, caller, more }, context) => {
    if (name === 'gopls') requireProgram(name, context);
    const { data, text, blockers, replace, pidOf, configure } = checkedProject(archive);
    const setLimit = (seconds: number) =>
      configure({ timeout_seconds: seconds, disabled: ['go-vet', 'ruff', 'typos', 'gitleaks'] });
    const parameter = more.slice(more.indexOf('amount'));
    setLimit(50);
    replace(callee, parameter, more);
    const first = await data('diagnostics');
    expect(placesOf(first.blockers)).toEqual([`${caller}:3 ${name}`]);
    expect(first).toMatchObject({ verdict: 'blocked', older: 1, gaps: [] });
    expect(await data('diagnostics')).toMatchObject({ verdict: 'unchanged', blockers: [] });
    expect(await blockers({ mode: 'all' })).toEqual([`${caller}:2 ${name}`, `${caller}:3 ${name}`]);
    replace(callee, more, parameter);
    expect(await data('diagnostics')).toMatchObject({ verdict: 'clean', older: 1 });

    const pid = await pidOf(name);
    freezeGroup(pid);
    setLimit(0.3);
    replace(callee, parameter, more);
    expect(await data('diagnostics')).toMatchObject({
      verdict: 'incomplete',
      states: ['unconfirmed'],
      gaps: [{ sources: [name] }],
    });
    setLimit(50);
    const asked = data('diagnostics');
    setTimeout(() => process.kill(pid, 'SIGKILL'), 1000);
    expect(await asked).toMatchObject({
      verdict: 'incomplete',
      states: ['unavailable'],
      gaps: [{ reason: expect.stringContaining('SIGKILL') }],
    });
    expect(await blockers()).toEqual([`${caller}:3 ${name}`]);
    expect(await text('checks_health')).toMatch(
      new RegExp(
        `${name} \\(server, edit, 2 files\\): running; \\d+ runs, p50 \\d+ ms, p99[^]*${name}: was ended by SIGKILL`,
      ),
    );
  },
);

test('rust-analyzer gives the errors of cargo check', async (context) => {
  requireProgram('rust-analyzer', context);
  const archive = `
-- .gitignore --
target
Cargo.lock
-- Cargo.toml --
[package]
name = "shop"
version = "0.1.0"
edition = "2021"
-- src/price.rs --
pub fn price(name: &String) -> usize { name.len() }
-- src/lib.rs --
mod price;
pub fn total(name: String) -> usize {
    let first = price::price(&name);
    first + name.len()
}
`;
  const { data, replace } = checkedProject(archive, { checks: { disabled: ['clippy'], timeout_seconds: 50 } });
  replace('src/lib.rs', '    first + name', '    drop(name);\n    first + name');
  expect(await data('diagnostics')).toMatchObject({
    gaps: [],
    blockers: [{ file: 'src/lib.rs', line: 5, rule: 'E0382' }],
  });
  replace('src/lib.rs', '    drop(name);\n', '');
  expect(await data('diagnostics')).toMatchObject({ verdict: 'clean' });
});

test('clangd, which only pushes, speaks again for a file whose header has changed', async (context) => {
  requireProgram('clangd', context);
  const archive =
    '-- compile_flags.txt --\n-xc\n-- price.h --\nint price(int amount);\n-- cart.c --\n#include "price.h"\nint older = missing;\nint total(void) { return price(3); }\n';
  const { data, blockers, replace } = checkedProject(archive);
  expect(await blockers({ mode: 'full' })).toEqual(['cart.c:2 clangd']);
  replace('price.h', 'int amount', 'int rate, int amount');
  expect(await blockers()).toEqual(['cart.c:3 clangd']);
  replace('price.h', 'int rate, int amount', 'int amount');
  expect(await data('diagnostics')).toMatchObject({ verdict: 'clean' });
});

// It finds the word TROUBLE, and says nothing of a file without it.
const SHY_SERVER = `
const { createMessageConnection } = require(${JSON.stringify(join(CHECKOUT, 'node_modules/vscode-jsonrpc/lib/node/main.js'))});
const connection = createMessageConnection(process.stdin, process.stdout);
connection.onRequest('initialize', () => ({ capabilities: {} }));
connection.onNotification('textDocument/didOpen', ({ textDocument: { uri, text, languageId } }) => {
  const diagnostics = [{ range: { start: { line: 0, character: 0 } }, message: 'trouble in ' + languageId }];
  if (text.includes('TROUBLE')) connection.sendNotification('textDocument/publishDiagnostics', { uri, diagnostics });
});
connection.listen();
`;

test('any other server can be configured, and its silence is not taken for clean', async () => {
  const { root, data, configure } = checkedProject(
    `-- shy.cjs --\n${SHY_SERVER}-- a.zig --\nTROUBLE\n-- b.zig --\nfine\n`,
  );
  configure({
    servers: { shy: { command: [process.execPath, join(root, 'shy.cjs')], extensions: ['zig'] } },
    disabled: ['typos', 'gitleaks'],
  });
  expect(await data('diagnostics', { mode: 'all', paths: ['a.zig', 'b.zig'] })).toMatchObject({
    blockers: [{ file: 'a.zig', message: 'trouble in zig' }],
    gaps: [{ state: 'unconfirmed', reason: 'stayed silent', files: ['b.zig'] }],
  });
});

test('navigation asks the server, which sees new files and ends with the session', async () => {
  const { root, text, session, pidOf } = checkedProject(TYPESCRIPT);
  const ask = (operation: string, more: object) => text('lsp_navigation', { operation, ...more });
  expect(await ask('hover', { file: 'src/cart.ts', line: 3, symbol: 'total' })).toContain('total: number');
  expect(await ask('definition', { file: 'src/cart.ts', line: 3, column: 22 })).toContain(
    'src/price.ts\n  1:17 export function price',
  );
  writeFileSync(join(root, 'src/new.ts'), "import { price } from './price';\nexport const twice = () => price(1);\n");
  expect(await ask('references', { symbol: 'price' })).toMatch(/src\/cart\.ts[^]*src\/new\.ts/);
  expect(await ask('incoming_calls', { symbol: 'price' })).toContain('2:28 twice');
  expect(await ask('document_symbols', { file: 'src/cart.ts' })).toContain('total');
  expect(await ask('hover', { file: 'tsconfig.json', line: 1 })).toContain('unavailable: no language server is set');
  const pid = await pidOf('typescript');
  await session.close();
  await vi.waitUntil(() => !isAlive(pid), SOON);
});

test('an idle server is ended', async () => {
  const { root } = checkedProject(TYPESCRIPT);
  const [heard, spec] = [[] as string[], serverSpecsOf({})[0]!];
  const pool = new ServerPool((name, what) => heard.push(`${name} ${what}`), 50);
  const pid = await pool.use(
    spec,
    { root, distFolder: join(CHECKOUT, 'dist'), config: DEFAULT_CONFIG },
    async (session) => session.pid!,
  );
  await vi.waitUntil(() => !isAlive(pid), SOON);
  expect(heard).toEqual(['typescript was ended for being idle']);
});
