/** The tests of PHPUnit and Pest, and the methods that they name in strings. */
import { Trait } from '../../../facts/symbol.js';
import { member } from '../../common/build.js';
import type { SymbolDraft } from '../../common/facts-builder.js';
import { cut } from '../../common/prose.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { methodName } from '../names.js';
import type { Context } from './context.js';
import type { Tag } from './doc-comments.js';
import { attributeName, attributesOf } from './symbols.js';
import { stringIn } from './syntax.js';

const MAX_TITLE_LENGTH = 200;

export function isTestMethod(cx: Context, node: SyntaxNode, tags: readonly Tag[]): boolean {
  if (tags.some(({ name }) => name === 'test')) return true;
  if (attributesOf(node).some((attribute) => attributeName(cx, attribute) === 'Test')) return true;
  const name = fieldOf(node, 'name') ?? node;
  return (
    cx.text.startsWith('test', name.start) &&
    /Test(?:Case|Trait|Base|s)?\b/.test(cx.facts.owner.signature) &&
    !/\b(?:private|protected)\s/.test(cx.text.slice(node.start, name.start))
  );
}

/** A test uses its data providers, and the tests that it depends on. */
export function walkTestReferences(cx: Context, node: SyntaxNode, tags: readonly Tag[]): void {
  const add = (name: string, at: number): void =>
    cx.facts.addSite('read', member(cx.receiver(), methodName(name)), name, at);
  for (const { name, text, start } of tags) {
    const method = name === 'dataProvider' || name === 'depends' ? /(?<=^\s+)\w+(?=(?:\(\))?\s)/.exec(text) : null;
    if (method) add(method[0], start + method.index);
  }
  for (const attribute of attributesOf(node)) {
    const argument = fieldOf(attribute, 'parameters')?.children[0]?.children[0];
    const method = /^(?:DataProvider|Depends)$/.test(attributeName(cx, attribute)) && stringIn(cx, argument);
    if (argument && method) add(method, argument.start + 1);
  }
}

/** For `it('works', function () {...})` outside any class. */
export function addPestSymbol(cx: Context, call: SyntaxNode, callee: string): SymbolDraft | undefined {
  if (cx.class || (callee !== 'it' && callee !== 'test' && callee !== 'describe')) return undefined;
  const [first, second] = fieldOf(call, 'arguments')?.children.map(({ children }) => children[0]) ?? [];
  const title = stringIn(cx, first);
  if (!first || !title || !second?.type.endsWith('_function')) return undefined;
  return cx.facts.addSymbol({
    name: cut(title, MAX_TITLE_LENGTH),
    kind: 'test',
    visibility: 'local',
    at: first.start,
    start: call.start,
    end: call.end,
    signature: `${callee}(${cx.snippet(first.start, first.end)})`,
    traits: Trait.Test,
  });
}
