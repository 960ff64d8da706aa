/** Types as they are written. */
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import { allOf, builtin, draft, member, NOTHING, specialized, union, UNKNOWN, type Draft } from '../../common/build.js';
import { qualified } from '../../common/namespaces.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { ARRAY, ROOT_NAMESPACE } from '../names.js';
import type { Context } from './context.js';
import { isAnnotation, walkAnnotation } from './symbols.js';

const TYPES = new Set([
  'type_identifier',
  'scoped_type_identifier',
  'generic_type',
  'array_type',
  'annotated_type',
  'integral_type',
  'floating_point_type',
  'boolean_type',
  'void_type',
]);

export function isTypeNode({ type }: SyntaxNode): boolean {
  return TYPES.has(type);
}

/** The node of the last name in a type, such as `Entry` in `Map.Entry<K, V>`. */
export function lastNameIn(node: SyntaxNode): SyntaxNode {
  const inner = node.type === 'generic_type' ? node.children[0] : node.children.at(-1);
  return inner ? lastNameIn(inner) : node;
}

export function withDimensions(cx: Context, element: Expression, dimensions: SyntaxNode | undefined): Expression {
  let type = element;
  if (dimensions) for (const character of cx.textOf(dimensions)) if (character === '[') type = builtin(ARRAY, type);
  return type;
}

function walkTypeName(cx: Context, node: SyntaxNode, kind: SiteKind | undefined): Expression {
  const name = cx.textOf(node);
  const local = cx.local(name);
  const localKind = local?.declaration?.kind;
  if (local && localKind === 'typeParameter') return local;
  const expression = local && localKind !== 'variable' && localKind !== 'parameter' ? local : cx.reference(name);
  if (kind) cx.facts.addSite(kind, expression, name, node.start);
  return expression;
}

/** In a type, a first name in lower case is a package, even where a variable has it or only a dependency does. */
function walkQualifier(cx: Context, node: SyntaxNode): Expression {
  if (node.type === 'generic_type') return walkType(cx, node);
  const name = node.children.length === 0 ? cx.textOf(node) : '';
  if (!/^[a-z][a-z\d]*$/.test(name)) return walkDottedName(cx, node);
  return qualified(`${ROOT_NAMESPACE}.${name}`);
}

export function walkDottedName(cx: Context, node: SyntaxNode, kind: SiteKind | undefined = 'type'): Expression {
  const first = node.children[0];
  const last = node.children.at(-1);
  if (!first || !last) return walkTypeName(cx, node, kind);
  const expression = member(walkQualifier(cx, first), cx.textOf(last));
  cx.facts.addSite(kind, expression, cx.textOf(last), last.start);
  return expression;
}

/** The last name is a site of `kind`, unless the caller adds that site itself. */
export function walkType(cx: Context, node: SyntaxNode | undefined, kind: SiteKind | 'none' = 'type'): Expression {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case 'identifier':
    case 'type_identifier':
      return walkTypeName(cx, node, kind === 'none' ? undefined : kind);
    case 'scoped_identifier':
    case 'scoped_type_identifier':
      return kind === 'none'
        ? member(walkQualifier(cx, node.children[0] ?? node), cx.textOf(lastNameIn(node)))
        : walkDottedName(cx, node, kind);
    case 'generic_type':
      return specialized(walkType(cx, node.children[0], kind), walkTypeArguments(cx, node.children[1]));
    case 'array_type':
      return withDimensions(cx, walkType(cx, fieldOf(node, 'element')), fieldOf(node, 'dimensions'));
    case 'annotated_type':
    case 'wildcard': {
      for (const each of node.children) if (isAnnotation(each)) walkAnnotation(cx, each);
      return walkType(cx, node.children.findLast(isTypeNode), kind);
    }
    case 'catch_type':
      return union(node.children.map((each) => walkType(cx, each)));
    case 'integral_type':
    case 'floating_point_type':
    case 'boolean_type':
      return builtin(cx.textOf(node));
    case 'void_type':
      return NOTHING;
    default:
      return UNKNOWN;
  }
}

export function walkTypeArguments(cx: Context, list: SyntaxNode | undefined): Expression[] {
  return list?.children.map((each) => walkType(cx, each)) ?? [];
}

/** All are declared before any bound is read, since a bound may name any of them. */
export function declareTypeParameters(cx: Context, node: SyntaxNode, owner: Draft): void {
  const nodes = fieldOf(node, 'type_parameters')?.children ?? [];
  if (nodes.length === 0) return;
  const parameters = nodes.map((each) =>
    cx.declare(draft('typeParameter', cx.textOf(childOfType(each, 'type_identifier') ?? each))),
  );
  for (const [at, parameter] of parameters.entries())
    parameter.type = allOf(walkTypeArguments(cx, childOfType(nodes[at] ?? node, 'type_bound')));
  owner.typeParameters = parameters;
}
