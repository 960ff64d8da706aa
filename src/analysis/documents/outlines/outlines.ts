/** The outlines of text files. They are apart from the documents, so that neither waits for the other to be read. */
import type { Snapshot } from '../../../graph/snapshot.js';
import type { Digest, DigestKind } from '../../../indexer/derived/digests.js';
import type { Project } from '../../../indexer/derived/project.js';
import type { ProgressListener } from '../../../indexer/progress.js';
import { squeezed, wordsOf } from '../../../search/words.js';
import { createFileRules } from '../../../workspace/file-rules.js';
import { baseNameOf, comparePaths } from '../../../workspace/paths.js';
import { readSource } from '../../../workspace/source-text.js';
import type { DocumentFormat } from '../format.js';
import { formatOf } from '../formats.js';
import { fileOf, type DocumentEntry, type DocumentFile } from '../model.js';
import { isSearchedText, PLAIN_TEXT, TEXT_FORMATS, textFormatOf, withholdingIn } from './formats.js';

/** An entry, or else a whole file. */
export interface NameHit {
  readonly path: string;
  readonly entry: DocumentEntry | undefined;
  readonly isExact: boolean;
}

const encoded = (facts: unknown): Uint8Array => new TextEncoder().encode(JSON.stringify(facts));

/** One file of the workspace that is not source, read now. A string says why it is not read. */
export async function readOutline(
  project: Project,
  path: string,
): Promise<{ file: DocumentFile; text: string } | string> {
  const { config } = project.view();
  const format = textFormatOf(path) ?? formatOf(path);
  if (!format || !createFileRules(config).isIndexed(path)) return 'excluded';
  const source = readSource(project.root, path, config.maxFileBytes);
  if (!('text' in source)) return source.skipped;
  const { text, hash } = source;
  const read = await format.load();
  return withholdingIn(text, path) ?? { file: fileOf({ path, hash, bytes: encoded(read(text, path)) }, format), text };
}

async function loadKind(): Promise<DigestKind> {
  const readers = new Map(await Promise.all(TEXT_FORMATS.map(async (each) => [each, await each.load()] as const)));
  return {
    name: 'outlines',
    applies(path, file) {
      const format = file ? undefined : textFormatOf(path);
      return format === PLAIN_TEXT ? !baseNameOf(path).includes('.') : format !== undefined;
    },
    compute(text, path) {
      const withholding = withholdingIn(text, path);
      if (withholding) throw new Error(withholding);
      return encoded(readers.get(textFormatOf(path) as DocumentFormat)?.(text, path));
    },
  };
}

let kind: Promise<DigestKind> | undefined;
const decoded = new WeakMap<Digest, { readonly file: DocumentFile; readonly names: string }>();

/** The entries and files whose names have all the words of the query: whole names first, then the shorter. */
export async function findNames(
  project: Project,
  snapshot: Snapshot,
  query: string,
  report: ProgressListener,
): Promise<NameHit[]> {
  const [whole, words] = [squeezed(query), wordsOf(query)];
  if (words.length === 0) return [];
  const mayMatch = (lowerCase: string): boolean => words.every((word) => lowerCase.includes(word));
  const hits: (NameHit & { readonly length: number })[] = [];
  const offer = (path: string, entry: DocumentEntry | undefined, name: string, short: string): void => {
    const isExact = squeezed(name) === whole || squeezed(short) === whole;
    const own = isExact ? [] : wordsOf(name);
    if (isExact || words.every((word) => own.some((each) => each.startsWith(word))))
      hits.push({ path, entry, isExact, length: name.length });
  };

  const digests = await project.digests(await (kind ??= loadKind()), snapshot, report);
  for (const digest of digests.values()) {
    let known = decoded.get(digest);
    if (!known) {
      const file = fileOf(digest, textFormatOf(digest.path) as DocumentFormat);
      decoded.set(digest, (known = { file, names: file.entries.map(({ key }) => key.toLowerCase()).join('\n') }));
    }
    if (!mayMatch(known.names)) continue;
    for (const entry of known.file.entries) {
      const name = entry.isDetail && words.length > 1 ? entry.key : entry.name;
      if (mayMatch(name.toLowerCase())) offer(digest.path, entry, name, entry.name.replace(/^\w+\./, ''));
    }
  }
  const { entries, config } = project.view();
  const rules = createFileRules(config);
  for (const [path, { info, skipped }] of entries) {
    const name = query.includes('/') ? path : baseNameOf(path);
    if (info || skipped || !mayMatch(name.toLowerCase()) || digests.get(path)?.problem !== undefined) continue;
    if (isSearchedText(path) && rules.isIndexed(path)) offer(path, undefined, name, name.replace(/(?<=.)\.\w+$/, ''));
  }
  return hits.sort(
    (a, b) => Number(b.isExact) - Number(a.isExact) || a.length - b.length || comparePaths(a.path, b.path),
  );
}
