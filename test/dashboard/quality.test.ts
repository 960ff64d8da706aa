import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { advisory, dumpOf } from '../advisories/support.js';
import { serve } from '../http/support.js';
import { git, unpack } from '../support/txtar.js';
import { sextant } from '../surfaces/built.js';
import { CAN_TEST_BROWSER, expectSound, expectVisible, MARKUP, useBrowser } from './browser.js';

const copy = (name: string, unit: string) => `
export function ${name}(items) {
  const lines = [];
  for (const item of items) {
    if (item.count > 0 && item.price > 0) lines.push(item.name + ': ' + item.count * item.price + '${unit}');
    else lines.push(item.name.toUpperCase());
  }
  lines.sort((left, right) => left.length - right.length);
  return lines.join(', ');
}`;
const locked = (version: string, license: string, dependencies = {}) => ({ version, license, dependencies });
const dependencies = { express: '^4.0.0', idle: '^1.0.0' };
const packages = {
  '': { name: 'shop', dependencies },
  'node_modules/express': locked('4.0.0', 'MIT', { qs: '^1.0.0', strict: '^2.0.0' }),
  'node_modules/idle': locked('1.0.0', 'MIT'),
  'node_modules/qs': locked('1.0.0', 'BSD-3-Clause'),
  'node_modules/strict': locked('2.0.0', 'GPL-3.0-only'),
};
const SHOP = `
-- package.json --
${JSON.stringify({ name: 'shop', private: true, license: 'MIT', main: 'src/server.js', dependencies })}
-- package-lock.json --
${JSON.stringify({ lockfileVersion: 3, packages })}
-- .sextant.yaml --
suppressions:
  - { rule: command-injection, path: src/admin.js, reason: '${MARKUP}', expires: 2999-01-01 }
-- src/server.js --
import express from 'express';
import { execSync } from 'node:child_process';
import { invoice, receipt } from './print.js';
import './admin.js';
const app = express();
app.get('/archive/${MARKUP}', (req, res) => res.send(execSync('tar c ' + req.query.name)));
app.post('/print', requireAdmin, (req, res) => res.send(invoice([]) + receipt([])));
function requireAdmin(req, res, next) { next(); }
function forgotten() { return 1; }
-- src/admin.js --
import express from 'express';
import { execSync } from 'node:child_process';
express().get('/ls', (req, res) => res.send(execSync('ls ' + req.query.name)));
-- src/print.js --${copy('invoice', 'EUR')}${copy('receipt', MARKUP)}
`;

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).first().click();
const follow = (page: Page, name: string) => page.getByRole('link', { name, exact: true }).first().click();
const card = (page: Page, name: RegExp) => page.locator('section', { has: page.getByRole('heading', { name }) });
const row = (page: Page, table: string, hasText: string) =>
  page.getByRole('group', { name: table, exact: true }).getByRole('row').filter({ hasText });

async function serveShop() {
  const root = unpack(SHOP);
  git(root, 'commit', '-qm', 'Open the shop');
  return { root, ...(await serve({ root })) };
}

describe.runIf(CAN_TEST_BROWSER)('in a browser', () => {
  const open = useBrowser();

  test('security and dependencies: unchecked is not clean, and an advisory leads to a proposal', async () => {
    const { root, url } = await serveShop();
    const page = await open(`${url}/ui/security?tab=dependencies`);
    await expectVisible(page.getByText('The packages have not been checked'));
    await expectVisible(page.getByText(/of 100, without dependencies/));

    const fields = { summary: MARKUP, database_specific: { severity: 'HIGH' } };
    const dump = dumpOf([advisory('GHSA-1', 'npm', 'qs', fields)]);
    expect(sextant(root, ['advisories', 'import', dump], { env: process.env }).status).toBe(0);
    await page.reload();
    await expectVisible(row(page, 'Advisories', 'Through express').getByText(MARKUP));
    await follow(page, 'Suppressed');
    await expectVisible(row(page, 'Suppressed findings', 'src/admin.js:3').getByText(MARKUP));
    await follow(page, 'Sensitive functions');
    await expectVisible(row(page, 'Sensitive functions', 'src/server.js').getByText('execSync'));
    await follow(page, 'Findings');
    await expectVisible(page.getByRole('list', { name: 'How the value gets there' }).getByText('query'));
    await page.getByText('How to fix it').click();
    await expectVisible(page.getByText('Fixed', { exact: true }));
    await expectSound(page);

    await follow(page, 'Attack surface');
    await expectVisible(row(page, 'Entry points', '/print').getByText('requireAdmin'));
    await expectSound(page);
    await page.getByLabel('Only without a guard').check();
    await row(page, 'Entry points', '/print').waitFor({ state: 'detached' });
    await expectVisible(row(page, 'Entry points', MARKUP).getByText('execSync'));

    await follow(page, 'Dependencies');
    await expectVisible(row(page, 'Packages', 'express').getByText('declared'));
    await follow(page, 'Licences');
    await expectVisible(row(page, 'Licences of packages', 'strict').getByText('conflict', { exact: true }));
    await follow(page, 'SBOM');
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download CycloneDX')]);
    const printed = JSON.parse(sextant(root, ['sbom'], { env: process.env }).stdout);
    // Only the built command knows its version.
    printed.metadata.tools.components[0].version = 'source';
    expect(JSON.parse(readFileSync(await download.path(), 'utf8'))).toEqual(printed);
    await follow(page, 'Dependency review');
    await expectVisible(row(page, 'Facts', 'GHSA-1').getByText('BSD-3-Clause'));
    await expectVisible(row(page, 'Facts', 'idle').getByText('None open'));
    await expectVisible(row(page, 'Proposals', 'qs').getByText('Upgrade express to bring in 9.0.0 or later.'));
    await expectVisible(row(page, 'Proposals', 'idle').getByText(/remove it/i));
    await expectSound(page);
  });

  test('code health: from the plan to a merge, a reviewed match, and records', async () => {
    const { root, url } = await serveShop();
    const page = await open(`${url}/ui/health?tab=unused`);
    await expectVisible(row(page, 'Unused code', 'forgotten'));
    await follow(page, 'Duplicates');
    await expectVisible(page.getByText('2 copies'));
    await follow(page, 'Cleanup plan');
    await expectVisible(page.getByText(/^Merge 2 functions .* as invoice$/));
    await follow(page, 'Merge plan');
    await expectVisible(page.locator('ins', { hasText: MARKUP }));
    await expectSound(page);

    await page.goto(`${url}/ui/health?tab=identity`);
    await press(page, 'Annotate a symbol');
    await page.getByLabel('Symbol', { exact: true }).fill('nowhere');
    await page.getByLabel('Purpose').fill(MARKUP);
    await press(page, 'Save');
    await expectVisible(page.getByRole('dialog').getByRole('alert'));
    await page.getByLabel('Symbol', { exact: true }).fill('invoice');
    await press(page, 'Save');
    await expectVisible(card(page, /^Annotations and reuse 1/).getByText(MARKUP));

    await press(page, 'Record a reuse');
    const claims = ['Reason', 'Compatibility', "The origin's licence", 'Attribution', 'How it was checked'];
    for (const label of claims) await page.getByLabel(label).fill('unknown');
    await page.getByLabel('Origins', { exact: true }).fill('invoice');
    await page.getByLabel('Destinations').fill('receipt\n');
    await press(page, 'Save');
    await expectVisible(card(page, /^Annotations and reuse 2/).getByText('Copied'));

    // Two rivals for one id, which no rule may choose between.
    writeFileSync(join(root, 'src/print.js'), copy('bill', 'EUR') + copy('note', 'EUR') + copy('receipt', MARKUP));
    await page.reload();
    await expectVisible(card(page, /^Annotations/).getByText('gone'));
    await press(page, 'Review');
    await page.getByLabel('Reason').fill(MARKUP);
    await press(page, 'Save');
    await expectVisible(card(page, /^Reviewed matches 1/).getByText(MARKUP));
    await card(page, /^Renames/)
      .getByText('needs a review')
      .first()
      .waitFor({ state: 'detached' });
    await expectSound(page);
  });
});
