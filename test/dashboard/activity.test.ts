import { describe, expect, test } from 'vitest';
import { serve } from '../http/support.js';
import { git, unpack } from '../support/txtar.js';
import { startTeam } from '../team/support.js';
import { CAN_TEST_BROWSER, expectSound, expectVisible, MARKUP, useBrowser } from './browser.js';

const parts = Array.from({ length: 60 }, (_, at) => `-- parts/part${at}.ts --\nexport const part${at} = 1;\n`);
const SHOP = `
-- cart.ts --
export function checkout() {}
-- vendor.min.js --
var a=1;
${parts.join('')}`;

describe.runIf(CAN_TEST_BROWSER)('in a browser', () => {
  const open = useBrowser();

  test("a local agent's calls are shown by session and by tool, and the index by file", async () => {
    const { url, post } = await serve({ root: unpack(SHOP) });
    const page = await open(`${url}/ui/sessions`);
    const link = (name: string) => page.getByRole('main').getByRole('link', { name, exact: true });
    const rows = () => page.locator('tbody tr').allInnerTexts();
    await expectVisible(page.getByText('No agent has called a tool'));

    const agent = { 'x-sextant-session': 'chat-1', 'user-agent': MARKUP };
    await post('/tools/search', { query: 'checkout' }, agent);
    await post('/tools/read_symbol', { symbol: MARKUP }, agent);
    await page.reload();
    await expectVisible(link(MARKUP));
    await expectSound(page);
    await link(MARKUP).click();
    await expectVisible(page.getByText('Failed: unknown symbol'));
    expect(await rows()).toEqual([expect.stringContaining('query checkout'), expect.stringContaining(MARKUP)]);
    await expectSound(page);

    await page.getByRole('link', { name: 'Statistics' }).click();
    await expectVisible(page.getByRole('img', { name: /^Calls: (\w+ \d+ 0, ){6}\w+ \d+ 2$/ }));
    await expectSound(page);
    await link('read_symbol').click();
    await expectVisible(page.getByText('100% of calls'));

    await page.getByRole('link', { name: 'Ingestion' }).click();
    await expectVisible(page.getByText('not billed tokens'));
    await expectSound(page);
    await link('Files').click();
    await link('Next page').click();
    await expectVisible(page.getByText('51 to 62 of 62'));
    await page.getByLabel('Outcome').selectOption('skipped');
    await expectVisible(page.getByText('vendor.min.js'));
    expect(await rows()).toEqual([expect.stringMatching(/Skipped.*minified/s)]);
    await page.getByLabel('Look up a path').fill('carts.ts');
    await expectVisible(page.getByText('did you mean cart.ts?'));
  });

  test("a team's pages show its syncs and its agents, and never the dashboard's own calls", async () => {
    const root = unpack(SHOP);
    git(root, 'add', '-A');
    git(root, 'commit', '-qm', 'Open the shop', '--allow-empty');
    const team = await startTeam({});
    const org = await team.organisation('acme');
    const owner = await team.user('owner', org, 'owner');
    await team.sync(await team.folder(org, 'shop', root, owner));
    await owner.agent.post('/tools/search', { query: 'checkout' });
    const cookie = { name: 'sextant_login', value: owner.login, domain: '127.0.0.1', path: '/', expires: -1 };
    const cookies = [{ ...cookie, httpOnly: true, secure: false, sameSite: 'Lax' as const }];
    const page = await open(`${team.url}/ui/ingestion?tab=attempts`, { storageState: { cookies, origins: [] } });
    await page.getByRole('link', { name: '61 of 62 files indexed' }).click();
    await expectVisible(page.getByText('Files scanned'));
    await page.getByRole('link', { name: 'Architecture' }).click();
    await expectVisible(page.getByText('No decisions or standards were found'));
    await page.getByRole('link', { name: 'Memory' }).click();
    await expectVisible(page.getByText('Nothing is remembered yet'));

    await page.getByRole('link', { name: 'Statistics' }).click();
    await expectVisible(page.getByRole('heading', { name: 'By tool 1' }));
    await page.getByRole('link', { name: 'Sessions' }).click();
    await page.locator('tr', { hasText: owner.email }).getByRole('link').click();
    await expectVisible(page.getByText('query checkout'));
  });
});
