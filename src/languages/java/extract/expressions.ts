/** Walks an expression for its sites, and reduces it to what decides its type. */
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import { about, allOf, builtin, member, NOTHING, operation, typed, UNKNOWN } from '../../common/build.js';
import { fieldOf, fieldsOf, type SyntaxNode } from '../../common/syntax-node.js';
import { ARRAY } from '../names.js';
import { walkCall, walkLambda, walkMethodReference, walkNew } from './calls.js';
import type { Context } from './context.js';
import { walkPattern, walkSwitch } from './statements.js';
import { isAnnotation, walkAnnotation } from './symbols.js';
import { isTypeNode, walkType, withDimensions } from './types.js';

/** The type that a place wants. It is made only for the few expressions that need it. */
export type Expected = (() => Expression) | undefined;

const [BOOLEAN, CHAR, INT, LONG, FLOAT, DOUBLE, STRING] = [
  'boolean',
  'char',
  'int',
  'long',
  'float',
  'double',
  'String',
].map((name) => builtin(name)) as [Expression, Expression, Expression, Expression, Expression, Expression, Expression];

const OBJECT = builtin('Object');

const COMPARISONS = new Set(['==', '!=', '<', '<=', '>', '>=', '&&', '||']);
const SHIFTS = new Set(['<<', '>>', '>>>']);
// A longer sum is text that is put together, which its first operands show.
const MAX_OPERANDS = 8;

/** When the expression ends in a name, that name is a site of `kind`. */
export function walkExpression(
  cx: Context,
  node: SyntaxNode | undefined,
  kind: SiteKind = 'read',
  expected?: Expected,
): Expression {
  if (!node) return UNKNOWN;
  const first = node.children.length > 0 ? node.children[0] : undefined;
  switch (node.type) {
    // Before `::`, tree-sitter takes some names for types.
    case 'type_identifier':
    case 'identifier': {
      const name = cx.textOf(node);
      const local = cx.local(name);
      const expression = local ?? cx.reference(name);
      if (!local || local.declaration?.symbolKey) cx.facts.addSite(kind, expression, name, node.start);
      return expression;
    }
    case 'this':
    case 'super':
      return receiverIn(cx, node.type === 'this' ? 'self' : 'super');
    case 'scoped_type_identifier':
    case 'field_access':
      return walkFieldAccess(cx, node, kind);
    case 'method_invocation':
      return walkCall(cx, node, expected);
    case 'object_creation_expression':
      return walkNew(cx, node, expected);
    case 'lambda_expression':
      return walkLambda(cx, node, expected);
    case 'method_reference':
      return walkMethodReference(cx, node);
    case 'parenthesized_expression':
      return walkExpression(cx, first, kind, expected);
    case 'assignment_expression': {
      const target = walkExpression(cx, fieldOf(node, 'left'), 'write');
      walkExpression(cx, fieldOf(node, 'right'), 'read', () => target);
      return target;
    }
    case 'update_expression':
      return walkExpression(cx, first, 'write');
    case 'unary_expression':
      return arithmetic([walkExpression(cx, fieldOf(node, 'operand'))]);
    case 'binary_expression':
      return walkBinary(cx, node);
    case 'ternary_expression': {
      walkExpression(cx, first);
      const branches = node.children.slice(1).map((branch) => walkExpression(cx, branch, 'read', expected));
      return (
        branches.find(({ op }) => op !== 'nothing' && op !== 'unknown' && op !== 'builtin') ??
        branches.find(({ op }) => op !== 'nothing') ??
        NOTHING
      );
    }
    case 'cast_expression': {
      const type = typed(allOf(fieldsOf(node, 'type').map((each) => walkType(cx, each))) ?? UNKNOWN);
      walkExpression(cx, fieldOf(node, 'value'), 'read', () => type);
      return type;
    }
    case 'instanceof_expression':
      return walkTypeTest(cx, node);
    case 'switch_expression':
      return walkSwitch(cx, node, expected);
    case 'array_access':
      return operation('index', walkExpression(cx, first), [walkExpression(cx, fieldOf(node, 'index'))]);
    case 'array_creation_expression':
      return walkNewArray(cx, node);
    case 'class_literal':
      return typed(builtin('Class', walkType(cx, first)));
    case 'null_literal':
      return NOTHING;
    case 'true':
    case 'false':
      return BOOLEAN;
    case 'character_literal':
      return CHAR;
    case 'string_literal':
      return STRING;
    case 'integer_literal':
      return isSuffixed(cx, node, 'l') ? LONG : INT;
    default:
      return walkOther(cx, node, expected);
  }
}

function isSuffixed(cx: Context, literal: SyntaxNode, suffix: string): boolean {
  return cx.text.charAt(literal.end - 1).toLowerCase() === suffix;
}

function walkOther(cx: Context, node: SyntaxNode, expected: Expected): Expression {
  if (node.type.endsWith('integer_literal')) return isSuffixed(cx, node, 'l') ? LONG : INT;
  if (node.type.endsWith('floating_point_literal')) return isSuffixed(cx, node, 'f') ? FLOAT : DOUBLE;
  if (isTypeNode(node)) return operation('classOf', typed(walkType(cx, node)));
  if (isAnnotation(node)) walkAnnotation(cx, node);
  else {
    const element = node.type === 'array_initializer' && expected ? () => operation('iterate', expected()) : undefined;
    for (const child of node.children) walkExpression(cx, child, 'read', element);
  }
  return UNKNOWN;
}

function receiverIn(cx: Context, op: 'self' | 'super', typeName?: string): Expression {
  const type = cx.enclosingType(typeName);
  if (!type) return UNKNOWN;
  return op === 'super' && cx.extendingNothing.has(type) ? OBJECT : about(op, type);
}

/** `Outer.super` starts behind a class around this one, and `Interface.super` at that interface. */
export function behind(cx: Context, typeName: SyntaxNode, type: Expression): Expression {
  const outer = receiverIn(cx, 'super', cx.textOf(typeName));
  return outer === UNKNOWN || outer.declaration?.kind === 'interface' ? type : outer;
}

function walkFieldAccess(cx: Context, node: SyntaxNode, kind: SiteKind): Expression {
  const object = node.children[0];
  const field = node.children.at(-1);
  if (!object || !field) return UNKNOWN;
  const receiver = walkExpression(cx, object);
  if (field.type === 'this') return receiverIn(cx, 'self', cx.textOf(fieldOf(object, 'field') ?? object));
  const name = cx.textOf(field);
  if (name === 'super') return behind(cx, object, receiver);
  const expression = member(receiver, name);
  cx.facts.addSite(kind, expression, expression.name, field.start);
  return expression;
}

function walkTypeTest(cx: Context, node: SyntaxNode): Expression {
  walkExpression(cx, fieldOf(node, 'left'));
  const [pattern, name] = [fieldOf(node, 'pattern'), fieldOf(node, 'name')];
  const type = walkType(cx, fieldOf(node, 'right'));
  if (pattern) walkPattern(cx, pattern);
  if (name) cx.declareVariable(cx.textOf(name), type);
  return BOOLEAN;
}

function walkNewArray(cx: Context, node: SyntaxNode): Expression {
  let type = walkType(cx, fieldOf(node, 'type'));
  for (const dimensions of fieldsOf(node, 'dimensions')) {
    if (dimensions.type === 'dimensions') type = withDimensions(cx, type, dimensions);
    else {
      walkExpression(cx, dimensions.children.at(-1));
      type = builtin(ARRAY, type);
    }
  }
  const value = typed(type);
  walkExpression(cx, fieldOf(node, 'value'), 'read', () => value);
  return value;
}

function arithmetic(operands: readonly Expression[]): Expression {
  if (operands.includes(STRING)) return STRING;
  const distinct: Expression[] = [];
  for (const operand of operands)
    if (distinct.length < MAX_OPERANDS && !distinct.includes(operand)) distinct.push(operand);
  return distinct.length === 1 && (distinct[0] === INT || distinct[0] === BOOLEAN)
    ? distinct[0]
    : operation('arithmetic', undefined, distinct);
}

/** Long sums nest deeper than the stack. */
function walkBinary(cx: Context, node: SyntaxNode): Expression {
  const links: SyntaxNode[] = [];
  let left: SyntaxNode | undefined = node;
  for (; left?.type === 'binary_expression'; left = left.children[0]) links.push(left);
  let operands = [walkExpression(cx, left)];
  for (let link = links.pop(); link; link = links.pop()) {
    const operator = link.children[1]?.type ?? '';
    const value = walkExpression(cx, link.children[2]);
    if (COMPARISONS.has(operator)) operands = [BOOLEAN];
    else if (!SHIFTS.has(operator)) operands.push(value);
  }
  return arithmetic(operands);
}
