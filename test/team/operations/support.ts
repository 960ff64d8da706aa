/** Two organisations that have synced the same code, on a server whose operator's settings the test chooses. */
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { committed } from '../../hooks/support.js';
import { saveSettings } from '../../support/models.js';
import { removeFolder } from '../../support/platform.js';
import { SHOP } from '../../surfaces/built.js';
import { startTeam } from '../support.js';

export const REPO = '/api/v1/repos/shop';

export function operatorSettings() {
  const folder = mkdtempSync(join(tmpdir(), 'sextant-operator-'));
  vi.stubEnv('SEXTANT_CONFIG_DIR', folder);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    removeFolder(folder);
  });
  return (settings: object) => saveSettings({ SEXTANT_CONFIG_DIR: folder }, settings);
}

export async function twoTenants(variables: Record<string, string>, files = SHOP) {
  const configure = operatorSettings();
  const [server, project] = [await startTeam({ SEXTANT_LOG_LEVEL: 'silent', ...variables }), committed(files)];
  const tenant = async (slug: string) => {
    const org = await server.organisation(slug);
    const owner = await server.user(slug, org, 'owner');
    const repo = await server.folder(org, 'shop', project.root, owner);
    await server.sync(repo);
    return { org, repo, ...owner };
  };
  const rows = (table) => server.store.read((db) => db.selectFrom(table).selectAll().execute());
  return {
    server,
    project,
    configure,
    rows,
    acme: await tenant('acme'),
    rival: await tenant('rival'),
    idle: () => soon(async () => (await rows('jobs')).every(({ finished_at }) => finished_at !== null)),
  };
}

export const soon = <Value>(check: () => Promise<Value> | Value) =>
  vi.waitUntil(check, { timeout: 40_000, interval: 50 });
