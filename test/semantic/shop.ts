/** A small repository, and ways to ask about it. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { onTestFinished, vi } from 'vitest';
import { Session } from '../../src/app/session.js';
import { saveSettings, startEndpoint } from '../support/models.js';
import { unpack } from '../support/txtar.js';
import { CLI, scratchEnv } from '../surfaces/built.js';

export const SHOP = `
-- src/net.ts --
/** Sleeps between attempts, doubling the delay after each failure. */
export async function retryWithBackoff(task, attempts = 5) {
  for (let attempt = 0, delay = 100; ; attempt++, delay *= 2) {
    try {
      return await task();
    } catch (failure) {
      if (attempt >= attempts) throw failure;
      await sleep(delay);
    }
  }
}
-- src/accounts.py --
def verify_password(user, password):
    """Compares the salted hash with the stored credential."""
    digest = scrypt(password, salt=user.salt)
    return compare_digest(digest, user.credential)
-- src/media/images.go --
package media

// Thumbnail scales an image down to the given width.
func Thumbnail(source Image, width int) Image {
	height := source.Height * width / source.Width
	return source.Resize(width, height)
}
-- src/billing.ts --
/** Adds the sales tax to the price of an invoice. */
export function invoiceTotal(invoice) {
  return invoice.price * (1 + invoice.taxRate);
}
-- src/calendar.ts --
export function isWeekend(date) {
  return date.getDay() === SATURDAY || date.getDay() === SUNDAY;
}
-- test/billing.test.ts --
import { invoiceTotal } from '../src/billing';
it('adds the sales tax to the price of an invoice', () => invoiceTotal({ price: 1, taxRate: 0 }));
`;

/** A session of this process, under the settings and cache of `env`. */
export function sessionIn(root: string, env: Record<string, string>) {
  for (const name of ['SEXTANT_CACHE_DIR', 'SEXTANT_CONFIG_DIR']) vi.stubEnv(name, env[name]);
  const session = new Session({ root, watch: false });
  onTestFinished(() => session.close().then(() => void vi.unstubAllEnvs()));
  const data = async (tool: string, args: object = {}) =>
    (await session.call(tool, args)).data as ReturnType<typeof JSON.parse>;
  return {
    data,
    text: async (tool: string, args: object = {}) => (await session.call(tool, args)).text,
    files: async (args: object, tool = 'search_codebase') =>
      (await data(tool, args)).items.map(({ file }: { file: string }) => file) as string[],
  };
}

/** It does not block, so a server of the test can answer it. A failure gives its message. */
export function command(root: string, env: Record<string, string>, ...words: string[]) {
  return promisify(execFile)(process.execPath, [CLI, ...words], { cwd: root, env }).then(
    ({ stdout }) => stdout.trim(),
    ({ stderr }: { stderr: string }) => stderr.trim(),
  );
}

const step = (n: number) => `export function step${n}() {\n${`  advance('stage', ${n});\n`.repeat(15)}}\n`;
export const steps = (count: number) =>
  `-- src/steps.ts --\n${Array.from({ length: count }, (_, n) => step(n)).join('')}`;
export const SOON = { timeout: 20_000, interval: 50 };

/** A repository whose user has chosen a model on a server of the test. */
export async function setUp(archive: string, options = {}) {
  const [endpoint, env, root] = [await startEndpoint(), scratchEnv(), unpack(archive, options)];
  const choose = (model: string) => saveSettings(env, { embedding: { provider: 'openai', model, url: endpoint.url } });
  choose('words');
  return { endpoint, env, root, choose, sextant: (...words: string[]) => command(root, env, ...words) };
}
