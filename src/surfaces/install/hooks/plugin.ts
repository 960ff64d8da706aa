/** `sextant hooks plugin`: a Claude Code plugin that starts this installation, and is its own marketplace. */
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { VERSION } from '../../../app/version.js';
import { dataFolder } from '../../../storage/folders.js';
import { InputError } from '../../../workspace/input-error.js';
import { absolutePathOf, isFolder } from '../../../workspace/root.js';
import { sha256Of } from '../../../workspace/strings/sha256.js';
import { entryFor, SERVER_NAME } from '../entry.js';
import { JSONC } from '../formats/jsonc.js';
import { readTextFile, writeTextFile } from '../formats/text-file.js';
import { thisInstallation } from '../installation.js';
import { clientsNamed, commandLine } from '../places.js';
import { faultOf, type Report } from '../report.js';
import { itemFor } from './hook-file.js';
import { CHECKS } from './serve-checks.js';
import { CLAUDE_CODE_HOOKS } from './setups.js';
import { SKILL } from './skill.js';

const CLIENT = 'claude-code';
const MANIFEST = '.claude-plugin/plugin.json';
const DESCRIPTION = 'A code graph of the repository, and checks of every edit as it is made.';

function pluginFiles(): Record<string, string> {
  const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
  const installation = thisInstallation();
  const shape = clientsNamed([CLIENT])[0]?.entries.local ?? {};
  const hooks = CLAUDE_CODE_HOOKS.subscriptions.map(
    (each) => [each.event, [itemFor(CLAUDE_CODE_HOOKS, CLIENT, installation, each)]] as const,
  );
  const parts = {
    '.mcp.json': json({ mcpServers: { [SERVER_NAME]: entryFor(shape, installation, { '--toolsets': CHECKS }, {}) } }),
    'hooks/hooks.json': json({ hooks: Object.fromEntries(hooks) }),
    [`skills/${SERVER_NAME}/SKILL.md`]: SKILL,
  };
  // Claude Code keeps a copy of a plugin until its version changes.
  const version = `${VERSION}+${sha256Of(json(parts), 8)}`;
  const [named, author] = [{ name: SERVER_NAME, description: DESCRIPTION }, { name: 'Sextant' }];
  return {
    [MANIFEST]: json({ ...named, version, author, license: 'MIT' }),
    '.claude-plugin/marketplace.json': json({ ...named, owner: author, plugins: [{ ...named, source: './' }] }),
    ...parts,
  };
}

function inFile<T>(path: string, work: (path: string) => T): T {
  try {
    return work(path);
  } catch (error) {
    throw new InputError('bad_file', `${path} ${faultOf(error)}.`);
  }
}

export function writePlugin(written: string | undefined): Report {
  const folder = written === undefined ? join(dataFolder(), 'claude-plugin') : absolutePathOf(written, process.cwd());
  const isVacant = !existsSync(folder) || (isFolder(folder) && readdirSync(folder).length === 0);
  if (!isVacant && inFile(join(folder, MANIFEST), (path) => JSONC.parse(readTextFile(path).text)).name !== SERVER_NAME)
    throw new InputError('invalid_argument', `${folder} holds something else; name a new or empty folder.`);
  for (const [name, text] of Object.entries(pluginFiles()))
    inFile(join(folder, name), (path) => writeTextFile(readTextFile(path), text));
  const lines = [
    `The plugin is in ${folder}. To add it to Claude Code:`,
    `  ${commandLine(['claude', 'plugin', 'marketplace', 'add', folder])}`,
    `  claude plugin install ${SERVER_NAME}@${SERVER_NAME}`,
    'It takes the place of `sextant mcp install` and `sextant hooks install` for that client.',
  ];
  return { text: lines.join('\n') };
}
