import { Language, Parser, type Tree } from 'web-tree-sitter';
import { assetPath } from './asset-path.js';
import type { SyntaxNode, SyntaxTree } from './syntax-node.js';

const NO_CHILDREN: readonly SyntaxNode[] = [];
const parsers = new Map<string, Promise<Parser>>();
let runtime: Promise<void> | undefined;

async function createParser(grammar: string): Promise<Parser> {
  await (runtime ??= Parser.init());
  return new Parser().setLanguage(await Language.load(assetPath(`grammars/tree-sitter-${grammar}.wasm`)));
}

export async function loadParser(
  grammar: string,
  keptTokens: readonly string[],
): Promise<(text: string) => SyntaxTree> {
  const loading = parsers.get(grammar) ?? createParser(grammar);
  parsers.set(grammar, loading);
  const parser = await loading;
  const kept = new Set(keptTokens);
  return (text) => {
    const tree = parser.parse(text);
    if (!tree) throw new Error(`The ${grammar} parser returned no tree.`);
    try {
      return copyTree(tree, kept);
    } finally {
      tree.delete();
    }
  };
}

type OpenNode = { -readonly [Key in keyof SyntaxNode]: SyntaxNode[Key] };

function copyTree(tree: Tree, kept: ReadonlySet<string>): SyntaxTree {
  const comments: SyntaxNode[] = [];
  const errors: number[] = [];
  const parents: SyntaxNode[][] = [];
  let siblings: SyntaxNode[] = [];
  const cursor = tree.walk();
  for (;;) {
    const type = cursor.nodeType;
    const field = cursor.currentFieldName ?? '';
    const node: OpenNode = { type, field, start: cursor.startIndex, end: cursor.endIndex, children: NO_CHILDREN };
    if (type === 'ERROR' || cursor.nodeIsMissing) errors.push(node.start);
    if (type === 'comment') comments.push(node);
    else if (type !== 'line_continuation' && (field !== '' || kept.has(type) || cursor.nodeIsNamed))
      siblings.push(node);
    if (cursor.gotoFirstChild()) {
      parents.push(siblings);
      node.children = siblings = [];
      continue;
    }
    while (!cursor.gotoNextSibling()) {
      const above = parents.pop();
      if (!above) {
        cursor.delete();
        return { root: siblings[0] ?? node, comments, errors };
      }
      cursor.gotoParent();
      siblings = above;
    }
  }
}
