/** Traits, and the `impl` blocks that add to a type from anywhere. */
import { Flag, type Declaration } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { Trait, type Visibility } from '../../../facts/symbol.js';
import { about, addMember, declared, draft, type Draft } from '../../common/build.js';
import { publish } from '../../common/namespaces.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { FOREIGN_METHODS, IMPLS, PRIMITIVES, SLICE } from '../names.js';
import type { Item } from './attributes.js';
import type { Context, Holder } from './context.js';
import { walkConstant, walkFunction } from './functions.js';
import { draftOf } from './items.js';
import { itemsIn } from './macros.js';
import { isPathKeyword, segmentsOf, typeParameterKey } from './paths.js';
import { walkStatement } from './statements.js';
import { addSymbol } from './symbols.js';
import { acceptImpls, walkTypeAlias } from './type-declarations.js';
import { declareTypeParameters, walkBounds, walkType } from './types.js';

export function walkTrait(cx: Context, item: Item, trait: Draft): void {
  const { node } = item;
  const [name, body] = [fieldOf(node, 'name'), fieldOf(node, 'body')];
  if (!name || !body) return;
  acceptImpls(trait);
  const traits = Trait.Nominal | Trait.Split;
  const symbol = addSymbol(cx, item, trait, { kind: 'interface', name, headEnd: body.start, traits });
  const holder = { declaration: trait, selfType: about('self', trait) };
  cx.facts.within(symbol, () =>
    cx.inScope(() =>
      cx.with({ holder }, () => {
        const required = declareTypeParameters(cx, node, trait);
        trait.bases = [...walkBounds(cx, fieldOf(node, 'bounds'), 'extends'), ...required];
        walkMembers(cx, body, holder, symbol.visibility, 0);
      }),
    ),
  );
}

/** Associated types come first, since the signatures above them may name them. */
function walkMembers(
  cx: Context,
  body: SyntaxNode,
  holder: Holder,
  visibility: Visibility | undefined,
  flags: number,
): void {
  const items = itemsIn(cx, body.children);
  const isType = ({ node }: Item): boolean => node.type === 'type_item' || node.type === 'associated_type';
  for (const item of [...items.filter(isType), ...items.filter((each) => !isType(each))]) {
    const member = draftOf(cx, item);
    if (!member) {
      walkStatement(cx, item.node);
      continue;
    }
    addMember(holder.declaration, member);
    if (member.kind === 'function') {
      member.flags |= flags;
      walkFunction(cx, item, member, visibility);
    } else if (member.kind === 'variable') walkConstant(cx, item, member, visibility);
    else walkTypeAlias(cx, item, member, visibility);
    if (member.kind === 'typeAlias' && member.type) holder.associated?.set(member.name, member.type);
  }
}

/** The part of a type that names it: the `Vec` of `&Vec<T>`. A slice or a tuple has none, and stands for itself. */
function namingNodeOf(type: SyntaxNode): SyntaxNode {
  const inner =
    type.type === 'bounded_type'
      ? type.children[0]
      : /^(?:reference|pointer|dynamic|generic)_type$/.test(type.type)
        ? (fieldOf(type, 'type') ?? fieldOf(type, 'trait'))
        : undefined;
  return inner ? namingNodeOf(inner) : type;
}

/** The path of the implemented type, with a leading name that `use` binds written out. */
function fullPathOf(cx: Context, naming: SyntaxNode): readonly string[] {
  if (naming.type === 'array_type') return ['self', SLICE];
  const [first = '', ...rest] = segmentsOf(cx, naming).map(({ name }) => name);
  const scope = cx.at.items.holderOf(first);
  if (PRIMITIVES.has(first)) return ['self', first];
  return [...(scope ? (scope.usedPaths.get(first) ?? ['self', first]) : [first]), ...rest];
}

/** The name of the type that a type alias of this file stands for. */
function aliasedNameOf(cx: Context, name: string): string | undefined {
  const aliased = cx.at.items.holderOf(name)?.aliasedTypes.get(name);
  return aliased && fullPathOf(cx, namingNodeOf(aliased)).at(-1);
}

export function walkImpl(cx: Context, item: Item): void {
  const { node } = item;
  const [written, trait, body] = [fieldOf(node, 'type'), fieldOf(node, 'trait'), fieldOf(node, 'body')];
  if (!written || !body) return;
  const naming = namingNodeOf(written);
  const path = fullPathOf(cx, naming);
  const isNamed = /identifier$|^(?:primitive|array)_type$/.test(naming.type);
  const typeName = isNamed ? (aliasedNameOf(cx, path.at(-1) ?? '') ?? path.at(-1) ?? '') : '@unnamed';
  // References are not tracked, so a block for `&T` counts only where `T` has none.
  const block = draft('class', typeName, item.isOff || written.type === 'reference_type' ? Flag.Fallback : 0);
  const name = fieldOf(naming, 'name') ?? naming;
  const symbol = addSymbol(cx, item, block, { kind: 'extension', name, headEnd: body.start, traits: Trait.Split });
  cx.facts.within(symbol, () =>
    cx.inScope(() => {
      declareTypeParameters(cx, node, block);
      const selfType = (block.receiver = walkType(cx, written));
      const holder = { declaration: block, selfType, associated: new Map<string, Expression>() };
      const isBlanket = cx.local(typeParameterKey(cx.nameOf(naming))) !== undefined;
      cx.with({ holder }, () => {
        const isDenied = trait !== undefined && cx.text[trait.start - 1] === '!';
        if (trait && !isDenied) block.bases = [walkType(cx, trait, 'implements')];
        // A generic trait may be implemented again for other arguments.
        walkMembers(cx, body, holder, trait && 'public', trait?.type === 'generic_type' ? Flag.Overload : 0);
      });
      if (isNamed && !isBlanket) {
        publish(cx.facts, IMPLS, block);
        cx.facts.addSite('declare', declared(block), symbol.name, name.start);
      }
      if (trait && (!isNamed || isBlanket || !isPathKeyword(path[0] ?? ''))) publishMethods(cx, block, trait);
    }),
  );
}

/** A type that the repository does not declare has no list of blocks, so each method says which receivers it takes. */
function publishMethods(cx: Context, block: Draft, trait: SyntaxNode): void {
  const own = new Set(block.members.map(({ name }) => name));
  const local = cx.at.items.find(cx.nameOf(namingNodeOf(trait)));
  const provided = local?.kind === 'interface' ? local.members.filter(({ name }) => !own.has(name)) : [];
  const takesReceiver = ({ kind, flags }: Declaration): boolean => kind === 'function' && !(flags & Flag.Static);
  for (const method of [...block.members, ...provided].filter(takesReceiver)) {
    const typeParameters = [...method.typeParameters, ...block.typeParameters];
    publish(cx.facts, FOREIGN_METHODS, { ...method, receiver: block.receiver, typeParameters });
  }
}
