/** What conditions and patterns say about the variables in them. */
import type { Expression } from '../../../facts/expression.js';
import { NOTHING, test, typed, union, UNKNOWN } from '../../common/build.js';
import { negated, type Branches } from '../../common/flow.js';
import { fieldOf, operatorOf, type SyntaxNode } from '../../common/syntax-node.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { argumentsOf, calledName, isConstant } from './syntax.js';
import { assignTo, trackedAt } from './variables.js';

const CLASS_TEST = /^(?:is_a|kind_of|instance_of)\?$/;

export function logicOf(node: SyntaxNode | undefined): 'and' | 'or' | undefined {
  const operator = node?.type === 'binary' ? operatorOf(node) : '';
  return operator === '&&' || operator === 'and' ? 'and' : operator === '||' || operator === 'or' ? 'or' : undefined;
}

export function testInstance(cx: Context, subject: SyntaxNode | undefined, tested: Expression | undefined): Branches {
  const tracked = trackedAt(cx, subject);
  if (!tracked || !tested) return cx.flow.unsplit();
  return cx.flow.split(...tracked, (present, holds) => test('ifInstance', present, holds, '', [tested]));
}

/** `values` receives the condition's own value. */
export function walkCondition(cx: Context, node: SyntaxNode | undefined, values: Expression[] = []): Branches {
  if (node?.type === 'parenthesized_statements' && node.children.length === 1)
    return walkCondition(cx, node.children[0], values);
  if (node?.type === 'unary' && /^(?:!|not)$/.test(operatorOf(node)))
    return negated(walkCondition(cx, fieldOf(node, 'operand')));
  if (node && logicOf(node)) return walkLogical(cx, node, values);
  const value = walkExpression(cx, node);
  values.push(value);
  if (node && CLASS_TEST.test(calledName(cx, node)) && isConstant(argumentsOf(node)[0]))
    return testInstance(cx, fieldOf(node, 'receiver'), value.args[0]);
  if (node?.type === 'binary' && operatorOf(node) === '===' && isConstant(node.children[0]))
    return testInstance(cx, fieldOf(node, 'right'), value.of?.of);
  return cx.flow.unsplit();
}

/** Long chains nest deeper than the stack. */
function walkLogical(cx: Context, node: SyntaxNode, values: Expression[]): Branches {
  const logic = logicOf(node);
  const operands: (SyntaxNode | undefined)[] = [];
  let left: SyntaxNode | undefined = node;
  for (; left && logicOf(left) === logic; left = left.children[0]) operands.push(fieldOf(left, 'right'));
  const each: Expression[] = [];
  const branches = cx.flow.chain(logic === 'and', [left, ...operands.reverse()], (operand) => {
    if (logic === 'and') each.length = 0;
    return walkCondition(cx, operand, each);
  });
  values.push(union(each));
  return branches;
}

/** Binds the names in a pattern of `case`/`in`, and gives the class that it asks for. */
export function walkPattern(cx: Context, node: SyntaxNode | undefined): Expression | undefined {
  if (!node) return undefined;
  if (isConstant(node)) return walkExpression(cx, node);
  const [first, second] = node.children;
  if (node.type === 'identifier') assignTo(cx, node, UNKNOWN);
  else if (node.type === 'keyword_pattern' && !second) assignTo(cx, first, UNKNOWN);
  else if (node.type === 'as_pattern') {
    const tested = walkPattern(cx, first);
    assignTo(cx, second, typed(tested ?? UNKNOWN));
    return tested;
  } else if (/^(?:variable|expression)_reference_pattern$/.test(node.type) || !/_pattern$|_parameter$/.test(node.type))
    walkExpression(cx, node);
  else
    return node.children.map((child) => walkPattern(cx, child)).find((_, at) => node.children[at]?.field === 'class');
  return undefined;
}

/** A condition that is used for its value. */
export function valueOfCondition(cx: Context, node: SyntaxNode): Expression {
  const values: Expression[] = [];
  const { whenTrue, whenFalse } = walkCondition(cx, node, values);
  cx.flow.state = cx.flow.join([whenTrue, whenFalse]);
  return values[0] ?? NOTHING;
}
