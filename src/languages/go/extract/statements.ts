/** Statements. A Go variable has one type for life, so control flow matters only for scopes. */
import type { Expression } from '../../../facts/expression.js';
import { numbered, operation, UNKNOWN } from '../../common/build.js';
import { fieldOf, fieldsOf, type SyntaxNode } from '../../common/syntax-node.js';
import type { Context } from './context.js';
import { walkDeclaration } from './declarations.js';
import { BASIC, walkExpression } from './expressions.js';
import { walkType } from './types.js';

export function walkStatement(cx: Context, node: SyntaxNode): void {
  switch (node.type) {
    case 'block':
    case 'if_statement':
    case 'for_statement':
    case 'expression_switch_statement':
    case 'select_statement':
    case 'expression_case':
    case 'default_case':
    case 'communication_case':
      return cx.inScope(() => walkChildren(cx, node));
    case 'statement_list':
    case 'expression_statement':
    case 'expression_list':
    case 'return_statement':
    case 'go_statement':
    case 'defer_statement':
    case 'send_statement':
    case 'labeled_statement':
    case 'for_clause':
    case 'ERROR':
      return walkChildren(cx, node);
    case 'short_var_declaration':
    case 'assignment_statement':
    case 'receive_statement':
    case 'range_clause':
      return walkAssignment(cx, node);
    case 'inc_statement':
    case 'dec_statement':
      walkExpression(cx, node.children[0], 'write');
      return;
    case 'type_switch_statement':
      return cx.inScope(() => walkTypeSwitch(cx, node));
    case 'var_declaration':
    case 'const_declaration':
    case 'type_declaration':
      return walkDeclaration(cx, node);
    default:
      walkExpression(cx, node);
  }
}

export function walkChildren(cx: Context, node: SyntaxNode): void {
  for (const child of node.children) walkStatement(cx, child);
}

/** The value for each of `count` names: one each, the results of one call, or a value and whether it was there. */
export function spreadValues(
  values: readonly Expression[],
  count: number,
  source: SyntaxNode | undefined,
): readonly Expression[] {
  const [only] = values;
  if (values.length !== 1 || count === 1 || !only) return values;
  const isCall = source?.type === 'call_expression' || source?.type === 'type_conversion_expression';
  return isCall ? Array.from({ length: count }, (_, position) => numbered('item', only, position)) : [only, BASIC];
}

function walkAssignment(cx: Context, node: SyntaxNode): void {
  const [left, right] = [fieldOf(node, 'left'), fieldOf(node, 'right')];
  const targets = left?.children ?? [];
  const sources = right?.type === 'expression_list' ? right.children : [right];
  const declares = left && right && cx.text.slice(left.end, right.start).trimStart().startsWith(':=');
  const written = declares ? [] : targets.map((target) => walkExpression(cx, target, 'write'));
  const given = sources.map((source) => walkExpression(cx, source));
  for (const [position, target] of written.entries()) {
    const value = given[position];
    if (value && (target.op === 'member' || target.op === 'global'))
      cx.facts.addFlow(value, () => target, targets[position]?.start ?? node.start);
  }
  if (!declares) return;
  const step = node.type === 'range_clause' ? operation('iterate', given[0]) : undefined;
  const values = step
    ? targets.map((_, position) => numbered('item', step, position))
    : spreadValues(given, targets.length, sources[0]);
  for (const [position, target] of targets.entries()) {
    const name = cx.textOf(target);
    if (!cx.isBoundInThisScope(name)) cx.declareVariable(name, undefined, values[position] ?? UNKNOWN);
  }
}

function walkTypeSwitch(cx: Context, node: SyntaxNode): void {
  const initializer = fieldOf(node, 'initializer');
  if (initializer) walkStatement(cx, initializer);
  const value = walkExpression(cx, fieldOf(node, 'value'));
  const alias = fieldOf(node, 'alias');
  for (const clause of node.children.filter(({ type }) => type === 'type_case' || type === 'default_case')) {
    cx.inScope(() => {
      const types = fieldsOf(clause, 'type').filter((type) => type.type !== ',');
      const [only, ...others] = types.map((type) => (cx.textOf(type) === 'nil' ? undefined : walkType(cx, type)));
      if (alias) cx.declareVariable(cx.textOf(alias), others.length === 0 ? only : undefined, value);
      for (const statements of clause.children) if (statements.field !== 'type') walkStatement(cx, statements);
    });
  }
}
