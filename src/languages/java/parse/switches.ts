/** `switch`, which is the same as a statement and as an expression, and patterns. */
import { giveUp, inField, wrap, type Node } from '../../common/direct-nodes.js';
import { parseExpression, parseParenthesized } from './expressions.js';
import { Place, type Parser } from './parser.js';
import { parseExpressionStatement, parseStatement } from './statements.js';
import { Token } from './tokens.js';
import { parseModifiers, parseSimpleType, parseUnannotatedType, tokenAfterType } from './types.js';

export function parseRecordPattern(p: Parser): Node {
  const type = p.at(Token.Name) ? parseSimpleType(p) : giveUp();
  p.descend();
  const body = p.list('record_pattern_body', Token.OpenParen, parseComponent, Token.CloseParen);
  p.ascend();
  return p.finish('record_pattern', type.start, [type, body]);
}

function parseComponent(p: Parser): Node {
  const start = p.start();
  if (p.text[start] !== '_' || (p.peek(1) !== Token.Comma && p.peek(1) !== Token.CloseParen)) return parsePattern(p);
  const blank = p.takeName();
  return blank.end === start + 1 ? blank : giveUp();
}

function parsePattern(p: Parser): Node {
  if (tokenAfterType(p) === Token.OpenParen) return parseRecordPattern(p);
  const start = p.start();
  parseModifiers(p);
  return p.finish('type_pattern', start, [parseUnannotatedType(p), p.takeName()]);
}

function parseCaseItem(p: Parser): Node | undefined {
  if (p.peek(-1) === Token.Comma && p.skip(Token.Default)) return undefined;
  const following = tokenAfterType(p);
  const isPattern = following === Token.Name || following === Token.OpenParen || p.at(Token.Modifier);
  return isPattern ? wrap('pattern', parsePattern(p)) : parseExpression(p);
}

function endOfLabel(p: Parser): number {
  for (let place = p.place; ;) {
    const token = p.kindAt(place);
    if (token === Token.Arrow || token === Token.Colon || token === Token.End) return place;
    place = token === Token.OpenParen ? p.afterGroup(place) : place + Place.Next;
  }
}

function parseLabel(p: Parser): Node {
  const { mark, labelArrow } = p;
  const start = p.start();
  if (!p.skip(Token.Default)) {
    p.expect(Token.Case);
    p.labelArrow = endOfLabel(p);
    p.addEach(parseCaseItem);
    if (p.atWord('when')) {
      p.next();
      p.add(wrap('guard', parseExpression(p)));
    }
    p.labelArrow = labelArrow;
  }
  const label = p.close('switch_label', start, mark);
  const patterns = label.children.filter(({ type }) => type === 'pattern');
  // Several patterns can share a label only if they name nothing.
  const isMixed = patterns.length > 0 && label.children.filter(({ type }) => type !== 'guard').length > 1;
  return isMixed && !patterns.every(({ end }) => /\b_\W*$/.test(p.text.slice(start, end))) ? giveUp() : label;
}

function parseGroup(p: Parser): Node {
  const start = p.start();
  const mark = p.mark;
  p.add(parseLabel(p));
  if (p.skip(Token.Arrow)) {
    p.add(p.at(Token.OpenBrace) || p.at(Token.Throw) ? parseStatement(p) : parseExpressionStatement(p));
    return p.close('switch_rule', start, mark);
  }
  p.expect(Token.Colon);
  while (!p.at(Token.Case) && !p.at(Token.Default) && !p.at(Token.CloseBrace)) p.add(parseStatement(p));
  return p.close('switch_block_statement_group', start, mark);
}

export function parseSwitch(p: Parser): Node {
  const start = p.start();
  p.next();
  const subject = inField('condition', parseParenthesized(p));
  const mark = p.mark;
  const opening = p.start();
  p.expect(Token.OpenBrace);
  while (!p.skip(Token.CloseBrace)) p.add(parseGroup(p));
  const body = inField('body', p.close('switch_block', opening, mark));
  if (body.children.some(({ type }) => type !== body.children[0]?.type)) giveUp();
  return p.finish('switch_expression', start, [subject, body]);
}
