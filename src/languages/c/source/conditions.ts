/** Which way `#if` goes in a default build: GCC on 64-bit Linux, with every `HAVE_` feature and no other option. */
import type { Token } from './tokens.js';

export type Defined = ReadonlyMap<string, number>;

const PREDEFINED: Defined = new Map([
  ...'__linux__ __linux __unix__ __unix __x86_64__ __LP64__ __ELF__ __STDC__ __GLIBC__ __has_include __has_attribute __has_builtin'
    .split(' ')
    .map((name) => [name, 1] as const),
  ...['INT_MAX', 'UINT_MAX'].map((name, at) => [name, 2 ** (31 + at) - 1] as const),
  ...['LONG_MAX', 'ULONG_MAX', 'LLONG_MAX', 'SIZE_MAX', 'UINTPTR_MAX'].map(
    (name) => [name, 2 ** (name.startsWith('L') ? 63 : 64)] as const,
  ),
  ...'EDOM ERANGE EINVAL ENOENT EINTR EAGAIN static_assert'.split(' ').map((name) => [name, 1] as const),
  ['CHAR_BIT', 8],
  ['_POSIX_VERSION', 200_809],
  ['__GNUC__', 12],
  ['__STDC_VERSION__', 201_710],
]);

const BINARY: Readonly<Record<string, readonly [precedence: number, apply: (a: number, b: number) => unknown]>> = {
  '||': [1, (a, b) => a || b],
  '&&': [2, (a, b) => a && b],
  '==': [3, (a, b) => a === b],
  '!=': [3, (a, b) => a !== b],
  '<': [4, (a, b) => a < b],
  '>': [4, (a, b) => a > b],
  '<=': [4, (a, b) => a <= b],
  '>=': [4, (a, b) => a >= b],
  '<<': [5, (a, b) => a * 2 ** b],
  '>>': [5, (a, b) => Math.floor(a / 2 ** b)],
  '+': [6, (a, b) => a + b],
  '-': [6, (a, b) => a - b],
  '*': [7, (a, b) => a * b],
};
// Far longer than any condition that a person writes, and short enough for the stack.
const MAX_TOKENS = 500;

export function valueOfMacro(name: string, defined: Defined): number | undefined {
  return (
    defined.get(name) ?? PREDEFINED.get(name) ?? (/(?:^|_)HAVE_|_(?:POSIX|LINUX|UNIX)$/.test(name) ? 1 : undefined)
  );
}

export function evaluate(tokens: readonly Token[], defined: Defined): number {
  let at = 0;
  const take = (text: string): boolean => tokens[at]?.text === text && ++at > 0;
  const operand = (): number => {
    if (take('!')) return Number(!operand());
    if (take('-')) return -operand();
    if (take('(')) {
      const inner = binary(0);
      take(')');
      return inner;
    }
    const { kind, text = '' } = tokens[at++] ?? {};
    if (text.startsWith("'")) return text.charCodeAt(1);
    if (kind !== 'name') return Number(text.replace(/[ul]+$/i, '')) || 0;
    const hasArguments = take('(');
    const name = text === 'defined' ? (tokens[at++]?.text ?? '') : text;
    if (hasArguments) while (at < tokens.length && !take(')')) at++;
    const value = valueOfMacro(name, defined);
    return text === 'defined' ? Number(value !== undefined) : (value ?? 0);
  };
  const binary = (above: number): number => {
    for (let left = operand(); ;) {
      // Each `>` is a token, since it may end a template's arguments.
      const isShift = tokens[at]?.text === '>' && tokens[at + 1]?.text === '>';
      const operator = tokens[at]?.kind === 'mark' ? BINARY[isShift ? '>>' : (tokens[at]?.text ?? '')] : undefined;
      if (!operator || operator[0] <= above) return left;
      at += isShift ? 2 : 1;
      left = Number(operator[1](left, binary(operator[0])));
    }
  };
  return tokens.length > MAX_TOKENS ? 0 : binary(0);
}
