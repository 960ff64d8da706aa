/** Small questions about Ruby's syntax trees. */
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import type { Context } from './context.js';

/** A name, and the offset at which it is written. */
export interface Name {
  readonly text: string;
  readonly at: number;
}

export function nameOf(cx: Context, node: SyntaxNode): Name {
  return { text: cx.textOf(node), at: node.start };
}

/** The text of a symbol, or of a string without interpolation. */
export function literalIn(cx: Context, node: SyntaxNode | undefined): Name | undefined {
  if (node?.type === 'hash_key_symbol' || node?.type === 'bare_symbol') return nameOf(cx, node);
  if (node?.type === 'simple_symbol') return { text: cx.textOf(node).slice(1), at: node.start + 1 };
  const [content, ...more] = node?.type === 'string' || node?.type === 'delimited_symbol' ? node.children : [];
  return content?.type === 'string_content' && more.length === 0 ? nameOf(cx, content) : undefined;
}

/** As `literalIn`, also for each element of a list. */
export function literalsIn(cx: Context, nodes: readonly (SyntaxNode | undefined)[]): Name[] {
  return nodes
    .flatMap((node) => (node?.type.endsWith('array') ? node.children : node))
    .flatMap((node) => literalIn(cx, node) ?? []);
}

export function argumentsOf(call: SyntaxNode): readonly SyntaxNode[] {
  return fieldOf(call, 'arguments')?.children ?? [];
}

export function optionOf(cx: Context, call: SyntaxNode, name: string): SyntaxNode | undefined {
  const pair = argumentsOf(call).find(
    ({ type, children }) => type === 'pair' && literalIn(cx, children[0])?.text === name,
  );
  return pair && fieldOf(pair, 'value');
}

/** The method that a call names, or the text of a bare name. */
export function calledName(cx: Context, node: SyntaxNode): string {
  const method = node.type === 'identifier' ? node : node.type === 'call' ? fieldOf(node, 'method') : undefined;
  return method ? cx.textOf(method) : '';
}

export function isConstant(node: SyntaxNode | undefined): boolean {
  return node?.type === 'constant' || node?.type === 'scope_resolution';
}
