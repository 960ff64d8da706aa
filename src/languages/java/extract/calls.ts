/** Calls, instantiations, and the functions that are passed to them. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import type { Mutable } from '../../../facts/nodes.js';
import {
  about,
  builtin,
  declared,
  draft,
  member,
  numbered,
  operation,
  setParameters,
  specialized,
  typed,
  UNKNOWN,
} from '../../common/build.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { CONSTRUCTOR, methodName } from '../names.js';
import type { Context } from './context.js';
import { behind, walkExpression, type Expected } from './expressions.js';
import { inFunction, walkParameter } from './members.js';
import { walkResult, walkStatement } from './statements.js';
import { walkAnonymousClass } from './type-declarations.js';
import { lastNameIn, walkType, walkTypeArguments } from './types.js';

/** What is expected of a call matters only where it can give a lambda's parameters their types. */
function walkArguments(cx: Context, node: SyntaxNode, call: Mutable<Expression>, expected: Expected): void {
  const nodes = fieldOf(node, 'arguments')?.children ?? [];
  if (nodes.length === 0) return;
  if (expected && nodes.some(hasUntypedParameters)) call.context = expected();
  call.args = nodes.map((each, position) =>
    walkExpression(cx, each, 'read', () => numbered('argument', call, position)),
  );
}

function hasUntypedParameters(node: SyntaxNode): boolean {
  return node.type === 'lambda_expression' && node.children[0]?.type !== 'formal_parameters';
}

function walkCallee(cx: Context, node: SyntaxNode, name: string): Expression {
  const object = fieldOf(node, 'object');
  if (!object) return cx.reference(name, true);
  const receiver = walkExpression(cx, object);
  const isBehind = node.children[1]?.type === 'super';
  return member(isBehind ? behind(cx, object, receiver) : receiver, methodName(name));
}

export function walkCall(cx: Context, node: SyntaxNode, expected: Expected): Expression {
  const name = fieldOf(node, 'name');
  if (!name) return UNKNOWN;
  const written = cx.textOf(name);
  const callee = walkCallee(cx, node, written);
  const call = operation('call', specialized(callee, walkTypeArguments(cx, fieldOf(node, 'type_arguments'))));
  cx.facts.addSite('call', call, written, name.start);
  walkArguments(cx, node, call, expected);
  // Known even of a dependency's object, which decides between overloads.
  return written === 'toString' && call.args.length === 0 ? builtin('String') : call;
}

export function walkConstructorCall(cx: Context, node: SyntaxNode): void {
  const keyword = fieldOf(node, 'constructor');
  if (!keyword) return;
  walkExpression(cx, fieldOf(node, 'object'));
  const call = operation('call', member(walkExpression(cx, keyword), CONSTRUCTOR));
  cx.facts.addSite('call', call, cx.textOf(keyword), keyword.start);
  walkArguments(cx, node, call, undefined);
}

export function walkNew(cx: Context, node: SyntaxNode, expected: Expected): Expression {
  const [written, body, first] = [fieldOf(node, 'type'), childOfType(node, 'class_body'), node.children[0]];
  if (!written) return UNKNOWN;
  const name = lastNameIn(written);
  // `outer.new Inner()` names a member of the outer object's class.
  const type =
    first && first.type !== 'new' ? member(walkExpression(cx, first), cx.textOf(name)) : walkType(cx, written, 'none');
  const call = operation('construct', type);
  cx.facts.addSite('construct', call, cx.textOf(name), name.start);
  walkArguments(cx, node, call, expected);
  return body ? typed(declared(walkAnonymousClass(cx, body, type, name))) : call;
}

export function walkLambda(cx: Context, node: SyntaxNode, expected: Expected): Expression {
  const [list, body] = [fieldOf(node, 'parameters'), fieldOf(node, 'body')];
  const lambda = draft('function', '', Flag.Literal);
  lambda.context = expected?.();
  cx.inScope(() => {
    const parameters = (list?.type === 'identifier' ? [list] : (list?.children ?? [])).map((each, position) => {
      const parameter = walkParameter(cx, each) ?? draft('parameter', cx.textOf(each));
      if (!parameter.type && lambda.context) parameter.values = [about('parameter', lambda, position)];
      return cx.declare(parameter);
    });
    setParameters(lambda, parameters);
    inFunction(cx, { lambda, expected: () => about('returned', lambda) }, () =>
      body?.type === 'block' ? walkStatement(cx, body) : walkResult(cx, body),
    );
  });
  return declared(lambda);
}

export function walkMethodReference(cx: Context, node: SyntaxNode): Expression {
  const [first, last] = [node.children[0], node.children.at(-1)];
  if (!first || !last) return UNKNOWN;
  const receiver = walkExpression(cx, first);
  if (last.type === 'new') {
    if (first.type !== 'array_type') cx.facts.addSite('read', member(receiver, CONSTRUCTOR), 'new', last.start);
    const factory = draft('function', '');
    factory.values = [operation('instanceOf', receiver)];
    return declared(factory);
  }
  const method = member(receiver, methodName(cx.textOf(last)));
  cx.facts.addSite('read', method, cx.textOf(last), last.start);
  return method;
}
