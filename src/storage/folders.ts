import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';

function homeFolder(env: NodeJS.ProcessEnv): string {
  return (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();
}

/** The folder that the environment names, if it names one. */
function chosenFolder(own: string | undefined, xdg: string | undefined, env: NodeJS.ProcessEnv): string | undefined {
  // An MCP client's settings pass through no shell, so nobody else expands the tilde.
  if (own) return resolve(/^~(?:[\\/]|$)/.test(own) ? join(homeFolder(env), own.slice(1)) : own);
  // The XDG specification says to disregard a relative path.
  return xdg && isAbsolute(xdg) ? join(xdg, 'sextant') : undefined;
}

/** Where the disposable index lives. The folder may not exist yet. */
export function cacheFolder(env: NodeJS.ProcessEnv = process.env): string {
  const chosen = chosenFolder(env.SEXTANT_CACHE_DIR, env.XDG_CACHE_HOME, env);
  if (chosen !== undefined) return chosen;
  if (process.platform === 'win32')
    return join(env.LOCALAPPDATA || join(homeFolder(env), 'AppData', 'Local'), 'sextant');
  return join(homeFolder(env), process.platform === 'darwin' ? 'Library/Caches' : '.cache', 'sextant');
}

/** For what must last. On Windows the local folder is the cache's, which may be cleared. */
function lastingFolder(parentOnLinux: string, env: NodeJS.ProcessEnv): string {
  if (process.platform === 'win32') return join(env.APPDATA || join(homeFolder(env), 'AppData', 'Roaming'), 'sextant');
  const parent = process.platform === 'darwin' ? 'Library/Application Support' : parentOnLinux;
  return join(homeFolder(env), parent, 'sextant');
}

/** Where the user's own settings live. The folder may not exist yet. */
export function settingsFolder(env: NodeJS.ProcessEnv = process.env): string {
  return chosenFolder(env.SEXTANT_CONFIG_DIR, env.XDG_CONFIG_HOME, env) ?? lastingFolder('.config', env);
}

/** Where the records live, which nothing can rebuild. The folder may not exist yet. */
export function dataFolder(env: NodeJS.ProcessEnv = process.env): string {
  return chosenFolder(env.SEXTANT_DATA_DIR, env.XDG_DATA_HOME, env) ?? lastingFolder('.local/share', env);
}
