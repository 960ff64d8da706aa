/** Types as they are written. References are left out, since lookup sees through them. */
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import {
  addMember,
  allOf,
  builtin,
  declared,
  draft,
  named,
  NOTHING,
  operation,
  specialized,
  UNKNOWN,
  type Draft,
} from '../../common/build.js';
import { either, scoped, scopeOf } from '../../common/namespaces.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { SLICE } from '../names.js';
import { LOOKALIKES, PLAIN_TRAITS } from '../prelude.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { leadingTypeOf, resolvePath, segmentsOf, statedTraitOf, typeParameterKey, type Segment } from './paths.js';

const NOT_TYPES = /^(?:lifetime|type_binding|trait_bounds|removed_trait_bound|use_bounds|attribute_item)$/;

/** The last name is a site of `kind`. */
export function walkType(cx: Context, node: SyntaxNode | undefined, kind: SiteKind = 'type'): Expression {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case 'identifier':
    case 'type_identifier':
    case 'scoped_identifier':
    case 'scoped_type_identifier':
    case 'generic_type':
      return cx.textOf(node) === '_' ? cx.at.hole : walkTypePath(cx, segmentsOf(cx, node), kind);
    case 'primitive_type':
      return builtin(cx.textOf(node));
    case 'reference_type':
    case 'pointer_type':
    case 'higher_ranked_trait_bound':
      return walkType(cx, fieldOf(node, 'type'), kind);
    case 'dynamic_type':
    case 'abstract_type':
      return walkType(cx, fieldOf(node, 'trait'), kind);
    case 'bounded_type':
    case 'trait_bounds':
      return allOf(walkBounds(cx, node, kind)) ?? UNKNOWN;
    case 'array_type':
      walkExpression(cx, fieldOf(node, 'length'));
      return builtin(SLICE, walkType(cx, fieldOf(node, 'element')));
    case 'tuple_type': {
      const parts = node.children.map((each) => walkType(cx, each));
      const isGrouping = parts.length === 1 && !/,\s*\)$/.test(cx.textOf(node));
      return (isGrouping && parts[0]) || operation('tuple', undefined, parts);
    }
    case 'function_type':
      return walkFunctionType(cx, node);
    case 'unit_type':
    case 'never_type':
      return NOTHING;
    default:
      if (node.type === 'block' || node.type === 'macro_invocation') walkExpression(cx, node);
      return UNKNOWN;
  }
}

function walkTypePath(cx: Context, path: readonly Segment[], kind: SiteKind): Expression {
  const [first, ...rest] = path;
  const last = path.at(-1);
  if (!first || !last) return UNKNOWN;
  let type = leadingTypeOf(cx, first);
  if (type) {
    statedTraitOf(cx, first);
    for (const { name, typeArguments } of rest) {
      walkTypeArguments(cx, typeArguments);
      const defined: Expression | undefined =
        type === cx.at.holder?.selfType ? cx.at.holder.associated?.get(name) : undefined;
      type = defined ?? named('typeMember', name, type);
    }
    return type;
  }
  const name = resolvePath(cx, path, String, 'type');
  addNameSite(cx, kind, name, last);
  const lookalike = last.typeArguments && LOOKALIKES.get(last.name);
  const meant = lookalike
    ? either(
        name,
        cx.shared(lookalike, () => scoped(lookalike, scopeOf([]))),
      )
    : name;
  type = specialized(meant, walkTypeArguments(cx, last.typeArguments));
  const bindings = walkAssociatedTypes(cx, last.typeArguments);
  return bindings ? operation('intersection', undefined, [bindings, type]) : type;
}

/** What a macro is given need not be code, so a name there that nothing declares is no loss. */
export function addNameSite(cx: Context, kind: SiteKind, expression: Expression, { name, at }: Segment): void {
  const isDoubtful = (cx.at.macroDepth > 0 || cx.at.isTemplate) && expression.op === 'scoped';
  if (isDoubtful && cx.at.isTemplate && kind !== 'read') return;
  cx.facts.addSite(isDoubtful && kind === 'read' ? 'readIfDeclared' : kind, expression, name, at);
}

export function walkTypeArguments(cx: Context, list: SyntaxNode | undefined): Expression[] {
  return list?.children.flatMap((each) => (NOT_TYPES.test(each.type) ? [] : walkType(cx, each))) ?? [];
}

/** The `Item = User` of `Iterator<Item = User>`, as a type with those members that comes before the trait. */
function walkAssociatedTypes(cx: Context, list: SyntaxNode | undefined): Expression | undefined {
  const bindings = list?.children.filter(({ type }) => type === 'type_binding') ?? [];
  if (bindings.length === 0) return undefined;
  const holder = draft('object', '');
  for (const binding of bindings) {
    const alias = draft('typeAlias', cx.nameOf(fieldOf(binding, 'name') ?? binding));
    alias.type = walkType(cx, fieldOf(binding, 'type'));
    addMember(holder, alias);
  }
  return declared(holder);
}

function walkFunctionType(cx: Context, node: SyntaxNode): Expression {
  const signature = draft('function', '');
  signature.parameters = (fieldOf(node, 'parameters')?.children ?? []).map((each) => {
    const parameter = draft('parameter', '');
    parameter.type = walkType(cx, each.type === 'parameter' ? fieldOf(each, 'type') : each);
    return parameter;
  });
  const result = fieldOf(node, 'return_type');
  signature.type = result ? walkType(cx, result) : NOTHING;
  return declared(signature);
}

/** Without the standard traits that say nothing about members. */
export function walkBounds(cx: Context, list: SyntaxNode | undefined, kind: SiteKind = 'type'): Expression[] {
  return (list?.children ?? []).flatMap((node) => {
    if (NOT_TYPES.test(node.type)) return [];
    if (node.type === 'bounded_type') return walkBounds(cx, node, kind);
    const isPlain = isPlainTrait(cx, node);
    const bound = walkType(cx, node, isPlain ? 'type' : kind);
    return isPlain ? [] : bound;
  });
}

function isPlainTrait(cx: Context, node: SyntaxNode): boolean {
  const [first = '', ...rest] = segmentsOf(cx, node).map(({ name }) => name);
  const scope = cx.at.items.holderOf(first);
  const path = [...(scope ? (scope.usedPaths.get(first) ?? ['self']) : [first]), ...rest];
  return PLAIN_TRAITS.has(path.at(-1) ?? '') && (path.length === 1 || /^(?:std|core|alloc|)$/.test(path[0] ?? ''));
}

function isSignature({ op, declaration }: Expression): boolean {
  return op === 'declared' && declaration?.kind === 'function';
}

/** Returns the bounds that a `where` clause puts on `Self`. */
export function declareTypeParameters(cx: Context, node: SyntaxNode, owner: Draft): Expression[] {
  const nodes =
    fieldOf(node, 'type_parameters')?.children.filter(({ type }) => /^(?:type|const)_parameter$/.test(type)) ?? [];
  const parameters = new Map<string, Draft>();
  for (const each of nodes) {
    const parameter = draft('typeParameter', cx.nameOf(fieldOf(each, 'name') ?? each));
    parameters.set(parameter.name, parameter);
    cx.bind(typeParameterKey(parameter.name), declared(parameter));
    if (each.type === 'const_parameter') cx.declareVariable(parameter.name, walkType(cx, fieldOf(each, 'type')));
  }
  if (parameters.size > 0) owner.typeParameters = [...parameters.values()];

  const bounds = new Map<string, Expression[]>();
  for (const each of [...nodes, ...(childOfType(node, 'where_clause')?.children ?? [])]) {
    const [left, fallback] = [fieldOf(each, 'left'), fieldOf(each, 'default_type')];
    const name = cx.nameOf(left ?? fieldOf(each, 'name') ?? each);
    const parameter = parameters.get(name);
    if (!parameter) walkType(cx, left);
    else if (fallback) parameter.values = [walkType(cx, fallback)];
    bounds.set(name, [...(bounds.get(name) ?? []), ...walkBounds(cx, fieldOf(each, 'bounds'))]);
  }
  for (const [name, list] of bounds) {
    const [parameter, outer] = [parameters.get(name), cx.local(typeParameterKey(name))];
    const signature = owner.kind === 'function' ? list.find(isSignature) : undefined;
    if (parameter) parameter.type = allOf(list);
    // A closure takes its types from the signature, which must be read with the type arguments of the call.
    if (parameter && signature) cx.bind(typeParameterKey(name), signature);
    // A method may ask more of a parameter of its block.
    else if (!parameter && outer && list.length > 0) cx.bind(typeParameterKey(name), allOf([outer, ...list]) ?? outer);
  }
  return bounds.get('Self') ?? [];
}
