// Bundles the package into dist/. With --no-types it skips the declarations, which only the library's users need.
import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, cpSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { crc32 } from 'node:zlib';
import { build } from 'esbuild';
import { buildDashboard } from './build-dashboard.mjs';
import { noticesFor, packagesOf } from './notices.mjs';
import { packProgram } from './pack-program.mjs';
import { filesIn, hashOf, hashOfBuildInputs, readJson, root, STAMP_FILE } from './project.mjs';

const require = createRequire(import.meta.url);
const manifest = readJson(root, 'package.json');
const { values } = parseArgs({
  options: { out: { type: 'string', default: 'dist' }, 'no-types': { type: 'boolean' } },
});

const MODULES = {
  index: 'src/app/index.ts',
  'extraction-worker': 'src/indexer/extraction-worker.ts',
  'flow-worker': 'src/analysis/security/flows/lowering/worker.ts',
  'text-worker': 'src/search/text/worker.ts',
  'password-worker': 'src/team/accounts/password-worker.ts',
  'starter-helper': 'src/workspace/programs/starter-helper.ts',
  'model-helper': 'src/search/models/local/helper.ts',
  'typescript-helper': 'src/toolchain/typescript/helper.ts',
  'syntax-helper': 'src/search/syntax/native/main.ts',
  'pi-extension': 'src/surfaces/pi/extension.ts',
};
const GRAMMARS = Object.keys(manifest.devDependencies).filter((name) => /(?:^|\/)tree-sitter-\w[\w-]*$/.test(name));
// Their packages hold the C source too, and a script that would run on every user's install.
const SYNTAX_GRAMMARS = Object.keys(manifest.devDependencies).filter((name) => name.startsWith('@ast-grep/lang-'));
// A change in any of these can change what an index holds.
const INDEX_FOLDERS = [
  'facts',
  'workspace',
  'languages',
  'graph',
  'toolchain',
  'linker',
  'search',
  'storage',
  'indexer',
  'analysis',
];
const STAGING_PREFIX = '.staging-';

function buildId() {
  const folders = INDEX_FOLDERS.map((folder) => `src/${folder}`);
  return hashOf(folders, JSON.stringify([manifest.dependencies, manifest.devDependencies])).slice(0, 12);
}

const SHARED_OPTIONS = {
  absWorkingDir: root,
  bundle: true,
  // Less text to scan at every start. Names stay, so that a stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 2000,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: Object.keys(manifest.dependencies),
  define: { SEXTANT_BUILD_ID: JSON.stringify(buildId()), SEXTANT_VERSION: JSON.stringify(manifest.version) },
  metafile: true,
  logLevel: 'warning',
};

function bundleModules(folder) {
  return build({
    ...SHARED_OPTIONS,
    entryPoints: MODULES,
    outdir: folder,
    // Each dynamic import becomes a chunk, so a program loads only what it uses.
    splitting: true,
    format: 'esm',
    // Bundled CommonJS libraries call `require` for Node's own modules.
    banner: {
      js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
    },
  });
}

async function bundleCommand(folder) {
  const result = await build({
    ...SHARED_OPTIONS,
    entryPoints: ['src/surfaces/cli/main.ts'],
    outdir: folder,
    write: false,
    splitting: true,
    format: 'esm',
    legalComments: 'none',
    // prom-client requires it, and an ES module that is required gets its exports too late for `packProgram`.
    alias: { '@opentelemetry/api': require.resolve('@opentelemetry/api') },
    define: { ...SHARED_OPTIONS.define, 'import.meta.url': '__url' },
  });
  const { bytes, ends, entry } = packProgram(result.outputFiles, 'main.js');
  writeFileSync(join(folder, 'program.chunks'), bytes);
  // What each chunk holds, for tests and for reading a stack trace. It is not shipped.
  const outputs = new Map(Object.entries(result.metafile.outputs).map(([path, each]) => [resolve(root, path), each]));
  const sources = result.outputFiles.map(({ path }) => Object.keys(outputs.get(path).inputs));
  writeFileSync(join(folder, '.chunk-sources.json'), JSON.stringify(sources));
  await build({
    ...SHARED_OPTIONS,
    entryPoints: ['src/surfaces/cli/launch/launcher.ts'],
    outfile: join(folder, 'cli.cjs'),
    // Node starts a script sooner than a module.
    format: 'cjs',
    define: {
      ...SHARED_OPTIONS.define,
      SEXTANT_PROGRAM_CHECKSUM: String(crc32(bytes)),
      SEXTANT_CHUNK_ENDS: JSON.stringify(ends),
      SEXTANT_MAIN_CHUNK: String(entry),
    },
  });
  await build({
    ...SHARED_OPTIONS,
    entryPoints: ['src/surfaces/hooks/main.ts'],
    outfile: join(folder, 'hook.cjs'),
    format: 'cjs',
    supported: { 'dynamic-import': false },
    define: { ...SHARED_OPTIONS.define, 'import.meta.url': '__url' },
    banner: { js: "'use strict'; const __url = require('node:url').pathToFileURL(__filename).href;" },
  });
  // Clients' settings name this file.
  writeFileSync(join(folder, 'cli.js'), "#!/usr/bin/env node\nimport './cli.cjs';\n");
  return result;
}

async function bundle(folder) {
  const [inDashboard, ...results] = await Promise.all([
    buildDashboard(folder),
    bundleModules(folder),
    bundleCommand(folder),
  ]);
  const outputs = results.flatMap(({ metafile }) => Object.values(metafile.outputs));
  for (const file of ['cli.cjs', 'cli.js']) chmodSync(join(folder, file), 0o755);

  cpSync(join(root, 'src/toolchain/go/helper'), join(folder, 'go-helper'), { recursive: true });
  mkdirSync(join(folder, 'grammars'));
  for (const name of GRAMMARS) {
    const file = `tree-sitter-${name.replace(/.*tree-sitter-/, '').replace('-', '_')}.wasm`;
    copyFileSync(join(root, 'node_modules', name, file), join(folder, 'grammars', file));
  }
  for (const name of SYNTAX_GRAMMARS) {
    const target = join(folder, 'syntax-grammars', name.replace('@ast-grep/lang-', ''));
    for (const part of ['prebuilds', 'src/node-types.json'])
      cpSync(join(root, 'node_modules', name, part), join(target, part), { recursive: true });
  }
  const shipped = [
    ...packagesOf([...inDashboard, ...outputs.flatMap(({ inputs }) => Object.keys(inputs))]),
    ...[...GRAMMARS, ...SYNTAX_GRAMMARS].map((name) => `node_modules/${name}`),
  ];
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
  const last = [...Object.keys(MODULES).map((name) => `${name}.js`), 'program.chunks', 'cli.cjs', 'cli.js', STAMP_FILE];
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
