/** Conditions, and what each of their two outcomes says about the references that they test. */
import type { BinaryExpression, CallExpression, Node } from 'oxc-parser';
import { RECEIVER_POSITION, type Expression, type Operation } from '../../../facts/expression.js';
import { builtin, member, operation, test, union } from '../../common/build.js';
import { negated, type Branches } from '../../common/flow.js';
import { BOOLEAN, constantOf } from './constants.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { dottedPath, stringValue } from './syntax.js';

export interface Condition extends Branches {
  readonly value: Expression;
}

const PRIMITIVES: Readonly<Record<string, string>> = {
  string: 'String',
  number: 'Number',
  boolean: 'Boolean',
  symbol: 'Symbol',
};

export function flowKey(cx: Context, path: readonly string[]): string {
  return `${cx.scope.holderOf(path[0] ?? '')?.id ?? ''}:${path.join('.')}`;
}

export function walkCondition(cx: Context, node: Node): Condition {
  const { flow } = cx;
  if (node.type === 'ParenthesizedExpression' && cx.comments.tagsBefore(node.start).length === 0)
    return walkCondition(cx, node.expression);
  if (node.type === 'UnaryExpression' && node.operator === '!') {
    return { ...negated(walkCondition(cx, node.argument)), value: BOOLEAN };
  }
  if (node.type === 'LogicalExpression' && node.operator !== '??') return walkLogical(cx, node);
  const value = walkExpression(cx, node);
  const inner = node.type === 'ChainExpression' ? node.expression : node;
  if (inner.type === 'BinaryExpression') return { ...splitOnComparison(cx, inner), value };
  if (inner.type === 'CallExpression' && value.op === 'call') return { ...splitOnGuard(cx, inner, value), value };
  if (inner.type === 'MemberExpression') return { ...splitOnTag(cx, inner, [constantOf(true)]), value };
  return { ...flow.unsplit(), value };
}

export function walkLogical(
  cx: Context,
  node: Extract<Node, { type: 'LogicalExpression' }>,
  context?: Expression,
): Condition {
  const { flow } = cx;
  const left = walkCondition(cx, node.left);
  const isAnd = node.operator === '&&';
  flow.state = isAnd ? left.whenTrue : left.whenFalse;
  const right = context
    ? { value: walkExpression(cx, node.right, context), ...flow.unsplit() }
    : walkCondition(cx, node.right);
  const whenTrue = isAnd ? right.whenTrue : flow.join([left.whenTrue, right.whenTrue], true);
  const whenFalse = isAnd ? flow.join([left.whenFalse, right.whenFalse], true) : right.whenFalse;
  flow.state = flow.join([whenTrue, whenFalse]);
  return { whenTrue, whenFalse, value: isAnd ? right.value : union([left.value, right.value]) };
}

function split(cx: Context, node: Node, op: Operation, name = '', args: readonly Expression[] = []): Branches {
  const path = dottedPath(node);
  if (!path) return cx.flow.unsplit();
  return cx.flow.split(flowKey(cx, path), referenceTo(cx, path), (present, holds) =>
    test(op, present, holds, name, args),
  );
}

/** The reference for a path whose sites have been recorded already. */
function referenceTo(cx: Context, path: readonly string[]): Expression {
  const name = path.at(-1) ?? '';
  if (path.length === 1) return name === 'this' ? cx.receiver.value : (cx.ownValues.get(name) ?? cx.valueName(name));
  const prefix = path.slice(0, -1);
  return member(cx.flow.valueOf(flowKey(cx, prefix)) ?? referenceTo(cx, prefix), name);
}

/** The value of a constant or a dotted name, without walking it again. */
export function constantIn(cx: Context, node: Node): Expression | undefined {
  if (node.type === 'Literal') return node.value === null ? undefined : constantOf(node.value);
  const path = dottedPath(node);
  return path && path[0] !== 'undefined' ? referenceTo(cx, path) : undefined;
}

function splitOnComparison(cx: Context, node: Extract<Node, { type: 'BinaryExpression' }>): Branches {
  const { left, right, operator } = node as BinaryExpression;
  if (operator === 'instanceof') {
    const tested = constantIn(cx, right);
    return tested ? split(cx, left, 'ifInstance', '', [tested]) : cx.flow.unsplit();
  }
  if (operator === 'in') {
    const name = stringValue(left) ?? (left.type === 'Identifier' ? `[${left.name}]` : undefined);
    return name === undefined ? cx.flow.unsplit() : split(cx, right, 'ifMember', name);
  }
  if (operator !== '===' && operator !== '==' && operator !== '!==' && operator !== '!=') return cx.flow.unsplit();
  const branches = left.type === 'Literal' ? splitOnEquality(cx, right, [left]) : splitOnEquality(cx, left, [right]);
  return operator.startsWith('!') ? negated(branches) : branches;
}

/** The test that `subject` equals one of `options`, as in a comparison or the cases of a switch. */
export function splitOnEquality(cx: Context, subject: Node, options: readonly Node[]): Branches {
  if (subject.type === 'UnaryExpression' && subject.operator === 'typeof') {
    const name = options.length === 1 ? stringValue(options[0]) : undefined;
    if (name === 'function') return split(cx, subject.argument, 'ifCallable');
    const primitive = name !== undefined && Object.hasOwn(PRIMITIVES, name) ? PRIMITIVES[name] : undefined;
    return primitive
      ? split(cx, subject.argument, 'ifInstance', '', [operation('classOf', builtin(primitive))])
      : cx.flow.unsplit();
  }
  const constants = options.flatMap((option) => constantIn(cx, option) ?? []);
  return constants.length === options.length ? splitOnTag(cx, subject, constants) : cx.flow.unsplit();
}

function splitOnTag(cx: Context, subject: Node, constants: readonly Expression[]): Branches {
  const inner = subject.type === 'ChainExpression' ? subject.expression : subject;
  if (inner.type !== 'MemberExpression' || inner.computed) return cx.flow.unsplit();
  return split(cx, inner.object, 'ifTagged', inner.property.name, constants);
}

/** Whether the callee is a guard is known only to the linker, so the first reference that it is given is marked. */
export function splitOnGuard(cx: Context, node: CallExpression, call: Expression): Branches {
  const first = node.arguments[0];
  if (first) return split(cx, first, 'ifGuard', '0', [call]);
  const { callee } = node;
  return callee.type === 'MemberExpression'
    ? split(cx, callee.object, 'ifGuard', RECEIVER_POSITION, [call])
    : cx.flow.unsplit();
}
