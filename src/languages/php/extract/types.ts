/** The types that PHP's own syntax declares. A scalar has no members, so it counts as nothing. */
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import { about, builtin, NOTHING, operation, union, UNKNOWN } from '../../common/build.js';
import type { SyntaxNode } from '../../common/syntax-node.js';
import { ARRAY } from '../names.js';
import type { Context } from './context.js';

const SCALAR = /^(?:int(?:eger)?|float|double|string|bool(?:ean)?|true|false|null|void|never|scalar|numeric|resource)$/;
const OPEN = /^(?:mixed|object|callable|\\closure)$/;
const RELATIVE = /^(?:self|static|parent)$/i;

/** A class's name, which is a site of `kind` at `start`. */
export function walkClassName(cx: Context, written: string, start: number, kind: SiteKind): Expression {
  const type = cx.classNamed(written);
  const name = written.slice(written.lastIndexOf('\\') + 1);
  if (type !== UNKNOWN && (kind === 'construct' || !RELATIVE.test(written)))
    cx.facts.addSite(kind, type, name, start + written.length - name.length);
  return type;
}

/** Without `start`, it is no site. */
export function namedType(cx: Context, written: string, start: number | undefined): Expression {
  const word = written.toLowerCase();
  if (SCALAR.test(word)) return NOTHING;
  if (OPEN.test(word)) return UNKNOWN;
  if (word === 'array' || word === 'iterable') return builtin(ARRAY, UNKNOWN);
  const isReceiver = word === 'static' || word === '$this' || (word === 'self' && cx.class?.isTrait);
  if (isReceiver) return cx.class ? about('self', cx.class.type) : UNKNOWN;
  return start === undefined ? cx.classNamed(written) : walkClassName(cx, written, start, 'type');
}

export function walkType(cx: Context, node: SyntaxNode | undefined): Expression | undefined {
  if (!node) return undefined;
  if (node.type === 'named_type' || node.children.length === 0) return namedType(cx, cx.textOf(node), node.start);
  const parts = node.children.flatMap((part) => walkType(cx, part) ?? []);
  return node.type === 'intersection_type' ? operation('intersection', undefined, parts) : union(parts);
}

/** Whether a declared type leaves open what a comment, here or on an ancestor, may say. */
export function isVague(type: Expression | undefined): boolean {
  if (!type || type === UNKNOWN) return true;
  if (type.op === 'builtin') return type.args.every((argument) => argument === UNKNOWN);
  return type.op === 'qualified' && /^php\.(?:traversable|iterator|generator|arrayiterator)$/.test(type.name);
}

/** A comment refines the declared type. Where it names nothing known, the declared class stands. */
export function refined(native: Expression | undefined, documented: Expression | undefined): Expression | undefined {
  if (!documented || native === undefined || isVague(native) || native === NOTHING) return documented ?? native;
  if (documented === NOTHING) return native;
  if (documented.op !== 'qualified') return documented;
  if (documented.name === native.name) return native;
  const choices = [documented, native].map((type) => operation('typed', type));
  return operation('typeOf', operation('firstKnown', undefined, choices));
}
