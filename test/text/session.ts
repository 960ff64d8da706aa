/** A real session, with settings of its own. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { Session, type SessionSettings } from '../../src/app/session.js';
import { InputError } from '../../src/workspace/input-error.js';
import { temporaryFolder } from '../support/txtar.js';

export const ENGINES = ['ripgrep', 'node-fallback'];

export function setEnv(name: string, value: string) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

export function useEngine(engine: string) {
  setEnv('SEXTANT_RIPGREP_PATH', engine === 'ripgrep' ? '' : join(temporaryFolder(), 'rg'));
}

/** Gives the settings folder. */
export function useSettings(settings: object = {}) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'settings.json'), JSON.stringify(settings));
  setEnv('SEXTANT_CONFIG_DIR', folder);
  return folder;
}

export function connect(root: string, settings?: SessionSettings) {
  const session = new Session({ root, cacheFolder: false }, settings);
  onTestFinished(() => session.close());
  const data = async (tool: string, args: object) =>
    (await session.call(tool, args, { format: 'json' })).data as ReturnType<typeof JSON.parse>;
  return {
    session,
    root,
    data,
    text: async (tool: string, args: object) => (await session.call(tool, args)).text,
    places: async (args: object): Promise<string[]> =>
      (await data('grep', args)).matches.map(({ file, line }: { file: string; line: number }) => `${file}:${line}`),
    refusal: (tool: string, args: object) =>
      session.call(tool, args).then(
        ({ text }) => `answered: ${text}`,
        (error: unknown) => (error instanceof InputError ? `${error.code}: ${error.message}` : Promise.reject(error)),
      ),
  };
}

export async function open(root: string, settings?: object) {
  useSettings(settings);
  const opened = connect(root);
  await opened.session.call('repo_status');
  return opened;
}
