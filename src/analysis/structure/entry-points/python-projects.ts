/** The commands that Python projects install, their `__main__` modules, and their outermost packages. */
import { parse, TomlError } from 'smol-toml';
import { stringsOf, tableAt } from '../../../languages/common/manifest-values.js';
import { createResolver } from '../../../languages/python/modules/resolver.js';
import { baseNameOf, childOf, folderOf } from '../../../workspace/paths.js';
import type { EntryFinder, EntryPoint } from './entry-point.js';

type Command = readonly [name: string, target: string];

const SCRIPT_TABLES = [
  ['project', 'scripts'],
  ['project', 'gui-scripts'],
  ['tool', 'poetry', 'scripts'],
];
// A list in `setup.py`, or the lines that follow the key in `setup.cfg` and in a string of that form.
const SCRIPT_LIST =
  /(?:console|gui)_scripts(?:["']?\s*[:=]\s*[[(][^\])]*|\]?[ \t]*=?[ \t]*(?:\n[ \t]+[\w.-]+ *= *[\w.]+:.*)+)/g;
const COMMAND = /([\w.-]+) *= *([\w.]+:[\w.]+)/g;

/** Undefined for text that is not TOML. */
function commandsOfPyproject(text: string): Command[] | undefined {
  try {
    const document = parse(text);
    return SCRIPT_TABLES.flatMap((keys) => Object.entries(tableAt(document, ...keys))).flatMap(([name, target]) =>
      stringsOf(target).map((each): Command => [name, each]),
    );
  } catch (error) {
    if (error instanceof TomlError) return undefined;
    throw error;
  }
}

function commandsOfSetup(text: string): Command[] {
  return [...text.matchAll(SCRIPT_LIST)].flatMap(([list]) =>
    [...list.matchAll(COMMAND)].map(([, name = '', target = '']): Command => [name, target]),
  );
}

const READERS = { 'pyproject.toml': commandsOfPyproject, 'setup.cfg': commandsOfSetup, 'setup.py': commandsOfSetup };

export const pythonProjectEntries: EntryFinder = (host) => {
  const resolver = createResolver(host);
  const entries: EntryPoint[] = [];
  for (const [name, commandsOf] of Object.entries(READERS)) {
    for (const manifest of host.filesNamed(name)) {
      const commands = commandsOf(host.readText(manifest) ?? '');
      if (!commands) host.warn(`${manifest}: could not be parsed`);
      for (const [command, target] of commands ?? []) {
        const [module = '', functionName] = target.split(/[:[]/).map((part) => part.trim());
        const found = resolver.resolve(module, manifest, 'import');
        const path = typeof found === 'string' ? undefined : found.files[0];
        const isNamesake = command === module.split('.')[0];
        if (path !== undefined)
          entries.push({ path, kind: 'program', why: `command ${command}`, functionName, isNamesake });
      }
    }
  }
  for (const path of host.filesNamed('__main__.py')) entries.push({ path, kind: 'program', why: '__main__ module' });
  for (const path of host.filesNamed('__init__.py')) {
    const folder = folderOf(path);
    if (folder === '' || !host.hasFile(childOf(folderOf(folder), '__init__.py')))
      entries.push({ path, kind: 'library', why: `package ${baseNameOf(folder) || host.rootName}` });
  }
  return entries;
};
