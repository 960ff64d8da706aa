/** Statements. A Java variable has one type for life, so control flow matters only for scopes. */
import type { Expression } from '../../../facts/expression.js';
import { addValue, member, operation, typed, UNKNOWN } from '../../common/build.js';
import { either } from '../../common/namespaces.js';
import { childOfType, fieldOf, fieldsOf, type SyntaxNode } from '../../common/syntax-node.js';
import { walkConstructorCall } from './calls.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { walkAnnotations } from './symbols.js';
import { isTypeDeclaration, walkTypeDeclaration } from './type-declarations.js';
import { isTypeNode, walkType, withDimensions } from './types.js';

export function walkStatement(cx: Context, node: SyntaxNode): void {
  switch (node.type) {
    case 'block':
    case 'constructor_body':
    case 'for_statement':
    case 'try_with_resources_statement':
    case 'catch_clause':
      return cx.inScope(() => walkChildren(cx, node));
    case 'expression_statement':
    case 'throw_statement':
      return walkChildren(cx, node);
    case 'method_invocation':
    case 'assignment_expression':
    case 'parenthesized_expression':
      return void walkExpression(cx, node);
    case 'if_statement':
      return walkIf(cx, node);
    case 'local_variable_declaration':
      return declareVariables(cx, node, fieldsOf(node, 'declarator'));
    case 'resource':
      return fieldOf(node, 'name') ? declareVariables(cx, node, [node]) : walkChildren(cx, node);
    case 'catch_formal_parameter':
      return void cx.declareVariable(
        cx.textOf(fieldOf(node, 'name') ?? node),
        walkType(cx, childOfType(node, 'catch_type')),
      );
    case 'enhanced_for_statement':
      return cx.inScope(() => walkForEach(cx, node));
    case 'return_statement':
      return walkResult(cx, node.children[0]);
    case 'explicit_constructor_invocation':
      return walkConstructorCall(cx, node);
    case 'labeled_statement':
      return node.children.slice(1).forEach((child) => walkStatement(cx, child));
    case 'break_statement':
    case 'continue_statement':
      return;
    default:
      if (isTypeDeclaration(node)) walkTypeDeclaration(cx, node, undefined);
      else if (/(?:_statement|_clause|_specification|^static_initializer|^ERROR)$/.test(node.type))
        walkChildren(cx, node);
      else walkExpression(cx, node);
  }
}

function walkChildren(cx: Context, node: SyntaxNode): void {
  for (const child of node.children) walkStatement(cx, child);
}

/** A pattern's variable can outlive its `if`, so none gets a scope. A long chain of them is as deep as it is long. */
function walkIf(cx: Context, first: SyntaxNode): void {
  let node: SyntaxNode | undefined = first;
  for (; node?.type === 'if_statement'; node = fieldOf(node, 'alternative'))
    for (const child of node.children) if (child.field !== 'alternative') walkStatement(cx, child);
  if (node) walkStatement(cx, node);
}

export function walkResult(cx: Context, node: SyntaxNode | undefined): void {
  const { result } = cx;
  const value = node && walkExpression(cx, node, 'read', result?.expected);
  if (value && result?.lambda) addValue(result.lambda, value);
}

/** Undefined where the type is left to the compiler. */
function walkVariableType(cx: Context, written: SyntaxNode | undefined): Expression | undefined {
  const name = written?.type === 'type_identifier' ? cx.textOf(written) : '';
  return !written || name === 'var' || name === 'val' ? undefined : walkType(cx, written);
}

function declareVariables(cx: Context, node: SyntaxNode, declarators: readonly SyntaxNode[]): void {
  walkAnnotations(cx, node);
  const element = walkVariableType(cx, fieldOf(node, 'type'));
  for (const declarator of declarators) {
    const type = element && withDimensions(cx, element, fieldOf(declarator, 'dimensions'));
    const variable = cx.declareVariable(cx.textOf(fieldOf(declarator, 'name') ?? declarator), type);
    const value = walkExpression(cx, fieldOf(declarator, 'value'), 'read', type && (() => typed(type)));
    if (!type) variable.values = [value];
  }
}

function walkForEach(cx: Context, node: SyntaxNode): void {
  const element = walkVariableType(cx, fieldOf(node, 'type'));
  const type = element && withDimensions(cx, element, fieldOf(node, 'dimensions'));
  const items = walkExpression(cx, fieldOf(node, 'value'));
  cx.declareVariable(cx.textOf(fieldOf(node, 'name') ?? node), type, type ? undefined : operation('iterate', items));
  const body = fieldOf(node, 'body');
  if (body) walkStatement(cx, body);
}

export function walkPattern(cx: Context, node: SyntaxNode, value: Expression = UNKNOWN): void {
  const [first, last] = [node.children[0], node.children.at(-1)];
  if (!first || !last) return;
  if (node.type === 'pattern') return walkPattern(cx, first, value);
  if (node.type !== 'record_pattern') {
    const type = walkVariableType(cx, node.children.find(isTypeNode));
    if (last.type === 'identifier') cx.declareVariable(cx.textOf(last), type, type ? undefined : value);
    return;
  }
  walkType(cx, first);
  for (const component of last.children) walkPattern(cx, component);
}

/** Returns the value of the first rule that gives one. */
export function walkSwitch(cx: Context, node: SyntaxNode, expected: (() => Expression) | undefined): Expression {
  const subject = walkExpression(cx, fieldOf(node, 'condition'));
  const results: Expression[] = [];
  const walkLabel = (label: SyntaxNode): void => {
    if (label.type === 'pattern') return walkPattern(cx, label, subject);
    if (label.type !== 'identifier' || cx.local(cx.textOf(label))) return void walkExpression(cx, label);
    // The constants of an enum are named without their type.
    const name = cx.textOf(label);
    // Tree-sitter takes the keyword in `case null, default` for a name.
    if (name === 'default') return;
    cx.facts.addSite('read', either(member(subject, name), cx.reference(name)), name, label.start);
  };
  cx.inScope(() => {
    for (const group of fieldOf(node, 'body')?.children ?? []) {
      for (const child of group.children) {
        if (child.type === 'switch_label') child.children.forEach(walkLabel);
        else if (group.type === 'switch_rule' && child.type === 'expression_statement')
          results.push(walkExpression(cx, child.children[0], 'read', expected));
        else walkStatement(cx, child);
      }
    }
  });
  return results.length > 0 ? operation('firstKnown', undefined, results) : UNKNOWN;
}
