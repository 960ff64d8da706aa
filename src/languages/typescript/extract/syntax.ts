/** Questions about the shape of a node that need no state. */
import type { ArrowFunctionExpression, Class, Function as FunctionNode, Node, PropertyKey } from 'oxc-parser';

export type FunctionLiteral = ArrowFunctionExpression | FunctionNode;

/** The expression inside parentheses and whatever else changes at most its type. */
export function unwrapped(node: Node): Node {
  switch (node.type) {
    case 'ParenthesizedExpression':
    case 'ChainExpression':
    case 'TSNonNullExpression':
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSTypeAssertion':
      return unwrapped(node.expression);
    case 'SequenceExpression':
      // Compilers write `(0, module.f)()` to call `f` without a receiver.
      return node.expressions.length === 2 && node.expressions[0]?.type === 'Literal' && node.expressions[1]
        ? unwrapped(node.expressions[1])
        : node;
    default:
      return node;
  }
}

export function isFunctionLiteral(node: Node): node is FunctionLiteral {
  return node.type === 'ArrowFunctionExpression' || node.type === 'FunctionExpression';
}

/** The function or class that is written as this value, if one is. */
export function definitionIn(node: Node | null | undefined): FunctionLiteral | Class | undefined {
  const inner = node && unwrapped(node);
  return inner && (isFunctionLiteral(inner) || inner.type === 'ClassExpression') ? inner : undefined;
}

export function stringValue(node: Node | undefined): string | undefined {
  if (node?.type === 'Literal') return typeof node.value === 'string' ? node.value : undefined;
  return node?.type === 'TemplateLiteral' && node.expressions.length === 0
    ? (node.quasis[0]?.value.cooked ?? undefined)
    : undefined;
}

/** A member's name. One that is computed from a name, such as `[Symbol.iterator]`, becomes `[iterator]`. */
export function keyName(key: PropertyKey, isComputed: boolean): string | undefined {
  if (key.type === 'PrivateIdentifier') return `#${key.name}`;
  if (key.type === 'Identifier') return isComputed ? `[${key.name}]` : key.name;
  if (key.type === 'MemberExpression' && !key.computed) return `[${key.property.name}]`;
  return key.type === 'Literal' && typeof key.value === 'number' ? String(key.value) : stringValue(key);
}

/** The name after the dot, or in the brackets when it is a string. */
export function propertyName(node: Node): string | undefined {
  if (node.type !== 'MemberExpression') return undefined;
  return node.computed ? stringValue(node.property) : keyName(node.property, false);
}

/** `a.b.c` as its parts, or undefined for anything else. `this` counts as a name. */
export function dottedPath(node: Node): string[] | undefined {
  const inner = node.type === 'ChainExpression' || node.type === 'TSNonNullExpression' ? node.expression : node;
  if (inner.type === 'Identifier') return [inner.name];
  if (inner.type === 'ThisExpression') return ['this'];
  const name = propertyName(inner);
  const path = name !== undefined && inner.type === 'MemberExpression' ? dottedPath(inner.object) : undefined;
  return path && name !== undefined ? [...path, name] : undefined;
}

/** The specifier, when the node is `require('...')`. */
export function requiredSpecifier(node: Node): string | undefined {
  const isRequire =
    node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === 'require';
  return isRequire && node.arguments.length === 1 ? stringValue(node.arguments[0]) : undefined;
}

/** Whether the node holds a literal whose keys or callbacks mean something only through what is expected of it. */
export function usesContext(node: Node): boolean {
  if (node.type === 'ArrayExpression') return node.elements.some((element) => element !== null && usesContext(element));
  if (node.type === 'ConditionalExpression') return usesContext(node.consequent) || usesContext(node.alternate);
  if (node.type === 'LogicalExpression') return usesContext(node.right);
  return node.type === 'ParenthesizedExpression'
    ? usesContext(node.expression)
    : node.type === 'ObjectExpression' || takesContext(node);
}

/** Whether the node's type can depend on what is expected of it. */
export function takesContext(node: Node): boolean {
  switch (node.type) {
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
      return true;
    case 'ObjectExpression':
      return node.properties.some((property) => property.type === 'Property' && takesContext(property.value));
    case 'ArrayExpression':
      return node.elements.some((element) => element !== null && takesContext(element));
    case 'CallExpression':
    case 'NewExpression':
      return node.arguments.some(takesContext);
    case 'ConditionalExpression':
      return takesContext(node.consequent) || takesContext(node.alternate);
    case 'LogicalExpression':
      return takesContext(node.right);
    case 'ParenthesizedExpression':
      return takesContext(node.expression);
    default:
      return false;
  }
}
