/**
 * The grammar reads `(T)Make<U>(a, b)` and `!Has<U>(a)` as two comparisons, where C# sees type arguments. Such a file is
 * parsed again without them, and they are parsed on their own and put back.
 */
import { blank } from '../../common/conflicts.js';
import { fieldOf, shifted, type SyntaxNode, type SyntaxTree } from '../../common/syntax-node.js';
import type { Range } from './directives.js';

const TYPE_CHARACTERS = /[\p{L}\d_\s,.?:[\]()<>]{1,600}/uy;
const HOLDER = 'using A = B';

function* nodesIn(root: SyntaxNode): Generator<SyntaxNode> {
  const waiting = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    for (const child of node.children) if (child.children.length > 0) waiting.push(child);
    yield node;
  }
}

/** From a `<` directly behind a name, if its `>` is directly before a call's arguments. */
function typeArgumentsAt(text: string, start: number): Range | undefined {
  TYPE_CHARACTERS.lastIndex = start;
  const run = /[\p{L}\d_]/u.test(text.charAt(start - 1)) ? (TYPE_CHARACTERS.exec(text)?.[0] ?? '') : '';
  let depth = 0;
  for (const { 0: bracket, index } of run.matchAll(/[()<>]/g)) {
    depth += '(<'.includes(bracket) ? 1 : -1;
    if (depth === 0) return run.startsWith('>(', index) ? { start, end: start + index + 1 } : undefined;
  }
  return undefined;
}

export function withGenericCalls(text: string, tree: SyntaxTree, parse: (text: string) => SyntaxTree): SyntaxTree {
  const lists = new Map<number, SyntaxNode>();
  for (const node of text.includes('>(') ? nodesIn(tree.root) : []) {
    const operator = node.type === 'binary_expression' ? fieldOf(node, 'operator') : undefined;
    const range = operator?.type === '<' ? typeArgumentsAt(text, operator.start) : undefined;
    if (!range) continue;
    const alone = parse(`${HOLDER}${text.slice(range.start, range.end)};`);
    const list = alone.errors.length === 0 ? alone.root.children[0]?.children.at(-1)?.children[1] : undefined;
    if (list) lists.set(range.start, shifted(list, range.start - HOLDER.length));
  }
  if (lists.size === 0) return tree;
  let [bare, copied] = ['', 0];
  for (const { start, end } of [...lists.values()].sort((a, b) => a.start - b.start)) {
    if (start < copied) continue;
    bare += text.slice(copied, start) + blank(text.slice(start, end));
    copied = end;
  }
  const mended = parse(bare + text.slice(copied));
  if (mended.errors.length > 0) return tree;
  for (const node of nodesIn(mended.root)) {
    for (const [at, name] of node.children.entries()) {
      const list = name.type === 'identifier' && node.type !== 'generic_name' ? lists.get(name.end) : undefined;
      if (list)
        (node.children as SyntaxNode[])[at] = {
          ...name,
          type: 'generic_name',
          end: list.end,
          children: [{ ...name, field: '' }, list],
        };
    }
  }
  return mended;
}
