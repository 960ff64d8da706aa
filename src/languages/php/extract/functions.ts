/** Functions, methods, closures and property hooks. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { Trait } from '../../../facts/symbol.js';
import {
  about,
  addMember,
  addValue,
  builtin,
  declared,
  draft,
  member,
  operation,
  setParameters,
  typed,
  union,
  UNKNOWN,
  type Draft,
} from '../../common/build.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { ARRAY, functionName, methodName } from '../names.js';
import { frameOf, type ClassFrame, type Context } from './context.js';
import { declareDocNames, tagsOf, typesIn, type Tag } from './doc-comments.js';
import { walkExpression } from './expressions.js';
import { declareProperty } from './members.js';
import { walkStatement } from './statements.js';
import { addSymbol, addToNamespace, headOf, walkAttributes } from './symbols.js';
import { lastNameIn } from './syntax.js';
import { isTestMethod, walkTestReferences } from './tests.js';
import { isVague, refined, walkType } from './types.js';
import { presentValueOf } from './variables.js';

export function walkFunction(cx: Context, node: SyntaxNode): void {
  const [name, body] = [fieldOf(node, 'name'), fieldOf(node, 'body')];
  if (!name || !body) return;
  const declaration = draft('function', functionName(cx.textOf(name)));
  addToNamespace(cx, declaration);
  const symbol = addSymbol(cx, node, declaration, { kind: 'function', name, signature: headOf(cx, node, body.start) });
  cx.facts.within(symbol, () => walkCallable(cx, node, declaration, tagsOf(cx, node)));
}

export function walkMethod(cx: Context, node: SyntaxNode, { type }: ClassFrame): void {
  const [name, body] = [fieldOf(node, 'name'), fieldOf(node, 'body')];
  if (!name) return;
  const method = draft('function', methodName(cx.textOf(name)));
  const isConstructor = method.name === methodName('__construct');
  addMember(type, method);
  const tags = tagsOf(cx, node);
  const symbol = addSymbol(cx, node, method, {
    kind: isConstructor ? 'constructor' : 'method',
    name,
    signature: headOf(cx, node, body?.start ?? node.end),
    traits: (body ? 0 : Trait.Abstract) | (isTestMethod(cx, node, tags) ? Trait.Test : 0),
  });
  cx.facts.within(symbol, () => {
    walkTestReferences(cx, node, tags);
    walkCallable(cx, node, method, tags);
  });
  if (isConstructor || type.bases.length === 0 || !isVague(method.type) || method.flags & Flag.Private) return;
  // A method inherits the comment of the one that it overrides.
  const inherited = operation('call', member(about('super', type), method.name));
  const own = method.type ? typed(method.type) : union(method.values);
  method.values = [operation('firstKnown', undefined, [inherited, own])];
  method.type = undefined;
}

export function walkClosure(cx: Context, node: SyntaxNode, expected: (() => Expression) | undefined): Expression {
  const closure = draft('function', '', Flag.Literal);
  const parameters = fieldOf(node, 'parameters')?.children ?? [];
  if (parameters.some((each) => !fieldOf(each, 'type') || /^(?:array|mixed|object)\b/.test(cx.textOf(each))))
    closure.context = expected?.();
  const uses = childOfType(node, 'anonymous_function_use_clause')?.children ?? [];
  const shared = new Set(uses.flatMap((each) => (each.type === 'by_ref' ? cx.textOf(lastNameIn(each)) : [])));
  const names =
    node.type === 'arrow_function'
      ? new Set(Array.from(cx.textOf(node).matchAll(/\$(\w+)/g), (match) => match[1] ?? ''))
      : uses.map((each) => cx.textOf(lastNameIn(each)));
  const captured = [...names].map((name): [string, Draft] => [
    name,
    shared.has(name) ? cx.variable(name) : { ...draft('variable', name), values: [presentValueOf(cx, name)] },
  ]);
  walkCallable(cx, node, closure, tagsOf(cx, node), captured);
  return declared(closure);
}

export function walkHooks(cx: Context, node: SyntaxNode, property: Draft): void {
  for (const hook of childOfType(node, 'property_hook_list')?.children ?? [])
    walkCallable(
      cx,
      hook,
      draft('function', ''),
      [],
      [['value', { ...draft('variable', 'value'), type: property.type }]],
    );
}

function walkCallable(
  cx: Context,
  node: SyntaxNode,
  declaration: Draft,
  tags: readonly Tag[],
  captured?: readonly [string, Draft][],
): void {
  const frame = frameOf(declaration, captured);
  const body = fieldOf(node, 'body');
  cx.inScope(() =>
    cx.inFunction(frame, () => {
      walkAttributes(cx, node);
      declareDocNames(cx, tags, declaration);
      const documented = typesIn(cx, tags, 'param');
      const written = fieldOf(node, 'parameters')?.children ?? [];
      setParameters(
        declaration,
        written.map((each, position) => walkParameter(cx, each, documented, declaration, position)),
      );
      declaration.type = refined(walkType(cx, fieldOf(node, 'return_type')), typesIn(cx, tags, 'return').get(''));
      typesIn(cx, tags, 'throws');
      if (body?.type === 'compound_statement') walkStatement(cx, body);
      else frame.results.push(walkExpression(cx, body));
    }),
  );
  if (declaration.type) return;
  if (frame.yields.length > 0) declaration.values = [builtin('generator', union(frame.yields))];
  else for (const result of frame.results) addValue(declaration, result);
}

function walkParameter(
  cx: Context,
  node: SyntaxNode,
  documented: ReadonlyMap<string, Expression>,
  holder: Draft,
  position: number,
): Draft {
  const [name, fallback] = [lastNameIn(fieldOf(node, 'name') ?? node), fieldOf(node, 'default_value')];
  const isRest = node.type === 'variadic_parameter';
  const parameter = draft('parameter', cx.textOf(name), isRest ? Flag.Rest : fallback ? Flag.Optional : 0);
  cx.function.variables.set(parameter.name, parameter);
  walkAttributes(cx, node);
  walkExpression(cx, fallback);
  const inline = node.type === 'property_promotion_parameter' ? typesIn(cx, tagsOf(cx, node), 'var') : undefined;
  const commented = documented.get(parameter.name) ?? inline?.get(parameter.name) ?? inline?.get('');
  const type = refined(walkType(cx, fieldOf(node, 'type')), commented);
  if (isRest) parameter.type = builtin(ARRAY, type ?? UNKNOWN);
  else if (holder.context && isVague(type)) parameter.values = [about('parameter', holder, position)];
  else parameter.type = type;
  if (inline && cx.class) {
    const property = declareProperty(cx.class, parameter.name);
    property.type = type ?? UNKNOWN;
    const signature = headOf(cx, node, name.end);
    addSymbol(cx, node, property, { kind: 'field', name, signature, holder: cx.facts.symbolOf(cx.class.type) });
    walkHooks(cx, node, property);
  }
  return parameter;
}
