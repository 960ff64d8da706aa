// Runs the MCP conformance suite against a server that it starts, once for each protocol era.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { parse } from 'yaml';
import { cacheFolder, installed, run } from '../bench/accuracy/corpora.mjs';
import { root } from './project.mjs';

// Only the alpha knows the newer era, and it needs Node 22.
const SUITE = '0.2.0-alpha.12';
const NODE = '22.23.3';
const REVISIONS = ['2025-11-25', '2026-07-28'];

/** Gives the `node_modules` folder. */
function installOnce(label, spec, finish) {
  const prefix = join(cacheFolder, '.tools', label);
  if (!existsSync(join(prefix, 'ready'))) {
    installed(label, [spec]);
    finish?.(prefix);
    writeFileSync(join(prefix, 'ready'), '');
  }
  return join(prefix, 'node_modules');
}

function suiteNode() {
  if (Number.parseInt(process.versions.node) >= 22) return process.execPath;
  const fetchBinary = (cwd) => run('npm', ['rebuild', '--loglevel=error', 'node'], { cwd });
  return join(installOnce(`node-${NODE}`, `node@${NODE}`, fetchBinary), 'node', 'bin', 'node');
}

const baseline = join(root, 'scripts', 'conformance-baseline.yaml');
const manual = readFileSync(join(root, 'docs', 'http.md'), 'utf8');
for (const entry of parse(readFileSync(baseline, 'utf8')).server) {
  const [scenario] = entry.split(':');
  if (!manual.includes(`\`${scenario}\``)) throw new Error(`docs/http.md gives no reason to exclude ${scenario}.`);
}

const node = suiteNode();
const modules = installOnce(`conformance-${SUITE}`, `@modelcontextprotocol/conformance@${SUITE}`);
const suite = join(modules, '@modelcontextprotocol', 'conformance', 'dist', 'index.js');

const scratch = mkdtempSync(join(tmpdir(), 'sextant-conformance-'));
const project = join(scratch, 'project');
mkdirSync(project);
writeFileSync(join(project, 'main.ts'), 'export function main(): void {}\n');
const inherited = Object.entries(process.env).filter(([name]) => !/^(?:SEXTANT|CODE_INTEL)_/.test(name));
const folders = ['CACHE', 'CONFIG', 'DATA'].map((name) => [`SEXTANT_${name}_DIR`, join(scratch, name)]);
const flags = ['--root', project, '--port', '0', '--toolsets', 'all', '--json'];
const server = spawn(process.execPath, [join(root, 'dist', 'cli.cjs'), 'serve', ...flags], {
  env: Object.fromEntries([...inherited, ...folders]),
  stdio: ['ignore', 'pipe', 'inherit'],
});
const ended = once(server, 'close');
try {
  const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  if (line === undefined) throw new Error('The server did not start.');
  for (const revision of REVISIONS) {
    const args = ['--url', `${JSON.parse(line).url}/mcp`, '--requirements', revision, '--expected-failures', baseline];
    const check = spawn(node, [suite, 'server', ...args], { cwd: scratch, stdio: 'inherit' });
    const [status] = await once(check, 'close');
    if (status !== 0) process.exitCode = 1;
  }
} finally {
  server.kill();
  await ended;
  rmSync(scratch, { recursive: true, force: true });
}
