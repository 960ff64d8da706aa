/** The members of a type, and among them fields, events, properties, indexers and enum members. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { Trait } from '../../../facts/symbol.js';
import { addMember, declared, draft, setParameters, typed, type Draft } from '../../common/build.js';
import type { SymbolDraft } from '../../common/facts-builder.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { INDEXER } from '../names.js';
import { walkAttributes } from './attributes.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { walkMethod, walkSpecialMethod, type ExtensionBlock } from './methods.js';
import { walkParameter, walkParameters } from './parameters.js';
import { walkBody } from './statements.js';
import { addSymbol, hasModifier, headOf } from './symbols.js';
import { isTypeDeclaration, looksLikeInterface, walkTypeDeclaration } from './type-declarations.js';
import { declareTypeParameters, nameOf, walkConstraints, walkType } from './types.js';

export function walkMembers(cx: Context, nodes: readonly SyntaxNode[], type: Draft, block?: ExtensionBlock): void {
  for (const node of nodes) {
    if (node.type === 'method_declaration') walkMethod(cx, node, type, block);
    else if (node.type.endsWith('field_declaration')) walkFields(cx, node, type);
    else if (/^(?:property|indexer|event)_declaration$/.test(node.type)) walkProperty(cx, node, type);
    else if (node.type === 'enum_member_declaration') walkEnumMember(cx, node, type);
    else if (node.type === 'extension_declaration') cx.inScope(() => walkExtensionBlock(cx, node, type));
    else if (isTypeDeclaration(node)) walkTypeDeclaration(cx, node);
    else if (/(?:structor|operator)_declaration$/.test(node.type)) walkSpecialMethod(cx, node, type);
  }
}

function walkExtensionBlock(cx: Context, node: SyntaxNode, type: Draft): void {
  const typeParameters = declareTypeParameters(cx, node);
  walkConstraints(cx, node, typeParameters);
  const receiver = walkParameter(cx, childOfType(node, 'receiver_parameter') ?? node);
  if (receiver) cx.declare(receiver);
  walkMembers(cx, childOfType(node, 'extension_body')?.children ?? [], type, { receiver, typeParameters });
}

/** An explicit implementation answers to its interface alone, and a member marked `new` to no base class. */
export function addOverrideSite(cx: Context, node: SyntaxNode, member: Draft, symbol: SymbolDraft, at: number): void {
  const { type } = cx.frame;
  if (!type || symbol.visibility === 'private') return;
  const explicit = childOfType(node, 'explicit_interface_specifier')?.children[0];
  const isInterface = (base: Expression, position: number): boolean =>
    position > 0 || looksLikeInterface((base.op === 'specialize' ? base.of : base)?.name ?? '');
  const hides = type.kind === 'class' && (hasModifier(cx, node, 'new') || symbol.traits & Trait.Static);
  const bases = explicit ? [walkType(cx, explicit)] : hides ? type.bases.filter(isInterface) : undefined;
  if ((bases ?? type.bases).length === 0 && (bases || !(type.flags & Flag.Open))) return;
  const judged = bases ? { ...member, owner: { ...draft('class', ''), bases } } : member;
  cx.facts.addSite('override', declared(judged), symbol.name, at);
}

/** From here on, a member hides the primary constructor's parameter of its name. */
function hideParameter(cx: Context, member: Draft): void {
  if (cx.local(member.name)) cx.declare(member);
}

function walkFields(cx: Context, node: SyntaxNode, type: Draft): void {
  const [written, ...declarators] = childOfType(node, 'variable_declaration')?.children ?? [];
  const isEvent = node.type === 'event_field_declaration';
  let shared: Expression | undefined;
  for (const { children } of declarators) {
    const [name, value] = children;
    if (!name || !written) continue;
    const field = draft('variable', nameOf(cx, name));
    addMember(type, field);
    const symbol = addSymbol(cx, node, field, {
      kind: isEvent ? 'property' : hasModifier(cx, node, 'const') ? 'constant' : 'field',
      name: field.name,
      at: name.start,
      signature: `${headOf(cx, node, written.end)} ${field.name}`,
      traits: Trait.Overloaded | (isEvent && type.kind === 'interface' ? Trait.Abstract : 0),
    });
    cx.facts.within(symbol, () => {
      if (!shared) walkAttributes(cx, node);
      const own = (field.type = shared ??= walkType(cx, written));
      if (isEvent) addOverrideSite(cx, node, field, symbol, name.start);
      cx.inScope(() => walkExpression(cx, value, 'read', () => typed(own)));
    });
    hideParameter(cx, field);
  }
}

function walkProperty(cx: Context, node: SyntaxNode, type: Draft): void {
  const [list, value] = [fieldOf(node, 'accessors'), fieldOf(node, 'value')];
  const name = fieldOf(node, 'name') ?? childOfType(node, 'this');
  if (!name) return;
  const property =
    name.type === 'this' ? draft('function', INDEXER, Flag.Overload) : draft('variable', nameOf(cx, name));
  const accessors = list?.children ?? [];
  const heads = accessors.map((each) => `${headOf(cx, each, (fieldOf(each, 'name') ?? each).end)};`);
  const hasCode = !list || accessors.some((each) => fieldOf(each, 'body'));
  const symbol = addSymbol(cx, node, property, {
    kind: 'property',
    name: property.name,
    at: name.start,
    signature: `${headOf(cx, node, (list ?? value)?.start ?? node.end)} { ${heads.join(' ') || 'get;'} }`,
    traits: Trait.Overloaded | (!hasCode && type.kind === 'interface' ? Trait.Abstract : 0),
  });
  if (!childOfType(node, 'explicit_interface_specifier')) addMember(type, property);
  cx.facts.within(symbol, () =>
    cx.inScope(() => {
      walkAttributes(cx, node);
      const own = (property.type = walkType(cx, fieldOf(node, 'type')));
      const parameters = walkParameters(cx, fieldOf(node, 'parameters'));
      setParameters(property, parameters);
      for (const parameter of parameters) cx.declare(parameter);
      addOverrideSite(cx, node, property, symbol, name.start);
      cx.inFunction({ expected: () => typed(own) }, () => {
        walkBody(cx, value);
        for (const accessor of accessors) cx.inScope(() => walkAccessor(cx, accessor, own));
      });
    }),
  );
  hideParameter(cx, property);
}

function walkAccessor(cx: Context, node: SyntaxNode, type: Expression): void {
  walkAttributes(cx, node);
  if (fieldOf(node, 'name')?.type !== 'get') cx.declareVariable('value', type);
  walkBody(cx, fieldOf(node, 'body'));
}

function walkEnumMember(cx: Context, node: SyntaxNode, type: Draft): void {
  const name = fieldOf(node, 'name');
  if (!name) return;
  const constant = draft('variable', nameOf(cx, name));
  constant.type = declared(type);
  addMember(type, constant);
  const symbol = addSymbol(cx, node, constant, {
    kind: 'enum_member',
    name: constant.name,
    at: name.start,
    signature: constant.name,
    traits: Trait.Static,
  });
  cx.facts.within(symbol, () => {
    walkAttributes(cx, node);
    walkExpression(cx, fieldOf(node, 'value'));
  });
}
