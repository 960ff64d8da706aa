/** The files that a task's paths and stack frames mean. A path may be from another machine, a build or another project. */
import { groupedBy } from '../../facts/grouping.js';
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { baseNameOf } from '../../workspace/paths.js';
import { MAX_NAMESAKES, preferring, type Clue } from './clue.js';
import { fileAt, unitAt, type Corpus, type RankedFile } from './corpus.js';
import type { PathMention } from './mentions.js';

// Each frame further from the failure counts this share of the one before.
const FRAME_DECAY = 0.7;
const INSTALLED = /(?:node_modules|-packages|\/lib\/python[\d.]*|\/pkg\/mod)\//;

const byBaseName = new WeakMap<Corpus, Map<string, RankedFile[]>>();

interface Fit {
  readonly file: RankedFile;
  /** How many of the paths' last segments agree. */
  readonly shared: number;
  /** Whether the one path ends in the other. If not, it may be a like-named file of another project. */
  readonly isWhole: boolean;
}

function fitOf(file: RankedFile, written: string): Fit {
  const [own, other] = [file.info.path.split('/').reverse(), written.split('/').reverse()];
  const differsAt = own.findIndex((segment, at) => segment !== other[at]);
  const shared = differsAt < 0 ? own.length : differsAt;
  return {
    file,
    shared,
    isWhole: shared === Math.min(own.length, other.length) && (shared >= 2 || !INSTALLED.test(written)),
  };
}

/** Those whose paths end most like the written one. */
export function filesEndingLike(corpus: Corpus, path: string): readonly Fit[] {
  const index = byBaseName.get(corpus) ?? groupedBy(corpus.files, ({ info }) => baseNameOf(info.path));
  byBaseName.set(corpus, index);
  const written = path.replace(/^(?:\.\.?\/)+/, '');
  const exact = fileAt(corpus, written);
  if (exact) return [fitOf(exact, written)];
  for (const spelling of new Set([written, written.replace(/\.([cm]?)js(x?)$/, '.$1ts$2')])) {
    const fits = (index.get(baseNameOf(spelling)) ?? [])
      .map((file) => fitOf(file, spelling))
      .filter(({ shared, isWhole }) => shared >= 2 || isWhole);
    const most = fits.reduce((best, { shared }) => Math.max(best, shared), 0);
    if (most > 0)
      return preferring(
        fits.filter(({ shared }) => shared === most),
        ({ file }) => corpus.counts(file),
      );
  }
  return [];
}

function namesakesAmong(symbols: readonly CodeSymbol[], qualified: string): readonly CodeSymbol[] {
  const [name, holder] = qualified.split('.').reverse();
  return preferring(
    symbols.filter((symbol) => symbol.name === name),
    ({ container }) => container.split('.').at(-1) === holder,
  );
}

type Target = Omit<Clue, 'kind' | 'strength'>;

/** A report's line numbers may be of another version, so a frame's name is trusted before its line. */
function targetIn({ file, isWhole }: Fit, { name, line, isFrame }: PathMention): Target | undefined {
  const { path } = file.info;
  const distanceOf = ({ startLine, endLine }: CodeSymbol): number =>
    Math.max(startLine - (line ?? 0), (line ?? 0) - endLine, 0);
  const [nearest] =
    name === undefined ? [] : namesakesAmong(file.symbols(), name).toSorted((a, b) => distanceOf(a) - distanceOf(b));
  if (nearest) return { path, symbol: nearest, line: distanceOf(nearest) === 0 ? line : undefined };
  if (isFrame && !isWhole) return undefined;
  const isLineUsable =
    line !== undefined && (name === undefined || file.symbols().every(({ kind }) => kind === 'module'));
  const around = isLineUsable ? unitAt(file, line) : undefined;
  return { path, symbol: around, line: around && line };
}

/** A bundle has other files and the same functions. Only a name of several words is unlikely to be a dependency's. */
function targetsInBundle(snapshot: Snapshot, corpus: Corpus, { path, name }: PathMention): Target[] {
  const own = name?.split('.').at(-1);
  if (
    name === undefined ||
    own === undefined ||
    !/[a-z][A-Z]/.test(own) ||
    !/\.[cm]?js$/.test(path) ||
    path.startsWith('internal/')
  )
    return [];
  const isRunnable = ({ kind, file }: CodeSymbol): boolean =>
    (kind === 'function' || kind === 'method') && fileAt(corpus, file.path)?.sideline === undefined;
  return namesakesAmong(snapshot.symbolsNamed(own).filter(isRunnable), name).map((symbol) => ({
    path: symbol.file.path,
    symbol,
    line: undefined,
  }));
}

export function pathClues(snapshot: Snapshot, corpus: Corpus, paths: readonly PathMention[]): Clue[] {
  const clues: Clue[] = [];
  let frames = 0;
  for (const mention of paths) {
    const { isFrame } = mention;
    // A reporter's own `src/App.jsx` is not the example's that ends the same way.
    const fits = filesEndingLike(corpus, mention.path).filter(
      ({ file }) => file.sideline !== 'example' || mention.path.endsWith(file.info.path),
    );
    let targets = fits.flatMap((fit) => targetIn(fit, mention) ?? []);
    if (targets.length === 0 && isFrame) targets = targetsInBundle(snapshot, corpus, mention);
    if (targets.length === 0 || targets.length > MAX_NAMESAKES) continue;
    const strength = (isFrame ? FRAME_DECAY ** frames++ : 1) / targets.length ** 2;
    for (const target of targets) clues.push({ kind: isFrame ? 'stack_frame' : 'named_path', strength, ...target });
  }
  return clues;
}
