/** Reads a client's file of servers. */
import { existsSync } from 'node:fs';
import type { Client, SettingsFiles } from './client.js';
import { SERVER_NAME } from './entry.js';
import { valueAt, type KeyPath } from './formats/format.js';
import { beyondDialect } from './formats/jsonc.js';
import { readTextFile, type TextFile } from './formats/text-file.js';
import type { Machine } from './machine.js';
import { pathsOf, type Owner } from './places.js';
import { faultOf } from './report.js';

export function entryPathOf({ files }: Client): KeyPath {
  return [...files.servers.key, SERVER_NAME];
}

export function entryIn(client: Client, text: string, path = entryPathOf(client)): unknown {
  return valueAt(client.files.servers.format.parse(text), path);
}

/** Whether the file has an entry by Sextant's name. That is unknown if it is broken, unless it never spells the name. */
export function presenceOf(client: Client, path: string, key = entryPathOf(client)): 'there' | 'absent' | 'unknown' {
  let text: string | undefined;
  try {
    text = readTextFile(path).text;
    return entryIn(client, text, key) === undefined ? 'absent' : 'there';
  } catch (error) {
    faultOf(error);
    return text?.includes(SERVER_NAME) === false ? 'absent' : 'unknown';
  }
}

export function filesWithEntry(client: Client, owner: Owner, machine: Machine): string[] {
  return pathsOf(client, client.files.servers, owner, machine).filter((path) => presenceOf(client, path) !== 'absent');
}

/** Where the entry is, or else where it belongs. None if the client has no file at that scope. */
export function filesForEntry(client: Client, owner: Owner, machine: Machine): readonly string[] {
  const paths = pathsOf(client, client.files.servers, owner, machine);
  const choices = [filesWithEntry(client, owner, machine), paths.filter((path) => existsSync(path)).slice(0, 1)];
  return choices.find((choice) => choice.length > 0) ?? paths.slice(0, 1);
}

/** What a file that Sextant can read has, and the client cannot, as the rest of a sentence. */
export function unreadableBy(
  client: Client,
  { text, encoding, hasMark }: TextFile,
  { dialect }: Pick<SettingsFiles, 'dialect'> = client.files.servers,
): string | undefined {
  let form = dialect && beyondDialect(text, dialect);
  if (hasMark && dialect?.byteOrderMark === false) form ??= 'a byte order mark';
  if (encoding !== 'utf8') return `is saved as UTF-16, and ${client.title} reads UTF-8`;
  return form && `has ${form}, which ${client.title} does not read`;
}
