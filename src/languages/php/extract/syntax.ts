/** Small questions about PHP's syntax trees. */
import type { SyntaxNode } from '../../common/syntax-node.js';
import type { Context } from './context.js';

export function isClassName({ type }: SyntaxNode): boolean {
  return type === 'name' || type === 'qualified_name' || type === 'relative_name' || type === 'relative_scope';
}

/** Without its namespace, or its dollar sign. */
export function lastNameIn(node: SyntaxNode): SyntaxNode {
  const last = node.children.at(-1);
  return last ? lastNameIn(last) : node;
}

/** The text of a string without interpolation. */
export function stringIn(cx: Context, node: SyntaxNode | undefined): string | undefined {
  const isPlain =
    (node?.type === 'string' || node?.type === 'encapsed_string') &&
    node.children.every(({ type }) => type === 'string_content' || type === 'escape_sequence');
  return isPlain ? cx.text.slice(node.start + 1, node.end - 1).replace(/\\(['"\\])/g, '$1') : undefined;
}
