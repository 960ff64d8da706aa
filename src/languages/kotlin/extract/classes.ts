/** Classes, interfaces, enums, objects and type aliases. */
import { Flag, SpecialName } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { Trait } from '../../../facts/symbol.js';
import { addMember, builtin, declared, draft, ownType, typed, type Draft } from '../../common/build.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { CONSTRUCTOR, methodName } from '../../java/names.js';
import { JVM_TYPES } from '../names.js';
import { walkAnnotationsBefore } from './annotations.js';
import { walkConstructorCall } from './calls.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { walkConstructor, walkFunction, walkParameters } from './functions.js';
import { declareConstructorProperty, inInitializer, walkProperty } from './properties.js';
import { walkStatement } from './statements.js';
import { addSymbol, hasModifier, inside, register, type Holder } from './symbols.js';
import { declareTypeParameters, isTypeNode, lastNameIn, typeKey, walkType } from './types.js';

function bodyOf(node: SyntaxNode): SyntaxNode | undefined {
  return childOfType(node, 'class_body') ?? childOfType(node, 'enum_class_body');
}

function valueOf(type: Draft, name: string, symbolKey: number): Draft {
  const value = draft('variable', name, Flag.Static | (type.flags & Flag.Private));
  [value.type, value.symbolKey] = [declared(type), symbolKey];
  return value;
}

function registerType(cx: Context, type: Draft, holder: Holder | undefined, isObject: boolean): void {
  const isLocal = !holder && cx.isInFunction;
  // A class of the file's own hides a standard type of its name.
  if (isLocal || (!holder && !isObject && JVM_TYPES.has(type.name))) cx.bind(typeKey(type.name), declared(type));
  if (isLocal) cx.declare(type);
  else register(cx, type, holder);
}

export function walkTypeAlias(cx: Context, node: SyntaxNode, holder: Holder | undefined): void {
  const name = fieldOf(node, 'type');
  if (!name) return;
  const alias = draft('typeAlias', cx.nameOf(name));
  const written = node.children.findLast(isTypeNode);
  const { symbol } = addSymbol(cx, { ...node, children: node.children.filter(({ type }) => type !== '=') }, alias, {
    kind: 'type',
    name,
    headEnd: node.end,
    holder,
  });
  register(cx, alias, holder);
  inside(cx, symbol, node, () => {
    declareTypeParameters(cx, node, alias);
    alias.type = walkType(cx, written);
  });
}

export function walkClass(cx: Context, node: SyntaxNode, outer: Holder | undefined): void {
  const isCompanion = node.type === 'companion_object';
  const isObject = isCompanion || node.type === 'object_declaration';
  const [written, body] = [fieldOf(node, 'name'), bodyOf(node)];
  const keyword = isCompanion ? cx.text.indexOf('companion', node.start) : node.start;
  const name = written ?? { ...node, start: keyword, end: keyword };
  const kind = childOfType(node, 'interface') ? 'interface' : hasModifier(cx, node, 'enum') ? 'enum' : 'class';
  // An object's name is a value, so its type is of the kind that only annotations can name.
  const type = draft(isObject ? 'interface' : kind, written ? cx.nameOf(written) : 'Companion');
  const traits = kind === 'interface' ? Trait.Nominal : hasModifier(cx, node, 'sealed') ? Trait.Abstract : 0;
  const described = { kind, name, label: type.name, headEnd: body?.start ?? node.end, traits, holder: outer } as const;
  const { symbol, platform } = addSymbol(cx, node, type, described);
  registerType(cx, type, outer, isObject);
  if (isObject) register(cx, valueOf(type, type.name, type.symbolKey), outer);
  if (isCompanion && outer) addMember(outer.type, valueOf(type, SpecialName.companion, 0));
  else if (isObject) addMember(type, valueOf(type, 'INSTANCE', type.symbolKey));
  const isInner = hasModifier(cx, node, 'inner') || (!outer && cx.isInFunction);
  const role = isCompanion ? 'companion' : isObject ? 'object' : kind === 'interface' ? kind : 'class';
  inside(cx, symbol, node, () => {
    declareTypeParameters(cx, node, type);
    const bases = walkBases(cx, node, role);
    type.bases = [...(kind === 'enum' ? [builtin('Enum', declared(type))] : []), ...bases.map((base) => base.type)];
    cx.enterType(type, typed(ownType(type)), { isObject, isInner });
    walkAnnotationsBefore(cx, name.start);
    const holder = walkPrimaryConstructor(cx, node, { type, kind: role, parameters: [], platform });
    inInitializer(cx, holder, () => bases.forEach((base) => walkBaseArguments(cx, base)));
    const abstract = walkMembers(cx, body, holder);
    if (childOfType(node, 'fun') && abstract[0]) makeFunctional(type, abstract[0]);
    if (role === 'class' && !type.members.some((each) => each.name === CONSTRUCTOR)) addConstructor(type, []);
  });
}

interface Base {
  readonly type: Expression;
  readonly name: SyntaxNode;
  /** The arguments of its constructor, or its delegate. */
  readonly given: SyntaxNode | undefined;
}

function walkBases(cx: Context, node: SyntaxNode, role: Holder['kind']): Base[] {
  // Without a primary constructor, nothing marks the superclass. It is listed first by custom.
  const callsSuper = bodyOf(node)?.children.some((each) => {
    const call = childOfType(each, 'constructor_delegation_call');
    return call && cx.text.startsWith('super', call.start) && !childOfType(node, 'primary_constructor');
  });
  return (childOfType(node, 'delegation_specifiers')?.children ?? []).flatMap(({ children: [first] }, position) => {
    const [written, given] = !first || isTypeNode(first) ? [first] : first.children;
    if (!written) return [];
    const isClass = (given && isArgumentList(cx, given)) || (callsSuper && position === 0);
    const type = walkType(cx, written, isClass || role === 'interface' ? 'extends' : 'implements');
    return { type, name: lastNameIn(written), given };
  });
}

/** A delegate may have been respelled as one. */
function isArgumentList(cx: Context, { type, start }: SyntaxNode): boolean {
  return type === 'value_arguments' && cx.text[start] === '(';
}

function walkBaseArguments(cx: Context, { type, name, given }: Base): void {
  if (given && isArgumentList(cx, given)) walkConstructorCall(cx, typed(type), cx.nameOf(name), name.start, given);
  else walkExpression(cx, given);
}

/** The class's symbol stands for it. */
function addConstructor(type: Draft, parameters: readonly Draft[]): Draft {
  const constructor = draft('function', CONSTRUCTOR, Flag.Overload);
  [constructor.symbolKey, constructor.parameters] = [type.symbolKey, parameters];
  addMember(type, constructor);
  return constructor;
}

function walkPrimaryConstructor(cx: Context, node: SyntaxNode, holder: Holder): Holder {
  const primary = childOfType(node, 'primary_constructor');
  const list = primary && childOfType(primary, 'class_parameters');
  if (!list) return holder;
  const { type } = holder;
  const [parameters, plain, properties]: [Draft[], Draft[], Draft[]] = [[], [], []];
  for (const each of list.children) {
    const walk = (): Draft[] => inInitializer(cx, { ...holder, parameters: plain }, () => walkParameters(cx, each));
    const declaredProperty = declareConstructorProperty(cx, each, holder, walk);
    const walked = declaredProperty ? [declaredProperty.parameter] : walk();
    parameters.push(...walked);
    if (declaredProperty) properties.push(declaredProperty.property);
    else plain.push(...walked);
  }
  const constructor = addConstructor(type, parameters);
  if (hasModifier(cx, primary, 'private')) constructor.flags |= Flag.Private;
  if (hasModifier(cx, node, 'data')) {
    const optional = parameters.map((each) => ({ ...each, flags: Flag.Optional }));
    addMember(type, { ...constructor, name: methodName('copy'), parameters: optional, type: ownType(type) });
    for (const [at, property] of properties.entries())
      addMember(type, { ...property, kind: 'function', name: methodName(`component${at + 1}`) });
  }
  return { ...holder, parameters: plain };
}

/** A `fun interface` is the type of a lambda, and is made from one. */
function makeFunctional(type: Draft, method: Draft): void {
  addMember(type, { ...method, name: SpecialName.call, symbolKey: 0 });
  const lambda = draft('parameter', '');
  lambda.type = declared({ ...method, name: '', symbolKey: 0, owner: undefined });
  addConstructor(type, [lambda]);
}

/** Returns the functions without a body. */
function walkMembers(cx: Context, body: SyntaxNode | undefined, holder: Holder): Draft[] {
  const abstract: Draft[] = [];
  const wasInFunction = cx.isInFunction;
  cx.isInFunction = false;
  for (const node of body?.children ?? []) {
    if (node.type === 'function_declaration') {
      const method = walkFunction(cx, node, holder);
      if (method && !childOfType(node, 'function_body')) abstract.push(method);
    } else if (node.type === 'property_declaration') walkProperty(cx, node, holder);
    else if (node.type === 'secondary_constructor') walkConstructor(cx, node, holder);
    else if (node.type === 'enum_entry') walkEnumEntry(cx, node, holder);
    else if (node.type === 'type_alias') walkTypeAlias(cx, node, holder);
    else if (/^(?:class_declaration|object_declaration|companion_object)$/.test(node.type)) walkClass(cx, node, holder);
    else inInitializer(cx, holder, () => node.children.forEach((each) => walkStatement(cx, each)));
  }
  cx.isInFunction = wasInFunction;
  return abstract;
}

function walkEnumEntry(cx: Context, node: SyntaxNode, holder: Holder): void {
  const [name, args, body] = [childOfType(node, 'identifier'), childOfType(node, 'value_arguments'), bodyOf(node)];
  if (!name) return;
  const entry = valueOf(holder.type, cx.nameOf(name), 0);
  entry.flags = Flag.Static;
  const { symbol } = addSymbol(cx, node, entry, {
    kind: 'enum_member',
    name,
    headEnd: name.end,
    traits: Trait.Static,
    holder,
  });
  addMember(holder.type, entry);
  inside(cx, symbol, node, () => {
    cx.inFunction(() => args && walkConstructorCall(cx, typed(declared(holder.type)), undefined, name.start, args));
    if (!body) return;
    walkNamelessClass(cx, body, entry.name, () => {
      cx.facts.addSite('extends', declared(holder.type), entry.name, name.start);
      return [declared(holder.type)];
    });
  });
}

export function walkObjectLiteral(cx: Context, node: SyntaxNode): Expression {
  const first = childOfType(node, 'delegation_specifiers')?.children[0];
  const baseName = (first && /^[\p{L}\p{N}_.]+/u.exec(cx.text.slice(first.start, first.start + 200))?.[0]) ?? '';
  return walkNamelessClass(cx, node, baseName.replace(/.*\./, ''), () => {
    const bases = walkBases(cx, node, 'object');
    for (const base of bases) walkBaseArguments(cx, base);
    return bases.map(({ type }) => type);
  });
}

function walkNamelessClass(cx: Context, node: SyntaxNode, baseName: string, bases: () => Expression[]): Expression {
  const type = draft('class', '');
  const [name, instance, { start, end }] = [`object ${baseName}`.trim(), typed(declared(type)), node];
  walkAnnotationsBefore(cx, start);
  const symbol = cx.facts.addSymbol(
    { name, kind: 'class', visibility: 'local', at: start, start, end, signature: name },
    type,
  );
  inside(cx, symbol, node, () => {
    type.bases = bases();
    cx.enterType(type, instance, { isObject: true, isInner: true });
    walkMembers(cx, bodyOf(node) ?? node, { type, kind: 'object', parameters: [] });
  });
  return instance;
}
