/** Nodes while they are built. All have one shape, that of the nodes copied from tree-sitter. */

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

/** A parent that spans just its child. */
export function wrap(type: string, child: Node): Node {
  return { type, field: '', start: child.start, end: child.end, children: [child] };
}
