/** Statements that introduce names: variables, interfaces, aliases, enums and namespaces. */
import type {
  Node,
  TSEnumDeclaration,
  TSInterfaceDeclaration,
  TSTypeAliasDeclaration,
  VariableDeclaration,
  VariableDeclarator,
} from 'oxc-parser';
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import {
  about,
  addExport,
  addMember,
  addValue,
  declared,
  draft,
  isName,
  literal,
  operation,
  type Draft,
} from '../../common/build.js';
import type { SymbolDraft, SymbolInput } from '../../common/facts-builder.js';
import {
  declareTypeParameters,
  walkAnnotation,
  walkType,
  walkTypeLiteral,
  walkTypeMembers,
  walkTypeReference,
} from './annotations.js';
import { walkClassDeclaration } from './classes.js';
import { interopArgument } from './commonjs-idioms.js';
import { NUMBER, STRING } from './constants.js';
import { NO_RECEIVER, type Context, type Placement } from './context.js';
import { walkExpression } from './expressions.js';
import { walkFunctionDeclaration } from './functions.js';
import { describeValue, docTypeBefore, walkHeldValue } from './held-values.js';
import { aliasOf, walkImportEquals, isLoader } from './imports.js';
import { bindPattern } from './patterns.js';
import { walkStatements } from './statements.js';
import { definitionIn, keyName, requiredSpecifier, stringValue } from './syntax.js';

export type SymbolOutline = Pick<SymbolInput, 'kind' | 'at' | 'end' | 'signature' | 'traits' | 'decorators'>;

/** Puts a declaration in the current scope, among the exports if it is one, and gives it a symbol if it has none. */
export function declareNamed(
  cx: Context,
  declaration: Draft,
  placement: Placement,
  symbol: SymbolOutline | SymbolDraft,
): SymbolDraft {
  cx.scope.declare(declaration);
  exportIfAsked(cx, declaration, placement);
  return 'key' in symbol ? symbol : addDeclaredSymbol(cx, declaration, placement, symbol);
}

export function exportIfAsked(cx: Context, declaration: Draft, { isExported }: Placement): void {
  if (isExported || (cx.isAmbient && !cx.frame)) addExport(cx.exporter, declaration);
}

export function addDeclaredSymbol(
  cx: Context,
  declaration: Draft,
  { start, isExported }: Placement,
  outline: SymbolOutline,
): SymbolDraft {
  const documentation = cx.comments.documentationBefore(start);
  return cx.addSymbol(
    { ...outline, name: declaration.name, visibility: cx.visibility(isExported), start, documentation },
    declaration,
  );
}

/** Returns the declaration, when the statement makes exactly one. */
export function walkDeclaration(cx: Context, node: Node, placement: Placement): Draft | undefined {
  switch (node.type) {
    case 'VariableDeclaration':
      walkVariables(cx, node, placement);
      return undefined;
    case 'FunctionDeclaration':
    case 'TSDeclareFunction':
      return walkFunctionDeclaration(cx, node, placement);
    case 'ClassDeclaration':
      return walkClassDeclaration(cx, node, placement);
    case 'TSInterfaceDeclaration':
      return walkInterface(cx, node, placement);
    case 'TSTypeAliasDeclaration':
      return walkTypeAlias(cx, node, placement);
    case 'TSEnumDeclaration':
      return walkEnum(cx, node, placement);
    case 'TSModuleDeclaration':
      walkNamespace(cx, node, placement);
      return undefined;
    case 'TSImportEqualsDeclaration':
      exportIfAsked(cx, walkImportEquals(cx, node), placement);
      return undefined;
    default:
      return undefined;
  }
}

/** `looped` is the value that a loop gives to a variable without an initialiser. */
export function walkVariables(cx: Context, node: VariableDeclaration, placement: Placement, looped?: Expression): void {
  for (const [index, declarator] of node.declarations.entries()) {
    walkVariable(cx, node, declarator, index === 0 ? placement : { ...placement, start: declarator.start }, looped);
  }
}

function walkVariable(
  cx: Context,
  { kind }: VariableDeclaration,
  node: VariableDeclarator,
  placement: Placement,
  looped?: Expression,
): void {
  const { id, init } = node;
  const scope = kind === 'var' ? cx.scope.nearest('function', 'module') : cx.scope;
  const flags = kind === 'let' || kind === 'var' ? 0 : Flag.Constant;
  const isImport = init !== null && isRequired(cx, init) && !id.typeAnnotation;
  const topLevel = scope.kind === 'module' ? placement : undefined;
  if (id.type !== 'Identifier') {
    const annotation = walkAnnotation(cx, id.typeAnnotation) ?? docTypeBefore(cx, placement.start);
    const holder = draft('variable', '', flags);
    holder.type = annotation;
    holder.values = [init ? walkHeldValue(cx, init, holder, undefined) : (looped ?? declared(holder))];
    bindPattern(cx, id, (!annotation && holder.values[0]) || declared(holder), { scope, flags, isImport, topLevel });
    return;
  }
  if (init && isImport) {
    const target = walkExpression(cx, init);
    if (target.op === 'import') cx.addSite('bind', target, id.name, id.start);
    exportIfAsked(cx, scope.declare(aliasOf(id.name, target)), placement);
    return;
  }
  const sameName = kind === 'var' ? scope.own(id.name) : undefined;
  const earlier = sameName?.kind === 'variable' || sameName?.kind === 'parameter' ? sameName : undefined;
  const variable = earlier ?? scope.declare(draft('variable', id.name, flags));
  let symbol: SymbolDraft | undefined;
  if (!earlier && (topLevel || definitionIn(init))) {
    exportIfAsked(cx, variable, placement);
    const outline = describeValue(cx, id.name, id.typeAnnotation, init, flags ? 'constant' : 'variable');
    symbol = addDeclaredSymbol(cx, variable, placement, { ...outline, at: id.start, end: node.end });
  }
  cx.facts.within(symbol, () => {
    variable.type ??=
      walkAnnotation(cx, id.typeAnnotation) ?? docTypeBefore(cx, placement.start) ?? docTypeBefore(cx, node.start);
    const value = init ? walkHeldValue(cx, init, variable, { symbol, start: placement.start }) : looped;
    if (!value) return;
    if (!variable.type || isName(value)) addValue(variable, value);
    if (variable.type || earlier) cx.flow.assign(`${scope.id}:${id.name}`, declared(variable), value);
  });
}

/** `require('x')`, `require('x').y` and `await import('x')` bind a name as an import does. */
function isRequired(cx: Context, node: Node): boolean {
  if (node.type === 'MemberExpression') return !node.computed && isRequired(cx, node.object);
  const inner = node.type === 'ParenthesizedExpression' ? node.expression : node;
  if (inner.type === 'AwaitExpression')
    return inner.argument.type === 'ImportExpression' && stringValue(inner.argument.source) !== undefined;
  return requiredSpecifier(interopArgument(node) ?? node) !== undefined && isLoader(cx);
}

function walkInterface(cx: Context, node: TSInterfaceDeclaration, placement: Placement): Draft {
  const declaration = draft('interface', node.id.name);
  const signature = `interface ${cx.snippet(node.id.start, node.body.start)}`;
  const symbol = declareNamed(cx, declaration, placement, {
    kind: 'interface',
    at: node.id.start,
    end: node.end,
    signature,
  });
  const receiver = { ...NO_RECEIVER, value: about('self', declaration), holder: declaration };
  cx.facts.within(symbol, () =>
    cx.inScope('block', () =>
      cx.withReceiver(receiver, () => {
        declareTypeParameters(cx, node.typeParameters, declaration);
        declaration.bases = node.extends.map((base) =>
          walkTypeReference(cx, base.expression, base.typeArguments, 'extends'),
        );
        walkTypeMembers(cx, node.body.body, declaration, cx.frame ? 'local' : 'public');
        if (cx.isAugmenting) cx.facts.augmentedMembers.push(...declaration.members.map(({ name }) => name));
      }),
    ),
  );
  return declaration;
}

function walkTypeAlias(cx: Context, node: TSTypeAliasDeclaration, placement: Placement): Draft {
  const declaration = draft('typeAlias', node.id.name);
  const type = node.typeAnnotation;
  const signature = `type ${cx.snippet(node.id.start, type.type === 'TSTypeLiteral' ? type.start : type.end).replace(/\s*=$/, '')}`;
  const symbol = declareNamed(cx, declaration, placement, {
    kind: 'type',
    at: node.id.start,
    end: node.end,
    signature,
  });
  const walkPart = (part: Node): Expression =>
    part.type === 'TSTypeLiteral'
      ? walkTypeLiteral(cx, part.members, cx.frame ? 'local' : 'public')
      : walkType(cx, part);
  cx.facts.within(symbol, () =>
    cx.inScope('block', () => {
      declareTypeParameters(cx, node.typeParameters, declaration);
      declaration.type =
        type.type === 'TSIntersectionType'
          ? operation('intersection', undefined, type.types.map(walkPart))
          : walkPart(type);
    }),
  );
  return declaration;
}

function walkEnum(cx: Context, node: TSEnumDeclaration, placement: Placement): Draft {
  const declaration = draft('enum', node.id.name);
  const signature = `enum ${node.id.name}`;
  const symbol = declareNamed(cx, declaration, placement, {
    kind: 'enum',
    at: node.id.start,
    end: node.end,
    signature,
  });
  cx.facts.within(symbol, () =>
    cx.inScope('block', () => {
      for (const { id, initializer, start, end } of node.body.members) {
        const name = keyName(id, false) ?? '';
        const constant = cx.scope.declare(draft('variable', name, Flag.Static | Flag.Constant));
        const text = initializer ? stringValue(initializer) : undefined;
        constant.values = [literal(text ?? name, text === undefined ? NUMBER : STRING)];
        const documentation = cx.comments.documentationBefore(start);
        cx.addSymbol(
          { name, kind: 'enum_member', visibility: 'public', at: start, start, end, signature: name, documentation },
          constant,
        );
        addMember(declaration, constant);
        if (initializer) walkExpression(cx, initializer);
      }
    }),
  );
  return declaration;
}

function walkNamespace(cx: Context, node: Extract<Node, { type: 'TSModuleDeclaration' }>, placement: Placement): void {
  const parts: Node[] = [];
  let id: Node = node.id;
  for (; id.type === 'TSQualifiedName'; id = id.left) parts.unshift(id.right);
  parts.unshift(id);
  const enter = (index: number): void => {
    const part = parts[index];
    if (!part) return walkStatements(cx, node.body?.body ?? []);
    const outer = { exporter: cx.exporter, isAmbient: cx.isAmbient, isAugmenting: cx.isAugmenting };
    const name = part.type === 'Identifier' ? part.name : `"${stringValue(part) ?? ''}"`;
    const namespace = node.global ? cx.facts.globals : draft('namespace', name);
    const outline = { kind: 'namespace', at: part.start, end: node.end, signature: `${node.kind} ${name}` } as const;
    const isExported = placement.isExported || index > 0;
    const symbol = node.global ? undefined : declareNamed(cx, namespace, { ...placement, isExported }, outline);
    cx.exporter = namespace;
    cx.isAugmenting ||= node.global || part.type !== 'Identifier';
    cx.isAmbient ||= node.declare;
    cx.facts.within(symbol, () => cx.inScope('module', () => enter(index + 1)));
    Object.assign(cx, outer);
  };
  enter(0);
}
