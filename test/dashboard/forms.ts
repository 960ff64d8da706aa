/** Working the forms of the settings pages as a person does. */
import type { Locator, Page } from 'playwright-core';

export const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });

export const card = (page: Page, title: string) =>
  page.locator('section.card').filter({ has: page.getByRole('heading', { name: title }) });

export const row = (within: Page | Locator, text: string) => within.getByRole('row').filter({ hasText: text });

export const menuOf = (page: Page) => page.getByRole('list', { name: 'Settings' }).getByRole('link').allInnerTexts();

export async function goTo(page: Page, title: string) {
  await page.getByRole('navigation', { name: 'Pages' }).getByRole('link', { name: title, exact: true }).click();
}

/** By label. For a list, the value is the text of an option. */
export async function submit(within: Page | Locator, fields: Record<string, string> = {}) {
  for (const [label, value] of Object.entries(fields)) {
    const field = within.getByLabel(label, { exact: true });
    if (await field.evaluate(({ tagName }) => tagName === 'SELECT')) await field.selectOption({ label: value });
    else await field.fill(value);
  }
  await within.locator('button[type=submit]').click();
}

/** Opens a dialog with that button, and waits until what it asks for is done. */
export async function inDialog(opener: Locator, fields: Record<string, string> = {}) {
  const dialog = opener.page().getByRole('dialog');
  await opener.click();
  await submit(dialog, fields);
  await dialog.waitFor({ state: 'detached' });
}
