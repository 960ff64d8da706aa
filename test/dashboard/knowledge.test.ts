import { describe, expect, test } from 'vitest';
import { serve } from '../http/support.js';
import { unpack } from '../support/txtar.js';
import { CAN_TEST_BROWSER, expectSound, expectVisible, MARKUP, useBrowser } from './browser.js';

const SHOP = `
-- src/charge.ts --
// See ADR-0002.
export function charge() {}
-- docs/adr/0001-no-retries.md --
# 1. Never retry payments

Status: Accepted

## Decision

A charge is tried once.
-- docs/adr/0002-retries.md --
---
status: accepted
supersedes: ADR-0001
---
# Retry payments

## Decision

A charge is tried **three times**. ${MARKUP}
`;

describe.runIf(CAN_TEST_BROWSER)('in a browser', () => {
  const open = useBrowser();

  test('records lead to their text, successors, code, issues and proposals', async () => {
    const { url, post } = await serve({ root: unpack(SHOP) });
    await post('/tools/architecture_propose', { title: `Queue ${MARKUP}`, body: 'Use a *queue*.' });
    const page = await open(`${url}/ui/architecture`);
    const link = (name: string) => page.getByRole('main').getByRole('link', { name, exact: true }).first();
    await expectVisible(link('Never retry payments'));
    await expectSound(page);
    await page.getByLabel('In force only').check();
    await link('Never retry payments').waitFor({ state: 'detached' });
    expect(await page.locator('tbody tr').allInnerTexts()).toEqual([expect.stringMatching(/^Retry.*In force/s)]);

    await link('Retry payments').click();
    await expectVisible(page.locator('.prose strong', { hasText: 'three times' }));
    expect(await page.locator('.prose').innerText()).toBe(`Decision\n\nA charge is tried three times. ${MARKUP}`);
    await expectVisible(link('charge'));
    await expectSound(page);
    await link('Never retry payments').click();
    await expectVisible(page.getByText('This record is not in force'));

    await page.goto(`${url}/ui/architecture?tab=issues`);
    await expectVisible(page.getByText('Outdated status'));
    await link('Proposals').click();
    await link(`Queue ${MARKUP}`).click();
    await expectVisible(page.locator('.prose em', { hasText: 'queue' }));
    await expectVisible(page.getByText('sextant architecture write prop'));
  });

  test('memory is paged, searched, drawn around an entity and forgotten', async () => {
    const { url, post, get } = await serve({ root: unpack(SHOP) });
    const shelves = Array.from({ length: 50 }, (_, at) => ({
      subject: `Shelf ${at}`,
      predicate: 'IN',
      object: 'Depot',
    }));
    await post('/tools/upsert_graph_triples', { triples: shelves });
    const triples = [
      { subject: 'Billing', subject_type: 'Service', predicate: 'OWNED_BY', object: MARKUP },
      { subject: 'Checkout', predicate: 'DEPENDS_ON', object: 'Billing' },
    ];
    await post('/tools/upsert_graph_triples', { triples, source: 'stand-up' }, { 'user-agent': 'an agent' });
    const page = await open(`${url}/ui/memory`);
    const facts = page.getByRole('button', { name: 'Forget', exact: true });
    await page.getByRole('link', { name: 'Next page' }).click();
    await expect.poll(() => facts.count(), { timeout: 30_000 }).toBe(2);
    await page.getByLabel('Search memory').fill('billing');
    await expectVisible(page.getByText('with an agent, from stand-up'));
    await expectSound(page);

    await page.getByRole('link', { name: 'Billing' }).first().click();
    await expectVisible(page.locator('[data-drawn-nodes="3"]'));
    await expectSound(page);
    await page
      .locator('li', { hasText: `Billing owned by ${MARKUP}` })
      .getByRole('button')
      .click();
    await page.getByRole('dialog').getByRole('button', { name: 'Forget' }).click();
    await expectVisible(page.locator('[data-drawn-nodes="2"]'));
    expect((await get('/api/v1/repos/-/memory')).body.total).toBe(51);
    await page.getByRole('button', { name: 'Forget entity' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Forget' }).click();
    await expectVisible(page.getByRole('heading', { name: 'Facts 50' }));
  });

  test('memory is not offered when it is switched off', async () => {
    const { url } = await serve({ root: unpack(SHOP), allowMemory: false });
    const page = await open(`${url}/ui/memory`);
    await expectVisible(page.getByText('This link leads nowhere'));
    expect(await page.getByRole('list', { name: 'Knowledge' }).innerText()).toBe('Architecture');
  });
});
