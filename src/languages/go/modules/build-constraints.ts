/** The conditions under which a Go file is compiled: its `//go:build` line and the suffixes of its name. */
import { baseNameOf } from '../../../workspace/paths.js';

/** Those of `go tool dist list`, the most used first, and then the names that Go only reserves. */
export const SYSTEMS: readonly string[] = `linux darwin windows freebsd openbsd netbsd dragonfly solaris illumos aix
  android ios js wasip1 plan9 zos hurd nacl`.split(/\s+/);
export const ARCHITECTURES: readonly string[] = `amd64 arm64 386 arm riscv64 ppc64le ppc64 s390x loong64 mips64le mips64
  mipsle mips wasm amd64p32 armbe arm64be mips64p32 mips64p32le ppc riscv s390 sparc sparc64`.split(/\s+/);

// Go refuses conditions of about this size too, and the limit bounds the recursion of the parser.
const MAX_TOKENS = 2000;

export interface Constraint {
  readonly tags: readonly string[];
  readonly holds: (isSet: (tag: string) => boolean) => boolean;
}

/** The suffixes of a file's name, as the terms of a condition. */
export function termsOfFileName(path: string): string[] {
  const parts = (baseNameOf(path).split('.')[0] ?? '').split('_').slice(1);
  if (parts.at(-1) === 'test') parts.pop();
  const last = parts.at(-1) ?? '';
  if (ARCHITECTURES.includes(last)) return SYSTEMS.includes(parts.at(-2) ?? '') ? parts.slice(-2) : [last];
  return SYSTEMS.includes(last) ? [last] : [];
}

/** A malformed condition always holds, so that a typing slip does not hide the file's declarations. */
export function parseConstraint(condition: string): Constraint {
  const tokens = condition.match(/&&|\|\||[\p{L}\p{N}_.]+|\S/gu) ?? [];
  const tags = new Set<string>();
  let position = 0;
  let isMalformed = false;

  function accept(token: string): boolean {
    if (tokens[position] !== token) return false;
    position++;
    return true;
  }

  function parseOr(): Constraint['holds'] {
    const terms = [parseAnd()];
    while (accept('||')) terms.push(parseAnd());
    return (isSet) => terms.some((term) => term(isSet));
  }

  function parseAnd(): Constraint['holds'] {
    const terms = [parseTerm()];
    while (accept('&&')) terms.push(parseTerm());
    return (isSet) => terms.every((term) => term(isSet));
  }

  function parseTerm(): Constraint['holds'] {
    if (accept('!')) {
      const negated = parseTerm();
      return (isSet) => !negated(isSet);
    }
    if (accept('(')) {
      const inner = parseOr();
      if (!accept(')')) isMalformed = true;
      return inner;
    }
    const tag = tokens[position++] ?? '';
    if (!/^[\p{L}\p{N}_.]/u.test(tag)) isMalformed = true;
    tags.add(tag);
    return (isSet) => isSet(tag);
  }

  const holds = tokens.length > MAX_TOKENS ? undefined : parseOr();
  return !holds || isMalformed || position < tokens.length
    ? { tags: [], holds: () => true }
    : { tags: [...tags], holds };
}
