/** The entries of a YAML file, which may hold several documents. */
import { isCollection } from 'yaml';
import { flattened, linesOf, type Draft } from '../drafts.js';
import type { DocumentFacts } from '../format.js';
import { DIALECTS, showLevels } from './dialects.js';
import { KeyReader, keysBelow } from './keys.js';
import { parseYaml } from './parse.js';

export interface YamlDrafts extends Pick<DocumentFacts, 'dialect' | 'problem'> {
  readonly drafts: Draft[];
}

const PLAIN_LEVELS = 2;
const MAX_NAMED_LINES = 3;

/** `restore` puts back what the caller masked in the text, wherever it ends up in a name. */
export function draftsOfYaml(source: string, path: string, restore = (name: string): string => name): YamlDrafts {
  const { documents, text, errorLines } = parseYaml(source);
  const reader = new KeyReader(text, restore);
  const roots = documents.flatMap(({ contents }) => (isCollection(contents) ? reader.document(contents) : []));
  let dialect: string | undefined;
  const drafts = roots.flatMap((root, at) => {
    const keys = keysBelow(root);
    for (const { entry } of keys) entry.isDetail = true;
    const known = DIALECTS.find((each) => each.matches(root, path));
    if (known) known.describe(root, reader);
    else showLevels(root, PLAIN_LEVELS);
    dialect ??= known?.name;
    if (root.entry.name === '' && roots.length === 1) return root.entry.children;
    root.entry.name ||= `document-${at + 1}`;
    for (const { entry } of [root, ...keys]) entry.name = restore(entry.name);
    return root.entry;
  });
  const lines =
    errorLines.slice(0, MAX_NAMED_LINES).join(', ') + (errorLines.length > MAX_NAMED_LINES ? ' and more' : '');
  return { drafts, dialect, problem: lines === '' ? undefined : `syntax errors at line ${lines}` };
}

export function readYaml(text: string, path: string): DocumentFacts {
  const { drafts, ...rest } = draftsOfYaml(text, path);
  return { entries: flattened(drafts), lineCount: linesOf(text).length, ...rest };
}
