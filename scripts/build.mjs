// Bundles the package into dist/. With --no-types it skips the declarations, which only the library's users need.
import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, cpSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { bundledPackages, noticesFor } from './notices.mjs';
import { filesIn, hashOf, hashOfBuildInputs, readJson, root, STAMP_FILE } from './project.mjs';

const require = createRequire(import.meta.url);
const manifest = readJson(root, 'package.json');
const { values } = parseArgs({
  options: { out: { type: 'string', default: 'dist' }, 'no-types': { type: 'boolean' } },
});

const ENTRY_POINTS = {
  cli: 'src/surfaces/cli/main.ts',
  index: 'src/app/index.ts',
  'extraction-worker': 'src/indexer/extraction-worker.ts',
  'typescript-helper': 'src/toolchain/typescript/helper.ts',
};
const GRAMMARS = ['tree-sitter-python', 'tree-sitter-go'];
// A change in any of these can change what an index holds.
const INDEX_FOLDERS = ['facts', 'workspace', 'languages', 'graph', 'toolchain', 'linker', 'indexer'];
const STAGING_PREFIX = '.staging-';

function buildId() {
  const folders = INDEX_FOLDERS.map((folder) => `src/${folder}`);
  return hashOf(folders, JSON.stringify([manifest.dependencies, manifest.devDependencies])).slice(0, 12);
}

async function bundle(folder) {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ENTRY_POINTS,
    outdir: folder,
    bundle: true,
    // Each dynamic import becomes a chunk, so a command loads only what it uses.
    splitting: true,
    // Less text to scan at every start. Names stay, so that a stack trace can be read.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 2000,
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
    metafile: true,
    logLevel: 'warning',
  });
  chmodSync(join(folder, 'cli.js'), 0o755);

  cpSync(join(root, 'src/toolchain/go/helper'), join(folder, 'go-helper'), { recursive: true });
  mkdirSync(join(folder, 'grammars'));
  for (const name of GRAMMARS)
    copyFileSync(require.resolve(`${name}/${name}.wasm`), join(folder, 'grammars', `${name}.wasm`));
  const shipped = [...bundledPackages(metafile), ...GRAMMARS.map((name) => `node_modules/${name}`)];
  writeFileSync(join(folder, 'THIRD-PARTY-NOTICES.txt'), noticesFor(shipped));
}

function emitTypes(folder) {
  const tsc = join(dirname(require.resolve('typescript/package.json')), 'bin', 'tsc');
  const flags = ['--declaration', '--emitDeclarationOnly', '--noCheck', '--outDir', join(folder, 'types')];
  execFileSync(process.execPath, [tsc, ...flags], { cwd: root, stdio: 'inherit' });
}

/** File by file, chunks before the entry points that load them, so that a command started meanwhile finds all it needs. */
function publish(staging, out) {
  const built = new Set(filesIn(staging));
  const last = [...Object.keys(ENTRY_POINTS).map((name) => `${name}.js`), STAMP_FILE];
  for (const file of [...built].sort((a, b) => last.indexOf(a) - last.indexOf(b))) {
    mkdirSync(dirname(join(out, file)), { recursive: true });
    renameSync(join(staging, file), join(out, file));
  }
  // Another staging folder belongs to a build that runs beside this one.
  for (const file of filesIn(out))
    if (!built.has(file) && !file.startsWith(STAGING_PREFIX)) rmSync(join(out, file), { force: true });
}

const out = resolve(root, values.out);
mkdirSync(out, { recursive: true });
const staging = mkdtempSync(join(out, STAGING_PREFIX));
try {
  const inputs = hashOfBuildInputs();
  await bundle(staging);
  if (!values['no-types']) {
    emitTypes(staging);
    writeFileSync(join(staging, STAMP_FILE), inputs);
  }
  publish(staging, out);
} finally {
  rmSync(staging, { recursive: true, force: true });
}
