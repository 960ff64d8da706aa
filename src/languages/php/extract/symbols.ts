/** What a declaration's modifiers, attributes and comment say about its symbol. */
import { Flag } from '../../../facts/declaration.js';
import { Trait, type SymbolKind } from '../../../facts/symbol.js';
import { addExport, type Draft } from '../../common/build.js';
import type { SymbolDraft } from '../../common/facts-builder.js';
import { publish } from '../../common/namespaces.js';
import { oneLine, SIGNATURE_SOURCE_LIMIT } from '../../common/prose.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { lastNameIn } from './syntax.js';
import { walkClassName } from './types.js';

export function attributesOf(node: SyntaxNode): SyntaxNode[] {
  return fieldOf(node, 'attributes')?.children.flatMap(({ children }) => children) ?? [];
}

export function attributeName(cx: Context, attribute: SyntaxNode): string {
  return cx.textOf(lastNameIn(attribute.children[0] ?? attribute));
}

export function walkAttributes(cx: Context, node: SyntaxNode): void {
  for (const { children } of attributesOf(node)) {
    const [name, args] = children;
    if (name) walkClassName(cx, cx.textOf(name), name.start, 'type');
    walkExpression(cx, args);
  }
}

/** The head of a declaration up to `end`, without attributes and default values. */
export function headOf(cx: Context, node: SyntaxNode, end: number): string {
  let [head, from] = ['', node.start];
  for (const part of [node, ...(fieldOf(node, 'parameters')?.children ?? [])]) {
    for (const { field, start, end: after } of part.children) {
      if ((field !== 'attributes' && field !== 'default_value') || after > end) continue;
      head += cx.text.slice(from, start) + (field === 'attributes' ? '' : '…');
      from = field === 'attributes' ? after + cx.text.slice(after, end).search(/\S|$/) : after;
    }
  }
  const whole = (head + cx.text.slice(from, end)).slice(0, SIGNATURE_SOURCE_LIMIT);
  return oneLine(whole, /\/\*[\s\S]*?\*\/|(?:\/\/|#).*/g).replace(/\s*;$/, '');
}

interface Described {
  readonly kind: SymbolKind;
  readonly name: SyntaxNode;
  readonly signature: string;
  readonly traits?: number;
  readonly holder?: SymbolDraft | undefined;
}

export function addSymbol(cx: Context, node: SyntaxNode, declaration: Draft, described: Described): SymbolDraft {
  const names = attributesOf(node).map((attribute) => attributeName(cx, attribute));
  const modifier = childOfType(node, 'visibility_modifier');
  const stated = modifier && cx.textOf(modifier).toLowerCase();
  if (stated === 'private') declaration.flags |= cx.class?.isTrait ? 0 : Flag.Private;
  const traits =
    (described.traits ?? 0) |
    (childOfType(node, 'static_modifier') ? Trait.Static : 0) |
    (childOfType(node, 'abstract_modifier') ? Trait.Abstract : 0) |
    (names.includes('Deprecated') ? Trait.Deprecated : 0);
  return cx.facts.addSymbol(
    {
      ...described,
      name: cx.textOf(described.name),
      visibility: stated === 'private' || stated === 'protected' ? stated : 'public',
      at: described.name.start,
      start: node.start,
      end: node.end,
      documentation: cx.documentationAbove(node.start, (prose) => prose.replace(/\{@\w+\s*([^{}]*)\}/g, '$1')),
      traits,
      decorators: names.map((name) => `#[${name}]`),
    },
    declaration,
  );
}

/** A class, function or constant belongs to the namespace, wherever it is written. */
export function addToNamespace(cx: Context, declaration: Draft, namespace = cx.namespace): void {
  addExport(cx.facts.module, declaration);
  publish(cx.facts, namespace, declaration);
}
