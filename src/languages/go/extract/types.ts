/** Type syntax, and the signatures and members that it declares. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import { Trait, type SymbolKind } from '../../../facts/symbol.js';
import {
  addMember,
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
import { fieldOf, fieldsOf, type SyntaxNode } from '../../common/syntax-node.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';

/** The grammar cannot always tell a type from a value, so names are walked alike in both. `kind` is that of the last. */
export function walkType(cx: Context, node: SyntaxNode | undefined, kind: SiteKind = 'type'): Expression {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case 'pointer_type':
      return operation('pointer', walkType(cx, node.children[0], kind));
    case 'array_type':
      walkExpression(cx, fieldOf(node, 'length'));
      return builtin('__slice', walkType(cx, fieldOf(node, 'element')));
    case 'slice_type':
    case 'implicit_length_array_type':
      return builtin('__slice', walkType(cx, fieldOf(node, 'element')));
    case 'map_type':
      return builtin('__map', walkType(cx, fieldOf(node, 'key')), walkType(cx, fieldOf(node, 'value')));
    case 'channel_type':
      return builtin('__channel', walkType(cx, fieldOf(node, 'value')));
    case 'generic_type': {
      const generic = walkType(cx, fieldOf(node, 'type'), kind);
      return operation('index', generic, walkTypeArguments(cx, fieldOf(node, 'type_arguments')));
    }
    case 'function_type':
      return declared(cx.inScope(() => declareSignature(cx, node, draft('function', ''))));
    case 'struct_type':
      return declared(declareFields(cx, node, draft('class', '')));
    case 'interface_type':
      return declared(declareMethods(cx, node, draft('interface', '')));
    case 'parenthesized_type':
    case 'negated_type':
      return walkType(cx, node.children[0], kind);
    case 'type_elem':
    case 'type_constraint':
      return union(node.children.map((child) => walkType(cx, child, kind)));
    default:
      return walkExpression(cx, node, kind);
  }
}

export function walkTypeArguments(cx: Context, node: SyntaxNode | undefined): Expression[] {
  return node ? node.children.map((argument) => walkType(cx, argument)) : [];
}

export function declareTypeParameters(cx: Context, node: SyntaxNode, holder: Draft): void {
  const groups = fieldOf(node, 'type_parameters')?.children;
  if (!groups) return;
  // A constraint may mention a parameter that comes after it.
  const declarations = groups.map((group) =>
    namesIn(group).map((name) => cx.declare(draft('typeParameter', cx.textOf(name)))),
  );
  for (const [index, group] of groups.entries()) {
    const constraint = walkType(cx, fieldOf(group, 'type'));
    for (const parameter of declarations[index] ?? []) parameter.type = constraint;
  }
  holder.typeParameters = declarations.flat();
}

export function namesIn(node: SyntaxNode): SyntaxNode[] {
  return fieldsOf(node, 'name').filter((name) => name.type !== ',');
}

function parametersIn(cx: Context, list: SyntaxNode | undefined): Draft[] {
  return (list?.children ?? []).flatMap((group) => {
    const isVariadic = group.type === 'variadic_parameter_declaration';
    const type = walkType(cx, fieldOf(group, 'type'));
    const names = namesIn(group).map((name) => cx.textOf(name));
    return (names.length > 0 ? names : ['']).map((name) => {
      const parameter = draft('parameter', name, isVariadic ? Flag.Rest : 0);
      parameter.type = isVariadic ? builtin('__slice', type) : type;
      return parameter;
    });
  });
}

/** The parameters come into scope only after every type is read, since one may be named like a package or a type. */
export function declareSignature(cx: Context, node: SyntaxNode, declaration: Draft): Draft {
  declareTypeParameters(cx, node, declaration);
  const parameters = parametersIn(cx, fieldOf(node, 'parameters'));
  const result = fieldOf(node, 'result');
  const results = result?.type === 'parameter_list' ? parametersIn(cx, result) : [];
  const types =
    result && result.type !== 'parameter_list' ? [walkType(cx, result)] : results.map(({ type }) => type ?? UNKNOWN);
  declaration.type = types.length > 1 ? operation('tuple', undefined, types) : types[0];
  setParameters(declaration, parameters);
  for (const parameter of [...parameters, ...results]) cx.declare(parameter);
  return declaration;
}

/** The members of a type without a name are symbols only outside functions, where other code can reach them. */
function addMemberSymbol(
  cx: Context,
  holder: Draft,
  member: Draft,
  kind: SymbolKind,
  node: SyntaxNode,
  name: SyntaxNode,
  signature: string,
): SymbolDraft | undefined {
  addMember(holder, member);
  if ((cx.isInFunction && holder.name === '') || member.name === '_') return undefined;
  const { start, end } = node;
  const traits = kind === 'method' ? Trait.Abstract : 0;
  const visibility = cx.visibilityOf(member.name);
  return cx.facts.addSymbol(
    {
      name: member.name,
      kind,
      visibility,
      at: name.start,
      start,
      end,
      signature,
      documentation: cx.documentationOf(node),
      traits,
    },
    member,
  );
}

function lastNameIn(type: SyntaxNode): SyntaxNode {
  const inner =
    type.type === 'generic_type'
      ? fieldOf(type, 'type')
      : type.type === 'qualified_type'
        ? fieldOf(type, 'name')
        : undefined;
  return inner ? lastNameIn(inner) : type;
}

export function declareFields(cx: Context, node: SyntaxNode, struct: Draft): Draft {
  for (const field of node.children[0]?.children ?? []) {
    const typeNode = fieldOf(field, 'type');
    if (!typeNode) continue;
    const names = namesIn(field);
    const isEmbedded = names.length === 0;
    const typeText =
      typeNode.type === 'struct_type' ? 'struct' : cx.snippet(isEmbedded ? field.start : typeNode.start, typeNode.end);
    let symbol: SymbolDraft | undefined;
    const variables = (isEmbedded ? [lastNameIn(typeNode)] : names).map((name) => {
      const variable = draft('variable', cx.textOf(name));
      symbol = addMemberSymbol(
        cx,
        struct,
        variable,
        'field',
        field,
        name,
        isEmbedded ? typeText : `${variable.name} ${typeText}`,
      );
      return variable;
    });
    const type = isEmbedded
      ? walkType(cx, typeNode, struct.name === '' ? 'type' : 'extends')
      : cx.facts.within(symbol, () => walkType(cx, typeNode));
    for (const variable of variables) variable.type = type;
    if (isEmbedded) struct.bases = [...struct.bases, type];
  }
  return struct;
}

export function declareMethods(cx: Context, node: SyntaxNode, holder: Draft): Draft {
  for (const element of node.children) {
    const name = element.type === 'method_elem' ? fieldOf(element, 'name') : undefined;
    if (name) {
      const method = draft('function', cx.textOf(name));
      const symbol = addMemberSymbol(
        cx,
        holder,
        method,
        'method',
        element,
        name,
        cx.snippet(element.start, element.end),
      );
      cx.facts.within(symbol, () => cx.inScope(() => declareSignature(cx, element, method)));
    } else {
      const isEmbedding = holder.name !== '' && element.children.length === 1;
      holder.bases = [...holder.bases, walkType(cx, element, isEmbedding ? 'extends' : 'type')];
    }
  }
  return holder;
}
