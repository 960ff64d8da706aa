import type { FileFacts } from '../../../facts/file-facts.js';
import type { SyntaxTree } from '../../common/syntax-node.js';
import { createTreeExtractor, type TreeLanguage } from '../../common/tree-extractor.js';
import type { Extractor } from '../../language.js';
import { Context } from './context.js';
import { walkSequence } from './control.js';

const SYNTAX: TreeLanguage['repair'] = {
  opaque:
    /(^=begin[\s\S]*?^=end.*|#.*)|<<[~-]?['"]?([A-Z_]+)\b[\s\S]*?\n[ \t]*\2$|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/gm,
  continuation: /^(?:[)\]}.&]|(?:end|else|elsif|when|in|rescue|ensure)\b|(?:private|protected|public)\s*$)/,
  opening: /\n(?<=[^\s,(][ \t]*\n)/,
  blockEnd: ' end',
};

export function createExtractor(): Promise<Extractor> {
  return createTreeExtractor({ grammar: 'ruby', keptTokens: [], repair: SYNTAX, extract });
}

function extract(text: string, { root, comments, errors }: SyntaxTree): FileFacts {
  const cx = new Context(text, comments);
  walkSequence(cx, root.children);
  return cx.facts.finish(errors);
}
