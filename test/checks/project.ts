/** A committed repository whose checks run in this process, with real language servers. */
import { onTestFinished, vi, type TestContext } from 'vitest';
import { Session } from '../../src/app/session.js';
import { programsOnPath } from '../../src/toolchain/installed.js';
import { grantTrust } from '../../src/toolchain/trust.js';
import { committed } from '../hooks/support.js';
import { saveSettings } from '../support/models.js';
import { scratchEnv } from '../surfaces/built.js';

export function requireProgram(name: string, { skip }: TestContext) {
  if (programsOnPath(name).length > 0) return;
  if (process.env.CI) throw new Error(`${name} is not on the PATH.`);
  console.warn(`SKIPPED, since ${name} is not on the PATH.`);
  skip();
}

export function checkedProject(archive: string, { isTrusted = true, checks = {} } = {}) {
  const [project, env] = [committed(archive), scratchEnv()];
  for (const name of ['SEXTANT_CACHE_DIR', 'SEXTANT_CONFIG_DIR']) vi.stubEnv(name, env[name]);
  if (isTrusted) grantTrust(project.root);
  // What happens to be installed on this machine must not change a result.
  const configure = (more: object) =>
    saveSettings(env, {
      checks: { disabled: ['gitleaks', 'typos', 'zizmor', 'semgrep', 'opengrep', 'trivy', 'govulncheck'], ...more },
    });
  configure(checks);
  const session = new Session({ root: project.root, watch: false });
  onTestFinished(() => session.close().then(() => void vi.unstubAllEnvs()));
  const data = async (tool: string, args: object = {}) =>
    (await session.call(tool, args)).data as ReturnType<typeof JSON.parse>;
  return {
    ...project,
    env,
    session,
    configure,
    data,
    text: async (tool: string, args: object = {}) => (await session.call(tool, args)).text,
    /** As `file:line source`. */
    blockers: async (args: object = {}) => placesOf((await data('diagnostics', args)).blockers),
    pidOf: async (name: string) =>
      (await data('checks_health')).checkers.find((each: { name: string }) => each.name === name).pid as number,
  };
}

export function placesOf(findings: { file: string; line: number; source: string }[]) {
  return findings.map(({ file, line, source }) => `${file}:${line} ${source}`);
}

export const TYPESCRIPT = `
-- tsconfig.json --
{ "compilerOptions": { "strict": true, "noEmit": true } }
-- src/price.ts --
export function price(amount: number): number {
  return amount * 2;
}
-- src/cart.ts --
import { price } from './price';
export const older: string = 1;
export const total = price(3);
`;
