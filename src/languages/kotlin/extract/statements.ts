/** Statements, and the expressions that branch. Each gives its value, since the last in a block is the block's. */
import type { Expression } from '../../../facts/expression.js';
import { about, addValue, NOTHING, union, UNKNOWN, type Draft } from '../../common/build.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { impliedCall } from './calls.js';
import { walkClass, walkTypeAlias } from './classes.js';
import type { Context } from './context.js';
import { walkExpression, type Expected } from './expressions.js';
import { walkFunction } from './functions.js';
import { walkAssignment } from './operators.js';
import { walkLocalProperty, walkProperty } from './properties.js';
import { assume, castTo, leaves } from './smart-casts.js';
import { isTypeNode, walkType } from './types.js';

export function walkStatements(cx: Context, nodes: readonly SyntaxNode[], expected?: Expected): Expression {
  let value = UNKNOWN;
  for (const node of nodes) value = walkStatement(cx, node, node === nodes.at(-1) ? expected : undefined);
  return value;
}

export function walkStatement(cx: Context, node: SyntaxNode, expected?: Expected): Expression {
  switch (node.type) {
    case 'block':
      return cx.inFunction(() => walkStatements(cx, node.children, expected));
    case 'class_declaration':
    case 'object_declaration':
      walkClass(cx, node, undefined);
      break;
    case 'type_alias':
      walkTypeAlias(cx, node, undefined);
      break;
    case 'function_declaration':
      walkFunction(cx, node, undefined);
      break;
    case 'property_declaration':
      if (cx.isInFunction) walkLocalProperty(cx, node);
      else walkProperty(cx, node, undefined);
      break;
    case 'assignment':
      walkAssignment(cx, node);
      break;
    case 'for_statement':
    case 'while_statement':
    case 'do_while_statement':
      cx.inFunction(() => walkLoop(cx, node));
      break;
    case 'ERROR':
      walkStatements(cx, node.children);
      break;
    default:
      return walkExpression(cx, node, 'read', expected);
  }
  return UNKNOWN;
}

/** Declares one variable, or the parts that a value is taken apart into. */
export function declareVariables(cx: Context, node: SyntaxNode, value: Expression): Draft[] {
  if (node.type === 'multi_variable_declaration')
    return node.children.flatMap((part, at) =>
      declareVariables(cx, part, impliedCall(cx, value, `component${at + 1}`, [])),
    );
  const type = node.children.some(isTypeNode) ? walkType(cx, node) : undefined;
  return [cx.declareVariable(cx.nameOf(node.children[0] ?? node), type, type ? undefined : value)];
}

function walkLoop(cx: Context, node: SyntaxNode): void {
  const parts = node.children.filter(({ type }) => type !== 'label' && type !== 'in');
  const [first, second] = parts;
  if (node.type === 'for_statement' && first) {
    const iterator = impliedCall(cx, walkExpression(cx, second), 'iterator', []);
    declareVariables(cx, first, impliedCall(cx, iterator, 'next', []));
    walkStatements(cx, parts.slice(2));
    return;
  }
  // The condition after a body sees the body's variables.
  for (const part of parts) {
    walkStatements(cx, part.type === 'block' ? part.children : [part]);
    if (part.field === 'condition') assume(cx, part, true);
  }
}

/** A long chain of `else if` is as deep as it is long. */
export function walkIf(cx: Context, first: SyntaxNode, expected: Expected): Expression {
  const values: Expression[] = [];
  const branchesOf = ({ children }: SyntaxNode): (SyntaxNode | undefined)[] => {
    const divide = children.findIndex(({ type }) => type === 'else');
    return [children[0], divide === 1 ? undefined : children[1], divide < 0 ? undefined : children[divide + 1]];
  };
  cx.inScope(() => {
    let node: SyntaxNode | undefined = first;
    while (node?.type === 'if_expression') {
      const [condition, then, otherwise]: (SyntaxNode | undefined)[] = branchesOf(node);
      walkExpression(cx, condition);
      cx.inScope(() => {
        assume(cx, condition, true);
        if (then) values.push(walkStatement(cx, then, expected));
      });
      assume(cx, condition, false);
      node = otherwise;
    }
    if (node) values.push(walkStatement(cx, node, expected));
  });
  const [condition, then, otherwise] = branchesOf(first);
  if (leaves(cx, then) !== leaves(cx, otherwise)) assume(cx, condition, !leaves(cx, then));
  return union(values);
}

export function walkWhen(cx: Context, node: SyntaxNode, expected: Expected): Expression {
  return cx.inScope(() => {
    const head = childOfType(node, 'when_subject');
    const [variable, written] = [head && childOfType(head, 'variable_declaration'), head?.children.at(-1)];
    const value = walkExpression(cx, written);
    if (variable) declareVariables(cx, variable, value);
    const subjects = [written, variable?.children[0]].filter((each) => each !== undefined);
    const entries = node.children.filter(({ type }) => type === 'when_entry');
    return union(entries.map((entry) => walkWhenEntry(cx, entry, subjects, expected)));
  });
}

function walkWhenEntry(
  cx: Context,
  { children }: SyntaxNode,
  subjects: readonly SyntaxNode[],
  expected: Expected,
): Expression {
  const conditions = children.filter(({ field }) => field === 'condition');
  const [first, second] = conditions;
  const isAlone = !first || !second || /\bif\b/.test(cx.text.slice(first.end, second.start));
  let excluded: Expression | undefined;
  const result = cx.inScope(() => {
    for (const condition of conditions) {
      if (condition.type !== 'type_test') {
        walkExpression(cx, condition);
        if (isAlone && (subjects.length === 0 || condition !== first)) assume(cx, condition, true);
        continue;
      }
      const type = walkType(cx, condition);
      if (cx.text[condition.start] === '!') excluded = type;
      else if (isAlone) for (const subject of subjects) castTo(cx, subject, type);
    }
    const body = children.at(-1);
    return body ? walkStatement(cx, body, expected) : UNKNOWN;
  });
  if (excluded) for (const subject of subjects) castTo(cx, subject, excluded);
  if (subjects.length === 0) for (const condition of conditions) assume(cx, condition, false);
  return result;
}

export function walkTry(cx: Context, node: SyntaxNode, expected: Expected): Expression {
  const values = node.children.map((part) =>
    cx.inScope(() => {
      const [caught, block] = [childOfType(part, 'identifier'), childOfType(part, 'block')];
      if (part.type === 'block' || !block) return walkStatement(cx, part, expected);
      if (caught) cx.declareVariable(cx.nameOf(caught), walkType(cx, part));
      const value = walkStatement(cx, block);
      return caught ? value : NOTHING;
    }),
  );
  return union(values);
}

export function walkReturn(cx: Context, node: SyntaxNode): Expression {
  const [label, written] = [fieldOf(node, 'label'), node.children.find(({ field }) => field !== 'label')];
  const lambda = label && cx.local(`return@${cx.nameOf(label)}`)?.declaration;
  const expected = (): Expression => (lambda ? about('returned', lambda) : (cx.local('return') ?? UNKNOWN));
  const value = written && walkExpression(cx, written, 'read', expected);
  if (lambda && value) addValue(lambda, value);
  return NOTHING;
}
