/**
 * What the user has chosen for all repositories: readable folders, models and endpoints.
 *
 * Invariant: only the user's settings folder and environment decide, never a repository's files. No error quotes a
 * value, which may hold a password.
 */
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { findNodeAtLocation, getNodeValue, parseTree, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { settingsFolder } from '../../storage/folders.js';
import { decodeText } from '../../workspace/decoding.js';
import { InputError } from '../../workspace/input-error.js';
import { pathWithin } from '../../workspace/paths.js';
import { realPathOf } from '../../workspace/repositories/git-folder.js';
import { errorCodeOf, isMissing } from '../../workspace/system-error.js';
import { DATABASE_URL, SETTINGS, type Settings } from './schema.js';

export type { LlmSetting, ModelSetting, Settings } from './schema.js';

export function settingsFile(): string {
  return join(settingsFolder(), 'settings.json');
}

/** Empty when there is no file. */
export function settingsText(): string {
  let text: string | undefined;
  try {
    // Reading a pipe would never end.
    if (statSync(settingsFile()).isFile()) text = decodeText(readFileSync(settingsFile()));
  } catch (error) {
    if (isMissing(error)) return '';
    throw new InputError(
      'bad_setting',
      `${settingsFile()} cannot be read (${errorCodeOf(error)}); check its permissions.`,
    );
  }
  if (text === undefined) throw new InputError('bad_setting', `${settingsFile()} is not a text file; move it aside.`);
  return text;
}

/** What is wrong with the text and on which line, or else its settings. */
export function parseSettings(text: string): Settings | { problem: string; line: number; isSyntax: boolean } {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const lineAt = (offset: number): number => text.slice(0, offset).split('\n').length;
  if (errors[0]) {
    const cause = printParseErrorCode(errors[0].error)
      .replace(/\B(?=[A-Z])/g, ' ')
      .toLowerCase();
    return { problem: `not valid JSON (${cause})`, line: lineAt(errors[0].offset), isSyntax: true };
  }
  const result = SETTINGS.safeParse(tree ? getNodeValue(tree) : {});
  if (result.success) return result.data;
  const { path = [], message = '' } = result.error.issues[0] ?? {};
  const keys = path.filter((key) => typeof key !== 'symbol');
  const node = tree && (findNodeAtLocation(tree, [...keys]) ?? findNodeAtLocation(tree, keys.slice(0, -1)));
  const subject = keys.length === 0 ? 'the settings' : `"${keys.join('.')}"`;
  return { problem: `${subject} must be ${message}`, line: lineAt(node?.offset ?? 0), isSyntax: keys.length === 0 };
}

function savedSettings(text: string): Settings {
  const parsed = parseSettings(text);
  if (!('problem' in parsed)) return parsed;
  throw new InputError('bad_setting', `${settingsFile()}:${parsed.line}: ${parsed.problem}; correct it there.`);
}

let latest: { readonly text: string; readonly settings: Settings } | undefined;

/** Read at every call, so that a running server follows a change. `root` is the workspace that they are wanted for. */
export function readSettings(root: string | undefined): Settings {
  const text = settingsText();
  const spellings = root === undefined || text === '' ? [] : [settingsFile(), realPathOf(settingsFile()) ?? ''];
  if (spellings.some((file) => file !== '' && pathWithin(root ?? '', file) !== undefined)) {
    const cause = `${settingsFile()} lies inside ${root}, whose files must not decide what is read or sent`;
    throw new InputError('bad_setting', `${cause}; set SEXTANT_CONFIG_DIR to another folder.`);
  }
  if (latest?.text !== text) latest = { text, settings: savedSettings(text) };
  const url = process.env.SEXTANT_DATABASE_URL;
  if (!url) return latest.settings;
  if (DATABASE_URL.safeParse(url).success) return { ...latest.settings, database_url: url };
  throw new InputError('bad_setting', 'SEXTANT_DATABASE_URL must be a postgres:// address; correct or unset it.');
}
