import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { refusal } from '../http/support.js';
import { startChat } from '../support/chat.js';
import { unpack } from '../support/txtar.js';
import { operatorSettings } from '../team/operations/support.js';
import { gitHost, teamWith } from '../team/repositories/support.js';
import { bearer, clientOf, startTeam } from '../team/support.js';
import { CAN_TEST_BROWSER, expectSound, expectVisible, MARKUP, useBrowser } from './browser.js';
import { button, card, goTo, inDialog, menuOf, row, submit } from './forms.js';

const SETUP_TOKEN = 'a-token-that-the-operator-chose-for-set-up';
const PASSWORD = 'seven amber lanterns';
const ORG = '/api/v1/accounts/orgs/acme';
const SHOP = `
-- src/money.ts --
export function price(cents: number) {
  return '${MARKUP}' + cents;
}
-- src/cart.ts --
import { price } from './money';
export function total() { return price(1); }
-- .sextant.yaml --
suppressions:
  - { rule: command-injection, reason: Only for staff, expires: 2999-01-01 }
`;

const shownOnce = (page: Page, name: string) => page.getByRole('group', { name }).locator('code').innerText();

describe.runIf(CAN_TEST_BROWSER)('in a browser', () => {
  const open = useBrowser();

  test('a team goes from set-up to its first key, and signs out', { timeout: 180_000 }, async () => {
    const configure = operatorSettings();
    const [{ url }, folder] = [await startTeam({ SEXTANT_SETUP_TOKEN: SETUP_TOKEN }), unpack(SHOP)];
    // The key of a local server, which has had this port, must not take the place of the sign-in.
    const root = await open(`${url}/#key=of-another-server`);
    await submit(root, { 'Set-up token': 'wrong', Email: 'root@example.test', Password: PASSWORD });
    await expectVisible(root.getByRole('alert'));
    await expectSound(root);
    await submit(root, { 'Set-up token': SETUP_TOKEN });
    await inDialog(button(root, 'New organisation'), {
      Name: `Acme ${MARKUP}`,
      'Short name': 'acme',
      'Email of the first owner': 'ada@example.test',
      'Default access': 'None',
    });
    const invitation = await shownOnce(root, 'Invitation link');
    expect(await menuOf(root)).toEqual(['Audit log', 'Account', 'Organisations', 'Users']);
    expect(await root.getByRole('list', { name: 'Explore' }).count()).toBe(0);
    await expectSound(root);

    const ada = await open(url);
    const asked: string[] = [];
    ada.on('request', (request) => asked.push(request.url().split('#')[0] + request.headers().referer));
    await ada.goto(invitation);
    await expectVisible(ada.getByRole('heading', { name: `Join Acme ${MARKUP}` }));
    await expectSound(ada);
    await submit(ada, { 'Your name': 'Ada', Password: PASSWORD });
    await ada.getByRole('link', { name: 'Add a repository' }).click();
    expect(asked.join('\n')).not.toContain(invitation.split('#')[1]);

    await inDialog(button(ada, 'Add repository'), {
      Source: 'A folder on the server',
      Folder: folder,
      Name: 'acme/shop',
    });
    await expectVisible(row(ada, 'acme/shop').getByText('indexed', { exact: true }));
    await expectSound(ada);
    await goTo(ada, 'Overview');
    await expectVisible(ada.getByText('as last synced'));
    await goTo(ada, 'Map');
    await expectVisible(ada.locator('canvas'));
    await expectVisible(ada.getByRole('main').getByText('money.ts'));
    await ada.goto(`${url}/ui/symbol?id=${encodeURIComponent('src/money.ts#price')}`);
    await expectVisible(ada.locator('.source').getByText(MARKUP));
    await expectSound(ada);

    await ada.goto(`${url}/ui/security?tab=suppressed`);
    await inDialog(button(ada, 'Approve'), {
      'Last day': new Date(Date.now() + 86_400_000).toISOString().slice(0, 10),
    });
    await expectVisible(card(ada, 'Suppressions in the repository').getByText('approved', { exact: true }));
    await inDialog(button(ada, 'Revoke this approval'));
    await expectVisible(card(ada, 'Suppressions in the repository').getByText('revoked'));
    await expect.poll(() => ada.evaluate(() => document.activeElement.tagName), { timeout: 10_000 }).toBe('MAIN');
    configure({ llm: (await startChat(() => 'It is a small shop.')).setting });
    await goTo(ada, 'Reviews');
    await inDialog(button(ada, 'Ask for a briefing'));
    await expectVisible(row(ada, 'ada@example.test').getByText('Report'));

    await goTo(ada, 'Members');
    await inDialog(button(ada, 'Invite'), { Email: 'grace@example.test' });
    await expectVisible(row(card(ada, 'Open invitations'), 'grace@example.test'));
    const grace = await open(await shownOnce(ada, 'Invitation link'));
    await expectSound(ada);
    await submit(grace, { 'Your name': MARKUP, Password: PASSWORD });
    await expectVisible(grace.getByText('Ask an administrator to give you access'));
    expect(await menuOf(grace)).toEqual(['Members', 'Teams', 'Keys', 'Account']);

    await goTo(ada, 'Teams');
    await inDialog(button(ada, 'New team'), { Name: 'Checkout' });
    await inDialog(button(ada, 'Add member'), { Member: 'grace@example.test' });
    await expectVisible(card(ada, 'Checkout').getByText(MARKUP));
    await expectSound(ada);
    await goTo(ada, 'Access');
    const hers = row(card(ada, 'What each person has'), 'grace@example.test');
    await expectVisible(hers.getByText('No access'));
    await inDialog(button(ada, 'Default access: none'), { 'Default access': 'Read' });
    await expectVisible(hers.getByText('Read', { exact: true }));
    await grace.goto(`${url}/ui/health?tab=identity`);
    await expectVisible(grace.getByText('Nothing is recorded'));
    expect(await grace.getByRole('main').getByRole('button').count()).toBe(0);
    await grace.goto(`${url}/ui/overview?org=rival&repo=acme/shop`);
    await grace.getByRole('link', { name: 'Go to your own pages' }).click();
    await inDialog(button(ada, 'Grant access'), { Who: 'Team: Checkout', Level: 'Admin' });
    await expectVisible(hers.getByText('Through Checkout'));
    await expectSound(ada);
    await grace.reload();
    await expectVisible(grace.getByText('as last synced'));
    expect(await menuOf(grace)).toEqual(['Repositories', 'Members', 'Teams', 'Access', 'Keys', 'Account']);

    await goTo(ada, 'Keys');
    await inDialog(button(ada, 'New key'), { Name: 'laptop' });
    const agent = clientOf(url, bearer(await shownOnce(ada, 'New key')));
    expect(await shownOnce(ada, 'Command')).toBe(`sextant mcp install --server ${url}`);
    expect((await agent.get(ORG)).status).toBe(200);
    await expectSound(ada);
    await inDialog(button(ada, 'Revoke laptop'));
    expect(await agent.get(ORG)).toMatchObject(refusal(401, 'unauthorized'));

    // Another port is the same site, so the browser sends the cookie and only the origin tells.
    const elsewhere = await gitHost();
    const form = `<form method="post" enctype="text/plain" action="${url}${ORG}/keys"><button>Go</button></form>`;
    elsewhere.hooks.answer = (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(form);
    // It is left for its context to close: Chromium can ignore a page's closing for good while a navigation commits.
    const other = await ada.context().newPage();
    await other.goto(elsewhere.origin);
    const [answer] = await Promise.all([other.waitForResponse(`${url}${ORG}/keys`), other.click('button')]);
    await other.waitForURL(answer.url());
    const { cookie } = await answer.request().allHeaders();
    const signedIn = clientOf(url, { cookie });
    expect(answer.status()).toBe(403);
    expect(await signedIn.with({ origin: elsewhere.origin }).post(`${ORG}/keys`, { name: 'unwanted' })).toMatchObject(
      refusal(403, 'foreign_origin'),
    );
    expect((await signedIn.get(`${ORG}/keys`)).body).toEqual({ keys: [] });

    await goTo(ada, 'Audit log');
    await expectVisible(row(ada, 'revoke key'));
    expect(await ada.locator('tbody').innerText()).not.toMatch(/repo_list|list keys/);
    await ada.getByLabel('What people viewed too').click();
    await expectVisible(row(ada, 'repo_list'));
    await button(ada, 'Show older entries').click();
    await expectVisible(ada.locator('tbody tr').nth(50));
    await ada.getByLabel('Action, such as').fill('create key');
    await ada.locator('tbody tr').nth(1).waitFor({ state: 'detached' });
    await row(ada, 'ada@example.test').getByText('create key').click();
    await expectVisible(ada.getByText('laptop'));
    await expectSound(ada);
    await button(ada, 'Clear the filters').click();
    expect(await ada.getByLabel('Action, such as').inputValue()).toBe('');

    await goTo(root, 'Users');
    await inDialog(button(root, 'Suspend grace@example.test'));
    await expectSound(root);
    await goTo(grace, 'Keys');
    await expectVisible(grace.getByRole('heading', { name: 'Sign in to Sextant' }));
    await expectSound(grace);

    await ada.getByRole('link', { name: 'Your account' }).click();
    await submit(card(ada, 'Profile'), { Name: 'Ada L.' });
    await expectVisible(card(ada, 'Profile').getByText('saved'));
    expect((await signedIn.get('/api/v1/accounts/me')).body.user.name).toBe('Ada L.');
    await submit(card(ada, 'Password'), { 'Current password': PASSWORD, 'New password': `${PASSWORD} glow` });
    await expectVisible(card(ada, 'Password').getByText('saved'));
    await expectSound(ada);
    await ada.evaluate(() => Object.assign(window, { isAdas: true }));
    await button(ada, 'Sign out').click();
    await expectVisible(ada.getByRole('heading', { name: 'Sign in to Sextant' }));
    expect(await ada.evaluate(() => 'isAdas' in window)).toBe(false);
    expect(await signedIn.get(ORG)).toMatchObject(refusal(401, 'unauthorized'));
    await submit(ada, { Email: 'ada@example.test', Password: `${PASSWORD} glow` });
    await expectVisible(ada.getByText('as last synced'));
  });

  test('an owner runs repositories from a git host, and a guest is offered little', { timeout: 120_000 }, async () => {
    const host = await gitHost();
    const shop = host.repository('team/shop', SHOP, 'a-private-token');
    host.repository('team/billing', SHOP);
    const server = await teamWith(host.allowed);
    const acme = await server.tenant('acme');
    const signIn = async (login: string, page: string) => {
      const cookies = [{ name: 'sextant_login', value: login, domain: '127.0.0.1', path: '/', expires: -1 }];
      return open(`${server.url}/ui/${page}`, { storageState: { cookies, origins: [] } });
    };
    const page = await signIn(acme.login, 'repositories');
    // The host keeps the first sync waiting.
    host.hooks.answer = () => true;
    await inDialog(button(page, 'Add repository'), { URL: shop.url });
    await button(page, `Stop ${shop.name}`).click();
    await expectVisible(row(page, shop.name).getByText('stopped'));
    host.hooks.answer = () => false;
    await button(page, `Sync ${shop.name}`).click();
    await expectVisible(row(page, shop.name).getByText('error', { exact: true }));

    await page.getByRole('link', { name: `Settings of ${shop.name}` }).click();
    await submit(card(page, 'Settings'), {
      'Access token': 'a-private-token',
      Exclude: 'src/cart.ts',
      Sync: 'Every day',
    });
    await expectVisible(card(page, 'Status').getByText('indexed', { exact: true }));
    expect(await page.getByLabel('Access token').inputValue()).toBe('');
    const settings = async () => (await acme.person.get(`${shop.api}/settings`)).body;
    expect(await settings()).toMatchObject({ exclude: ['src/cart.ts'], sync_every_minutes: 1440 });
    await submit(card(page, 'Settings'), { Exclude: '' });
    await expect.poll(settings, { timeout: 20_000 }).toMatchObject({ exclude: [], has_credential: true });
    await inDialog(button(page, 'Turn on'));
    const hook = clientOf(await shownOnce(page, 'Webhook address'), {
      'x-gitlab-token': await shownOnce(page, 'Webhook secret'),
      'x-gitlab-event': 'Push Hook',
    });
    expect((await hook.post('', { ref: 'refs/heads/main' })).status).toBeLessThan(300);
    await expectSound(page);

    await button(page, 'Remove').click();
    await submit(page.getByRole('dialog'), { 'Type its name to confirm': 'shop' });
    await expectVisible(page.getByRole('alert').getByText('Nothing was removed'));
    await submit(page.getByRole('dialog'), { 'Type its name to confirm': shop.name });
    await expectVisible(page.getByText('No repository yet'));
    await page.waitForURL((link) => !link.searchParams.has('repo'));

    const listed = [{ full_name: 'team/billing' }, { full_name: 'team/copy', fork: true }];
    host.hooks.answer = ({ url }, response) =>
      url.startsWith('/api/') && response.end(JSON.stringify(/[?&]page=1\b/.test(url) ? listed : []));
    await inDialog(button(page, 'Add repository'), {
      Source: 'Every repository of an organisation',
      'Organisation’s URL': `${host.origin}/team`,
      'The host runs': 'Forgejo or Gitea',
    });
    await expectVisible(page.getByText('1 skipped'));
    await expectVisible(row(page, 'team/billing').getByText('indexed', { exact: true }));
    await expectSound(page);

    const visitor = await server.user('visitor', acme.org, 'member');
    await goTo(page, 'Members');
    await inDialog(button(page, `Change role of ${visitor.email}`), { Role: 'Guest' });
    await inDialog(button(page, `Suspend ${visitor.email}`));
    expect((await visitor.person.get(ORG)).status).toBeGreaterThan(400);
    await button(page, `Restore ${visitor.email}`).click();
    await expectVisible(row(page, visitor.email).getByText('active'));
    const guest = await signIn(visitor.login, 'members');
    await expectVisible(guest.getByText('your role does not have it'));
    expect(await menuOf(guest)).toEqual(['Keys', 'Account']);
    await goTo(guest, 'Account');
    await button(guest, 'Leave acme').click();
    await submit(guest.getByRole('dialog'));
    await card(guest, 'Your organisations').waitFor({ state: 'detached' });
    expect((await acme.person.get(`${ORG}/members`)).body.members).toHaveLength(1);
  });
});
