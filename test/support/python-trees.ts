/** Tree-sitter's tree of a Python text, with the places put right where it misreads valid code. */
import type { SyntaxNode, SyntaxTree } from '../../src/languages/common/syntax-node.js';

/** The nodes that start with their first child. */
const LEFT_NESTED = /^(?:attribute|call|subscript|(?:binary|boolean|comparison)_operator|conditional_expression)$/;

/** `outer(inner(..., last), ...)` becomes `inner(..., outer(last, ...))`. */
function lowerIntoFirst(outer: SyntaxNode): SyntaxNode {
  const [inner, ...rest] = outer.children;
  const last = inner.children.at(-1)!;
  const children = [{ ...last, field: inner.field }, ...rest];
  const lowered = { ...outer, field: last.field, start: last.start, children };
  return { ...inner, field: outer.field, end: outer.end, children: [...inner.children.slice(0, -1), lowered] };
}

function corrected(original: SyntaxNode, text: string): SyntaxNode {
  // The direct parser leaves out escape sequences, which nothing reads.
  if (original.type === 'string_content') return { ...original, children: [] };
  const node = { ...original, children: original.children.map((child) => corrected(child, text)) };
  const [first, last] = [node.children[0], node.children.at(-1)!];
  // `[*a.b()]` is read as a call of `(*a).b`, and `(a := b if c else d)` as if it assigned only `b`.
  if (LEFT_NESTED.test(node.type) && /^(?:list_splat|named_expression)$/.test(first.type)) return lowerIntoFirst(node);
  // A starred attribute that opens a list of targets is not made a pattern.
  if (/^(?:pattern_list|(?:tuple|list)_pattern)$/.test(node.type))
    node.children = node.children.map((part) =>
      part.type === 'list_splat' ? { ...part, type: 'list_splat_pattern' } : part,
    );
  // In `with a if b else c as d`, only `c` is given the name.
  if (node.type === 'conditional_expression' && last.type === 'as_pattern') {
    const [value, alias] = last.children;
    const whole = { ...node, field: '', end: value.end, children: [...node.children.slice(0, -1), value] };
    return { ...last, field: node.field, start: node.start, children: [whole, alias] };
  }
  // The content of `r"\\"` is taken for part of the closing quote.
  if (node.type === 'string' && text[last.start] === '\\') {
    const quote = last.end - text.slice(first.start, first.end).replace(/\w+/, '').length;
    const parts = node.children.slice(0, -1);
    const start = parts.at(-1)!.type === 'string_content' ? parts.pop()!.start : last.start;
    const content = { ...last, type: 'string_content', start, end: quote };
    return { ...node, children: [...parts, content, { ...last, start: quote }] };
  }
  return node;
}

export function expectedTree(text: string, parse: (text: string) => SyntaxTree): SyntaxTree {
  // `type(a).b = c` is read as a type alias. Another name of the same length keeps every offset.
  const tree = parse(text.replace(/((?:^|[;:])\s*)type(?=[\s\\]*[([])/gm, '$1kind'));
  return tree.errors.length > 0 ? tree : { ...tree, root: corrected(tree.root, text) };
}
