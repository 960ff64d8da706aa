/** What a declaration's modifiers, annotations and comment say about its symbol. */
import { Flag } from '../../../facts/declaration.js';
import { Trait, type SymbolKind, type Visibility } from '../../../facts/symbol.js';
import type { Draft } from '../../common/build.js';
import type { Documentation, SymbolDraft } from '../../common/facts-builder.js';
import { cut } from '../../common/prose.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { walkDottedName } from './types.js';

const TEST_ANNOTATION = /^(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory)$/;
const MAX_DECORATOR_LENGTH = 80;
const STATED_VISIBILITIES = ['public', 'protected', 'private'] as const;

export function isAnnotation({ type }: SyntaxNode): boolean {
  return type === 'marker_annotation' || type === 'annotation';
}

function modifiersOf(node: SyntaxNode): readonly SyntaxNode[] {
  return childOfType(node, 'modifiers')?.children ?? [];
}

export function hasModifier(node: SyntaxNode, keyword: string): boolean {
  return modifiersOf(node).some(({ type }) => type === keyword);
}

export function annotationNamesOf(cx: Context, node: SyntaxNode): string[] {
  return modifiersOf(node).flatMap((each) => {
    const name = isAnnotation(each) ? fieldOf(each, 'name') : undefined;
    return name ? cx.textOf(fieldOf(name, 'name') ?? name) : [];
  });
}

export function walkAnnotation(cx: Context, node: SyntaxNode): void {
  const name = fieldOf(node, 'name');
  if (name) walkDottedName(cx, name);
  for (const argument of fieldOf(node, 'arguments')?.children ?? [])
    walkExpression(cx, argument.type === 'element_value_pair' ? fieldOf(argument, 'value') : argument);
}

export function walkAnnotations(cx: Context, node: SyntaxNode): void {
  for (const each of modifiersOf(node)) if (isAnnotation(each)) walkAnnotation(cx, each);
}

function withoutMarkup(prose: string): string {
  return prose
    .replace(/\{@\w+\s*#?([^{}]*)\}/g, '$1')
    .replace(/<p>/gi, '\n\n')
    .replace(/<\/?(?:[abiu]|em|tt|code|strong|cite)(?: [^<>]*)?>/gi, '');
}

export function documentationOf(cx: Context, node: SyntaxNode): Documentation | undefined {
  return cx.documentationAbove(node.start, withoutMarkup);
}

/** The head of a declaration up to `end`, without the annotations that lead it. */
export function headOf(cx: Context, node: SyntaxNode, end: number): string {
  let start = node.start;
  for (const each of modifiersOf(node)) {
    if (!isAnnotation(each) || cx.text.slice(start, each.start).trim() !== '') break;
    start = each.end;
  }
  return cx.snippet(start, end).replace(/\s*;$/, '');
}

interface Described {
  readonly kind: SymbolKind;
  readonly name: SyntaxNode;
  readonly signature: string;
  readonly traits?: number;
}

export function addSymbol(cx: Context, node: SyntaxNode, declaration: Draft, described: Described): SymbolDraft {
  const { kind, name, signature } = described;
  const marks = annotationNamesOf(cx, node);
  const decorators = modifiersOf(node)
    .filter(isAnnotation)
    .map((each) => cut(cx.snippet(each.start, each.end), MAX_DECORATOR_LENGTH));
  const stated = STATED_VISIBILITIES.find((each) => hasModifier(node, each));
  const isOpenToAll = cx.facts.owner.kind === 'interface' || kind === 'enum_member';
  const visibility: Visibility = cx.isInFunction ? 'local' : (stated ?? (isOpenToAll ? 'public' : 'internal'));
  const traits =
    (described.traits ?? 0) |
    (hasModifier(node, 'static') ? Trait.Static : 0) |
    (marks.includes('Deprecated') ? Trait.Deprecated : 0) |
    (kind === 'method' && marks.some((each) => TEST_ANNOTATION.test(each)) ? Trait.Test : 0);
  if (stated === 'private') declaration.flags |= Flag.Private;
  const { start, end } = node;
  const documentation = documentationOf(cx, node);
  return cx.facts.addSymbol(
    {
      name: cx.textOf(name),
      kind,
      visibility,
      at: name.start,
      start,
      end,
      signature,
      documentation,
      traits,
      decorators,
    },
    declaration,
  );
}
