/** Names and member accesses, each of which is a site. */
import type { Decorator, IdentifierReference, MemberExpression, Node } from 'oxc-parser';
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import { about, declared, member, NOTHING, operation, UNKNOWN } from '../../common/build.js';
import { cut } from '../../common/prose.js';
import { flowKey } from './conditions.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { dottedPath, keyName, propertyName, unwrapped } from './syntax.js';

const MAX_DECORATOR_LENGTH = 80;

/** Walks an expression. When it ends in a name, that name is a site of `kind`. */
export function walkSite(cx: Context, node: Node, kind: SiteKind): Expression {
  if (node.type === 'ChainExpression' || node.type === 'TSNonNullExpression')
    return walkSite(cx, node.expression, kind);
  if (node.type !== 'Identifier' && node.type !== 'MemberExpression') {
    const inner = unwrapped(node);
    // A cast changes the type of what is called, and not what it names.
    if (inner !== node && kind !== 'read') cx.siteKinds.set(inner, kind);
    return walkExpression(cx, node);
  }
  const plain = walkPlainSite(cx, node, kind);
  const lastPart = node.type === 'Identifier' ? node.name : propertyName(node);
  const path = lastPart !== undefined && cx.flow.mayKnow(lastPart) ? dottedPath(node) : undefined;
  return (path && cx.flow.valueOf(flowKey(cx, path))) ?? plain;
}

/** Like `walkSite`, without what control flow knows about the name itself. */
export function walkPlainSite(cx: Context, node: Node, requested: SiteKind): Expression {
  const kind = (cx.siteKinds.size > 0 ? cx.siteKinds.get(node) : undefined) ?? requested;
  if (node.type === 'MemberExpression') return walkMember(cx, node, kind);
  if (node.type !== 'Identifier') return walkSite(cx, node, kind);
  if (node.name === 'undefined') return NOTHING;
  if (node.name === 'exports' && !cx.scope.find(node.name)) return declared(cx.facts.module);
  if (cx.walkOwnName) {
    const own = cx.walkOwnName(node as IdentifierReference, kind);
    cx.ownValues.set(node.name, own);
    if (own) return own;
  }
  const name = cx.valueName(node.name);
  cx.addSite(kind, name, node.name, node.start);
  return name;
}

function walkMember(cx: Context, node: MemberExpression, kind: SiteKind): Expression {
  const { object, property } = node;
  const name = propertyName(node);
  if (name === 'exports' && object.type === 'Identifier' && object.name === 'module' && !cx.scope.find('module')) {
    return declared(cx.facts.module);
  }
  const receiver = object.type === 'Super' ? superOf(cx) : walkExpression(cx, object);
  if (name === undefined) {
    const key = walkExpression(cx, property);
    const indexed = operation('index', receiver, [key]);
    const symbolic =
      property.type === 'Identifier' || property.type === 'MemberExpression' ? keyName(property, true) : undefined;
    if (symbolic !== undefined) indexed.name = symbolic;
    return indexed;
  }
  if (name === 'prototype') return operation('instanceOf', receiver);
  const access = member(receiver, name);
  cx.addSite(kind, access, name, property.start);
  return access;
}

function superOf({ receiver }: Context): Expression {
  return receiver.holder ? about('super', receiver.holder, receiver.isStatic ? 1 : 0) : UNKNOWN;
}

/** A decorator without parentheses is called all the same. */
export function walkDecorators(cx: Context, decorators: readonly Decorator[] | undefined): void {
  if (decorators) for (const { expression } of decorators) walkSite(cx, expression, 'call');
}

export function decoratorTexts(cx: Context, decorators: readonly Decorator[]): string[] {
  return decorators.map((decorator) => cut(cx.textOf(decorator), MAX_DECORATOR_LENGTH));
}
