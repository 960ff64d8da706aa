/** The operations on strings and lists that paths and tables of routes are made with. */
import type { Call } from '../framework.js';
import { deferred, forced, text, textOf, UNKNOWN, UNKNOWN_PART, valueOf, type Operand, type Value } from './values.js';

// A string or list that doubles in a loop must not fill the memory.
const MAX_LENGTH = 10_000;

/** Whether it is a text with no unknown part. */
export function isSettled(value: Value): boolean {
  return value.kind === 'text' && !value.text.includes(UNKNOWN_PART);
}

/** Reads no other file to find out. */
export function carriesRouter(value: Value, depth = 2): boolean {
  if (value.kind === 'router') return true;
  if (value.kind === 'deferred') return carriesRouter(value.peek() ?? UNKNOWN, depth);
  const parts = value.kind === 'record' ? [...value.fields.values()] : value.kind === 'list' ? value.items : [];
  return depth > 0 && parts.some((part) => carriesRouter(part.value, depth - 1));
}

function whenNeeded(parts: readonly Operand[], compute: () => Value): Value {
  return parts.some(({ value }) => value.kind === 'deferred') ? deferred(compute) : compute();
}

export function joined(parts: readonly Operand[]): Value {
  return whenNeeded(parts, () => {
    const values = parts.map(valueOf);
    if (values.some(({ kind }) => kind === 'list')) {
      const items = parts.flatMap((part, at) => (values[at]?.kind === 'list' ? values[at].items : part));
      return items.length > MAX_LENGTH ? UNKNOWN : { kind: 'list', items };
    }
    const whole = parts.map((part) => textOf(part)).join('');
    return whole.length <= MAX_LENGTH && values.some(({ kind }) => kind === 'text') ? text(whole) : UNKNOWN;
  });
}

/** Of alternatives, the first that is known. Texts that differ leave it open. */
export function firstKnown(options: readonly Operand[]): Value {
  if (options.length === 1) return options[0]?.value ?? UNKNOWN;
  const router = options.find(({ value }) => carriesRouter(value));
  if (router) return router.value;
  return whenNeeded(options, () => {
    const known = options.map(valueOf).filter(({ kind }) => kind !== 'unknown' && kind !== 'external');
    const texts = new Set(known.flatMap((value) => (value.kind === 'text' && value.text !== '' ? value.text : [])));
    return texts.size > 1
      ? UNKNOWN
      : (known.find((value) => value.kind !== 'text' || value.text !== '') ?? known[0] ?? UNKNOWN);
  });
}

/** Fills the holes of a format string in turn. */
export function formatted(format: Operand | undefined, holes: RegExp, args: readonly Operand[]): Value {
  if (valueOf(format).kind !== 'text') return UNKNOWN;
  let next = 0;
  return text(textOf(format).replace(holes, () => textOf(args[next++], UNKNOWN_PART)));
}

/** Undefined for any other method. */
export function callBuiltinMethod(
  object: Operand,
  { name, args, named }: Call,
  apply: (callee: Operand, item: Operand) => Value,
): Value | undefined {
  const { value } = object;
  const [first] = args;
  if (value.kind === 'text') {
    if (/^(?:toLowerCase|lower)$/.test(name)) return text(value.text.toLowerCase());
    if (/^(?:toUpperCase|upper)$/.test(name)) return text(value.text.toUpperCase());
    if (name !== 'format') return undefined;
    let next = 0;
    const fill = (_: string, key: string): string =>
      textOf(named.get(key) ?? args[key === '' ? next++ : Number(key)], UNKNOWN_PART);
    return text(value.text.replace(/\{(\w*)\}/g, fill));
  }
  if (value.kind !== 'list' || !first || value.items.length > MAX_LENGTH) return undefined;
  if (name === 'forEach' || name === 'map')
    return { kind: 'list', items: value.items.map((item) => ({ ...item, value: apply(first, item) })) };
  const added = name === 'extend' ? forced(first.value) : undefined;
  if (added) value.items.push(...(added.kind === 'list' ? added.items : [first]));
  else if (name === 'push' || name === 'append') value.items.push(...args);
  else if (name === 'insert') value.items.push(...args.slice(1));
  else return undefined;
  return UNKNOWN;
}
