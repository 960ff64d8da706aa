import type { FileFacts } from '../../../facts/file-facts.js';
import type { Extractor } from '../../language.js';
import type { SyntaxTree } from '../../common/syntax-node.js';
import { parseTolerantly } from '../../common/tolerant-tree.js';
import { parseDirectly } from '../parse/parse.js';
import { Context } from './context.js';
import { walkBlock } from './statements.js';

const SYNTAX = {
  opaque: /(#.*)|"""(?:\\[\s\S]|[^\\])*?"""|'''(?:\\[\s\S]|[^\\])*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g,
  continuation: /^(?:[)\]}]|(?:else|elif|except|finally)\b)/,
  opening: /:[ \t]*\n/,
};

type Parse = (text: string) => SyntaxTree;

/** Most threads never need tree-sitter, which is slow to start. */
let treeSitter: Promise<Parse> | undefined;

/** Returns a promise only for a text that needs tree-sitter. */
export function extract(text: string): FileFacts | Promise<FileFacts> {
  const tree = parseDirectly(text);
  if (!tree) return extractTolerantly(text);
  let isComplete = true;
  const facts = factsOf(text, tree, (annotation) => {
    const parsed = parseDirectly(annotation);
    if (!parsed) isComplete = false;
    return parsed;
  });
  return isComplete ? facts : extractTolerantly(text, tree);
}

async function extractTolerantly(text: string, tree?: SyntaxTree): Promise<FileFacts> {
  const parse = await (treeSitter ??= import('../../common/tree-sitter.js').then(({ loadParser }) =>
    loadParser('python', []),
  ));
  return factsOf(text, tree ?? parseTolerantly(text, parse, SYNTAX), (part) => parseDirectly(part) ?? parse(part));
}

export function factsOf(text: string, { root, comments, errors }: SyntaxTree, parse: Context['parse']): FileFacts {
  const cx = new Context(text, comments, parse);
  cx.facts.moduleSymbol.summary = cx.documentationOf(0, root)?.summary ?? '';
  walkBlock(cx, root, 0);
  for (const work of cx.afterWalk) work();
  cx.moduleScope.bindReferences();
  return cx.facts.finish(errors);
}

export function createExtractor(): Extractor {
  return extract;
}
