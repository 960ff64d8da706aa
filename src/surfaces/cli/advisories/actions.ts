/** The work of `sextant advisories`. */
import { resolve } from 'node:path';
import { importDump } from '../../../analysis/advisories/import-dump.js';
import { advisoriesOf } from '../../../analysis/advisories/index.js';
import { PUBLIC_OSV_URL } from '../../../analysis/advisories/osv-client.js';
import { releasesToAsk, updateAdvisories } from '../../../analysis/advisories/update.js';
import { inventoryOf } from '../../../analysis/dependencies/inventory.js';
import { chosenCacheFolder } from '../../../app/cache-setting.js';
import type { Answer } from '../../../app/types.js';
import { StorageError } from '../../../storage/database.js';
import { readSettings } from '../../../toolchain/settings/settings.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { counted } from '../../../toolkit/wording.js';
import { InputError } from '../../../workspace/input-error.js';
import type { JsonFlag } from '../conventions.js';
import { print } from '../output.js';
import { withRepository } from '../with-repository.js';

async function inCache<Result>(work: (cacheFolder: string) => Promise<Result>): Promise<Result> {
  const folder = chosenCacheFolder();
  if (folder === false)
    throw new InputError('bad_setting', 'Advisories are kept in the cache, which SEXTANT_CACHE turns off; unset it.');
  try {
    return await work(folder);
  } catch (error) {
    if (!(error instanceof StorageError)) throw error;
    throw new InputError('cache_unwritable', `The advisories could not be stored: ${error.message}`);
  }
}

async function askOsv({ project, snapshot }: ToolContext, isDryRun: boolean): Promise<Answer> {
  const url = readSettings(project.root).osv_url ?? PUBLIC_OSV_URL;
  const inventory = await inventoryOf(project);
  if (isDryRun) {
    const packages = releasesToAsk(inventory.dependencies);
    const lines = packages.map(({ ecosystem, name, version }) => `  ${ecosystem} ${name} ${version}`);
    const heading = `Would ask ${url} about ${counted(packages.length, 'package')}.`;
    return { text: [heading, ...lines].join('\n'), data: { url, packages } };
  }
  const { asked, fetched } = await inCache((folder) => updateAdvisories(folder, inventory.dependencies, { url }));
  const { state, note, vulnerabilities } = await advisoriesOf(project, snapshot, inventory);
  const found = counted(vulnerabilities.length, 'known vulnerability', 'known vulnerabilities');
  const lines = [
    ...(asked > 0 ? [`Asked ${url} about ${counted(asked, 'package')}: ${found}.`] : ['Nothing was asked.']),
    ...(vulnerabilities.length > 0 ? ['The tool security_report lists them.'] : []),
    ...(note === undefined ? [] : [`${state}: ${note}`]),
    ...inventory.problems.map(({ path, reason }) => `  ${path} ${reason}`),
  ];
  return {
    text: lines.join('\n'),
    data: { url, asked, fetched, vulnerabilities: vulnerabilities.length, state, note },
  };
}

export function update(root: string | undefined, flags: JsonFlag & { dryRun?: boolean }): Promise<void> {
  return withRepository(
    root,
    (repository, options) => repository.inspect((context) => askOsv(context, flags.dryRun === true), options),
    ({ text, data }) => print(flags.json ? JSON.stringify(data) : text),
  );
}

export async function importFrom(path: string, { json }: JsonFlag): Promise<void> {
  const imported = await inCache((folder) => importDump(folder, resolve(path)));
  const rows = imported.map(({ asOf, ...rest }) => ({ ...rest, as_of: new Date(asOf).toISOString() }));
  const lines = rows.map(
    (row) =>
      `${row.ecosystem}: ${counted(row.records, 'advisory', 'advisories')}, the newest of ${row.as_of.slice(0, 10)}`,
  );
  await print(json ? JSON.stringify({ ecosystems: rows }) : lines.join('\n'));
}
