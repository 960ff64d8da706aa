import type { AncestorOrder } from '../../facts/link-rules.js';

function withoutRepeats<T extends { readonly identity: object }>(ancestors: readonly T[]): T[] {
  const seen = new Set<object>();
  return ancestors.filter(({ identity }) => seen.size < seen.add(identity).size);
}

/** Each base and all its ancestors, before the next base. */
export const depthFirst: AncestorOrder = (baseOrders) => withoutRepeats(baseOrders.flat());

/** The nearest ancestors first. */
export const shallowestFirst: AncestorOrder = (baseOrders) =>
  withoutRepeats(baseOrders.flat().toSorted((a, b) => a.depth - b.depth));

/** C3: no ancestor comes before one of its descendants, and bases keep their order. */
export const c3Linearization: AncestorOrder = (baseOrders) => {
  if (baseOrders.length === 1) return baseOrders.flat();
  let lists = [...baseOrders, baseOrders.flatMap((order) => order.slice(0, 1))];
  const result = [];
  for (;;) {
    const remaining = lists.filter((list) => list.length > 0);
    const heads = remaining.flatMap((list) => list.slice(0, 1));
    const isInTail = (identity: object): boolean =>
      remaining.some((list) => list.some((entry, index) => index > 0 && entry.identity === identity));
    // A hierarchy without a consistent order fails at run time; taking the first head still gives an answer.
    const next = heads.find((head) => !isInTail(head.identity)) ?? heads[0];
    if (!next) return result;
    result.push(next);
    lists = remaining.map((list) => list.filter((entry) => entry.identity !== next.identity));
  }
};
