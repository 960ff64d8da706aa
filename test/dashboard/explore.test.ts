import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serve } from '../http/support.js';
import { git, temporaryFolder, unpack } from '../support/txtar.js';
import { CAN_TEST_BROWSER, expectSound, expectVisible, MARKUP, settled, useBrowser } from './browser.js';

const CLI = join(import.meta.dirname, '../../dist/cli.js');
const users = Array.from({ length: 12 }, (_, at) => `export function use${at}() { return price(${at}); }`).join('\n');
const SHOP = `
-- package.json --
{ "name": "shop", "main": "src/cart/cart.ts" }
-- src/money/money.ts --
/** Rounds ${MARKUP} cents. */
export function price(cents: number) {
  return round(cents, '${MARKUP}</script>');
}
function round(cents: number, _label: string) { return cents; }
-- src/money/users.ts --
import { price } from './money';
${users}
-- src/cart/cart.ts --
import { price } from '../money/money';
export class Cart {
  total() { return price(1); }
  '${MARKUP}</script><!--'() { return this.total(); }
}
-- src/cart/cart.test.ts --
import { price } from '../money/money';
test('a price', () => price(2));
`;

function shop() {
  const root = unpack(SHOP);
  git(root, 'add', '-A');
  git(root, 'commit', '-qm', 'Open the shop', '--allow-empty');
  return root;
}

function scratchEnvironment() {
  return { ...process.env, SEXTANT_CACHE_DIR: temporaryFolder(), SEXTANT_CONFIG_DIR: temporaryFolder() };
}

describe.runIf(CAN_TEST_BROWSER)('in a browser', () => {
  const open = useBrowser();

  test('`sextant ui` leads from the overview to a symbol, its calls and its file, by keyboard', async () => {
    const root = shop();
    appendFileSync(join(root, 'src/money/money.ts'), 'function unused() {}\n');
    git(root, 'commit', '-qam', `Fix ${MARKUP}`);
    appendFileSync(join(root, 'src/money/money.ts'), 'function uncommitted() {}\n');
    const ui = spawn(process.execPath, [CLI, 'ui', '--no-open', '--port', '0'], {
      cwd: root,
      env: scratchEnvironment(),
    });
    onTestFinished(async () => {
      if (ui.kill()) await once(ui, 'exit');
    });
    const link = /http\S+/.exec(String(await once(ui.stdout, 'data')))[0];
    const page = await open(link);
    await expectVisible(page.getByText('TypeScript'));
    expect(page.url()).not.toContain('key=');
    await page.getByRole('button', { name: 'Measure earlier commits' }).click();
    await expectVisible(page.getByRole('img', { name: /^Unused lines: \w{7} \d+, \w{7} \d+, now \d+$/ }));
    await expectSound(page);

    await page.keyboard.press('/');
    await page.keyboard.type('price');
    await page.keyboard.press('Enter');
    await expectVisible(page.getByRole('heading', { level: 1, name: 'price function' }));
    await expectVisible(page.getByText(`Rounds ${MARKUP} cents.`, { exact: true }));
    await expectVisible(page.locator('.source .hljs-string', { hasText: MARKUP }));
    const card = (name) => page.locator('section', { has: page.getByRole('heading', { name }) });
    await card('Callers 13').getByRole('button', { name: 'Show more' }).click();
    await expectVisible(card('Callers 13').getByRole('link', { name: 'use11' }));
    expect(await card('Callers 13').getByText('syntactic').count()).toBe(13);
    await expectVisible(card('Tests 1').getByRole('link', { name: 'src/cart/cart.test.ts:2' }));
    await expectVisible(card('Callees 1').getByRole('link', { name: 'round' }));
    await page.getByRole('button', { name: 'Use the dark theme' }).click();
    await expectSound(page);

    await page.getByRole('link', { name: 'Call graph' }).click();
    await expectVisible(page.locator('[data-drawn-nodes="14"]'));
    await expectVisible(page.getByText('Not drawn: 1 symbol in the list, 1 call from tests.'));
    await page.getByRole('button', { name: 'Open Cart.total' }).press('Enter');
    await expectVisible(page.locator('[data-drawn-nodes="3"]'));
    await expectSound(page);

    await page.goBack();
    await page.goBack();
    await page.getByRole('link', { name: 'Cart.total' }).click();
    await page.getByRole('main').getByRole('link', { name: 'Map' }).click();
    await expectVisible(page.getByRole('region', { name: 'Chosen part' }).getByRole('heading', { name: 'total' }));
    await page.goBack();
    await page.goBack();
    await page.getByRole('link', { name: 'src/cart/cart.ts:3' }).click();
    await page.reload();
    expect(await page.locator('.source .marked').textContent()).toContain('total() { return price(1); }');
    expect(await page.locator('html').getAttribute('data-theme')).toBe('dark');
    await expectSound(page);
  });

  test('search follows saves, and says what to do when it finds nothing or the server has gone', async () => {
    const root = shop();
    const { url, server } = await serve({ root });
    const page = await open(`${url}/ui/search?q=refund`, { viewport: { width: 820, height: 1100 } });
    await expectVisible(page.getByText('Nothing was found'));
    appendFileSync(join(root, 'src/cart/cart.ts'), 'export function refundAll() {}\n');
    await page.keyboard.type('A');
    await expectVisible(page.getByRole('option', { name: /refundAll/, selected: true }));
    await page.getByRole('link', { name: 'Text' }).click();
    await page.getByRole('combobox', { name: 'Any text in any file' }).fill(MARKUP);
    await expectVisible(page.getByRole('option', { name: /money\.ts:3/ }));
    await expectSound(page);

    await page.goto(`${url}/ui/symbol?id=pirce`);
    await expectVisible(page.getByRole('alert').getByText('price'));
    await page.goto(`${url}/ui/nothing`);
    await expectVisible(page.getByText('This link leads nowhere'));
    await page.getByRole('button', { name: 'Menu' }).click();
    await page.getByRole('link', { name: 'Search' }).click();
    await settled(page);
    await server.close();
    await page.getByRole('combobox').first().fill('price');
    await expectVisible(page.getByText('The server does not answer'));

    // Another folder on the same port, and one without git: nothing of the first may stay.
    const other = temporaryFolder();
    writeFileSync(join(other, 'main.go'), 'package main\nfunc main() {}\n');
    await serve({ root: other }, { port: Number(new URL(url).port) });
    await Promise.all([page.waitForEvent('load'), page.evaluate(() => dispatchEvent(new Event('focus')))]);
    await page.getByRole('button', { name: 'Menu' }).click();
    await page.getByRole('link', { name: 'Overview' }).click();
    await expectVisible(page.getByText('No git history'));
    await page.getByRole('link', { name: 'the root' }).click();
    await expectVisible(page.locator('[data-drawn-nodes="1"]'));
  });

  async function checkMap(page) {
    await expectVisible(page.locator('[data-drawn-nodes="2"]'));
    await page.getByRole('button', { name: 'Open cart', exact: true }).click();
    await expectVisible(page.getByText('Not drawn: 1 part of only tests.'));
    await page.getByLabel('Tests').click();
    await expectVisible(page.locator('[data-drawn-nodes="3"]'));
    await page.getByRole('button', { name: 'Open cart.ts' }).press('Enter');
    await expectVisible(page.locator('[aria-current=location]:focus', { hasText: 'cart.ts' }));
    await page.getByRole('button', { name: 'Open Cart', exact: true }).click();
    await page.getByRole('button', { name: MARKUP }).click();
    await page.getByRole('button', { name: 'Focus' }).click();
    await page.reload();
    await expectVisible(page.locator('[data-drawn-nodes="2"]'));
    await page.getByRole('button', { name: 'Copy as a prompt' }).click();
    await expectVisible(page.getByRole('button', { name: 'Copied' }));
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(
      `symbol: "src/cart/cart.ts#Cart.${MARKUP}`,
    );
    await expectSound(page);
  }

  test('the map goes from folders to symbols, behind an API key too', async () => {
    const { url } = await serve({ root: shop() }, { apiKey: 'open-sesame' });
    const page = await open(`${url}/ui/map`);
    await page.getByLabel('API key').fill('wrong');
    await page.keyboard.press('Enter');
    await expectVisible(page.getByRole('alert'));
    await page.getByLabel('API key').fill('open-sesame');
    await page.keyboard.press('Enter');
    await checkMap(page);
  });

  test('`sextant map` writes the same map as one file, the same each time, and nothing into the repository', async () => {
    const [root, env] = [shop(), scratchEnvironment()];
    const write = (...args) =>
      execFileSync(process.execPath, [CLI, 'map', ...args], { cwd: root, env, encoding: 'utf8' }).trim();
    const file = write();
    expect(git(root, 'status', '--porcelain', '--ignored')).toBe('');
    expect(readFileSync(write(join(temporaryFolder(), 'new/map.html')), 'utf8')).toBe(readFileSync(file, 'utf8'));
    await checkMap(await open(pathToFileURL(file).href, { offline: true, colorScheme: 'dark' }));
  });
});

test('only the files of the build are served, under a strict policy', async () => {
  const { get } = await serve({ root: shop() });
  const { headers, body } = await get('/');
  expect(headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self'; style-src 'self';/);
  expect(await get(/\/assets\/[^"]+\.js/.exec(body)[0])).toMatchObject({
    status: 200,
    headers: {
      'content-type': expect.stringContaining('javascript'),
      'cache-control': expect.stringContaining('immutable'),
    },
  });
  for (const path of ['..%2Findex.html', '..%2F..%2Fcli.js', '%00'])
    expect((await get(`/assets/${path}`)).status).toBe(404);
});
