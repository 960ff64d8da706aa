/** The grammar leaves what is inside a macro as tokens. Most of it is ordinary code, so it is parsed again. */
import type { SyntaxNode } from '../../common/syntax-node.js';
import type { Context } from './context.js';

function shift(root: SyntaxNode, by: number): void {
  const pending: { start: number; end: number; children: readonly SyntaxNode[] }[] = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    node.start += by;
    node.end += by;
    for (const child of node.children) pending.push(child);
  }
}

/** `code` stands at `offset` in the file. Returns the top nodes, with the file's offsets, or undefined on any error. */
function parseAt(
  cx: Context,
  before: string,
  code: string,
  after: string,
  offset: number,
): readonly SyntaxNode[] | undefined {
  const { root, errors } = cx.parse(`${before}${code}\n${after}`);
  if (errors.length > 0) return undefined;
  shift(root, offset - before.length);
  return root.children;
}

export function parseItems(cx: Context, code: string, offset: number): readonly SyntaxNode[] | undefined {
  return parseAt(cx, '', code, '', offset);
}

export function parseStatements(
  cx: Context,
  code: string,
  offset: number,
  before = '',
  after = '',
): readonly SyntaxNode[] | undefined {
  return parseAt(cx, `fn f(){${before}`, code, `${after}}`, offset)?.[0]?.children.at(-1)?.children;
}

/** Expressions between commas, or `value; count`. */
export function parseList(cx: Context, code: string, offset: number): readonly SyntaxNode[] | undefined {
  return parseStatements(cx, code, offset, '[', ']')?.[0]?.children;
}

/** Where the tokens between a tree's children match. Strings and nested brackets are children, so none is inside them. */
export function separatorsIn(cx: Context, tree: SyntaxNode, pattern: RegExp): { start: number; end: number }[] {
  const found: { start: number; end: number }[] = [];
  let from = tree.start + 1;
  for (const { start, end } of [...tree.children, { start: tree.end - 1, end: tree.end }]) {
    for (const match of cx.text
      .slice(from, start)
      .replace(/\/\/.*|\/\*[^]*?\*\//g, (each) => ' '.repeat(each.length))
      .matchAll(pattern))
      found.push({ start: from + match.index, end: from + match.index + match[0].length });
    from = end;
  }
  return found;
}
