import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { serve } from '../http/support.js';
import { git, unpack } from '../support/txtar.js';
import { startTeam } from '../team/support.js';
import { CAN_TEST_BROWSER, expectSound, expectVisible, MARKUP, useBrowser } from './browser.js';

const CART = `export function total(prices: number[]) {
  let sum = 0;
  for (let at = 1; at < prices.length; at++) sum += prices[at];
  return sum;
}
`;
const SHOP = `
-- package.json --
{ "name": "shop", "scripts": { "test": "vitest run" }, "devDependencies": { "vitest": "4" } }
-- src/cart.ts --
${CART}-- src/till.ts --
import { total } from './cart';
export const due = () => total([1]) + '${MARKUP}';
-- src/cart.test.ts --
import { test } from 'vitest';
import { total } from './cart';
test('a total', () => total([1]));
`;
const FIXED = `  for (let at = 0; at < prices.length; at++) sum += prices[at]; // ${MARKUP}`;

async function serveShop() {
  const root = unpack(SHOP);
  git(root, 'commit', '-qm', 'Open the shop');
  git(root, 'remote', 'add', 'origin', 'https://github.com/example/shop.git');
  return { root, ...(await serve({ root })) };
}

describe.runIf(CAN_TEST_BROWSER)('in a browser', () => {
  const open = useBrowser();

  test('a change shows the licence that a new package brings', async () => {
    const { root, url } = await serveShop();
    const packages = {
      '': { dependencies: { copyleft: '*' } },
      'node_modules/copyleft': { version: '1.0.0', license: 'GPL-3.0-only' },
    };
    writeFileSync(join(root, 'package.json'), '{ "name": "shop", "license": "MIT" }');
    writeFileSync(join(root, 'package-lock.json'), JSON.stringify({ lockfileVersion: 3, packages }));
    const page = await open(`${url}/ui/change`);
    await expectVisible(page.locator('section', { hasText: 'New licence problems' }).getByText('GPL-3.0-only'));
    await expectVisible(page.locator('section', { hasText: 'Dependencies changed' }).getByText('copyleft 1.0.0'));
  });

  test('a comment with markup stays text, shows its suggestion as a diff, and is resolved', async () => {
    const { root, url, get, post } = await serveShop();
    const suggestion = `Start at zero.\n\n\`\`\`ts\n${FIXED}\n\`\`\``;
    const comments = [{ file: 'src/cart.ts', line: 3, severity: 'high', body: `**Skips** ${MARKUP}`, suggestion }];
    const { body: saved } = await post('/tools/submit_review', { title: `Cart ${MARKUP}`, summary: MARKUP, comments });
    await post('/tools/submit_review', { kind: 'report', title: 'Briefing', summary: '# The shop' });
    expect(saved.page).toBe(`/ui/review?id=${saved.review.id}`);
    const named = await post('/tools/get_review', { review_id: saved.review.id, repo: root });
    expect(new URL(named.body.page, url).searchParams.get('repo')).toBe(root);
    // The page must show the code that was reviewed, not this.
    writeFileSync(join(root, 'src/cart.ts'), `// The cart.\n${CART}`);

    const page = await open(url + saved.page);
    const comment = page.getByRole('article', { name: 'Comment 1' });
    await expectVisible(comment.getByText(`Skips ${MARKUP}`));
    expect(await comment.locator('del').allTextContents()).toEqual([`${CART.split('\n')[2]}\n`]);
    expect(await comment.locator('ins').allTextContents()).toEqual([`${FIXED}\n`]);
    expect(await comment.locator('ins .gutter').nth(1).getAttribute('data-text')).toBe('3');
    expect(await comment.locator('pre').count()).toBe(1);
    await expectVisible(comment.getByText('Moved to src/cart.ts:4'));
    expect(await comment.getByRole('link', { name: 'Open on github.com' }).getAttribute('href')).toBe(
      `https://github.com/example/shop/blob/${saved.review.commit}/src/cart.ts#L3`,
    );

    await comment.getByRole('button', { name: 'Resolve' }).click();
    await page.getByLabel('Note').fill(`Done ${MARKUP}`);
    await page.getByRole('dialog').getByRole('button', { name: 'Resolve' }).click();
    await expectVisible(comment.getByRole('list', { name: 'History' }).getByText(`Done ${MARKUP}`));
    await expectVisible(comment.getByRole('button', { name: 'Reopen' }));
    expect((await get(`/api/v1/repos/-/reviews/${saved.review.id}`)).body).toMatchObject({
      page: saved.page,
      comments: [{ status: 'resolved' }],
    });
    await expectSound(page);

    await page.getByRole('link', { name: 'Reviews' }).click();
    await expectVisible(page.getByRole('row', { name: /Cart <img.*all addressed/ }));
    await expectSound(page);
    await page.getByLabel('Kind').selectOption('report');
    await page.getByRole('row', { name: /Cart/ }).waitFor({ state: 'detached' });
    await page.getByRole('link', { name: 'Briefing' }).click();
    await expectVisible(page.getByText('The shop', { exact: true }));
  });

  test('a half-finished rename shows what it broke and what to run, also once it is committed', async () => {
    const { root, url } = await serveShop();
    writeFileSync(join(root, 'src/cart.ts'), CART.replace('total', 'sumOf'));
    const page = await open(`${url}/ui/change`);
    const card = (name: RegExp) => page.locator('section', { has: page.getByRole('heading', { name }) });
    await expectVisible(card(/^Broken references/).getByText(MARKUP));
    await expectVisible(card(/^Broken references/).getByText('total probably became sumOf'));
    await card(/^What to run/)
      .getByRole('button', { name: 'Copy', exact: true })
      .first()
      .click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('src/cart.test.ts');
    await expectSound(page);

    git(root, 'commit', '-qam', 'Rename');
    await page.reload();
    await expectVisible(page.getByText('Nothing has changed'));
    await page.getByLabel('Base').fill('nowhere');
    await page.keyboard.press('Enter');
    await expectVisible(page.getByRole('alert').getByText('nowhere'));
    await page.getByLabel('Base').fill('HEAD~1');
    await page.keyboard.press('Enter');
    await expectVisible(card(/^Broken references/));
  });

  test('a team server asks what to compare, and serves a review, the security report and the SBOM', async () => {
    const root = unpack(`${SHOP}-- requirements.txt --\nflask==2.0.0\n`);
    git(root, 'commit', '-qm', 'Open the shop');
    writeFileSync(join(root, 'src/cart.ts'), CART.replace('total', 'sumOf'));
    git(root, 'commit', '-qam', 'Rename');
    const team = await startTeam({});
    const org = await team.organisation('acme');
    const owner = await team.user('owner', org, 'owner');
    await team.sync(await team.folder(org, 'acme/shop', root, owner));
    const comments = [{ file: 'src/cart.ts', line: 3, body: MARKUP }];
    const saved = await owner.agent.call('submit_review', {
      repo: 'acme/shop',
      title: 'Cart',
      summary: 'One.',
      comments,
    });
    const cookie = { name: 'sextant_login', value: owner.login, domain: '127.0.0.1', path: '/', expires: -1 };
    const cookies = [{ ...cookie, httpOnly: true, secure: false, sameSite: 'Lax' as const }];
    const page = await open(team.url + saved.body.page, { storageState: { cookies, origins: [] } });
    const follow = (name: string) => page.getByRole('link', { name, exact: true }).click();
    await page.getByRole('button', { name: 'Reject' }).click();
    await page.getByLabel('Note').fill('It is meant.');
    await page.getByRole('dialog').getByRole('button', { name: 'Reject' }).click();
    await expectVisible(page.getByText(`${owner.email} rejected it`));

    await follow('Change');
    await expectVisible(page.getByText('Choose what to compare'));
    await page.getByLabel('Base').fill('HEAD~1');
    await page.getByLabel('Head').fill('HEAD');
    await page.keyboard.press('Enter');
    await expectVisible(page.getByText('total probably became sumOf'));
    await expectVisible(page.getByText(/vitest.*cart\.test\.ts|test.* src\/cart\.test\.ts/));

    await follow('Security');
    await expectVisible(page.getByText('100 of 100, without dependencies'));
    await follow('Dependencies');
    await expectVisible(page.getByRole('row', { name: /flask/ }));
    expect((await owner.person.get('/api/v1/repos/-/sbom')).body.metadata.component.name).toBe('acme/shop');
    await follow('Code health');
    await follow('Identity and reuse');
    await expectVisible(page.getByText('Nothing is recorded'));
  });
});
