/**
 * A direct parser for well-formed Python 3, several times as fast as tree-sitter.
 *
 * Invariant: it accepts only text in which tree-sitter finds no error, and gives the same tree, so that one extractor
 * reads both. The exceptions are that a `string_content` has no children, and that it follows Python where
 * tree-sitter misreads valid code; the parser's test lists those places.
 */
import type { SyntaxTree } from '../../common/syntax-node.js';
import { nextStart, startReading } from './cursor.js';
import { node } from '../../common/direct-nodes.js';
import { scan } from './scanner.js';
import { parseStatements } from './statements.js';
import { GAVE_UP, Token } from './tokens.js';

/** Undefined for text that is malformed, nested too deeply, or written in a rare form. */
export function parseDirectly(text: string): SyntaxTree | undefined {
  try {
    const comments = scan(text);
    startReading(text);
    const start = Math.min(nextStart(), comments[0]?.start ?? text.length);
    return { root: node('module', start, text.length, parseStatements(Token.End)), comments, errors: [] };
  } catch (error) {
    if (error === GAVE_UP) return undefined;
    throw error;
  }
}
