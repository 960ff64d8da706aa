/** Signatures and bodies of functions, methods and callbacks. */
import type {
  Function as FunctionNode,
  Node,
  ParamPattern,
  TSTypeAnnotation,
  TSTypeParameterDeclaration,
} from 'oxc-parser';
import { Flag } from '../../../facts/declaration.js';
import { RECEIVER_POSITION, type Expression } from '../../../facts/expression.js';
import { Trait } from '../../../facts/symbol.js';
import {
  about,
  addValue,
  builtin,
  declared,
  draft,
  operation,
  setParameters,
  typed,
  union,
  type Draft,
} from '../../common/build.js';
import { declareTypeParameters, walkAnnotation, walkDocType } from './annotations.js';
import type { DocTag } from './comments.js';
import {
  NO_RECEIVER,
  type Context,
  type FunctionFrame,
  type Holder,
  type Placement,
  type Receiver,
} from './context.js';
import { declareNamed } from './declarations.js';
import { declareTemplates, docParameterType, tagNamed } from './doc-declarations.js';
import { walkExpression } from './expressions.js';
import { bindPattern } from './patterns.js';
import { walkDecorators } from './sites.js';
import { walkStatements } from './statements.js';
import { usesContext, type FunctionLiteral } from './syntax.js';

interface SignatureNode {
  readonly params: readonly ParamPattern[];
  readonly typeParameters?: TSTypeParameterDeclaration | null;
  readonly returnType?: TSTypeAnnotation | null;
}

export interface FunctionOptions {
  readonly receiver: Receiver;
  readonly tags: readonly DocTag[];
  readonly isClosure: boolean;
}

/** A signature without a body, in type syntax. */
export function walkSignature(cx: Context, node: SignatureNode, declaration: Draft): Draft {
  cx.inScope('block', () => declareSignature(cx, node, declaration, []));
  return declaration;
}

export function declareSignature(cx: Context, node: SignatureNode, declaration: Draft, tags: readonly DocTag[]): void {
  declareTypeParameters(cx, node.typeParameters, declaration);
  if (tags.length > 0) declareTemplates(cx, tags, declaration);
  const parameters: Draft[] = [];
  for (const parameter of node.params) {
    if (parameter.type === 'Identifier' && parameter.name === 'this') {
      declaration.receiver = walkAnnotation(cx, parameter.typeAnnotation);
    } else parameters.push(declareParameter(cx, parameter, declaration, parameters.length, tags));
  }
  setParameters(declaration, parameters);
  declaration.receiver ??= walkDocType(cx, tagNamed(tags, 'this')?.type);
  declaration.type = walkAnnotation(cx, node.returnType) ?? walkDocType(cx, tagNamed(tags, 'returns', 'return')?.type);
}

function declareParameter(
  cx: Context,
  node: ParamPattern,
  owner: Draft,
  position: number,
  tags: readonly DocTag[],
): Draft {
  walkDecorators(cx, node.decorators);
  const outer = node.type === 'TSParameterProperty' ? node.parameter : node;
  const pattern =
    outer.type === 'AssignmentPattern' ? outer.left : outer.type === 'RestElement' ? outer.argument : outer;
  const name = pattern.type === 'Identifier' ? pattern.name : '';
  const isRest = outer.type === 'RestElement';
  const isOptional = outer.type === 'AssignmentPattern' || outer.optional === true || cx.isJavaScript;
  const parameter = draft('parameter', name, isRest ? Flag.Rest : isOptional ? Flag.Optional : 0);
  parameter.type = walkAnnotation(cx, outer.typeAnnotation ?? pattern.typeAnnotation);
  if (cx.isJavaScript && cx.shift === 0) {
    parameter.type ??=
      walkDocType(cx, tagNamed(cx.comments.tagsBefore(node.start), 'type')?.type) ??
      docParameterType(cx, tags, name, position);
  }
  if (!parameter.type && owner.context) {
    const contextual = about('parameter', owner, position);
    addValue(parameter, isRest ? builtin('Array', contextual) : contextual);
  }
  if (outer.type === 'AssignmentPattern') {
    const fallback = walkExpression(cx, outer.right, parameter.type && typed(parameter.type));
    parameter.values = [
      parameter.values[0] ? operation('firstKnown', undefined, [parameter.values[0], fallback]) : fallback,
    ];
  }
  if (name === '') bindPattern(cx, pattern, declared(parameter), { scope: cx.scope, flags: Flag.Constant });
  else cx.scope.declare(parameter);
  return parameter;
}

export function walkFunction(cx: Context, node: FunctionLiteral, declaration: Draft, options: FunctionOptions): void {
  const { tags } = options;
  declaration.flags |= (node.async ? Flag.Async : 0) | (node.generator ? Flag.Generator : 0);
  const declaredAs = walkDocType(cx, tagNamed(tags, 'type')?.type);
  if (declaredAs) declaration.context = typed(declaredAs);
  const frame: FunctionFrame = { declaration, returned: [], yielded: [] };
  const outerFrame = cx.frame;
  cx.inScope('function', () =>
    cx.flow.inFunction(options.isClosure, () =>
      cx.withReceiver(options.receiver, () => {
        if (node.body) cx.frame = frame;
        declareSignature(cx, node, declaration, tags);
        if (declaration.receiver) cx.receiver = { ...NO_RECEIVER, value: typed(declaration.receiver) };
        if (node.body?.type === 'BlockStatement') walkStatements(cx, node.body.body);
        else if (node.body) walkReturned(cx, node.body);
      }),
    ),
  );
  cx.frame = outerFrame;
  if (declaration.type) return;
  if (node.generator)
    declaration.values = [operation('tuple', undefined, [union(frame.yielded), union(frame.returned)])];
  else if (frame.returned.length > 0) declaration.values = [union(frame.returned)];
}

export function walkReturned(cx: Context, node: Node): void {
  const { frame } = cx;
  const hasExpectation = frame && (frame.declaration.type ?? frame.declaration.context) && usesContext(node);
  const value = walkExpression(cx, node, hasExpectation ? about('returned', frame.declaration) : undefined);
  frame?.returned.push(value);
}

/** A function in an expression. With a holder, it takes the holder's name and comment. */
export function walkFunctionLiteral(
  cx: Context,
  node: FunctionLiteral,
  context: Expression | undefined,
  holder?: Holder,
  receiver?: Receiver,
): Expression {
  const declaration = draft('function', holder?.symbol?.name ?? '', Flag.Literal);
  declaration.symbolKey = holder?.symbol?.key ?? 0;
  declaration.context = context;
  const ownTags = cx.comments.tagsBefore(node.start);
  const tags =
    ownTags.length > 0 || !holder ? ownTags : cx.comments.tagsBefore(holder.start).filter(({ tag }) => tag !== 'type');
  const isArrow = node.type === 'ArrowFunctionExpression';
  const contextual = about('parameter', declaration);
  contextual.name = RECEIVER_POSITION;
  const own = receiver ?? NO_RECEIVER;
  const value = context ? operation('firstKnown', undefined, [contextual, own.value]) : own.value;
  const options = { receiver: isArrow ? cx.receiver : { ...own, value }, tags, isClosure: true };
  if (!node.id) walkFunction(cx, node, declaration, options);
  else {
    const ownName = draft('alias', node.id.name);
    ownName.values = [declared(declaration)];
    cx.inScope('block', () => {
      cx.scope.declare(ownName);
      walkFunction(cx, node, declaration, options);
    });
  }
  return declared(declaration);
}

export function walkFunctionDeclaration(cx: Context, node: FunctionNode, placement: Placement): Draft {
  const name = node.id?.name ?? 'default';
  const declaration = draft('function', name, node.body ? 0 : Flag.Overload);
  let previous = cx.scope.own(name);
  while (previous?.next) previous = previous.next;
  const overloaded = previous && previous.flags & Flag.Overload ? cx.facts.symbolOf(previous) : undefined;
  const symbol = declareNamed(
    cx,
    declaration,
    placement,
    overloaded ?? {
      kind: 'function',
      at: (node.id ?? node).start,
      end: node.end,
      signature: signatureText(cx, name, node),
      traits: node.async ? Trait.Async : 0,
    },
  );
  if (overloaded)
    cx.facts.extendSymbol(overloaded, node.end, declaration, cx.comments.documentationBefore(placement.start));
  // Before `class`, a capitalised function that assigns to `this` was how a class was written.
  const mayConstruct = cx.isJavaScript && /^[A-Z]/.test(name);
  const receiver = mayConstruct
    ? { value: about('self', declaration), holder: declaration, isStatic: false, isInConstructor: true }
    : NO_RECEIVER;
  const tags = cx.comments.tagsBefore(placement.start);
  cx.facts.within(symbol, () => walkFunction(cx, node, declaration, { receiver, tags, isClosure: false }));
  return declaration;
}

/** `name(parameters): result`, however the function was written. */
export function signatureText(cx: Context, name: string, node: FunctionLiteral): string {
  const end = node.returnType?.end ?? node.body?.start ?? node.end;
  const first = node.params[0];
  const open = node.typeParameters?.start ?? cx.text.indexOf('(', node.id?.end ?? node.start);
  const prefix = `${node.async ? 'async ' : ''}${node.generator ? '*' : ''}${name}`;
  if (first && (open < 0 || open > first.start)) return `${prefix}(${cx.textOf(first)})`;
  return prefix + cx.snippet(open, end).replace(/\s*(?:=>|;)\s*$/, '');
}
