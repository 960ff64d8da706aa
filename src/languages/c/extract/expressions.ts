/** Walks an expression for its sites, and reduces it to what decides its type. */
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import { builtin, member, NOTHING, operation, typed, UNKNOWN } from '../../common/build.js';
import { fieldOf, fieldsOf, type SyntaxNode } from '../../common/syntax-node.js';
import { POINTER } from '../names.js';
import { walkCall, walkConstruction, walkLambda, walkNew } from './calls.js';
import type { Context } from './context.js';
import { addNameSite, isPath, pathOf, walkPath, walkTypeArguments, type Segment } from './paths.js';
import { walkStatement } from './statements.js';
import { primitive, walkType } from './types.js';

const STRING = builtin(POINTER, primitive('char'));
const COMPARISONS = new Set(['==', '!=', '<', '<=', '>', '>=', '&&', '||', 'and', 'or']);
// The first operands of a longer sum show its type.
const MAX_OPERANDS = 4;

/** When the expression ends in a name, that name is a site of `kind`. */
export function walkExpression(cx: Context, node: SyntaxNode | undefined, kind: SiteKind = 'read'): Expression {
  return (node && cx.deeper(() => walkByType(cx, node, kind))) ?? UNKNOWN;
}

function walkByType(cx: Context, node: SyntaxNode, kind: SiteKind): Expression {
  const [first] = node.children;
  switch (node.type) {
    case 'identifier':
    case 'qualified_identifier':
    case 'template_function':
    case 'field_expression': {
      const { expression, last } = walkName(cx, node);
      if (last) addNameSite(cx, kind, expression, last);
      walkTypeArguments(cx, last?.args);
      return expression;
    }
    case 'this':
      return builtin(POINTER, cx.frame.self ?? UNKNOWN);
    case 'call_expression':
      return walkCall(cx, node);
    case 'new_expression':
      return walkNew(cx, node);
    case 'lambda_expression':
      return walkLambda(cx, node);
    case 'parenthesized_expression':
      return walkExpression(cx, first, kind);
    case 'assignment_expression': {
      const target = walkExpression(cx, fieldOf(node, 'left'), 'write');
      walkValueFor(cx, fieldOf(node, 'right'), target, target);
      return target;
    }
    case 'update_expression':
      return walkExpression(cx, fieldOf(node, 'argument'), 'write');
    case 'pointer_expression': {
      const operand = walkExpression(cx, fieldOf(node, 'argument'));
      return first?.type === '&' ? builtin(POINTER, operand) : pointee(cx, operand, 'operator*');
    }
    case 'unary_expression': {
      const operand = walkExpression(cx, fieldOf(node, 'argument'));
      return first?.type === '!' ? primitive('bool') : operand;
    }
    case 'binary_expression':
      return walkBinary(cx, node);
    case 'conditional_expression': {
      const branches = node.children.map((each) => walkExpression(cx, each)).slice(1);
      return operation('firstKnown', undefined, branches);
    }
    case 'comma_expression':
      walkExpression(cx, first);
      return walkExpression(cx, node.children.at(-1));
    case 'cast_expression':
    case 'compound_literal_expression':
      return walkCast(cx, node);
    case 'subscript_expression': {
      const container = walkExpression(cx, first, kind === 'write' ? kind : 'read');
      const key = node.children.at(-1);
      return operation('index', container, [
        walkExpression(cx, key?.type === 'subscript_argument_list' ? key.children[0] : key),
      ]);
    }
    case 'initializer_list':
      return walkValueFor(cx, node, undefined, undefined);
    case 'null':
      return NOTHING;
    case 'true':
    case 'false':
      return primitive('bool');
    case 'char_literal':
      return primitive('char');
    case 'number_literal':
      return primitive(/^[\d']*(?:\.|e)/i.test(cx.textOf(node)) ? 'double' : 'int');
    case 'string_literal':
    case 'concatenated_string':
      return STRING;
    default:
      return walkOther(cx, node);
  }
}

function walkOther(cx: Context, node: SyntaxNode): Expression {
  if (node.type === 'type_descriptor') walkType(cx, node);
  else if (node.type === 'compound_statement') walkStatement(cx, node);
  else for (const child of node.children) walkExpression(cx, child);
  return node.type === 'sizeof_expression' ? primitive('size_t') : UNKNOWN;
}

function pointee(cx: Context, pointer: Expression, operator: string): Expression {
  if (pointer.op === 'builtin' && pointer.name === POINTER) return pointer.args[0] ?? UNKNOWN;
  return cx.isCpp ? operation('call', member(pointer, operator)) : operation('index', pointer);
}

/** A name or a member, whose own site is left to the caller. */
export function walkName(cx: Context, node: SyntaxNode): { expression: Expression; last?: Segment } {
  if (node.type !== 'field_expression') {
    const path = pathOf(cx, node);
    return { expression: walkPath(cx, path, false), last: path.last };
  }
  const [object, field] = [walkExpression(cx, fieldOf(node, 'argument')), fieldOf(node, 'field')];
  if (!field || !isPath(field)) return { expression: UNKNOWN };
  const path = pathOf(cx, field);
  const { last } = path;
  // A macro's parameter may stand for a field.
  if (last.name.includes('#') || (cx.isInMacro && cx.local(last.name)?.declaration?.owner))
    return { expression: UNKNOWN };
  if (path.qualifiers.length > 0) return { expression: walkPath(cx, path, false), last };
  const receiver = fieldOf(node, 'operator')?.type === '->' ? pointee(cx, object, 'operator->') : object;
  return { expression: member(receiver, last.name), last };
}

function walkCast(cx: Context, node: SyntaxNode): Expression {
  const [written, value] = [fieldOf(node, 'type'), fieldOf(node, 'value')];
  const isDesignated = value?.children.some(({ type }) => type === 'initializer_pair');
  if (written && isPath(written) && !isDesignated) return walkConstruction(cx, written, value);
  const type = typed(walkType(cx, written) ?? UNKNOWN);
  walkValueFor(cx, value, undefined, type);
  return type;
}

/** A value that goes into `target`. A list takes its designators from the `expected` value's type. */
export function walkValueFor(
  cx: Context,
  node: SyntaxNode | undefined,
  target: Expression | undefined,
  expected: Expression | undefined,
): Expression {
  if (node?.type !== 'initializer_list') {
    const value = walkExpression(cx, node);
    if (node && target) cx.facts.addFlow(withoutAddress(value), () => target, node.start);
    return value;
  }
  const whole = expected ?? UNKNOWN;
  cx.deeper(() => {
    for (const each of node.children) {
      if (each.type === 'initializer_pair') walkDesignated(cx, each, whole);
      else walkValueFor(cx, each, undefined, each.type === 'initializer_list' ? operation('index', whole) : undefined);
    }
  });
  return UNKNOWN;
}

/** `&save` hands on the same function as `save`. */
export function withoutAddress(value: Expression): Expression {
  return (value.op === 'builtin' && value.name === POINTER && value.args[0]) || value;
}

function walkDesignated(cx: Context, pair: SyntaxNode, whole: Expression): void {
  let target = whole;
  for (const designator of fieldsOf(pair, 'designator')) {
    const name = designator.type === 'field_designator' ? designator.children[0] : undefined;
    target = name ? member(target, cx.nameOf(name)) : operation('index', target, [walkExpression(cx, designator)]);
    if (name) cx.facts.addSite('write', target, target.name, name.start);
  }
  walkValueFor(cx, fieldOf(pair, 'value'), target, target);
}

/** Long sums nest deeper than the stack. */
function walkBinary(cx: Context, node: SyntaxNode): Expression {
  const rights: SyntaxNode[] = [];
  let left: SyntaxNode | undefined = node;
  for (; left?.type === 'binary_expression'; left = left.children[0]) rights.push(left);
  let operands = [walkExpression(cx, left)];
  for (const each of rights.reverse()) {
    const [operator = '', value] = [fieldOf(each, 'operator')?.type, walkExpression(cx, fieldOf(each, 'right'))];
    if (COMPARISONS.has(operator)) operands = [primitive('bool')];
    else if (operator !== '<<' && operator !== '>>' && operands.length < MAX_OPERANDS) operands.push(value);
  }
  return operation('arithmetic', undefined, operands);
}
