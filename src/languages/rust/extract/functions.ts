/** Functions, methods, constants and statics. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { Trait, type Visibility } from '../../../facts/symbol.js';
import {
  allOf,
  builtin,
  declared,
  draft,
  NOTHING,
  setParameters,
  typed,
  UNKNOWN,
  type Draft,
} from '../../common/build.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import type { Item } from './attributes.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { bindPattern } from './patterns.js';
import { addSymbol } from './symbols.js';
import { declareTypeParameters, walkType } from './types.js';

function isReceiver(node: SyntaxNode): boolean {
  return node.type === 'self_parameter' || fieldOf(node, 'pattern')?.type === 'self';
}

/** `node` is a `parameter`, or in a closure a bare pattern. */
export function walkParameter(cx: Context, node: SyntaxNode): Draft {
  const pattern = node.type === 'parameter' ? fieldOf(node, 'pattern') : node;
  const written = node.type === 'parameter' ? fieldOf(node, 'type') : undefined;
  const parameter = draft('parameter', pattern?.type === 'identifier' ? cx.nameOf(pattern) : '@pattern');
  if (written && cx.textOf(written).replace(/^&(?:mut )?/, '') !== '_') parameter.type = walkType(cx, written);
  if (pattern?.type === 'identifier') cx.declare(parameter);
  else bindPattern(cx, pattern, declared(parameter));
  return parameter;
}

export function walkFunction(cx: Context, item: Item, declaration: Draft, visibility?: Visibility): void {
  const { node } = item;
  const [name, body] = [fieldOf(node, 'name'), fieldOf(node, 'body')];
  if (!name) return;
  const { owner } = declaration;
  const modifiers = childOfType(node, 'function_modifiers');
  const isAsync = modifiers !== undefined && childOfType(modifiers, 'async') !== undefined;
  const isStatic = owner !== undefined && !fieldOf(node, 'parameters')?.children.some(isReceiver);
  if (isStatic) declaration.flags |= Flag.Static;
  const symbol = addSymbol(cx, item, declaration, {
    kind: owner ? 'method' : 'function',
    name,
    headEnd: body?.start ?? node.end,
    visibility,
    // Two traits may have methods of one name, so only the block's own trait is overridden.
    traits:
      (owner ? Trait.Overloaded : 0) |
      (isStatic ? Trait.Static : 0) |
      (isAsync ? Trait.Async : 0) |
      (owner && !body ? Trait.Abstract : 0),
  });
  cx.facts.within(symbol, () => {
    if (owner?.receiver && owner.bases.length > 0)
      cx.facts.addSite('override', declared(declaration), symbol.name, name.start);
    const result = walkSignatureAndBody(cx, node, declaration);
    declaration.type = isAsync ? builtin('__async', result) : result;
  });
}

/** Returns the type of the result as it is written. */
export function walkSignatureAndBody(cx: Context, node: SyntaxNode, declaration: Draft): Expression {
  return cx.inScope(() => {
    const selfBounds = declareTypeParameters(cx, node, declaration);
    const parameters = (fieldOf(node, 'parameters')?.children ?? []).flatMap((each) => {
      if (!isReceiver(each)) return each.type === 'parameter' ? walkParameter(cx, each) : [];
      const stated = fieldOf(each, 'type');
      const type = stated ? walkType(cx, stated) : (cx.at.holder?.selfType ?? UNKNOWN);
      cx.bind('self', typed(allOf([type, ...selfBounds]) ?? type));
      return [];
    });
    setParameters(declaration, parameters);
    const written = fieldOf(node, 'return_type');
    const result = written ? walkType(cx, written) : NOTHING;
    const expected = (): Expression => typed(result);
    cx.with({ result: { expected } }, () => walkExpression(cx, fieldOf(node, 'body'), expected));
    return result;
  });
}

export function walkConstant(cx: Context, item: Item, constant: Draft, visibility?: Visibility): void {
  const { node } = item;
  const [name, written] = [fieldOf(node, 'name'), fieldOf(node, 'type')];
  if (!name || !written) return;
  const kind = childOfType(node, 'mutable_specifier') ? 'variable' : 'constant';
  const traits = constant.owner ? Trait.Static : 0;
  const symbol =
    cx.textOf(name) === '_'
      ? undefined
      : addSymbol(cx, item, constant, { kind, name, headEnd: written.end, traits, visibility });
  cx.facts.within(symbol, () => {
    const type = walkType(cx, written);
    constant.type = item.wrapper === 'thread_local' ? builtin('LocalKey', type) : type;
    walkExpression(cx, fieldOf(node, 'value'), () => typed(type));
  });
}
