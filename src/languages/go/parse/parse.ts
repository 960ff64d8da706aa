/**
 * A direct parser for well-formed Go. It gives the tree that tree-sitter's grammar gives, several times sooner.
 *
 * Invariant: it never recovers from an error. What it does not accept is left to tree-sitter, which reports the place.
 */
import type { SyntaxTree } from '../../common/syntax-node.js';
import { parseDeclaration } from './declarations.js';
import { giveUp, GIVING_UP, type Node } from '../../common/direct-nodes.js';
import { Parser } from './parser.js';
import { Token } from './tokens.js';

/** Undefined for text that is malformed, nested too deeply, or written in a way too rare to be worth a rule. */
export function parseGo(text: string): SyntaxTree | undefined {
  if (text.includes('\0')) return undefined;
  const p = new Parser(text);
  try {
    return { root: parseFile(p), comments: p.comments, errors: [] };
  } catch (error) {
    if (error === GIVING_UP) return undefined;
    throw error;
  }
}

function parseFile(p: Parser): Node {
  p.next();
  const start = p.start;
  const firstOffset = p.comments[0]?.start ?? start;
  p.expect(Token.Package);
  p.add(p.finish('package_clause', start, [p.takeName('package_identifier')]));
  while (p.skipTerminator() && !p.at(Token.End)) p.add(parseDeclaration(p));
  if (!p.at(Token.End) || p.unplaced !== 0) giveUp();
  const root = p.close('source_file', firstOffset, 0);
  root.end = p.text.length;
  return root;
}
