import type { Extractor } from '../../language.js';
import { parseTolerantly } from '../../common/tolerant-tree.js';
import { loadParser } from '../../common/tree-sitter.js';
import { Context } from './context.js';
import { walkBlock } from './statements.js';

const SYNTAX = {
  opaque: /(#.*)|"""(?:\\[\s\S]|[^\\])*?"""|'''(?:\\[\s\S]|[^\\])*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g,
  continuation: /^(?:[)\]}]|(?:else|elif|except|finally)\b)/,
  opening: /:[ \t]*\n/,
};

export async function createExtractor(): Promise<Extractor> {
  const parse = await loadParser('python', []);
  return (text) => {
    const { root, comments, errors } = parseTolerantly(text, parse, SYNTAX);
    const cx = new Context(text, comments, parse);
    cx.facts.moduleSymbol.summary = cx.documentationOf(0, root)?.summary ?? '';
    walkBlock(cx, root, 0);
    for (const work of cx.afterWalk) work();
    cx.moduleScope.bindReferences();
    return cx.facts.finish(errors);
  };
}
