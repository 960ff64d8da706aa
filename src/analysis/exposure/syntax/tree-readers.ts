import { fieldOf, type SyntaxNode, type SyntaxTree } from '../../../languages/common/syntax-node.js';
import type { Reader } from './sources.js';
import { compound, type Span, type Step, type Term } from './tree.js';

export type Parse = (text: string) => SyntaxTree;

/** Lowers the nodes of one text, which starts at `offset` in its file. */
export abstract class NodeReader {
  constructor(
    readonly text: string,
    private readonly offset = 0,
  ) {}

  abstract term(node: SyntaxNode): Term;

  /** Where a node is in the file. */
  at({ start, end }: Span): Span {
    return { start: start + this.offset, end: end + this.offset };
  }

  textOf(node: Span | undefined): string {
    return node ? this.text.slice(node.start + this.offset, node.end + this.offset) : '';
  }

  terms(nodes: readonly (SyntaxNode | undefined)[] = []): Term[] {
    return nodes.flatMap((node) => (node ? this.term(node) : []));
  }

  field(node: SyntaxNode, field: string): Term {
    return this.terms([fieldOf(node, field)])[0] ?? compound(this.at(node), 'other');
  }
}

export async function parserOf(grammar: string): Promise<Parse> {
  return (await import('../../../languages/common/tree-sitter.js')).loadParser(grammar, []);
}

/** The direct parser reads nearly every file. Tree-sitter is slow to start, so it is loaded only for the rest. */
export function treeReaders(
  grammar: string,
  parseDirectly: (text: string) => SyntaxTree | undefined,
  lower: (text: string, root: SyntaxNode) => Step[],
): (isTolerant: boolean) => Promise<Reader> {
  const direct: Reader = (text) => {
    const tree = parseDirectly(text);
    return tree && lower(text, tree.root);
  };
  return async (isTolerant) => {
    const parse = isTolerant && (await parserOf(grammar));
    return parse ? (text, path) => direct(text, path) ?? lower(text, parse(text).root) : direct;
  };
}
