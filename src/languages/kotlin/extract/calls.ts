/** Calls and references to functions. */
import { SpecialName } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import type { Mutable } from '../../../facts/nodes.js';
import { builtin, member, named, numbered, operation, specialized, UNKNOWN } from '../../common/build.js';
import { either } from '../../common/namespaces.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { CONSTRUCTOR, methodName } from '../../java/names.js';
import type { Context } from './context.js';
import { walkExpression, type Expected } from './expressions.js';
import { walkLambda } from './functions.js';
import { assume } from './smart-casts.js';
import { walkTypeArguments } from './types.js';

const OF_EVERY_OBJECT = new Set(['equals', 'hashCode', 'toString']);
const ASSERTIONS = new Set(['require', 'check', 'assertTrue']);

/** The callee learns of its call, whose arguments decide what its name means. */
export function callOf(callee: Mutable<Expression>, typeArguments: readonly Expression[] = []): Mutable<Expression> {
  const call = operation('call', specialized(callee, typeArguments));
  if (callee.op === 'applicable') callee.context = call;
  return call;
}

/** A call that the language makes on its own. */
export function impliedCall(cx: Context, receiver: Expression, name: string, args: readonly Expression[]): Expression {
  const call = callOf(cx.callable(receiver, name, methodName(name)));
  call.args = args;
  return call;
}

interface CallParts {
  readonly callee: SyntaxNode | undefined;
  /** The node with the type arguments and the list. */
  readonly head: SyntaxNode;
  readonly lambda: SyntaxNode | undefined;
}

/** The grammar makes two calls of `f(x) { }`, and calls `!f` in `!f(x)`. */
function partsOf(node: SyntaxNode): CallParts {
  const [first, lambda] = [node.children[0], childOfType(node, 'annotated_lambda')];
  const isSplit = lambda && node.children.length === 2 && first?.type === 'call_expression';
  const head = isSplit && !childOfType(first, 'annotated_lambda') ? first : node;
  let callee = head.children[0];
  while (callee?.type === 'unary_expression' && callee.children[0]?.field === 'operator')
    callee = fieldOf(callee, 'argument');
  return { callee, head, lambda };
}

function isMemberAccess(node: SyntaxNode | undefined): boolean {
  return node?.type === 'navigation_expression' && !childOfType(node, '::');
}

/** The receiver, or a callee that is no name. */
export function innerPartOfCall(node: SyntaxNode): SyntaxNode | undefined {
  const { callee } = partsOf(node);
  return callee?.type === 'identifier' ? undefined : isMemberAccess(callee) ? callee?.children[0] : callee;
}

/** Whether a local is written as a function, so that it hides the functions of its name. */
function holdsFunction({ declaration }: Expression): boolean {
  return (
    (declaration?.type ?? declaration?.values[0])?.declaration?.kind === 'function' &&
    declaration?.values[0]?.op !== 'parameter'
  );
}

function calleeNamed(cx: Context, receiver: Expression | undefined, name: string): Expression {
  if (receiver?.op === 'super') {
    const holders = OF_EVERY_OBJECT.has(name) ? [receiver, builtin('Object')] : [receiver];
    return either(...holders.map((holder) => member(holder, methodName(name))));
  }
  const local = cx.local(name);
  if (receiver) return local?.declaration?.type?.declaration?.receiver ? local : cx.callable(receiver, name);
  const isCalled = local && (local.declaration?.kind === 'class' || holdsFunction(local));
  return cx.local(methodName(name)) ?? (isCalled ? local : cx.callable(undefined, name));
}

export function walkCall(cx: Context, node: SyntaxNode, inner: Expression | undefined, expected: Expected): Expression {
  const { callee, head, lambda } = partsOf(node);
  const written = callee?.type === 'identifier' ? callee : isMemberAccess(callee) ? callee?.children.at(-1) : undefined;
  const [name, list] = [written ? cx.nameOf(written) : '', childOfType(head, 'value_arguments')];
  const typeArguments = walkTypeArguments(cx, childOfType(head, 'type_arguments'));
  const call = written ? callOf(calleeNamed(cx, inner, name), typeArguments) : operation('call', inner);
  if (written) cx.facts.addSite('call', call, name, written.start);
  const args = walkArguments(cx, list, call, name);
  const [label, literal] = [lambda && childOfType(lambda, 'label'), lambda?.children.at(-1)];
  if (literal) {
    const position = args.length;
    const value = walkLambda(
      cx,
      literal,
      () => numbered('argument', call, position),
      label ? cx.textOf(label).slice(0, -1) : name,
    );
    args.push(named('keyword', SpecialName.lastParameter, value));
  }
  call.args = args;
  if (/^\p{Lu}/u.test(name)) call.name = name;
  // A builder's type arguments often follow only from where its result goes.
  if (literal && expected && !inner && typeArguments.length === 0) call.context = expected();
  if (!inner && ASSERTIONS.has(name)) assume(cx, list?.children[0]?.children[0], true);
  if (name !== 'invoke' || !inner) return call;
  return operation('firstKnown', undefined, [call, operation('call', inner, args)]);
}

function walkArguments(cx: Context, list: SyntaxNode | undefined, call: Expression, calleeName: string): Expression[] {
  return (list?.children ?? []).map((argument, position) => {
    const written = argument.children.at(-1);
    const keyword = childOfType(argument, '=') && argument.children[0];
    const expected = (): Expression => numbered('argument', call, position);
    const value =
      written?.type === 'lambda_literal'
        ? walkLambda(cx, written, expected, calleeName)
        : walkExpression(cx, written, 'read', written?.type === 'call_expression' ? undefined : expected);
    if (!keyword) return value.op !== 'spread' && cx.text[argument.start] === '*' ? operation('spread', value) : value;
    const name = cx.nameOf(keyword);
    if (/^(?:\p{Lu}|copy$)/u.test(calleeName)) cx.facts.addSite('initialize', member(call, name), name, keyword.start);
    return named('keyword', name, value);
  });
}

/** Without a `name`, the constructor is not named there, so that this is a use and no call. */
export function walkConstructorCall(
  cx: Context,
  instance: Expression,
  name: string | undefined,
  at: number,
  list: SyntaxNode,
): void {
  const call = operation('call', member(instance, CONSTRUCTOR));
  if (name !== undefined) cx.facts.addSite('call', call, name, at);
  call.args = walkArguments(cx, list, call, '');
}

export function walkInfixCall(cx: Context, receiver: Expression, name: SyntaxNode, operand: SyntaxNode): Expression {
  const call = callOf(cx.callable(receiver, cx.nameOf(name)));
  cx.facts.addSite('call', call, cx.nameOf(name), name.start);
  call.args = [
    walkExpression(
      cx,
      operand,
      'read',
      operand.type === 'lambda_literal' ? () => numbered('argument', call, 0) : undefined,
    ),
  ];
  return call;
}

/** `receiver::name`, `::name` or `receiver::class`. */
export function walkReference(cx: Context, node: SyntaxNode, receiver: Expression | undefined): Expression {
  const last = node.children.at(-1);
  if (last?.type !== 'identifier' || cx.textOf(last) === 'class')
    return builtin('KClass', receiver ? operation('instanceOf', receiver) : UNKNOWN);
  const name = cx.nameOf(last);
  const local = receiver ? undefined : cx.local(methodName(name));
  // After a type's name come the members and extensions of its instances.
  const ofInstance = receiver ? [cx.callable(operation('instanceOf', receiver), name)] : [];
  const value = local ?? either(...ofInstance, cx.callable(receiver, name));
  cx.facts.addSite('read', value, name, last.start);
  return value;
}
