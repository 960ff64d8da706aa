/** Functions, methods, types, variables and constants. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { Trait, type SymbolKind } from '../../../facts/symbol.js';
import { addExport, declared, draft, isName, numbered, operation, type Draft } from '../../common/build.js';
import type { SymbolDraft } from '../../common/facts-builder.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { spreadValues, walkChildren } from './statements.js';
import { declareFields, declareMethods, declareSignature, declareTypeParameters, namesIn, walkType } from './types.js';

const TEST_SIGNATURE = /^func (?:Test|Benchmark|Fuzz)\w*\(\w+ \*testing\.\w\)$/;

export function walkDeclaration(cx: Context, node: SyntaxNode): void {
  if (node.type === 'function_declaration' || node.type === 'method_declaration') return walkFunction(cx, node);
  const specs = node.children.flatMap((child) => (child.type === 'var_spec_list' ? child.children : child));
  const isGrouped = /^\w+\s*\(/.test(cx.text.slice(node.start, specs[0]?.start));
  const repeated: Repeated = { type: undefined, values: [] };
  for (const spec of specs) {
    const whole = isGrouped ? spec : node;
    if (node.type === 'type_declaration') walkTypeSpec(cx, spec, whole);
    else walkValueSpec(cx, spec, whole, node.type === 'const_declaration' ? repeated : undefined);
  }
}

function introduce(cx: Context, declaration: Draft): void {
  if (cx.isInFunction) cx.declare(declaration);
  else if (declaration.name !== '_' && declaration.name !== 'init') addExport(cx.facts.module, declaration);
}

function addSymbol(
  cx: Context,
  declaration: Draft,
  kind: SymbolKind,
  name: SyntaxNode,
  whole: SyntaxNode,
  signature: string,
  holder?: string,
): SymbolDraft {
  const text = cx.textOf(name);
  const { start, end } = whole;
  const traits = TEST_SIGNATURE.test(signature) ? Trait.Test : 0;
  const documentation = cx.documentationOf(whole);
  return cx.facts.addSymbol(
    {
      name: text,
      kind,
      visibility: cx.visibilityOf(text),
      at: name.start,
      start,
      end,
      signature,
      documentation,
      traits,
      holder,
    },
    declaration,
  );
}

export function walkFunctionBody(
  cx: Context,
  node: SyntaxNode,
  declaration: Draft,
  declareReceiver?: () => void,
): Draft {
  const wasInFunction = cx.isInFunction;
  cx.inScope(() => {
    declareSignature(cx, node, declaration);
    declareReceiver?.();
    cx.isInFunction = true;
    const body = fieldOf(node, 'body');
    if (body) walkChildren(cx, body);
  });
  cx.isInFunction = wasInFunction;
  return declaration;
}

function walkFunction(cx: Context, node: SyntaxNode): void {
  const name = fieldOf(node, 'name');
  if (!name) return;
  const receiver = fieldOf(node, 'receiver')?.children[0];
  let type = receiver && fieldOf(receiver, 'type');
  while (type?.type === 'pointer_type' || type?.type === 'parenthesized_type') type = type.children[0];
  const typeName = type?.type === 'generic_type' ? fieldOf(type, 'type') : type;
  const holder = typeName && cx.textOf(typeName);
  const declaration = draft('function', holder === undefined ? cx.textOf(name) : `${holder}.${cx.textOf(name)}`);
  introduce(cx, declaration);
  const signature = cx.snippet(node.start, fieldOf(node, 'body')?.start ?? node.end);
  const symbol = addSymbol(cx, declaration, receiver ? 'method' : 'function', name, node, signature, holder);
  cx.facts.within(symbol, () =>
    cx.inScope(() => {
      const base = walkType(cx, typeName);
      // A method names its type's parameters anew, by position.
      const parameters = (type && fieldOf(type, 'type_arguments')?.children) ?? [];
      const args = parameters.map((parameter, position) => {
        const alias = numbered('typeParameterOf', base, position);
        cx.bind(cx.textOf(parameter), alias);
        return alias;
      });
      const variable = receiver && fieldOf(receiver, 'name');
      const receiverType = args.length > 0 ? operation('specialize', base, args) : base;
      walkFunctionBody(cx, node, declaration, () => variable && cx.declareVariable(cx.textOf(variable), receiverType));
    }),
  );
}

function walkTypeSpec(cx: Context, node: SyntaxNode, whole: SyntaxNode): void {
  const [name, type] = [fieldOf(node, 'name'), fieldOf(node, 'type')];
  if (!name || !type) return;
  const isAlias = node.type === 'type_alias';
  const form = isAlias
    ? 'type'
    : type.type === 'struct_type'
      ? 'struct'
      : type.type === 'interface_type'
        ? 'interface'
        : 'type';
  const kind = isAlias ? 'typeAlias' : form === 'struct' ? 'class' : form === 'interface' ? 'interface' : 'definedType';
  const declaration = draft(kind, cx.textOf(name), form === 'interface' ? Flag.Structural : 0);
  introduce(cx, declaration);
  const signature =
    form === 'type' ? `type ${cx.snippet(node.start, node.end)}` : `type ${cx.snippet(node.start, type.start)} ${form}`;
  const symbol = addSymbol(cx, declaration, form, name, whole, signature);
  cx.facts.within(symbol, () =>
    cx.inScope(() => {
      declareTypeParameters(cx, node, declaration);
      if (form === 'struct') declareFields(cx, type, declaration);
      else if (form === 'interface') declareMethods(cx, type, declaration);
      else if (isAlias) declaration.type = walkType(cx, type);
      else declaration.bases = [walkType(cx, type)];
      if (!isAlias) cx.facts.addSite('methodSet', declared(declaration), declaration.name, name.start);
    }),
  );
}

/** A constant without a value repeats the type and values of the one before it. */
interface Repeated {
  type: Expression | undefined;
  values: readonly Expression[];
}

function walkValueSpec(cx: Context, node: SyntaxNode, whole: SyntaxNode, repeated: Repeated | undefined): void {
  const names = namesIn(node);
  const typeNode = fieldOf(node, 'type');
  const sources = fieldOf(node, 'value')?.children ?? [];
  const variables = names.map((name) => draft('variable', cx.textOf(name)));
  const symbols = variables.map((variable, position) => {
    const name = names[position];
    if (cx.isInFunction || !name || variable.name === '_') return undefined;
    const source = sources.length === names.length ? sources[position] : undefined;
    if (source?.type === 'func_literal') variable.flags |= Flag.HoldsDefinition;
    const kind = repeated ? 'constant' : source?.type === 'func_literal' ? 'function' : 'variable';
    const signature = `${repeated ? 'const' : 'var'} ${variable.name}${typeText(cx, typeNode, source)}`;
    return addSymbol(cx, variable, kind, name, whole, signature);
  });
  let type = typeNode && cx.facts.within(symbols[0], () => walkType(cx, typeNode));
  let values = spreadValues(
    sources.map((source, position) => cx.facts.within(symbols[position], () => walkExpression(cx, source))),
    names.length,
    sources[0],
  );
  if (repeated && sources.length === 0) ({ type, values } = repeated);
  else if (repeated) Object.assign(repeated, { type, values });
  for (const [position, variable] of variables.entries()) {
    const value = values[position];
    variable.type = type;
    if (value && (!type || isName(value))) variable.values = [value];
    introduce(cx, variable);
  }
}

/** Says what a variable is without quoting its value, which may be a secret. */
function typeText(cx: Context, type: SyntaxNode | undefined, source: SyntaxNode | undefined): string {
  const shown = type ?? (source?.type === 'composite_literal' ? source.children[0] : undefined);
  if (shown) return ` ${cx.snippet(shown.start, shown.end).replace(/\s*\{.*/, '')}`;
  if (source?.type === 'func_literal')
    return ` ${cx.snippet(source.start, fieldOf(source, 'body')?.start ?? source.end)}`;
  const callee = source?.type === 'call_expression' ? source.children[0] : undefined;
  return callee && /^[\w.]+$/.test(cx.textOf(callee)) ? ` = ${cx.textOf(callee)}(…)` : '';
}
