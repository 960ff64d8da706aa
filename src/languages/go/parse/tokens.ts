/** The kinds of token, and the tables that spell them. Operators that parse alike share a kind. */
import { fillAutomaton } from '../../common/token-automaton.js';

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

// The states fit a byte.
export const TRANSITIONS = new Uint8Array(256 << 7);
export const { tokens: TOKEN_OF_STATE, spellings: SPELLING_OF_STATE } = fillAutomaton<Token>(TRANSITIONS, {
  spelled: SPELLED,
  name: Token.Name,
  invalid: Token.Invalid,
  nameCharacter: /\w/,
});
