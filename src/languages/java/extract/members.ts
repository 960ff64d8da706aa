/** Fields, methods, constructors and enum constants. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { Trait } from '../../../facts/symbol.js';
import {
  about,
  addMember,
  builtin,
  declared,
  draft,
  member,
  setParameters,
  typed,
  UNKNOWN,
  type Draft,
} from '../../common/build.js';
import { childOfType, fieldOf, fieldsOf, type SyntaxNode } from '../../common/syntax-node.js';
import { ARRAY, CONSTRUCTOR, methodName } from '../names.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { noteBuilder } from './lombok.js';
import { walkStatement } from './statements.js';
import { addSymbol, hasModifier, headOf, walkAnnotations } from './symbols.js';
import { isTypeDeclaration, walkAnonymousClass, walkTypeDeclaration } from './type-declarations.js';
import { declareTypeParameters, isTypeNode, walkType, withDimensions } from './types.js';

// The last is what the grammar calls a field of a compact source file.
const FIELDS = new Set(['field_declaration', 'constant_declaration', 'local_variable_declaration']);

export function membersIn({ children }: SyntaxNode): readonly SyntaxNode[] {
  const last = children.at(-1);
  return last?.type === 'enum_body_declarations' ? [...children.slice(0, -1), ...last.children] : children;
}

/** Returns the methods without a body. */
export function walkMembers(cx: Context, holder: SyntaxNode, members: readonly SyntaxNode[], type: Draft): Draft[] {
  const abstract: Draft[] = [];
  for (const node of members) {
    if (FIELDS.has(node.type)) walkFields(cx, node, type);
    else if (node.type === 'enum_constant') walkEnumConstant(cx, node, type);
    else if (isTypeDeclaration(node)) walkTypeDeclaration(cx, node, type);
    else if (!node.type.endsWith('_declaration')) inFunction(cx, undefined, () => walkStatement(cx, node));
    else {
      const method = walkMethod(cx, holder, node, type);
      if (method && !fieldOf(node, 'body') && !hasModifier(node, 'static')) abstract.push(method);
    }
  }
  return abstract;
}

export function inFunction<T>(cx: Context, result: Context['result'], walk: () => T): T {
  const { isInFunction, result: outer } = cx;
  cx.isInFunction = true;
  cx.result = result;
  const value = walk();
  cx.isInFunction = isInFunction;
  cx.result = outer;
  return value;
}

/** The class of a compact source file has no symbol, so its members are the file's. */
function isAtTop({ facts }: Context): boolean {
  return facts.owner === facts.moduleSymbol;
}

function nameOfParameter(node: SyntaxNode): SyntaxNode | undefined {
  return fieldOf(childOfType(node, 'variable_declarator') ?? node, 'name');
}

export function walkParameter(cx: Context, node: SyntaxNode): Draft | undefined {
  const name = nameOfParameter(node);
  if (!name) return undefined;
  walkAnnotations(cx, node);
  const isRest = node.type === 'spread_parameter';
  const parameter = draft('parameter', cx.textOf(name), isRest ? Flag.Rest : 0);
  const written = node.children.find(isTypeNode);
  if (written && cx.textOf(written) !== 'var') {
    const type = withDimensions(cx, walkType(cx, written), fieldOf(node, 'dimensions'));
    parameter.type = isRest ? builtin(ARRAY, type) : type;
  }
  return parameter;
}

/** Each is a field and a method, under one symbol. Returns the parameters of the canonical constructor. */
export function declareComponents(cx: Context, record: SyntaxNode, type: Draft): Draft[] | undefined {
  return fieldOf(record, 'parameters')?.children.flatMap((node) => {
    const name = nameOfParameter(node);
    if (!name) return [];
    const [field, accessor] = [
      draft('variable', cx.textOf(name)),
      draft('function', methodName(cx.textOf(name)), Flag.Overload),
    ];
    const symbol = addSymbol(cx, node, field, { kind: 'property', name, signature: headOf(cx, node, node.end) });
    symbol.visibility = 'public';
    const parameter = cx.facts.within(symbol, () => walkParameter(cx, node));
    accessor.symbolKey = field.symbolKey;
    accessor.type = field.type = parameter?.type;
    for (const each of [field, accessor]) addMember(type, each);
    return parameter ?? [];
  });
}

function walkMethod(cx: Context, holder: SyntaxNode, node: SyntaxNode, type: Draft): Draft | undefined {
  const name = fieldOf(node, 'name');
  const body = fieldOf(node, 'body');
  const result = fieldOf(node, 'type');
  if (!name) return undefined;
  const method = draft('function', result ? methodName(cx.textOf(name)) : CONSTRUCTOR, Flag.Overload);
  addMember(type, method);
  const symbol = addSymbol(cx, node, method, {
    kind: !result ? 'constructor' : isAtTop(cx) ? 'function' : 'method',
    name,
    signature: headOf(cx, node, body?.start ?? node.end),
    traits:
      Trait.Overloaded | (hasModifier(node, 'abstract') || (!body && type.kind === 'interface') ? Trait.Abstract : 0),
  });
  cx.facts.within(symbol, () =>
    cx.inScope(() => {
      walkAnnotations(cx, node);
      declareTypeParameters(cx, node, method);
      if (result) method.type = withDimensions(cx, walkType(cx, result), fieldOf(node, 'dimensions'));
      if (result && type.bases.length > 0 && symbol.visibility !== 'private' && !(symbol.traits & Trait.Static))
        cx.facts.addSite('override', declared(method), symbol.name, name.start);
      const written = fieldOf(node.type === 'compact_constructor_declaration' ? holder : node, 'parameters');
      const parameters: Draft[] = [];
      for (const each of written?.children ?? []) {
        const parameter = walkParameter(cx, each);
        if (parameter) parameters.push(parameter);
      }
      setParameters(method, parameters);
      for (const parameter of parameters) cx.declare(parameter);
      if (cx.usesLombok) noteBuilder(cx, node, method);
      for (const thrown of childOfType(node, 'throws')?.children ?? []) walkType(cx, thrown);
      walkExpression(cx, fieldOf(node, 'value'));
      const expected = (): Expression => typed(method.type ?? UNKNOWN);
      if (body) inFunction(cx, { expected }, () => walkStatement(cx, body));
    }),
  );
  return method;
}

function walkFields(cx: Context, node: SyntaxNode, type: Draft): void {
  const written = fieldOf(node, 'type');
  const isConstant = type.kind === 'interface' || (hasModifier(node, 'static') && hasModifier(node, 'final'));
  let element: Expression | undefined;
  for (const declarator of fieldsOf(node, 'declarator')) {
    const name = fieldOf(declarator, 'name');
    if (!name || !written) continue;
    const field = draft('variable', cx.textOf(name));
    addMember(type, field);
    // A field of a local class hides the locals around it.
    if (cx.local(field.name)) cx.declare(field);
    const signature = `${headOf(cx, node, written.end)} ${field.name}`;
    const symbol = addSymbol(cx, node, field, {
      kind: isConstant ? 'constant' : isAtTop(cx) ? 'variable' : 'field',
      name,
      signature,
    });
    cx.facts.within(symbol, () => {
      if (!element) walkAnnotations(cx, node);
      const own = (field.type = withDimensions(
        cx,
        (element ??= walkType(cx, written)),
        fieldOf(declarator, 'dimensions'),
      ));
      inFunction(cx, undefined, () => walkExpression(cx, fieldOf(declarator, 'value'), 'read', () => typed(own)));
    });
  }
}

function walkEnumConstant(cx: Context, node: SyntaxNode, type: Draft): void {
  const [name, args, body] = [fieldOf(node, 'name'), fieldOf(node, 'arguments'), fieldOf(node, 'body')];
  if (!name) return;
  const constant = draft('variable', cx.textOf(name));
  constant.type = declared(type);
  addMember(type, constant);
  const symbol = addSymbol(cx, node, constant, {
    kind: 'enum_member',
    name,
    signature: constant.name,
    traits: Trait.Static,
  });
  cx.facts.within(symbol, () => {
    walkAnnotations(cx, node);
    // The constructor's name is not written here, so this is a use and no call.
    if (args) cx.facts.addSite('read', member(about('self', type), CONSTRUCTOR), constant.name, name.start);
    inFunction(cx, undefined, () => args?.children.forEach((each) => walkExpression(cx, each)));
    if (body) walkAnonymousClass(cx, body, declared(type), name);
  });
}
