/** Imports, and the list of names that a module offers to `import *`. */
import type { Expression } from '../../../facts/expression.js';
import { draft, member, named } from '../../common/build.js';
import { fieldOf, fieldsOf, type SyntaxNode } from '../../common/syntax-node.js';
import { introduce } from './bindings.js';
import type { Context } from './context.js';
import { argumentsOf, stringValue } from './syntax.js';

function importOf(cx: Context, node: SyntaxNode): Expression {
  const module = named('import', cx.textOf(node).replace(/[\s\\]/g, ''));
  cx.facts.addSite('import', module, module.name, node.start);
  return module;
}

function bindAlias(cx: Context, name: string, target: Expression): void {
  const alias = draft('alias', name);
  alias.values = [target];
  introduce(cx, alias);
}

export function walkImport(cx: Context, node: SyntaxNode): void {
  const source = fieldOf(node, 'module_name');
  const from = source && importOf(cx, source);
  if (from && node.children.some(({ type }) => type === 'wildcard_import')) {
    cx.facts.openedModules.push(from);
    cx.facts.module.bases = [...cx.facts.module.bases, from];
  }
  for (const item of fieldsOf(node, 'name')) {
    const [path = item, alias] = item.type === 'aliased_import' ? item.children : [];
    const written = cx.textOf(path);
    if (from) {
      const target = member(from, written);
      cx.facts.addSite('bind', target, written, path.start);
      bindAlias(cx, alias ? cx.textOf(alias) : written, target);
      continue;
    }
    const module = importOf(cx, path);
    // `import a.b` binds `a`, and its submodules are found as its members.
    const [top = ''] = module.name.split('.');
    if (alias) bindAlias(cx, cx.textOf(alias), module);
    else if (cx.scope.own(top)?.values[0]?.op !== 'import') bindAlias(cx, top, named('import', top));
  }
}

/** `import_module(name)` and `__import__(name)`. A relative name is known only when it starts from the file's package. */
export function readImportCall(cx: Context, callee: string, [first, second]: readonly SyntaxNode[]): void {
  if (!first) return;
  const specifier = stringValue(cx, first) ?? '';
  const isFromHere = callee === 'import_module' && second !== undefined && cx.textOf(second).endsWith('__package__');
  const isKnown = /^[\p{ID_Continue}.]+$/u.test(specifier) && (isFromHere || !specifier.startsWith('.'));
  if (isKnown) cx.facts.addUnlinkedImport(specifier, 'import', first.start);
  else cx.facts.addComputedImport(first);
}

/** Follows `__all__` while it is made of plain strings. Once it is computed, every public name counts. */
export function readPublicNames(cx: Context, statement: SyntaxNode): void {
  const { facts } = cx;
  if (cx.scope !== cx.moduleScope || !/^__all__\b/.test(cx.text.slice(statement.start, statement.start + 8))) return;
  const added = statement.type === 'call' ? argumentsOf(statement)[0] : fieldOf(statement, 'right');
  if (!added) return;
  const items = /^(?:list|tuple|expression_list)$/.test(added.type) ? added.children : [added];
  const names = items.flatMap((item) => stringValue(cx, item) ?? []);
  const earlier = statement.type === 'assignment' ? [] : facts.publicNames;
  facts.publicNames = earlier && names.length === items.length ? [...earlier, ...names] : undefined;
  if (!facts.publicNames) return;
  for (const [index, item] of items.entries())
    facts.addSite('bind', cx.reference(names[index] ?? ''), names[index] ?? '', item.start + 1);
}
