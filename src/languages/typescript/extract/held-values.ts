/** Values that are given a name: by a variable, a field, a property or an export. */
import type { Node, TSTypeAnnotation } from 'oxc-parser';
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { Trait, type SymbolKind } from '../../../facts/symbol.js';
import { typed, type Draft } from '../../common/build.js';
import type { SymbolInput } from '../../common/facts-builder.js';
import { walkDocType } from './annotations.js';
import { classHeadText, walkClassExpression } from './classes.js';
import type { Context, Holder, Receiver } from './context.js';
import { tagNamed } from './doc-declarations.js';
import { walkExpression } from './expressions.js';
import { signatureText, walkFunctionLiteral } from './functions.js';
import { walkObject } from './objects.js';
import { definitionIn, dottedPath, isFunctionLiteral, unwrapped } from './syntax.js';

export function docTypeBefore(cx: Context, offset: number): Expression | undefined {
  return cx.isJavaScript ? walkDocType(cx, tagNamed(cx.comments.tagsBefore(offset), 'type')?.type) : undefined;
}

/** How users see a named value: as the function or class that it is, or else as `plainKind`. */
export function describeValue(
  cx: Context,
  name: string,
  annotation: TSTypeAnnotation | null | undefined,
  value: Node | null | undefined,
  plainKind: SymbolKind,
): Pick<SymbolInput, 'kind' | 'signature' | 'traits'> {
  const definition = definitionIn(value);
  const annotated = annotation ? name + cx.textOf(annotation) : undefined;
  if (!definition) return { kind: plainKind, signature: annotated ?? name + originText(value) };
  if (!isFunctionLiteral(definition)) return { kind: 'class', signature: classHeadText(cx, name, definition) };
  return {
    kind: plainKind === 'field' ? 'method' : 'function',
    signature: (!definition.returnType && annotated) || signatureText(cx, name, definition),
    traits: definition.async ? Trait.Async : 0,
  };
}

/** Says where a value comes from without quoting it: a constant's text may be a secret, and the index is a plain file. */
function originText(value: Node | null | undefined): string {
  const inner = value && unwrapped(value);
  if (!inner) return '';
  const isCall = inner.type === 'CallExpression' || inner.type === 'NewExpression';
  const path = dottedPath(isCall ? inner.callee : inner)?.join('.');
  if (path === undefined) return '';
  return isCall ? ` = ${inner.type === 'NewExpression' ? 'new ' : ''}${path}(…)` : ` = ${path}`;
}

/** Walks the value of `target`, with the type that the target's annotation or place expects of it. */
export function walkHeldValue(
  cx: Context,
  node: Node,
  target: Draft,
  holder: Holder | undefined,
  expected?: Expression,
  receiver?: Receiver,
): Expression {
  if (definitionIn(node)) target.flags |= Flag.HoldsDefinition;
  const context = target.type ? typed(target.type) : expected;
  if (isFunctionLiteral(node)) return walkFunctionLiteral(cx, node, context, holder, receiver);
  if (node.type === 'ClassExpression') return walkClassExpression(cx, node, holder);
  const inner = frozenIn(unwrapped(node));
  if (inner.type === 'ObjectExpression' && holder?.symbol && holder.symbol.visibility !== 'local')
    cx.heldObjects.add(inner);
  if (node.type === 'ObjectExpression' && target.type && holder?.symbol) addConformance(cx, target.type, node.start);
  return node.type === 'ObjectExpression' ? walkObject(cx, node, context) : walkExpression(cx, node, context);
}

function frozenIn(node: Node): Node {
  const isFrozen = node.type === 'CallExpression' && dottedPath(node.callee)?.join('.') === 'Object.freeze';
  return isFrozen && node.arguments[0] ? unwrapped(node.arguments[0]) : node;
}

/** An object that is declared to be of a named type implements that type. */
function addConformance(cx: Context, type: Expression, at: number): void {
  const name = type.op === 'specialize' ? type.of : type;
  if (name?.op === 'global' || name?.op === 'member') cx.addSite('implements', name, name.name, at);
}
