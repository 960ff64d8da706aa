/** The places in documents and templates that a change reaches. */
import type { CodeSymbol } from '../../graph/model.js';
import type { DocumentEntry, DocumentFile, Documents, Site, Use } from '../documents/documents.js';
import { withoutSecrets } from '../documents/secrets.js';
import type { Checklist, Item } from './model.js';

const REACHES = { whole: 'reads the mapping that holds it', part: 'reads a key inside it' } as const;

function itemsOf(documents: Documents, uses: readonly (Site & Partial<Use>)[]): Item[] {
  const texts = new Map<DocumentFile, readonly string[]>();
  return uses.map(({ entry: { file, name }, mention, isGuess, reach }) => {
    if (!texts.has(file)) texts.set(file, documents.linesOf(file));
    const text = withoutSecrets(texts.get(file)?.[mention.line - 1] ?? '');
    const marks = [...(isGuess ? ['guess'] : []), ...(reach ? [REACHES[reach]] : [])];
    const column = Math.max(text.indexOf(mention.name), 0) + 1;
    return { path: file.path, line: mention.line, column, text, marks, entry: file.isProse ? name : undefined };
  });
}

/** The sections and configuration entries that mention a symbol or name a file. */
export function mentionItemsOf(documents: Documents, symbol: CodeSymbol): Checklist {
  const uses = documents.entriesMentioning(symbol);
  return {
    docs: itemsOf(
      documents,
      uses.filter(({ entry }) => entry.file.isProse),
    ),
    strings: itemsOf(
      documents,
      uses.filter(({ entry }) => !entry.file.isProse),
    ),
  };
}

/** `image.tag` for `.Values.image.tag`. */
export function templateNameOf(written: string): string {
  return written.replace(/^\$?\.?Values\./, '');
}

/** The named templates and chart values with this name. Of one chart's values files, the first that sets it. */
export function templateEntriesNamed(documents: Documents, written: string): DocumentEntry[] {
  const name = templateNameOf(written);
  const found = documents.files
    .filter(({ isProse }) => !isProse)
    .flatMap(({ entries }) =>
      entries.filter((entry) => (entry.kind === 'value' ? entry.key : entry.name) === name && documents.hasUses(entry)),
    );
  const folderOf = ({ file: { path } }: DocumentEntry): string => path.slice(0, path.lastIndexOf('/') + 1);
  const isOverride = (entry: DocumentEntry): boolean =>
    entry.kind === 'value' &&
    !entry.file.path.endsWith('values.yaml') &&
    found.some((other) => other.file.path === `${folderOf(entry)}values.yaml`);
  return found.filter((entry) => !isOverride(entry));
}

/** Includes and value reads of a name that nothing defines, as halfway through its rename. */
export function danglingItemsOf(documents: Documents, written: string): Item[] {
  const name = templateNameOf(written);
  const sites = documents.files.flatMap(({ entries, isProse }) =>
    (isProse ? [] : entries).flatMap((entry) =>
      entry.mentions
        .filter(
          (mention) =>
            (mention.kind === 'include' && mention.name === name) ||
            (mention.kind === 'value' && `${mention.name}.`.startsWith(`${name}.`)),
        )
        .map((mention) => ({ entry, mention })),
    ),
  );
  return itemsOf(documents, sites);
}

/** The uses of a named template or a value, and the other files that set the value. */
export function entryItemsOf(documents: Documents, entry: DocumentEntry): Checklist {
  const uses = documents.usesOf(entry);
  const resolved = uses.filter(({ reach }) => reach === undefined).flatMap((use) => documents.resolve(use));
  const folder = entry.file.path.slice(0, entry.file.path.lastIndexOf('/') + 1);
  const beside = documents.files
    .filter(
      ({ path, dialect }) =>
        entry.kind === 'value' &&
        dialect === 'helm-values' &&
        path.startsWith(folder) &&
        !path.includes('/', folder.length),
    )
    .flatMap(({ entries }) => entries.filter(({ key }) => key === entry.key));
  const others = new Set([...beside, ...resolved.flatMap(({ target }) => ('entry' in target ? target.entry : []))]);
  others.delete(entry);
  return {
    // A value may be a secret, so only its key is shown.
    declarations: Array.from(others, ({ file, startLine, key }) => ({
      path: file.path,
      line: startLine,
      column: 1,
      text: key,
    })),
    templates: itemsOf(documents, uses),
  };
}
