/** Calls, and the functions that are passed to them. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import type { Mutable } from '../../../facts/nodes.js';
import {
  about,
  declared,
  draft,
  member,
  named,
  numbered,
  operation,
  setParameters,
  specialized,
  typed,
  UNKNOWN,
} from '../../common/build.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { CONSTRUCTOR } from '../names.js';
import type { Context } from './context.js';
import { memberNameIn, walkExpression, type Expected } from './expressions.js';
import { walkParameters } from './parameters.js';
import { walkTargets } from './patterns.js';
import { walkBody } from './statements.js';
import { hasModifier } from './symbols.js';
import { keywordType, nameOf, walkSimpleName, walkType, walkVariableType } from './types.js';

// An anonymous method without a parameter list fits a delegate with any number of them.
const IGNORED_PARAMETERS = 4;

export function walkArguments(cx: Context, list: SyntaxNode | undefined, call: Mutable<Expression>): void {
  if (!list || list.children.length === 0) return;
  call.args = list.children.map((argument, position) => {
    const [keyword, node] = [fieldOf(argument, 'name'), argument.children.at(-1)];
    const expected = (): Expression => numbered('argument', call, position);
    const isOut = node !== undefined && /\bout\s+$/.test(cx.text.slice(argument.start, node.start));
    const value =
      node?.type === 'declaration_expression'
        ? declareOutVariable(cx, node, expected())
        : walkExpression(cx, node, isOut ? 'write' : 'read', expected);
    return keyword ? named('keyword', nameOf(cx, keyword), value) : value;
  });
}

function declareOutVariable(cx: Context, node: SyntaxNode, wanted: Expression): Expression {
  const type = walkVariableType(cx, fieldOf(node, 'type'));
  const value = type && typed(type);
  walkTargets(cx, { ...node, children: node.children.filter(({ field }) => field !== 'type') }, value ?? wanted);
  return value ?? UNKNOWN;
}

/** `operand` is the receiver when the callee is a member, and otherwise the callee. A plain name has none. */
export function walkCall(cx: Context, node: SyntaxNode, operand: Expression | undefined): Expression {
  const [written, list] = [fieldOf(node, 'function'), fieldOf(node, 'arguments')];
  const nameNode = written && (operand ? memberNameIn(written) : written);
  const call = operation('call', operand);
  if (nameNode) {
    const { written: shown, name, at, typeArguments } = walkSimpleName(cx, nameNode);
    if (!operand && name === 'nameof') {
      walkExpression(cx, list?.children[0]?.children[0]);
      return keywordType('string');
    }
    const callee = operand ? methodOf(cx, operand, name) : (cx.local(name) ?? cx.reference(name));
    call.of = specialized(callee, typeArguments);
    cx.facts.addSite('call', call, shown, at);
  }
  walkArguments(cx, list, call);
  return call;
}

function methodOf(cx: Context, receiver: Expression, name: string): Expression {
  if (receiver.op === 'super') return member(receiver, name);
  const method = named('member', name, receiver, [cx.extensionsNamed(name)]);
  method.number = 1;
  return method;
}

export function walkChainedConstructor(cx: Context, on: 'self' | 'super', name: SyntaxNode, list: SyntaxNode): void {
  const call = operation('call', member(cx.receiver(on) ?? UNKNOWN, CONSTRUCTOR));
  cx.facts.addSite('call', call, cx.textOf(name), name.start);
  walkArguments(cx, list, call);
}

export function walkLambda(cx: Context, node: SyntaxNode, expected: Expected): Expression {
  const [list, result] = [fieldOf(node, 'parameters'), fieldOf(node, 'type')];
  const body = fieldOf(node, 'body') ?? childOfType(node, 'block');
  const lambda = draft('function', '', Flag.Literal | (hasModifier(cx, node, 'async') ? Flag.Async : 0));
  lambda.context = expected?.();
  if (result) lambda.type = walkType(cx, result);
  cx.inScope(() => {
    const parameters = !list
      ? Array.from({ length: IGNORED_PARAMETERS }, () => draft('parameter', '', Flag.Optional))
      : list.type === 'implicit_parameter'
        ? [draft('parameter', nameOf(cx, list))]
        : walkParameters(cx, list);
    for (const [position, parameter] of parameters.entries()) {
      if (!parameter.type && lambda.context) parameter.values = [about('parameter', lambda, position)];
      // A lone underscore is a parameter like any other.
      cx.bind(parameter.name, declared(parameter));
    }
    setParameters(lambda, parameters);
    cx.inFunction({ lambda, expected: () => about('returned', lambda) }, () => walkBody(cx, body));
  });
  return declared(lambda);
}
