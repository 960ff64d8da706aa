/** Conditions, and what each of their two outcomes says about the references that they test. */
import type { Expression, Operation } from '../../../facts/expression.js';
import { member, test, union } from '../../common/build.js';
import { negated, type Branches } from '../../common/flow.js';
import type { SyntaxNode } from '../../common/syntax-node.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { argumentsOf, BASIC, dottedPath, lastNameOf, stringValue } from './syntax.js';

export interface Condition extends Branches {
  readonly value: Expression;
}

export function walkCondition(cx: Context, node: SyntaxNode | undefined): Condition {
  const { flow } = cx;
  const [first, second, third] = node?.children ?? [];
  switch (node?.type) {
    case 'parenthesized_expression':
      return walkCondition(cx, first);
    case 'not_operator':
      return { ...negated(walkCondition(cx, first)), value: BASIC };
    case 'boolean_operator': {
      const left = walkCondition(cx, first);
      const isAnd = second?.type === 'and';
      flow.state = isAnd ? left.whenTrue : left.whenFalse;
      const right = walkCondition(cx, third);
      const whenTrue = isAnd ? right.whenTrue : flow.join([left.whenTrue, right.whenTrue], true);
      const whenFalse = isAnd ? flow.join([left.whenFalse, right.whenFalse], true) : right.whenFalse;
      flow.state = flow.join([whenTrue, whenFalse]);
      return { whenTrue, whenFalse, value: isAnd ? right.value : union([left.value, right.value]) };
    }
    case 'comparison_operator': {
      const [left, , right] = node.children.map((operand) => walkExpression(cx, operand));
      const branches =
        node.children.length === 3 && left && right ? splitOnComparison(cx, first, right) : flow.unsplit();
      const operator = second ? cx.textOf(second).replace(/\s+/, ' ') : '';
      if (operator === '==' || operator === 'is') return { ...branches, value: BASIC };
      return { ...(operator === '!=' || operator === 'is not' ? negated(branches) : flow.unsplit()), value: BASIC };
    }
    default: {
      const value = walkExpression(cx, node);
      return {
        ...(node?.type === 'call' && value.op === 'call' ? splitOnCall(cx, node, value) : flow.unsplit()),
        value,
      };
    }
  }
}

export function split(
  cx: Context,
  node: SyntaxNode | undefined,
  op: Operation,
  name = '',
  args: readonly Expression[] = [],
): Branches {
  const path = dottedPath(cx, node);
  if (!path) return cx.flow.unsplit();
  return cx.flow.split(cx.flowKey(path), referenceTo(cx, path), (present, holds) =>
    test(op, present, holds, name, args),
  );
}

/** The reference for a path whose sites have been recorded already. */
function referenceTo(cx: Context, path: readonly string[]): Expression {
  const name = path.at(-1) ?? '';
  if (path.length === 1) return cx.reference(name);
  const prefix = path.slice(0, -1);
  return member(cx.flow.valueOf(cx.flowKey(prefix)) ?? referenceTo(cx, prefix), name);
}

function splitOnCall(cx: Context, node: SyntaxNode, call: Expression): Branches {
  const [subject, detail] = argumentsOf(node);
  const [, tested] = call.args;
  const name = lastNameOf(cx, node);
  if (name === 'isinstance' && tested) return split(cx, subject, 'ifInstance', '', [tested]);
  if (name === 'issubclass' && tested) return split(cx, subject, 'ifSubclass', '', [tested]);
  if (name === 'callable') return split(cx, subject, 'ifCallable');
  const attribute = name === 'hasattr' ? stringValue(cx, detail) : undefined;
  return attribute === undefined
    ? split(cx, subject, 'ifGuard', '0', [call])
    : split(cx, subject, 'ifMember', attribute);
}

/** The test that `subject` is `other`. */
function splitOnComparison(cx: Context, subject: SyntaxNode | undefined, other: Expression): Branches {
  const isTypeCall = subject?.type === 'call' && cx.text.startsWith('type(', subject.start);
  const instance = isTypeCall
    ? argumentsOf(subject)[0]
    : lastNameOf(cx, subject) === '__class__'
      ? subject?.children[0]
      : undefined;
  // Failing a test of the exact class leaves its subclasses possible.
  if (instance) return { whenTrue: split(cx, instance, 'ifInstance', '', [other]).whenTrue, whenFalse: cx.flow.state };
  if (subject?.type !== 'attribute' || other.op !== 'literal') return cx.flow.unsplit();
  return split(cx, subject.children[0], 'ifTagged', lastNameOf(cx, subject), [other]);
}
