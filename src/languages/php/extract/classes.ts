/** Classes, interfaces, traits and enums. */
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import { Trait } from '../../../facts/symbol.js';
import { addMember, builtin, declared, draft, member, UNKNOWN, type Draft } from '../../common/build.js';
import { either } from '../../common/namespaces.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { className, methodName } from '../names.js';
import type { ClassFrame, Context } from './context.js';
import { declareDocNames, parserOf, tagsOf, type Tag } from './doc-comments.js';
import { declareDocumentedMembers, walkMembers } from './members.js';
import { addSymbol, addToNamespace, headOf, walkAttributes } from './symbols.js';
import { isClassName, lastNameIn } from './syntax.js';
import { walkClassName } from './types.js';

const CATCH_ALL = ['__call', '__callStatic', '__get'].map(methodName);

export function walkClass(cx: Context, node: SyntaxNode): void {
  const [name, body] = [fieldOf(node, 'name'), fieldOf(node, 'body')];
  if (!name || !body) return;
  const kind =
    node.type === 'interface_declaration' ? 'interface' : node.type === 'enum_declaration' ? 'enum' : 'class';
  const type = draft(kind, className(cx.textOf(name)));
  addToNamespace(cx, type);
  const traits = kind === 'interface' ? Trait.Nominal : node.type === 'trait_declaration' ? Trait.Abstract : 0;
  const symbol = addSymbol(cx, node, type, { kind, name, signature: headOf(cx, node, body.start), traits });
  cx.facts.within(symbol, () => walkBody(cx, node, body, type));
}

export function walkAnonymousClass(cx: Context, node: SyntaxNode): Draft {
  const type = draft('class', '');
  const base = (childOfType(node, 'base_clause') ?? childOfType(node, 'class_interface_clause'))?.children[0];
  const name = `new ${base ? cx.textOf(lastNameIn(base)) : 'class'}`;
  const { start, end } = node;
  const symbol = cx.facts.addSymbol(
    { name, kind: 'class', visibility: 'local', at: start, start, end, signature: name },
    type,
  );
  cx.facts.within(symbol, () => walkBody(cx, node, fieldOf(node, 'body') ?? node, type));
  return type;
}

function walkBody(cx: Context, node: SyntaxNode, body: SyntaxNode, type: Draft): void {
  const outer = cx.class;
  const frame: ClassFrame = { type, isTrait: node.type === 'trait_declaration', properties: new Map() };
  cx.class = frame;
  cx.inScope(() => {
    const tags = tagsOf(cx, node);
    declareDocNames(cx, tags, type);
    walkAttributes(cx, node);
    walkBases(cx, node, frame, tags);
    declareDocumentedMembers(cx, tags, type, body);
    walkMembers(cx, body, frame);
    // Such a class may have any member, so none is known to be missing.
    if (type.members.some(({ name }) => CATCH_ALL.includes(name))) type.bases = [...type.bases, UNKNOWN];
  });
  cx.class = outer;
}

function walkBases(cx: Context, node: SyntaxNode, frame: ClassFrame, own: readonly Tag[]): void {
  const { type } = frame;
  const uses = fieldOf(node, 'body')?.children.filter((each) => each.type === 'use_declaration') ?? [];
  const tags = [...own, ...uses.flatMap((use) => tagsOf(cx, use))];
  const documented = (pattern: RegExp): Expression[] =>
    tags.flatMap((tag) => (pattern.test(tag.name) ? parserOf(cx, tag).type() : []));
  const generic = documented(/^(?:extends|implements|use)$/);
  const withArguments = (base: Expression): Expression => generic.findLast(({ of }) => of?.name === base.name) ?? base;
  const listed = (clause: SyntaxNode | undefined, kind: SiteKind): Expression[] =>
    clause?.children.filter(isClassName).map((name) => walkClassName(cx, cx.textOf(name), name.start, kind)) ?? [];

  const parents = listed(childOfType(node, 'base_clause'), 'extends');
  const interfaces = listed(childOfType(node, 'class_interface_clause'), 'implements');
  const traits = uses.flatMap((use) => listed(use, 'extends'));
  if (parents[0]) frame.parent = parents[0];
  if (traits.length > 0 && frame.parent) frame.endOfTraits = declared(draft('class', ''));
  type.bases = [
    ...traits.map(withArguments),
    ...(frame.endOfTraits ? [frame.endOfTraits] : []),
    ...[...parents, ...interfaces].map(withArguments),
    ...documented(/^mixin$/),
    ...(type.kind === 'enum' ? [builtin('__enum')] : []),
  ];
  for (const use of uses)
    for (const rule of childOfType(use, 'use_list')?.children ?? []) walkTraitRule(cx, rule, type, traits);
}

/** `A::save insteadof B`, and `B::save as store`. */
function walkTraitRule(cx: Context, rule: SyntaxNode, type: Draft, traits: readonly Expression[]): void {
  const [source, ...rest] = rule.children;
  if (!source) return;
  const [holder, name] = [source.children[0], lastNameIn(source)];
  const holders = holder ? [walkClassName(cx, cx.textOf(holder), holder.start, 'type')] : traits;
  const method = either(...holders.map((each) => member(each, methodName(cx.textOf(name)))));
  cx.facts.addSite('read', method, cx.textOf(name), name.start);
  const alias = rule.type === 'use_instead_of_clause' ? name : rest.find((each) => each.type === 'name');
  if (alias) addMember(type, { ...draft('alias', methodName(cx.textOf(alias))), values: [method] });
}
