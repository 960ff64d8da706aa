/** The `match` statement: class patterns narrow the subject, and bare names capture. */
import type { Expression } from '../../../facts/expression.js';
import { member, numbered, operation, union, UNKNOWN } from '../../common/build.js';
import { fieldOf, fieldsOf, type SyntaxNode } from '../../common/syntax-node.js';
import { assignTo } from './bindings.js';
import { split, walkCondition } from './conditions.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { walkBlock } from './statements.js';

export function walkMatch(cx: Context, node: SyntaxNode): void {
  const { flow } = cx;
  const subjects = fieldsOf(node, 'subject');
  const values = subjects.map((subject) => walkExpression(cx, subject));
  const before = flow.state;
  const ends = (fieldOf(node, 'body')?.children ?? []).map((clause) => {
    flow.state = before;
    for (const [position, pattern] of clause.children.filter(({ type }) => type === 'case_pattern').entries()) {
      const matched = walkPattern(cx, pattern, values[position] ?? UNKNOWN);
      if (matched.op === 'instanceOf' && matched.of)
        flow.state = split(cx, subjects[position], 'ifInstance', '', [matched.of]).whenTrue;
    }
    const guard = fieldOf(clause, 'guard');
    if (guard) flow.state = walkCondition(cx, guard.children[0]).whenTrue;
    walkBlock(cx, fieldOf(clause, 'consequence'));
    return flow.state;
  });
  flow.state = flow.join([before, ...ends]);
}

/** Returns what a value that matches is known to be. */
function walkPattern(cx: Context, node: SyntaxNode, value: Expression): Expression {
  const [first, second] = node.children;
  switch (node.type) {
    case 'case_pattern':
      return first ? walkPattern(cx, first, value) : value;
    case 'as_pattern': {
      const matched = first ? walkPattern(cx, first, value) : value;
      if (second) assignTo(cx, second, matched, { statement: node });
      return matched;
    }
    case 'union_pattern':
      return union(node.children.map((option) => walkPattern(cx, option, value)));
    case 'class_pattern': {
      const instance = operation('instanceOf', first && walkDottedName(cx, first));
      for (const part of node.children.slice(1))
        walkPattern(cx, part, part.children[0]?.type === 'keyword_pattern' ? instance : UNKNOWN);
      return instance;
    }
    case 'keyword_pattern':
      if (first) {
        const attribute = member(value, cx.textOf(first));
        cx.facts.addSite('read', attribute, attribute.name, first.start);
        if (second) walkPattern(cx, second, attribute);
      }
      return value;
    case 'dotted_name':
    case 'splat_pattern':
      if (second) walkDottedName(cx, node);
      else if (first) assignTo(cx, first, node.type === 'dotted_name' ? value : UNKNOWN, { statement: node });
      return value;
    case 'list_pattern':
    case 'tuple_pattern':
    case 'dict_pattern':
      for (const [position, part] of node.children.entries()) {
        walkPattern(cx, part, node.type === 'dict_pattern' ? UNKNOWN : numbered('item', value, position));
      }
      return value;
    default:
      return value;
  }
}

function walkDottedName(cx: Context, node: SyntaxNode): Expression {
  let expression = walkExpression(cx, node.children[0]);
  for (const part of node.children.slice(1)) {
    expression = member(expression, cx.textOf(part));
    cx.facts.addSite('read', expression, expression.name, part.start);
  }
  return expression;
}
