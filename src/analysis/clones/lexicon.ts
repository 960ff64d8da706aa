/** As much of each language's spelling as it takes to cut a function into tokens. */
import { hashText } from '../../facts/hash.js';

export interface Lexicon {
  /** Matches a comment at `lastIndex`. */
  readonly comment: RegExp;
  /** Matches a string, a character or a regular expression at `lastIndex`. */
  readonly quoted: RegExp;
  /** The characters that either can start with. */
  readonly openers: ReadonlySet<number>;
  /** By `hashText`: the words that are structure, and what each does. */
  readonly keywords: ReadonlyMap<number, 'control' | 'plain'>;
  /** What marks a function's body. `assigned` is braces, or an expression after `=`. */
  readonly body: 'braces' | 'assigned' | 'indent' | 'end';
}

interface Spelling {
  readonly comments?: readonly RegExp[];
  readonly quoted: readonly RegExp[];
  readonly openers?: string;
  readonly keywords: string;
  readonly body?: Lexicon['body'];
}

const SLASHES = [/\/\/.*/, /\/\*[^]*?\*\//];
const HASH = /#.*/;
const DOUBLE = /"(?:[^"\\\n]|\\[^])*"/;
const SINGLE = /'(?:[^'\\\n]|\\[^])*'/;
const LONG_DOUBLE = /"(?:[^"\\]|\\[^])*"/;
const LONG_SINGLE = /'(?:[^'\\]|\\[^])*'/;
const TRIPLE = /"""[^]*?"""/;
// A lifetime or a digit separator has no closing quote.
const CHARACTER = /'(?:[^'\\\n]{1,2}|\\[^\n][^'\n]{0,9})'/;
const TEMPLATE = /`(?:[^`\\]|\\[^])*`/;
const PATTERN = /\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\/[a-z]*/;

const CONTROL = 'if for while';
const BRACED = 'else return break continue switch case default do try catch finally throw new';
const MORE_CONTROL = new Set(
  'elif elsif elseif foreach switch match when select try rescue unless until loop'.split(' '),
);

function lexicon({ comments = SLASHES, quoted, openers = '', keywords, body = 'braces' }: Spelling): Lexicon {
  const anyOf = (patterns: readonly RegExp[]): RegExp =>
    new RegExp(patterns.map(({ source }) => source).join('|'), 'y');
  const roles = new Map<number, 'control' | 'plain'>(CONTROL.split(' ').map((word) => [hashText(word), 'control']));
  for (const word of keywords.split(' ')) roles.set(hashText(word), MORE_CONTROL.has(word) ? 'control' : 'plain');
  const codes = new Set(Buffer.from(`"'/${openers}`));
  return { comment: anyOf(comments), quoted: anyOf(quoted), openers: codes, keywords: roles, body };
}

const SPELLINGS: Readonly<Record<string, Spelling>> = {
  typescript: {
    quoted: [DOUBLE, SINGLE, TEMPLATE, PATTERN],
    openers: '`',
    keywords: `${BRACED} const let var function class await yield typeof instanceof in of delete as`,
  },
  python: {
    comments: [HASH, /\\\n\s*/],
    quoted: [/"""(?:[^\\]|\\[^])*?"""/, /'''(?:[^\\]|\\[^])*?'''/, DOUBLE, SINGLE],
    openers: '#\\',
    keywords:
      'elif else return break continue try except finally raise with as def class lambda await yield in is not and or del assert pass import from',
    body: 'indent',
  },
  go: {
    quoted: [DOUBLE, CHARACTER, /`[^`]*`/],
    openers: '`',
    keywords:
      'else return break continue switch case default select range func go defer var const map chan struct goto',
  },
  java: { quoted: [TRIPLE, DOUBLE, CHARACTER], keywords: `${BRACED} instanceof synchronized assert` },
  kotlin: {
    quoted: [TRIPLE, DOUBLE, CHARACTER],
    keywords: 'else return break continue when do try catch finally throw val var fun in is as object',
    body: 'assigned',
  },
  csharp: {
    quoted: [TRIPLE, /(?<=@\$?)"(?:[^"]|"")*"/, DOUBLE, CHARACTER],
    keywords: `${BRACED} foreach in is as using lock await yield out ref`,
  },
  c: {
    quoted: [/(?<=R)"(\w*)\([^]*?\)\1"/, DOUBLE, CHARACTER],
    keywords: `${BRACED} goto sizeof struct delete`,
  },
  rust: {
    quoted: [/(?<=r(#+))"[^]*?"\1/, /(?<=\br)"[^"]*"/, LONG_DOUBLE, CHARACTER],
    keywords: 'else return break continue match loop let mut fn in as move unsafe await',
  },
  php: {
    comments: [...SLASHES, /#(?!\[).*/],
    quoted: [LONG_DOUBLE, LONG_SINGLE, /<<<\s*['"]?(\w+)[^]*?\n\s*\1\b/],
    openers: '#<',
    keywords: `${BRACED} elseif foreach as match function fn use instanceof yield echo`,
  },
  ruby: {
    comments: [HASH, /(?<=\n)=begin[^]*?\n=end/],
    quoted: [LONG_DOUBLE, SINGLE, PATTERN, /<<[~-]['"]?(\w+)[^]*?\n\s*\1\b/],
    openers: '#<=',
    keywords:
      'elsif else unless until case when return break next begin rescue ensure raise do end def yield and or not',
    body: 'end',
  },
};

const lexicons = new Map<string, Lexicon>();

/** A family that is not described here is read like Java. */
export function lexiconOf(family: string): Lexicon {
  let found = lexicons.get(family);
  if (!found) lexicons.set(family, (found = lexicon(SPELLINGS[family] ?? (SPELLINGS.java as Spelling))));
  return found;
}
