/** Query expressions. Each range variable is an element of its source. */
import type { Expression } from '../../../facts/expression.js';
import { builtin, typed, UNKNOWN } from '../../common/build.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { withArity } from '../names.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { elementOf } from './implicit-calls.js';
import { declareDesignation } from './patterns.js';
import { walkVariableType } from './types.js';

function sequenceOf(element: Expression): Expression {
  return builtin(withArity('IEnumerable', 1), element);
}

function walkSource(cx: Context, clause: SyntaxNode): void {
  const [name, source, ...keys] = clause.children.filter(
    ({ field, type }) => field !== 'type' && type !== 'join_into_clause',
  );
  const type = walkVariableType(cx, fieldOf(clause, 'type'));
  const items = walkExpression(cx, source);
  const element = clause.type === 'let_clause' ? items : type ? typed(type) : elementOf(items);
  if (name) declareDesignation(cx, name, element);
  for (const key of keys) walkExpression(cx, key);
  const group = childOfType(clause, 'join_into_clause')?.children[0];
  if (group) declareDesignation(cx, group, sequenceOf(element));
}

export function walkQuery(cx: Context, node: SyntaxNode): Expression {
  let selected = UNKNOWN;
  for (const clause of node.children) {
    if (/^(?:from|join|let)_clause$/.test(clause.type)) walkSource(cx, clause);
    else if (clause.type === 'identifier') declareDesignation(cx, clause, selected);
    else {
      const [first = UNKNOWN, key = UNKNOWN] = clause.children.map((each) => walkExpression(cx, each));
      selected = clause.type === 'group_clause' ? builtin(withArity('IGrouping', 2), key, first) : first;
    }
  }
  return sequenceOf(selected);
}
