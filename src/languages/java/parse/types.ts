/** Types, annotations and modifiers, and looking ahead over them. */
import { giveUp, inField, type Node } from '../../common/direct-nodes.js';
import { parseBracedList, parseExpression } from './expressions.js';
import { Place, type Parser } from './parser.js';
import { Token } from './tokens.js';

const PRIMITIVE_TYPES: Readonly<Record<string, string>> = {
  void: 'void_type',
  boolean: 'boolean_type',
  float: 'floating_point_type',
  double: 'floating_point_type',
};

function afterAnnotations(p: Parser, first: number): number {
  let place = first;
  while (p.kindAt(place) === Token.At && p.kindAt(place + Place.Next) === Token.Name) {
    do place += 2 * Place.Next;
    while (p.kindAt(place) === Token.Dot && p.kindAt(place + Place.Next) === Token.Name);
    if (p.kindAt(place) === Token.OpenParen) place = p.afterGroup(place);
  }
  return place;
}

function afterTypeArguments(p: Parser, opening: number): number {
  let place = opening;
  p.descend();
  do {
    place = afterAnnotations(p, place + Place.Next);
    if (p.kindAt(place) === Token.Question) {
      place += Place.Next;
      const bound = p.kindAt(place);
      if (bound === Token.Extends || bound === Token.Super) place = afterType(p, place + Place.Next);
    } else place = afterType(p, place);
  } while (place >= 0 && p.kindAt(place) === Token.Comma);
  p.ascend();
  return place >= 0 && p.kindAt(place) === Token.Greater ? place + Place.Next : Place.None;
}

function afterDimensions(p: Parser, first: number): number {
  for (let place = first; ;) {
    const bracket = afterAnnotations(p, place);
    if (p.kindAt(bracket) !== Token.OpenBracket || p.kindAt(bracket + Place.Next) !== Token.CloseBracket) return place;
    place = bracket + 2 * Place.Next;
  }
}

/** The place after the type that starts at `first`, or a negative number if none does. */
export function afterType(p: Parser, first: number): number {
  let place = afterAnnotations(p, first);
  if (p.kindAt(place) === Token.Primitive) return afterDimensions(p, place + Place.Next);
  for (;;) {
    if (p.kindAt(place) !== Token.Name) return Place.None;
    place += Place.Next;
    if (p.kindAt(place) === Token.Less && (place = afterTypeArguments(p, place)) < 0) return Place.None;
    if (p.kindAt(place) !== Token.Dot) return afterDimensions(p, place);
    place = afterAnnotations(p, place + Place.Next);
  }
}

/** What follows the type that starts at the current token. `End` if none does. */
export function tokenAfterType(p: Parser): Token {
  const place = afterType(p, p.place);
  return place < 0 ? Token.End : p.kindAt(place);
}

export function parseDottedName(p: Parser): Node {
  let name = p.takeName();
  while (p.at(Token.Dot) && p.peek(1) === Token.Name) {
    p.next();
    name = p.finish('scoped_identifier', name.start, [inField('scope', name), p.takeName('name')]);
  }
  return name;
}

export function parseElementValue(p: Parser): Node {
  if (p.at(Token.OpenBrace)) return parseBracedList(p, 'element_value_array_initializer', parseElementValue);
  return p.at(Token.At) ? parseAnnotation(p) : parseExpression(p);
}

function parseElementPair(p: Parser): Node {
  const key = p.takeName('key');
  p.expect(Token.Assign);
  return p.finish('element_value_pair', key.start, [key, inField('value', parseElementValue(p))]);
}

function parseAnnotation(p: Parser): Node {
  const start = p.start();
  p.next();
  const name = inField('name', parseDottedName(p));
  if (!p.at(Token.OpenParen)) return p.finish('marker_annotation', start, [name]);
  p.descend();
  const hasPairs = p.peek(2) === Token.Assign;
  const item = hasPairs ? parseElementPair : parseElementValue;
  const list = p.list('annotation_argument_list', Token.OpenParen, item, Token.CloseParen);
  if (!hasPairs && list.children.length > 1) giveUp();
  p.ascend();
  return p.finish('annotation', start, [name, inField('arguments', list)]);
}

/** For the places where the extractor does not read them. */
export function skipAnnotations(p: Parser): void {
  while (p.at(Token.At)) parseAnnotation(p);
}

/** How many tokens `sealed` or `non-sealed` takes here, where it is no name. */
export function lengthOfSealing(p: Parser): number {
  const isNegated = p.atWord('non') && p.peek(1) === Token.Sign && p.spellingAt(p.place + Place.Next) === '-';
  const last = isNegated ? p.place + 2 * Place.Next : p.place;
  if (p.kindAt(last) !== Token.Name || p.spellingAt(last) !== 'sealed') return 0;
  if (isNegated && !(p.isJoined(last) && p.isJoined(last - Place.Next))) return 0;
  const following = p.kindAt(last + Place.Next);
  const isModifier = following === Token.Class || following === Token.Interface || isModifierToken(following);
  return isModifier ? (isNegated ? 3 : 1) : 0;
}

function isModifierToken(token: Token): boolean {
  return token >= Token.At && token <= Token.Synchronized;
}

export function parseModifiers(p: Parser): Node | undefined {
  const { place, mark } = p;
  const start = p.start();
  for (;;) {
    const token = p.peek();
    if (token === Token.At) {
      if (p.peek(1) === Token.Interface) break;
      p.add(parseAnnotation(p));
    } else if (isModifierToken(token)) p.add(p.takeKeyword());
    else {
      const length = token === Token.Name ? lengthOfSealing(p) : 0;
      if (length === 0) break;
      p.place += length * Place.Next;
    }
  }
  return p.place === place ? undefined : p.close('modifiers', start, mark);
}

export function parseDimensions(p: Parser): Node | undefined {
  const end = afterDimensions(p, p.place);
  if (end === p.place) return undefined;
  const start = p.start();
  while (p.place < end) {
    skipAnnotations(p);
    p.place += 2 * Place.Next;
  }
  return inField('dimensions', p.finish('dimensions', start));
}

function parseTypeArgument(p: Parser): Node {
  if (p.kindAt(afterAnnotations(p, p.place)) !== Token.Question) return parseType(p);
  const start = p.start();
  const mark = p.mark;
  while (p.at(Token.At)) p.add(parseAnnotation(p));
  p.expect(Token.Question);
  if (p.skip(Token.Extends) || p.skip(Token.Super)) p.add(parseType(p));
  return p.close('wildcard', start, mark);
}

export function parseTypeArguments(p: Parser): Node {
  p.descend();
  const list = p.list('type_arguments', Token.Less, parseTypeArgument, Token.Greater);
  p.ascend();
  return list;
}

/** A type without annotations before it or brackets after it. */
export function parseSimpleType(p: Parser): Node {
  if (p.at(Token.Primitive)) return p.take(PRIMITIVE_TYPES[p.spellingAt(p.place)] ?? 'integral_type');
  let type = p.takeName('', 'type_identifier');
  for (;;) {
    if (p.at(Token.Less)) type = p.finish('generic_type', type.start, [type, parseTypeArguments(p)]);
    if (!p.at(Token.Dot) || p.peek(1) === Token.Class) return type;
    p.next();
    skipAnnotations(p);
    type = p.finish('scoped_type_identifier', type.start, [type, p.takeName('', 'type_identifier')]);
  }
}

export function parseUnannotatedType(p: Parser): Node {
  const element = parseSimpleType(p);
  const dimensions = parseDimensions(p);
  return dimensions ? p.finish('array_type', element.start, [inField('element', element), dimensions]) : element;
}

export function parseType(p: Parser): Node {
  if (!p.at(Token.At)) return parseUnannotatedType(p);
  const start = p.start();
  const mark = p.mark;
  while (p.at(Token.At)) p.add(parseAnnotation(p));
  p.add(parseUnannotatedType(p));
  return p.close('annotated_type', start, mark);
}

/** The types after a keyword such as `throws`, if it stands here. */
export function parseTypesAfter(
  p: Parser,
  keyword: Token,
  type: string,
  separator: Token = Token.Comma,
): Node | undefined {
  const start = p.start();
  const mark = p.mark;
  if (!p.skip(keyword)) return undefined;
  p.addEach(parseType, separator);
  return p.close(type, start, mark);
}

function parseTypeParameter(p: Parser): Node {
  const start = p.start();
  const mark = p.mark;
  skipAnnotations(p);
  p.add(p.takeName('', 'type_identifier'));
  p.add(parseTypesAfter(p, Token.Extends, 'type_bound', Token.Ampersand));
  return p.close('type_parameter', start, mark);
}

export function parseTypeParameters(p: Parser): Node | undefined {
  if (!p.at(Token.Less)) return undefined;
  const list = p.list('type_parameters', Token.Less, parseTypeParameter, Token.Greater);
  return list.children.length > 0 ? inField('type_parameters', list) : giveUp();
}
