import type { FileFacts } from '../../../facts/file-facts.js';
import type { SyntaxTree } from '../../common/syntax-node.js';
import { parseTolerantly } from '../../common/tolerant-tree.js';
import { BRACE_SYNTAX } from '../../common/tree-extractor.js';
import { loadParser } from '../../common/tree-sitter.js';
import type { Extractor } from '../../language.js';
import { Context } from './context.js';
import { walkStatement } from './statements.js';

const SYNTAX: typeof BRACE_SYNTAX = {
  ...BRACE_SYNTAX,
  opaque:
    /(\/\*[\s\S]*?\*\/|(?:\/\/|#(?!\[)).*)|<<<[ \t]*['"]?(\w+)[\s\S]*?\n[ \t]*\2\b|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g,
  continuation: /^(?:[)\]}{]|(?:else|elseif|catch|finally|end(?:if|for|foreach|while|switch))\b)/,
};

export async function createExtractor(): Promise<Extractor> {
  const parse = await loadParser('php', ['=>']);
  return (text) => {
    // A repair tries statements on their own, which without a tag would pass as HTML.
    const parseCode = (part: string): SyntaxTree =>
      parse(part.length < text.length && !/<\?(?:php|=)/.test(part) ? `<?php ${part}` : part);
    return extract(text, parseTolerantly(text, parseCode, SYNTAX));
  };
}

function extract(text: string, { root, comments, errors }: SyntaxTree): FileFacts {
  const cx = new Context(text, comments);
  for (const node of root.children) {
    // An `exit` in a script does not hide what is declared below it.
    const before = cx.flow.state;
    walkStatement(cx, node);
    cx.flow.state ??= before;
  }
  return cx.facts.finish(errors);
}
