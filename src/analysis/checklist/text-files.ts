/** Which files can hold a name. Only those are read, so a search costs what the name's frequency does. */
import { hashText } from '../../facts/hash.js';
import { positionIn } from '../../graph/postings.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { DigestKind } from '../../indexer/derived/digests.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { termsIn, wordsIn } from '../../search/terms.js';
import { corpusOf } from '../ranking/corpus.js';

export type TextKind = 'source' | 'template' | 'configuration' | 'prose';

export interface TextFile {
  readonly path: string;
  readonly hash: string;
  readonly kind: TextKind;
}

const KINDS: readonly (readonly [TextKind, RegExp])[] = [
  [
    'template',
    /\.(?:html?|tmpl|tpl|gotmpl|gohtml|jinja2?|j2|njk|hbs|ejs|mustache|liquid|pug|vue|svelte|astro|mdx|py-tpl)$/i,
  ],
  ['prose', /\.(?:md|markdown|rst|adoc|txt)$/i],
  [
    'configuration',
    /\.(?:ya?ml|toml|json[c5]?|ini|cfg|conf|xml|properties|tf|sh|bash|mk|service|s)$|(?:^|\/)(?:Dockerfile|Makefile|Procfile|Justfile)[^/]*$/i,
  ],
];
// Nobody edits these by hand, or their words are data.
const NOT_WRITTEN = /(?:[.-]lock|shrinkwrap)\.\w+$|(?:^|\/)(?:testdata|vendor|node_modules|__snapshots__)\//;

function kindOf(path: string): TextKind | undefined {
  return NOT_WRITTEN.test(path) ? undefined : KINDS.find(([, pattern]) => pattern.test(path))?.[0];
}

/** The sorted hashes of a file's words. */
const WORDS: DigestKind = {
  name: 'words',
  applies: (path, file) => !file && kindOf(path) !== undefined,
  compute: (text) => new Uint8Array(Int32Array.from(new Set(wordsIn(text)), (word) => hashText(word)).sort().buffer),
};

/** The files that may hold a name. A few of them will not. */
export type FileFinder = (name: string) => TextFile[];

/** The first call in a worktree reads every file. */
export async function fileFinderOf(
  project: Project,
  snapshot: Snapshot,
  report: ProgressListener,
): Promise<FileFinder> {
  const corpus = await corpusOf(project, snapshot, report);
  const others = await project.digests(WORDS, snapshot, report);
  return (name) => {
    const [terms, words] = [termsIn(name), wordsIn(name).map((word) => hashText(word))];
    const found = corpus.files
      .filter((file) => snapshot.files.get(file.info.path) && terms.every((term) => file.terms.countOf(term) > 0))
      .map(({ info: { path, hash } }): TextFile => ({ path, hash, kind: 'source' }));
    for (const { path, hash, bytes, problem } of others.values()) {
      const kind = problem === undefined ? kindOf(path) : undefined;
      if (!kind) continue;
      const keys = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
      if (words.every((word) => positionIn(keys, word) >= 0)) found.push({ path, hash, kind });
    }
    return found;
  };
}
