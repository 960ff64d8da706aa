/** Text to a plain syntax tree, with one warm parser for each grammar. */
import { Language, Parser } from 'web-tree-sitter';
import { assetPath } from './asset-path.js';
import type { SyntaxTree } from './syntax-node.js';
import { copyTree, readGrammarTables } from './tree-sitter-heap.js';

// What the binding's input buffer holds, in UTF-16 code units.
const CHUNK_LENGTH = 5119;

// Emscripten turns the options object into the module, and replaces its view of the heap whenever memory grows.
const runtime: { HEAP32?: Int32Array } = {};
let starting: Promise<void> | undefined;
const grammars = new Map<string, Promise<{ language: Language; parser: Parser }>>();

function currentHeap(): Int32Array {
  if (runtime.HEAP32) return runtime.HEAP32;
  throw new Error('web-tree-sitter was started by other code in this thread; load Sextant first, or in a worker.');
}

async function loadGrammar(grammar: string): Promise<{ language: Language; parser: Parser }> {
  await (starting ??= Parser.init(runtime));
  const language = await Language.load(assetPath(`grammars/tree-sitter-${grammar}.wasm`));
  return { language, parser: new Parser().setLanguage(language) };
}

/** Never ends inside a surrogate pair, whose halves the lexer would take for two invalid characters. */
function chunkAt(text: string, start: number): string {
  const end = start + CHUNK_LENGTH;
  return text.slice(start, (text.charCodeAt(end - 1) & 0xfc00) === 0xd800 ? end - 1 : end);
}

/** `keptTokens` are the anonymous tokens to keep although they fill no field. */
export async function loadParser(
  grammar: string,
  keptTokens: readonly string[],
): Promise<(text: string) => SyntaxTree> {
  const loading = grammars.get(grammar) ?? loadGrammar(grammar);
  grammars.set(grammar, loading);
  const { language, parser } = await loading;
  const tables = readGrammarTables(language, currentHeap(), keptTokens);
  return (text) => {
    // A parse that was cut short would otherwise be resumed on this text.
    parser.reset();
    const tree = parser.parse((start) => chunkAt(text, start));
    if (!tree) throw new Error(`The ${grammar} parser returned no tree.`);
    try {
      return copyTree(tree, text, currentHeap(), tables);
    } finally {
      tree.delete();
    }
  };
}
