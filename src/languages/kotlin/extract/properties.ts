/** Properties, with their accessors and delegates. */
import type { Expression } from '../../../facts/expression.js';
import { Trait } from '../../../facts/symbol.js';
import { declared, draft, operation, typed, UNKNOWN, type Draft } from '../../common/build.js';
import { childOfType, type SyntaxNode } from '../../common/syntax-node.js';
import { impliedCall } from './calls.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { typesAround, walkBody, walkReceiver } from './functions.js';
import { showPropertyToJava } from './java-view.js';
import { declareVariables } from './statements.js';
import { addSymbol, hasModifier, inside, register, type Holder } from './symbols.js';
import { declareTypeParameters, isTypeNode, walkType } from './types.js';

export function inInitializer<T>(cx: Context, holder: Holder | undefined, walk: () => T): T {
  return cx.inFunction(() => {
    for (const parameter of holder?.parameters ?? []) cx.declare(parameter);
    return walk();
  });
}

function formOf(cx: Context, node: SyntaxNode): 'val' | 'var' | 'const' {
  return hasModifier(cx, node, 'const') ? 'const' : childOfType(node, 'var') ? 'var' : 'val';
}

/** Undefined for a parameter that is no property. */
export function declareConstructorProperty(
  cx: Context,
  node: SyntaxNode,
  holder: Holder,
  walkParameter: () => Draft[],
): { property: Draft; parameter: Draft } | undefined {
  const name = childOfType(node, 'identifier');
  if (!name || !(childOfType(node, 'val') ?? childOfType(node, 'var'))) return undefined;
  const property = draft('variable', cx.nameOf(name));
  const headEnd = node.children.find(isTypeNode)?.end ?? name.end;
  const { symbol, annotations } = addSymbol(cx, node, property, { kind: 'property', name, headEnd, holder });
  const [parameter = draft('parameter', property.name)] = inside(cx, symbol, node, walkParameter);
  property.type = parameter.type;
  register(cx, property, holder);
  showPropertyToJava(cx, property, annotations, holder, formOf(cx, node));
  return { property, parameter };
}

/** The value after `=` or `by`. */
function walkInitializer(cx: Context, node: SyntaxNode, type: Expression | undefined): Expression | undefined {
  const [delegate] = childOfType(node, 'property_delegate')?.children ?? [];
  if (!delegate) {
    const value = node.children.find((_, at) => node.children[at - 1]?.type === '=');
    return value && walkExpression(cx, value, 'read', type && (() => typed(type)));
  }
  const value = walkExpression(cx, delegate);
  // Spelled out, since Java's prelude, under which this may be read, knows nothing of it.
  const lazy = value.op === 'call' && value.of?.name === 'lazy()' ? value.args.at(-1)?.of : undefined;
  return lazy ? operation('call', lazy) : impliedCall(cx, value, 'getValue', [UNKNOWN, UNKNOWN]);
}

export function walkLocalProperty(cx: Context, node: SyntaxNode): void {
  const target = childOfType(node, 'variable_declaration') ?? childOfType(node, 'multi_variable_declaration');
  if (!target) return;
  const written = target.children.find(isTypeNode);
  const type = written && walkType(cx, written);
  const value = walkInitializer(cx, node, type) ?? UNKNOWN;
  if (written) cx.declareVariable(cx.nameOf(target.children[0] ?? target), type);
  else declareVariables(cx, target, value);
}

export function walkProperty(cx: Context, node: SyntaxNode, holder: Holder | undefined): void {
  const target = childOfType(node, 'variable_declaration');
  const name = target && childOfType(target, 'identifier');
  if (!name) return walkLocalProperty(cx, node);
  const [property, form] = [draft('variable', cx.nameOf(name)), formOf(cx, node)];
  const { symbol, annotations } = addSymbol(cx, node, property, {
    kind: form === 'const' ? 'constant' : holder ? 'property' : 'variable',
    name,
    headEnd: target.end,
    traits: holder?.kind === 'interface' && !childOfType(node, 'getter') ? Trait.Abstract : 0,
    holder,
  });
  register(cx, property, holder);
  inside(cx, symbol, node, () => {
    declareTypeParameters(cx, node, property);
    walkReceiver(cx, typesAround(node, target)[0], property, property.name);
    if (target.children.some(isTypeNode)) property.type = walkType(cx, target);
    const initial = inInitializer(cx, holder, () => walkInitializer(cx, node, property.type));
    const computed = walkAccessors(cx, node, property);
    if (!property.type) property.values = [initial ?? computed];
  });
  showPropertyToJava(cx, property, annotations, holder, form);
}

/** Gives the getter's value. */
function walkAccessors(cx: Context, node: SyntaxNode, property: Draft): Expression {
  let value = UNKNOWN;
  for (const accessor of node.children) {
    if (accessor.type !== 'getter' && accessor.type !== 'setter') continue;
    cx.inScope(() => {
      const parameter = childOfType(accessor, 'identifier');
      for (const name of parameter ? ['field', cx.nameOf(parameter)] : ['field'])
        cx.declareVariable(name, undefined, declared(property));
      const stated = accessor.children.some(isTypeNode) ? walkType(cx, accessor) : undefined;
      const result = walkBody(cx, childOfType(accessor, 'function_body'), property.type);
      if (accessor.type === 'getter') value = stated ? typed(stated) : result;
    });
  }
  return value;
}
