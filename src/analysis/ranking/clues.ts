/** Finds in the repository what a task spells out. Each clue's strength is from 0 to 1, and is shared when in doubt. */
import { groupedBy } from '../../facts/grouping.js';
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { baseNameOf } from '../../workspace/paths.js';
import { fileAt, unitAt, type Corpus, type RankedFile } from './corpus.js';
import type { Mentions, PathMention } from './mentions.js';

export interface Clue {
  readonly kind: 'stack_frame' | 'named_path' | 'named_symbol' | 'message';
  readonly path: string;
  /** Undefined for a whole file. */
  readonly symbol: CodeSymbol | undefined;
  readonly line: number | undefined;
  readonly strength: number;
}

// A name or path that fits more places than this points at none.
const MAX_NAMESAKES = 4;
// Each frame further from the failure counts this share of the one before.
const FRAME_DECAY = 0.7;

const byBaseName = new WeakMap<Corpus, Map<string, RankedFile[]>>();

function sharedSegments(a: string, b: string): number {
  const [first, second] = [a.split('/').reverse(), b.split('/').reverse()];
  const differsAt = first.findIndex((segment, at) => segment !== second[at]);
  return differsAt < 0 ? first.length : differsAt;
}

function preferringMain<Item>(items: readonly Item[], isMain: (item: Item) => boolean): readonly Item[] {
  return items.some(isMain) ? items.filter(isMain) : items;
}

/** A path may come from another machine, an installed copy or a build, so it is matched by how it ends. */
function filesMeantBy(corpus: Corpus, { path }: PathMention): readonly RankedFile[] {
  const index = byBaseName.get(corpus) ?? groupedBy(corpus.files, ({ info }) => baseNameOf(info.path));
  byBaseName.set(corpus, index);
  const written = path.replace(/^(?:\.\.?\/)+/, '');
  const exact = fileAt(corpus, written);
  if (exact) return [exact];
  for (const spelling of new Set([written, written.replace(/\.([cm]?)js(x?)$/, '.$1ts$2')])) {
    const fits = (index.get(baseNameOf(spelling)) ?? []).map((file) => {
      const shared = sharedSegments(file.info.path, spelling);
      const whole = Math.min(...[file.info.path, spelling].map((each) => each.split('/').length));
      const isDependency = shared < 2 && /(?:node_modules|-packages|\/lib\/python[\d.]*|\/pkg\/mod)\//.test(spelling);
      return { file, shared: (shared >= 2 || shared === whole) && !isDependency ? shared : 0 };
    });
    const most = Math.max(...fits.map(({ shared }) => shared));
    if (most > 0)
      return preferringMain(
        fits.filter(({ shared }) => shared === most).map(({ file }) => file),
        corpus.counts,
      );
  }
  return [];
}

/** A report's line numbers may be of another version, so a frame's name is trusted before its line. */
function symbolAt(file: RankedFile, { name, line }: PathMention): Pick<Clue, 'symbol' | 'line'> {
  const around = line === undefined ? undefined : unitAt(file, line);
  const named = file.symbols().filter((symbol) => symbol.name === name);
  const distanceOf = ({ startLine, endLine }: CodeSymbol): number =>
    Math.max(startLine - (line ?? 0), (line ?? 0) - endLine, 0);
  const [nearest] = named.toSorted((a, b) => distanceOf(a) - distanceOf(b));
  if (nearest) return { symbol: nearest, line: distanceOf(nearest) === 0 ? line : undefined };
  return { symbol: around, line: around && line };
}

export function pathClues(corpus: Corpus, { paths }: Mentions): Clue[] {
  const clues: Clue[] = [];
  let frames = 0;
  for (const mention of paths) {
    const files = filesMeantBy(corpus, mention);
    if (files.length === 0 || files.length > MAX_NAMESAKES) continue;
    const { isFrame } = mention;
    const strength = (isFrame ? FRAME_DECAY ** frames++ : 1) / files.length ** 2;
    for (const file of files)
      clues.push({
        kind: isFrame ? 'stack_frame' : 'named_path',
        path: file.info.path,
        strength,
        ...symbolAt(file, mention),
      });
  }
  return clues;
}

/** A task that names an option or a stub is about the code that acts on it, more often than where it is declared. */
function standingOf(corpus: Corpus, symbol: CodeSymbol | undefined): number {
  const sideline = symbol && fileAt(corpus, symbol.file.path)?.sideline;
  if (!symbol || (sideline !== undefined && sideline !== 'test' && sideline !== 'test_support')) return 0.4;
  return symbol.kind === 'field' || symbol.kind === 'property' || symbol.startLine === symbol.endLine ? 0.65 : 1;
}

function symbolsMeantBy(
  snapshot: Snapshot,
  corpus: Corpus,
  text: string,
): { symbols: readonly CodeSymbol[]; certainty: number } {
  const parts = text.split('.');
  const name = parts.pop() ?? '';
  const isMain = ({ file, isTest }: CodeSymbol): boolean =>
    !isTest && corpus.counts(fileAt(corpus, file.path) as RankedFile);
  const named = snapshot
    .symbolsNamed(name)
    .filter(({ visibility, kind }) => visibility !== 'local' || kind === 'function');
  const qualifier = parts.at(-1);
  const qualified = named.filter(
    ({ container, file }) => qualifier !== undefined && `${file.path}.${container}`.split(/[./]/).includes(qualifier),
  );
  if (qualified.length > 0) {
    const symbols = preferringMain(qualified, isMain);
    return { symbols, certainty: standingOf(corpus, symbols[0]) };
  }
  // A plain word in backticks, or after a variable, is as likely a keyword, an option or a dependency's.
  const isDistinctive = /[a-z\d][A-Z]|_/.test(name) || (qualifier === undefined && /^[A-Z]/.test(name));
  const symbols = preferringMain(preferringMain(named, isMain), ({ kind }) => kind !== 'field');
  return { symbols, certainty: (isDistinctive ? 1 : 0.3) * standingOf(corpus, symbols[0]) };
}

export function symbolClues(snapshot: Snapshot, corpus: Corpus, { identifiers }: Mentions): Clue[] {
  const found = identifiers
    .map(({ text, isInTitle }) => ({ ...symbolsMeantBy(snapshot, corpus, text), isInTitle }))
    .map((each) => ({ ...each, fileCount: new Set(each.symbols.map(({ file }) => file)).size }))
    .filter(({ fileCount }) => fileCount > 0 && fileCount <= MAX_NAMESAKES);
  const inTitle = found.filter(({ isInTitle }) => isInTitle).length;
  return found.flatMap(({ symbols, certainty, isInTitle, fileCount }) => {
    // The more a task names, as in a pasted program, the less it is about any one of them.
    const strength = certainty / fileCount / (isInTitle ? Math.sqrt(inTitle) : 1 + found.length);
    return symbols.map((symbol): Clue => ({
      kind: 'named_symbol',
      path: symbol.file.path,
      symbol,
      line: undefined,
      strength,
    }));
  });
}
