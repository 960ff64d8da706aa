/** Types as they are written. */
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import {
  addMember,
  builtin,
  declared,
  draft,
  member,
  NOTHING,
  operation,
  specialized,
  typed,
  UNKNOWN,
  type Draft,
} from '../../common/build.js';
import { qualified } from '../../common/namespaces.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { ARRAY, KEYWORD_TYPES, ROOT_NAMESPACE, withArity } from '../names.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';

const KEYWORDS = new Map([...KEYWORD_TYPES].map(([keyword, name]) => [keyword, builtin(name)]));
const VALUE_TYPES = new Set([...KEYWORD_TYPES.values()].filter((name) => name !== 'String' && name !== 'Object'));

export function keywordType(keyword: string): Expression {
  return KEYWORDS.get(keyword) ?? (keyword === 'void' ? NOTHING : UNKNOWN);
}

/** `@class` is the name `class`. */
export function nameOf(cx: Context, node: SyntaxNode): string {
  return cx.text.slice(cx.text[node.start] === '@' ? node.start + 1 : node.start, node.end);
}

export function dottedNameOf(cx: Context, node: SyntaxNode): string {
  return cx.textOf(node).replace(/^\w+\s*::|[\s@]+/g, '');
}

/** The identifier that a type or member ends in, such as `List` in `Generic.List<T>?`. */
export function lastNameIn(node: SyntaxNode): SyntaxNode {
  const inner =
    node.type === 'generic_name' || node.type === 'nullable_type' ? node.children[0] : fieldOf(node, 'name');
  return inner ? lastNameIn(inner) : node;
}

export interface SimpleName {
  readonly written: string;
  /** With its arity. */
  readonly name: string;
  readonly at: number;
  readonly typeArguments: readonly Expression[];
}

export function walkSimpleName(cx: Context, node: SyntaxNode): SimpleName {
  const written = nameOf(cx, lastNameIn(node));
  const list = node.type === 'generic_name' ? node.children[1] : undefined;
  const typeArguments = list?.children.map((each) => walkType(cx, each)) ?? [];
  // The arguments are left out in `typeof(Dictionary<,>)`.
  const arity = list ? typeArguments.length || cx.textOf(list).split(',').length : 0;
  return { written, name: withArity(written, arity), at: lastNameIn(node).start, typeArguments };
}

function walkTypeName(cx: Context, node: SyntaxNode, kind: SiteKind | 'none'): Expression {
  const [qualifier, last] = [fieldOf(node, 'qualifier'), fieldOf(node, 'name') ?? node];
  const { written, name, at, typeArguments } = walkSimpleName(cx, last);
  const local = last === node ? cx.local(name) : undefined;
  if (local?.declaration?.kind === 'typeParameter') return local;
  // A lambda is written for an expression tree as it is for the delegate, and a nullable value acts as the value.
  if (typeArguments[0] && (name === 'Expression`1' || name === 'Nullable`1')) return typeArguments[0];
  if (name === 'dynamic') return UNKNOWN;
  if (cx.isPrelude && name === '__self') return cx.receiver('self') ?? UNKNOWN;
  let type: Expression;
  if (qualifier && /^System(?:\.\w+)*$/.test(dottedNameOf(cx, qualifier)))
    type = qualified(`${ROOT_NAMESPACE}.${dottedNameOf(cx, qualifier)}.${name}`);
  else if (qualifier) type = member(walkType(cx, qualifier), name);
  else type = last === node ? cx.typeReference(name) : qualified(`${ROOT_NAMESPACE}.${name}`);
  if (kind !== 'none') cx.facts.addSite(kind, type, written, at);
  return specialized(type, typeArguments);
}

/** The last name is a site of `kind`, unless the caller adds that site itself. */
export function walkType(cx: Context, node: SyntaxNode | undefined, kind: SiteKind | 'none' = 'type'): Expression {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case 'identifier':
    case 'generic_name':
    case 'qualified_name':
    case 'alias_qualified_name':
      return walkTypeName(cx, node, kind);
    case 'predefined_type':
      return keywordType(cx.textOf(node));
    case 'array_type':
      for (const size of fieldOf(node, 'rank')?.children ?? []) walkExpression(cx, size);
      return builtin(ARRAY, walkType(cx, fieldOf(node, 'type')));
    case 'nullable_type': {
      const type = walkType(cx, fieldOf(node, 'type'), kind);
      const isNumber = VALUE_TYPES.has(type.name);
      return isNumber ? builtin(`${type.name}?`) : type;
    }
    case 'pointer_type':
      return operation('pointer', walkType(cx, fieldOf(node, 'type')));
    case 'ref_type':
    case 'scoped_type':
      return walkType(cx, fieldOf(node, 'type'), kind);
    case 'tuple_type':
      return tupleOf(
        node.children.map((each) => {
          const name = fieldOf(each, 'name');
          return [name && nameOf(cx, name), walkType(cx, fieldOf(each, 'type'))];
        }),
      );
    default:
      return UNKNOWN;
  }
}

/** Undefined where the type is left to the compiler. */
export function walkVariableType(cx: Context, node: SyntaxNode | undefined): Expression | undefined {
  return !node || /(?:^|\s)var\??$/.test(cx.textOf(node)) ? undefined : walkType(cx, node);
}

/** A tuple type. Its elements' names exist only for the compiler, so they are members of a type without a name. */
export function tupleOf(elements: readonly (readonly [name: string | undefined, type: Expression])[]): Expression {
  const tuple = builtin(withArity('ValueTuple', elements.length), ...elements.map(([, type]) => type));
  const named = draft('object', '');
  named.bases = [typed(tuple)];
  for (const [name, type] of elements) if (name) addMember(named, { ...draft('variable', name), type });
  return named.members.length > 0 ? declared(named) : tuple;
}

export function arityOf(node: SyntaxNode): number {
  return childOfType(node, 'type_parameter_list')?.children.length ?? 0;
}

/** All are declared before any constraint is read, since a constraint may name any of them. */
export function declareTypeParameters(cx: Context, node: SyntaxNode): Draft[] {
  return (childOfType(node, 'type_parameter_list')?.children ?? []).map((each) =>
    cx.declare(draft('typeParameter', nameOf(cx, lastNameIn(each)))),
  );
}

export function walkConstraints(cx: Context, node: SyntaxNode, parameters: readonly Draft[]): void {
  for (const clause of node.children) {
    const [name, ...constraints] = clause.type === 'type_parameter_constraints_clause' ? clause.children : [];
    const parameter = name && parameters.find((each) => each.name === nameOf(cx, name));
    if (!parameter) continue;
    const bounds = constraints.flatMap((each) => fieldOf(each, 'type') ?? []).map((each) => walkType(cx, each));
    parameter.type = bounds.length > 1 ? operation('intersection', undefined, bounds) : bounds[0];
  }
}
