/** Statements. A variable has one type for life, so control flow matters only for scopes. */
import { addValue, declared, draft, operation, typed, UNKNOWN, type Draft } from '../../common/build.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { withArity } from '../names.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { elementOf } from './implicit-calls.js';
import { walkLocalFunction } from './methods.js';
import { declareDesignation, isPattern, walkPattern } from './patterns.js';
import { arityOf, nameOf, walkType, walkVariableType } from './types.js';

/** A local function can be called above its declaration. */
export function walkStatements(cx: Context, nodes: readonly SyntaxNode[]): void {
  let functions: Map<SyntaxNode, Draft> | undefined;
  for (const node of nodes) {
    const name = node.type === 'local_function_statement' ? fieldOf(node, 'name') : undefined;
    if (!name) continue;
    const local = cx.declare(draft('function', nameOf(cx, name)));
    cx.bind(withArity(local.name, arityOf(node)), declared(local));
    (functions ??= new Map()).set(node, local);
  }
  for (const node of nodes) {
    const local = functions?.get(node);
    if (local) walkLocalFunction(cx, node, local);
    else walkStatement(cx, node);
  }
}

function walkStatement(cx: Context, node: SyntaxNode): void {
  switch (node.type) {
    case 'block':
    case 'for_statement':
    case 'while_statement':
    case 'using_statement':
    case 'fixed_statement':
    case 'catch_clause':
      return cx.inScope(() => walkStatements(cx, node.children));
    case 'if_statement':
      return walkIf(cx, node);
    case 'variable_declaration':
      return declareVariables(cx, node);
    case 'catch_declaration': {
      const [type, name] = [walkType(cx, fieldOf(node, 'type')), fieldOf(node, 'name')];
      if (name) cx.declareVariable(nameOf(cx, name), type);
      return;
    }
    case 'foreach_statement':
      return cx.inScope(() => walkForEach(cx, node));
    case 'switch_statement':
      return walkSwitch(cx, node);
    case 'return_statement':
      return walkResult(cx, node.children[0], true);
    case 'yield_statement':
      return void walkExpression(cx, node.children[0], 'read', () => elementOf(cx.result?.expected() ?? UNKNOWN));
    case 'labeled_statement':
      return walkStatements(cx, node.children.slice(1));
    case 'goto_statement':
      if (/^goto\s+case\b/.test(cx.textOf(node))) walkExpression(cx, node.children[0]);
      return;
    default:
      if (/(?:_statement|_clause|^ERROR)$/.test(node.type)) walkStatements(cx, node.children);
      else walkExpression(cx, node);
  }
}

/** A condition's variables outlive its `if`, so none gets a scope. A long chain of them is as deep as it is long. */
function walkIf(cx: Context, first: SyntaxNode): void {
  let node: SyntaxNode | undefined = first;
  for (; node?.type === 'if_statement'; node = fieldOf(node, 'alternative'))
    for (const child of node.children) if (child.field !== 'alternative') walkStatement(cx, child);
  if (node) walkStatement(cx, node);
}

/** A block, or an expression with or without its arrow. */
export function walkBody(cx: Context, node: SyntaxNode | undefined): void {
  if (node?.type === 'block') walkStatement(cx, node);
  else walkResult(cx, node?.type === 'arrow_expression_clause' ? node.children[0] : node);
}

function walkResult(cx: Context, node: SyntaxNode | undefined, isReturned = false): void {
  const { result } = cx;
  const value = node && walkExpression(cx, node, 'read', result?.expected);
  if (!value || !result?.lambda) return;
  // A bare call as a lambda's body may give nothing, and one that is returned may not.
  addValue(result.lambda, isReturned && value.op === 'call' ? operation('firstKnown', undefined, [value]) : value);
}

function declareVariables(cx: Context, node: SyntaxNode): void {
  const [written, ...declarators] = node.children;
  const type = walkVariableType(cx, written);
  for (const { children } of declarators) {
    const [name, value] = children;
    if (name?.type === 'identifier') {
      const variable = cx.declareVariable(nameOf(cx, name), type);
      const given = walkExpression(cx, value, 'read', type && (() => typed(type)));
      if (!type) variable.values = [given];
    } else if (name) declareDesignation(cx, name, walkExpression(cx, value));
  }
}

function walkForEach(cx: Context, node: SyntaxNode): void {
  const [type, left, body] = [
    walkVariableType(cx, fieldOf(node, 'type')),
    fieldOf(node, 'left'),
    fieldOf(node, 'body'),
  ];
  const element = elementOf(walkExpression(cx, fieldOf(node, 'right')), childOfType(node, 'await') !== undefined);
  if (left) declareDesignation(cx, left, type ? typed(type) : element);
  if (body) walkStatement(cx, body);
}

function walkSwitch(cx: Context, node: SyntaxNode): void {
  const subject = walkExpression(cx, fieldOf(node, 'value'));
  cx.inScope(() => {
    for (const { children } of fieldOf(node, 'body')?.children ?? []) {
      for (const label of children.filter(isPattern)) walkPattern(cx, label, subject);
      walkStatements(
        cx,
        children.filter((each) => !isPattern(each)),
      );
    }
  });
}
