/** A syntax tree as rows. */
import type { SgNode } from '@ast-grep/napi';
import type { Grammar } from '../grammars.js';
import type { Operations, Tree, TreeRow } from '../protocol.js';
import { firstErrorLine, kindOf, onlyCode, parseText, vocabularyOf } from './parsing.js';

export function dump(grammar: Grammar, { text, code, withAnonymous }: Parameters<Operations['dump']>[1]): Tree {
  // Without its tag, PHP is one node of HTML.
  const tag = grammar === 'php' && !text.includes('<?') ? '<?php\n' : '';
  const firstLine = tag === '' ? 1 : 0;
  const root = parseText(grammar, tag + onlyCode(text, code));
  const { fields } = vocabularyOf(grammar);
  const rows: TreeRow[] = [];
  const pending: { node: SgNode; depth: number; field?: string | undefined }[] = [{ node: root, depth: 0 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, depth, field } = next;
    const { start, end } = node.range();
    if (depth > 0 && start.index < tag.length) continue;
    const children = node.children().filter((child) => withAnonymous || child.isNamed());
    rows.push({
      depth,
      kind: kindOf(node),
      field,
      isNamed: node.isNamed(),
      line: Math.max(start.line + firstLine, 1),
      column: start.column + 1,
      endLine: end.line + firstLine,
      text: children.length === 0 ? node.text() : undefined,
    });
    const fieldsById = new Map<number, string>();
    for (const name of children.length > 0 ? fields : [])
      for (const child of node.fieldChildren(name as never)) fieldsById.set((child as SgNode).id(), name);
    for (const child of children.toReversed())
      pending.push({ node: child, depth: depth + 1, field: fieldsById.get(child.id()) });
  }
  const errorLine = firstErrorLine(root);
  return { rows, errorLine: errorLine && errorLine - 1 + firstLine };
}
