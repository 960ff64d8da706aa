/** Methods, constructors, operators and local functions. */
import { Flag, type Declaration } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { Trait } from '../../../facts/symbol.js';
import {
  addExport,
  addMember,
  declared,
  draft,
  setParameters,
  typed,
  UNKNOWN,
  type Draft,
} from '../../common/build.js';
import type { SymbolDraft } from '../../common/facts-builder.js';
import { continueUnder, publish } from '../../common/namespaces.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { CONSTRUCTOR, extensionName, partsName, withArity } from '../names.js';
import { walkAttributes } from './attributes.js';
import { walkChainedConstructor } from './calls.js';
import type { Context } from './context.js';
import { awaited } from './implicit-calls.js';
import { addOverrideSite } from './members.js';
import { listUnder } from './namespaces.js';
import { walkParameters } from './parameters.js';
import { walkBody } from './statements.js';
import { addSymbol, hasModifier, headOf } from './symbols.js';
import { declareTypeParameters, nameOf, walkConstraints, walkType } from './types.js';

/** What an `extension` block gives to each of its members. */
export interface ExtensionBlock {
  readonly receiver: Draft | undefined;
  readonly typeParameters: readonly Draft[];
}

function signatureOf(cx: Context, node: SyntaxNode): string {
  return headOf(cx, node, (childOfType(node, 'constructor_initializer') ?? fieldOf(node, 'body'))?.start ?? node.end);
}

function walkFunction(cx: Context, node: SyntaxNode, declaration: Draft, symbol: SymbolDraft): void {
  cx.facts.within(symbol, () =>
    cx.inScope(() => {
      const typeParameters = declareTypeParameters(cx, node);
      if (typeParameters.length > 0) declaration.typeParameters = typeParameters;
      walkConstraints(cx, node, typeParameters);
      const result = fieldOf(node, 'returns') ?? fieldOf(node, 'type');
      if (result) declaration.type = walkType(cx, result);
      const parameters = walkParameters(cx, fieldOf(node, 'parameters'));
      setParameters(declaration, parameters);
      for (const parameter of parameters) cx.declare(parameter);
      walkAttributes(cx, node);
      const [keyword, args] = childOfType(node, 'constructor_initializer')?.children ?? [];
      if (keyword && args) walkChainedConstructor(cx, keyword.type === 'this' ? 'self' : 'super', keyword, args);
      const expected = (): Expression => {
        const value = typed(declaration.type ?? UNKNOWN);
        return symbol.traits & Trait.Async ? awaited(value) : value;
      };
      cx.inFunction({ expected }, () => walkBody(cx, fieldOf(node, 'body')));
    }),
  );
}

export function walkLocalFunction(cx: Context, node: SyntaxNode, declaration: Draft): void {
  const [name, at] = [declaration.name, (fieldOf(node, 'name') ?? node).start];
  const described = { kind: 'function', name, at, signature: signatureOf(cx, node), visibility: 'local' } as const;
  walkFunction(cx, node, declaration, addSymbol(cx, node, declaration, described));
}

/** Those that code does not call by a name. */
export function walkSpecialMethod(cx: Context, node: SyntaxNode, type: Draft): void {
  const written = fieldOf(node, 'name') ?? fieldOf(node, 'operator') ?? fieldOf(node, 'type');
  if (!written) return;
  const isConstructor = node.type === 'constructor_declaration';
  const prefix = isConstructor ? '' : node.type === 'destructor_declaration' ? '~' : 'operator ';
  const method = draft('function', CONSTRUCTOR, Flag.Overload);
  const symbol = addSymbol(cx, node, method, {
    kind: isConstructor ? 'constructor' : 'method',
    name: prefix + nameOf(cx, written),
    at: written.start,
    signature: signatureOf(cx, node),
    traits: Trait.Overloaded,
  });
  if (isConstructor && !(symbol.traits & Trait.Static)) addMember(type, method);
  walkFunction(cx, node, method, symbol);
}

export function walkMethod(cx: Context, node: SyntaxNode, type: Draft, block?: ExtensionBlock): void {
  const [written, body] = [fieldOf(node, 'name'), fieldOf(node, 'body')];
  if (!written) return;
  const name = nameOf(cx, written);
  const method = draft('function', name, Flag.Overload);
  const isPartial = hasModifier(cx, node, 'partial');
  const symbol = addSymbol(cx, node, method, {
    kind: 'method',
    name,
    at: written.start,
    signature: signatureOf(cx, node),
    traits:
      Trait.Overloaded | (!body && type.kind === 'interface' ? Trait.Abstract : 0) | (isPartial ? Trait.Split : 0),
  });
  walkFunction(cx, node, method, symbol);
  if (block?.receiver && !(symbol.traits & Trait.Static)) {
    method.parameters = [block.receiver, ...method.parameters];
    method.typeParameters = [...block.typeParameters, ...method.typeParameters];
  }
  method.name = withArity(name, method.typeParameters.length);
  cx.facts.within(symbol, () => {
    addOverrideSite(cx, node, method, symbol, written.start);
    if (!isPartial) return;
    const key = partsName(`${cx.frame.fullName}.${method.name}`);
    if (body) listUnder(cx, key, method);
    else continueUnder(method, 'Prototype', key);
    cx.facts.addSite('declare', declared(method), name, written.start);
  });
  if (childOfType(node, 'explicit_interface_specifier')) return;
  const first = fieldOf(node, 'parameters')?.children[0];
  const extendsType = block ? !(symbol.traits & Trait.Static) : first !== undefined && hasModifier(cx, first, 'this');
  for (const each of method.name !== name && canInferTypeArguments(method) ? [method, { ...method, name }] : [method]) {
    addMember(type, each);
    if (extendsType) addExtension(cx, type, each);
  }
}

function mentions(type: Expression | undefined, parameter: Declaration): boolean {
  if (!type) return false;
  if (type.declaration?.kind === 'object') return mentions(type.declaration.bases[0], parameter);
  return (
    type.declaration === parameter ||
    mentions(type.of, parameter) ||
    type.args.some((each) => mentions(each, parameter))
  );
}

/** Otherwise only a call that gives them can mean this method. */
function canInferTypeArguments({ typeParameters, parameters }: Draft): boolean {
  return typeParameters.every((parameter) => parameters.some(({ type }) => mentions(type, parameter)));
}

/** The method as it is called on its first argument. Its class lists it too, for `using static`. */
function addExtension(cx: Context, type: Draft, method: Draft): void {
  const [first, ...parameters] = method.parameters;
  const extension = { ...method, name: extensionName(method.name), receiver: first?.type, parameters };
  addMember(type, extension);
  if (cx.isPrelude) addExport(cx.facts.module, extension);
  else publish(cx.facts, cx.frame.namespace.fullName, extension);
}
