/** The kinds of token, and the tables that spell them. Those that parse alike share a kind. */
import { fillAutomaton } from '../../common/token-automaton.js';

/** An enum, because the bundler replaces its members with numbers. */
export const enum Token {
  End,
  Invalid,

  // These can start the operand of a cast to a class.
  Name,
  Integer,
  Float,
  Character,
  String,
  Null,
  Boolean,
  This,
  Super,
  New,
  Switch,
  OpenParen,
  Not,
  Primitive,

  // Binary operators, from the loosest. A `>` is always a token of its own, since it may close type arguments.
  Or,
  And,
  Pipe,
  Caret,
  Ampersand,
  Equality,
  Less,
  Greater,
  LessOrEqual,
  Instanceof,
  ShiftLeft,
  Sign,
  Star,
  Quotient,

  Step,
  CloseParen,
  OpenBracket,
  CloseBracket,
  OpenBrace,
  CloseBrace,
  Comma,
  Dot,
  Ellipsis,
  Colon,
  DoubleColon,
  Semicolon,
  Question,
  Arrow,
  Assign,
  Update,

  // These can be among the modifiers of a declaration.
  At,
  Modifier,
  Static,
  Default,
  Synchronized,

  Assert,
  Case,
  Catch,
  Class,
  Do,
  Else,
  Enum,
  Extends,
  Finally,
  For,
  If,
  Implements,
  Import,
  Interface,
  Jump,
  Package,
  Return,
  Throw,
  Throws,
  Try,
  While,
}

export const SHIFT_PRECEDENCE = 8;

/** Zero for a token that is no binary operator. */
export function precedenceOf(token: Token): number {
  if (token < Token.Or || token > Token.Quotient) return 0;
  if (token <= Token.Equality) return token - Token.Or + 1;
  return token <= Token.Instanceof ? 7 : token === Token.ShiftLeft ? SHIFT_PRECEDENCE : token === Token.Sign ? 9 : 10;
}

// Literals, so that a spelling used as a node's type compares with another literal by address.
const SPELLED: readonly (readonly [Token, ...string[]])[] = [
  [Token.OpenParen, '('],
  [Token.CloseParen, ')'],
  [Token.OpenBracket, '['],
  [Token.CloseBracket, ']'],
  [Token.OpenBrace, '{'],
  [Token.CloseBrace, '}'],
  [Token.Not, '!', '~'],
  [Token.Or, '||'],
  [Token.And, '&&'],
  [Token.Pipe, '|'],
  [Token.Caret, '^'],
  [Token.Ampersand, '&'],
  [Token.Equality, '==', '!='],
  [Token.Less, '<'],
  [Token.Greater, '>'],
  [Token.LessOrEqual, '<='],
  [Token.ShiftLeft, '<<'],
  [Token.Sign, '+', '-'],
  [Token.Star, '*'],
  [Token.Quotient, '/', '%'],
  [Token.Step, '++', '--'],
  [Token.Comma, ','],
  [Token.Dot, '.'],
  [Token.Ellipsis, '...'],
  [Token.Colon, ':'],
  [Token.DoubleColon, '::'],
  [Token.Semicolon, ';'],
  [Token.Question, '?'],
  [Token.Arrow, '->'],
  [Token.Assign, '='],
  [Token.Update, '+=', '-=', '*=', '/=', '%=', '&=', '|=', '^=', '<<='],
  [Token.At, '@'],
  [Token.Null, 'null'],
  [Token.Boolean, 'true', 'false'],
  [Token.This, 'this'],
  [Token.Super, 'super'],
  [Token.New, 'new'],
  [Token.Switch, 'switch'],
  [Token.Primitive, 'void', 'boolean', 'byte', 'short', 'int', 'long', 'char', 'float', 'double'],
  [Token.Instanceof, 'instanceof'],
  [
    Token.Modifier,
    'public',
    'protected',
    'private',
    'abstract',
    'final',
    'strictfp',
    'native',
    'transient',
    'volatile',
  ],
  [Token.Static, 'static'],
  [Token.Default, 'default'],
  [Token.Synchronized, 'synchronized'],
  [Token.Assert, 'assert'],
  [Token.Case, 'case'],
  [Token.Catch, 'catch'],
  [Token.Class, 'class'],
  [Token.Do, 'do'],
  [Token.Else, 'else'],
  [Token.Enum, 'enum'],
  [Token.Extends, 'extends'],
  [Token.Finally, 'finally'],
  [Token.For, 'for'],
  [Token.If, 'if'],
  [Token.Implements, 'implements'],
  [Token.Import, 'import'],
  [Token.Interface, 'interface'],
  [Token.Jump, 'break', 'continue'],
  [Token.Package, 'package'],
  [Token.Return, 'return'],
  [Token.Throw, 'throw'],
  [Token.Throws, 'throws'],
  [Token.Try, 'try'],
  [Token.While, 'while'],
  // Keywords only in some places.
  [Token.Name, 'module', 'non', 'open', 'permits', 'record', 'sealed', 'when', 'yield'],
];

const STATE_COUNT = 400;
export const TRANSITIONS = new Uint16Array(STATE_COUNT << 7);
const automaton = fillAutomaton<Token>(TRANSITIONS, {
  spelled: SPELLED,
  name: Token.Name,
  invalid: Token.Invalid,
  nameCharacter: /[\w$]/,
});
export const TOKEN_OF_STATE = Uint8Array.from(automaton.tokens);
/** Empty for an ordinary name. */
export const SPELLING_OF_STATE: readonly string[] = automaton.spellings;
