/** Sorts functions into groups of copies. Only those that share a structure or a band are ever compared. */
import { groupedBy } from '../../facts/grouping.js';
import type { Pacer } from '../../indexer/progress.js';
import { areOfOneSize, encloses, likenessOf, type CloneKind } from './likeness.js';
import { BANDS } from './min-hash.js';
import type { Sketch } from './sketch.js';

export interface SketchGroup<Member extends Sketch> {
  readonly kind: CloneKind;
  /** That of the member least like `centre`. */
  readonly similarity: number;
  /** Every other member was verified against it, or is an exact copy of one that was. */
  readonly centre: Member;
  readonly members: readonly Member[];
  /** What merging would save. No line is counted in two groups. */
  readonly redundantLines: number;
}

/** Exact copies of its first, or one function alone. */
type Cluster<Member> = [Member, ...Member[]];

// An idiom can put thousands of functions under one key. Each is compared with this many, those nearest in size.
const MAX_COMPARED = 48;

export const linesOf = ({ startLine, endLine }: Pick<Sketch, 'startLine' | 'endLine'>): number =>
  endLine - startLine + 1;

function clustersOf<Member extends Sketch>(sketches: readonly Member[]): Cluster<Member>[] {
  return [...groupedBy(sketches, ({ structure }) => structure).values()].flatMap((sameShape) => {
    const clusters: Cluster<Member>[] = [];
    // Ordered by their words, true copies stand together however many share the shape.
    if (sameShape.length > MAX_COMPARED) sameShape.sort((a, b) => Buffer.compare(bytesOf(a.words), bytesOf(b.words)));
    for (const sketch of sameShape) {
      const home = clusters.slice(-MAX_COMPARED).find(([first]) => likenessOf(first, sketch));
      if (home) home.push(sketch);
      else clusters.push([sketch]);
    }
    return clusters;
  });
}

function bytesOf({ buffer, byteOffset, byteLength }: Uint16Array): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** For each function, its near copies and their similarity, by position. `sketches` ascend in size. */
async function nearCopiesAmong(sketches: readonly Sketch[], pacer: Pacer): Promise<Map<number, Map<number, number>>> {
  const copies = new Map<number, Map<number, number>>();
  const link = (from: number, to: number, similarity: number): void =>
    void copies.set(from, (copies.get(from) ?? new Map<number, number>()).set(to, similarity));
  // Each function points to the one before it that has the same key in a band.
  const latest = Array.from({ length: BANDS }, () => new Map<number, number>());
  const previous = new Int32Array(sketches.length * BANDS);
  const comparedWith = new Int32Array(sketches.length).fill(-1);
  for (const [at, sketch] of sketches.entries()) {
    for (let band = 0; band < BANDS; band++) {
      const [byKey, key] = [latest[band] as Map<number, number>, sketch.bands[band] as number];
      let other = (previous[at * BANDS + band] = byKey.get(key) ?? -1);
      byKey.set(key, at);
      for (let left = MAX_COMPARED; other >= 0 && left > 0; left--, other = previous[other * BANDS + band] as number) {
        if (comparedWith[other] === at) continue;
        comparedWith[other] = at;
        if (!areOfOneSize(sketch, sketches[other] as Sketch)) break;
        const likeness = likenessOf(sketch, sketches[other] as Sketch);
        if (likeness?.kind !== 'near') continue;
        link(at, other, likeness.similarity);
        link(other, at, likeness.similarity);
      }
    }
    if (pacer.isDue) await pacer.pause();
  }
  return copies;
}

interface Draft<Member extends Sketch> extends Omit<SketchGroup<Member>, 'redundantLines'> {
  /** The functions that merging would do away with. */
  readonly removable: readonly Member[];
}

/** Groups are stars, since a chain of copies of copies can end far from where it began. */
async function nearDrafts<Member extends Sketch>(all: Cluster<Member>[], pacer: Pacer): Promise<Draft<Member>[]> {
  const clusters = all.toSorted(([a], [b]) => a.shingles.length - b.shingles.length);
  const clusterAt = (at: number): Cluster<Member> => clusters[at] as Cluster<Member>;
  const copies = await nearCopiesAmong(
    clusters.map(([first]) => first),
    pacer,
  );
  const drafts: Draft<Member>[] = [];
  const placed = new Set<number>();
  for (const [centre, neighbours] of [...copies].sort(([a, ofA], [b, ofB]) => ofB.size - ofA.size || b - a)) {
    if (placed.has(centre)) continue;
    const unplaced = [...neighbours].filter(([at]) => !placed.has(at));
    // A wrapper is as like the centre as the function inside it is, which is the copy.
    const wraps = (outer: number): boolean =>
      unplaced.some(([inner]) => inner !== outer && encloses(clusterAt(outer)[0], clusterAt(inner)[0]));
    const unwrapped = unplaced.filter(([at]) => !wraps(at));
    const free = unwrapped.length > 0 ? unwrapped : unplaced;
    for (const [at] of unplaced) placed.add(at);
    // One whose copies are all in other groups is paired with the most similar.
    const joined = free.length > 0 ? free : [...neighbours].sort(([, a], [, b]) => b - a).slice(0, 1);
    const positions = [centre, ...joined.map(([at]) => at)];
    const firsts = positions.map((at) => clusterAt(at)[0]);
    for (const at of positions) placed.add(at);
    drafts.push({
      kind: 'near',
      similarity: joined.reduce((least, [, similarity]) => Math.min(least, similarity), 1),
      centre: clusterAt(centre)[0],
      members: positions.flatMap(clusterAt),
      removable: free.length > 0 ? firsts.sort((a, b) => linesOf(b) - linesOf(a)).slice(1) : firsts.slice(0, 1),
    });
  }
  return drafts;
}

/** Copies of a function hold copies of the functions inside it, which are no further finding. */
function withoutNested<Member extends Sketch>(drafts: readonly Draft<Member>[]): SketchGroup<Member>[] {
  const enclosedBy = (outers: readonly Member[]): ((inner: Member) => boolean) => {
    const byFile = groupedBy(outers, ({ file }) => file);
    return (inner) => byFile.get(inner.file)?.some((outer) => outer !== inner && encloses(outer, inner)) ?? false;
  };
  const isInCopy = enclosedBy(drafts.flatMap(({ members }) => members));
  const isCounted = enclosedBy(drafts.flatMap(({ removable }) => removable));
  return drafts
    .filter(({ members }) => !members.every(isInCopy))
    .map(({ removable, ...group }) => ({
      ...group,
      redundantLines: removable.reduce((sum, each) => sum + (isCounted(each) ? 0 : linesOf(each)), 0),
    }));
}

/** The most redundant lines first. */
export async function groupsAmong<Member extends Sketch>(
  sketches: readonly Member[],
  pacer: Pacer,
): Promise<SketchGroup<Member>[]> {
  const clusters = clustersOf(sketches);
  const exact = clusters
    .filter(({ length }) => length > 1)
    .map((members): Draft<Member> => {
      const [centre, ...removable] = members;
      return { kind: 'exact', similarity: 1, centre, members, removable };
    });
  const groups = withoutNested([...exact, ...(await nearDrafts(clusters, pacer))]);
  return groups.sort((a, b) => b.redundantLines - a.redundantLines);
}
