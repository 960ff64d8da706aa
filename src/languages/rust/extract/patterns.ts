/** Binds the variables of a pattern to the parts of the value that it takes apart. */
import type { Expression } from '../../../facts/expression.js';
import { builtin, member, numbered, operation, UNKNOWN } from '../../common/build.js';
import { either } from '../../common/namespaces.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { isCapitalized, ITEM, payloadName, SLICE } from '../names.js';
import type { Context } from './context.js';
import { walkValuePath } from './expressions.js';

const STANDARD_VARIANTS = new Set(['Some', 'Ok', 'Err']);

/** A tuple has positions, and a tuple struct has fields that are named by them. */
export function partAt(value: Expression, position: number): Expression {
  if (value.op === 'tuple') return value.args[position] ?? UNKNOWN;
  return operation('firstKnown', undefined, [numbered('item', value, position), member(value, String(position))]);
}

/** `_` is no node, so a part's position is counted from the commas before it. Those after `..` have none. */
function positioned(cx: Context, parts: readonly SyntaxNode[], start: number): [SyntaxNode, number][] {
  let [position, from] = [0, start];
  return parts.map((part) => {
    position +=
      cx.text
        .slice(from, part.start)
        .replace(/\/\/.*|\/\*[^]*?\*\//g, '')
        .split(',').length - 1;
    if (part.type === 'remaining_field_pattern') position = Infinity;
    from = part.end;
    return [part, position];
  });
}

export function bindPattern(cx: Context, node: SyntaxNode | undefined, value: Expression): void {
  if (!node) return;
  switch (node.type) {
    case 'identifier':
      if (!isCapitalized(cx.nameOf(node))) return void cx.declareVariable(cx.nameOf(node), undefined, value);
      return void walkValuePath(cx, node, 'read');
    case 'scoped_identifier':
    case 'generic_pattern':
      return void walkValuePath(cx, node, 'read');
    case 'tuple_pattern': {
      const isGrouping = node.children.length === 1 && /^\(\s*\)$/.test(textAround(cx, node));
      for (const [part, at] of positioned(cx, node.children, node.start))
        bindPattern(cx, part, isGrouping ? value : at === Infinity ? UNKNOWN : partAt(value, at));
      return;
    }
    case 'slice_pattern':
      for (const part of node.children) {
        const element = member(value, ITEM);
        bindPattern(cx, part, cx.textOf(part).endsWith('..') ? builtin(SLICE, element) : element);
      }
      return;
    case 'tuple_struct_pattern':
    case 'struct_pattern':
      return bindFields(cx, node, value);
    case 'or_pattern':
      return bindAlternatives(cx, node, value);
    case 'macro_invocation':
      return;
    default:
      for (const part of node.children) bindPattern(cx, part, value);
  }
}

function textAround(cx: Context, { start, end, children: [only] }: SyntaxNode): string {
  return cx.text.slice(start, only?.start) + cx.text.slice(only?.end, end);
}

/** Generated tables have thousands, which nest deeper than the stack. */
function bindAlternatives(cx: Context, node: SyntaxNode, value: Expression): void {
  const pending = [node];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next.type === 'or_pattern') pending.push(...next.children.toReversed());
    else bindPattern(cx, next, value);
  }
}

function bindFields(cx: Context, node: SyntaxNode, value: Expression): void {
  const [type, ...parts] = node.children;
  if (!type) return;
  const holder = walkValuePath(cx, type, 'read');
  const variant = cx.nameOf(fieldOf(type, 'name') ?? type);
  // The value comes first, since it has the type arguments.
  const fieldNamed = (name: string): Expression => {
    const payload = member(value, payloadName(variant, name));
    if (STANDARD_VARIANTS.has(variant) && type.type === 'identifier' && !cx.at.items.find(variant)) return payload;
    return either(payload, member(value, name), member(holder, name));
  };
  if (node.type === 'tuple_struct_pattern') {
    for (const [part, at] of positioned(cx, parts, type.end))
      bindPattern(cx, part, at === Infinity ? UNKNOWN : fieldNamed(String(at)));
    return;
  }
  for (const part of parts) {
    const [name, inner] = [fieldOf(part, 'name'), fieldOf(part, 'pattern')];
    if (!name) continue;
    cx.facts.addSite('read', member(holder, cx.nameOf(name)), cx.nameOf(name), name.start);
    if (inner) bindPattern(cx, inner, fieldNamed(cx.nameOf(name)));
    else cx.declareVariable(cx.nameOf(name), undefined, fieldNamed(cx.nameOf(name)));
  }
}
