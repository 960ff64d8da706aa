import type { SyntaxNode, SyntaxTree } from '../../../languages/common/syntax-node.js';
import type { Reader } from './sources.js';
import type { Step } from './tree.js';

type Lower = (text: string, root: SyntaxNode) => Step[];

/** The direct parser reads nearly every file. Tree-sitter is slow to start, so it is loaded only for the rest. */
export function treeReaders(
  grammar: string,
  parseDirectly: (text: string) => SyntaxTree | undefined,
  lower: Lower,
): (isTolerant: boolean) => Promise<Reader> {
  const direct: Reader = (text) => {
    const tree = parseDirectly(text);
    return tree && lower(text, tree.root);
  };
  let tolerant: Promise<Reader> | undefined;
  const loadTolerant = async (): Promise<Reader> => {
    const parse = await (await import('../../../languages/common/tree-sitter.js')).loadParser(grammar, []);
    return (text, path) => direct(text, path) ?? lower(text, parse(text).root);
  };
  return (isTolerant) => (isTolerant ? (tolerant ??= loadTolerant()) : Promise.resolve(direct));
}
