import { Flag } from '../../../facts/declaration.js';
import { draft, typed, type Draft } from '../../common/build.js';
import type { SymbolDraft } from '../../common/facts-builder.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { walkAttributes } from './attributes.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { nameOf, walkType } from './types.js';

type PropertyMaker = (
  parameter: Draft,
  node: SyntaxNode,
  name: SyntaxNode,
) => { readonly property: Draft; readonly symbol: SymbolDraft } | undefined;

/** The grammar leaves the pieces of a `params` parameter loose in the list. */
function parameterNodesIn(list: SyntaxNode): SyntaxNode[] {
  const whole = list.children.filter(({ type }) => type === 'parameter');
  const loose = list.children.filter(({ type }) => type !== 'parameter');
  const [first, last] = [loose[0], loose.at(-1)];
  return first && last ? [...whole, { ...first, type: 'params', end: last.end, children: loose }] : whole;
}

export function walkParameter(cx: Context, node: SyntaxNode, makeProperty?: PropertyMaker): Draft | undefined {
  const [name, written, last] = [fieldOf(node, 'name'), fieldOf(node, 'type'), node.children.at(-1)];
  if (!name) return undefined;
  const parameter = draft(
    'parameter',
    nameOf(cx, name),
    node.type === 'params' ? Flag.Rest : last === name ? 0 : Flag.Optional,
  );
  const made = makeProperty?.(parameter, node, name);
  cx.facts.within(made?.symbol, () => {
    walkAttributes(cx, node);
    const type = (parameter.type = written && walkType(cx, written));
    if (made) made.property.type = type;
    if (last !== name) walkExpression(cx, last, 'read', type && (() => typed(type)));
  });
  return parameter;
}

export function walkParameters(cx: Context, list: SyntaxNode | undefined, makeProperty?: PropertyMaker): Draft[] {
  return list ? parameterNodesIn(list).flatMap((node) => walkParameter(cx, node, makeProperty) ?? []) : [];
}
