/**
 * Syntax alone cannot tell `f[T](x)` from `handlers[i](x)`. Such text is first read as a value, and turned into a type
 * here where tree-sitter would choose one, so that a file's facts do not depend on which parser read it.
 */
import { giveUp, node, wrap, type Node } from '../../common/direct-nodes.js';
import type { Parser } from './parser.js';
import { genericType, qualifiedType } from './types.js';

// The evidence that an expression is a type, summed over its parts. The weights reproduce tree-sitter's choices.
const IMPOSSIBLE = -1_000_000;
const CERTAIN = 1000;
const PLAIN_NAME = -1;
const QUALIFIED_NAME = 0;
const SUBSCRIPT = 2;

// No real type is written with more operators and brackets around one name. The limit bounds the recursion.
const MAX_DEPTH = 50;

export function isAllocator(p: Parser, name: Node): boolean {
  const length = name.end - name.start;
  if (length > 4 || name.type !== 'identifier') return false;
  return length === 3 ? p.text.startsWith('new', name.start) : length === 4 && p.text.startsWith('make', name.start);
}

/** `T` or `pkg.T`. */
export function isTypeName(p: Parser, value: Node): boolean {
  const first = value.type === 'selector_expression' ? value.children[0]! : value;
  return first.type === 'identifier' && !isAllocator(p, first);
}

export function isTypeLiteral(value: Node): boolean {
  switch (value.type) {
    case 'slice_type':
    case 'array_type':
    case 'map_type':
    case 'struct_type':
    case 'pointer_type':
    case 'interface_type':
    case 'function_type':
    case 'channel_type':
      return true;
    default:
      return false;
  }
}

function evidence(p: Parser, value: Node, depth: number): number {
  if (depth > MAX_DEPTH) giveUp();
  const children = value.children;
  switch (value.type) {
    case 'identifier':
    case 'nil':
    case 'true':
    case 'false':
    case 'iota':
      return PLAIN_NAME;
    case 'selector_expression':
      return children[0]!.type === 'identifier' ? QUALIFIED_NAME : IMPOSSIBLE;
    case 'index_expression':
      return isTypeName(p, children[0]!) ? SUBSCRIPT + unionEvidence(p, children[1]!, depth + 1) : IMPOSSIBLE;
    case 'parenthesized_expression':
      return evidence(p, children[0]!, depth + 1);
    case 'unary_expression':
      return children[0]!.type === '*' ? evidence(p, children[1]!, depth + 1) : IMPOSSIBLE;
    case 'type_instantiation_expression':
      return CERTAIN;
    default:
      return isTypeLiteral(value) ? CERTAIN : IMPOSSIBLE;
  }
}

function unionEvidence(p: Parser, value: Node, depth: number): number {
  let sum = 0;
  let rest = value;
  for (; rest.type === 'binary_expression' && rest.children[1]!.type === '|'; rest = rest.children[0]!) {
    sum += evidence(p, rest.children[2]!, depth++);
    if (sum < IMPOSSIBLE / 2) return IMPOSSIBLE;
  }
  return sum + evidence(p, rest, depth);
}

export function canBeType(p: Parser, value: Node): boolean {
  return evidence(p, value, 0) > IMPOSSIBLE / 2;
}

export function mustBeType(p: Parser, value: Node): boolean {
  return unionEvidence(p, value, 0) > CERTAIN / 2;
}

/** Whether a call of this with one argument is a conversion. */
export function looksLikeConversion(p: Parser, callee: Node): boolean {
  return evidence(p, callee, 0) > 0;
}

/** Whether the subscript of a callee is a type argument. */
export function looksLikeTypeArgument(p: Parser, index: Node): boolean {
  return unionEvidence(p, index, 0) >= 0;
}

/** Uses up `value`, which `canBeType`. */
export function asType(p: Parser, value: Node): Node {
  const children = value.children;
  value.field = '';
  switch (value.type) {
    case 'selector_expression':
      return qualifiedType(children[0]!, children[1]!);
    case 'index_expression':
      return genericType(asType(p, children[0]!), typeArgumentsOf(p, value));
    case 'parenthesized_expression':
      return node('parenthesized_type', value.start, value.end, [asType(p, children[0]!)]);
    case 'unary_expression':
      return node('pointer_type', value.start, value.end, [asType(p, children[1]!)]);
    case 'type_instantiation_expression': {
      const elements = children.slice(1).map((type) => wrap('type_elem', type));
      return genericType(children[0]!, node('type_arguments', bracketAfter(p, children[0]!), value.end, elements));
    }
    default:
      if (isTypeLiteral(value)) p.unplaced--;
      else value.type = 'type_identifier';
      return value;
  }
}

export function asTypeElement(p: Parser, value: Node): Node {
  if (unionEvidence(p, value, 0) < IMPOSSIBLE / 2) giveUp();
  const terms: Node[] = [];
  let rest = value;
  for (; rest.type === 'binary_expression'; rest = rest.children[0]!) terms.push(asType(p, rest.children[2]!));
  terms.push(asType(p, rest));
  return node('type_elem', value.start, value.end, terms.reverse());
}

/** The subscript of an `index_expression`, as a list of one type. */
export function typeArgumentsOf(p: Parser, indexed: Node): Node {
  const start = bracketAfter(p, indexed.children[0]!);
  return node('type_arguments', start, indexed.end, [asTypeElement(p, indexed.children[1]!)]);
}

/** Gives up on a comment between the two, which could hold a bracket. */
function bracketAfter(p: Parser, operand: Node): number {
  let offset = operand.end;
  for (; p.text[offset] !== '['; offset++) if (p.text[offset] === '/') giveUp();
  return offset;
}
