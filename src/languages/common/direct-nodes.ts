/** The one shape of node that the direct parsers make, and their way out. */

/** A `SyntaxNode` whose parent may still name its field. */
export interface Node {
  type: string;
  field: string;
  start: number;
  end: number;
  children: readonly Node[];
}

export const NO_CHILDREN: readonly Node[] = [];

export function node(type: string, start: number, end: number, children: readonly Node[]): Node {
  return { type, field: '', start, end, children };
}

export function inField(field: string, child: Node): Node {
  child.field = field;
  return child;
}

export function wrap(type: string, child: Node): Node {
  return node(type, child.start, child.end, [child]);
}

/** A parser's open children from `start` to `end`. Most nodes have few, and a literal is quicker than `slice`. */
export function childrenBetween(pending: readonly Node[], start: number, end: number): readonly Node[] {
  const count = end - start;
  if (count === 1) return [pending[start]!];
  if (count === 2) return [pending[start]!, pending[start + 1]!];
  return count > 2 ? pending.slice(start, end) : NO_CHILDREN;
}

/** Made once, since nobody reads its stack. */
export const GIVING_UP = new Error('The text needs the tolerant parser.');

export function giveUp(): never {
  throw GIVING_UP;
}
