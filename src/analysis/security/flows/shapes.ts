/** Which parts of a built value can do harm: a URL's host, and a vector's program or shell script. */
import { constant, lastNameOf, receiverOf, type Call, type Value } from './form.js';
import { MAX_ALIASES, type Unit } from './unit.js';

const SHELL = /(?:^|[/\\])(?:(?:ba|z|da|k)?sh|cmd|powershell|pwsh|python3?|node|perl|ruby)(?:\.exe)?$/i;
const SCRIPT_FLAG = /^(?:-l?c|-e|\/c|-command)$/i;
const PLACEHOLDER = /(%(?:\(\w+\))?[-+#\d.]*[a-z]|\{\w*(?:[!:][^{}]*)?\})/;
const SQL_TEXT =
  /\bselect\b[^]*\bfrom\b|^\s*select\s|\binsert\s+into\b|\bupdate\b[^]*\bset\b|\bdelete\s+from\b|\b(?:where|order by|like|drop table)\s|\w\s*=\s*'(?:$|%|')/i;
const HOST_IS_OPEN = /^(?:|(?:\w+:)?\/\/(?:[^/?#]*[.@-])?)$/;

/** The arguments among the pieces of a constant format, in their order. Undefined for any other call. */
export function formattedBy(unit: Unit, call: Call): Value[] | undefined {
  if (!/^(?:format|formatted|Sprintf)$/.test(lastNameOf(call))) return undefined;
  const own = unit.textOf(receiverOf(call));
  const format = own ?? unit.textOf(call.args[0]);
  if (format === undefined) return undefined;
  const args = own === undefined ? call.args.slice(1) : call.args;
  let next = 0;
  const pieces = format.split(PLACEHOLDER).map((piece, at): Value | undefined => {
    if (at % 2 === 0) return constant(piece);
    const key = /^(?:\{|%\()(\w+)/.exec(piece)?.[1];
    const value =
      key === undefined ? args[next++] : (args[Number(key)] ?? call.named.find(({ name }) => name === key)?.value);
    return /^%[\d.]*[dfxt]$/.test(piece) ? constant('0') : value;
  });
  return pieces.every((piece) => piece !== undefined) ? pieces : undefined;
}

export function partsOfHost(unit: Unit, items: readonly Value[]): Value[] {
  const parts: Value[] = [];
  let before = '';
  for (const item of items) {
    const text = unit.textOf(item);
    if (text === undefined && HOST_IS_OPEN.test(before)) parts.push(item);
    before += text ?? 'x';
  }
  return parts;
}

/** Joins the lists that a vector is made of. */
export function flattened(unit: Unit, items: readonly Value[], depth = 0): Value[] {
  return items.flatMap((item) => {
    const inner = unit.resolved(item.op === 'spread' ? item.object : item);
    if (depth > MAX_ALIASES) return item;
    if (inner.op === 'list') return flattened(unit, inner.items, depth + 1);
    // Lists are added to each other as strings are, and only a sum of lists starts with one.
    const [start] = inner.op === 'concat' ? inner.items : [];
    const isSum = start !== undefined && (item.op === 'spread' || unit.resolved(start).op === 'list');
    if (isSum && inner.op === 'concat') return flattened(unit, inner.items, depth + 1);
    const isList = inner.op === 'call' && /^(?:asList|of)$/.test(lastNameOf(inner));
    return isList ? flattened(unit, inner.args, depth + 1) : item;
  });
}

/** The script that a vector gives to a shell or an interpreter. */
export function scriptOf(unit: Unit, vector: readonly Value[]): Value[] | undefined {
  const shell = vector.findIndex((item) => SHELL.test(unit.textOf(item) ?? '') || /shell/i.test(lastNameOf(item)));
  const flag = vector.findIndex((item, at) => at > shell && SCRIPT_FLAG.test(unit.textOf(item) ?? ''));
  return shell >= 0 && flag >= 0 ? vector.slice(flag + 1, flag + 2) : undefined;
}

export function readsAsSql(unit: Unit, items: readonly Value[]): boolean {
  const pieces = items.flatMap((item) => {
    const found = unit.resolved(item);
    return found.op === 'concat' ? found.items : found.op === 'call' ? (formattedBy(unit, found) ?? []) : found;
  });
  return SQL_TEXT.test(pieces.map((piece) => unit.textOf(piece) ?? '').join(''));
}
