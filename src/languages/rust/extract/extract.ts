import type { FileFacts } from '../../../facts/file-facts.js';
import type { SyntaxTree } from '../../common/syntax-node.js';
import { parseTolerantly } from '../../common/tolerant-tree.js';
import { BRACE_SYNTAX } from '../../common/tree-extractor.js';
import { loadParser } from '../../common/tree-sitter.js';
import type { Extractor } from '../../language.js';
import { Context, type Parse } from './context.js';
import { walkModule } from './items.js';
import { innerSummaryOf } from './symbols.js';

const REPAIR = {
  ...BRACE_SYNTAX,
  // A string may span lines, and a lone quote starts a lifetime.
  opaque: /(\/\*[\s\S]*?\*\/|\/\/.*)|\bb?r(#*)"[\s\S]*?"\2|"(?:\\[\s\S]|[^"\\])*"|'(?:\\.[^'\n]*|[^'\\\n])'/gu,
};

export async function createExtractor(): Promise<Extractor> {
  const parse = await loadParser('rust', ['async']);
  return (text) => extract(text, parseTolerantly(text, parse, REPAIR), parse);
}

function extract(text: string, { root, comments, errors }: SyntaxTree, parse: Parse): FileFacts {
  // The grammar makes the line break part of a doc comment.
  const docs = comments
    .filter(({ start }) => /^\/(?:\/\/(?!\/)|\*\*(?![*/]))/.test(text.slice(start, start + 4)))
    .map((comment) => (text[comment.end - 1] === '\n' ? { ...comment, end: comment.end - 1 } : comment));
  const cx = new Context(text, docs, parse);
  cx.facts.moduleSymbol.summary = innerSummaryOf(cx, comments, root);
  walkModule(cx, root);
  const facts = cx.facts.finish(errors);
  return cx.submodules.length > 0 ? { ...facts, header: { ...facts.header, submodules: cx.submodules } } : facts;
}
