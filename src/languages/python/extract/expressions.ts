/** Walks an expression for its sites, and reduces it to what decides its type. */
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import {
  about,
  builtin,
  elementsOf,
  literal,
  member,
  named,
  NOTHING,
  numbered,
  operation,
  typed,
  union,
  UNKNOWN,
} from '../../common/build.js';
import { Scope } from '../../common/scope.js';
import { fieldOf, fieldsOf, type SyntaxNode } from '../../common/syntax-node.js';
import { walkAnnotation } from './annotations.js';
import { addToCollection, assignTo } from './bindings.js';
import { walkCondition } from './conditions.js';
import type { Context } from './context.js';
import { walkLambda } from './functions.js';
import { readImportCall } from './imports.js';
import { argumentsOf, BASIC, dottedPath, INTEGER, lastNameOf, STRING, stringValue } from './syntax.js';

const OPERATOR_METHODS: Readonly<Record<string, string>> = {
  '+': '__add__',
  '-': '__sub__',
  '*': '__mul__',
  '/': '__truediv__',
  '//': '__floordiv__',
  '%': '__mod__',
  '**': '__pow__',
  '@': '__matmul__',
  '|': '__or__',
  '&': '__and__',
  '^': '__xor__',
  '<<': '__lshift__',
  '>>': '__rshift__',
};
const TRUE = literal('True', BASIC);
const FALSE = literal('False', BASIC);
// A longer tuple is a table, and is not taken apart by position.
const MAX_TUPLE_LENGTH = 12;

/** When the expression ends in a name, that name is a site of `kind`. `context` is the type that its place expects. */
export function walkExpression(
  cx: Context,
  node: SyntaxNode | undefined,
  kind: SiteKind = 'read',
  context?: Expression,
): Expression {
  if (!node) return UNKNOWN;
  const [first, second, third] = node.children;
  switch (node.type) {
    case 'identifier':
    case 'attribute':
      return withFlow(cx, node, walkName(cx, node, kind));
    case 'call':
      return walkCall(cx, node);
    case 'string':
    case 'concatenated_string': {
      const value = stringValue(cx, node);
      if (value === undefined) walkParts(cx, node);
      return value === undefined ? STRING : literal(value, STRING);
    }
    case 'integer':
      return node.end - node.start === 1 ? literal(cx.textOf(node), INTEGER) : INTEGER;
    case 'true':
      return TRUE;
    case 'false':
      return FALSE;
    case 'none':
      return NOTHING;
    case 'ellipsis':
      return UNKNOWN;
    case 'parenthesized_expression':
      return walkExpression(cx, first, kind, context);
    case 'keyword_argument':
      return first ? named('keyword', cx.textOf(first), walkExpression(cx, second, 'read', context)) : UNKNOWN;
    case 'list_splat':
      // The grammar reads `*make(x)` as a call of `*make`.
      return node.field === '' ? operation('spread', walkExpression(cx, first)) : walkExpression(cx, first, kind);
    case 'dictionary_splat':
      return named('keyword', '**', walkExpression(cx, first));
    case 'subscript':
      return walkSubscript(cx, node);
    case 'slice':
      walkParts(cx, node);
      return builtin('slice');
    case 'list':
    case 'set':
      return builtin(node.type, elementsOf(walkParts(cx, node)));
    case 'tuple':
    case 'expression_list': {
      const parts = walkParts(cx, node);
      return parts.length > MAX_TUPLE_LENGTH
        ? builtin('tuple', elementsOf(parts))
        : operation('tuple', undefined, parts);
    }
    case 'dictionary':
      return walkDictionary(cx, node);
    case 'list_comprehension':
    case 'set_comprehension':
    case 'dictionary_comprehension':
    case 'generator_expression':
      return walkComprehension(cx, node);
    case 'binary_operator':
      return walkOperators(cx, node);
    case 'unary_operator': {
      const operand = walkExpression(cx, second);
      if (operand.op === 'literal') return literal(cx.textOf(node), INTEGER);
      return operation('call', member(operand, first?.type === '~' ? '__invert__' : '__neg__'));
    }
    case 'boolean_operator':
      return walkCondition(cx, node).value;
    case 'conditional_expression':
      return walkConditional(cx, second, first, third);
    case 'named_expression': {
      const value = walkExpression(cx, second);
      if (first)
        assignTo(cx, first, value, { statement: node, scope: cx.scope.nearest('function', 'class', 'module') });
      return value;
    }
    case 'await':
      return operation('await', walkExpression(cx, first));
    case 'yield': {
      const value = first ? walkExpression(cx, first) : NOTHING;
      const delegates = /^yield\s+from\b/.test(cx.text.slice(node.start, first?.start));
      cx.frame?.yielded.push(delegates ? operation('iterate', value) : value);
      return UNKNOWN;
    }
    case 'lambda':
      return walkLambda(cx, node, context);
    default:
      walkParts(cx, node);
      return BASIC;
  }
}

function walkParts(cx: Context, node: SyntaxNode): Expression[] {
  return node.children.map((part) => {
    const value = walkExpression(cx, part);
    return cx.text[part.start] === '*' && value.op !== 'spread' && part.children.length > 0
      ? operation('spread', value)
      : value;
  });
}

/** A name or attribute, without what control flow knows about it. */
export function walkName(cx: Context, node: SyntaxNode, kind: SiteKind): Expression {
  const [object, attribute] = node.children;
  const nameNode = attribute ?? node;
  const name = cx.textOf(nameNode);
  const receiver = attribute && walkExpression(cx, object);
  if (receiver && name === '__class__') return operation('classOf', receiver);
  const expression = receiver ? member(receiver, name) : cx.reference(name);
  cx.facts.addSite(kind, expression, name, nameNode.start);
  return expression;
}

function withFlow(cx: Context, node: SyntaxNode, plain: Expression): Expression {
  const path = cx.flow.mayKnow(plain.name || lastNameOf(cx, node)) ? dottedPath(cx, node) : undefined;
  return (path && cx.flow.valueOf(cx.flowKey(path))) ?? plain;
}

function walkCall(cx: Context, node: SyntaxNode): Expression {
  const [calleeNode] = node.children;
  const nodes = argumentsOf(node);
  const name = calleeNode?.type === 'identifier' || calleeNode?.type === 'attribute' ? lastNameOf(cx, calleeNode) : '';
  const call = operation('call', walkExpression(cx, calleeNode, 'call'));
  if (name === 'cast' && nodes.length === 2 && /^(?:(?:typing|t)\.)?cast\b/.test(cx.textOf(node))) {
    const type = walkAnnotation(cx, nodes[0]);
    const value = walkExpression(cx, nodes[1]);
    return type === UNKNOWN ? value : typed(type);
  }
  call.args = nodes.map((argument, position) => {
    const isLambda = (argument.type === 'keyword_argument' ? argument.children[1] : argument)?.type === 'lambda';
    const value = walkExpression(cx, argument, 'read', isLambda ? numbered('argument', call, position) : undefined);
    // A keyword that names a field of the value being made sets that field.
    if (value.op === 'keyword' && argument.type === 'keyword_argument' && /^[A-Z]|^_?replace$/.test(name)) {
      const field = member(call, value.name);
      cx.facts.addSite('initialize', field, value.name, argument.start);
      if (value.of) cx.facts.addFlow(value.of, () => field, argument.end - 1);
    }
    return value;
  });
  cx.facts.addArgumentFlows(call, (position) => nodes[position]?.start ?? node.start);
  if (name === 'import_module' || name === '__import__') readImportCall(cx, name, nodes);
  if (name === 'append' || name === 'add') addToCollection(cx, calleeNode?.children[0], call.args);
  const [first = UNKNOWN, second, third] = call.args;
  if (calleeNode?.type !== 'identifier' || cx.scope.find(name)) return call;
  if (name === 'super' && cx.method) {
    const after = about('super', cx.method.owner.declaration, cx.method.isStatic ? 1 : 0);
    after.args = call.args.slice(0, 1);
    return after;
  }
  if (name === 'type' && nodes.length === 1) return operation('classOf', first);
  if (name === 'getattr' && second?.op === 'literal') {
    const attribute = member(first, second.name);
    cx.facts.addSite('read', attribute, second.name, (nodes[1]?.start ?? 0) + 1);
    return union([attribute, third ?? NOTHING]);
  }
  return call;
}

/** A string key may be one that a `TypedDict` declares. */
function walkSubscript(cx: Context, node: SyntaxNode): Expression {
  const [container = UNKNOWN, ...keys] = walkParts(cx, node);
  const subscript = operation('index', container, keys);
  const [key] = keys;
  if (key?.op === 'literal' && key.of === STRING) {
    subscript.name = `[${key.name}]`;
    cx.facts.addSite('readIfDeclared', member(container, subscript.name), key.name, (node.children[1]?.start ?? 0) + 1);
  }
  return subscript;
}

function walkDictionary(cx: Context, node: SyntaxNode): Expression {
  const [keys, values]: [Expression[], Expression[]] = [[], []];
  for (const entry of node.children) {
    const [key = UNKNOWN, value = UNKNOWN] = walkParts(cx, entry);
    keys.push(entry.type === 'pair' ? key : operation('iterate', key));
    values.push(entry.type === 'pair' ? value : operation('index', key, [STRING]));
  }
  return builtin('dict', elementsOf(keys), elementsOf(values));
}

const COMPREHENSION_TYPES: Readonly<Record<string, string>> = {
  list_comprehension: 'list',
  set_comprehension: 'set',
  dictionary_comprehension: 'dict',
  generator_expression: 'Generator',
};

function walkComprehension(cx: Context, node: SyntaxNode): Expression {
  const { flow } = cx;
  const [outer, before] = [cx.scope, flow.state];
  const scope = new Scope('block', cx.closureScope);
  for (const clause of node.children) {
    if (clause.type === 'if_clause') flow.state = walkCondition(cx, clause.children[0]).whenTrue;
    if (clause.type !== 'for_in_clause') continue;
    // The first collection is evaluated outside the comprehension's own scope.
    const [collection] = fieldsOf(clause, 'right').map((part) => walkExpression(cx, part));
    cx.scope = scope;
    const element = operation(cx.text.startsWith('async', clause.start) ? 'iterateAsync' : 'iterate', collection);
    const target = fieldOf(clause, 'left');
    if (target) assignTo(cx, target, element, { statement: clause });
  }
  const body = fieldOf(node, 'body');
  const elements = body?.type === 'pair' ? walkParts(cx, body) : [walkExpression(cx, body)];
  [cx.scope, flow.state] = [outer, before];
  return builtin(COMPREHENSION_TYPES[node.type] ?? 'list', ...elements);
}

/** An operator calls a method of its left operand. Long sums nest deeper than the stack. */
function walkOperators(cx: Context, node: SyntaxNode): Expression {
  const steps: SyntaxNode[] = [];
  let left: SyntaxNode | undefined = node;
  for (; left?.type === 'binary_operator'; left = left.children[0]) steps.push(left);
  let result = walkExpression(cx, left);
  for (const { children } of steps.reverse())
    result = applyOperator(result, children[1]?.type ?? '', walkExpression(cx, children[2]));
  return result;
}

export function applyOperator(left: Expression, operator: string, right: Expression): Expression {
  const general = left.op === 'literal' ? left.of : left;
  if (general === STRING || general === INTEGER || general === BASIC) return general;
  return operation('call', member(left, OPERATOR_METHODS[operator] ?? ''), [right]);
}

function walkConditional(
  cx: Context,
  test: SyntaxNode | undefined,
  ...options: (SyntaxNode | undefined)[]
): Expression {
  const { whenTrue, whenFalse } = walkCondition(cx, test);
  const values: Expression[] = [];
  const ends = [whenTrue, whenFalse].map((state, index) =>
    cx.flow.from(state, () => values.push(walkExpression(cx, options[index]))),
  );
  cx.flow.state = cx.flow.join(ends);
  return union(values);
}
