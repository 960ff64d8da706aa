/** What a declaration's modifiers, attributes and comment say about its symbol. */
import { Flag } from '../../../facts/declaration.js';
import { Trait, type SymbolKind, type Visibility } from '../../../facts/symbol.js';
import type { Draft } from '../../common/build.js';
import type { SymbolDraft } from '../../common/facts-builder.js';
import { oneLine, SIGNATURE_SOURCE_LIMIT } from '../../common/prose.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { isTestAttribute } from '../names.js';
import { attributeNamesOf } from './attributes.js';
import type { Context } from './context.js';

const STATED_VISIBILITIES = ['public', 'protected', 'internal', 'private'] as const;
const ENTITIES: Readonly<Record<string, string>> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

export function hasModifier(cx: Context, node: SyntaxNode, keyword: string): boolean {
  return node.children.some((each) => each.type === 'modifier' && cx.text.startsWith(keyword, each.start));
}

function withoutMarkup(prose: string): string {
  const summary = /<summary>([^]*?)(?:<\/summary>|$)/.exec(prose)?.[1];
  return (summary ?? (prose.trimStart().startsWith('<') ? '' : prose))
    .replace(/<\w+\s+(?:cref|name|langword|href)\s*=\s*["'](?:\w:)?([^"']*)["']\s*\/>/g, '$1')
    .replace(/<\/?para\s*\/?>/g, '\n\n')
    .replace(/<\/?\w+(?:\s[^<>]*)?\/?>/g, (tag) => (summary === undefined ? tag : ''))
    .replace(/&(lt|gt|amp|quot|apos);/g, (_, name: string) => ENTITIES[name] ?? '');
}

/** The head of a declaration up to `end`, without its attributes and its parameters' default values. */
export function headOf(cx: Context, node: SyntaxNode, end: number): string {
  const start = node.children.findLast(({ type }) => type === 'attribute_list')?.end ?? node.start;
  let [head, copied] = ['', start];
  for (const { children } of (childOfType(node, 'parameter_list') ?? fieldOf(node, 'parameters'))?.children ?? []) {
    const value = children.at(-1);
    if (!value || children.at(-2)?.field !== 'name') continue;
    head += `${cx.text.slice(copied, value.start)}…`;
    copied = value.end;
  }
  const rest = cx.text.slice(copied, Math.min(end, copied + SIGNATURE_SOURCE_LIMIT));
  return oneLine(head + rest, /\/\*[^]*?\*\/|\/\/.*/g).replace(/\s*;$/, '');
}

interface Described {
  readonly kind: SymbolKind;
  readonly name: string;
  readonly at: number;
  readonly signature: string;
  readonly traits?: number;
  /** Where it differs from what the modifiers and the place imply. */
  readonly visibility?: Visibility | undefined;
}

function visibilityOf(cx: Context, node: SyntaxNode): Visibility {
  const stated = STATED_VISIBILITIES.find((each) => hasModifier(cx, node, each));
  const holder = cx.frame.type?.kind;
  if (stated || !holder) return stated ?? 'internal';
  // An explicit implementation is reached by whoever has the interface.
  return holder !== 'class' || childOfType(node, 'explicit_interface_specifier') ? 'public' : 'private';
}

export function addSymbol(cx: Context, node: SyntaxNode, declaration: Draft, described: Described): SymbolDraft {
  const decorators = attributeNamesOf(cx, node);
  const visibility = described.visibility ?? visibilityOf(cx, node);
  const traits =
    (described.traits ?? 0) |
    (hasModifier(cx, node, 'static') || hasModifier(cx, node, 'const') ? Trait.Static : 0) |
    (hasModifier(cx, node, 'async') ? Trait.Async : 0) |
    (hasModifier(cx, node, 'abstract') ? Trait.Abstract : 0) |
    (decorators.includes('Obsolete') ? Trait.Deprecated : 0) |
    (described.kind === 'method' && decorators.some(isTestAttribute) ? Trait.Test : 0);
  if (visibility === 'private' && !cx.isPrelude) declaration.flags |= Flag.Private;
  const { start, end } = node;
  const documentation = cx.documentationAbove(start, withoutMarkup);
  return cx.facts.addSymbol({ ...described, visibility, start, end, documentation, traits, decorators }, declaration);
}
