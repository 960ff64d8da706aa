/** Okapi BM25: its two factors, and the counts that they work from. */

const SATURATION = 1.2;
const LENGTH_SHARE = 0.75;

export function rarityOf(holders: number, total: number): number {
  return Math.log(1 + (total - holders + 0.5) / (holders + 0.5));
}

/** `relativeLength` is the document's length over the mean. */
export function presenceOf(count: number, relativeLength: number): number {
  return (count * (SATURATION + 1)) / (count + SATURATION * (1 - LENGTH_SHARE + LENGTH_SHARE * relativeLength));
}

/** For each term: a document's position, then its count there, and so on. */
export type Holders = Map<number, number[]>;

/** Documents must be counted one after the other. */
export function countIn(holders: Holders, term: number, position: number): void {
  const pairs = holders.get(term);
  if (!pairs) holders.set(term, [position, 1]);
  else if (pairs[pairs.length - 2] === position) (pairs[pairs.length - 1] as number)++;
  else pairs.push(position, 1);
}
