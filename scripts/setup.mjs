// Installs and builds whatever is missing or out of date. It writes only to stderr, to keep a caller's output clean.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashOfBuildInputs, readJson, root, STAMP_FILE } from './project.mjs';

// npm hands its own options down to scripts, and these would make the inner npm fail, or install nothing or elsewhere.
const INHERITED_OPTION = /^npm_config_(?:global|location|prefix|dry.run|omit|package.lock.only|allow.scripts)$/i;

function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2], ...options });
  if (status === 0) return;
  console.error(`Setup stopped: ${[command, ...args].join(' ')} failed${error ? ` (${error.message})` : ''}.`);
  process.exit(status ?? 1);
}

/** Optional packages are for one platform each, so only their version is checked, not their presence. */
function isInstalled() {
  return Object.entries(readJson(root, 'package-lock.json').packages).every(([folder, locked]) => {
    if (!folder.startsWith('node_modules/') || locked.link) return true;
    const manifest = join(root, folder, 'package.json');
    return existsSync(manifest) ? readJson(manifest).version === locked.version : locked.optional;
  });
}

function isBuilt() {
  const stamp = join(root, 'dist', STAMP_FILE);
  return existsSync(stamp) && readFileSync(stamp, 'utf8') === hashOfBuildInputs();
}

/** npm prepares a git package in a temporary clone. A global install then links to that clone, and deletes it. */
function wouldLeaveDeadLink({ _PACOTE_NO_PREPARE_: gitSource, npm_config_global, npm_config_install_links }) {
  return gitSource !== undefined && npm_config_global === 'true' && npm_config_install_links !== 'true';
}

if (wouldLeaveDeadLink(process.env)) {
  console.error('A global install from a git URL would leave a dead link; run it again with --install-links.');
  process.exit(1);
}
if (!isInstalled()) {
  console.error('Installing dependencies...');
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED_OPTION.test(name)));
  // No dependency needs its install script, and this package's own would start this script again.
  const args = ['ci', '--ignore-scripts', '--include=dev', '--include=optional', '--no-audit', '--no-fund'];
  run('npm', args, { env, shell: process.platform === 'win32' });
}
if (!isBuilt()) {
  console.error('Building...');
  run(process.execPath, [join(root, 'scripts', 'build.mjs')]);
}
