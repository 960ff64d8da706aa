/** `use` declarations, and files that are included by path. */
import { named } from '../../common/build.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import type { Context, NameKind } from './context.js';
import { lastNameIn, stringIn } from './syntax.js';

// A longer concatenation is a path that is computed.
const MAX_PATH_DEPTH = 8;

export function walkUse(cx: Context, node: SyntaxNode): void {
  const [group, prefix] = [fieldOf(node, 'body'), childOfType(node, 'namespace_name')];
  const clauses = (group ?? node).children.filter(({ type }) => type === 'namespace_use_clause');
  // The grammar gives the keyword of `use function a, b` to the first clause.
  const common = fieldOf(group ? node : (clauses[0] ?? node), 'type');
  for (const clause of clauses) {
    const path = clause.children.find(({ field }) => field === '');
    if (!path) continue;
    const keyword = (fieldOf(clause, 'type') ?? common)?.type;
    const kind: NameKind = keyword === 'function' || keyword === 'const' ? keyword : 'class';
    const name = lastNameIn(path);
    const written = `${prefix ? cx.textOf(prefix) : ''}\\${cx.textOf(path)}`;
    const imported = cx.addImport(kind, cx.textOf(fieldOf(clause, 'alias') ?? name), written);
    cx.facts.addSite('bind', imported, cx.textOf(name), name.start);
  }
}

/** With `.` for the file's own folder. */
function pathIn(cx: Context, node: SyntaxNode | undefined, depth = 0): string | undefined {
  if (!node || depth > MAX_PATH_DEPTH) return undefined;
  const inner = (part: SyntaxNode | undefined): string | undefined => pathIn(cx, part, depth + 1);
  const [first, second, third] = node.children;
  switch (node.type) {
    case 'parenthesized_expression':
    case 'argument':
      return inner(first);
    case 'name':
      return new Map([
        ['__DIR__', '.'],
        ['__FILE__', './file'],
        ['DIRECTORY_SEPARATOR', '/'],
      ]).get(cx.textOf(node));
    case 'binary_expression': {
      const [left, right] = [inner(first), inner(third)];
      return second?.type === '.' && left !== undefined && right !== undefined ? left + right : undefined;
    }
    case 'function_call_expression': {
      const [path, count] = second?.children ?? [];
      const start = first && cx.textOf(lastNameIn(first)) === 'dirname' ? inner(path) : undefined;
      const levels = count ? Number(cx.textOf(count)) : 1;
      if (start === undefined || !(levels >= 0 && levels <= MAX_PATH_DEPTH)) return undefined;
      return (start + '/..'.repeat(levels)).replace('./file/..', '.');
    }
    default:
      return stringIn(cx, node);
  }
}

export function addInclude(cx: Context, operand: SyntaxNode): void {
  const path = pathIn(cx, operand)?.replace(/^\.\/(?=\.\.\/)/, '');
  if (path) cx.facts.addSite('import', named('import', path), path, operand.start);
  else cx.facts.addComputedImport(operand);
}
