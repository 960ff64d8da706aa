/** A syntax tree as plain objects, so that an extractor never calls into WebAssembly while it walks. */
export interface SyntaxNode {
  /** The grammar's name for the node. `ERROR` marks text that did not parse. */
  readonly type: string;
  /** The field that holds this node in its parent, or an empty string. */
  readonly field: string;
  /** Offsets into the parsed string, in UTF-16 code units. */
  readonly start: number;
  readonly end: number;
  /** Named nodes, and the anonymous tokens that fill a field or that the grammar asked to keep. No comments. */
  readonly children: readonly SyntaxNode[];
}

export interface SyntaxTree {
  readonly root: SyntaxNode;
  /** In source order. */
  readonly comments: readonly SyntaxNode[];
  /** The offset of each error or missing token, in source order. */
  readonly errors: readonly number[];
}

export function fieldOf(node: SyntaxNode, field: string): SyntaxNode | undefined {
  for (const child of node.children) if (child.field === field) return child;
  return undefined;
}

export function fieldsOf(node: SyntaxNode, field: string): SyntaxNode[] {
  return node.children.filter((child) => child.field === field);
}

export function childOfType(node: SyntaxNode, type: string): SyntaxNode | undefined {
  for (const child of node.children) if (child.type === type) return child;
  return undefined;
}

/** A copy of a tree that was parsed from part of the file, with the offsets that it has there. */
export function shifted(node: SyntaxNode, by: number): SyntaxNode {
  return {
    ...node,
    start: node.start + by,
    end: node.end + by,
    children: node.children.map((child) => shifted(child, by)),
  };
}

export function operatorOf(node: SyntaxNode): string {
  return fieldOf(node, 'operator')?.type ?? '';
}
