/** Walks an expression for its sites, and reduces it to what decides its type. */
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import { builtin, member, NOTHING, operation, typed, UNKNOWN } from '../../common/build.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { innerPartOfCall, walkCall, walkReference } from './calls.js';
import { walkObjectLiteral } from './classes.js';
import type { Context } from './context.js';
import { walkAnonymousFunction, walkLambda } from './functions.js';
import { BOOLEAN, walkIndex, walkOperator } from './operators.js';
import { withCast } from './smart-casts.js';
import { walkIf, walkReturn, walkStatement, walkTry, walkWhen } from './statements.js';
import { isTypeNode, typeKey, walkType } from './types.js';

/** The type that a place wants. It is made only for the few expressions that need it. */
export type Expected = (() => Expression) | undefined;

const STRING = builtin('String');
const KEYWORDS: ReadonlyMap<string, Expression> = new Map([
  ['true', BOOLEAN],
  ['false', BOOLEAN],
  ['null', NOTHING],
  ['break', NOTHING],
  ['continue', NOTHING],
]);
const TEMPLATE_NAME = /[\p{L}_][\p{L}\p{N}_]*/uy;

/** The part that is walked before the rest of a node. */
function innerPartOf(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === 'call_expression') return innerPartOfCall(node);
  if (node.type === 'unary_expression') return fieldOf(node, 'argument');
  return /^(?:navigation|index|binary|infix|range|in|is|as)_expression$/.test(node.type) ? node.children[0] : undefined;
}

/** When the expression ends in a name, that name is a site of `kind`. Chains nest deeper than the stack. */
export function walkExpression(
  cx: Context,
  node: SyntaxNode | undefined,
  kind: SiteKind = 'read',
  expected?: Expected,
): Expression {
  const chain: SyntaxNode[] = [];
  for (let part = node; part; part = innerPartOf(part)) chain.push(part);
  let value: Expression | undefined;
  for (let at = chain.length - 1; at >= 0; at--) {
    const isStepped = /^(?:\+\+|--)$/.test(fieldOf(chain[at - 1] ?? NO_NODE, 'operator')?.type ?? '');
    const use = at === 0 ? kind : isStepped ? 'write' : 'read';
    value = walkStep(cx, chain[at] ?? NO_NODE, value, use, at === 0 ? expected : undefined);
  }
  return value ?? UNKNOWN;
}

const NO_NODE: SyntaxNode = { type: '', field: '', start: 0, end: 0, children: [] };

function walkStep(
  cx: Context,
  node: SyntaxNode,
  inner: Expression | undefined,
  kind: SiteKind,
  expected: Expected,
): Expression {
  const last = node.children.at(-1);
  switch (node.type) {
    case 'identifier':
      return KEYWORDS.get(cx.textOf(node)) ?? withCast(cx, node, walkName(cx, undefined, node, kind));
    case 'this_expression':
      return withCast(cx, node, cx.local(cx.textOf(node)) ?? UNKNOWN);
    case 'super_expression':
      if (node.children.some(isTypeNode)) return typed(walkType(cx, node));
      return cx.local(cx.textOf(node)) ?? UNKNOWN;
    case 'navigation_expression':
      if (!last || childOfType(node, '::')) return walkReference(cx, node, inner);
      return withCast(cx, node, walkName(cx, inner, last, kind));
    case 'callable_reference':
      return walkReference(
        cx,
        node,
        node.children.some(isTypeNode) ? operation('classOf', typed(walkType(cx, node))) : undefined,
      );
    case 'call_expression':
      return walkCall(cx, node, inner, expected);
    case 'index_expression':
      return walkIndex(cx, node, inner ?? UNKNOWN);
    case 'unary_expression':
      return inner ?? UNKNOWN;
    case 'lambda_literal':
      return walkLambda(cx, node, expected);
    case 'anonymous_function':
      return walkAnonymousFunction(cx, node);
    case 'object_literal':
      return walkObjectLiteral(cx, node);
    case 'if_expression':
      return walkIf(cx, node, expected);
    case 'when_expression':
      return walkWhen(cx, node, expected);
    case 'try_expression':
      return walkTry(cx, node, expected);
    case 'return_expression':
      return walkReturn(cx, node);
    case 'labeled_expression':
      if (/^(?:break|continue)@/.test(cx.text.slice(node.start, last?.start))) return NOTHING;
      return walkExpression(cx, last, kind, expected);
    case 'parenthesized_expression':
      return walkExpression(cx, last, kind, expected);
    case 'spread_expression':
      return operation('spread', walkExpression(cx, last));
    case 'string_literal':
    case 'multiline_string_literal':
      return walkString(cx, node);
    case 'character_literal':
      return builtin('char');
    case 'number_literal':
      return builtin(/u/i.test(cx.textOf(node)) ? 'UInt' : /l$/i.test(cx.textOf(node)) ? 'long' : 'int');
    case 'float_literal':
      return builtin(/f$/i.test(cx.textOf(node)) ? 'float' : 'double');
    default:
      if (inner) return walkOperator(cx, node, inner, expected);
      if (isTypeNode(node)) walkType(cx, node);
      else for (const child of node.children) walkStatement(cx, child);
      return node.type === 'throw_expression' ? NOTHING : UNKNOWN;
  }
}

function walkName(cx: Context, receiver: Expression | undefined, node: SyntaxNode, kind: SiteKind): Expression {
  const name = cx.nameOf(node);
  const local = receiver ? undefined : (cx.local(name) ?? cx.local(typeKey(name)));
  const use = kind === 'write' ? 'set' : 'get';
  const value = local ?? (receiver?.op === 'super' ? member(receiver, name) : cx.property(receiver, name, use));
  if (!local || local.declaration?.symbolKey) cx.facts.addSite(kind, value, name, node.start);
  return value;
}

function walkString(cx: Context, { children }: SyntaxNode): Expression {
  for (const part of children) {
    if (part.type === 'interpolation') walkExpression(cx, part.children.at(-1));
    else if (part.end === part.start + 1 && cx.text[part.start] === '$') {
      // The grammar takes `$name` for text.
      TEMPLATE_NAME.lastIndex = part.end;
      const name = TEMPLATE_NAME.exec(cx.text)?.[0] ?? 'this';
      if (name !== 'this') walkName(cx, undefined, { ...part, start: part.end, end: part.end + name.length }, 'read');
    }
  }
  return STRING;
}
