/** Which hooks are on for a file: its nearest `.sextant.yaml` that says, or else the user's settings, or else the default. */
import { readSettings } from '../../toolchain/settings/settings.js';
import { parseHookSwitches } from '../../workspace/configuration/parser.js';
import { CONFIG_FILE } from '../../workspace/config.js';
import { HOOK_SWITCHES, type HookSwitch, type HookSwitches } from '../../workspace/hook-switches.js';
import { folderOf } from '../../workspace/paths.js';
import { readText } from '../../workspace/source-text.js';

const parsed = new Map<string, HookSwitches>();

function switchesIn(root: string, folder: string): HookSwitches {
  const file = folder === '' ? CONFIG_FILE : `${folder}/${CONFIG_FILE}`;
  const text = readText(root, file);
  if (text === undefined) return {};
  if (!parsed.has(text)) parsed.set(text, parseHookSwitches(file, text));
  return parsed.get(text) ?? {};
}

/** Throws `InputError` for a file that does not parse. Without a path it is the root's. */
export function isSwitchedOn(name: HookSwitch, root: string, path = ''): boolean {
  for (let folder = folderOf(path); ; folder = folderOf(folder)) {
    const value = switchesIn(root, folder)[name];
    if (value !== undefined) return value;
    if (folder === '') return readSettings(root).hooks?.[name] ?? HOOK_SWITCHES[name];
  }
}
