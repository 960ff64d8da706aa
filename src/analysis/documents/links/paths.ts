/** From a link or a written path to a file of the workspace, or to a section of it. */
import { posix } from 'node:path';
import { groupedBy } from '../../../facts/grouping.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { baseNameOf, folderOf, foldersAbove } from '../../../workspace/paths.js';
import { entryWithKey, type DocumentFile, type Resolved, type Site, type Target } from '../model.js';

// A site generator's links leave out the extension, and a local action is named by its folder.
const ENDINGS = ['', '.md', '.mdx', '/index.md', '/README.md', '/action.yml', '/action.yaml'];

export function joined(folder: string, path: string): string {
  return posix.join(folder || '.', path).replace(/^\.\/?$|\/$/, '');
}

function lettersOf(anchor: string): string {
  return anchor.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

export class PathLinks {
  #sourcesByName: Map<string, string[]> | undefined;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly documents: ReadonlyMap<string, DocumentFile>,
  ) {}

  resolve({ entry: { file }, mention: { kind, name } }: Site): Resolved[] {
    const [path = '', fragment = ''] = name.split('#');
    const above = foldersAbove(file.path);
    // A link that starts with `/` starts at the root of the repository or of a site in it.
    const bases = kind === 'link' ? (path.startsWith('/') ? above.toReversed() : above.slice(0, 1)) : above;
    const stem = path.replace(/\.html$/, '');
    const places =
      path === ''
        ? [file.path]
        : bases.flatMap((base) => ENDINGS.map((end) => joined(base, joined('', stem) + end).replace(/^\//, '')));
    for (const place of places) {
      const target = this.#targetAt(place, fragment);
      // A bare file name far from the document is as likely to be one in the reader's own project.
      if (target) return [{ target, isGuess: kind === 'path' && !path.includes('/') && folderOf(place) !== above[0] }];
    }
    return kind === 'path' ? this.#byEnding(path) : [];
  }

  #targetAt(path: string, fragment: string): Target | undefined {
    const [symbol] = this.snapshot.symbolsIn(path);
    if (symbol) return { symbol: this.snapshot.symbolWithId(`${path}#${fragment}`) ?? symbol };
    const document = this.documents.get(path);
    if (!document) return undefined;
    // Site generators differ from GitHub in what they make of punctuation.
    const letters = lettersOf(fragment);
    const entry =
      entryWithKey(document, fragment) ??
      (letters ? document.entries.find(({ key }) => lettersOf(key) === letters) : undefined);
    return entry ? { entry } : { path };
  }

  /** Docs often write a path from the source folder. */
  #byEnding(path: string): Resolved[] {
    if (!path.includes('/')) return [];
    this.#sourcesByName ??= groupedBy(
      this.snapshot.files.all().flatMap(({ info }) => (info.isTest || info.isVendored ? [] : info.path)),
      baseNameOf,
    );
    const [only, rival] = (this.#sourcesByName.get(baseNameOf(path)) ?? []).filter((each) => each.endsWith(`/${path}`));
    const target = only === undefined || rival !== undefined ? undefined : this.#targetAt(only, '');
    return target ? [{ target, isGuess: true }] : [];
  }
}
