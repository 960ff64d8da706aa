/** Classes and their members. */
import type { Class, ClassElement, MethodDefinition, Node } from 'oxc-parser';
import { Flag, SpecialName } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { Trait, type Visibility } from '../../../facts/symbol.js';
import {
  about,
  addMember,
  addValue,
  declared,
  draft,
  isName,
  operation,
  specialized,
  UNKNOWN,
  type Draft,
} from '../../common/build.js';
import type { SymbolInput } from '../../common/facts-builder.js';
import {
  declareTypeParameters,
  walkAnnotation,
  walkDocType,
  walkTypeArguments,
  walkTypeReference,
} from './annotations.js';
import type { DocTag } from './comments.js';
import type { Context, Holder, Placement, Receiver } from './context.js';
import { declareNamed } from './declarations.js';
import { declareTemplates, tagNamed } from './doc-declarations.js';
import { walkExpression } from './expressions.js';
import { signatureText, walkFunction } from './functions.js';
import { describeValue, docTypeBefore, walkHeldValue } from './held-values.js';
import { aliasOf } from './imports.js';
import { decoratorTexts, walkDecorators, walkSite } from './sites.js';
import { walkStatements } from './statements.js';
import { keyName } from './syntax.js';

type NamedElement = Extract<ClassElement, { key: unknown }>;

export function classHeadText(cx: Context, name: string, node: Class): string {
  const start =
    node.id?.end ??
    node.typeParameters?.start ??
    cx.text.indexOf('class', node.decorators.at(-1)?.end ?? node.start) + 'class'.length;
  const rest = cx.snippet(start, node.body.start);
  return `${node.abstract ? 'abstract ' : ''}class ${name}${rest === '' || rest.startsWith('<') ? '' : ' '}${rest}`;
}

export function walkClassDeclaration(cx: Context, node: Class, placement: Placement): Draft {
  const name = node.id?.name ?? 'default';
  const declaration = draft('class', name);
  const start = Math.min(placement.start, node.decorators[0]?.start ?? Infinity);
  const symbol = declareNamed(
    cx,
    declaration,
    { ...placement, start },
    {
      kind: 'class',
      at: (node.id ?? node).start,
      end: node.end,
      signature: classHeadText(cx, name, node),
      traits: node.abstract ? Trait.Abstract : 0,
      decorators: decoratorTexts(cx, node.decorators),
    },
  );
  cx.facts.within(symbol, () => walkClass(cx, node, declaration, cx.comments.tagsBefore(start)));
  return declaration;
}

export function walkClassExpression(cx: Context, node: Class, holder?: Holder): Expression {
  const declaration = draft('class', holder?.symbol?.name ?? node.id?.name ?? 'class');
  const { name } = declaration;
  const symbol =
    holder?.symbol ??
    cx.addSymbol({
      name,
      kind: 'class',
      visibility: 'local',
      at: (node.id ?? node).start,
      start: node.start,
      end: node.end,
      signature: classHeadText(cx, node.id?.name ?? '', node),
    });
  declaration.symbolKey = symbol.key;
  cx.facts.within(symbol, () =>
    cx.inScope('block', () => {
      if (node.id) cx.scope.declare(aliasOf(node.id.name, declared(declaration)));
      walkClass(cx, node, declaration, cx.comments.tagsBefore(holder?.start ?? node.start));
    }),
  );
  return declared(declaration);
}

function walkClass(cx: Context, node: Class, declaration: Draft, tags: readonly DocTag[]): void {
  walkDecorators(cx, node.decorators);
  cx.inScope('block', () => {
    declareTypeParameters(cx, node.typeParameters, declaration);
    declareTemplates(cx, tags, declaration);
    if (node.superClass) {
      const base = walkSite(cx, node.superClass, 'extends');
      const documented = walkDocType(cx, tagNamed(tags, 'extends', 'augments')?.type);
      const args = documented?.op === 'specialize' ? documented.args : walkTypeArguments(cx, node.superTypeArguments);
      declaration.bases = [specialized(isName(base) ? base : operation('instanceOf', base), args)];
    }
    for (const { expression, typeArguments } of node.implements ?? [])
      walkTypeReference(cx, expression, typeArguments, 'implements');
    for (const { tag, type } of tags) {
      if (tag === 'implements') walkDocType(cx, type, (_, part) => walkImplemented(cx, part));
    }
    cx.declaredMembers.set(
      declaration,
      new Set(node.body.body.map((element) => ('key' in element ? keyName(element.key, element.computed) : ''))),
    );
    for (const element of node.body.body) walkElement(cx, element, declaration);
  });
}

function walkImplemented(cx: Context, type: Node): Expression {
  return type.type === 'TSTypeReference'
    ? walkTypeReference(cx, type.typeName, type.typeArguments, 'implements')
    : UNKNOWN;
}

export function receiverOf(holder: Draft, isStatic: boolean, isInConstructor = false): Receiver {
  return { value: about('self', holder, isStatic ? 1 : 0), holder, isStatic, isInConstructor };
}

function walkElement(cx: Context, node: ClassElement, holder: Draft): void {
  if (node.type === 'StaticBlock') {
    cx.withReceiver(receiverOf(holder, true), () => cx.inScope('function', () => walkStatements(cx, node.body)));
  } else if (node.type === 'TSIndexSignature') {
    const index = draft('variable', SpecialName.index, node.static ? Flag.Static : 0);
    index.type = walkAnnotation(cx, node.typeAnnotation);
    addMember(holder, index);
  } else {
    if (node.computed) walkExpression(cx, node.key);
    const name = keyName(node.key, node.computed) ?? `[${cx.textOf(node.key)}]`;
    if (node.type === 'MethodDefinition' || node.type === 'TSAbstractMethodDefinition')
      walkMethod(cx, node, name, holder);
    else if (!('kind' in node)) walkField(cx, node, name, holder);
  }
}

function visibilityOf(cx: Context, node: NamedElement, name: string): Visibility {
  const documented = tagNamed(cx.comments.tagsBefore(node.start), 'private', 'protected')?.tag;
  if (name.startsWith('#') || documented === 'private') return 'private';
  return node.accessibility ?? (documented ? 'protected' : 'public');
}

function commonOutline(
  cx: Context,
  node: NamedElement,
  name: string,
): Omit<SymbolInput, 'kind' | 'signature'> & { traits: number } {
  return {
    name,
    visibility: visibilityOf(cx, node, name),
    at: node.key.start,
    start: node.start,
    end: node.end,
    documentation: cx.comments.documentationBefore(node.start),
    decorators: decoratorTexts(cx, node.decorators),
    traits: (node.static ? Trait.Static : 0) | (node.type.startsWith('TSAbstract') ? Trait.Abstract : 0),
  };
}

function walkMethod(cx: Context, node: MethodDefinition, name: string, holder: Draft): void {
  const { kind, value } = node;
  const isAccessor = kind === 'get' || kind === 'set';
  const flags =
    (node.static ? Flag.Static : 0) |
    (value.body || isAccessor ? 0 : Flag.Overload) |
    (node.optional ? Flag.Optional : 0);
  const method = draft(kind === 'get' ? 'getter' : 'function', name, flags);
  // Overloads, and a getter with its setter, are one symbol when they stand together.
  const previous = holder.members.findLast((each) => !(each.flags & Flag.AssignedOnSelf));
  const continues = previous?.name === name && (previous.flags & Flag.Static) === (flags & Flag.Static);
  let symbol = continues ? cx.facts.symbolOf(previous) : undefined;
  if (symbol) cx.facts.extendSymbol(symbol, node.end, method, cx.comments.documentationBefore(node.start));
  else {
    const outline = commonOutline(cx, node, name);
    symbol = cx.addSymbol(
      {
        ...outline,
        kind: isAccessor ? 'property' : kind,
        signature: `${node.static ? 'static ' : ''}${isAccessor ? `${kind} ` : ''}${signatureText(cx, name, value)}`,
        traits: outline.traits | (value.async ? Trait.Async : 0),
      },
      method,
    );
  }
  addMember(holder, method);
  const receiver = receiverOf(holder, node.static, kind === 'constructor');
  cx.facts.within(symbol, () => {
    walkDecorators(cx, node.decorators);
    walkFunction(cx, value, method, { receiver, tags: cx.comments.tagsBefore(node.start), isClosure: false });
  });
  if (kind === 'constructor') declareParameterProperties(cx, node, method, holder);
}

function declareParameterProperties(cx: Context, node: MethodDefinition, constructor: Draft, holder: Draft): void {
  for (const [position, parameter] of node.value.params.entries()) {
    const source: Draft | undefined = constructor.parameters[position];
    if (parameter.type !== 'TSParameterProperty' || !source) continue;
    const field = draft('variable', source.name, source.flags & Flag.Optional);
    field.type = source.type;
    field.values = source.values;
    const { start, end } = parameter;
    const inner = parameter.parameter;
    const signature = cx.textOf(inner.type === 'AssignmentPattern' ? inner.left : inner);
    const documentation = cx.comments.documentationBefore(start);
    const visibility = parameter.accessibility ?? 'public';
    cx.addSymbol(
      { name: source.name, kind: 'field', visibility, at: inner.start, start, end, signature, documentation },
      field,
    );
    addMember(holder, field);
    // In the constructor, the parameter's name is a use of the field.
    source.symbolKey = field.symbolKey;
    cx.facts.addFlow(declared(source), () => declared(field), inner.start);
  }
}

function walkField(cx: Context, node: Exclude<NamedElement, MethodDefinition>, name: string, holder: Draft): void {
  const flags =
    (node.static ? Flag.Static : 0) | (node.readonly ? Flag.Constant : 0) | (node.optional ? Flag.Optional : 0);
  const field = draft('variable', name, flags);
  const outline = commonOutline(cx, node, name);
  const described = describeValue(cx, name, node.typeAnnotation, node.value, 'field');
  const symbol = cx.addSymbol({ ...outline, ...described, traits: outline.traits | (described.traits ?? 0) }, field);
  addMember(holder, field);
  const receiver = receiverOf(holder, node.static);
  cx.facts.within(symbol, () =>
    cx.withReceiver(receiver, () =>
      cx.flow.inFunction(false, () => {
        walkDecorators(cx, node.decorators);
        field.type = walkAnnotation(cx, node.typeAnnotation) ?? docTypeBefore(cx, node.start);
        const value =
          node.value && walkHeldValue(cx, node.value, field, { symbol, start: node.start }, undefined, receiver);
        if (value && (!field.type || isName(value))) addValue(field, value);
      }),
    ),
  );
}
