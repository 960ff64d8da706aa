/** `use` and `extern crate`. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { draft, member, named, type Draft } from '../../common/build.js';
import { either } from '../../common/namespaces.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { isCapitalized, macroName, PUBLIC_FACE, STANDARD_CRATES, valueName } from '../names.js';
import type { Item } from './attributes.js';
import type { Context } from './context.js';
import { ABSOLUTE, isPathKeyword, resolvePath, segmentsOf, type Segment } from './paths.js';
import { isPublic } from './symbols.js';

interface Leaf {
  readonly path: readonly Segment[];
  /** `*` for a glob. */
  readonly name: string;
}

function leavesOf(cx: Context, node: SyntaxNode, prefix: readonly Segment[]): Leaf[] {
  const extended = (path: SyntaxNode | undefined): Segment[] =>
    !path || (path.type === 'self' && prefix.length > 0) ? [...prefix] : [...prefix, ...segmentsOf(cx, path)];
  if (node.type === 'use_list') return node.children.flatMap((each) => leavesOf(cx, each, prefix));
  if (node.type === 'use_wildcard') return [{ path: extended(node.children[0]), name: PUBLIC_FACE }];
  const list = fieldOf(node, 'list');
  if (list) return leavesOf(cx, list, extended(fieldOf(node, 'path')));
  const alias = fieldOf(node, 'alias');
  const path = extended(alias ? fieldOf(node, 'path') : node);
  return [{ path, name: alias ? cx.nameOf(alias) : (path.at(-1)?.name ?? '') }];
}

function crateLeafOf(cx: Context, node: SyntaxNode): Leaf[] {
  const name = fieldOf(node, 'name');
  if (!name) return [];
  const [own] = segmentsOf(cx, name);
  const path = !own ? [] : own.name === 'self' ? [{ ...own, name: 'crate' }] : [{ ...own, name: ABSOLUTE }, own];
  return [{ path, name: cx.nameOf(fieldOf(node, 'alias') ?? name) }];
}

type Spelling = (name: string) => string;

/** A name is imported in each of its meanings. `use log::log` cannot mean a module, which would hide its own start. */
function spellingsOf({ path, name }: Leaf): Spelling[] {
  const [first, last] = [path[0]?.name ?? '', path.at(-1)?.name ?? ''];
  if (isCapitalized(last) || isPathKeyword(last) || (first === ABSOLUTE && path.length === 2)) return [String];
  if (first !== name) return [valueName, String, macroName];
  return path.length === 1 ? [] : [valueName, macroName];
}

/** Declares the names. Returns what reads their paths, once the scope's other names are known. */
export function declareUse(cx: Context, { node, isOff }: Item): () => void {
  const scope = cx.at.items;
  const argument = fieldOf(node, 'argument');
  const walks = (argument ? leavesOf(cx, argument, []) : crateLeafOf(cx, node)).map((leaf) => {
    const { path, name } = leaf;
    if (name === PUBLIC_FACE) {
      scope.hasGlobs = true;
      return () => open(cx, leaf, isPublic(node), isOff);
    }
    scope.usedPaths.set(
      name,
      path.map((each) => each.name),
    );
    const aliases = spellingsOf(leaf).map((spell): [Draft, Spelling] => {
      const alias = draft('alias', spell(name), isOff ? Flag.Fallback : 0);
      return [name === '_' ? alias : scope.declare(alias, isPublic(node)), spell];
    });
    return () => {
      addImportSite(cx, path);
      const meanings = aliases.map(([alias, spell], at) => {
        const meaning = resolvePath(cx, path, spell, at === 0 ? 'bind' : undefined);
        alias.values = [meaning];
        return meaning;
      });
      const last = path.at(-1);
      if (last && meanings.length > 0 && !isPathKeyword(last.name) && !isCrateOrStandard(path))
        cx.facts.addSite('bind', either(...meanings), last.name, last.at);
    };
  });
  return () => walks.forEach((walk) => walk());
}

function isCrateOrStandard(path: readonly Segment[]): boolean {
  return (path[0]?.name === ABSOLUTE && path.length === 2) || STANDARD_CRATES.has(path[0]?.name ?? '');
}

function open(cx: Context, { path }: Leaf, isReexport: boolean, isOff: boolean): void {
  const { opened, publicFace } = cx.at.items;
  const last = path.at(-1);
  if (!last) return;
  addImportSite(cx, path);
  const whole = resolvePath(cx, path, String, 'bind');
  if (isCapitalized(last.name)) cx.facts.addSite('bind', whole, last.name, last.at);
  // An enum has no public face, and gives all its variants.
  const face = isCapitalized(last.name) ? whole : either(member(whole, PUBLIC_FACE), whole);
  const add = (holder: Draft, place: Expression): void => {
    holder.bases = isOff ? [...holder.bases, place] : [place, ...holder.bases];
  };
  // A module sees the private items of those around it.
  add(opened, last.name === 'super' || last.name === 'crate' ? whole : face);
  if (isReexport) add(publicFace, face);
}

/** The path as the resolver reads it, from the file's own module. Undefined when only linking can tell where it starts. */
function specifierOf(cx: Context, path: readonly Segment[]): string | undefined {
  const names = path.map(({ name }) => name);
  const end = names.findIndex(isCapitalized);
  const [first, ...rest] = end < 0 ? names : names.slice(0, end);
  const scope = cx.at.items;
  if (first === undefined) return undefined;
  if (first === ABSOLUTE) return rest.length > 0 ? rest.join('::') : undefined;
  if (first === 'self' || first === 'super') {
    const inline = [...scope.inline];
    const remaining = first === 'self' ? rest : [first, ...rest];
    while (remaining[0] === 'super' && inline.pop() !== undefined) remaining.shift();
    return remaining[0] === 'super' ? remaining.join('::') : undefined;
  }
  const isCrate = first === 'crate' || STANDARD_CRATES.has(first) || (!scope.find(first) && !scope.seesGlobs);
  return isCrate && path.length > 1 ? [first, ...rest].join('::') : undefined;
}

function addImportSite(cx: Context, path: readonly Segment[]): void {
  const [specifier, at] = [specifierOf(cx, path), path.at(-1)?.at ?? 0];
  if (specifier === undefined) return;
  const module = cx.shared(`use ${specifier} ${cx.facts.owner.position}`, () => {
    const created = named('import', specifier);
    cx.facts.addSite('import', created, specifier, at);
    return created;
  });
  // Which of its names the file uses is known only after linking.
  if (cx.at.items.module && !cx.facts.unnamedImports.includes(module)) cx.facts.unnamedImports.push(module);
}
