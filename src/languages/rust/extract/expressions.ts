/** Walks an expression for its sites, and reduces it to what decides its type. */
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import { builtin, isName, member, NOTHING, operation, specialized, typed, UNKNOWN } from '../../common/build.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { OUTPUT, SLICE, SUCCESS, valueName } from '../names.js';
import { methodCalledBy, walkCall, walkClosure, walkMethodCall, walkStructLiteral } from './calls.js';
import type { Context, Expected } from './context.js';
import { walkMacroInvocation } from './macros.js';
import { resolvePath, segmentsOf } from './paths.js';
import { bindPattern, partAt } from './patterns.js';
import { noteAssignment, walkBlock, walkIf, walkLoop, walkMatch, walkResult } from './statements.js';
import { addNameSite, walkType, walkTypeArguments } from './types.js';

const BOOLEAN = builtin('bool');
const TEXT = builtin('str');
const BYTE = builtin('u8');
const COMPARISONS = new Set(['==', '!=', '<', '<=', '>', '>=', '&&', '||']);

export function walkExpression(cx: Context, node: SyntaxNode | undefined, expected?: Expected): Expression {
  if (!node) return UNKNOWN;
  const [first] = node.children;
  switch (node.type) {
    case 'self':
      return cx.local('self') ?? UNKNOWN;
    case 'identifier':
    case 'scoped_identifier':
    case 'generic_function':
      return cx.textOf(node) === 'None' && !cx.at.items.find('None') ? NOTHING : walkValuePath(cx, node, 'read');
    case 'call_expression':
      return methodCalledBy(node) ? walkChain(cx, node, 'read') : walkCall(cx, node, expected);
    case 'field_expression':
    case 'try_expression':
    case 'await_expression':
    case 'index_expression':
      return walkChain(cx, node, 'read');
    case 'struct_expression':
      return walkStructLiteral(cx, node);
    case 'closure_expression':
      return walkClosure(cx, node, expected);
    case 'macro_invocation':
      return walkMacroInvocation(cx, node, expected);
    case 'unary_expression':
      return walkUnary(cx, node, expected);
    case 'reference_expression':
    case 'parenthesized_expression':
    case 'unsafe_block':
    case 'const_block':
      return walkExpression(cx, node.children.at(-1), expected);
    case 'async_block':
      return builtin(
        '__async',
        cx.with({ result: undefined }, () => walkExpression(cx, node.children.at(-1))),
      );
    case 'block':
      return walkBlock(cx, node.children, expected);
    case 'if_expression':
      return walkIf(cx, node, expected);
    case 'match_expression':
      return walkMatch(cx, node, expected);
    case 'for_expression':
    case 'while_expression':
    case 'loop_expression':
      return walkLoop(cx, node);
    case 'let_condition':
      bindPattern(cx, fieldOf(node, 'pattern'), walkExpression(cx, fieldOf(node, 'value')));
      return BOOLEAN;
    case 'return_expression':
      walkResult(cx, first);
      return NOTHING;
    case 'assignment_expression':
    case 'compound_assignment_expr':
      return walkAssignment(cx, node);
    case 'binary_expression':
      return walkBinary(cx, node);
    case 'type_cast_expression':
      walkExpression(cx, first);
      return typed(walkType(cx, fieldOf(node, 'type')));
    case 'tuple_expression':
      return operation('tuple', undefined, walkAll(cx, node.children));
    case 'array_expression':
      return builtin(SLICE, walkAll(cx, node.children)[0] ?? UNKNOWN);
    case 'range_expression': {
      const name = cx.text.slice(first?.end, node.children[1]?.start).includes('..=') ? 'RangeInclusive' : 'Range';
      return builtin(name, walkAll(cx, node.children).findLast((each) => each !== UNKNOWN) ?? UNKNOWN);
    }
    default:
      return walkOther(cx, node);
  }
}

/** A `*` mostly removes a reference, which is not tracked. In an `impl` for `Box<T>`, `**self` is the `T`. */
function walkUnary(cx: Context, node: SyntaxNode, expected: Expected): Expression {
  const operand = walkExpression(cx, node.children.at(-1), expected);
  const isPointee = cx.at.holder?.selfType.op === 'specialize' && cx.textOf(node) === '**self';
  return isPointee ? operation('call', member(operand, valueName('deref'))) : operand;
}

export function withoutAttributes(nodes: readonly SyntaxNode[]): SyntaxNode[] {
  return nodes.filter(({ type }) => type !== 'attribute_item');
}

function walkAll(cx: Context, nodes: readonly SyntaxNode[]): Expression[] {
  return withoutAttributes(nodes).map((each) => walkExpression(cx, each));
}

function walkOther(cx: Context, node: SyntaxNode): Expression {
  const isBytes = cx.text[node.start] === 'b';
  switch (node.type) {
    case 'string_literal':
    case 'raw_string_literal':
      return isBytes ? builtin(SLICE, BYTE) : TEXT;
    case 'char_literal':
      return isBytes ? BYTE : builtin('char');
    case 'boolean_literal':
      return BOOLEAN;
    case 'integer_literal': {
      const suffix = /[ui](?:\d+|size)$/.exec(cx.textOf(node));
      return suffix ? builtin(suffix[0]) : UNKNOWN;
    }
    case 'label':
    case 'lifetime':
    case 'attribute_item':
    case 'inner_attribute_item':
    case 'ERROR':
      return UNKNOWN;
    default:
      walkAll(cx, node.children);
      return /^(?:break|continue|unit)_expression$/.test(node.type) ? NOTHING : UNKNOWN;
  }
}

/** The last name is a site of `kind`, unless it is a local. */
export function walkValuePath(cx: Context, node: SyntaxNode, kind: SiteKind): Expression {
  const path = segmentsOf(cx, node);
  const last = path.at(-1);
  if (!last || last.name.startsWith('$')) return UNKNOWN;
  const local = path.length === 1 ? cx.local(last.name) : undefined;
  if (local) {
    if (kind === 'call') cx.facts.addSite(kind, local, last.name, last.at);
    return local;
  }
  if (last.name === 'Self') return walkSelf(cx, kind, last.at);
  // A struct with named fields is only a type, whatever its name looks like.
  const name = resolvePath(cx, path, node.type.includes('type') ? String : valueName, 'type');
  const expression = specialized(name, walkTypeArguments(cx, last.typeArguments));
  if (kind === 'call' || kind === 'construct') cx.facts.addSite(kind, name, last.name, last.at);
  else addNameSite(cx, kind, name, last);
  return expression;
}

function walkSelf(cx: Context, kind: SiteKind, at: number): Expression {
  const type = cx.at.holder?.selfType ?? UNKNOWN;
  const name = type.op === 'specialize' ? type.of : type;
  if (name && isName(name) && kind !== 'read') cx.facts.addSite('construct', name, 'Self', at);
  return operation('classOf', typed(type));
}

function receiverOf(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === 'call_expression') return methodCalledBy(node)?.children[0];
  return /^(?:field|try|await|index)_expression$/.test(node.type) ? node.children[0] : undefined;
}

/** `a.b()?.c[0]`, from the left. A builder's chain can nest deeper than the stack. */
export function walkChain(cx: Context, last: SyntaxNode, kind: SiteKind): Expression {
  const steps: SyntaxNode[] = [];
  let start = last;
  for (let inner = receiverOf(start); inner; inner = receiverOf(start)) {
    steps.push(start);
    start = inner;
  }
  let value = walkExpression(cx, start);
  for (const step of steps.reverse()) {
    if (step.type === 'call_expression') value = walkMethodCall(cx, step, value);
    else if (step.type === 'try_expression') value = member(value, SUCCESS);
    else if (step.type === 'await_expression') value = member(value, OUTPUT);
    else if (step.type === 'index_expression') value = walkIndex(cx, step.children[1], value);
    else value = walkField(cx, fieldOf(step, 'field'), value, step === last ? kind : 'read');
  }
  return value;
}

function walkIndex(cx: Context, key: SyntaxNode | undefined, container: Expression): Expression {
  const index = walkExpression(cx, key);
  return key?.type === 'range_expression'
    ? container
    : operation('call', member(container, valueName('index')), [index]);
}

function walkField(cx: Context, field: SyntaxNode | undefined, receiver: Expression, kind: SiteKind): Expression {
  const name = field ? cx.nameOf(field) : '$';
  if (!field || name.startsWith('$')) return UNKNOWN;
  if (field.type === 'integer_literal') return partAt(receiver, Number(name));
  const expression = member(receiver, name);
  cx.facts.addSite(kind, expression, name, field.end - name.length);
  return expression;
}

function walkAssignment(cx: Context, node: SyntaxNode): Expression {
  const [left, right] = [fieldOf(node, 'left'), fieldOf(node, 'right')];
  let target = UNKNOWN;
  if (left?.type === 'field_expression') target = walkChain(cx, left, 'write');
  else if (!left?.type.endsWith('identifier')) target = walkExpression(cx, left);
  // Among the arguments of a macro, `name = value` is mostly a label.
  else if (cx.at.macroDepth === 0 || cx.local(cx.nameOf(left))) target = walkValuePath(cx, left, 'write');
  noteAssignment(
    target,
    walkExpression(cx, right, () => target),
  );
  return NOTHING;
}

/** Long sums nest deeper than the stack. An operator mostly gives the type of its first operand. */
function walkBinary(cx: Context, node: SyntaxNode): Expression {
  const rights: (SyntaxNode | undefined)[] = [];
  let left: SyntaxNode | undefined = node;
  for (; left?.type === 'binary_expression'; left = left.children[0]) rights.push(fieldOf(left, 'right'));
  let value = walkExpression(cx, left);
  for (const right of rights.reverse()) {
    const operand = walkExpression(cx, right);
    if (value === UNKNOWN) value = operand;
  }
  return COMPARISONS.has(fieldOf(node, 'operator')?.type ?? '') ? BOOLEAN : value;
}
