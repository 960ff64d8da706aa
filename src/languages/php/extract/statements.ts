/** Walks statements, and follows control flow through them. */
import type { Expression } from '../../../facts/expression.js';
import { declared, NOTHING, operation, typed, UNKNOWN } from '../../common/build.js';
import type { FlowState } from '../../common/flow.js';
import { fieldOf, fieldsOf, type SyntaxNode } from '../../common/syntax-node.js';
import { walkClass } from './classes.js';
import { walkCondition } from './conditions.js';
import type { Context } from './context.js';
import { tagsOf, typesIn } from './doc-comments.js';
import { walkExpression } from './expressions.js';
import { walkFunction } from './functions.js';
import { walkUse } from './imports.js';
import { walkConstants } from './members.js';
import { walkType } from './types.js';
import { assignTo, assignVariable, keyOf } from './variables.js';

export function walkStatement(cx: Context, node: SyntaxNode | undefined): void {
  if (!node) return;
  const [first] = node.children;
  switch (node.type) {
    case 'namespace_definition':
      return walkNamespace(cx, node);
    case 'namespace_use_declaration':
      return walkUse(cx, node);
    case 'class_declaration':
    case 'interface_declaration':
    case 'trait_declaration':
    case 'enum_declaration':
      return walkClass(cx, node);
    case 'function_definition':
      return walkFunction(cx, node);
    case 'const_declaration':
      return walkConstants(cx, node, undefined);
    case 'compound_statement':
    case 'colon_block':
    case 'declare_statement':
    case 'ERROR':
      for (const child of node.children) walkStatement(cx, child);
      return;
    case 'if_statement':
      applyComment(cx, node);
      return walkIf(cx, node);
    case 'foreach_statement':
      return walkForeach(cx, node);
    case 'while_statement':
    case 'do_statement':
    case 'for_statement':
      return walkLoop(cx, node);
    case 'switch_statement':
      return walkSwitch(cx, node);
    case 'try_statement':
      return walkTry(cx, node);
    case 'return_statement': {
      const stated = applyComment(cx, node).get('');
      const value = first ? walkExpression(cx, first) : NOTHING;
      cx.function.results.push(stated ? typed(stated) : value);
      cx.flow.state = undefined;
      return;
    }
    case 'break_statement':
    case 'continue_statement':
      return cx.flow.exit();
    case 'global_declaration':
      for (const variable of node.children) assignTo(cx, variable, UNKNOWN);
      return;
    case 'function_static_declaration':
      for (const { children } of node.children) walkExpression(cx, children[1]);
      return;
    case 'goto_statement':
    case 'named_label_statement':
      return;
    default:
      return walkSimple(cx, node);
  }
}

function walkNamespace(cx: Context, node: SyntaxNode): void {
  const name = fieldOf(node, 'name');
  cx.enterNamespace(name ? cx.textOf(name) : '');
  if (name) cx.facts.moduleSymbol.signature ||= `namespace ${cx.textOf(name)}`;
  walkStatement(cx, fieldOf(node, 'body'));
}

function stateType(cx: Context, name: string, type: Expression): void {
  if (name === 'this') cx.flow.assign(name, declared(cx.variable(name)), typed(type));
  else if (name !== '') assignVariable(cx, name, typed(type));
}

/** `@var` comments, except for the variable that the statement is about to assign. */
function applyComment(cx: Context, node: SyntaxNode, assigned?: string): Map<string, Expression> {
  const types = typesIn(cx, tagsOf(cx, node), 'var');
  for (const [name, type] of types) if (name !== assigned) stateType(cx, name, type);
  return types;
}

function walkSimple(cx: Context, node: SyntaxNode): void {
  const [first] = node.children;
  const target = first?.type === 'assignment_expression' ? fieldOf(first, 'left') : undefined;
  const name = target?.type === 'variable_name' ? keyOf(cx, target) : undefined;
  const types = applyComment(cx, node, name);
  walkExpression(cx, node);
  if (target) for (const [each, type] of types) stateType(cx, each || (name ?? ''), type);
}

function walkIf(cx: Context, node: SyntaxNode): void {
  const ends: FlowState[] = [];
  const clauses = [node];
  for (const clause of clauses) {
    const body = fieldOf(clause, 'body');
    if (clause.type !== 'else_clause') {
      const { whenTrue, whenFalse } = walkCondition(cx, fieldOf(clause, 'condition'));
      ends.push(cx.flow.from(whenTrue, () => walkStatement(cx, body)));
      cx.flow.state = whenFalse;
      clauses.push(...fieldsOf(clause, 'alternative'));
    } else if (body?.type === 'if_statement') clauses.push(body);
    else walkStatement(cx, body);
  }
  cx.flow.state = cx.flow.join([...ends, cx.flow.state]);
}

function walkForeach(cx: Context, node: SyntaxNode): void {
  const [collection, target, ...body] = node.children;
  const types = applyComment(cx, node);
  const element = operation('iterate', walkExpression(cx, collection));
  const before = cx.flow.state;
  const exits = cx.flow.inLoop(() => {
    if (target?.type === 'pair') assignTo(cx, target.children[0], UNKNOWN);
    assignTo(cx, target?.type === 'pair' ? target.children.at(-1) : target, element);
    for (const [name, type] of types) stateType(cx, name, type);
    for (const statement of body) walkStatement(cx, statement);
  });
  cx.flow.state = cx.flow.join([before, cx.flow.state, ...exits]);
}

function walkLoop(cx: Context, node: SyntaxNode): void {
  const condition = fieldOf(node, 'condition');
  const walkBody = (): void => {
    for (const child of node.children) if (child.field === 'body' || child.field === '') walkStatement(cx, child);
  };
  applyComment(cx, node);
  walkExpression(cx, fieldOf(node, 'initialize'));
  let done: FlowState;
  const exits = cx.flow.inLoop(() => {
    if (node.type === 'do_statement') walkBody();
    const { whenTrue, whenFalse } = walkCondition(cx, condition);
    [cx.flow.state, done] = [whenTrue, whenFalse];
    if (node.type !== 'do_statement') walkBody();
    walkExpression(cx, fieldOf(node, 'update'));
  });
  cx.flow.state = cx.flow.join([done, cx.flow.state, ...exits]);
}

function walkSwitch(cx: Context, node: SyntaxNode): void {
  walkExpression(cx, fieldOf(node, 'condition'));
  const before = cx.flow.state;
  const cases = fieldOf(node, 'body')?.children ?? [];
  cx.flow.state = undefined;
  const exits = cx.flow.collectExits(() => {
    for (const each of cases) {
      const fallingThrough = cx.flow.state;
      cx.flow.state = before;
      cx.flow.state = cx.flow.join([walkCondition(cx, fieldOf(each, 'value')).whenTrue, fallingThrough], true);
      for (const statement of each.children) if (statement.field !== 'value') walkStatement(cx, statement);
    }
  });
  const skipped = cases.some(({ type }) => type === 'default_statement') ? undefined : before;
  cx.flow.state = cx.flow.join([skipped, cx.flow.state, ...exits]);
}

function walkTry(cx: Context, node: SyntaxNode): void {
  const before = cx.flow.state;
  walkStatement(cx, fieldOf(node, 'body'));
  const ends = [cx.flow.state];
  const anywhere = cx.flow.join([before, cx.flow.state]);
  for (const clause of node.children) {
    if (clause.type !== 'catch_clause') continue;
    cx.flow.state = anywhere;
    assignTo(cx, fieldOf(clause, 'name'), typed(walkType(cx, fieldOf(clause, 'type')) ?? UNKNOWN));
    walkStatement(cx, fieldOf(clause, 'body'));
    ends.push(cx.flow.state);
  }
  const after = cx.flow.join(ends);
  const last = node.children.at(-1);
  cx.flow.state = after ?? anywhere;
  if (last?.type === 'finally_clause') walkStatement(cx, fieldOf(last, 'body'));
  cx.flow.state = after && cx.flow.state;
}
