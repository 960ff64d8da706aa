/**
 * Ranks chunks by words and meaning together.
 *
 * Invariant: no signal is scaled up to the best chunk's, so a query that matches little gets few points, and
 * points compare across repositories.
 */
import type { Closeness, Place, Query } from './closeness.js';
import type { ChunkCorpus, ChunkedFile, Role } from './corpus.js';
import type { WordScores } from './word-scores.js';

export const MODES = ['fused', 'lexical', 'vector'] as const;
export type Mode = (typeof MODES)[number];

interface Weights {
  /** Puts the score of a fair match at about 0.7. */
  readonly base: number;
  readonly words: number;
  readonly fileWords: number;
  readonly pathWords: number;
  readonly meaning: number;
}

/** Chosen on the commits' tasks and the tuning questions of `npm run bench:retrieval`. */
const WEIGHTS: Readonly<Record<Mode, Weights>> = {
  fused: { base: -4, words: 4, fileWords: 3, pathWords: 2, meaning: 1 },
  lexical: { base: -2, words: 5, fileWords: 2, pathWords: 2, meaning: 0 },
  vector: { base: -4.5, words: 0, fileWords: 0, pathWords: 0, meaning: 1.5 },
};

export interface Hit {
  readonly file: ChunkedFile;
  readonly position: number;
  readonly points: number;
  /** From 0 to 1, rising with the points. */
  readonly score: number;
}

export interface Evidence {
  readonly words: WordScores | undefined;
  readonly meaning: Closeness | undefined;
}

const MIN_CANDIDATES = 200;
const CANDIDATES_A_HIT = 5;
// Tests and documents spell out in words what code only does, and would come first for most questions.
const ROLE_POINTS: Readonly<Record<Role, number>> = { code: 0, aside: -3, prose: -3, test: -3.5 };
// One long file would otherwise fill the answer.
const POINTS_A_REPEAT = 0.5;
const MAX_COUNTED_REPEATS = 4;
// The best chunk usually has this share of a query that is in the code's own words. With less, words are mostly noise.
const USUAL_SHARE = 0.55;
const MAX_TRUST = 1.3;
// In deviations, for a chunk without a vector when none that has the query's words has one either.
const PRESUMED_CLOSENESS = 2;
const ASKED_FOR: readonly (readonly [Role, RegExp])[] = [
  [
    'test',
    /\b(?:tests?|specs?) (?:for|of|that|which|covering)\b|\btested\b|^(?:find |the |unit )*tests?\b|\btests?\W*$/i,
  ],
  ['prose', /\b(?:docs|documentation|documented|readme|tutorial|changelog)\b/i],
];

function rolePointsFor({ text, isCode }: Query): Readonly<Record<Role, number>> {
  if (isCode) return { code: 0, aside: 0, test: 0, prose: ROLE_POINTS.prose };
  const title = text.trim().split('\n', 1)[0] ?? '';
  const asked = ASKED_FOR.filter(([, pattern]) => pattern.test(title)).map(([role]) => [role, 1]);
  return { ...ROLE_POINTS, ...(Object.fromEntries(asked) as Partial<Record<Role, number>>) };
}

function wordLeaders(
  { files, starts }: ChunkCorpus,
  words: WordScores,
  pointsOf: (file: ChunkedFile) => number | undefined,
  count: number,
): Place[] {
  const weights = WEIGHTS.lexical;
  let leaders: (Place & { readonly points: number })[] = [];
  let least = -Infinity;
  const trim = (): void => {
    leaders = leaders.sort((a, b) => b.points - a.points).slice(0, count);
    if (leaders.length === count) least = leaders.at(-1)?.points ?? least;
  };
  files.forEach((each, file) => {
    const [inFile, inPath] = [words.files[file] as number, words.paths[file] as number];
    const own = inFile + inPath > 0 ? pointsOf(each) : undefined;
    if (own === undefined) return;
    const shared = own + weights.fileWords * inFile + weights.pathWords * inPath;
    for (let position = 0; position < each.table.count; position++) {
      const inChunk = words.chunks[(starts[file] as number) + position] as number;
      const points = shared + weights.words * inChunk;
      // A file that only its name matches is stood for by its first chunk.
      const matches = inChunk > 0 || (position === 0 && inFile === 0);
      if (matches && points > least && leaders.push({ file, position, points }) >= 2 * count) trim();
    }
  });
  trim();
  return leaders;
}

function withRepeatsLowered(sorted: readonly Omit<Hit, 'score'>[]): Hit[] {
  const repeats = new Map<ChunkedFile, number>();
  const hits = sorted.map(({ file, position, points: own }) => {
    const before = repeats.get(file) ?? 0;
    repeats.set(file, before + 1);
    const points = own - POINTS_A_REPEAT * Math.min(before, MAX_COUNTED_REPEATS);
    return { file, position, points, score: 1 / (1 + Math.exp(-points / 2)) };
  });
  return hits.sort((a, b) => b.points - a.points);
}

/** The best first, and several times `count` of them if there are so many. */
export async function rankChunks(
  corpus: ChunkCorpus,
  query: Query,
  { words, meaning }: Evidence,
  { count, pathPart }: { readonly count: number; readonly pathPart: string | undefined },
): Promise<Hit[]> {
  const { files, starts } = corpus;
  const weights = WEIGHTS[meaning ? (words ? 'fused' : 'vector') : 'lexical'];
  const rolePoints = rolePointsFor(query);
  const wanted = Math.max(MIN_CANDIDATES, count * CANDIDATES_A_HIT);
  const numberOf = ({ file, position }: Place): number => (starts[file] as number) + position;
  const pointsOf = ({ info, role }: ChunkedFile): number | undefined =>
    pathPart === undefined || info.path.includes(pathPart) ? rolePoints[role] : undefined;

  const byWords = words ? wordLeaders(corpus, words, pointsOf, wanted) : [];
  const [nearest = [], others = []] = meaning
    ? await Promise.all([meaning.nearest(wanted, pathPart), meaning.of(byWords)])
    : [];
  const closeness = new Map([...others, ...nearest].map((each) => [numberOf(each), each.closeness]));
  // A chunk that has no vector yet is taken to be as close as the better of those that have the query's words.
  const presumed = others.map((each) => each.closeness).sort((a, b) => b - a)[others.length >> 2] ?? PRESUMED_CLOSENESS;
  const bestShare = Math.max(0, ...byWords.map((place) => words?.chunks[numberOf(place)] ?? 0));
  const trust = meaning ? Math.min(bestShare / USUAL_SHARE, MAX_TRUST) : 1;

  const candidates = new Map([...byWords, ...nearest].map((each): [number, Place] => [numberOf(each), each]));
  const hits = [...candidates].map(([number, { file, position }]) => {
    const forWords = words
      ? weights.words * (words.chunks[number] ?? 0) +
        weights.fileWords * (words.files[file] ?? 0) +
        weights.pathWords * (words.paths[file] ?? 0)
      : 0;
    const own = files[file] as ChunkedFile;
    const points =
      weights.base + rolePoints[own.role] + trust * forWords + weights.meaning * (closeness.get(number) ?? presumed);
    return { file: own, number, position, points };
  });
  return withRepeatsLowered(hits.sort((a, b) => b.points - a.points || a.number - b.number));
}
