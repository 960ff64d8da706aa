/** What a declaration's modifiers, annotations and comment say about its symbol. */
import { Flag } from '../../../facts/declaration.js';
import { Trait, type SymbolKind, type Visibility } from '../../../facts/symbol.js';
import { member, type Draft } from '../../common/build.js';
import { NO_CHILDREN } from '../../common/direct-nodes.js';
import type { Documentation, SymbolDraft } from '../../common/facts-builder.js';
import { cut } from '../../common/prose.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { methodName } from '../names.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { walkDottedName } from './types.js';

const TEST_ANNOTATION = /^(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory)$/;
const MAX_DECORATOR_LENGTH = 80;

export function isAnnotation({ type }: SyntaxNode): boolean {
  return type === 'marker_annotation' || type === 'annotation';
}

/** They are a declaration's first child. */
function modifiersOf({ children }: SyntaxNode): readonly SyntaxNode[] {
  const first = children.length > 0 ? children[0] : undefined;
  return first?.type === 'modifiers' ? first.children : NO_CHILDREN;
}

export function hasModifier(node: SyntaxNode, keyword: string): boolean {
  for (const { type } of modifiersOf(node)) if (type === keyword) return true;
  return false;
}

export function annotationsOf(node: SyntaxNode): SyntaxNode[] {
  return modifiersOf(node).filter(isAnnotation);
}

export function annotationNameOf(cx: Context, annotation: SyntaxNode): string {
  const name = fieldOf(annotation, 'name') ?? annotation;
  return cx.textOf(fieldOf(name, 'name') ?? name);
}

export function walkAnnotation(cx: Context, node: SyntaxNode): void {
  const name = fieldOf(node, 'name');
  const type = name && walkDottedName(cx, name);
  for (const argument of fieldOf(node, 'arguments')?.children ?? []) {
    const key = argument.type === 'element_value_pair' ? fieldOf(argument, 'key') : undefined;
    if (key && type) cx.facts.addSite('read', member(type, methodName(cx.textOf(key))), cx.textOf(key), key.start);
    walkExpression(cx, key ? fieldOf(argument, 'value') : argument);
  }
}

export function walkAnnotations(cx: Context, node: SyntaxNode): void {
  for (const each of modifiersOf(node)) if (isAnnotation(each)) walkAnnotation(cx, each);
}

/** Only the first paragraph can give the summary. */
function withoutMarkup(prose: string): string {
  const text = prose.trimStart();
  const end = text.indexOf('\n\n');
  const paragraph = end < 0 ? text : text.slice(0, end);
  const plain = paragraph.includes('{') ? paragraph.replace(/\{@\w+\s*#?([^{}]*)\}/g, '$1') : paragraph;
  if (!plain.includes('<')) return plain;
  return plain.replace(/<p>/gi, '\n\n').replace(/<\/?(?:[abiu]|em|tt|code|strong|cite)(?: [^<>]*)?>/gi, '');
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
  const head = cx.snippet(start, end);
  return head.endsWith(';') ? head.slice(0, -1).trimEnd() : head;
}

interface Described {
  readonly kind: SymbolKind;
  readonly name: SyntaxNode;
  readonly signature: string;
  readonly traits?: number;
}

export function addSymbol(cx: Context, node: SyntaxNode, declaration: Draft, described: Described): SymbolDraft {
  const { kind, name, signature } = described;
  const decorators: string[] = [];
  let traits = described.traits ?? 0;
  let stated: Visibility | undefined;
  for (const modifier of modifiersOf(node)) {
    const { type } = modifier;
    if (type === 'public' || type === 'protected' || type === 'private') stated ??= type;
    else if (type === 'static') traits |= Trait.Static;
    else if (isAnnotation(modifier)) {
      const mark = annotationNameOf(cx, modifier);
      if (mark === 'Deprecated') traits |= Trait.Deprecated;
      else if (kind === 'method' && TEST_ANNOTATION.test(mark)) traits |= Trait.Test;
      decorators.push(cut(cx.snippet(modifier.start, modifier.end), MAX_DECORATOR_LENGTH));
    }
  }
  const isOpenToAll = cx.facts.owner.kind === 'interface' || kind === 'enum_member';
  const visibility: Visibility = cx.isInFunction ? 'local' : (stated ?? (isOpenToAll ? 'public' : 'internal'));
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
