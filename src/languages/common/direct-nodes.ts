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

/** Made once, since nobody reads its stack. */
export const GIVING_UP = new Error('The text needs the tolerant parser.');

export function giveUp(): never {
  throw GIVING_UP;
}
