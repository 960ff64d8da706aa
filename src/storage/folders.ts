import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';

/** Where the disposable index lives. The folder may not exist yet. */
export function cacheFolder(env: NodeJS.ProcessEnv = process.env): string {
  const home = (): string => (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();
  const chosen = env.SEXTANT_CACHE_DIR;
  // An MCP client's settings pass through no shell, so nobody else expands the tilde.
  if (chosen) return resolve(/^~(?:[\\/]|$)/.test(chosen) ? join(home(), chosen.slice(1)) : chosen);
  // The XDG specification says to disregard a relative path.
  if (env.XDG_CACHE_HOME && isAbsolute(env.XDG_CACHE_HOME)) return join(env.XDG_CACHE_HOME, 'sextant');
  if (process.platform === 'win32') return join(env.LOCALAPPDATA || join(home(), 'AppData', 'Local'), 'sextant');
  return join(home(), process.platform === 'darwin' ? 'Library/Caches' : '.cache', 'sextant');
}
