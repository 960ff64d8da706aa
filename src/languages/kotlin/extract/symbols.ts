/** What a declaration's modifiers, annotations and comment say about its symbol, and where others find it. */
import { Flag } from '../../../facts/declaration.js';
import { Trait, type SymbolKind } from '../../../facts/symbol.js';
import { addExport, addMember, declared, type Draft } from '../../common/build.js';
import type { SymbolDraft } from '../../common/facts-builder.js';
import { continueUnder, publish } from '../../common/namespaces.js';
import { cut, oneLine, SIGNATURE_SOURCE_LIMIT } from '../../common/prose.js';
import { childOfType, type SyntaxNode } from '../../common/syntax-node.js';
import { annotationsOf, nameOfAnnotation, walkAnnotationsBefore } from './annotations.js';
import type { Context } from './context.js';
import type { Annotation } from './respell.js';

const MAX_DECORATOR_LENGTH = 80;
const TEST_ANNOTATION = /^(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory)$/;
const STATED_VISIBILITIES = ['public', 'protected', 'private', 'internal'] as const;
const COMMENT = /\/\*[\s\S]*?\*\/|\/\/.*/g;

/** The type whose members are being walked. */
export interface Holder {
  readonly type: Draft;
  readonly kind: 'class' | 'interface' | 'object' | 'companion';
  /** What the primary constructor gives to initializers. */
  readonly parameters: readonly Draft[];
  /** Set inside an `expect` or `actual` type. */
  readonly platform?: { readonly side: string; readonly path: string } | undefined;
}

export function hasModifier(cx: Context, node: SyntaxNode, keyword: string): boolean {
  return childOfType(node, 'modifiers')?.children.some((each) => cx.textOf(each) === keyword) ?? false;
}

function defaultValuesIn({ children }: SyntaxNode): SyntaxNode[] {
  return children.flatMap((child, at) => {
    if (children[at - 1]?.type === '=') return child;
    if (child.type === 'constructor_invocation' || child.type === 'explicit_delegation') return child.children.slice(1);
    return /(?:parameters?|constructor|specifiers?)$/.test(child.type) ? defaultValuesIn(child) : [];
  });
}

/** The head of a declaration up to `end`, without annotations, default values and the arguments of a base. */
function headOf(cx: Context, node: SyntaxNode, end: number): string {
  const left = defaultValuesIn(node).map(({ type, start, end: after }) => {
    const isDelegate = type === 'value_arguments' && cx.text[start] !== '(';
    const shown = isDelegate ? 'by …' : type !== 'value_arguments' ? '…' : after - start > 2 ? '(…)' : '()';
    return { start, end: after, shown };
  });
  for (let at = cx.annotationsWalked, next; (next = cx.annotations[at]) && next.start < end; at++)
    left.push({ start: next.start, end: next.end + (cx.text[next.end] === ' ' ? 1 : 0), shown: '' });
  let [head, copied] = ['', node.start];
  for (const part of left.sort((a, b) => a.start - b.start)) {
    if (part.start < copied || part.start >= end) continue;
    head += cx.text.slice(copied, part.start) + part.shown;
    copied = part.end;
  }
  return oneLine(`${(head + cx.text.slice(copied, end)).replace(COMMENT, '').slice(0, SIGNATURE_SOURCE_LIMIT)}\n`);
}

function withoutLinks(prose: string): string {
  return prose.replace(/\[([^\][]+)\](?:\[[^\][]*\]|\([^()]*\))?/g, '$1');
}

interface Described {
  readonly kind: SymbolKind;
  readonly name: SyntaxNode;
  /** Where it is not the text of `name`. */
  readonly label?: string;
  readonly headEnd: number;
  readonly traits?: number;
  readonly holder: Holder | undefined;
}

export interface Added {
  readonly symbol: SymbolDraft;
  readonly annotations: readonly Annotation[];
  readonly platform: Holder['platform'];
}

export function addSymbol(cx: Context, node: SyntaxNode, declaration: Draft, described: Described): Added {
  const { kind, name, holder, label = cx.nameOf(name) } = described;
  const annotations = annotationsOf(cx, node, name);
  const start = Math.min(node.start, annotations[0]?.start ?? Infinity);
  walkAnnotationsBefore(cx, start);
  const marks = annotations.map(nameOfAnnotation);
  const stated = STATED_VISIBILITIES.find((each) => hasModifier(cx, node, each));
  const side = ['expect', 'actual'].find((each) => hasModifier(cx, node, each)) ?? holder?.platform?.side;
  const platform =
    side === undefined ? undefined : { side, path: `${holder?.platform?.path ?? ''}@${declaration.name}` };
  const traits =
    (described.traits ?? 0) |
    (holder?.kind === 'companion' ? Trait.Static : 0) |
    (platform ? Trait.Split : 0) |
    (hasModifier(cx, node, 'suspend') ? Trait.Async : 0) |
    (hasModifier(cx, node, 'abstract') ? Trait.Abstract : 0) |
    (marks.includes('Deprecated') ? Trait.Deprecated : 0) |
    (declaration.kind === 'function' && marks.some((each) => TEST_ANNOTATION.test(each)) ? Trait.Test : 0);
  if (stated === 'private') declaration.flags |= Flag.Private;
  const { owner } = cx.facts;
  const symbol = cx.facts.addSymbol(
    {
      name: label,
      kind,
      visibility: cx.isInFunction ? 'local' : (stated ?? 'public'),
      at: name.start,
      start,
      end: node.end,
      signature: headOf(cx, node, described.headEnd),
      documentation: cx.documentationAbove(start, withoutLinks),
      traits,
      decorators: annotations.map((each) => cut(oneLine(cx.text.slice(each.start, each.end)), MAX_DECORATOR_LENGTH)),
      // Code names the members of a companion through its class.
      holder: holder?.kind === 'companion' ? owner.container : undefined,
    },
    declaration,
  );
  if (platform) cx.facts.within(symbol, () => joinPlatforms(cx, declaration, platform, name));
  return { symbol, annotations, platform };
}

/** An `expect` declaration announces its `actual` ones, which are listed under a name that no code can spell. */
function joinPlatforms(
  cx: Context,
  declaration: Draft,
  { side, path }: NonNullable<Holder['platform']>,
  name: SyntaxNode,
): void {
  if (side === 'actual') return publish(cx.facts, cx.namespace, declaration, path);
  continueUnder(declaration, 'Prototype', `${cx.namespace}.${path}`);
  cx.facts.addSite('declare', declared(declaration), cx.nameOf(name), name.start);
}

/** Puts a declaration that is no local among the members of its type or its package. */
export function register(cx: Context, declaration: Draft, holder: Holder | undefined): void {
  if (holder?.kind === 'companion') declaration.flags |= Flag.Static;
  if (holder) return addMember(holder.type, declaration);
  if (cx.isScript || declaration.flags & Flag.Private) return addExport(cx.privates, declaration);
  addExport(cx.facts.module, declaration);
  publish(cx.facts, cx.namespace, declaration);
}

/** Walks a declaration's parts as those of its symbol. */
export function inside<T>(cx: Context, symbol: SymbolDraft, node: SyntaxNode, walk: () => T): T {
  return cx.facts.within(symbol, () =>
    cx.inScope(() => {
      const result = walk();
      walkAnnotationsBefore(cx, node.end);
      return result;
    }),
  );
}
