/** What an item's visibility, attributes and doc comment say about its symbol. */
import { Trait, type SymbolKind, type Visibility } from '../../../facts/symbol.js';
import type { Draft } from '../../common/build.js';
import type { SymbolDraft } from '../../common/facts-builder.js';
import { summaryOf } from '../../common/prose.js';
import { childOfType, type SyntaxNode } from '../../common/syntax-node.js';
import { isTestAttribute } from '../names.js';
import { decoratorsOf, isOnlyForTests, type Item } from './attributes.js';
import type { Context } from './context.js';

// A summary is taken from the start, and a crate's documentation can run to pages.
const MAX_INNER_COMMENTS = 20;

function withoutMarkup(prose: string): string {
  return prose.replace(/\[([^[\]]+)\](?:\([^()]*\)|\[[^[\]]*\])|\[(`[^`]+`)\]/g, '$1$2').replace(/^\s*#+ (.*)/, '$1\n');
}

export function innerSummaryOf(cx: Context, comments: readonly SyntaxNode[], root: SyntaxNode): string {
  const end = root.children.find(({ type }) => type !== 'inner_attribute_item')?.start ?? Infinity;
  const lines = comments
    .filter(({ start }) => start < end && cx.text[start + 2] === '!')
    .slice(0, MAX_INNER_COMMENTS)
    .map((comment) => cx.textOf(comment).replace(/^...|\*\/$|\n$/g, ''));
  return summaryOf(withoutMarkup(lines.join('\n')));
}

export function isPublic(node: SyntaxNode): boolean {
  return childOfType(node, 'visibility_modifier') !== undefined;
}

function visibilityOf(cx: Context, node: SyntaxNode, kind: SymbolKind): Visibility {
  const stated = childOfType(node, 'visibility_modifier');
  if (!cx.at.items.module && !cx.at.holder) return 'local';
  if (stated) return stated.children.length === 0 ? 'public' : 'internal';
  return cx.at.holder && kind !== 'extension' ? 'private' : 'internal';
}

export interface Described {
  readonly kind: SymbolKind;
  readonly name: SyntaxNode;
  /** Where the signature ends. */
  readonly headEnd: number;
  readonly traits?: number;
  /** For what is as visible as its holder, whatever it says itself. */
  readonly visibility?: Visibility | undefined;
}

export function addSymbol(cx: Context, item: Item, declaration: Draft, described: Described): SymbolDraft {
  const { node, start, attributes } = item;
  const { kind, name, headEnd } = described;
  const decorators = decoratorsOf(item);
  const isTest = attributes.some(isOnlyForTests) || decorators.some(isTestAttribute);
  return cx.facts.addSymbol(
    {
      name: cx.nameOf(name),
      kind,
      visibility: described.visibility ?? visibilityOf(cx, node, kind),
      at: name.end - cx.nameOf(name).length,
      start,
      end: node.end,
      signature: cx.snippet(node.start, headEnd).replace(/\s*[;,]$/, ''),
      documentation: cx.documentationAbove(start, withoutMarkup) ?? cx.documentationAbove(node.start, withoutMarkup),
      traits:
        (described.traits ?? 0) |
        (isTest ? Trait.Test : 0) |
        (decorators.includes('#[deprecated]') ? Trait.Deprecated : 0),
      decorators,
    },
    declaration,
  );
}
