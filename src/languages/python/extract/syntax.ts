/** Questions about the shape of a node. */
import { builtin } from '../../common/build.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import type { Context } from './context.js';

export const STRING = builtin('str');
/** A number, truth value or bytes. The prelude does not describe these, which makes them external. */
export const BASIC = builtin('__basic');
export const INTEGER = builtin('int');

/** `a.b.c` as its parts, or undefined for anything else. */
export function dottedPath(cx: Context, node: SyntaxNode | undefined): string[] | undefined {
  if (node?.type === 'identifier') return [cx.textOf(node)];
  if (node?.type === 'named_expression') return dottedPath(cx, node.children[0]);
  const [object, attribute] = node?.type === 'attribute' ? node.children : [];
  const path = attribute && dottedPath(cx, object);
  return path && attribute && [...path, cx.textOf(attribute)];
}

/** The name that an expression ends in, through a call or subscript: `Optional` for `typing.Optional[int]`. */
export function lastNameOf(cx: Context, node: SyntaxNode | undefined): string {
  switch (node?.type) {
    case 'identifier':
      return cx.textOf(node);
    case 'attribute':
    case 'member_type':
      return lastNameOf(cx, node.children[1]);
    case 'call':
    case 'subscript':
    case 'generic_type':
    case 'type':
    case 'decorator':
      return lastNameOf(cx, node.children[0]);
    default:
      return '';
  }
}

/** The text of a string without interpolations. */
export function stringValue(cx: Context, node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== 'string' || node.children.length > 3) return undefined;
  const content = node.children[1];
  return content?.type === 'string_content' ? cx.textOf(content) : content?.type === 'string_end' ? '' : undefined;
}

export function argumentsOf(call: SyntaxNode): readonly SyntaxNode[] {
  const list = fieldOf(call, 'arguments');
  return list?.type === 'argument_list' ? list.children : list ? [list] : [];
}
