/** Functions, secondary constructors and lambdas. */
import { Flag, SpecialName } from '../../../facts/declaration.js';
import { RECEIVER_POSITION, type Expression } from '../../../facts/expression.js';
import { Trait } from '../../../facts/symbol.js';
import {
  about,
  addMember,
  addValue,
  builtin,
  declared,
  draft,
  NOTHING,
  operation,
  setParameters,
  typed,
  UNKNOWN,
  type Draft,
} from '../../common/build.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { ARRAY, CONSTRUCTOR, methodName } from '../../java/names.js';
import { walkConstructorCall } from './calls.js';
import { extensionKey, type Context } from './context.js';
import { walkExpression, type Expected } from './expressions.js';
import { showFunctionToJava } from './java-view.js';
import { declareVariables, walkStatement, walkStatements } from './statements.js';
import { addSymbol, hasModifier, inside, register, type Holder } from './symbols.js';
import { declareTypeParameters, isTypeNode, walkType } from './types.js';

const UNIT = builtin('Unit');

/** Declares the parameters in a list, or the one that `list` is, as they are met: a default may use those before it. */
export function walkParameters(cx: Context, list: SyntaxNode | undefined): Draft[] {
  const parameters: Draft[] = [];
  const nodes = list?.children ?? [];
  let flags = 0;
  for (const [at, node] of nodes.entries()) {
    const last = parameters.at(-1);
    if (nodes[at - 1]?.type === '=' && last) {
      last.flags |= Flag.Optional;
      walkExpression(cx, node, 'read', () => declared(last));
    } else if (node.type.endsWith('modifiers')) flags = /\bvararg\b/.test(cx.textOf(node)) ? Flag.Rest : 0;
    else if (node.type === 'parameter' || node.type === 'identifier') {
      const parameter = draft('parameter', cx.nameOf(node.children[0] ?? node), flags);
      const type = walkType(cx, node.type === 'parameter' ? node : list);
      parameter.type = flags ? builtin(ARRAY, type) : type;
      parameters.push(cx.declare(parameter));
      flags = 0;
    }
  }
  return parameters;
}

/** The types that are written before and after a declaration's name or parameters. */
export function typesAround({ children }: SyntaxNode, middle: SyntaxNode): (SyntaxNode | undefined)[] {
  const position = children.indexOf(middle);
  return [children.slice(0, position).find(isTypeNode), children.slice(position + 1).find(isTypeNode)];
}

export function walkReceiver(cx: Context, written: SyntaxNode | undefined, declaration: Draft, label: string): void {
  if (!written) return;
  const receiver = typed((declaration.receiver = walkType(cx, written)));
  cx.addReceiver(receiver);
  cx.bindThis(receiver, label);
}

/** Gives the value of a body that is an expression. */
export function walkBody(cx: Context, body: SyntaxNode | undefined, result: Expression | undefined): Expression {
  const content = body?.children.at(-1);
  return cx.inFunction(() => {
    const expected = typed(result ?? UNKNOWN);
    cx.bind('return', expected);
    return content ? walkStatement(cx, content, result && (() => expected)) : UNKNOWN;
  });
}

function walkSignatureAndBody(cx: Context, node: SyntaxNode, declaration: Draft, label: string): void {
  const [list, body] = [childOfType(node, 'function_value_parameters'), childOfType(node, 'function_body')];
  const [receiver, result] = list ? typesAround(node, list) : [];
  declareTypeParameters(cx, node, declaration);
  walkReceiver(cx, receiver, declaration, label);
  setParameters(declaration, walkParameters(cx, list));
  declaration.type = result ? walkType(cx, result) : body && childOfType(body, '=') ? undefined : UNIT;
  const value = walkBody(cx, body, declaration.type);
  if (!declaration.type) declaration.values = [value];
}

export function walkFunction(cx: Context, node: SyntaxNode, holder: Holder | undefined): Draft | undefined {
  const [name, body] = [fieldOf(node, 'name'), childOfType(node, 'function_body')];
  if (!name) return undefined;
  const written = cx.nameOf(name);
  const declaration = draft('function', methodName(written), Flag.Overload);
  const { symbol, annotations } = addSymbol(cx, node, declaration, {
    kind: holder ? 'method' : 'function',
    name,
    headEnd: body?.start ?? node.end,
    traits: Trait.Overloaded | (!body && holder?.kind === 'interface' ? Trait.Abstract : 0),
    holder,
  });
  const isLocal = !holder && cx.isInFunction;
  if (isLocal) {
    const key = typesAround(node, name)[0] ? extensionKey(written) : declaration.name;
    declaration.next = cx.local(key)?.declaration;
    cx.bind(key, declared(declaration));
  } else register(cx, declaration, holder);
  inside(cx, symbol, node, () => {
    if (hasModifier(cx, node, 'override')) cx.facts.addSite('override', declared(declaration), written, name.start);
    walkSignatureAndBody(cx, node, declaration, written);
  });
  if (holder && written === 'invoke' && !declaration.receiver)
    addMember(holder.type, { ...declaration, name: SpecialName.call });
  if (!isLocal) showFunctionToJava(cx, declaration, annotations, holder);
  return declaration;
}

export function walkConstructor(cx: Context, node: SyntaxNode, holder: Holder): void {
  const [list, call] = [
    childOfType(node, 'function_value_parameters'),
    childOfType(node, 'constructor_delegation_call'),
  ];
  const start = cx.text.lastIndexOf('constructor', list?.start);
  const name = { ...node, start, end: start + 'constructor'.length };
  const constructor = draft('function', CONSTRUCTOR, Flag.Overload);
  const { symbol } = addSymbol(cx, node, constructor, {
    kind: 'constructor',
    name,
    label: holder.type.name,
    headEnd: list?.end ?? node.end,
    traits: Trait.Overloaded,
    holder,
  });
  addMember(holder.type, constructor);
  inside(cx, symbol, node, () =>
    cx.inFunction(() => {
      setParameters(constructor, walkParameters(cx, list));
      const [args, block] = [call && childOfType(call, 'value_arguments'), childOfType(node, 'block')];
      const keyword = call && cx.text.startsWith('super', call.start) ? 'super' : 'this';
      if (call && args) walkConstructorCall(cx, cx.local(keyword) ?? UNKNOWN, keyword, call.start, args);
      if (block) walkStatement(cx, block);
    }),
  );
}

export function walkAnonymousFunction(cx: Context, node: SyntaxNode): Expression {
  const declaration = draft('function', '', Flag.Literal);
  cx.inScope(() => walkSignatureAndBody(cx, node, declaration, ''));
  return declared(declaration);
}

/** What the lambda's context gives it at a position, or `otherwise` when the context has nothing there. */
function givenTo(lambda: Draft, position: number | typeof RECEIVER_POSITION, otherwise?: Expression): Expression {
  const given = about('parameter', lambda, position === RECEIVER_POSITION ? 0 : position);
  if (position === RECEIVER_POSITION) given.name = position;
  given.of = otherwise;
  return given;
}

/** `label` is how `return@` and `this@` name it. */
export function walkLambda(cx: Context, node: SyntaxNode, expected: Expected, label = ''): Expression {
  const lambda = draft('function', '', Flag.Literal);
  const list = childOfType(node, 'lambda_parameters');
  lambda.context = expected?.();
  cx.inFunction(() => {
    if (lambda.context) {
      const receiver = givenTo(lambda, RECEIVER_POSITION, NOTHING);
      cx.addReceiver(receiver);
      cx.bindThis(operation('firstKnown', undefined, [receiver, cx.local('this') ?? UNKNOWN]), label);
    }
    lambda.parameters = (list?.children ?? []).map((each, position) => {
      const parameter = draft('parameter', '');
      parameter.values = [givenTo(lambda, position)];
      const [only] = declareVariables(cx, each, declared(parameter));
      if (each.type === 'variable_declaration') parameter.type = only?.type;
      return parameter;
    });
    if (!list && lambda.context) {
      const it = draft('parameter', 'it', Flag.Optional);
      it.values = [givenTo(lambda, 0, cx.local('it'))];
      lambda.parameters = [cx.declare(it)];
    }
    cx.bind(`return@${label}`, declared(lambda));
    const statements = node.children.filter((each) => each !== list);
    addValue(
      lambda,
      walkStatements(cx, statements, () => about('returned', lambda)),
    );
  });
  return declared(lambda);
}
