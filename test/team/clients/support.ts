/** The built command beside a team server of this process, which is why nothing here blocks. */
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { committed, git } from '../../hooks/support.js';
import { homeAt } from '../../support/platform.js';
import { temporaryFolder } from '../../support/txtar.js';
import { CLI, scratchEnv, SHOP, start } from '../../surfaces/built.js';
import { startTeam } from '../support.js';

/** It has a home of its own, and is in no chat. */
export function userEnv(extra: Record<string, string> = {}) {
  const home = temporaryFolder();
  const own = Object.entries(scratchEnv()).filter(([name]) => !/^(?:CLAUDE|CODEX|GEMINI|PI_|XDG_|CURSOR)/.test(name));
  const folders = { ...homeAt(home), SEXTANT_DATA_DIR: temporaryFolder() };
  return { ...Object.fromEntries(own), ...folders, ...extra } as Record<string, string>;
}

export async function run(cwd: string, args: string[], env: Record<string, string>, input = '') {
  const { child, ended } = start(cwd, args, env);
  let stdout = '';
  child.stdout.on('data', (chunk) => (stdout += chunk));
  child.stdin.on('error', () => {}).end(input);
  return { ...(await ended), stdout };
}

export const headOf = (root: string) => git(root, 'rev-parse', 'HEAD').toString().trim();

export function commitAll(root: string) {
  git(root, 'add', '-A');
  git(root, 'commit', '-qm', 'More');
  return headOf(root);
}

/** A synced `acme/shop`, whose folder is also a checkout with that remote. */
export async function teamWith(variables: Record<string, string>, archive = SHOP) {
  const [server, project] = [await startTeam(variables), committed(archive)];
  git(project.root, 'remote', 'add', 'origin', 'git@github.com:acme/shop.git');
  const org = await server.organisation('acme');
  const owner = await server.user('owner', org, 'owner');
  const repo = await server.folder(org, 'acme/shop', project.root, owner);
  await server.sync(repo);
  const rows = (table) => server.store.read((db) => db.selectFrom(table).selectAll().execute());
  const audit = async () => (await rows('audit_entries')).sort((a, b) => (a.id < b.id ? -1 : 1));
  /** Another organisation with the same code, and so the same graph. */
  const rival = async () => {
    const other = await server.organisation('rival');
    const user = await server.user('rival', other, 'owner');
    await server.sync(await server.folder(other, 'acme/shop', project.root, user));
    return user;
  };
  return { server, project, org, owner, repo, rows, audit, rival };
}

export async function connectOverStdio(cwd: string, args: string[], env: Record<string, string>, era = '2025-11-25') {
  const mode = era === '2026-07-28' ? { pin: era } : ('legacy' as const);
  const client = new Client({ name: 'some-agent', version: '1.0.0' }, { versionNegotiation: { mode } });
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, ...args], cwd, env }));
  const call = async (name: string, given = {}, options = {}) => {
    const { content, isError, _meta: meta } = await client.callTool({ name, arguments: given }, options);
    return { text: (content as { text: string }[])[0].text, isError, source: meta?.['sextant/source'] };
  };
  return { client, call };
}
