/** Real Chromium for the tests of the dashboard. Its program is SEXTANT_TEST_CHROMIUM, or else on the PATH. */
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import type axe from 'axe-core';
import { chromium, type Browser, type BrowserContextOptions, type Locator, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

// The shell comes first, since it starts no browser interface for each window.
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];
const FOLDERS = (process.env.PATH ?? '').split(delimiter);
const PROGRAM =
  process.env.SEXTANT_TEST_CHROMIUM ??
  NAMES.flatMap((name) => FOLDERS.map((folder) => join(folder, name))).find((file) => existsSync(file));
if (!PROGRAM)
  console.warn(
    'Chromium was not found on the PATH or as SEXTANT_TEST_CHROMIUM, so the tests of the dashboard are skipped. They fail in CI.',
  );
export const CAN_TEST_BROWSER = PROGRAM !== undefined || process.env.CI === 'true';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** If a page ever took this for HTML, the image would be in it. */
export const MARKUP = '<img src=x onerror=alert(1)>';

/** Gives a function that opens a link. A test fails if its page throws, breaks the security policy or asks another host. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: PROGRAM, args: ['--disable-gpu'] });
  });
  afterAll(() => browser?.close());
  return async (link: string, options: BrowserContextOptions = {}) => {
    const context = await browser.newContext({
      viewport: { width: 1366, height: 800 },
      permissions: ['clipboard-read', 'clipboard-write'],
      // A spinner would be drawn sixty times a second.
      reducedMotion: 'reduce',
      ...options,
    });
    context.setDefaultTimeout(30_000);
    const page = await context.newPage();
    const problems: string[] = [];
    page.on('pageerror', (error) => problems.push(String(error)));
    page.on('dialog', (dialog) => problems.push(`dialog: ${dialog.message()}`));
    page.on('console', (message) => {
      // A refusal by the server is an answer, which the page shows.
      if (['error', 'warning'].includes(message.type()) && !message.text().startsWith('Failed to load resource'))
        problems.push(message.text());
    });
    page.on('request', (request) => {
      if (new URL(request.url()).host !== new URL(link).host) problems.push(`request: ${request.url()}`);
    });
    onTestFinished(async () => {
      await context.close();
      expect(problems).toEqual([]);
    });
    await page.goto(link);
    return page;
  };
}

/** Until the page has a heading and nothing in it is loading. */
export async function settled(page: Page) {
  await page.waitForFunction(() => document.querySelector('h1') && !document.querySelector('.loading, .spinner'));
}

export async function expectVisible(locator: Locator) {
  await locator.first().waitFor();
}

/** A rule's own impact is that of all its violations. Only axe's private list has it. */
const neverSerious = (page: Page): Promise<string[]> =>
  page.evaluate(
    `axe._audit.rules.filter(({ impact }) => impact === 'minor' || impact === 'moderate').map(({ id }) => id)`,
  );

/** No serious violation by axe, nothing wider than the window, and no markup from the repository. */
export async function expectSound(page: Page) {
  await settled(page);
  // Through the debugger, which the page's security policy does not bind.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  const { violations } = await page.evaluate(
    (skipped) => {
      const rules = Object.fromEntries(skipped.map((id) => [id, { enabled: false }]));
      return (window as unknown as { axe: typeof axe }).axe
        .run({ resultTypes: ['violations'], rules })
        .then((results) => ({ violations: results.violations }));
    },
    await neverSerious(page),
  );
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => `${page.url()} ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual(
    [],
  );
  expect(await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth)).toBe(
    0,
  );
  expect(await page.locator('img[src=x]').count()).toBe(0);
}
