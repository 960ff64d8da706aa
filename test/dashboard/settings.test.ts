import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { registeredRepositories } from '../../src/app/repositories/registration.js';
import { startUi } from '../../src/surfaces/http/dashboard/run.js';
import { readSettings, settingsText } from '../../src/toolchain/settings/settings.js';
import { loadConfig } from '../../src/workspace/configuration/load.js';
import { refusal, serve } from '../http/support.js';
import { startChat } from '../support/chat.js';
import { refuse, startEndpoint } from '../support/models.js';
import { makeLink } from '../support/platform.js';
import { CAN_TEST_POSTGRES, runSql, usePostgres } from '../support/postgres.js';
import { temporaryFolder, unpack } from '../support/txtar.js';
import { clientOf } from '../team/support.js';
import { CAN_TEST_BROWSER, expectSound, expectVisible, MARKUP, useBrowser } from './browser.js';
import { button, card, goTo, inDialog, submit } from './forms.js';

const SETTINGS = '/api/v1/settings';
const SHOP = `
-- src/cart.ts --
export function total(prices: number[]) { return prices.length; }
-- fixtures/sample.ts --
export function sample() { return 1; }
`;

async function ui() {
  vi.stubEnv('SEXTANT_CONFIG_DIR', temporaryFolder());
  vi.stubEnv('SEXTANT_CACHE_DIR', temporaryFolder());
  const root = unpack(SHOP);
  const server = await startUi({ root, port: 0 });
  onTestFinished(() => server.close());
  const anyone = clientOf(server.url);
  const user = clientOf(server.url + SETTINGS, { 'x-api-key': server.link.split('#key=')[1] });
  return { ...server, root, anyone, user };
}

test('every route of the settings refuses a caller without the key, and a page of another origin', async () => {
  const { root, anyone, user } = await ui();
  const routes = Object.entries((await anyone.get('/openapi.json')).body.paths)
    .filter(([path]) => path.startsWith(SETTINGS))
    .flatMap(([path, methods]) => Object.keys(methods).map((method) => [method.toUpperCase(), path]));
  expect(routes).toContainEqual(['POST', `${SETTINGS}/folders`]);
  const callers = [
    [anyone, refusal(401, 'unauthorized')],
    [anyone.with({ 'x-api-key': 'wrong' }), refusal(401, 'unauthorized')],
    [anyone.with({ ...user.headers, origin: 'https://elsewhere.example' }), refusal(403, 'foreign_origin')],
  ] as const;
  for (const [method, path] of routes)
    for (const [caller, refused] of callers)
      expect(await caller.send(method, path, method.startsWith('P') ? { folder: root } : undefined)).toMatchObject(
        refused,
      );
  expect([settingsText(), registeredRepositories()]).toEqual(['', []]);
  expect((await user.post('/folders', { folder: root })).body.folders).toEqual([{ folder: root, missing: false }]);
});

test("patterns go into the repository's own file, which keeps its comments, keys and line ends", async () => {
  const { root, user } = await ui();
  const file = join(root, '.sextant.yaml');
  const save = (patterns: object) => user.put('/repositories/patterns', { repo: root, ...patterns });
  await save({ include: [], exclude: [] });
  expect(existsSync(file)).toBe(false);

  const saved = '\uFEFF# Ours\r\nexclude:\r\n  - old # slow\r\n  - gone\r\ngenerated: [gen/]\r\n';
  writeFileSync(file, saved);
  expect(await save({ exclude: ['../outside'] })).toMatchObject(refusal(400, 'invalid_argument'));
  expect(readFileSync(file, 'utf8')).toBe(saved);
  await save({ exclude: ['old', '*.snap.ts'] });
  expect(readFileSync(file, 'utf8')).toBe(saved.replace('gone', '"*.snap.ts"'));

  const awkward = ['!keep', '#1', '12', 'true', 'a: b', '{a,b}'];
  for (const start of ['', '# Only this\n', '---\n', 'exclude: one\ninclude:\n']) {
    writeFileSync(file, start);
    expect((await save({ include: awkward })).body.patterns).toEqual({ include: awkward, exclude: [] });
    expect(readFileSync(file, 'utf8')).toContain(start.startsWith('#') ? start : 'include');
  }

  rmSync(file);
  writeFileSync(join(root, 'shared.yaml'), 'exclude: [a]\n');
  makeLink('shared.yaml', file);
  expect(await save({ exclude: ['b'] })).toMatchObject(refusal(422, 'write_failed'));
  expect((await loadConfig(root)).exclude).toEqual(['a']);

  const other = unpack(SHOP);
  expect((await user.post('/repositories', { folder: other, include: ['../up'] })).status).toBe(400);
  expect(registeredRepositories()).toEqual([]);
});

describe.runIf(CAN_TEST_BROWSER)('in a browser', () => {
  const open = useBrowser();

  test('a model is chosen, and a repository is added, stopped, indexed again and removed', async () => {
    const [{ link, user }, endpoint, chat] = await Promise.all([ui(), startEndpoint(), startChat(() => 'OK')]);
    const page = await open(link.replace('/#', '/ui/repositories#'));
    await expectVisible(page.getByText(/^indexed\s*2 chunks$/));

    await goTo(page, 'Models');
    const [embedding, llm] = [card(page, 'Embedding model'), card(page, 'Language model')];
    const url = `${endpoint.url}/v1?key=in-the-query`;
    endpoint.intercept = (_, response) => refuse(response, 404, `No model ${MARKUP}`);
    await submit(embedding, { Model: 'openai:tiny', Endpoint: url });
    await expectVisible(embedding.getByRole('alert').getByText(MARKUP));
    expect(readSettings(undefined).embedding).toBeUndefined();
    endpoint.intercept = () => false;
    await submit(embedding);
    await expectVisible(embedding.getByText(`are sent to ${endpoint.url}.`));
    expect((await user.get('/models')).text).not.toContain('in-the-query');
    // The address comes back without its query, which must not be lost by that.
    await submit(embedding, { Dimensions: '32' });
    await expect
      .poll(() => readSettings(undefined).embedding, { timeout: 20_000 })
      .toMatchObject({ url, dimensions: 32 });
    await submit(llm, { Model: 'ollama:tiny', Endpoint: chat.url, 'Counts as local': 'No' });
    await expectVisible(llm.getByText('Chat turns never are.'));
    await expectSound(page);
    await inDialog(button(llm, 'Turn off'));
    expect(readSettings(undefined).llm).toBeUndefined();

    // The model answers no chunk, so that the run lasts.
    endpoint.intercept = ({ body }) => body.input.some((text) => text.includes('\n'));
    const folder = unpack(SHOP);
    await goTo(page, 'Repositories');
    await button(page, 'Add repository').click();
    await page.getByText('Always excluded').click();
    await expectVisible(page.getByText('What git ignores'));
    await submit(page.getByRole('dialog'), { Folder: join(folder, 'missing'), Exclude: `fixtures/\n${MARKUP}` });
    await expectVisible(page.getByRole('alert').getByText('does not exist'));
    await expectSound(page);
    await submit(page.getByRole('dialog'), { Folder: folder, Name: 'billing' });
    const billing = card(page, 'billing');
    // One is the cart, and one the file that holds the patterns.
    await expectVisible(billing.getByText(/^indexing\s*0 of 2 chunks embedded$/));
    await expectVisible(billing.getByText(MARKUP));
    await button(billing, 'Stop').click();
    await expectVisible(billing.getByText('stopped'));
    endpoint.intercept = () => false;
    await button(billing, 'Re-index').click();
    await expectVisible(billing.getByText(/^indexed\s*2 chunks embedded$/));
    await expectSound(page);
    await inDialog(button(billing, 'Patterns'), { Exclude: '' });
    await expectVisible(billing.getByText(/^indexed\s*3 chunks embedded$/));

    writeFileSync(join(folder, '.sextant.yaml'), 'exclud: [a]\n');
    await expectVisible(billing.getByText('did you mean "exclude"'));
    await expectVisible(billing.getByText('error', { exact: true }));
    await inDialog(button(billing, 'Remove'));
    expect(registeredRepositories()).toEqual([]);

    await goTo(page, 'Allowed folders');
    await inDialog(button(page, 'Allow a folder'), { Folder: folder });
    expect(readSettings(undefined).allowed_folders).toEqual([folder]);
    await expectSound(page);
    await button(page, `Remove ${folder}`).click();
    await expectVisible(page.getByText('Agents read only your repositories'));
  });

  test('without the key, or under `sextant serve`, a page says how to get at the settings', async () => {
    const { url, root } = await ui();
    const locked = await open(`${url}/ui/models`);
    await expectVisible(locked.getByText('Open the link that sextant ui printed'));
    await expectSound(locked);

    const plain = await serve({ root });
    const page = await open(`${plain.url}/ui/folders`);
    await expectVisible(page.getByText('sextant config allow DIR'));
    expect(await button(page, 'Allow a folder').count()).toBe(0);
    expect(await clientOf(plain.url).get(`${SETTINGS}/folders`)).toMatchObject(refusal(404, 'unknown_route'));
  });

  describe.runIf(CAN_TEST_POSTGRES)('with PostgreSQL', () => {
    const postgres = usePostgres();

    test('a database is saved only once it works, and its password is never sent back', async () => {
      const [{ link, user }, url] = await Promise.all([ui(), postgres.newDatabase()]);
      const page = await open(link.replace('/#', '/ui/database#'));
      await submit(page, { URL: url.replace(postgres.password, 'wrong') });
      await expectVisible(page.getByRole('alert').getByText(/refused the password.*Nothing was saved/));
      expect(settingsText()).toBe('');
      await submit(page, { URL: url });
      await expectVisible(page.getByText(url.replace(`:${postgres.password}`, '')));
      expect(readSettings(undefined).database_url).toBe(url);
      await button(page, 'Test the connection').click();
      await expectVisible(page.getByText('It works'));
      await expectSound(page);

      await runSql(url, "CREATE USER reader PASSWORD 'only-reads'; REVOKE CREATE ON SCHEMA public FROM PUBLIC");
      await page.getByLabel('New URL').fill(url.replace(`postgres:${postgres.password}`, 'reader:only-reads'));
      await button(page, 'Test the connection').click();
      await expectVisible(page.getByText('does not let this user create tables'));

      const answers = [
        await user.get('/database'),
        await user.post('/database/test'),
        await user.put('/database', { url: url.replace('postgres://', 'mysql://') }),
        await user.put('/database', { url: url.replace('@', '/@') }),
      ];
      expect(answers.map(({ status }) => status)).toEqual([200, 200, 422, 422]);
      expect(answers.map(({ text }) => text).join('')).not.toContain(postgres.password);
      await inDialog(button(page, 'Disconnect'));
      expect(readSettings(undefined).database_url).toBeUndefined();
    });
  });
});
