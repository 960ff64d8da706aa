/** Whatever may stand in a file, a namespace or a class, and the declarations among statements. */
import type { Expression } from '../../../facts/expression.js';
import { addMember, declared, draft, UNKNOWN, type Draft } from '../../common/build.js';
import { continueUnder } from '../../common/namespaces.js';
import { childOfType, fieldOf, fieldsOf, type SyntaxNode } from '../../common/syntax-node.js';
import { Trait } from '../../../facts/symbol.js';
import { LINKED_ROOT, tagName } from '../names.js';
import type { Context, Holder } from './context.js';
import { walkDefiner } from './definers.js';
import { walkExpression } from './expressions.js';
import { walkBody, walkFunction } from './functions.js';
import { addNameSite, dotted, isPath, pathOf, walkPath, walkQualifiers } from './paths.js';
import { isRecord, walkRecord } from './records.js';
import { addSymbol, startOf, visibilityOf } from './symbols.js';
import { derive, shapeOf, walkType } from './types.js';
import { walkVariables } from './variables.js';

/** Returns false for a node that is no declaration. */
export function walkDeclaration(cx: Context, node: SyntaxNode, holder: Holder | undefined): boolean {
  return cx.deeper(() => walkByType(cx, node, holder)) ?? true;
}

function walkByType(cx: Context, node: SyntaxNode, holder: Holder | undefined): boolean {
  switch (node.type) {
    case 'function_definition':
      walkDefinition(cx, node, holder);
      break;
    case 'declaration':
    case 'field_declaration':
      walkVariables(cx, node, holder);
      break;
    case 'type_definition':
      walkTypedef(cx, node, holder);
      break;
    case 'alias_declaration':
    case 'concept_definition':
      declareAlias(cx, node, fieldOf(node, 'name'), holder, () => walkType(cx, fieldOf(node, 'type')));
      break;
    case 'template_declaration':
      walkTemplate(cx, node, holder);
      break;
    case 'namespace_definition':
      walkNamespace(cx, node);
      break;
    case 'using_declaration':
    case 'namespace_alias_definition':
      walkUsing(cx, node, holder);
      break;
    case 'friend_declaration':
      walkFriend(cx, node);
      break;
    case 'static_assert_declaration':
      walkExpression(cx, fieldOf(node, 'condition'));
      break;
    default:
      if (isRecord(node)) walkSpecifier(cx, node, holder);
      else if (cx.function || !/^(?:translation_unit|linkage_specification|declaration_list|ERROR)$/.test(node.type))
        return false;
      else for (const child of node.children) walkDeclaration(cx, child, holder);
  }
  return true;
}

function walkDefinition(cx: Context, node: SyntaxNode, holder: Holder | undefined): void {
  const definer = cx.source.definers.get(node.start);
  const shape = shapeOf(fieldOf(node, 'declarator'));
  if (definer) walkDefiner(cx, node, definer);
  else if (shape.signature && !cx.function) walkFunction(cx, node, shape, holder);
  else {
    if (shape.name) pathOf(cx, shape.name);
    cx.inScope(() => walkBody(cx, draft('function', ''), node, shape.signature, fieldOf(node, 'body')));
  }
}

/** A record with nothing after it. One that is only announced is found wherever it is defined. */
export function walkSpecifier(cx: Context, node: SyntaxNode, holder: Holder | undefined): void {
  const name = fieldOf(node, 'name');
  if (fieldOf(node, 'body')) {
    const type = walkRecord(cx, node, holder).declaration;
    if (type && holder && !name && type.kind === 'class')
      holder.type.members = [...holder.type.members, ...type.members.filter(({ kind }) => kind === 'variable')];
  } else if (name && holder && cx.isCpp) {
    const alias = draft('alias', cx.nameOf(name));
    alias.values = [cx.place(`${LINKED_ROOT}${cx.frame.path}.${alias.name}`)];
    addMember(holder.type, alias);
  } else walkType(cx, node);
}

function walkTypedef(cx: Context, node: SyntaxNode, holder: Holder | undefined): void {
  const written = fieldOf(node, 'type');
  const shapes = fieldsOf(node, 'declarator').map(shapeOf);
  const tag = written && isRecord(written) ? fieldOf(written, 'name') : undefined;
  const same = shapes.find(
    ({ name, steps }) => name && steps.length === 0 && (!tag || cx.textOf(tag) === cx.textOf(name)),
  );
  const isDefinition = written !== undefined && isRecord(written) && fieldOf(written, 'body') !== undefined;
  let base = isDefinition ? walkRecord(cx, written, holder, same?.name && { node, name: same.name }) : undefined;
  for (const shape of shapes) {
    if (shape.name) cx.nameOf(shape.name);
    if (isDefinition && shape === same) continue;
    // `typedef struct node node;` is to its struct what a prototype is to its function.
    const announces = tag !== undefined && shape === same;
    const typeOf = (): Expression => derive(cx, (base ??= walkType(cx, written) ?? UNKNOWN), shape.steps);
    declareAlias(cx, node, shape.name, holder, typeOf, announces);
  }
}

function declareHere(cx: Context, declaration: Draft, holder: Holder | undefined): void {
  if (holder) addMember(holder.type, declaration);
  else if (cx.function) cx.declare(declaration);
  else cx.announce(declaration);
}

function declareAlias(
  cx: Context,
  node: SyntaxNode,
  name: SyntaxNode | undefined,
  holder: Holder | undefined,
  typeOf: () => Expression | undefined,
  announces = false,
): void {
  if (!name) return;
  const alias = draft('typeAlias', cx.nameOf(name), cx.flagsAt(name.start));
  const start = startOf(cx, node);
  alias.typeParameters = cx.template?.parameters ?? alias.typeParameters;
  cx.template = undefined;
  const symbol = cx.function
    ? undefined
    : addSymbol(cx, alias, {
        kind: 'type',
        name: alias.name,
        at: name.start,
        start,
        end: node.end,
        signature: cx
          .snippet(start, node.end)
          .replace(/\s*\{.*\}|\s*;$/g, '')
          .replace(/\s*\{.*/, ` ${alias.name}`),
        visibility: visibilityOf(cx, holder),
        traits: announces ? Trait.Split : 0,
      });
  cx.facts.within(symbol, () => {
    alias.type = typeOf();
    if (!announces) return;
    continueUnder(alias, 'Prototype', `${LINKED_ROOT}${cx.frame.path}.${tagName(alias.name)}`);
    cx.facts.addSite('declare', declared(alias), alias.name, name.start);
  });
  declareHere(cx, alias, holder);
}

export function declareTypeParameters(cx: Context, list: SyntaxNode | undefined): Draft[] {
  return (list?.children ?? []).map((written) => {
    const node = (written.type === 'template_template_parameter_declaration' && written.children.at(-1)) || written;
    const isType = node.type.includes('type_parameter');
    const name = isType ? childOfType(node, 'type_identifier') : shapeOf(fieldOf(node, 'declarator')).name;
    const given = fieldOf(node, 'default_type');
    const parameter = draft('typeParameter', name && name !== given ? cx.nameOf(name) : '');
    if (given) parameter.values = [walkType(cx, given) ?? UNKNOWN];
    if (!isType) walkType(cx, fieldOf(node, 'type'));
    return cx.declare(parameter);
  });
}

function walkTemplate(cx: Context, node: SyntaxNode, holder: Holder | undefined): void {
  cx.inScope(() => {
    const start = startOf(cx, node);
    cx.template = { start, parameters: declareTypeParameters(cx, fieldOf(node, 'parameters')) };
    for (const child of node.children.slice(1)) walkDeclaration(cx, child, holder);
    cx.template = undefined;
  });
}

/** The names of an inline namespace, and of one without a name, are those of the namespace around it. */
function walkNamespace(cx: Context, node: SyntaxNode): void {
  const [name, body] = [fieldOf(node, 'name'), fieldOf(node, 'body')];
  if (!body) return;
  const written = name && pathOf(cx, name);
  const segments = written && !cx.text.startsWith('inline', node.start) ? [...written.qualifiers, written.last] : [];
  for (const segment of segments) cx.namespaceNames.add(segment.name);
  const path = cx.frame.namespace + dotted(segments);
  cx.openNamespace(path);
  cx.inFrame({ path, namespace: path, isInternal: cx.frame.isInternal || !name }, () =>
    walkDeclaration(cx, body, undefined),
  );
}

function walkUsing(cx: Context, node: SyntaxNode, holder: Holder | undefined): void {
  const written = node.children.at(-1);
  if (!written) return;
  const path = pathOf(cx, written);
  const { qualifiers, last } = path;
  // What a class names in this way, it has inherited already.
  if (holder) return void walkQualifiers(cx, path);
  const target = walkPath(cx, path, false);
  if (/^using\s+(?:namespace|enum)\b/.test(cx.textOf(node))) {
    for (const { name } of [...qualifiers, last]) cx.namespaceNames.add(name);
    cx.frame = { ...cx.frame, opened: [...cx.frame.opened, { path: dotted([...qualifiers, last]), place: target }] };
    return;
  }
  const renamed = node.type === 'namespace_alias_definition' ? fieldOf(node, 'name') : undefined;
  const alias = draft('alias', renamed ? cx.nameOf(renamed) : last.name, cx.flagsAt(node.start));
  alias.values = [target];
  if (!renamed) addNameSite(cx, 'bind', target, last);
  if (!renamed) cx.usedPaths.set(last.name, dotted(qualifiers));
  declareHere(cx, alias, undefined);
}

/** A friend that is a function belongs to the namespace. */
function walkFriend(cx: Context, node: SyntaxNode): void {
  const inner = node.children.at(-1);
  if (!inner) return;
  if (isPath(inner)) return void walkType(cx, inner);
  if (shapeOf(fieldOf(inner, 'declarator')).name?.type === 'qualified_identifier') return;
  cx.facts.within(cx.facts.moduleSymbol, () =>
    cx.inFrame({ path: cx.frame.namespace }, () => walkDeclaration(cx, inner, undefined)),
  );
}
