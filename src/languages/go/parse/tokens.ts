/** The kinds of token, and the tables that spell them. Operators that parse alike share a kind. */

/** An enum, because the bundler replaces its members with numbers. */
export const enum Token {
  // A line break after one of these ends a statement.
  Name,
  Integer,
  Float,
  Imaginary,
  Rune,
  String,
  RawString,
  CloseParen,
  CloseBracket,
  CloseBrace,
  Increment,
  Decrement,
  Break,
  Continue,
  Fallthrough,
  Return,

  OpenParen,
  OpenBracket,
  OpenBrace,
  Comma,
  Dot,
  Ellipsis,
  Colon,
  Semicolon,
  LineEnd,
  Assign,
  Define,
  Update,
  Arrow,
  Not,
  Tilde,
  Or,
  And,
  Comparison,
  Sign,
  Pipe,
  Star,
  Ampersand,
  Product,

  Case,
  Chan,
  Const,
  Default,
  Defer,
  Else,
  For,
  Func,
  Go,
  Goto,
  If,
  Import,
  Interface,
  Map,
  Package,
  Range,
  Select,
  Struct,
  Switch,
  Type,
  Var,

  Invalid,
  End,
}

export function endsLine(token: Token): boolean {
  return token <= Token.Return;
}

/** Zero for a token that is no binary operator. */
export function precedenceOf(token: Token): number {
  if (token < Token.Or || token > Token.Product) return 0;
  if (token >= Token.Star) return 5;
  return token >= Token.Sign ? 4 : token - Token.Or + 1;
}

// Literals, so that a spelling used as a node's type compares with another literal by address.
const SPELLED: readonly (readonly [Token, ...string[]])[] = [
  [Token.OpenParen, '('],
  [Token.CloseParen, ')'],
  [Token.OpenBracket, '['],
  [Token.CloseBracket, ']'],
  [Token.OpenBrace, '{'],
  [Token.CloseBrace, '}'],
  [Token.Increment, '++'],
  [Token.Decrement, '--'],
  [Token.Comma, ','],
  [Token.Dot, '.'],
  [Token.Ellipsis, '...'],
  [Token.Colon, ':'],
  [Token.Semicolon, ';'],
  [Token.Assign, '='],
  [Token.Define, ':='],
  [Token.Update, '+=', '-=', '*=', '/=', '%=', '&=', '|=', '^=', '<<=', '>>=', '&^='],
  [Token.Arrow, '<-'],
  [Token.Not, '!'],
  [Token.Tilde, '~'],
  [Token.Or, '||'],
  [Token.And, '&&'],
  [Token.Comparison, '==', '!=', '<', '<=', '>', '>='],
  [Token.Sign, '+', '-', '^'],
  [Token.Pipe, '|'],
  [Token.Star, '*'],
  [Token.Ampersand, '&'],
  [Token.Product, '/', '%', '<<', '>>', '&^'],
  [Token.Break, 'break'],
  [Token.Case, 'case'],
  [Token.Chan, 'chan'],
  [Token.Const, 'const'],
  [Token.Continue, 'continue'],
  [Token.Default, 'default'],
  [Token.Defer, 'defer'],
  [Token.Else, 'else'],
  [Token.Fallthrough, 'fallthrough'],
  [Token.For, 'for'],
  [Token.Func, 'func'],
  [Token.Go, 'go'],
  [Token.Goto, 'goto'],
  [Token.If, 'if'],
  [Token.Import, 'import'],
  [Token.Interface, 'interface'],
  [Token.Map, 'map'],
  [Token.Package, 'package'],
  [Token.Range, 'range'],
  [Token.Return, 'return'],
  [Token.Select, 'select'],
  [Token.Struct, 'struct'],
  [Token.Switch, 'switch'],
  [Token.Type, 'type'],
  [Token.Var, 'var'],
  // As values, these names have node types of their own.
  [Token.Name, 'nil', 'true', 'false', 'iota'],
];

// An automaton over ASCII reads names, keywords and operators in one pass. Its states fit a byte.
const STATE_COUNT = 256;
export const STOP = 0;
export const START = 1;
export const IN_NAME = 2;

/** By `state << 7 | character`. */
export const TRANSITIONS = new Uint8Array(STATE_COUNT << 7);
export const TOKEN_OF_STATE: Token[] = [Token.Invalid, Token.Invalid, Token.Name];
/** Empty for an ordinary name. */
export const SPELLING_OF_STATE: string[] = ['', '', ''];

function addState(isWord: boolean): number {
  const state = TOKEN_OF_STATE.push(isWord ? Token.Name : Token.Invalid) - 1;
  SPELLING_OF_STATE.push('');
  if (isWord) TRANSITIONS.copyWithin(state << 7, IN_NAME << 7, (IN_NAME + 1) << 7);
  return state;
}

function buildAutomaton(): void {
  for (let code = 0; code < 128; code++) {
    const character = String.fromCharCode(code);
    if (/\w/.test(character)) TRANSITIONS[(IN_NAME << 7) | code] = IN_NAME;
    if (/[a-z_]/i.test(character)) TRANSITIONS[(START << 7) | code] = IN_NAME;
  }
  for (const [token, ...spellings] of SPELLED) {
    for (const spelling of spellings) {
      let state = START;
      for (let index = 0; index < spelling.length; index++) {
        const slot = (state << 7) | spelling.charCodeAt(index);
        if (TRANSITIONS[slot]! <= IN_NAME) TRANSITIONS[slot] = addState(TRANSITIONS[slot] === IN_NAME);
        state = TRANSITIONS[slot]!;
      }
      TOKEN_OF_STATE[state] = token;
      SPELLING_OF_STATE[state] = spelling;
    }
  }
}

buildAutomaton();
