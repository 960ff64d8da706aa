/** Structs, unions, classes and enums. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { Trait, type Visibility } from '../../../facts/symbol.js';
import { about, addMember, declared, draft, UNKNOWN, type Draft } from '../../common/build.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { CONSTRUCTOR, LINKED_ROOT, tagName } from '../names.js';
import type { Context, Holder } from './context.js';
import { walkDeclaration } from './declarations.js';
import { walkExpression } from './expressions.js';
import { fullPathsOf } from './functions.js';
import { dotted, isPath, pathOf, walkQualifiers, walkTypeArguments, walkTypeName, type Path } from './paths.js';
import { addSymbol, startOf, visibilityOf } from './symbols.js';

/** The `typedef` around a record, when it gives the record's only name or the same one. */
export interface Naming {
  readonly node: SyntaxNode;
  readonly name: SyntaxNode;
}

export function isRecord({ type }: SyntaxNode): boolean {
  return /^(?:struct|union|class|enum)_specifier$/.test(type);
}

export function walkRecord(cx: Context, node: SyntaxNode, outer: Holder | undefined, naming?: Naming): Expression {
  const [written, body] = [fieldOf(node, 'name') ?? naming?.name, fieldOf(node, 'body')];
  if (!body) return UNKNOWN;
  const path = written && pathOf(cx, written);
  const name = path?.last.name ?? '';
  const isEnum = node.type === 'enum_specifier';
  const type = draft(isEnum ? 'enum' : 'class', name, cx.flagsAt(node.start));
  const start = startOf(cx, naming?.node ?? node);
  type.typeParameters = cx.template?.parameters ?? type.typeParameters;
  cx.template = undefined;
  const isClass = node.type === 'class_specifier';
  const container = path?.qualifiers.filter((each) => !cx.namespaceNames.has(each.name)) ?? [];
  const symbol =
    path &&
    addSymbol(cx, type, {
      kind: isEnum ? 'enum' : isClass ? 'class' : 'struct',
      name,
      at: path.last.node.start,
      start,
      end: (naming?.node ?? node).end,
      signature: cx.snippet(start, body.start) + (written === naming?.name ? ` ${name}` : ''),
      visibility: visibilityOf(cx, outer),
      traits: Trait.Split,
      holder: container.length > 0 ? dotted(container).slice(1) : undefined,
    });
  if (path) declareRecord(cx, type, path, outer, { isTag: written !== naming?.name, isPlain: cx.isCpp || !!naming });
  cx.facts.within(symbol, () => {
    if (isEnum) return walkEnumerators(cx, node, body, type, outer);
    const around = path ? walkQualifiers(cx, path).toReversed() : [];
    walkTypeArguments(cx, path?.last.args);
    cx.inFrame({ classes: [...around, ...cx.frame.classes] }, () => {
      type.bases = [...walkBases(cx, node), ...fieldMacrosOf(cx, body)];
      const own = path ? (fullPathsOf(cx, path)[0] ?? '') : cx.frame.path;
      walkMembers(cx, body, { type, name, access: isClass ? 'private' : 'public' }, `${own}${path ? `.${name}` : ''}`);
    });
    if (symbol && isClass && /\)[\w\s]*=\s*0\s*;/.test(cx.textOf(body))) symbol.traits |= Trait.Abstract;
  });
  return declared(type);
}

function declareRecord(
  cx: Context,
  type: Draft,
  path: Path,
  outer: Holder | undefined,
  as: { isTag: boolean; isPlain: boolean },
): void {
  const isNested = outer !== undefined && cx.isCpp;
  const hasTag = as.isTag && (!cx.isCpp || (cx.frame.path === '' && path.qualifiers.length === 0));
  const names = [...(as.isPlain ? [type.name] : []), ...(hasTag ? [tagName(type.name)] : [])];
  cx.classNames.add(type.name);
  // A specialisation is not told apart from its template, which keeps the name.
  if (path.last.args) return;
  if (isNested) return addMember(outer.type, type);
  for (const name of names) {
    if (cx.function) cx.bind(name, declared(type));
    else if (path.qualifiers.length === 0) cx.announce(type, name);
    if (cx.function || cx.frame.isInternal) continue;
    for (const full of fullPathsOf(cx, path)) cx.list(`${LINKED_ROOT}${full}.${name}`, type);
  }
}

function walkBases(cx: Context, node: SyntaxNode): Expression[] {
  const listed = childOfType(node, 'base_class_clause')?.children ?? [];
  return listed.filter(isPath).map((base) => walkTypeName(cx, base, 'extends'));
}

/** A macro that stands for fields lends them as a base does. */
export function fieldMacrosOf(
  cx: Context,
  body: SyntaxNode,
  macros = cx.source.fieldMacros.get(body.start),
): Expression[] {
  return cx.isCpp ? [] : (macros ?? []).map(({ text }) => cx.reference(text));
}

export function walkMembers(cx: Context, body: SyntaxNode, holder: Holder, path: string): void {
  const { type } = holder;
  const self = about('self', type);
  const outer = cx.function;
  cx.function = undefined;
  const walk = (): void => {
    for (const node of body.children) {
      if (node.type === 'access_specifier') holder.access = cx.textOf(node) as Visibility;
      else walkDeclaration(cx, node, holder);
    }
  };
  if (cx.isCpp) cx.inFrame({ path, self, classes: [self, ...cx.frame.classes] }, walk);
  else walk();
  cx.function = outer;
  // Constructors are not inherited, so the class stands for one that is not written out.
  if (!cx.isCpp || type.members.some(({ name }) => name === CONSTRUCTOR)) return;
  const constructor = draft('function', CONSTRUCTOR, Flag.Overload);
  constructor.symbolKey = type.symbolKey;
  addMember(type, constructor);
}

function walkEnumerators(
  cx: Context,
  node: SyntaxNode,
  body: SyntaxNode,
  type: Draft,
  outer: Holder | undefined,
): void {
  const isScoped = /^enum\s+(?:class|struct)\b/.test(cx.text.slice(node.start, body.start));
  const classes = isScoped ? [about('self', type), ...cx.frame.classes] : cx.frame.classes;
  for (const each of body.children) {
    const name = fieldOf(each, 'name');
    if (!name) continue;
    const constant = draft('variable', cx.nameOf(name), cx.flagsAt(name.start));
    constant.type = declared(type);
    const symbol = addSymbol(cx, constant, {
      kind: 'enum_member',
      name: constant.name,
      at: name.start,
      start: each.start,
      end: each.end,
      signature: constant.name,
      visibility: visibilityOf(cx, outer),
    });
    addMember(type, constant);
    if (!isScoped && outer && cx.isCpp) outer.type.members = [...outer.type.members, constant];
    else if (!isScoped && cx.function) cx.declare(constant);
    else if (!isScoped) cx.announce(constant);
    const value = fieldOf(each, 'value');
    if (value) cx.facts.within(symbol, () => cx.inFrame({ classes }, () => walkExpression(cx, value)));
  }
}
