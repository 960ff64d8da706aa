/** Calls, constructions and lambdas. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import type { Mutable } from '../../../facts/nodes.js';
import { builtin, declared, draft, operation, specialized, typed, UNKNOWN } from '../../common/build.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { POINTER } from '../names.js';
import type { Context } from './context.js';
import { declareTypeParameters } from './declarations.js';
import { walkExpression, walkName, withoutAddress } from './expressions.js';
import { walkBody } from './functions.js';
import { isPath, pathOf, walkTypeArguments, walkTypeName } from './paths.js';
import { walkType } from './types.js';

const CAST = /^(?:static|dynamic|const|reinterpret)_cast$/;
const MAKER = /^make_(?:unique|shared)$/;

export function walkArguments(cx: Context, list: SyntaxNode | undefined, call: Mutable<Expression>): void {
  const nodes = list?.children ?? [];
  if (nodes.length === 0) return;
  call.args = nodes.map((each) => walkExpression(cx, each));
  if (call.of === UNKNOWN) return;
  cx.facts.addArgumentFlows(
    operation(call.op, call.of, call.args.map(withoutAddress)),
    (position) => nodes[position]?.start ?? 0,
  );
}

/** `(*handler)(x)` calls what `handler(x)` does. */
function calleeIn(node: SyntaxNode | undefined): SyntaxNode | undefined {
  let inner = node;
  while (
    inner?.type === 'parenthesized_expression' ||
    (inner?.type === 'pointer_expression' && inner.children[0]?.type === '*')
  )
    inner = inner.children.at(-1);
  return inner;
}

export function walkCall(cx: Context, node: SyntaxNode): Expression {
  const [written, list] = [fieldOf(node, 'function'), fieldOf(node, 'arguments')];
  const callee = calleeIn(written);
  // The grammar cannot tell `(Type)(x)` from a call.
  const mayBeCast = callee?.type === 'identifier' && written?.children[0] === callee && list?.children.length === 1;
  if (!callee || mayBeCast || (!isPath(callee) && callee.type !== 'field_expression')) {
    const call = operation('call', walkExpression(cx, callee));
    walkArguments(cx, list, call);
    return callee?.type === 'primitive_type' ? typed(walkType(cx, callee) ?? UNKNOWN) : call;
  }
  const { expression, last } = walkName(cx, callee);
  const made = last && MAKER.test(last.name) ? last.args?.children[0]?.children : undefined;
  if (made?.length === 1 && made[0] && isPath(made[0]))
    return operation('call', specialized(expression, [walkConstruction(cx, made[0], list).of ?? UNKNOWN]));
  const typeArguments = walkTypeArguments(cx, last?.args);
  const isCast = last !== undefined && CAST.test(last.name);
  const call = operation('call', isCast ? UNKNOWN : specialized(expression, typeArguments));
  if (last && !isCast && expression !== UNKNOWN)
    cx.facts.addSite('call', cx.isCpp ? call : expression, last.name, last.node.start);
  walkArguments(cx, list, call);
  return isCast ? typed(typeArguments[0] ?? UNKNOWN) : call;
}

export function walkConstruction(cx: Context, written: SyntaxNode, list: SyntaxNode | undefined): Expression {
  const call = operation('construct', walkTypeName(cx, written, undefined));
  const { last, qualifiers } = pathOf(cx, written);
  if (qualifiers[0]?.name !== 'std' && call.of?.op !== 'typeMember')
    cx.facts.addSite('construct', call, last.name, last.node.start);
  walkArguments(cx, list, call);
  return call;
}

export function walkNew(cx: Context, node: SyntaxNode): Expression {
  const [written, list] = [fieldOf(node, 'type'), fieldOf(node, 'arguments')];
  for (const field of ['placement', 'declarator']) walkExpression(cx, fieldOf(node, field));
  if (written && isPath(written) && !fieldOf(node, 'declarator'))
    return builtin(POINTER, walkConstruction(cx, written, list));
  walkExpression(cx, list);
  return builtin(POINTER, typed(walkType(cx, written) ?? UNKNOWN));
}

export function walkLambda(cx: Context, node: SyntaxNode): Expression {
  const lambda = draft('function', '', Flag.Literal);
  cx.inScope(() => {
    for (const capture of childOfType(node, 'lambda_capture_specifier')?.children ?? []) {
      const name = fieldOf(capture, 'left');
      const value = walkExpression(cx, fieldOf(capture, 'right') ?? capture);
      if (name) cx.declareVariable(cx.nameOf(name), undefined, value);
    }
    lambda.typeParameters = declareTypeParameters(cx, fieldOf(node, 'template_parameters'));
    walkBody(cx, lambda, node, fieldOf(node, 'declarator'), fieldOf(node, 'body'));
  });
  return declared(lambda);
}
