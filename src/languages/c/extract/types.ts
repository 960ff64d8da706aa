/** Types, and the declarators that derive further types from them. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { builtin, declared, draft, operation, setParameters, UNKNOWN, type Draft } from '../../common/build.js';
import { either } from '../../common/namespaces.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { POINTER, tagName } from '../names.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { isPath, walkTypeName } from './paths.js';
import { isRecord, walkRecord } from './records.js';

export interface Shape {
  readonly name: SyntaxNode | undefined;
  /** Pointers, arrays and parameter lists, in the order in which they apply to the type. */
  readonly steps: readonly SyntaxNode[];
  readonly value: SyntaxNode | undefined;
  /** The last step, when what is declared is a function. */
  readonly signature: SyntaxNode | undefined;
}

const PRIMITIVES = new Map<string, Expression>();

export function primitive(name: string): Expression {
  let type = PRIMITIVES.get(name);
  if (!type) PRIMITIVES.set(name, (type = builtin(name)));
  return type;
}

export function pointerTo(type: Expression): Expression {
  return type.declaration?.kind === 'function' ? type : builtin(POINTER, type);
}

/** Undefined for `auto`. */
export function walkType(cx: Context, node: SyntaxNode | undefined): Expression | undefined {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case 'primitive_type':
      return primitive(cx.nameOf(node));
    case 'sized_type_specifier':
      return primitive(/double|char|short|long|unsigned/.exec(cx.textOf(node))?.[0] ?? 'int');
    case 'placeholder_type_specifier':
      return undefined;
    case 'type_descriptor': {
      const base = cx.deeper(() => walkType(cx, fieldOf(node, 'type')));
      return base && derive(cx, base, shapeOf(fieldOf(node, 'declarator')).steps);
    }
    case 'dependent_type':
      return walkType(cx, node.children[0]);
    case 'decltype':
      return operation('typeOf', walkExpression(cx, node.children[0]));
    default:
      if (isRecord(node)) return fieldOf(node, 'body') ? walkRecord(cx, node, undefined) : walkTag(cx, node);
      return isPath(node) ? walkTypeName(cx, node, 'type') : UNKNOWN;
  }
}

export function tagReference(cx: Context, name: string): Expression {
  const tag = cx.reference(tagName(name));
  return cx.isCpp && tag.op === 'scoped' ? either(tag, cx.reference(name)) : tag;
}

function walkTag(cx: Context, node: SyntaxNode): Expression {
  const name = fieldOf(node, 'name');
  if (name?.type !== 'type_identifier') return walkType(cx, name) ?? UNKNOWN;
  const type = tagReference(cx, cx.nameOf(name));
  cx.facts.addSite('type', type, cx.textOf(name), name.start);
  return type;
}

export function shapeOf(declarator: SyntaxNode | undefined): Shape {
  const steps: SyntaxNode[] = [];
  let [node, value]: (SyntaxNode | undefined)[] = [declarator];
  while (node?.type.endsWith('_declarator') && node.type !== 'structured_binding_declarator') {
    if (node.type === 'init_declarator') value = fieldOf(node, 'value');
    else if (/pointer|array|function/.test(node.type)) steps.push(node);
    const isWrapper: boolean = /parenthesized|reference|variadic|attributed/.test(node.type);
    node = isWrapper
      ? node.children.find((each) => isPath(each) || each.type.endsWith('_declarator'))
      : fieldOf(node, 'declarator');
  }
  // A conversion operator holds its parameters itself.
  let last = node;
  while (last?.type === 'qualified_identifier') last = last.children.at(-1);
  if (last?.type === 'operator_cast') steps.push(...shapeOf(fieldOf(last, 'declarator')).steps);
  const signature = steps.at(-1)?.type.endsWith('function_declarator') ? steps.at(-1) : undefined;
  return { name: node && node.end > node.start ? node : undefined, steps, value, signature };
}

export function derive(cx: Context, base: Expression, steps: readonly SyntaxNode[]): Expression {
  let type = base;
  for (const step of steps) {
    if (step.type.endsWith('function_declarator')) {
      const signature = draft('function', '');
      signature.type = type;
      setParameters(signature, cx.deeper(() => walkParameters(cx, step)) ?? []);
      type = declared(signature);
    } else if (step.type.endsWith('array_declarator')) {
      walkExpression(cx, fieldOf(step, 'size'));
      type = builtin(POINTER, type);
    } else type = pointerTo(type);
  }
  return type;
}

export function walkParameters(cx: Context, signature: SyntaxNode): Draft[] {
  const list = fieldOf(signature, 'parameters');
  const parameters = (list?.children ?? []).flatMap((node) => {
    if (node.type === 'identifier') return draft('parameter', cx.nameOf(node));
    if (!node.type.endsWith('parameter_declaration')) return [];
    const [{ name, steps }, given] = [shapeOf(fieldOf(node, 'declarator')), fieldOf(node, 'default_value')];
    const base = walkType(cx, fieldOf(node, 'type'));
    if (base === primitive('void') && steps.length === 0) return [];
    const isPack = node.type === 'variadic_parameter_declaration';
    const parameter = draft('parameter', name ? cx.nameOf(name) : '', isPack ? Flag.Rest : given ? Flag.Optional : 0);
    if (!isPack) parameter.type = base && derive(cx, base, steps);
    walkExpression(cx, given);
    return parameter;
  });
  const isVariadic = list && (childOfType(list, 'variadic_parameter') ?? childOfType(list, '...'));
  return isVariadic ? [...parameters, draft('parameter', '', Flag.Rest)] : parameters;
}
