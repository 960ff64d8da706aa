/** Operators, most of which are calls. Their sites go by the operator's sign. */
import type { Expression } from '../../../facts/expression.js';
import { builtin, operation, typed, UNKNOWN } from '../../common/build.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { methodName } from '../../java/names.js';
import { callOf, impliedCall, walkInfixCall } from './calls.js';
import type { Context } from './context.js';
import { walkExpression, type Expected } from './expressions.js';
import { assume, castTo, forgetCast, testedTypes } from './smart-casts.js';
import { walkType } from './types.js';

export const BOOLEAN = builtin('boolean');

const FUNCTIONS: ReadonlyMap<string, string> = new Map([
  ['+', 'plus'],
  ['-', 'minus'],
  ['*', 'times'],
  ['/', 'div'],
  ['%', 'rem'],
  ['..', 'rangeTo'],
  ['..<', 'rangeUntil'],
]);
const ORDERINGS = new Set(['<', '<=', '>', '>=']);

function addSite(cx: Context, call: Expression, sign: string, at: number): Expression {
  if (call.of?.of?.op !== 'builtin') cx.facts.addSite('call', call, sign, at);
  return call;
}

export function walkOperator(cx: Context, node: SyntaxNode, left: Expression, expected: Expected): Expression {
  const [first, operator, last] = [node.children[0], node.children[1], node.children.at(-1)];
  if (!first || !operator || !last) return UNKNOWN;
  if (node.type === 'infix_expression') return walkInfixCall(cx, left, operator, last);
  if (node.type === 'is_expression') {
    testedTypes.set(node, walkType(cx, last));
    return BOOLEAN;
  }
  if (node.type === 'as_expression') {
    const type = walkType(cx, last);
    if (!cx.text.slice(first.end, last.start).includes('?')) castTo(cx, first, type);
    return typed(type);
  }
  const sign = operator.type;
  const right = cx.inScope(() => {
    if (sign === '&&' || sign === '||') assume(cx, first, sign === '&&');
    return walkExpression(cx, last, 'read', sign === '?:' ? (expected ?? (() => left)) : undefined);
  });
  if (sign === '?:') return operation('firstKnown', undefined, right.op === 'nothing' ? [left] : [left, right]);
  const name = FUNCTIONS.get(sign);
  if (sign === '+' && left.op === 'builtin' && left.name === 'String') return left;
  if (name !== undefined) return addSite(cx, impliedCall(cx, left, name, [right]), sign, operator.start);
  if (ORDERINGS.has(sign)) addSite(cx, impliedCall(cx, left, 'compareTo', [right]), sign, operator.start);
  if (node.type === 'in_expression') addSite(cx, impliedCall(cx, right, 'contains', [left]), 'in', operator.start);
  return BOOLEAN;
}

/** With a `value`, it is the target of an assignment. */
export function walkIndex(cx: Context, node: SyntaxNode, container: Expression, value?: SyntaxNode): Expression {
  const [first, ...keys] = node.children;
  const args = [...keys, ...(value ? [value] : [])].map((each) => walkExpression(cx, each));
  return addSite(cx, impliedCall(cx, container, value ? 'set' : 'get', args), '[', first?.end ?? node.start);
}

export function walkAssignment(cx: Context, node: SyntaxNode): void {
  const [left, operator, right] = [fieldOf(node, 'left'), fieldOf(node, 'operator'), fieldOf(node, 'right')];
  if (!left || !operator || !right) return;
  const name = FUNCTIONS.get(operator.type.slice(0, -1));
  if (left.type === 'index_expression' && name === undefined) {
    walkIndex(cx, left, walkExpression(cx, left.children[0]), right);
    return;
  }
  const target = walkExpression(cx, left, 'write');
  const value = walkExpression(cx, right, 'read', () => target);
  if (name === undefined) return forgetCast(cx, left);
  const call = callOf(cx.callable(target, `${name}Assign`, methodName(name)));
  call.args = [value];
  addSite(cx, call, operator.type, operator.start);
}
