/** Attributes. Each makes an instance of a class whose name may leave out `Attribute`. */
import { member, named, operation, specialized, typed } from '../../common/build.js';
import { either } from '../../common/namespaces.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { withArity } from '../names.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { lastNameIn, nameOf, walkSimpleName, walkType } from './types.js';

function attributesOf(node: SyntaxNode): SyntaxNode[] {
  return node.children.flatMap(({ type, children }) => (type === 'attribute_list' ? children : []));
}

/** Without the suffix. */
export function attributeNamesOf(cx: Context, node: SyntaxNode): string[] {
  return attributesOf(node).flatMap((each) =>
    each.type === 'attribute' ? nameOf(cx, lastNameIn(each)).replace(/(?<=.)Attribute$/, '') : [],
  );
}

export function walkAttributes(cx: Context, node: SyntaxNode): void {
  for (const each of attributesOf(node)) walkAttribute(cx, each);
}

export function walkAttribute(cx: Context, node: SyntaxNode): void {
  const path = fieldOf(node, 'name');
  if (!path) return;
  const { written, at, typeArguments } = walkSimpleName(cx, fieldOf(path, 'name') ?? path);
  const qualifier = fieldOf(path, 'qualifier');
  const holder = qualifier && walkType(cx, qualifier);
  const spellings = (written.endsWith('Attribute') ? [written] : [`${written}Attribute`, written])
    .map((name) => withArity(name, typeArguments.length))
    .map((name) => (holder ? member(holder, name) : cx.typeReference(name)));
  const type = either(...spellings);
  const call = operation('construct', specialized(type, typeArguments));
  cx.facts.addSite('construct', call, written, at);
  call.args = (childOfType(node, 'attribute_argument_list')?.children ?? []).flatMap((argument) => {
    const [name, value] = [fieldOf(argument, 'name'), walkExpression(cx, argument.children.at(-1))];
    if (!name) return value;
    if (cx.text.slice(name.end, argument.end).trimStart().startsWith(':'))
      return named('keyword', nameOf(cx, name), value);
    cx.facts.addSite('write', member(typed(type), nameOf(cx, name)), nameOf(cx, name), name.start);
    return [];
  });
}
