/** Walks an expression for its sites, and reduces it to what decides its type. */
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import { builtin, member, NOTHING, operation, specialized, typed, UNKNOWN } from '../../common/build.js';
import { either } from '../../common/namespaces.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { AS_ENUM, INDEXER } from '../names.js';
import { walkArguments, walkCall, walkLambda } from './calls.js';
import type { Context } from './context.js';
import {
  walkAnonymousObject,
  walkCollection,
  walkInitializer,
  walkMemberInitializer,
  walkNew,
  walkNewArray,
  walkTargetTypedNew,
  walkTuple,
} from './creations.js';
import { awaited } from './implicit-calls.js';
import { isPattern, walkPattern, walkTargets } from './patterns.js';
import { walkQuery } from './queries.js';
import { keywordType, walkSimpleName, walkType } from './types.js';

/** The type that a place wants. It is made only for the few expressions that need it. */
export type Expected = (() => Expression) | undefined;

const [BOOLEAN, INT, STRING] = [keywordType('bool'), keywordType('int'), keywordType('string')];
const NUMBER_SUFFIXES: Readonly<Record<string, string>> = {
  l: 'long',
  u: 'uint',
  ul: 'ulong',
  lu: 'ulong',
  f: 'float',
  m: 'decimal',
};
const COMPARISONS = new Set(['==', '!=', '<', '<=', '>', '>=', '&&', '||']);
const SHIFTS = new Set(['<<', '>>', '>>>']);
const POSTFIX = /^(?:invocation|member_access|conditional_access|element_access|postfix_unary)_expression$/;
// The first few operands or branches show the type of them all.
const MAX_OPERANDS = 8;

/** When the expression ends in a name, that name is a site of `kind`. */
export function walkExpression(
  cx: Context,
  node: SyntaxNode | undefined,
  kind: SiteKind = 'read',
  expected?: Expected,
): Expression {
  if (!node) return UNKNOWN;
  const [first] = node.children;
  switch (node.type) {
    case 'identifier':
    case 'generic_name':
      return walkName(cx, node, kind);
    case 'this':
    case 'base':
      return cx.receiver(node.type === 'this' ? 'self' : 'super') ?? UNKNOWN;
    case 'parenthesized_expression':
    case 'checked_expression':
    case 'ref_expression':
      return walkExpression(cx, first, kind, expected);
    case 'assignment_expression':
      return walkAssignment(cx, node);
    case 'prefix_unary_expression':
      return walkPrefix(cx, node);
    case 'binary_expression':
      return walkBinary(cx, node, expected);
    case 'conditional_expression':
      return walkConditional(cx, node, expected);
    case 'switch_expression':
      return walkSwitch(cx, node, expected);
    case 'await_expression':
      return awaited(walkExpression(cx, node.children.at(-1)));
    case 'cast_expression': {
      const type = typed(walkType(cx, fieldOf(node, 'type')));
      walkExpression(cx, fieldOf(node, 'value'), 'read', () => type);
      return type;
    }
    case 'as_expression':
    case 'is_expression': {
      walkExpression(cx, first);
      const type = walkType(cx, fieldOf(node, 'right'));
      return node.type === 'is_expression' ? BOOLEAN : typed(type);
    }
    case 'is_pattern_expression':
      walkPattern(cx, fieldOf(node, 'pattern') ?? { ...node, children: [] }, walkExpression(cx, first));
      return BOOLEAN;
    case 'lambda_expression':
    case 'anonymous_method_expression':
      return walkLambda(cx, node, expected);
    case 'query_expression':
      return cx.inScope(() => walkQuery(cx, node));
    default:
      return POSTFIX.test(node.type) ? walkChain(cx, node, kind) : walkValue(cx, node, expected);
  }
}

/** Literals, and whatever else makes a value. */
function walkValue(cx: Context, node: SyntaxNode, expected: Expected): Expression {
  switch (node.type) {
    case 'object_creation_expression':
      return walkNew(cx, node);
    case 'implicit_object_creation_expression':
      return walkTargetTypedNew(cx, node, expected);
    case 'anonymous_object_creation_expression':
      return walkAnonymousObject(cx, node);
    case 'array_creation_expression':
    case 'implicit_array_creation_expression':
    case 'stackalloc_expression':
      return walkNewArray(cx, node);
    case 'collection_expression':
      return walkCollection(cx, node, expected);
    case 'initializer_expression':
      walkInitializer(cx, node, expected?.() ?? UNKNOWN);
      return UNKNOWN;
    case 'tuple_expression':
      return walkTuple(cx, node);
    case 'with_expression': {
      const original = walkExpression(cx, node.children[0]);
      for (const { children } of node.children.slice(1))
        if (children[0]) walkMemberInitializer(cx, children[0], children[1], original);
      return original;
    }
    case 'default_expression':
      return typed(walkType(cx, fieldOf(node, 'type')));
    case 'typeof_expression':
    case 'sizeof_expression':
      walkType(cx, fieldOf(node, 'type'));
      return node.type === 'sizeof_expression' ? INT : builtin('Type');
    case 'declaration_expression':
      walkTargets(cx, node, UNKNOWN);
      return UNKNOWN;
    case 'predefined_type':
    case 'qualified_name':
    case 'alias_qualified_name':
      return node.type === 'predefined_type' ? operation('classOf', walkType(cx, node)) : walkType(cx, node);
    case 'null_literal':
      return NOTHING;
    case 'boolean_literal':
      return BOOLEAN;
    case 'character_literal':
      return keywordType('char');
    case 'integer_literal':
    case 'real_literal': {
      const isReal = node.type === 'real_literal';
      const suffix = (isReal ? /[fm]$/ : /[ul]+$/).exec(cx.textOf(node).toLowerCase())?.[0] ?? '';
      return keywordType(NUMBER_SUFFIXES[suffix] ?? (isReal ? 'double' : 'int'));
    }
    default:
      for (const child of node.children) walkExpression(cx, child);
      if (node.type === 'range_expression') return builtin('Range');
      return node.type.includes('string') ? STRING : UNKNOWN;
  }
}

function walkName(cx: Context, node: SyntaxNode, kind: SiteKind): Expression {
  const { written, name, at, typeArguments } = walkSimpleName(cx, node);
  const local = cx.local(name);
  if (!local && name === '_') return UNKNOWN;
  const expression = local ?? cx.reference(name);
  if (!local || local.declaration?.symbolKey || local.declaration?.kind === 'function')
    cx.facts.addSite(kind, expression, written, at);
  return specialized(expression, typeArguments);
}

/** The name after the dot of `a.b` or `a?.b`. */
export function memberNameIn(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === 'member_access_expression') return fieldOf(node, 'name');
  const binding = node.type === 'conditional_access_expression' ? node.children.at(-1) : undefined;
  return binding && fieldOf(binding, 'name');
}

/** Member accesses, calls and subscripts. A fluent chain nests as deep as it is long, so it is walked in a loop. */
function walkChain(cx: Context, last: SyntaxNode, kind: SiteKind): Expression {
  const steps: SyntaxNode[] = [];
  let start: SyntaxNode | undefined = last;
  while (start && POSTFIX.test(start.type)) {
    steps.push(start);
    const inner: SyntaxNode | undefined = start.children[0];
    if (start.type !== 'invocation_expression' || !inner) start = inner;
    else if (inner.type === 'identifier' || inner.type === 'generic_name') start = undefined;
    else start = memberNameIn(inner) ? inner.children[0] : inner;
  }
  const kindBefore = (step: SyntaxNode | undefined): SiteKind =>
    !step ? kind : step.type === 'postfix_unary_expression' && cx.text[step.end - 1] !== '!' ? 'write' : 'read';
  let value = start && (walkNamesake(cx, start, steps.at(-1)) ?? walkExpression(cx, start, kindBefore(steps.at(-1))));
  for (let step = steps.pop(); step; step = steps.pop()) {
    if (step.type === 'invocation_expression') value = walkCall(cx, step, value);
    else if (step.type !== 'postfix_unary_expression')
      value = walkAccess(cx, step, value ?? UNKNOWN, kindBefore(steps.at(-1)));
  }
  return value ?? UNKNOWN;
}

/** Beside a property `Color Color`, `Color.Red` names the enum and `Color.ToString()` the property. */
function walkNamesake(cx: Context, node: SyntaxNode, step: SyntaxNode | undefined): Expression | undefined {
  const name = node.type === 'identifier' && step?.type === 'member_access_expression' ? cx.textOf(node) : '';
  if (!step || !cx.frame.namesakes.has(name) || /\.(?:Has)?Value$/.test(cx.textOf(step))) return undefined;
  const meant = either(member(cx.typeReference(name), AS_ENUM), cx.local(name) ?? cx.reference(name));
  cx.facts.addSite('read', meant, name, node.start);
  return meant;
}

function walkAccess(cx: Context, node: SyntaxNode, receiver: Expression, kind: SiteKind): Expression {
  const nameNode = memberNameIn(node);
  if (!nameNode) return walkSubscript(cx, node.children.at(-1) ?? node, receiver, kind);
  const { written, name, at, typeArguments } = walkSimpleName(cx, nameNode);
  const expression = member(receiver, name);
  cx.facts.addSite(kind, expression, written, at);
  return specialized(expression, typeArguments);
}

export function walkSubscript(cx: Context, list: SyntaxNode, receiver: Expression, kind: SiteKind): Expression {
  // Most subscripts are of arrays and lists, so one that cannot be followed is no gap.
  cx.facts.addSite(kind === 'write' ? 'initialize' : 'readIfDeclared', member(receiver, INDEXER), INDEXER, list.start);
  const call = operation('call', member(receiver, INDEXER));
  walkArguments(cx, list, call);
  return call;
}

function walkAssignment(cx: Context, node: SyntaxNode): Expression {
  const [left, right] = [fieldOf(node, 'left'), fieldOf(node, 'right')];
  if (left?.type === 'tuple_expression') {
    const value = walkExpression(cx, right);
    walkTargets(cx, left, value);
    return value;
  }
  const target = walkExpression(cx, left, 'write');
  walkExpression(cx, right, 'read', () => target);
  return target;
}

function walkPrefix(cx: Context, node: SyntaxNode): Expression {
  const operator = cx.text.slice(node.start, node.children[0]?.start).trim();
  const operand = walkExpression(cx, node.children[0], operator === '++' || operator === '--' ? 'write' : 'read');
  return operator === '!' ? BOOLEAN : operand;
}

export function firstKnown(values: readonly Expression[]): Expression {
  const telling = [...new Set(values)].filter(({ op }) => op !== 'nothing' && op !== 'unknown').slice(0, MAX_OPERANDS);
  if (telling.length <= 1) return telling[0] ?? UNKNOWN;
  const independent = telling.filter(({ context }) => !context);
  return operation('firstKnown', undefined, independent);
}

function walkConditional(cx: Context, first: SyntaxNode, expected: Expected): Expression {
  const branches: Expression[] = [];
  let node: SyntaxNode | undefined = first;
  for (; node?.type === 'conditional_expression'; node = fieldOf(node, 'alternative')) {
    walkExpression(cx, fieldOf(node, 'condition'));
    branches.push(walkExpression(cx, fieldOf(node, 'consequence'), 'read', expected));
  }
  return firstKnown([...branches, walkExpression(cx, node, 'read', expected)]);
}

function walkSwitch(cx: Context, node: SyntaxNode, expected: Expected): Expression {
  const subject = walkExpression(cx, node.children[0]);
  const walkArm = ({ children }: SyntaxNode): Expression => {
    for (const each of children.slice(0, -1)) {
      if (isPattern(each)) walkPattern(cx, each, subject);
      else walkExpression(cx, each);
    }
    return walkExpression(cx, children.at(-1), 'read', expected);
  };
  return firstKnown(node.children.slice(1).map((arm) => cx.inScope(() => walkArm(arm))));
}

function arithmetic(operands: readonly Expression[]): Expression {
  const [first = UNKNOWN] = operands;
  if (operands.includes(STRING)) return STRING;
  const isPlain = operands.length === 1 || (first === INT && operands.every((each) => each === INT));
  return isPlain ? first : operation('arithmetic', undefined, operands.slice(0, MAX_OPERANDS));
}

/** Long sums nest deeper than the stack. */
function walkBinary(cx: Context, node: SyntaxNode, expected: Expected): Expression {
  const rights: [operator: string, operand: SyntaxNode | undefined][] = [];
  let left: SyntaxNode | undefined = node;
  for (; left?.type === 'binary_expression'; left = left.children[0])
    rights.push([left.children[1]?.type ?? '', left.children[2]]);
  let operands = [walkExpression(cx, left)];
  for (const [operator, operand] of rights.reverse()) {
    if (operator === '??') {
      const first = arithmetic(operands);
      const fallback = walkExpression(cx, operand, 'read', expected ?? (() => first));
      // A number that stands in for null makes the result a plain number.
      operands = [fallback.op === 'builtin' && fallback.args.length === 0 ? fallback : firstKnown([first, fallback])];
      continue;
    }
    const value = walkExpression(cx, operand);
    if (COMPARISONS.has(operator)) operands = [BOOLEAN];
    else if (!SHIFTS.has(operator)) operands.push(value);
  }
  return arithmetic(operands);
}
