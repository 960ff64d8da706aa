/** Annotations. The special forms of `typing` are known by their names, however they were imported. */
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import {
  about,
  builtin,
  declared,
  draft,
  member,
  named,
  NOTHING,
  operation,
  specialized,
  union,
  UNKNOWN,
  type Draft,
} from '../../common/build.js';
import { childOfType, fieldOf, shifted, type SyntaxNode } from '../../common/syntax-node.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { lastNameOf } from './syntax.js';

const TRANSPARENT_FORMS = new Set(['ClassVar', 'Final', 'Annotated', 'Required', 'NotRequired', 'ReadOnly', 'InitVar']);

/** When the annotation ends in a name, that name is a site of `kind`. */
export function walkAnnotation(cx: Context, node: SyntaxNode | undefined, kind: SiteKind = 'type'): Expression {
  if (!node) return UNKNOWN;
  const [first, second] = node.children;
  switch (node.type) {
    case 'type':
    case 'parenthesized_expression':
      return walkAnnotation(cx, first, kind);
    case 'none':
      return NOTHING;
    case 'identifier':
    case 'attribute':
    case 'member_type':
      return walkTypeName(cx, node, kind);
    case 'union_type':
    case 'binary_operator':
      return union(node.children.filter(({ field }) => field !== 'operator').map((part) => walkAnnotation(cx, part)));
    case 'subscript':
      return walkSubscript(cx, first, node.children.slice(1), kind);
    case 'generic_type':
      return walkSubscript(cx, first, second?.children ?? [], kind);
    case 'string':
      return walkQuoted(cx, childOfType(node, 'string_content'));
    case 'call':
      return operation('instanceOf', walkExpression(cx, node));
    default:
      walkExpression(cx, node);
      return UNKNOWN;
  }
}

function walkTypeName(cx: Context, node: SyntaxNode, kind: SiteKind): Expression {
  const name = lastNameOf(cx, node);
  const holder = cx.classFrame ?? cx.method?.owner;
  if (name === 'Any' || name === 'object') return UNKNOWN;
  if (name === 'NoReturn' || name === 'Never') return NOTHING;
  if (name === 'Self' && holder) return about('self', holder.declaration);
  if (node.type !== 'member_type') return walkExpression(cx, node, kind);
  const qualified = member(walkAnnotation(cx, node.children[0]), name);
  cx.facts.addSite(kind, qualified, name, node.end - name.length);
  return qualified;
}

function walkQuoted(cx: Context, content: SyntaxNode | undefined): Expression {
  if (!content) return UNKNOWN;
  const text = cx.textOf(content);
  if (/^\w+$/.test(text)) return walkAnnotation(cx, { ...content, type: text === 'None' ? 'none' : 'identifier' });
  const tree = cx.parse(`(${text})`);
  const expression = tree?.errors.length === 0 ? tree.root.children[0]?.children[0] : undefined;
  return walkAnnotation(cx, expression && shifted(expression, content.start - 1));
}

function unwrapped(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node?.type === 'type' ? node.children[0] : node;
}

function walkSubscript(
  cx: Context,
  generic: SyntaxNode | undefined,
  nodes: readonly SyntaxNode[],
  kind: SiteKind,
): Expression {
  const form = lastNameOf(cx, generic);
  if (form === 'Literal') return union(nodes.map((node) => walkExpression(cx, unwrapped(node))));
  if (form === 'Callable') return callableType(cx, unwrapped(nodes[0]), nodes[1]);
  if (TRANSPARENT_FORMS.has(form)) {
    for (const metadata of nodes.slice(1)) walkExpression(cx, unwrapped(metadata));
    return walkAnnotation(cx, nodes[0]);
  }
  const args = nodes.map((node) => walkAnnotation(cx, node));
  const [first = UNKNOWN] = args;
  switch (form) {
    case 'Optional':
    case 'Union':
      return union(args);
    case 'Type':
    case 'type':
      return operation('classOf', first);
    case 'Tuple':
    case 'tuple':
      return unwrapped(nodes[1])?.type === 'ellipsis' ? builtin('tuple', first) : operation('tuple', undefined, args);
    case 'TypeGuard':
    case 'TypeIs':
      return named('predicate', '0', first);
    case 'Generic':
    case 'Protocol':
      return builtin('Generic', ...args);
    default:
      return specialized(walkAnnotation(cx, generic, kind), args);
  }
}

function callableType(cx: Context, inputs: SyntaxNode | undefined, result: SyntaxNode | undefined): Expression {
  const callable = draft('function', '');
  callable.parameters = (inputs?.type === 'list' ? inputs.children : []).map((input) => {
    const parameter = draft('parameter', '');
    parameter.type = walkAnnotation(cx, input);
    return parameter;
  });
  callable.type = walkAnnotation(cx, result);
  return declared(callable);
}

/** `def first[T: Base](...)` and `class Box[T]`. */
export function declareTypeParameters(cx: Context, list: SyntaxNode | undefined, holder: Draft): void {
  if (!list) return;
  holder.typeParameters = list.children.map((node) => {
    const inner = unwrapped(node);
    const [name, bound] = inner?.type === 'constrained_type' || inner?.type === 'splat_type' ? inner.children : [inner];
    const parameter = cx.scope.declare(draft('typeParameter', lastNameOf(cx, name)));
    if (bound) parameter.type = walkAnnotation(cx, bound);
    return parameter;
  });
}

/** The bound or constraints of `TypeVar("T", ...)`. */
export function boundOfTypeVariable(cx: Context, args: readonly SyntaxNode[]): Expression | undefined {
  const bounds = args.slice(1).flatMap((argument) => {
    if (argument.type !== 'keyword_argument') return walkAnnotation(cx, argument);
    return cx.textOf(argument).startsWith('bound') ? walkAnnotation(cx, fieldOf(argument, 'value')) : [];
  });
  return bounds.length > 0 ? union(bounds) : undefined;
}
