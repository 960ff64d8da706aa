/** The official clients drive servers that can see several repositories. */
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OlderTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { listTools } from '../../src/app/index.js';
import { addRepository, removeRepository } from '../../src/app/repositories/registration.js';
import { git } from '../support/txtar.js';
import { CLI } from '../surfaces/built.js';
import { declaring, machine } from './machine.js';

const INFO = { name: 'test', version: '1.0.0' };

async function connect(kind: 'older' | 'newer', cwd: string, env: Record<string, string>, ...flags: string[]) {
  const args = [CLI, 'mcp', '--toolsets', 'all', '--output', 'json', ...flags];
  const server = { command: process.execPath, args, cwd, env, stderr: 'ignore' as const };
  const client =
    kind === 'older'
      ? new OlderClient(INFO)
      : new Client(INFO, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  onTestFinished(() => client.close());
  if (client instanceof OlderClient) await client.connect(new OlderTransport(server));
  else await client.connect(new StdioClientTransport(server));
  await client.listTools();
  const call = async (name: string, given: Record<string, unknown> = {}) => {
    const { content, isError, structuredContent } = await client.callTool({ name, arguments: given });
    const [{ text }] = content as { text: string }[];
    return { text: `${isError ? 'error: ' : ''}${text}`, data: structuredContent as ReturnType<typeof JSON.parse> };
  };
  return { client, call, ask: async (name: string, given = {}) => (await call(name, given)).text };
}

async function threeRepositories() {
  const user = machine();
  const shop = user.repository('shop', declaring('invoice', 'checkout'), 'git@github.com:acme/shop.git');
  const api = user.repository('api', declaring('invoice', 'serve'), 'https://codeberg.org/team/api');
  const vault = user.repository('vault', declaring('invoiceKey'), 'git@github.com:hidden/vault.git');
  for (const folder of [shop, api, vault]) await addRepository(folder, undefined);
  return { ...user, shop, api, vault };
}

test.each(['older', 'newer'] as const)(
  'from home, the %s client is asked for a repo, and nothing is indexed',
  async (kind) => {
    const { home, env, shop, repository } = await threeRepositories();
    if (kind === 'newer') git(home, 'init', '-q');
    const { client, call, ask } = await connect(kind, home, env);
    expect(client.getInstructions()).toContain('Every tool takes repo');
    expect(await ask('search', { query: 'invoice' })).toMatch(
      /^error: Give "repo", one of: acme\/shop, codeberg.org\/team\/api, hidden\/vault\. /,
    );
    expect((await call('repo_list')).data.repositories).toHaveLength(3);
    expect(readdirSync(env.SEXTANT_CACHE_DIR)).toEqual([]);
    expect(await ask('read_symbol', { symbol: 'serve', repo: 'team/api' })).toContain('export function serve');
    expect((await call('search_all_repos', { query: 'invoice', repo_prefix: 'codeberg.org/' })).data).toMatchObject({
      items: [{ repo: 'codeberg.org/team/api', file: 'src/i.ts' }],
      searched: 1,
    });

    await addRepository(repository('late', declaring('arrived')), undefined);
    expect(await ask('search', { query: 'arrived', repo: 'late' })).toContain('function arrived()');
    expect(await ask('search', { query: 'checkout', repo: shop })).toContain('function checkout()');
    await removeRepository('shop');
    expect(await ask('search', { query: 'checkout', repo: shop })).toMatch(/^error: .* is neither/);
  },
);

test('--repos hides the rest, its own root included, from every tool, error and suggestion', async () => {
  const { env, shop, vault, worktree } = await threeRepositories();
  const [fix, hiddenFix] = [worktree(shop, 'fix', 'fix'), worktree(vault, 'elsewhere', 'fix')];
  const { call, ask } = await connect('newer', vault, env, '--repos', 'shop,api');
  expect(await ask('repo_status')).toMatch(/^error: Give "repo", one of: acme\/shop, codeberg.org\/team\/api\. /);
  expect(readdirSync(env.SEXTANT_CACHE_DIR)).toEqual([]);
  const refusalOf = async (repo: string, tool = 'repo_status', args = {}) =>
    (await ask(tool, { ...args, repo })).replace(repo, 'X');
  const refusal = await refusalOf('nowhere');
  expect(refusal).toMatch(/^error: "X" is neither .* only what its --repos lists\.$/);
  for (const repo of ['hidden/vault', 'vault', 'vaulx', vault, hiddenFix, '.', './src'])
    expect(await refusalOf(repo)).toBe(refusal);
  for (const { name, inputSchema } of listTools()) {
    const { properties, required = [] } = inputSchema;
    const keys = [...required, ...('symbol' in properties ? ['symbol'] : [])];
    const args = Object.fromEntries(keys.map((key) => [key, 'invoice']));
    expect(await ask(name, { ...args, repo: 'vault' })).toMatch(/^error: /);
    expect(JSON.stringify(await call(name, args))).not.toMatch(/vault|hidden|invoiceKey/);
  }
  expect(await ask('search_all_repos', { query: 'invoice', repo_prefix: 'hid' })).toMatch(/^error: (?!.*vault)/);
  expect((await call('search', { query: 'checkout', repo: fix })).data).toMatchObject({ worktree: fix });
});

test('with --repos, the own root answers when it is a worktree of a listed one, or is listed as .', async () => {
  const { env, shop, worktree, repository } = await threeRepositories();
  const fix = worktree(shop, 'fix', 'fix', declaring('refund'));
  const inWorktree = await connect('older', fix, env, '--repos', 'shop');
  expect(await inWorktree.ask('search', { query: 'refund' })).toContain(`worktree: ${fix}\n1 match`);
  expect(await inWorktree.ask('repo_list')).toBe(
    `1 repository\nacme/shop  ${shop} (main)\n  worktree ${fix} (fix) [default]`,
  );
  const own = repository('own', declaring('invoice'));
  const { call } = await connect('older', own, env, '--repos', '.,api');
  const { items } = (await call('search_all_repos', { query: 'invoice' })).data;
  expect(items).toMatchObject([{ repo: own }, { repo: 'codeberg.org/team/api' }]);
});

test('an unknown name in --repos, or none, is a wrong invocation', async () => {
  const { shop, run } = await threeRepositories();
  const stderr = 'sextant: "shoq" is not a registered repository. Did you mean "acme/shop"?\n';
  expect(run(shop, 'mcp', '--repos', 'api,shoq')).toEqual({ status: 2, stdout: '', stderr });
  expect(run(shop, 'mcp', '--repos', '')).toMatchObject({ status: 2, stderr: expect.stringContaining('is empty') });
});

test('a repository that is missing or broken is named, and what was opened is saved at exit', async () => {
  const { home, env, api, vault, run, repository } = await threeRepositories();
  await addRepository(repository('broken', '-- .sextant.yaml --\nexclud: [a]'), undefined);
  rmSync(vault, { recursive: true });
  const { client, call, ask } = await connect('older', home, env);
  expect((await call('search_all_repos', { query: 'invoice' })).data).toMatchObject({
    items: [{ repo: 'acme/shop' }, { repo: 'codeberg.org/team/api' }],
    not_searched: [
      { repo: 'broken', state: 'unavailable', reason: expect.stringContaining('.sextant.yaml:1') },
      { repo: 'hidden/vault', state: 'unavailable', reason: expect.stringContaining('is missing') },
    ],
    states: ['unavailable'],
  });
  expect(await ask('repo_list')).toContain(`hidden/vault  ${join(home, 'vault')} [missing]`);
  expect(await ask('repo_status', { repo: 'vault' })).toMatch(/^error: .* is missing.*sextant repo remove/);
  await client.close();
  expect(JSON.parse(run(api, 'index', '--json').stdout)).toMatchObject({ files: 1, parsed: 0 });
});
