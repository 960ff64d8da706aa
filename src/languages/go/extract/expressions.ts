/** Walks an expression for its sites, and reduces it to what decides its type. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import {
  builtin,
  declared,
  draft,
  member,
  named,
  NOTHING,
  numbered,
  operation,
  typed,
  union,
  UNKNOWN,
} from '../../common/build.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { BUILTIN_NAMES } from '../prelude.js';
import type { Context } from './context.js';
import { walkFunctionBody } from './declarations.js';
import { walkType, walkTypeArguments } from './types.js';

/** A number, string or truth value. The prelude does not describe these, which makes them external. */
export const BASIC = builtin('__basic');

const COMPARISONS = new Set(['==', '!=', '<', '<=', '>', '>=', '&&', '||']);

/** When the expression ends in a name, that name is a site of `kind`. */
export function walkExpression(cx: Context, node: SyntaxNode | undefined, kind: SiteKind = 'read'): Expression {
  if (!node) return UNKNOWN;
  const [first, second] = node.children;
  switch (node.type) {
    case 'identifier':
    case 'type_identifier':
    case 'package_identifier':
      return walkName(cx, node, kind);
    case 'selector_expression':
    case 'qualified_type':
      return first && second ? walkSelector(cx, first, second, kind) : UNKNOWN;
    case 'call_expression':
      return walkCall(
        cx,
        fieldOf(node, 'function'),
        fieldOf(node, 'type_arguments'),
        fieldOf(node, 'arguments')?.children ?? [],
      );
    case 'type_conversion_expression':
      return second ? walkCall(cx, first, undefined, [second]) : UNKNOWN;
    case 'composite_literal':
      return walkComposite(cx, second, typed(walkType(cx, first, 'construct')), first);
    case 'unary_expression': {
      const operand = walkExpression(cx, second, first?.type === '*' && kind === 'type' ? kind : 'read');
      return first?.type === '<-' ? numbered('item', operation('iterate', operand), 0) : operand;
    }
    case 'binary_expression':
      return walkBinary(cx, node);
    case 'parenthesized_expression':
    case 'literal_element':
      return walkExpression(cx, first, kind);
    case 'index_expression': {
      const operand = walkExpression(cx, first, kind === 'call' ? 'callIfFunction' : kind === 'type' ? kind : 'read');
      return operation('index', operand, [walkExpression(cx, second)]);
    }
    case 'type_instantiation_expression': {
      const generic = walkType(cx, first, kind);
      return operation(
        'index',
        generic,
        node.children.slice(1).map((argument) => walkType(cx, argument)),
      );
    }
    case 'slice_expression':
      return node.children.map((part) => walkExpression(cx, part))[0] ?? UNKNOWN;
    case 'type_assertion_expression':
      walkExpression(cx, first);
      return typed(walkType(cx, second));
    case 'func_literal':
      return declared(walkFunctionBody(cx, node, draft('function', '', Flag.Literal)));
    case 'variadic_argument':
      return operation('spread', walkExpression(cx, first));
    case 'nil':
      return NOTHING;
    default:
      return node.type.endsWith('_type') ? walkType(cx, node) : BASIC;
  }
}

function walkName(cx: Context, node: SyntaxNode, kind: SiteKind): Expression {
  const name = cx.textOf(node);
  if (name === '_') return UNKNOWN;
  const local = cx.local(name);
  const expression = local ?? cx.reference(name);
  if (local ? kind === 'call' || local.declaration?.symbolKey : true)
    cx.facts.addSite(kind, expression, name, node.start);
  return expression;
}

function walkSelector(cx: Context, operand: SyntaxNode, field: SyntaxNode, kind: SiteKind): Expression {
  const qualifier = operand.children.length === 0 ? cx.textOf(operand) : '';
  const name = cx.textOf(field);
  const selector = member(cx.packageNames.has(qualifier) ? cx.reference(qualifier) : walkExpression(cx, operand), name);
  cx.facts.addSite(kind, selector, name, field.start);
  return selector;
}

/** What looks like a conversion may be a call, as in `handlers[i](x)`, and the other way round. */
function walkCallee(cx: Context, node: SyntaxNode | undefined): Expression {
  switch (node?.type) {
    case 'generic_type':
      return walkType(cx, node, 'callIfFunction');
    case 'parenthesized_type':
    case 'parenthesized_expression':
      return walkCallee(cx, node.children[0]);
    case 'pointer_type':
      return walkCallee(cx, node.children[0]);
    case 'unary_expression':
      return node.children[1]?.type.endsWith('_type') ? walkCallee(cx, node.children[1]) : walkExpression(cx, node);
    case 'qualified_type':
      return walkExpression(cx, node, 'call');
    default:
      return node?.type.endsWith('_type')
        ? operation('classOf', typed(walkType(cx, node)))
        : walkExpression(cx, node, 'call');
  }
}

function walkCall(
  cx: Context,
  callee: SyntaxNode | undefined,
  typeArguments: SyntaxNode | undefined,
  args: readonly SyntaxNode[],
): Expression {
  // `pkg.Do[T](x)` and `s.handlers[i](x)` can both parse with type arguments.
  const target = typeArguments ? walkExpression(cx, callee, 'callIfFunction') : walkCallee(cx, callee);
  const indexed = typeArguments ? operation('index', target, walkTypeArguments(cx, typeArguments)) : target;
  const builtinName = target.op === 'global' ? target.name : '';
  if (builtinName === 'make' || builtinName === 'new') {
    for (const size of args.slice(1)) walkExpression(cx, size);
    return typed(walkType(cx, args[0]));
  }
  const values = args.map((argument) => walkExpression(cx, argument));
  if (builtinName === 'append') return values[0] ?? UNKNOWN;
  const call = operation('call', indexed, values);
  if (!BUILTIN_NAMES.has(builtinName)) cx.facts.addArgumentFlows(call, (position) => args[position]?.start ?? 0);
  return call;
}

/** `type` is the literal's own type syntax, which an element of another literal may leave out. */
function walkComposite(
  cx: Context,
  body: SyntaxNode | undefined,
  value: Expression,
  type: SyntaxNode | undefined,
): Expression {
  const isCollection = type !== undefined && /^(?:map|slice|array|implicit_length_array)_type$/.test(type.type);
  const elementSyntax = isCollection ? (fieldOf(type, 'element') ?? fieldOf(type, 'value')) : undefined;
  let element: Expression | undefined;
  const walkElement = (node: SyntaxNode | undefined, isKey: boolean): Expression => {
    const inner = node?.type === 'literal_element' ? node.children[0] : node;
    if (inner?.type !== 'literal_value') return walkExpression(cx, inner);
    if (isKey) return walkComposite(cx, inner, numbered('item', operation('iterate', value), 0), undefined);
    return walkComposite(cx, inner, (element ??= operation('index', value, [BASIC])), elementSyntax);
  };
  for (const entry of body?.children ?? []) {
    if (entry.type !== 'keyed_element') {
      walkElement(entry, false);
      continue;
    }
    const [key, entryValue] = entry.children;
    const name = key?.children[0];
    let field: Expression | undefined;
    if (name?.type !== 'identifier' || isCollection) walkElement(key, true);
    else if (!(cx.isInFunction && type?.type === 'struct_type')) {
      const text = cx.textOf(name);
      field = named('member', text, value, [cx.reference(text)]);
      cx.facts.addSite('initialize', field, text, name.start);
    }
    const given = walkElement(entryValue, false);
    if (field) cx.facts.addFlow(given, () => field, entry.start);
  }
  return value;
}

/** An untyped constant takes the type of the other operand, so both count. Long sums nest deeper than the stack. */
function walkBinary(cx: Context, node: SyntaxNode): Expression {
  const rights: [operator: string, operand: SyntaxNode | undefined][] = [];
  let left: SyntaxNode | undefined = node;
  for (; left?.type === 'binary_expression'; left = left.children[0])
    rights.push([left.children[1]?.type ?? '', left.children[2]]);
  let values = [walkExpression(cx, left)];
  for (const [operator, operand] of rights.reverse()) {
    const value = walkExpression(cx, operand);
    if (COMPARISONS.has(operator)) values = [];
    else if (operator !== '<<' && operator !== '>>') values.push(value);
  }
  const typedValues = values.filter((value) => value !== BASIC);
  return typedValues.length > 0 ? union(typedValues) : BASIC;
}
