/** The items of modules and blocks: first their names, then what they hold. */
import { Flag, type DeclarationKind } from '../../../facts/declaration.js';
import { Trait } from '../../../facts/symbol.js';
import { declared, draft, named, type Draft } from '../../common/build.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { isCapitalized, MACRO_USE, macroName, submoduleEntry, valueName } from '../names.js';
import { holdsUsually, isOnlyForTests, type Item } from './attributes.js';
import type { Context } from './context.js';
import { walkConstant, walkFunction } from './functions.js';
import { walkImpl, walkTrait } from './impls.js';
import { ItemScope } from './item-scope.js';
import { walkMacroDefinition } from './macro-definitions.js';
import { itemsIn } from './macros.js';
import { walkStatement } from './statements.js';
import { addSymbol, isPublic } from './symbols.js';
import { walkDataType, walkTypeAlias } from './type-declarations.js';
import { declareUse } from './uses.js';

const KINDS: ReadonlyMap<string, DeclarationKind> = new Map([
  ['function_item', 'function'],
  ['function_signature_item', 'function'],
  ['macro_definition', 'function'],
  ['const_item', 'variable'],
  ['static_item', 'variable'],
  ['struct_item', 'class'],
  ['union_item', 'class'],
  ['enum_item', 'enum'],
  ['trait_item', 'interface'],
  ['type_item', 'typeAlias'],
  ['associated_type', 'typeAlias'],
  ['mod_item', 'namespace'],
] as const);

const UNNAMED_ITEMS = new Set(['impl_item', 'use_declaration', 'extern_crate_declaration', 'foreign_mod_item']);

export function isItem({ type }: SyntaxNode): boolean {
  return KINDS.has(type) || UNNAMED_ITEMS.has(type);
}

export function draftOf(cx: Context, { node, isOff }: Item): Draft | undefined {
  const [kind, name] = [KINDS.get(node.type), fieldOf(node, 'name')];
  if (!kind || !name) return undefined;
  const spell =
    node.type === 'macro_definition' ? macroName : kind === 'function' || kind === 'variable' ? valueName : String;
  return draft(kind, spell(cx.nameOf(name)), isOff ? Flag.Fallback : 0);
}

/** Declares the items in the current scope. Returns what walks each of them, which the caller does in source order. */
export function declareItems(cx: Context, items: readonly Item[]): Map<Item, () => void> {
  const scope = cx.at.items;
  const walks = new Map<Item, () => void>();
  for (const item of items) {
    const { node } = item;
    const declaration = draftOf(cx, item);
    if (node.type === 'use_declaration' || node.type === 'extern_crate_declaration')
      walks.set(item, declareUse(cx, item));
    else if (node.type === 'impl_item') walks.set(item, () => walkImpl(cx, item));
    else if (node.type === 'mod_item' && !fieldOf(node, 'body')) walks.set(item, declareFileModule(cx, item));
    else if (declaration) {
      scope.declare(declaration, isPublic(node) || node.type === 'macro_definition');
      if (declaration.kind === 'typeAlias') scope.aliasedTypes.set(declaration.name, fieldOf(node, 'type'));
      if (!isCapitalized(declaration.name) && fieldOf(node, 'body')?.type === 'ordered_field_declaration_list')
        scope.declare(draft('alias', valueName(declaration.name)), isPublic(node)).values = [declared(declaration)];
      walks.set(item, () => walkDeclaration(cx, item, declaration));
    }
  }
  scope.seal();
  return walks;
}

function walkDeclaration(cx: Context, item: Item, declaration: Draft): void {
  if (item.node.type === 'macro_definition') walkMacroDefinition(cx, item, declaration);
  else if (declaration.kind === 'function') walkFunction(cx, item, declaration);
  else if (declaration.kind === 'variable') walkConstant(cx, item, declaration);
  else if (declaration.kind === 'interface') walkTrait(cx, item, declaration);
  else if (declaration.kind === 'typeAlias') walkTypeAlias(cx, item, declaration);
  else if (declaration.kind === 'namespace') walkInlineModule(cx, item, declaration);
  else walkDataType(cx, item, declaration);
}

export function walkModule(cx: Context, body: SyntaxNode): void {
  const isForTests = body.children.some(
    (node) => node.type === 'inner_attribute_item' && isOnlyForTests(cx.textOf(node.children[0] ?? node)),
  );
  if (isForTests) cx.facts.owner.traits |= Trait.Test;
  const items = itemsIn(cx, body.children);
  const walks = declareItems(cx, items);
  for (const item of items) {
    const walk = walks.get(item);
    if (walk) walk();
    else walkStatement(cx, item.node);
  }
}

function walkInlineModule(cx: Context, item: Item, module: Draft): void {
  const [name, body] = [fieldOf(item.node, 'name'), fieldOf(item.node, 'body')];
  if (!name || !body) return;
  const symbol = addSymbol(cx, item, module, { kind: 'namespace', name, headEnd: body.start });
  const outer = cx.at.items;
  const items = new ItemScope(module, outer, [...outer.inline, module.name]);
  cx.facts.within(symbol, () => cx.with({ items }, () => walkModule(cx, body)));
}

/** `mod x;` is one file, or with `cfg_attr` one for each configuration. */
function declareFileModule(cx: Context, { node, attributes, isOff }: Item): () => void {
  const written = fieldOf(node, 'name') ?? node;
  const name = cx.nameOf(written);
  const scope = cx.at.items;
  const variants: { path: string | undefined; isUsual: boolean }[] = attributes.flatMap((attribute) => {
    const [, condition = '', path] = /^(?:cfg_attr\s*\(([^]*),\s*)?path\s*=\s*r?#*"([^"]*)"/.exec(attribute) ?? [];
    return path === undefined ? [] : { path, isUsual: holdsUsually(condition) };
  });
  if (!variants.some(({ isUsual }) => isUsual)) variants.push({ path: undefined, isUsual: true });
  const modules = variants.map(({ path, isUsual }) => {
    const entry = submoduleEntry([...scope.inline, name], path);
    const isBuilt = isUsual && !isOff;
    cx.submodules[isBuilt ? 'unshift' : 'push'](attributes.includes('macro_use') ? MACRO_USE + entry : entry);
    const alias = scope.declare(draft('alias', name, isBuilt ? 0 : Flag.Fallback), isPublic(node));
    alias.values = [cx.moduleNamed(`self::${entry}`)];
    return named('import', `self::${entry}`);
  });
  return () => modules.forEach((module) => cx.facts.addSite('import', module, name, written.start));
}
