/** Type syntax, from annotations and from JSDoc. */
import type {
  Node,
  TSSignature,
  TSType,
  TSTypeAnnotation,
  TSTypeParameterDeclaration,
  TSTypeParameterInstantiation,
} from 'oxc-parser';
import { Flag, SpecialName } from '../../../facts/declaration.js';
import { RECEIVER_POSITION, type Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import { Trait, type Visibility } from '../../../facts/symbol.js';
import {
  about,
  addMember,
  builtin,
  declared,
  draft,
  member,
  named,
  NOTHING,
  operation,
  specialized,
  typed,
  union,
  UNKNOWN,
  type Draft,
} from '../../common/build.js';
import type { DocType } from './comments.js';
import { BOOLEAN, NUMBER, STRING } from './constants.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { walkSignature } from './functions.js';
import { importOf } from './imports.js';
import { keyName } from './syntax.js';

export function walkAnnotation(cx: Context, annotation: TSTypeAnnotation | null | undefined): Expression | undefined {
  return annotation ? walkType(cx, annotation.typeAnnotation) : undefined;
}

export function walkDocType(cx: Context, type: DocType | undefined, walk = walkType): Expression | undefined {
  if (!type?.node) return undefined;
  const outer = cx.shift;
  cx.shift = type.shift;
  const result = walk(cx, type.node);
  cx.shift = outer;
  return result;
}

export function walkTypeArguments(cx: Context, node: TSTypeParameterInstantiation | null | undefined): Expression[] {
  return node ? node.params.map((argument) => walkType(cx, argument)) : [];
}

export function walkType(cx: Context, node: Node): Expression {
  switch (node.type) {
    case 'TSTypeReference':
      return walkTypeReference(cx, node.typeName, node.typeArguments);
    case 'TSStringKeyword':
      return STRING;
    case 'TSTemplateLiteralType':
      for (const part of node.types) walkType(cx, part);
      return STRING;
    case 'TSNumberKeyword':
    case 'TSBigIntKeyword':
      return NUMBER;
    case 'TSBooleanKeyword':
      return BOOLEAN;
    case 'TSSymbolKeyword':
      return builtin('Symbol');
    case 'TSNullKeyword':
    case 'TSUndefinedKeyword':
    case 'TSVoidKeyword':
    case 'TSNeverKeyword':
      return NOTHING;
    case 'TSLiteralType':
      return walkExpression(cx, node.literal);
    case 'TSUnionType':
      return union(node.types.map((type) => walkType(cx, type)));
    case 'TSIntersectionType':
      return operation(
        'intersection',
        undefined,
        node.types.map((type) => walkType(cx, type)),
      );
    case 'TSParenthesizedType':
    case 'TSOptionalType':
    case 'TSJSDocNullableType':
    case 'TSJSDocNonNullableType':
      return walkType(cx, node.typeAnnotation);
    case 'TSArrayType':
      return builtin('Array', walkType(cx, node.elementType));
    case 'TSTupleType':
      return operation(
        'tuple',
        undefined,
        node.elementTypes.map((type) => walkType(cx, type)),
      );
    case 'TSNamedTupleMember':
      return walkType(cx, node.elementType);
    case 'TSRestType':
      return operation('spread', walkType(cx, node.typeAnnotation));
    case 'TSTypeOperator':
      return node.operator === 'keyof'
        ? operation('keysOf', walkType(cx, node.typeAnnotation))
        : walkType(cx, node.typeAnnotation);
    case 'TSIndexedAccessType': {
      const [object, key] = [walkType(cx, node.objectType), walkType(cx, node.indexType)];
      if (key.op === 'literal' && key.of === STRING)
        cx.addSite('type', member(typed(object), key.name), key.name, node.indexType.start + 1);
      return operation('index', object, [key]);
    }
    case 'TSFunctionType':
    case 'TSConstructorType':
      return declared(
        walkSignature(cx, node, draft('function', '', node.type === 'TSConstructorType' ? Flag.Constructs : 0)),
      );
    case 'TSTypeLiteral':
      return walkTypeLiteral(cx, node.members, 'local');
    case 'TSMappedType':
      return walkMappedType(cx, node);
    case 'TSConditionalType':
      return walkConditionalType(cx, node);
    case 'TSInferType': {
      const { name } = node.typeParameter.name;
      return declared(cx.inferenceScope.own(name) ?? cx.inferenceScope.declare(draft('typeParameter', name)));
    }
    case 'TSTypeQuery':
      walkTypeArguments(cx, node.typeArguments);
      return operation('typeOf', walkEntityName(cx, node.exprName, 'read'));
    case 'TSImportType':
      return specialized(walkEntityName(cx, node, 'type'), walkTypeArguments(cx, node.typeArguments));
    case 'TSThisType':
      return cx.receiver.holder ? about('self', cx.receiver.holder) : UNKNOWN;
    case 'TSTypePredicate':
      return node.typeAnnotation ? walkPredicate(cx, node.parameterName, node.typeAnnotation, node.asserts) : NOTHING;
    default:
      return UNKNOWN;
  }
}

export function walkTypeReference(
  cx: Context,
  name: Node,
  typeArguments: TSTypeParameterInstantiation | null | undefined,
  kind: SiteKind = 'type',
): Expression {
  if (name.type === 'Identifier' && name.name === 'const') return UNKNOWN;
  const args = walkTypeArguments(cx, typeArguments);
  // JSDoc spells a dictionary `Object<K, V>`, and a bare `Object` says nothing.
  if (cx.isJavaScript && name.type === 'Identifier' && name.name === 'Object') {
    return args.length === 2 ? specialized(cx.typeName('Record'), args) : UNKNOWN;
  }
  return specialized(walkEntityName(cx, name, kind), args);
}

/** A dotted name in type syntax. Its last part is a site of `kind`; those before it are namespaces or values. */
export function walkEntityName(cx: Context, node: Node, kind: SiteKind, root?: Expression): Expression {
  if (node.type === 'ThisExpression') return cx.receiver.value;
  if (node.type === 'TSImportType') {
    const module = importOf(cx, node.source.value, node.source.start, node.qualifier ? 'import' : 'require');
    return node.qualifier ? walkEntityName(cx, node.qualifier, kind, module) : module;
  }
  if (node.type === 'Identifier') {
    if (node.name === 'this') return cx.receiver.value;
    const name = root ? member(root, node.name) : kind === 'read' ? cx.valueName(node.name) : cx.typeName(node.name);
    cx.addSite(kind, name, node.name, node.start);
    return name;
  }
  const [left, right] =
    node.type === 'TSQualifiedName'
      ? [node.left, node.right]
      : node.type === 'MemberExpression'
        ? [node.object, node.property]
        : [];
  if (!left || right?.type !== 'Identifier') return UNKNOWN;
  const qualifier = walkEntityName(cx, left, kind === 'read' ? kind : 'type', root);
  if (right.name === 'prototype') return operation('instanceOf', qualifier);
  const name = member(qualifier, right.name);
  cx.addSite(kind, name, right.name, right.start);
  return name;
}

export function declareTypeParameters(
  cx: Context,
  node: TSTypeParameterDeclaration | null | undefined,
  holder: Draft,
): void {
  if (!node) return;
  holder.typeParameters = node.params.map((parameter) => {
    const declaration = cx.scope.declare(draft('typeParameter', parameter.name.name));
    if (parameter.constraint) declaration.type = walkType(cx, parameter.constraint);
    if (parameter.default) declaration.values = [walkType(cx, parameter.default)];
    return declaration;
  });
}

export function walkTypeLiteral(cx: Context, members: readonly TSSignature[], visibility: Visibility): Expression {
  const object = draft('object', '');
  walkTypeMembers(cx, members, object, visibility);
  return declared(object);
}

export function walkTypeMembers(
  cx: Context,
  nodes: readonly TSSignature[],
  holder: Draft,
  visibility: Visibility,
): void {
  for (const node of nodes) {
    if (node.type === 'TSIndexSignature') {
      const index = draft('variable', SpecialName.index);
      index.type = walkAnnotation(cx, node.typeAnnotation);
      addMember(holder, index);
    } else if (node.type === 'TSCallSignatureDeclaration') {
      addMember(holder, walkSignature(cx, node, draft('function', SpecialName.call, Flag.Overload)));
    } else if (node.type === 'TSConstructSignatureDeclaration') {
      addMember(
        holder,
        walkSignature(cx, node, draft('function', SpecialName.construct, Flag.Overload | Flag.Constructs)),
      );
    } else walkNamedTypeMember(cx, node, holder, visibility);
  }
}

function walkNamedTypeMember(
  cx: Context,
  node: Extract<TSSignature, { key: unknown }>,
  holder: Draft,
  visibility: Visibility,
): void {
  const name = keyName(node.key, node.computed);
  if (node.computed) walkExpression(cx, node.key);
  if (name === undefined) return;
  const form = node.type === 'TSMethodSignature' ? node.kind : 'field';
  const kind = form === 'field' ? 'variable' : form === 'get' ? 'getter' : 'function';
  const declaration = draft(kind, name, (node.optional ? Flag.Optional : 0) | (form === 'method' ? Flag.Overload : 0));
  const previous = holder.members.at(-1);
  let symbol = previous?.name === name ? cx.facts.symbolOf(previous) : undefined;
  if (symbol)
    cx.facts.extendSymbol(symbol, node.end + cx.shift, declaration, cx.comments.documentationBefore(node.start));
  else {
    symbol = cx.addSymbol(
      {
        name,
        kind: form === 'field' ? 'field' : form === 'method' ? 'method' : 'property',
        visibility,
        at: node.key.start,
        start: node.start,
        end: node.end,
        signature: cx.textOf(node).replace(/[;,]$/, ''),
        documentation: cx.shift === 0 ? cx.comments.documentationBefore(node.start) : undefined,
        traits: Trait.Abstract | (node.optional ? Trait.Optional : 0),
      },
      declaration,
    );
  }
  addMember(holder, declaration);
  cx.facts.within(symbol, () => {
    if (node.type === 'TSMethodSignature') walkSignature(cx, node, declaration);
    else declaration.type = walkAnnotation(cx, node.typeAnnotation);
  });
}

function walkMappedType(cx: Context, node: Extract<TSType, { type: 'TSMappedType' }>): Expression {
  const mapped = draft('mapped', '');
  cx.inScope('block', () => {
    const key = cx.scope.declare(draft('typeParameter', node.key.name));
    key.type = walkType(cx, node.constraint);
    mapped.typeParameters = [key];
    if (node.nameType) walkType(cx, node.nameType);
    if (node.typeAnnotation) mapped.type = walkType(cx, node.typeAnnotation);
  });
  return declared(mapped);
}

function walkConditionalType(cx: Context, node: Extract<TSType, { type: 'TSConditionalType' }>): Expression {
  const checked = walkType(cx, node.checkType);
  const inferred = draft('object', '');
  const outerInferences = cx.inferenceScope;
  const [pattern, whenTrue] = cx.inScope('block', () => {
    cx.inferenceScope = cx.scope;
    const extendsType = walkType(cx, node.extendsType);
    inferred.typeParameters = [...cx.scope.declarations()];
    return [extendsType, walkType(cx, node.trueType)];
  });
  cx.inferenceScope = outerInferences;
  const conditional = about('conditional', inferred);
  conditional.args = [checked, pattern, whenTrue, walkType(cx, node.falseType)];
  return conditional;
}

function walkPredicate(cx: Context, subject: Node, annotation: TSTypeAnnotation, asserts: boolean): Expression {
  const parameters = [...cx.scope.declarations()].filter(({ kind }) => kind === 'parameter');
  const position =
    subject.type === 'Identifier' ? parameters.findIndex(({ name }) => name === subject.name) : RECEIVER_POSITION;
  const predicate = named('predicate', String(position), walkType(cx, annotation.typeAnnotation));
  predicate.number = asserts ? 1 : 0;
  return predicate;
}
