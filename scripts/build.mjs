// Bundles the package into dist/. With --no-types it skips the declarations, which only the library's users need.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';

const root = join(dirname(fileURLToPath(import.meta.url)), '..');
const require = createRequire(import.meta.url);
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const { values } = parseArgs({
  options: { out: { type: 'string', default: 'dist' }, 'no-types': { type: 'boolean' } },
});
const out = resolve(root, values.out);

const GRAMMARS = ['python', 'go'];
// A change in any of these can change what an index holds.
const INDEX_FOLDERS = ['facts', 'workspace', 'languages', 'graph', 'linker', 'indexer'];

function buildId() {
  const hash = createHash('sha256').update(JSON.stringify([manifest.dependencies, manifest.devDependencies]));
  for (const folder of INDEX_FOLDERS) {
    const paths = readdirSync(join(root, 'src', folder), { recursive: true }).map((name) =>
      join(root, 'src', folder, name),
    );
    for (const path of paths.sort()) if (statSync(path).isFile()) hash.update(readFileSync(path));
  }
  return hash.digest('hex').slice(0, 12);
}

rmSync(out, { recursive: true, force: true });
mkdirSync(join(out, 'grammars'), { recursive: true });
for (const name of GRAMMARS) {
  const file = `tree-sitter-${name}.wasm`;
  copyFileSync(require.resolve(`tree-sitter-${name}/${file}`), join(out, 'grammars', file));
}

await build({
  absWorkingDir: root,
  entryPoints: {
    cli: 'src/surfaces/cli/main.ts',
    index: 'src/app/index.ts',
    'extraction-worker': 'src/indexer/extraction-worker.ts',
  },
  outdir: out,
  bundle: true,
  // Each dynamic import becomes a chunk, so a command loads only what it uses.
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: Object.keys(manifest.dependencies),
  define: { SEXTANT_BUILD_ID: JSON.stringify(buildId()), SEXTANT_VERSION: JSON.stringify(manifest.version) },
  // Bundled CommonJS libraries call `require` for Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
  logLevel: 'warning',
});
chmodSync(join(out, 'cli.js'), 0o755);

if (!values['no-types']) {
  const tsc = join(dirname(require.resolve('typescript/package.json')), 'bin', 'tsc');
  const flags = ['--declaration', '--emitDeclarationOnly', '--noCheck', '--outDir', join(out, 'types')];
  execFileSync(process.execPath, [tsc, ...flags], { cwd: root, stdio: 'inherit' });
}
