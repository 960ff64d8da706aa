/**
 * A direct parser for well-formed Java. Of the tree that tree-sitter's grammar gives, it builds what the extractor reads.
 *
 * Invariant: it never recovers from an error. What it does not accept is left to tree-sitter, which reports the place.
 */
import { giveUp, GIVING_UP, type Node } from '../../common/direct-nodes.js';
import type { SyntaxTree } from '../../common/syntax-node.js';
import { parseMemberFrom } from './declarations.js';
import { Parser } from './parser.js';
import { Token } from './tokens.js';
import { parseDottedName, parseModifiers } from './types.js';

/** Each directive of a module, with the word that leads its list. */
const DIRECTIVES: ReadonlyMap<string, string> = new Map([
  ['requires', ''],
  ['uses', ''],
  ['exports', 'to'],
  ['opens', 'to'],
  ['provides', 'with'],
]);

/** Undefined for text that is malformed, nested too deeply, or written in a way too rare to be worth a rule. */
export function parseJava(text: string): SyntaxTree | undefined {
  if (text.includes('\0')) return undefined;
  try {
    const p = new Parser(text);
    while (!p.at(Token.End)) if (!p.skip(Token.Semicolon)) p.add(parseTopLevel(p));
    return { root: p.close('program', 0, 0), comments: p.comments, errors: [] };
  } catch (error) {
    if (error === GIVING_UP) return undefined;
    throw error;
  }
}

function parseTopLevel(p: Parser): Node {
  if (p.at(Token.Import)) return parseImport(p);
  const start = p.start();
  const mark = p.mark;
  const modifiers = parseModifiers(p);
  const isModule = (p.atWord('module') || p.atWord('open')) && p.peek(1) === Token.Name;
  if (!isModule && !p.at(Token.Package)) {
    p.add(modifiers);
    return parseMemberFrom(p, 'file', start, mark);
  }
  if (modifiers?.children.some(({ type }) => !type.endsWith('annotation'))) giveUp();
  if (isModule) return parseModule(p, start);
  p.next();
  const name = parseDottedName(p);
  p.expect(Token.Semicolon);
  return p.finish('package_declaration', start, [name]);
}

function parseImport(p: Parser): Node {
  const start = p.start();
  const mark = p.mark;
  p.next();
  const isModule = p.atWord('module') && p.peek(1) === Token.Name;
  if (isModule || p.at(Token.Static)) p.add(p.takeKeyword());
  p.add(parseDottedName(p));
  if (!isModule && p.skip(Token.Dot)) p.add(p.at(Token.Star) ? p.take('asterisk') : giveUp());
  p.expect(Token.Semicolon);
  return p.close(isModule ? 'module_import_declaration' : 'import_declaration', start, mark);
}

function takeWord(p: Parser): string {
  const { start, end } = p.takeName();
  return p.text.slice(start, end);
}

function parseDirective(p: Parser): Node {
  const start = p.start();
  const mark = p.mark;
  const directive = takeWord(p);
  const lead = DIRECTIVES.get(directive) ?? giveUp();
  while (directive === 'requires' && p.peek(1) !== Token.Dot && p.peek(1) !== Token.Semicolon)
    if (!p.skip(Token.Static) && takeWord(p) !== 'transitive') giveUp();
  p.add(parseDottedName(p));
  if (directive === 'provides' || p.at(Token.Name)) {
    if (takeWord(p) !== lead) giveUp();
    p.addEach(parseDottedName);
  }
  p.expect(Token.Semicolon);
  return p.close(`${directive}_module_directive`, start, mark);
}

function parseModule(p: Parser, start: number): Node {
  if (p.atWord('open')) p.next();
  if (takeWord(p) !== 'module') giveUp();
  parseDottedName(p);
  const { mark } = p;
  const opening = p.start();
  p.expect(Token.OpenBrace);
  while (!p.skip(Token.CloseBrace)) p.add(parseDirective(p));
  p.add(p.close('module_body', opening, mark), 'body');
  return p.close('module_declaration', start, mark);
}
