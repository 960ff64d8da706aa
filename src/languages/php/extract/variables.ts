/** Assignments, and what control flow knows about a variable or a path of properties. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { addElement, addValue, declared, named, numbered, operation, UNKNOWN, type Draft } from '../../common/build.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { keyName } from '../names.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { declareProperty } from './members.js';
import { lastNameIn, stringIn } from './syntax.js';

const PATH = /^\$\w+(?:\??->\w+|\[[$'\w]+\])*$/;
const MAX_PATH_LENGTH = 100;

/** The key under which control flow knows `$order->customer` or `$rows[0]`. */
export function keyOf(cx: Context, node: SyntaxNode): string | undefined {
  const text = node.end - node.start <= MAX_PATH_LENGTH ? cx.textOf(node) : '';
  return PATH.test(text) ? text.slice(1).replace(/\??->|(?=\[)/g, '.') : undefined;
}

export function withFlow(cx: Context, node: SyntaxNode, reference: Expression): Expression {
  const key = keyOf(cx, node);
  const isKnown = key !== undefined && cx.flow.mayKnow(key.slice(key.lastIndexOf('.') + 1));
  return (isKnown ? cx.flow.valueOf(key) : undefined) ?? reference;
}

export function presentValueOf(cx: Context, name: string): Expression {
  const known = cx.flow.mayKnow(name) ? cx.flow.valueOf(name) : undefined;
  return known ?? (name === 'this' ? cx.receiver() : declared(cx.variable(name)));
}

export function assignVariable(cx: Context, name: string, value: Expression): void {
  const variable = cx.variable(name);
  if (variable.kind === 'variable') addValue(variable, value);
  cx.flow.assign(name, declared(variable), value);
}

export function subscriptOf(cx: Context, container: Expression, key: SyntaxNode | undefined): Expression {
  const position = key?.type === 'integer' ? cx.textOf(key) : undefined;
  const name = position ?? stringIn(cx, key);
  const value = walkExpression(cx, key);
  const args = [position === undefined ? value : named('literal', position, UNKNOWN)];
  return named('index', name !== undefined && /^[\w-]{1,40}$/.test(name) ? keyName(name) : '', container, args);
}

export function assignTo(cx: Context, target: SyntaxNode | undefined, value: Expression): void {
  if (!target) return;
  const [first] = target.children;
  if (target.type === 'by_ref') assignTo(cx, first, value);
  else if (target.type === 'variable_name') assignVariable(cx, cx.textOf(target).slice(1), value);
  else if (target.type === 'list_literal') destructure(cx, target, value);
  else if (target.type === 'subscript_expression' && first) {
    const container = walkExpression(cx, first, 'write');
    const reference = subscriptOf(cx, container, target.children[1]);
    const holder = first.type === 'variable_name' ? cx.variable(cx.textOf(first).slice(1)) : ownProperty(cx, first);
    if (!holder?.type) addElement(holder?.values.at(-1), [value]);
    const key = keyOf(cx, target);
    if (key !== undefined) cx.flow.assign(key, reference, value);
  } else assignProperty(cx, target, value);
}

function ownPropertyName(cx: Context, node: SyntaxNode): string | undefined {
  return /^(?:\$this->|(?:self|static)::\$)(\w+)$/.exec(cx.textOf(node))?.[1];
}

function ownProperty(cx: Context, node: SyntaxNode): Draft | undefined {
  return cx.class?.properties.get(ownPropertyName(cx, node) ?? '');
}

function assignProperty(cx: Context, target: SyntaxNode, value: Expression): void {
  const name = ownPropertyName(cx, target);
  const frame = cx.class;
  // Where there is an ancestor, it may be the one that declares the property.
  if (frame && name && !frame.properties.has(name) && frame.type.bases.length === 0 && !frame.isTrait) {
    const property = declareProperty(frame, name);
    const { start, end } = lastNameIn(fieldOf(target, 'name') ?? target);
    const holder = cx.facts.symbolOf(frame.type);
    property.flags |= Flag.AssignedOnSelf;
    const signature = property.name;
    cx.facts.addSymbol(
      { name, kind: 'field', visibility: 'public', at: start, start, end, signature, holder },
      property,
    );
  }
  const property = ownProperty(cx, target);
  if (property && !property.type) addValue(property, value);
  const [key, written] = [keyOf(cx, target), walkExpression(cx, target, 'write')];
  const reference = written.op === 'assigned' || written.op === 'narrowed' ? (written.of ?? written) : written;
  // What is assigned to a property ends its narrowing, and its declared type holds again.
  if (key !== undefined) cx.flow.assign(key, reference, operation('firstKnown', undefined, [reference, value]));
}

function destructure(cx: Context, { children, start }: SyntaxNode, value: Expression): void {
  let [position, from] = [0, start];
  for (const [index, part] of children.entries()) {
    // A skipped element leaves only its comma.
    position += cx.text.slice(from, part.start).split(',').length - 1;
    from = part.end;
    if (part.type === '=>' || children[index + 1]?.type === '=>') continue;
    const isKeyed = children[index - 1]?.type === '=>';
    assignTo(cx, part, isKeyed ? subscriptOf(cx, value, children[index - 2]) : numbered('item', value, position));
  }
}
