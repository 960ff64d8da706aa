/** Symbols, and the members that they stand for. */
import { Flag } from '../../../facts/declaration.js';
import { Trait, type SymbolKind } from '../../../facts/symbol.js';
import { addExport, addMember, declared, draft, type Draft } from '../../common/build.js';
import type { SymbolDraft, SymbolInput } from '../../common/facts-builder.js';
import { publish } from '../../common/namespaces.js';
import type { SyntaxNode } from '../../common/syntax-node.js';
import { methodName, ROOT_NAMESPACE } from '../names.js';
import type { Context, Holder } from './context.js';
import type { Name } from './syntax.js';

const DIRECTIVE = /^\s*(?::\w+:.*|(?:rubocop|frozen_string_literal|typed|encoding):.*|[-+]{2})$/gm;

export function addSymbol(
  cx: Context,
  { start, end }: SyntaxNode,
  { text, at }: Name,
  details: Pick<SymbolInput, 'kind' | 'signature'> & Partial<SymbolInput>,
  declaration?: Draft,
): SymbolDraft {
  // The comment stands above what leads the line, such as `private`.
  const from = cx.signature?.start ?? start;
  const lineStart = cx.text.lastIndexOf('\n', from) + 1;
  const lead = /^[ \t]*(?=(?:\w+ )*$)/.exec(cx.text.slice(lineStart, from))?.[0];
  const documentation =
    lead === undefined
      ? undefined
      : cx.documentationAbove(lineStart + lead.length, (prose) =>
          prose.replace(/^[ \t]*#+ ?/gm, '').replace(DIRECTIVE, ''),
        );
  return cx.facts.addSymbol(
    { name: text, visibility: 'public', at, start: from, end, documentation, ...details },
    declaration,
  );
}

export function memberKey(name: string, isStatic: boolean): string {
  return isStatic ? `self.${name}` : name;
}

export function addToHolder(holder: Holder, added: Draft): void {
  addMember(holder.type, added);
  holder.members.set(memberKey(added.name, (added.flags & Flag.Static) !== 0), added);
}

/** Makes a module's method callable on the module too. */
export function addModuleFunction(holder: Holder, method: Draft): void {
  const alias = draft('alias', method.name, Flag.Static);
  alias.values = [declared(method)];
  addMember(holder.type, alias);
}

/** Adds a method where `def` would put it, or with `isStatic` to the class itself. */
export function declareMethod(
  cx: Context,
  node: SyntaxNode,
  name: Name,
  signature: string,
  { isStatic = cx.frame.target?.isStatic ?? false, kind = 'method' }: { isStatic?: boolean; kind?: SymbolKind } = {},
): [Draft, SymbolDraft] {
  const { target } = cx.frame;
  const method = draft('function', methodName(name.text), isStatic ? Flag.Static : 0);
  if (!target) {
    addExport(cx.facts.module, method);
    publish(cx.facts, ROOT_NAMESPACE, method);
    return [method, addSymbol(cx, node, name, { kind: 'function', signature }, method)];
  }
  const { holder } = target;
  const section = isStatic === target.isStatic ? target.section : 'public';
  addToHolder(holder, method);
  if (section === 'module_function') addModuleFunction(holder, method);
  const isTest =
    name.text.startsWith('test_') && !isStatic && section === 'public' && /Test/.test(holder.symbol?.signature ?? '');
  const details = {
    kind: name.text === 'initialize' ? 'constructor' : kind,
    signature,
    visibility: section === 'module_function' ? 'public' : section,
    traits: (isStatic ? Trait.Static : 0) | (isTest ? Trait.Test : 0),
    holder: holder.symbol,
  } as const;
  return [method, addSymbol(cx, node, name, details, method)];
}
