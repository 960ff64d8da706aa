/** What a condition says about the references in it, when it holds and when it does not. */
import { test } from '../../common/build.js';
import { negated, type Branches } from '../../common/flow.js';
import { fieldOf, operatorOf, type SyntaxNode } from '../../common/syntax-node.js';
import { walkClassReference } from './calls.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { keyOf } from './variables.js';

const LOGICAL: ReadonlyMap<string, 'and' | 'or'> = new Map([
  ['&&', 'and'],
  ['and', 'and'],
  ['||', 'or'],
  ['or', 'or'],
] as const);

export function isTest(node: SyntaxNode): boolean {
  const operator = operatorOf(node);
  return node.type === 'binary_expression' && (LOGICAL.has(operator) || operator === 'instanceof');
}

export function walkCondition(cx: Context, node: SyntaxNode | undefined): Branches {
  if (node?.type === 'parenthesized_expression') return walkCondition(cx, node.children[0]);
  if (node?.type === 'unary_op_expression' && operatorOf(node) === '!')
    return negated(walkCondition(cx, fieldOf(node, 'argument')));
  if (!node || !isTest(node)) {
    walkExpression(cx, node);
    return cx.flow.unsplit();
  }
  if (operatorOf(node) !== 'instanceof') return walkLogical(cx, node);
  return walkInstanceTest(cx, fieldOf(node, 'left'), fieldOf(node, 'right'));
}

function walkInstanceTest(cx: Context, subject: SyntaxNode | undefined, type: SyntaxNode | undefined): Branches {
  const reference = walkExpression(cx, subject);
  const tested = walkClassReference(cx, type, 'type');
  const inner = subject?.type === 'parenthesized_expression' ? subject.children[0] : subject;
  const target = inner?.type === 'assignment_expression' ? fieldOf(inner, 'left') : inner;
  const key = target && keyOf(cx, target);
  if (key === undefined) return cx.flow.unsplit();
  return cx.flow.split(key, reference, (present, holds) => test('ifInstance', present, holds, '', [tested]));
}

/** Long chains nest deeper than the stack. */
function walkLogical(cx: Context, node: SyntaxNode): Branches {
  const kind = LOGICAL.get(operatorOf(node));
  const operands: (SyntaxNode | undefined)[] = [];
  let left: SyntaxNode | undefined = node;
  for (; left?.type === 'binary_expression' && LOGICAL.get(operatorOf(left)) === kind; left = left.children[0])
    operands.push(fieldOf(left, 'right'));
  return cx.flow.chain(kind === 'and', [left, ...operands.reverse()], (operand) => walkCondition(cx, operand));
}
