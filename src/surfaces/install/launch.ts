/** What a client would run for an entry. */
import { homedir } from 'node:os';
import { resolve, sep } from 'node:path';
import type { Launch } from '../../toolchain/program.js';
import type { Client, Scope } from './client.js';
import { isTable, type Table } from './formats/format.js';
import { targetOf } from './formats/text-file.js';
import { thisInstallation } from './installation.js';
import { rootSourceOf } from './places.js';

/** The clients' spellings together: `${NAME}`, `${NAME:-default}`, `${env:NAME}` and `{env:NAME}`. */
function expanded(word: string, workspace: string): string {
  const known: NodeJS.ProcessEnv = { ...process.env, workspaceFolder: workspace, userHome: homedir() };
  return word.replace(
    /(?:\$\{(?:env:)?|\{env:)(\w+)(?::-([^}]*))?\}/g,
    (whole, name: string, fallback: string | undefined) => known[name] ?? fallback ?? whole,
  );
}

function variablesOf({ entries }: Client, entry: Table): [string, unknown][] {
  const variables = entry[entries.local.envKey ?? 'env'];
  return Object.entries(isTable(variables) ? variables : {});
}

/** `workspace` is the project that is open in the client. */
export function launchOf(
  client: Client,
  scope: Scope,
  entry: Table,
  words: readonly string[],
  workspace: string,
): Launch {
  const [command = '', ...args] = words.map((word) => expanded(word, workspace));
  const own = variablesOf(client, entry).map(([name, value]) => [name, expanded(String(value), workspace)] as const);
  const start = rootSourceOf(client, scope) === 'working-folder' ? workspace : homedir();
  const cwd = typeof entry.cwd === 'string' ? resolve(workspace, expanded(entry.cwd, workspace)) : start;
  return { command, args, cwd, env: { ...process.env, ...Object.fromEntries(own) } };
}

export function startsThisInstallation([command = '', script = '', word]: readonly string[]): boolean {
  const own = thisInstallation();
  // A hook's command has forward slashes on Windows too.
  const isSame = (written: string, path: string): boolean =>
    resolve(written) === written.replaceAll('/', sep) && targetOf(written) === targetOf(path);
  return word === 'mcp' && isSame(command, own.node) && isSame(script, own.script);
}

/** Whether running it can run nothing but this installation. A variable such as `NODE_OPTIONS` could. */
export function isHarmless(client: Client, entry: Table, words: readonly string[]): boolean {
  const isLiteral = words.slice(0, 2).every((word) => !word.includes('{'));
  return isLiteral && startsThisInstallation(words) && variablesOf(client, entry).length === 0;
}
