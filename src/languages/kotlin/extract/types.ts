/** Types as they are written. */
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import {
  builtin,
  declared,
  draft,
  member,
  NOTHING,
  operation,
  specialized,
  UNKNOWN,
  type Draft,
} from '../../common/build.js';
import { childOfType, type SyntaxNode } from '../../common/syntax-node.js';
import { ARRAY } from '../../java/names.js';
import { ARRAY_ELEMENTS, JVM_TYPES } from '../names.js';
import type { Context } from './context.js';

const DOTTED_NAME = /[\w.]+/y;

export function isTypeNode({ type }: SyntaxNode): boolean {
  return type.endsWith('_type');
}

/** The name under which a local class or a type parameter is bound, since a value may have its name. */
export function typeKey(name: string): string {
  return `:${name}`;
}

function standardType(name: string): Expression | undefined {
  const [renamed, element] = [JVM_TYPES.get(name), ARRAY_ELEMENTS.get(name)];
  if (name === 'Nothing') return NOTHING;
  return renamed === undefined
    ? element === undefined
      ? undefined
      : builtin(ARRAY, builtin(element))
    : builtin(renamed);
}

function walkTypeName(
  cx: Context,
  outer: Expression | undefined,
  name: string,
  at: number,
  kind: SiteKind,
): Expression {
  const local = outer ? undefined : cx.local(typeKey(name));
  if (local?.declaration?.kind === 'typeParameter') return local;
  const standard = outer || local || cx.imports.has(name) ? undefined : standardType(name);
  if (standard) return standard;
  const holder = outer?.op === 'builtin' ? cx.typeNamed(outer.name) : outer;
  const type = holder ? member(holder, name) : (local ?? cx.typeNamed(name));
  cx.facts.addSite(kind, type, name, at);
  return type;
}

/** A dotted name that the parser was not shown. */
export function walkSpelledType(cx: Context, dotted: string, start: number): Expression {
  let [type, at]: [Expression | undefined, number] = [undefined, start];
  for (const name of dotted.split('.')) {
    type = walkTypeName(cx, type, name, at, 'type');
    at += name.length + 1;
  }
  return type ?? UNKNOWN;
}

export function lastNameIn(node: SyntaxNode): SyntaxNode {
  return node.children.findLast(({ type }) => type === 'identifier') ?? node;
}

/** The last name is a site of `kind`. */
export function walkType(cx: Context, node: SyntaxNode | undefined, kind: SiteKind = 'type'): Expression {
  if (!node) return UNKNOWN;
  if (node.type === 'function_type') return walkFunctionType(cx, node);
  if (node.type !== 'user_type') return walkType(cx, node.children.find(isTypeNode), kind);
  const last = lastNameIn(node);
  let [type, args]: [Expression | undefined, Expression[]] = [undefined, []];
  for (const child of node.children) {
    if (child.type === 'type_arguments') args = walkTypeArguments(cx, child);
    else if (child.type === 'identifier')
      [type, args] = [walkTypeName(cx, type, cx.nameOf(child), child.start, child === last ? kind : 'type'), []];
  }
  return type?.op === 'builtin' && args.length > 0 ? builtin(type.name, ...args) : specialized(type ?? UNKNOWN, args);
}

function walkFunctionType(cx: Context, { children }: SyntaxNode): Expression {
  const signature = draft('function', '');
  const position = children.findIndex(({ type }) => type === 'function_type_parameters');
  const receiver = children.slice(0, position).find(isTypeNode);
  if (receiver) signature.receiver = walkType(cx, receiver);
  signature.parameters = (children[position]?.children ?? []).map((each) => {
    const parameter = draft('parameter', '');
    parameter.type = walkType(cx, each);
    return parameter;
  });
  signature.type = walkType(cx, children[position + 1]);
  return declared(signature);
}

export function walkTypeArguments(cx: Context, list: SyntaxNode | undefined): Expression[] {
  return (list?.children ?? []).map((projection) => {
    if (projection.children.length > 0) return walkType(cx, projection);
    // A star may have been put in the place of a name.
    DOTTED_NAME.lastIndex = projection.start;
    const name = DOTTED_NAME.exec(cx.text)?.[0];
    return name === undefined ? UNKNOWN : walkSpelledType(cx, name, projection.start);
  });
}

/** All are declared before any bound is read, since a bound may name any of them. */
export function declareTypeParameters(cx: Context, node: SyntaxNode, owner: Draft): void {
  const nodes = childOfType(node, 'type_parameters')?.children ?? [];
  if (nodes.length === 0) return;
  const parameters = nodes.map((each) => draft('typeParameter', cx.nameOf(lastNameIn(each))));
  for (const parameter of parameters) cx.bind(typeKey(parameter.name), declared(parameter));
  const bounded = [...nodes, ...(childOfType(node, 'type_constraints')?.children ?? [])];
  for (const parameter of parameters) {
    const bounds = bounded
      .filter((each) => cx.nameOf(lastNameIn(each)) === parameter.name && each.children.some(isTypeNode))
      .map((each) => walkType(cx, each))
      .filter(({ op, name }) => op !== 'builtin' || name !== 'Object');
    parameter.type = bounds.length > 1 ? operation('intersection', undefined, bounds) : bounds[0];
  }
  owner.typeParameters = parameters;
}
