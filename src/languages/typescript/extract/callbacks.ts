/** Gives names to the functions that are passed to calls: tests by their titles, and the rest by their callee. */
import type { CallExpression, NewExpression, Node } from 'oxc-parser';
import { Trait } from '../../../facts/symbol.js';
import type { SymbolDraft } from '../../common/facts-builder.js';
import { cut } from '../../common/prose.js';
import type { Context } from './context.js';
import { signatureText } from './functions.js';
import { dottedPath, propertyName, stringValue, type FunctionLiteral } from './syntax.js';

const TEST_FUNCTIONS = /^(?:[fx]?(?:describe|it|test)|suite|context|specify|bench)$/;
const TEST_HOOKS = /^(?:before|after)(?:All|Each)?$/;
const MAX_TITLE_LENGTH = 120;
// A shorter callback is read at a glance, and would only crowd an outline.
const MIN_CALLBACK_LINES = 3;

/** Returns the symbol when the callback's sites belong to it, and not to the declaration around it. */
export function callbackSymbol(
  cx: Context,
  call: CallExpression | NewExpression,
  callback: FunctionLiteral,
): SymbolDraft | undefined {
  const { facts } = cx;
  const path = calleePath(call.callee);
  const root = path[0] === 'Deno' || path[0] === 't' ? (path[1] ?? '') : (path[0] ?? '');
  const [first] = call.arguments;
  const title =
    first === callback || !first
      ? undefined
      : (stringValue(first) ?? (first.type === 'TemplateLiteral' ? cx.textOf(first).slice(1, -1) : undefined));
  const { start, end } = call;
  const isInTest = (facts.owner.traits & Trait.Test) !== 0;
  const isFrameworks = !cx.scope.find(root) || cx.scope.find(root)?.kind === 'alias' || !cx.frame || isInTest;

  const testName = TEST_FUNCTIONS.test(root)
    ? (title ?? (first !== callback && first ? dottedPath(first)?.join('.') : undefined))
    : undefined;
  const hookName =
    TEST_HOOKS.test(path.at(-1) ?? '') && (isInTest || (path.length === 1 && !cx.frame)) ? path.at(-1) : undefined;
  const name = testName ?? hookName;
  if (name !== undefined && isFrameworks) {
    const shown = cut(name.replace(/\s+/g, ' ').trim(), MAX_TITLE_LENGTH) || root;
    const signature = testName === undefined ? `${path.join('.')}()` : `${path.join('.')}(${JSON.stringify(shown)})`;
    return facts.addSymbol({
      name: shown,
      kind: 'test',
      visibility: 'internal',
      at: start,
      start,
      end,
      signature,
      traits: Trait.Test,
    });
  }

  if (facts.lineAt(callback.end) - facts.lineAt(callback.start) + 1 < MIN_CALLBACK_LINES) return undefined;
  const label = `${path.slice(-2).filter(Boolean).join('.')}(${title === undefined ? '' : JSON.stringify(cut(title, MAX_TITLE_LENGTH))}) callback`;
  const symbol = facts.addSymbol({
    name: callback.id?.name ?? label,
    kind: 'callback',
    visibility: 'local',
    at: callback.start,
    start: callback.start,
    end: callback.end,
    signature: signatureText(cx, callback.id?.name ?? '', callback),
  });
  // At the top level there is no declaration around it, and a route's handler is a better caller than its file.
  return facts.owner === facts.moduleSymbol ? symbol : undefined;
}

/** The names in a callee, through the inner call of `it.each(rows)(...)`. */
function calleePath(callee: Node): string[] {
  if (callee.type === 'CallExpression') return calleePath(callee.callee);
  if (callee.type === 'TaggedTemplateExpression') return calleePath(callee.tag);
  return dottedPath(callee) ?? ['', propertyName(callee) ?? ''];
}
