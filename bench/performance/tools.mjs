// How each tool is installed and used, from its own help and manual.
//
// `freshness` lists the ways in which a running server comes to know of an edit: it may run a `sync` command after
// each, keep a `daemon` beside the server, or need to be asked again (`polls`). A tool's best way counts.
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cacheFolder, installed, run } from '../accuracy/corpora.mjs';

const PEER_NODE = '22.23.3';
const OPTAVE = '3.11.2';
const COLBYMCHENRY = '1.6.1';
const PLATFORM = `${process.platform}-${process.arch}`;

const PEER_ENV = {
  DO_NOT_TRACK: '1',
  CODEGRAPH_TELEMETRY: '0',
  CODEGRAPH_NO_UPDATE_CHECK: '1',
  CI: '1',
  NO_COLOR: '1',
};

export function sextant(dist) {
  return {
    name: 'Sextant',
    command: [process.execPath, join(dist, 'cli.cjs')],
    env: ({ home }) => ({ SEXTANT_CACHE_DIR: join(home, 'index') }),
    indexFolder: ({ home }) => join(home, 'index'),
    index: ['index', '--json'],
    // Any question would finish an unfinished index, so a right answer does not show that it was saved whole.
    isUnchanged: (output) => JSON.parse(output).parsed === 0,
    serve: ['mcp'],
    callersCommand: (symbol) => ['callers', symbol],
    callersCall: (symbol) => ({ name: 'get_call_graph', arguments: { symbol, direction: 'callers' } }),
    taskCall: (task) => ['minimal_context', { task }],
    freshness: [{ name: 'first answer' }],
  };
}

/** Gives the `node_modules` folder. Only the install scripts that `finish` names are run. */
function installOnce(label, spec, finish) {
  const prefix = join(cacheFolder, '.tools', label);
  if (!existsSync(join(prefix, 'ready'))) {
    console.error(`Installing ${spec}...`);
    installed(label, [spec]);
    finish?.(prefix);
    writeFileSync(join(prefix, 'ready'), '');
  }
  return join(prefix, 'node_modules');
}

function optave(isLean) {
  const rebuild = (name, cwd, env) => run('npm', ['rebuild', '--loglevel=error', name], { cwd, env });
  const node = join(
    installOnce(`node-${PEER_NODE}`, `node@${PEER_NODE}`, (prefix) => rebuild('node', prefix)),
    'node',
  );
  const PATH = join(node, 'bin') + delimiter + process.env.PATH;
  const modules = installOnce(`optave-${OPTAVE}`, `@optave/codegraph@${OPTAVE}`, (prefix) => {
    console.error('Compiling its SQLite driver, which takes a few minutes, once...');
    // With the headers that came with the runtime, nothing is fetched from outside the registry.
    const headers = join(node, 'node_modules', `node-${PLATFORM}`);
    rebuild('better-sqlite3', prefix, { PATH, npm_config_build_from_source: 'true', npm_config_nodedir: headers });
  });
  if (!readdirSync(join(modules, '@optave')).some((name) => name.includes(PLATFORM)))
    throw new Error(`@optave/codegraph has no native core in ${modules}, and would be slow without it.`);
  const build = ['build', ...(isLean ? ['--no-ast', '--no-complexity', '--no-dataflow', '--no-cfg'] : [])];
  return {
    name: `@optave ${OPTAVE}`,
    command: [join(node, 'bin', 'node'), join(modules, '.bin', 'codegraph')],
    env: () => ({ ...PEER_ENV, PATH }),
    indexFolder: ({ root }) => join(root, '.codegraph'),
    index: build,
    serve: ['mcp'],
    callersCommand: (symbol) => ['fn-impact', symbol, '--depth', '1'],
    callersCall: (name) => ({ name: 'fn_impact', arguments: { name, depth: 1 } }),
    freshness: [
      { name: 'build', sync: build },
      { name: 'watch', daemon: ['watch', '--native'], polls: true },
    ],
  };
}

function colbymchenry() {
  const modules = installOnce(`colbymchenry-${COLBYMCHENRY}`, `@colbymchenry/codegraph@${COLBYMCHENRY}`);
  return {
    name: `@colbymchenry ${COLBYMCHENRY}`,
    // The launcher of its standalone bundle. The npm command would add the start of a second Node to each figure.
    command: [join(modules, '@colbymchenry', `codegraph-${PLATFORM}`, 'bin', 'codegraph')],
    // Without its daemon a call makes one hop fewer, and no process stays behind. 100 ms is the least delay allowed.
    env: () => ({
      ...PEER_ENV,
      CODEGRAPH_NO_DAEMON: '1',
      CODEGRAPH_WATCH_DEBOUNCE_MS: '100',
      CODEGRAPH_MCP_TOOLS: 'callers,explore',
    }),
    indexFolder: ({ root }) => join(root, '.codegraph'),
    index: ['init'],
    serve: ['serve', '--mcp'],
    callersCommand: (symbol) => ['callers', symbol],
    callersCall: (symbol) => ({ name: 'codegraph_callers', arguments: { symbol } }),
    taskCall: (query) => ['codegraph_explore', { query }],
    freshness: [
      { name: 'sync', serve: ['serve', '--mcp', '--no-watch'], sync: ['sync', '--quiet'] },
      { name: 'watcher', polls: true },
    ],
  };
}

export function peers({ isLean }) {
  return [optave(isLean), colbymchenry()];
}
