/** Functions, methods and lambdas. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { Trait, type SymbolKind } from '../../../facts/symbol.js';
import {
  about,
  builtin,
  declared,
  draft,
  operation,
  setParameters,
  union,
  UNKNOWN,
  type Draft,
} from '../../common/build.js';
import type { SymbolDraft } from '../../common/facts-builder.js';
import { cut } from '../../common/prose.js';
import { Scope } from '../../common/scope.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { declareTypeParameters, walkAnnotation } from './annotations.js';
import { introduce } from './bindings.js';
import type { Context, FunctionFrame, MethodFrame } from './context.js';
import { walkExpression } from './expressions.js';
import { walkBlock } from './statements.js';
import { lastNameOf, STRING } from './syntax.js';

const ACCESSORS = new Set(['setter', 'getter', 'deleter']);
const IMPLICIT_CLASS_METHODS = new Set(['__new__', '__init_subclass__', '__class_getitem__']);
const MAX_DECORATOR_LENGTH = 80;

/** A decorator without parentheses is called all the same. `@name.setter` only continues a property. */
export function walkDecorators(cx: Context, decorators: readonly SyntaxNode[]): void {
  for (const decorator of decorators)
    if (!ACCESSORS.has(lastNameOf(cx, decorator))) walkExpression(cx, decorator.children[0], 'call');
}

export function decoratorTexts(cx: Context, decorators: readonly SyntaxNode[]): string[] {
  return decorators.map(({ start, end }) => cut(cx.snippet(start, end), MAX_DECORATOR_LENGTH));
}

export function walkFunction(cx: Context, node: SyntaxNode, decorators: readonly SyntaxNode[]): void {
  const nameNode = fieldOf(node, 'name');
  if (!nameNode) return;
  const name = cx.textOf(nameNode);
  const marks = decorators.map((decorator) => lastNameOf(cx, decorator));
  const owner = cx.scope === cx.classFrame?.scope ? cx.classFrame : undefined;
  const isGetter = owner !== undefined && marks.some((mark) => /property$/i.test(mark));
  const isAsync = cx.text.startsWith('async', node.start);
  const declaration = draft(
    isGetter ? 'getter' : 'function',
    name,
    (marks.includes('overload') ? Flag.Overload : 0) | (isAsync ? Flag.Async : 0),
  );
  const kind: SymbolKind = !owner ? 'function' : isGetter ? 'property' : name === '__init__' ? 'constructor' : 'method';
  const symbol = functionSymbol(cx, node, nameNode, declaration, kind, decorators, marks);

  cx.facts.within(symbol, () => {
    walkDecorators(cx, decorators);
    const typeParameters = fieldOf(node, 'type_parameters');
    const closure = typeParameters ? new Scope('block', cx.closureScope) : cx.closureScope;
    const parameters = cx.inScope(typeParameters ? closure : cx.scope, () => {
      declareTypeParameters(cx, typeParameters, declaration);
      const result = fieldOf(node, 'return_type');
      const list = readParameters(cx, fieldOf(node, 'parameters'), declaration);
      declaration.type = result && walkAnnotation(cx, result);
      return list;
    });
    const [receiver] = parameters;
    let method = cx.method;
    if (owner && receiver && !(receiver.flags & Flag.Rest) && !marks.includes('staticmethod')) {
      const isStatic =
        marks.some((mark) => /^class(?:only)?(?:method|property)$/.test(mark)) || IMPLICIT_CLASS_METHODS.has(name);
      method = { owner, receiver, isStatic };
      bindReceiver(declaration, method);
    }
    setParameters(declaration, method?.receiver === receiver ? parameters.slice(1) : parameters);
    introduce(cx, declaration);
    walkBody(cx, declaration, parameters, closure, method, (): void => walkBlock(cx, fieldOf(node, 'body'), 0));
  });
}

function bindReceiver(declaration: Draft, { owner, receiver, isStatic }: MethodFrame): void {
  declaration.receiver = isStatic && receiver.type?.op === 'classOf' ? receiver.type.of : receiver.type;
  receiver.kind = 'variable';
  receiver.values = [about('self', owner.declaration, isStatic ? 1 : 0)];
  // An annotation such as `self: T` only ties the result to the receiver. In the body it is still this class.
  if (receiver.type?.op === 'global' && /^_?T|Self$|T$/.test(receiver.type.name)) receiver.type = undefined;
}

/** Overloads, and a property with its setter, are one symbol. */
function functionSymbol(
  cx: Context,
  node: SyntaxNode,
  name: SyntaxNode,
  declaration: Draft,
  kind: SymbolKind,
  decorators: readonly SyntaxNode[],
  marks: readonly string[],
): SymbolDraft {
  let previous = cx.scope.own(declaration.name);
  while (previous?.next) previous = previous.next;
  const continues = previous && (previous.flags & Flag.Overload || marks.some((mark) => ACCESSORS.has(mark)));
  const earlier = previous && continues ? cx.facts.symbolOf(previous) : undefined;
  if (earlier) {
    cx.facts.extendSymbol(earlier, node.end, declaration, cx.documentationOf(node.start, fieldOf(node, 'body')));
    return earlier;
  }
  const start = (decorators[0] ?? node).start;
  const head = fieldOf(node, 'return_type') ?? fieldOf(node, 'parameters') ?? name;
  const isStatic = marks.includes('staticmethod') || marks.includes('classmethod');
  const traits =
    (declaration.flags & Flag.Async ? Trait.Async : 0) |
    (isStatic ? Trait.Static : 0) |
    (marks.includes('abstractmethod') ? Trait.Abstract : 0) |
    (marks.includes('deprecated') ? Trait.Deprecated : 0);
  return cx.facts.addSymbol(
    {
      name: declaration.name,
      kind,
      visibility: cx.visibilityOf(declaration.name),
      at: name.start,
      start,
      end: node.end,
      signature: cx.snippet(node.start, head.end),
      documentation: cx.documentationOf(start, fieldOf(node, 'body')),
      decorators: decoratorTexts(cx, decorators),
      traits,
    },
    declaration,
  );
}

/** Annotations and defaults are evaluated where the function is defined, not inside it. */
function readParameters(cx: Context, list: SyntaxNode | undefined, owner: Draft): Draft[] {
  const parameters: Draft[] = [];
  let keywordOnly = 0;
  for (const node of list?.children ?? []) {
    if (node.type === 'keyword_separator') keywordOnly = Flag.KeywordOnly;
    if (node.type.endsWith('_separator')) continue;
    const pattern = node.type.endsWith('_parameter') ? (node.children[0] ?? node) : node;
    const [typeNode, defaultNode] = [fieldOf(node, 'type'), fieldOf(node, 'value')];
    const annotation = typeNode && walkAnnotation(cx, typeNode);
    const parameter = draft(
      'parameter',
      cx.textOf(pattern.children[0] ?? pattern),
      keywordOnly | (defaultNode ? Flag.Optional : 0),
    );
    if (pattern.type === 'list_splat_pattern') {
      parameter.flags = Flag.Rest;
      parameter.type = builtin('tuple', annotation ?? UNKNOWN);
      keywordOnly = Flag.KeywordOnly;
    } else if (pattern.type === 'dictionary_splat_pattern') {
      parameter.flags = Flag.Rest | Flag.KeywordOnly;
      parameter.type = builtin('dict', STRING, annotation ?? UNKNOWN);
    } else {
      parameter.type = annotation;
      const values = owner.context ? [about('parameter', owner, parameters.length)] : [];
      parameter.values = defaultNode ? [...values, walkExpression(cx, defaultNode)] : values;
    }
    parameters.push(parameter);
  }
  return parameters;
}

function walkBody(
  cx: Context,
  declaration: Draft,
  parameters: readonly Draft[],
  closure: Scope,
  method: MethodFrame | undefined,
  walk: () => void,
): void {
  const outer = { frame: cx.frame, method: cx.method, classFrame: cx.classFrame };
  const frame: FunctionFrame = { returned: [], yielded: [], redirected: new Map() };
  const scope = new Scope('function', closure);
  for (const parameter of parameters) scope.declare(parameter);
  Object.assign(cx, { frame, method, classFrame: undefined });
  cx.inScope(scope, () => cx.flow.inFunction(outer.frame !== undefined, walk));
  Object.assign(cx, outer);

  const isGenerator = frame.yielded.length > 0;
  if (isGenerator) declaration.flags |= Flag.Generator;
  if (declaration.type) {
    if (declaration.flags & Flag.Async && !isGenerator) declaration.type = builtin('Awaitable', declaration.type);
  } else if (isGenerator) declaration.values = [operation('tuple', undefined, [union(frame.yielded)])];
  else if (frame.returned.length > 0) declaration.values = [union(frame.returned)];
}

export function walkLambda(cx: Context, node: SyntaxNode, context: Expression | undefined): Expression {
  const declaration = draft('function', '', Flag.Literal);
  declaration.context = context;
  const parameters = readParameters(cx, fieldOf(node, 'parameters'), declaration);
  declaration.parameters = parameters;
  walkBody(cx, declaration, parameters, cx.closureScope, cx.method, () =>
    cx.frame?.returned.push(walkExpression(cx, fieldOf(node, 'body'))),
  );
  return declared(declaration);
}
