/** A repository with a scratch environment, whose resident server is stopped when the test ends. */
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import type { HookAction } from '../../src/app/hooks/events.js';
import { sendHookEvent } from '../../src/surfaces/hooks/send.js';
import { isAlive } from '../support/programs.js';
import { unpack } from '../support/txtar.js';
import { scratchEnv, sextant } from '../surfaces/built.js';

export function git(root: string, ...words: string[]) {
  return execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', ...words], {
    cwd: root,
    stdio: 'pipe',
  });
}

/** All of the archive is committed. */
export function committed(archive: string) {
  const root = unpack(archive, { useGit: true });
  git(root, '-c', 'maintenance.auto=false', 'commit', '-qm', 'All', '--allow-empty');
  const read = (path: string) => readFileSync(join(root, path), 'utf8');
  const replace = (path: string, before: string, after: string) => {
    if (!read(path).includes(before)) throw new Error(`${path} does not have ${before}`);
    writeFileSync(join(root, path), read(path).replace(before, after));
  };
  return { root, read, replace };
}

export function hookedProject(archive: string, { isTrusted = false } = {}) {
  const [project, env] = [committed(archive), scratchEnv()];
  const { root } = project;
  for (const name of ['SEXTANT_CACHE_DIR', 'SEXTANT_CONFIG_DIR']) vi.stubEnv(name, env[name]);
  const command = (words: string[], input = '') => sextant(root, words, { env, input });
  if (isTrusted) command(['trust']);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    const pid = Number(/\d+/.exec(command(['resident', 'stop']).stdout)?.[0]);
    // It writes to the cache as it ends, and the cache is deleted next.
    return pid ? vi.waitUntil(() => !isAlive(pid), { timeout: 20_000, interval: 20 }).then(() => {}) : undefined;
  });
  return {
    ...project,
    env,
    command,
    /** Through the built command, as a client would. */
    hook: (client: string, event: string, payload: object) =>
      command(['hook', event, '--client', client], JSON.stringify(payload)),
    /** From this process, as the pi extension would. */
    send: (action: HookAction, more = {}) => sendHookEvent({ session: 'one', cwd: root, ...action, ...more }),
  };
}
