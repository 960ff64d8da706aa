/** Classes, structs, records, interfaces, enums and delegates. */
import { Flag, SpecialName } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { Trait, type SymbolKind } from '../../../facts/symbol.js';
import { addExport, addMember, builtin, declared, draft, specialized, type Draft } from '../../common/build.js';
import { continueUnder, publish, qualified } from '../../common/namespaces.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { AS_ENUM, CONSTRUCTOR, partsName, ROOT_NAMESPACE, withArity } from '../names.js';
import { isStandardType } from '../prelude.js';
import { walkAttributes } from './attributes.js';
import { walkChainedConstructor } from './calls.js';
import { Frame, type Context } from './context.js';
import { walkMembers } from './members.js';
import { listUnder } from './namespaces.js';
import { walkParameters } from './parameters.js';
import { addSymbol, hasModifier, headOf } from './symbols.js';
import { arityOf, declareTypeParameters, lastNameIn, nameOf, walkConstraints, walkType } from './types.js';

const KINDS: ReadonlyMap<string, SymbolKind> = new Map([
  ['class_declaration', 'class'],
  ['record_declaration', 'class'],
  ['struct_declaration', 'struct'],
  ['interface_declaration', 'interface'],
  ['enum_declaration', 'enum'],
  ['delegate_declaration', 'type'],
] as const);

export function isTypeDeclaration({ type }: SyntaxNode): boolean {
  return KINDS.has(type);
}

export function walkTypeDeclaration(cx: Context, node: SyntaxNode): void {
  const [written, body] = [fieldOf(node, 'name'), fieldOf(node, 'body')];
  const kind = childOfType(node, 'struct') ? 'struct' : KINDS.get(node.type);
  if (!written || !kind) return;
  const name = nameOf(cx, written);
  const type = draft(
    kind === 'enum' ? kind : kind === 'interface' || kind === 'type' ? 'interface' : 'class',
    withArity(name, arityOf(node)),
  );
  const frame = new Frame(`${cx.frame.fullName}.${type.name}`, cx.frame, type);
  const isPartial = hasModifier(cx, node, 'partial');
  const symbol = addSymbol(cx, node, type, {
    kind,
    name,
    at: written.start,
    signature: headOf(cx, node, body?.start ?? node.end),
    traits: (type.kind === 'interface' ? Trait.Nominal : 0) | (isPartial ? Trait.Split : 0),
  });
  if (!isPolyfill(cx, node, name)) introduce(cx, type, frame.fullName, isPartial);
  cx.facts.within(symbol, () =>
    cx.inScope(() => {
      if (isPartial) cx.facts.addSite('declare', declared(type), name, written.start);
      const typeParameters = declareTypeParameters(cx, node);
      type.typeParameters = typeParameters;
      type.bases = kind === 'enum' ? [builtin('Enum')] : walkBases(cx, node, kind);
      walkConstraints(cx, node, typeParameters);
      cx.inFrame(frame, () => {
        walkAttributes(cx, node);
        if (kind === 'type') return declareDelegate(cx, node, type);
        if (kind === 'enum') addMember(type, { ...draft('alias', AS_ENUM), values: [declared(type)] });
        noteNamesakes(cx, [...(childOfType(node, 'parameter_list')?.children ?? []), ...(body?.children ?? [])]);
        declarePrimaryConstructor(cx, node, type);
        walkMembers(cx, body?.children ?? [], type);
        if (type.kind === 'class') addImplicitConstructor(type, kind === 'struct');
      });
    }),
  );
}

function noteNamesakes(cx: Context, members: readonly SyntaxNode[]): void {
  for (const node of members) {
    const [name, type] = [fieldOf(node, 'name'), fieldOf(node, 'type')];
    if (name && type && cx.textOf(lastNameIn(type)) === cx.textOf(name)) cx.frame.namesakes.add(nameOf(cx, name));
  }
}

/** A standard type that is declared again for older frameworks. Its name still means the standard one. */
function isPolyfill(cx: Context, node: SyntaxNode, name: string): boolean {
  const isInactive = !cx.frame.type && cx.inactive.some(({ start, end }) => start <= node.start && node.start < end);
  return isInactive && (cx.frame.fullName.startsWith(`${ROOT_NAMESPACE}.System`) || isStandardType(name));
}

function introduce(cx: Context, type: Draft, fullName: string, isPartial: boolean): void {
  const holder = cx.frame.type;
  if (isPartial) {
    continueUnder(type, 'Open', partsName(fullName));
    listUnder(cx, partsName(fullName), type);
  }
  if (!holder) addExport(cx.facts.module, type);
  if (cx.typeNames.has(fullName)) return;
  cx.typeNames.add(fullName);
  if (!holder) publish(cx.facts, cx.frame.fullName, type);
  // Each part of the holder may have a part of this type, and all must lead to the main one.
  else addMember(holder, isPartial ? { ...draft('alias', type.name), values: [qualified(partsName(fullName))] } : type);
}

/** Only the first base can be a class, and only convention tells whether it is one. */
export function looksLikeInterface(name: string): boolean {
  return /^I[A-Z][^A-Z]/.test(name);
}

function walkBases(cx: Context, node: SyntaxNode, kind: SymbolKind): Expression[] {
  const listed = childOfType(node, 'base_list')?.children.filter(({ type }) => type !== 'argument_list') ?? [];
  return listed.map((each, position) => {
    const base = each.type === 'primary_constructor_base_type' ? (each.children[0] ?? each) : each;
    const mayBeClass = kind === 'class' && position === 0 && !looksLikeInterface(cx.textOf(lastNameIn(base)));
    return walkType(cx, base, mayBeClass || kind === 'interface' ? 'extends' : 'implements');
  });
}

function addFunction(type: Draft, name: string, parameters: Draft['parameters'], symbolKey: number): Draft {
  const added = { ...draft('function', name, Flag.Overload), parameters, symbolKey };
  addMember(type, added);
  return added;
}

function declareDelegate(cx: Context, node: SyntaxNode, type: Draft): void {
  const [result, parameters] = [walkType(cx, fieldOf(node, 'type')), walkParameters(cx, fieldOf(node, 'parameters'))];
  addFunction(type, SpecialName.call, parameters, 0).type = result;
  addFunction(type, 'Invoke', parameters, type.symbolKey).type = result;
  const own = specialized(declared(type), type.typeParameters.map(declared));
  addFunction(type, CONSTRUCTOR, [{ ...draft('parameter', 'target'), type: own }], 0);
}

/** The type stands for the constructor. A record's parameters are its properties; another type's are in scope in it. */
function declarePrimaryConstructor(cx: Context, node: SyntaxNode, type: Draft): void {
  const list = childOfType(node, 'parameter_list');
  if (!list) return;
  const isRecord = node.type === 'record_declaration';
  const parameters = walkParameters(cx, list, (parameter, written, name) => {
    if (!isRecord) return undefined;
    const property = draft('variable', parameter.name);
    addMember(type, property);
    const signature = headOf(cx, written, name.end);
    const described = {
      kind: 'property',
      name: property.name,
      at: name.start,
      signature,
      visibility: 'public',
    } as const;
    return { property, symbol: addSymbol(cx, written, property, described) };
  });
  addFunction(type, CONSTRUCTOR, parameters, type.symbolKey);
  if (isRecord) addFunction(type, 'Deconstruct', parameters, 0);
  else for (const parameter of parameters) cx.declare(parameter);
  const bases = childOfType(node, 'base_list');
  const first = bases?.children[0];
  const args = first && (childOfType(first, 'argument_list') ?? childOfType(bases, 'argument_list'));
  if (!args) return;
  const name = lastNameIn(fieldOf(first, 'type') ?? first);
  walkChainedConstructor(cx, 'super', name, args);
}

/** A struct always has one. A partial class may have its own in another part, which must win. */
function addImplicitConstructor(type: Draft, isStruct: boolean): void {
  const hasOwn = type.members.some(({ name }) => name === CONSTRUCTOR);
  if (type.flags & Flag.Open) {
    if (!hasOwn) addFunction(type, CONSTRUCTOR, [draft('parameter', '', Flag.Optional | Flag.KeywordOnly)], 0);
  } else if (!hasOwn || isStruct) addFunction(type, CONSTRUCTOR, [], type.symbolKey);
}
