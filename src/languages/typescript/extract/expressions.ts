/** Walks an expression for its sites, and reduces it to what decides its type. */
import type { ArrayExpression, BinaryExpression, Node } from 'oxc-parser';
import type { Expression } from '../../../facts/expression.js';
import { builtin, elementsOf, NOTHING, operation, specialized, typed, union, UNKNOWN } from '../../common/build.js';
import { walkDocType, walkType, walkTypeArguments } from './annotations.js';
import { assignTo, walkAssignment } from './assignments.js';
import { walkCall, walkJsxElement } from './calls.js';
import { walkClassExpression } from './classes.js';
import { flowKey, walkCondition, walkLogical } from './conditions.js';
import { BOOLEAN, constantOf, NUMBER, STRING } from './constants.js';
import type { Context } from './context.js';
import { tagNamed } from './doc-declarations.js';
import { walkFunctionLiteral } from './functions.js';
import { importOf } from './imports.js';
import { walkObject } from './objects.js';
import { walkPlainSite, walkSite } from './sites.js';
import { stringValue, usesContext } from './syntax.js';

// A short list of mixed values is most likely a pair or a triple that will be taken apart again.
const MAX_TUPLE_LENGTH = 4;

/** `context` is the type that the expression's place expects. */
export function walkExpression(cx: Context, node: Node, context?: Expression): Expression {
  switch (node.type) {
    case 'Identifier':
    case 'MemberExpression':
      return walkSite(cx, node, 'read');
    case 'CallExpression':
    case 'NewExpression':
      return walkCall(cx, node, context);
    case 'Literal':
      return 'regex' in node ? builtin('RegExp') : constantOf(node.value);
    case 'ThisExpression':
      return (cx.flow.mayKnow('this') ? cx.flow.valueOf(flowKey(cx, ['this'])) : undefined) ?? cx.receiver.value;
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
      return walkFunctionLiteral(cx, node, context);
    case 'ObjectExpression':
      return walkObject(cx, node, context);
    case 'ArrayExpression':
      return walkArray(cx, node, context);
    case 'AssignmentExpression':
      return walkAssignment(cx, node);
    case 'BinaryExpression':
      return walkBinary(cx, node as BinaryExpression);
    case 'LogicalExpression':
      if (node.operator !== '??')
        return walkLogical(cx, node, context && usesContext(node.right) ? context : undefined).value;
      return union([walkExpression(cx, node.left), walkExpression(cx, node.right, context)]);
    case 'ConditionalExpression':
      return walkConditional(cx, node, context);
    case 'ParenthesizedExpression': {
      const cast = cx.isJavaScript
        ? walkDocType(cx, tagNamed(cx.comments.tagsBefore(node.start), 'type')?.type)
        : undefined;
      return cast ? walkCast(cx, node.expression, cast) : walkExpression(cx, node.expression, context);
    }
    case 'TSAsExpression':
    case 'TSTypeAssertion':
      return isConstAssertion(node.typeAnnotation)
        ? walkExpression(cx, node.expression, context)
        : walkCast(cx, node.expression, walkType(cx, node.typeAnnotation));
    case 'TSSatisfiesExpression':
      return walkExpression(cx, node.expression, typed(walkType(cx, node.typeAnnotation)));
    case 'TSInstantiationExpression':
      return specialized(walkExpression(cx, node.expression), walkTypeArguments(cx, node.typeArguments));
    case 'ChainExpression':
    case 'TSNonNullExpression':
    case 'JSXExpressionContainer':
    case 'JSXSpreadChild':
      return walkExpression(cx, node.expression, context);
    case 'TemplateLiteral':
      for (const part of node.expressions) walkExpression(cx, part);
      return node.expressions.length === 0 ? constantOf(stringValue(node) ?? '') : STRING;
    case 'TaggedTemplateExpression': {
      const tag = specialized(walkSite(cx, node.tag, 'call'), walkTypeArguments(cx, node.typeArguments));
      return operation('call', tag, [UNKNOWN, ...node.quasi.expressions.map((part) => walkExpression(cx, part))]);
    }
    case 'UnaryExpression':
      if (node.operator === 'delete') assignTo(cx, node.argument, NOTHING);
      else walkExpression(cx, node.argument);
      return UNARY_RESULTS[node.operator] ?? NUMBER;
    case 'UpdateExpression':
      walkPlainSite(cx, node.argument, 'write');
      return NUMBER;
    case 'AwaitExpression': {
      const awaited = walkExpression(cx, node.argument, context);
      return node.argument.type === 'ImportExpression' ? (awaited.args[0] ?? UNKNOWN) : operation('await', awaited);
    }
    case 'YieldExpression': {
      const value = node.argument ? walkExpression(cx, node.argument) : NOTHING;
      cx.frame?.yielded.push(node.delegate ? operation('iterate', value) : value);
      return node.delegate ? operation('delegate', value) : UNKNOWN;
    }
    case 'ImportExpression': {
      const specifier = stringValue(node.source);
      if (specifier === undefined) {
        cx.facts.addComputedImport(node.source);
        walkExpression(cx, node.source);
      }
      return builtin(
        'Promise',
        specifier === undefined ? UNKNOWN : importOf(cx, specifier, node.source.start, 'import'),
      );
    }
    case 'SequenceExpression':
      return node.expressions.map((part) => walkExpression(cx, part)).at(-1) ?? UNKNOWN;
    case 'SpreadElement':
      return operation('spread', walkExpression(cx, node.argument));
    case 'ClassExpression':
      return walkClassExpression(cx, node);
    case 'JSXElement':
      return walkJsxElement(cx, node);
    case 'JSXFragment':
      for (const child of node.children) walkExpression(cx, child);
      return UNKNOWN;
    case 'MetaProperty':
      return builtin('ImportMeta');
    default:
      return UNKNOWN;
  }
}

const UNARY_RESULTS: Readonly<Record<string, Expression>> = {
  '!': BOOLEAN,
  delete: BOOLEAN,
  typeof: STRING,
  void: NOTHING,
};

function isConstAssertion(type: Node): boolean {
  return type.type === 'TSTypeReference' && type.typeName.type === 'Identifier' && type.typeName.name === 'const';
}

function walkCast(cx: Context, node: Node, type: Expression): Expression {
  const value = walkExpression(cx, node, typed(type));
  // A cast to `any` only silences the compiler: the value is what it was.
  return type === UNKNOWN || (cx.isJavaScript && type.op === 'global' && type.name === 'const') ? value : typed(type);
}

function walkConditional(
  cx: Context,
  node: Extract<Node, { type: 'ConditionalExpression' }>,
  context: Expression | undefined,
): Expression {
  const { whenTrue, whenFalse } = walkCondition(cx, node.test);
  const values: Expression[] = [];
  const ends = [
    cx.flow.from(whenTrue, () => values.push(walkExpression(cx, node.consequent, context))),
    cx.flow.from(whenFalse, () => values.push(walkExpression(cx, node.alternate, context))),
  ];
  cx.flow.state = cx.flow.join(ends);
  return union(values);
}

function walkArray(cx: Context, { elements }: ArrayExpression, context: Expression | undefined): Expression {
  const expected = context && operation('iterate', context);
  const values = elements.map((element) => (element ? walkExpression(cx, element, expected) : NOTHING));
  const isTuple =
    values.length > 1 && values.length <= MAX_TUPLE_LENGTH && values.some((value) => value.op !== 'literal');
  return isTuple ? operation('tuple', undefined, values) : builtin('Array', elementsOf(values));
}

/** Long concatenations nest to the left, deeper than the stack allows. */
function walkBinary(cx: Context, node: BinaryExpression): Expression {
  const operands: Node[] = [];
  let left: Node = node;
  for (; left.type === 'BinaryExpression'; left = left.left) operands.push(left.right);
  const values = [left, ...operands.reverse()].map((operand) => walkExpression(cx, operand));
  if (node.operator === '+') return values.every((value) => value === NUMBER || value.of === NUMBER) ? NUMBER : STRING;
  return /^(?:[<>]=?|[=!]==?|in|instanceof)$/.test(node.operator) ? BOOLEAN : NUMBER;
}
