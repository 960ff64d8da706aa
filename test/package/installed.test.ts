/** The real package, installed outside the checkout. */
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { temporaryFolder, unpack } from '../support/txtar.js';
import { CHECKOUT, largeRepository, SHOP } from '../surfaces/built.js';
import { emptyProject, freshClone, INSTALL_MS, machineWithoutCompilers } from './support.js';

vi.setConfig({ testTimeout: INSTALL_MS });

// From git, npm installs the development dependencies and builds all over again. That takes minutes, so CI asks for it.
const SOURCE = process.env.SEXTANT_TEST_INSTALL_FROM === 'git' ? 'a git URL' : 'a tarball';

// npm has no setting for it, and squeezing the grammars as hard as zlib can takes half of a pack's time.
const LIGHT_COMPRESSION = `
const zlib = require('node:zlib');
const { Gzip } = zlib;
Object.defineProperty(zlib, 'Gzip', { value: function (options) { return new Gzip({ ...options, level: 1 }); } });
`;

async function packageFor() {
  if (SOURCE === 'a git URL') return `git+${pathToFileURL(freshClone()).href}`;
  const [folder, preload] = [temporaryFolder(), join(temporaryFolder(), 'light-compression.cjs')];
  writeFileSync(preload, LIGHT_COMPRESSION);
  const { run } = machineWithoutCompilers({ NODE_OPTIONS: `--require ${JSON.stringify(preload)}` });
  await run(CHECKOUT, 'npm', 'pack', '--pack-destination', folder);
  return join(folder, readdirSync(folder)[0]);
}

const CONSUMER = `
import { InputError, listTools, openRepository, type GraphRecord } from 'sextant';

export async function ask(root: string) {
  const repository = await openRepository({ root, cacheFolder: false });
  const files: number = (await repository.index()).files;
  const records: GraphRecord[] = [...(await repository.export())];
  const { text } = await repository.call('read_symbol', { symbol: 'encodeItem' });
  const refused = await repository.call('nothing').catch((error: unknown) => error instanceof InputError && error.code);
  // @ts-expect-error The types are real, so a wrong format is refused.
  const wrong = () => repository.call('search', {}, { format: 'xml' });
  await repository.close();
  const calls = records.flatMap((record) => (record.type === 'edge' && record.kind === 'calls' ? record.target_name : []));
  return { files, calls, text, refused, tools: listTools().map(({ name }) => name) };
}
`;

test(`from ${SOURCE} it installs with no compiler, and works as a command and as a library`, async () => {
  const { run, compilersStarted } = machineWithoutCompilers();
  const project = emptyProject();
  await run(project, 'npm', 'install', await packageFor());
  expect(compilersStarted()).toBe('');

  const installed = readdirSync(join(project, 'node_modules'), { recursive: true, withFileTypes: true });
  const sizes = installed
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => statSync(join(parentPath, name)).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(150e6);

  const bin = join(project, 'node_modules', '.bin', 'sextant');
  expect(await run(largeRepository(80), bin, 'callers', 'step7')).toContain('return step7(a)');
  const others = unpack(`
-- a.py --
def snake(): pass
def caller(): snake()
-- b.go --
package b
func gopher() {}
func caller() { gopher() }
-- c.cs --
class C { void Sharp() {} void Caller() { Sharp(); } }
`);
  expect(await run(others, bin, 'callers', 'Sharp')).toContain('void Caller() { Sharp(); }');
  expect(await run(others, bin, 'callers', 'snake')).toContain('def caller(): snake()');
  expect(await run(others, bin, 'callers', 'gopher')).toContain('func caller() { gopher() }');
  // A batch file cannot be given quotes.
  const cli = join(project, 'node_modules/sextant/dist/cli.cjs');
  const found = await run(
    others,
    process.execPath,
    cli,
    'call',
    'grep',
    '{"pattern":"snake","file_pattern":"*.py"}',
    '--json',
  );
  expect(JSON.parse(found)).toMatchObject({ engine: 'ripgrep', totals: { matches: 2 } });

  expect(readFileSync((await run(others, bin, 'map')).trim(), 'utf8')).toContain('"gopher"');
  expect(existsSync(join(project, 'node_modules/sextant/dist/dashboard/index.html'))).toBe(true);

  const notices = readFileSync(join(project, 'node_modules/sextant/dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
  for (const name of [
    'commander',
    'zod',
    '@modelcontextprotocol/server',
    'tree-sitter-go',
    'tree-sitter-python',
    'cytoscape',
    'react',
  ])
    expect(notices).toContain(`\n${name} `);

  mkdirSync(join(project, 'src'));
  writeFileSync(join(project, 'src', 'ask.ts'), CONSUMER);
  const compilerOptions = { strict: true, module: 'NodeNext', target: 'ES2022', types: [], skipLibCheck: false };
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, include: ['src'] }));
  expect(await run(project, join(CHECKOUT, 'node_modules', '.bin', 'tsc'))).toBe('');
  const script = "import { ask } from './src/ask.js'; console.log(JSON.stringify(await ask(process.argv[1])));";
  expect(JSON.parse(await run(project, process.execPath, '--input-type=module', '-e', script, unpack(SHOP)))).toEqual({
    files: 2,
    calls: ['save', 'encodeItem'],
    text: expect.stringContaining('return item.trim();'),
    refused: 'unknown_tool',
    tools: expect.arrayContaining(['search', 'find_path']),
  });
});
