/** What a declaration's place, specifiers and comment say about its symbol. */
import { Trait, type SymbolKind, type Visibility } from '../../../facts/symbol.js';
import { addExport, type Draft } from '../../common/build.js';
import type { Documentation, SymbolDraft } from '../../common/facts-builder.js';
import { summaryOf } from '../../common/prose.js';
import type { SyntaxNode } from '../../common/syntax-node.js';
import type { Context, Holder } from './context.js';

export interface Described {
  readonly kind: SymbolKind;
  readonly name: string;
  readonly at: number;
  readonly start: number;
  readonly end: number;
  readonly signature: string;
  readonly visibility: Visibility;
  readonly traits?: number;
  readonly holder?: SymbolDraft | string | undefined;
}

export function hasSpecifier(cx: Context, node: SyntaxNode, keyword: string): boolean {
  return node.children.some(
    (child) => /^(?:storage_class_specifier|type_qualifier|virtual)$/.test(child.type) && cx.textOf(child) === keyword,
  );
}

export function visibilityOf(cx: Context, holder: Holder | undefined, isStatic = false): Visibility {
  return holder?.access ?? (cx.function ? 'local' : isStatic || cx.frame.isInternal ? 'internal' : 'public');
}

/** With the `template` before it, and the macros on its line that the grammar did not get. */
export function startOf(cx: Context, node: SyntaxNode): number {
  const start = cx.template?.start ?? node.start;
  const first = cx.tokenAt(start);
  let at = first;
  while (!cx.tokens[at]?.startsLine && cx.tokens[at - 1]?.shown === '' && cx.tokens[at - 1]?.text !== ';') at--;
  return at === first ? start : (cx.tokens[at]?.start ?? start);
}

function withoutMarkup(prose: string): string {
  return prose
    .replace(/^[ \t]*(?:\*+|<|[-=]{4,}.*)[ \t]?/gm, '')
    .replace(/[@\\](?:brief|[acp]|ref)\s+/g, '')
    .replace(/^\s*\\(?=\w)/gm, '@');
}

function documentationOf(cx: Context, { start, end }: Described): Documentation | undefined {
  const beside = cx.comments.after(/[,;]/.test(cx.text.charAt(end)) ? end + 1 : end);
  if (beside === undefined || beside.startsWith('//@') || cx.text.charAt(end - 1) === '}')
    return cx.documentationAbove(start, withoutMarkup);
  return { summary: summaryOf(withoutMarkup(beside.replace(/^\/[/*]+!?|\*+\/$/g, ''))) };
}

/** What a macro's body declares belongs to each place that uses the macro, and gets no symbol here. */
export function addSymbol(cx: Context, declaration: Draft, described: Described): SymbolDraft | undefined {
  if (cx.isInMacro) return undefined;
  const { start, end, at, kind, visibility } = described;
  const isDeprecated = kind !== 'macro' && /\bdeprecated\b|DEPRECATED/.test(cx.text.slice(start, at));
  const traits = (described.traits ?? 0) | (isDeprecated ? Trait.Deprecated : 0);
  const isTopLevel = cx.facts.owner === cx.facts.moduleSymbol && described.holder === undefined;
  const symbol = cx.facts.addSymbol(
    { ...described, traits, documentation: documentationOf(cx, described) },
    declaration,
  );
  if (isTopLevel && visibility === 'public') addExport(cx.facts.module, declaration);
  cx.untaken.set(declaration, cx.tokens[cx.tokenAt(at)]?.untaken ?? 0);
  cx.spans.push({ start, end, symbol, frame: cx.frame });
  return symbol;
}
