/** Walks an expression for its sites, and reduces it to what decides its type. */
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import { builtin, declared, elementsOf, member, NOTHING, operation, UNKNOWN } from '../../common/build.js';
import { qualified } from '../../common/namespaces.js';
import { fieldOf, operatorOf, type SyntaxNode } from '../../common/syntax-node.js';
import { methodName, ROOT_NAMESPACE } from '../names.js';
import { walkCallOn, walkOwnCall, walkSuper } from './calls.js';
import { FOREIGN, isFactory, walkAnonymousClass, walkClass, walkSingletonClass } from './classes.js';
import { logicOf, valueOfCondition, walkPattern } from './conditions.js';
import type { Context } from './context.js';
import { walkBody, walkCase, walkIf, walkLoop, walkRescueModifier, walkSequence } from './control.js';
import { walkAlias } from './macros.js';
import { addYield, walkBlock, walkMethod } from './methods.js';
import { calledName, isConstant } from './syntax.js';
import { addToCollection, walkAssignment, walkVariable } from './variables.js';

const STRING = builtin('String');
const STRINGS = /^(?:string|chained_string|heredoc_beginning|subshell|character)$/;
const SCALARS = /^(?:integer|float|rational|complex|regex|range|\w+_symbol)$/;
// A longer list holds things of one kind, and a shorter one may be several results.
const MAX_TUPLE_LENGTH = 6;

function isLink(cx: Context, node: SyntaxNode): boolean {
  if (node.type === 'call') return node.children[0]?.field === 'receiver' && !isFactory(cx, node);
  return node.type === 'element_reference' || (node.type === 'binary' && !logicOf(node));
}

export function walkExpression(cx: Context, node: SyntaxNode | undefined): Expression {
  // Long chains nest deeper than the stack.
  const chain: SyntaxNode[] = [];
  let start = node;
  for (; start && isLink(cx, start); start = start.children[0]) chain.push(start);
  if (!start) return UNKNOWN;
  const first = chain.at(-1);
  const isInstantiated = first !== undefined && isConstant(start) && calledName(cx, first) === 'new';
  let value = isInstantiated ? walkConstant(cx, start, 'construct') : walkOperand(cx, start);
  for (const link of chain.reverse())
    value = link.type === 'call' ? walkCallOn(cx, link, value) : walkOperator(cx, link, value);
  return value;
}

/** An operator is a method, but a site only on a class, since most operands are the standard library's. */
function walkOperator(cx: Context, node: SyntaxNode, left: Expression): Expression {
  const [receiver, ...rest] = node.children;
  const operator = node.type === 'binary' ? operatorOf(node) : '[]';
  const args = rest.flatMap((each) => (each.field === 'operator' ? [] : walkExpression(cx, each)));
  if (/^(?:[!=]=|[<>]=?|[!=]~|<=>)$/.test(operator)) return NOTHING;
  if (operator === '<<') addToCollection(cx, receiver, args);
  const method = member(left, methodName(operator));
  const isOnClass = receiver && isConstant(receiver) && /[a-z]\w*$/.test(cx.textOf(receiver));
  if (operator === '[]' && receiver && (isOnClass || receiver.type === 'self'))
    cx.facts.addSite('call', method, operator, receiver.end);
  return operation('call', method, args);
}

/** The last name is a site of `kind`. */
export function walkConstant(cx: Context, node: SyntaxNode, kind: SiteKind, hasAncestors = true): Expression {
  const [scope, name] = [fieldOf(node, 'scope'), fieldOf(node, 'name') ?? node];
  const written = cx.textOf(name);
  const holder =
    scope && (isConstant(scope) ? walkConstant(cx, scope, 'read', hasAncestors) : walkExpression(cx, scope));
  const unscoped = name === node ? cx.constant(written, hasAncestors) : qualified(`${ROOT_NAMESPACE}.${written}`);
  const constant = holder ? member(holder, written) : unscoped;
  cx.facts.addSite(kind, constant, written, name.start);
  return constant;
}

function walkOperand(cx: Context, node: SyntaxNode): Expression {
  const [first] = node.children;
  switch (node.type) {
    case 'identifier':
    case 'instance_variable':
    case 'class_variable':
      return walkVariable(cx, node) ?? walkOwnCall(cx, node);
    case 'constant':
    case 'scope_resolution':
      return walkConstant(cx, node, 'read');
    case 'self':
      return cx.frame.self;
    case 'super':
      return walkSuper(cx, node);
    case 'call':
      if (isFactory(cx, node)) return walkAnonymousClass(cx, node);
      return first?.type === 'super' ? walkSuper(cx, node) : walkOwnCall(cx, node);
    case 'yield':
      return addYield(cx, first?.children.map((each) => walkExpression(cx, each)) ?? []);
    case 'lambda':
      return declared(walkBlock(cx, node, undefined, { self: cx.selfInBlock }));
    case 'assignment':
    case 'operator_assignment':
      return walkAssignment(cx, node);
    case 'binary':
      return valueOfCondition(cx, node);
    case 'array':
    case 'right_assignment_list':
      return walkList(cx, node.children);
    case 'hash':
      return walkHash(cx, node);
    case 'pair':
      return walkPair(cx, node);
    case 'splat_argument':
      return operation('spread', walkExpression(cx, first));
    case 'nil':
    case 'true':
    case 'false':
      return NOTHING;
    default:
      return walkStatement(cx, node);
  }
}

function walkStatement(cx: Context, node: SyntaxNode): Expression {
  const [first] = node.children;
  switch (node.type) {
    case 'class':
    case 'module':
      walkClass(cx, node);
      return NOTHING;
    case 'singleton_class':
      walkSingletonClass(cx, node);
      return UNKNOWN;
    case 'method':
    case 'singleton_method':
      walkMethod(cx, node);
      return NOTHING;
    case 'alias':
      walkAlias(cx, node, node.children);
      return NOTHING;
    case 'begin':
    case 'body_statement':
      return walkBody(cx, node);
    case 'then':
    case 'else':
    case 'block_body':
    case 'parenthesized_statements':
      return walkSequence(cx, node.children);
    case 'if':
    case 'unless':
    case 'if_modifier':
    case 'unless_modifier':
    case 'conditional':
      return walkIf(cx, node);
    case 'case':
    case 'case_match':
      return walkCase(cx, node);
    case 'test_pattern':
    case 'match_pattern':
      walkExpression(cx, first);
      walkPattern(cx, fieldOf(node, 'pattern'));
      return NOTHING;
    case 'rescue_modifier':
      return walkRescueModifier(cx, node);
    case 'while':
    case 'until':
    case 'while_modifier':
    case 'until_modifier':
    case 'for':
      return walkLoop(cx, node);
    case 'return':
    case 'next':
    case 'break':
      return walkJump(cx, node);
    case 'undef':
      return NOTHING;
    default:
      // `defined?(name)` asks about a name that may well be missing.
      if (operatorOf(node) === 'defined?') return NOTHING;
      for (const child of node.children) if (child.field !== 'operator') walkExpression(cx, child);
      if (node.type === 'string_array') return builtin('Array', STRING);
      return STRINGS.test(node.type) ? STRING : SCALARS.test(node.type) ? FOREIGN : UNKNOWN;
  }
}

function walkJump(cx: Context, { type, children }: SyntaxNode): Expression {
  const results = children[0]?.children ?? [];
  const value = results.length > 1 ? walkList(cx, results) : walkBody(cx, results[0]);
  if (type !== 'break') cx.frame[type === 'next' ? 'nexts' : 'returns'].push(value);
  if (type === 'return') cx.flow.state = undefined;
  else cx.flow.exit();
  return NOTHING;
}

function walkList(cx: Context, nodes: readonly SyntaxNode[]): Expression {
  const values = nodes.map((each) => walkExpression(cx, each));
  const isTuple = values.length > 1 && values.length <= MAX_TUPLE_LENGTH;
  return isTuple ? operation('tuple', undefined, values) : builtin('Array', elementsOf(values));
}

/** `name:` without a value stands for `name: name`. */
function walkPair(cx: Context, { children: [key, value] }: SyntaxNode): Expression {
  if (key && !value)
    return walkExpression(cx, { ...key, type: /^[A-Z]/.test(cx.textOf(key)) ? 'constant' : 'identifier' });
  walkExpression(cx, key);
  return walkExpression(cx, value);
}

/** A hash with several keys is mostly a record, where one key's value says nothing about another's. */
function walkHash(cx: Context, { children }: SyntaxNode): Expression {
  for (const entry of children) walkExpression(cx, entry);
  return children.length === 0 ? builtin('Hash', UNKNOWN, UNKNOWN) : builtin('Hash');
}
