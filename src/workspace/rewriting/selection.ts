/** Writes `include` and `exclude` into a repository's own file. Invariant: its other keys and its comments stay. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isMap, isScalar, isSeq, parseDocument, YAMLMap, YAMLSeq, type Document } from 'yaml';
import { loadConfig } from '../configuration/load.js';
import { parseConfig } from '../configuration/parser.js';
import { CONFIG_FILE, DEFAULT_CONFIG, type FileSelection } from '../config.js';
import { decodeText } from '../decoding.js';
import { InputError } from '../input-error.js';
import { errorCodeOf } from '../system-error.js';
import { lineChangesOf } from './line-changes.js';
import { spliceLines } from './splice.js';
import { readUnlinked, writeAll } from './transaction.js';

/** A list that is left out stays as it is. */
export type SelectionChange = { readonly [Key in keyof FileSelection]?: FileSelection[Key] | undefined };

function setList(document: Document, key: string, patterns: readonly string[]): void {
  if (!isMap(document.contents)) document.contents = new YAMLMap();
  const saved = document.get(key);
  const list = isSeq(saved) ? saved : new YAMLSeq();
  // An entry that stays keeps its node, and with it its comment. So does the key of a list that is emptied.
  list.items = patterns.map(
    (pattern) => list.items.find((item) => isScalar(item) && item.value === pattern) ?? document.createNode(pattern),
  );
  document.set(key, list);
}

function create(root: string, text: string): void {
  try {
    writeFileSync(join(root, CONFIG_FILE), text, { flag: 'wx' });
  } catch (error) {
    const cause = errorCodeOf(error) === 'EEXIST' ? 'it is a link' : errorCodeOf(error);
    throw new InputError('write_failed', `${join(root, CONFIG_FILE)} cannot be written (${cause}); edit it yourself.`);
  }
}

/** Checks the change, and gives a function that makes it. That writes nothing if the patterns are the same. */
export async function prepareSelection(root: string, change: SelectionChange): Promise<() => void> {
  const before = readUnlinked(root, CONFIG_FILE);
  const saved = await loadConfig(root);
  const keys = (['include', 'exclude'] as const).filter(
    (key) => change[key] && change[key].join('\n') !== saved[key].join('\n'),
  );
  if (keys.length === 0) return () => {};
  const old = (before && decodeText(before)) ?? '';
  const document = parseDocument(old);
  for (const key of keys) setList(document, key, change[key] ?? []);
  const text = document.toString({ lineWidth: 0, flowCollectionPadding: false });
  try {
    parseConfig(CONFIG_FILE, text, DEFAULT_CONFIG);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // Its line is one of a text that nobody has seen.
    throw new InputError('invalid_argument', `Nothing was saved: ${error.message.replace(/^\S+: /, '')}`);
  }
  if (!before) return () => create(root, text);
  const after = spliceLines(CONFIG_FILE, before, lineChangesOf(old, [{ start: 0, end: old.length, text }]), text);
  return () => writeAll(root, [{ path: CONFIG_FILE, before, after }]);
}
