import type { FileFacts } from '../../../facts/file-facts.js';
import type { SyntaxTree } from '../../common/syntax-node.js';
import { parseTolerantly } from '../../common/tolerant-tree.js';
import { BRACE_SYNTAX } from '../../common/tree-extractor.js';
import { loadParser } from '../../common/tree-sitter.js';
import type { Extractor } from '../../language.js';
import { Context } from './context.js';
import { COMMENT_OR_STRING, withoutDirectives, type Preprocessed } from './directives.js';
import { withGenericCalls } from './generic-calls.js';
import { walkNamespaceBody } from './namespaces.js';

const KEPT_TOKENS = ['this', 'base', 'params', 'global', 'static', 'struct', 'await'];
const SYNTAX = { ...BRACE_SYNTAX, opaque: COMMENT_OR_STRING, decoration: /^\[.*\]\s*$/ };

export async function createExtractor(): Promise<Extractor> {
  const parse = await loadParser('c_sharp', KEPT_TOKENS);
  return (written) => {
    const whole = withoutDirectives(written, false);
    const tree = parse(whole.text);
    if (tree.errors.length === 0) return extract(whole, withGenericCalls(whole.text, tree, parse));
    const narrower = withoutDirectives(written, true);
    const reparse = (text: string): SyntaxTree => (text === whole.text ? tree : parse(text));
    return extract(narrower, parseTolerantly(narrower.text, reparse, SYNTAX));
  };
}

function extract({ text, inactive }: Preprocessed, { root, comments, errors }: SyntaxTree): FileFacts {
  const cx = new Context(text, comments);
  cx.inactive = inactive;
  walkNamespaceBody(cx, root.children);
  return cx.facts.finish(errors);
}
