/**
 * Ripgrep's regular expressions as JavaScript's.
 *
 * Invariant: on one line the two match alike. So words, digits and spaces are Unicode's, where JavaScript's are ASCII.
 */
import { InputError } from '../../workspace/input-error.js';
import type { TextPattern } from './model.js';

const WORD = String.raw`\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\u200C\u200D`;
const [AFTER_WORD, BEFORE_WORD] = [`(?<=[${WORD}])`, `(?=[${WORD}])`];
const [NOT_AFTER_WORD, NOT_BEFORE_WORD] = [`(?<![${WORD}])`, `(?![${WORD}])`];

/** What each stands for inside brackets. Its capital is the complement. */
const SETS: Readonly<Record<string, string>> = {
  w: WORD,
  d: String.raw`\p{Nd}`,
  s: String.raw`\p{White_Space}`,
  h: String.raw`\t\p{Zs}`,
};
const POSIX_SETS: Readonly<Record<string, string>> = {
  alnum: '0-9A-Za-z',
  alpha: 'A-Za-z',
  ascii: String.raw`\x00-\x7F`,
  blank: String.raw`\t `,
  cntrl: String.raw`\x00-\x1F\x7F`,
  digit: '0-9',
  graph: '!-~',
  lower: 'a-z',
  print: ' -~',
  punct: String.raw`!-\/:-@\[-\x60{-~`,
  space: String.raw`\t-\r `,
  upper: 'A-Z',
  word: '0-9A-Za-z_',
  xdigit: '0-9A-Fa-f',
};
const ASSERTIONS: Readonly<Record<string, string>> = {
  b: `(?:${AFTER_WORD}${NOT_BEFORE_WORD}|${NOT_AFTER_WORD}${BEFORE_WORD})`,
  B: `(?:${AFTER_WORD}${BEFORE_WORD}|${NOT_AFTER_WORD}${NOT_BEFORE_WORD})`,
  '<': NOT_AFTER_WORD + BEFORE_WORD,
  '>': AFTER_WORD + NOT_BEFORE_WORD,
  A: '^',
  z: '$',
  Z: '$',
};

const ESCAPE = String.raw`\\(?:[pPxu]\{[^}]*\}|[pP][A-Z]|[^])`;
const POSIX_SET = String.raw`\[:\^?[a-z]+:\]`;
const BRACKETS = String.raw`\[\^?\]?(?:${POSIX_SET}|\\[^]|[^\]\\])*\]`;
const TOKEN = new RegExp(
  String.raw`\\Q[^]*?(?:\\E|$)|${ESCAPE}|${BRACKETS}|\{\d+(?:,\d*)?\}|\(\?P(?:<|=\w+\))|[^]`,
  'gu',
);
const BRACKET_ITEM = new RegExp(`${POSIX_SET}|${ESCAPE}|[^]`, 'gu');
const LEADING_FLAGS = /^\(\?([imsu]*)(?:-([ims]+))?\)/;

function literal(text: string): string {
  return text.replace(/\W/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

function propertyOf(name: string): string {
  try {
    return new RegExp(`\\p{${name}}`, 'u').source.slice(2);
  } catch {
    return `{Script=${name}}`;
  }
}

/** An escape that means the same inside brackets and outside. */
function escapeOf(token: string): string {
  const [letter = '', rest] = [token[1], token.slice(2)];
  if (/[pP]/.test(letter)) return `\\${letter}${propertyOf(rest.replace(/[{}]/g, ''))}`;
  if (letter === 'x' && rest !== '') return `\\u${rest}`;
  return /[a-z\d]/i.test(letter) ? token : literal(token.slice(1));
}

function setOf(token: string): { members: string; isComplement: boolean } | undefined {
  const isPosix = token.startsWith('[:');
  const name = isPosix ? token.replace(/\W/g, '') : (/^\\(\w)$/.exec(token)?.[1] ?? '');
  const table = isPosix ? POSIX_SETS : SETS;
  const members = Object.hasOwn(table, name.toLowerCase()) ? table[name.toLowerCase()] : undefined;
  return members === undefined ? undefined : { members, isComplement: /^(?:\[:\^|\\[A-Z])/.test(token) };
}

/** JavaScript has no complement inside brackets, so each becomes an alternative. */
function bracketsOf(token: string): string {
  const isNegated = token[1] === '^';
  const items = token.slice(isNegated ? 2 : 1, -1).match(BRACKET_ITEM) ?? [];
  const sets = items.map(setOf);
  const complements = sets.flatMap((set) => (set?.isComplement ? `[^${set.members}]` : []));
  const members = items.map((item, at) => {
    const set = sets[at];
    if (set) return set.isComplement ? '' : set.members;
    const isRange = item === '-' && at > 0 && at < items.length - 1 && !sets[at - 1] && !sets[at + 1];
    return item.startsWith('\\') ? escapeOf(item) : isRange ? item : literal(item);
  });
  const own = `[${isNegated ? '^' : ''}${members.join('')}]`;
  if (complements.length === 0) return own;
  return isNegated ? `(?:(?!${complements.join('|')})${own})` : `(?:${own}|${complements.join('|')})`;
}

function translated(token: string): string {
  if (token.startsWith('\\Q')) return literal(token.slice(2).replace(/\\E$/, ''));
  if (token.startsWith('(?P')) return token === '(?P<' ? '(?<' : `\\k<${token.slice(4, -1)}>`;
  if (token.length === 1) return /[{}\]]/.test(token) ? literal(token) : token;
  if (token.startsWith('[')) return bracketsOf(token);
  if (!token.startsWith('\\')) return token;
  const set = setOf(token);
  return set ? `[${set.isComplement ? '^' : ''}${set.members}]` : (ASSERTIONS[token.slice(1)] ?? escapeOf(token));
}

export function badRegex(cause: string): InputError {
  return new InputError('bad_regex', `The pattern is not a valid regex: ${cause}. Escape it, or set fixed=true.`);
}

/** For one line without its end. Gives the error where JavaScript cannot express the pattern. */
export function regexOf({ source, isFixed, ignoresCase }: TextPattern): RegExp | InputError {
  const [flags = '', set = '', cleared = ''] = (!isFixed && LEADING_FLAGS.exec(source)) || [];
  const body = isFixed ? literal(source) : source.slice(flags.length).replace(TOKEN, translated);
  try {
    return new RegExp(body, (ignoresCase || set.includes('i')) && !cleared.includes('i') ? 'isu' : 'su');
  } catch (error) {
    return badRegex(String(error).split(': ').at(-1)?.toLowerCase() ?? '');
  }
}

/** Ripgrep searches many lines at once, and can then miss the ends of the text that `\A` and `\z` ask for. */
export function sourceForRipgrep({ source, isFixed }: TextPattern): string {
  const anchored = (token: string): string => (/^\\[AzZ]$/.test(token) ? translated(token) : token);
  return isFixed ? source : source.replace(TOKEN, anchored);
}

function matchesLineFeed(token: string): boolean {
  const regex = /^[\\[]./.test(token) && regexOf({ source: `^${token}$`, isFixed: false, ignoresCase: false });
  return regex instanceof RegExp && regex.test('\n');
}

/** Once told of CRLF, ripgrep leaves a lone LF on the lines that it gives PCRE2. No match or look-ahead may take it. */
export function sourceForPcre2(pattern: TextPattern): string {
  const source = sourceForRipgrep(pattern);
  const lookAhead = source.search(/\(\?[=!]/);
  const guarded = source.replace(TOKEN, (token, at: number) => {
    if (token.startsWith('\\Q')) return `${token}\\E`;
    return lookAhead >= 0 && at > lookAhead && matchesLineFeed(token) ? String.raw`(?:(?!\n)${token})` : token;
  });
  const asciiPosixSets = source.includes('[:') ? '(?aP)' : '';
  return String.raw`${asciiPosixSets}(?:${guarded})(?!(?<=\n)\z)`;
}

/** A pattern that needs a line break would find nothing, which would pass for an answer. */
export function requireOneLine({ source, isFixed }: TextPattern): void {
  const tokens: readonly string[] = isFixed ? [] : (source.match(TOKEN) ?? []);
  const isNeededBreak = (token: string, at: number): boolean =>
    /^\\[nr]$/.test(token) && !/^[?*]$/.test(tokens[at + 1] ?? '');
  if (/[\r\n]/.test(source) || tokens.some(isNeededBreak)) {
    const remedy = 'search for one line, and use $ for its end.';
    throw new InputError('multiline_pattern', `Lines are matched one at a time, without their line breaks; ${remedy}`);
  }
}
