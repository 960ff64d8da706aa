/** The include folders that `compile_commands.json` gives each file. */
import { posix } from 'node:path';
import type { ModuleHost } from '../../facts/modules.js';
import { baseNameOf, folderOf } from '../../workspace/paths.js';
import { jsonIn } from '../../workspace/strings/json.js';
import { childPath, foldersUp, isOutsideRoot } from '../common/module-paths.js';

type Database = ReadonlyMap<string, readonly string[]>;

const PLACES = ['compile_commands.json', 'build/compile_commands.json'];
const WORD = /(?:\\.|"[^"]*"|'[^']*'|[^\s"'\\])+/g;
const INCLUDE_FLAG = /^(?:-I|\/I|-isystem|-iquote)(.*)$/;

interface Command {
  readonly file: string;
  readonly folders: readonly string[];
}

function commandOf(entry: unknown): Command | undefined {
  const { directory, file, command, arguments: listed } = (entry ?? {}) as Record<string, unknown>;
  if (typeof directory !== 'string' || typeof file !== 'string') return undefined;
  const words = Array.isArray(listed)
    ? listed.map(String)
    : ((typeof command === 'string' ? command : '').match(WORD) ?? []).map((word) => word.replace(/["']|\\(?= )/g, ''));
  const whole = (path: string): string =>
    posix.normalize((/^(?:[a-z]:)?[\\/]/i.test(path) ? path : `${directory}/${path}`).replaceAll('\\', '/'));
  const folders = words.flatMap((word, at) => {
    const attached = INCLUDE_FLAG.exec(word)?.[1];
    return attached === undefined ? [] : whole(attached || (words[at + 1] ?? ''));
  });
  return { file: whole(file), folders };
}

/** Its paths are those of the machine that wrote it, so the root is where its files turn out to be the repository's. */
function rootOf(host: ModuleHost, commands: readonly Command[]): string | undefined {
  for (const { file } of commands) {
    const own = host.filesNamed(baseNameOf(file)).filter((path) => `/${file}`.endsWith(`/${path}`));
    if (own.length > 0) return file.slice(0, -Math.max(...own.map(({ length }) => length)));
  }
  return undefined;
}

function readDatabase(host: ModuleHost, path: string): Database | undefined {
  const text = host.readText(path);
  if (text === undefined) return undefined;
  const entries = jsonIn(text);
  if (!Array.isArray(entries)) {
    host.warn(`${path} is not a JSON list of commands, so includes are matched by their paths alone.`);
    return undefined;
  }
  const commands = entries.flatMap((entry) => commandOf(entry) ?? []);
  const root = rootOf(host, commands);
  if (root === undefined) return undefined;
  const fromRoot = (whole: string): string => posix.relative(`/${root}`, `/${whole}`);
  const database = new Map<string, readonly string[]>();
  for (const { file, folders } of commands) {
    const own = folders.map(fromRoot).filter((folder) => !isOutsideRoot(folder));
    database.set(fromRoot(file), own);
    // A header has no command, and takes that of a file in its folder.
    if (!database.has(folderOf(fromRoot(file)))) database.set(folderOf(fromRoot(file)), own);
  }
  return database;
}

export function includeFoldersFrom(host: ModuleHost): (path: string) => readonly string[] {
  const databaseAt = host.memoize((path) => readDatabase(host, path));
  return host.memoize((path) => {
    for (const folder of foldersUp(folderOf(path))) {
      for (const place of PLACES) {
        const database = databaseAt(childPath(folder, place));
        const folders = database?.get(path) ?? database?.get(folderOf(path));
        if (folders) return folders;
      }
    }
    return [];
  });
}
