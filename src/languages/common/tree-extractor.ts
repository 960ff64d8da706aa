/** An extractor for a language that tree-sitter parses. Its grammar is loaded with it, so only when a file needs it. */
import type { FileFacts } from '../../facts/file-facts.js';
import type { Extractor } from '../language.js';
import type { RepairSyntax } from './repair.js';
import type { SyntaxTree } from './syntax-node.js';
import { parseTolerantly } from './tolerant-tree.js';
import { loadParser } from './tree-sitter.js';

export interface TreeLanguage {
  /** As in the name of its file, `tree-sitter-NAME.wasm`. */
  readonly grammar: string;
  /** The anonymous tokens to keep although they fill no field. */
  readonly keptTokens: readonly string[];
  readonly repair: Omit<RepairSyntax, 'parses'>;
  readonly extract: (text: string, tree: SyntaxTree) => FileFacts;
}

/** For languages with C's braces, comments and strings. */
export const BRACE_SYNTAX: TreeLanguage['repair'] = {
  opaque: /(\/\*[\s\S]*?\*\/|\/\/.*)|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])'/g,
  continuation: /^(?:[)\]}.{]|(?:else|catch|finally|where)\b)/,
  opening: /\{[ \t]*\n/,
};

export async function createTreeExtractor({ grammar, keptTokens, repair, extract }: TreeLanguage): Promise<Extractor> {
  const parse = await loadParser(grammar, keptTokens);
  return (text) => extract(text, parseTolerantly(text, parse, repair));
}
