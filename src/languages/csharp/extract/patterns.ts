/** Patterns and deconstructions: what they name, and the variables that they declare. */
import type { Expression } from '../../../facts/expression.js';
import { member, typed } from '../../common/build.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { elementOf, partsOf } from './implicit-calls.js';
import { nameOf, walkVariableType } from './types.js';

export function isPattern({ type }: SyntaxNode): boolean {
  return type.endsWith('_pattern') || type === 'discard';
}

/** The variables that receive `value`: one name, or several in parentheses. */
export function declareDesignation(cx: Context, node: SyntaxNode, value: Expression): void {
  if (node.type === 'identifier') cx.declareVariable(nameOf(cx, node), undefined, value);
  else if (node.type === 'tuple_expression') walkTargets(cx, node, value);
  else {
    const partAt = partsOf(value, node.children.length);
    for (const [position, each] of node.children.entries()) declareDesignation(cx, each, partAt(position));
  }
}

/** The left of a deconstructing assignment, or the argument `out var x`. */
export function walkTargets(cx: Context, node: SyntaxNode, value: Expression): void {
  if (node.type === 'declaration_expression') walkPattern(cx, node, value);
  else if (node.type === 'tuple_expression') {
    const partAt = partsOf(value, node.children.length);
    for (const [position, { children }] of node.children.entries())
      walkTargets(cx, children.at(-1) ?? { ...node, children: [] }, partAt(position));
  } else walkExpression(cx, node, 'write');
}

export function walkPattern(cx: Context, node: SyntaxNode, subject: Expression): void {
  // A long `or` is as deep as it is long.
  const rights: SyntaxNode[] = [];
  let first: SyntaxNode | undefined = node;
  for (; first?.type === 'or_pattern' || first?.type === 'and_pattern'; first = fieldOf(first, 'left'))
    rights.push(...first.children.filter(({ field }) => field === 'right'));
  for (const each of [...(first ? [first] : []), ...rights.reverse()]) walkOnePattern(cx, each, subject);
}

function walkOnePattern(cx: Context, node: SyntaxNode, subject: Expression): void {
  const type = walkVariableType(cx, fieldOf(node, 'type'));
  const value = type ? typed(type) : subject;
  for (const child of node.children) {
    if (child.field === 'type') continue;
    if (child.field === 'name' || child.type === 'parenthesized_variable_designation')
      declareDesignation(cx, child, value);
    else if (child.type.endsWith('_pattern_clause')) walkClause(cx, child, value);
    else if (!isPattern(child)) walkExpression(cx, child);
    else
      walkPattern(cx, child, node.type === 'list_pattern' && child.type !== 'slice_pattern' ? elementOf(value) : value);
  }
}

function walkClause(cx: Context, clause: SyntaxNode, value: Expression): void {
  const partAt = partsOf(value, clause.children.length);
  for (const [position, { children }] of clause.children.entries()) {
    const [path, pattern] = [children.length > 1 ? children[0] : undefined, children.at(-1)];
    const part = path && clause.type === 'property_pattern_clause' ? walkPath(cx, path, value) : partAt(position);
    if (pattern) walkPattern(cx, pattern, part);
  }
}

function walkPath(cx: Context, node: SyntaxNode, value: Expression): Expression {
  const [before, name] = [fieldOf(node, 'expression'), fieldOf(node, 'name') ?? node];
  const property = member(before ? walkPath(cx, before, value) : value, nameOf(cx, name));
  cx.facts.addSite('read', property, property.name, name.start);
  return property;
}
