/** Walks an expression for its sites, and reduces it to what decides its type. */
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import { builtin, elementsOf, member, NOTHING, operation, union, UNKNOWN } from '../../common/build.js';
import type { FlowState } from '../../common/flow.js';
import { fieldOf, operatorOf, type SyntaxNode } from '../../common/syntax-node.js';
import { ARRAY, methodName } from '../names.js';
import {
  walkClassConstant,
  walkClassReference,
  walkFunctionCall,
  walkMethodCall,
  walkNew,
  walkProperty,
  walkStaticCall,
} from './calls.js';
import { isTest, walkCondition } from './conditions.js';
import type { Context } from './context.js';
import { walkClosure } from './functions.js';
import { addInclude } from './imports.js';
import { lastNameIn, stringIn } from './syntax.js';
import { assignTo, presentValueOf, subscriptOf, withFlow } from './variables.js';

const LINKS: ReadonlySet<string> = new Set([
  'member_call_expression',
  'nullsafe_member_call_expression',
  'member_access_expression',
  'nullsafe_member_access_expression',
  'subscript_expression',
  'binary_expression',
]);
const SCALARS = /^(?:string|encapsed_string|heredoc|nowdoc|integer|float|boolean|null|unary_op_expression)$/;
// A longer list holds things of one kind, and a shorter one may be several results.
const MAX_TUPLE_LENGTH = 6;

/** When the expression ends in a property, that is a site of `kind`. `expected` is the type that its place wants. */
export function walkExpression(
  cx: Context,
  node: SyntaxNode | undefined,
  kind: SiteKind = 'read',
  expected?: () => Expression,
): Expression {
  // Long chains nest deeper than the stack.
  const chain: SyntaxNode[] = [];
  let start = node;
  for (; start && LINKS.has(start.type) && !isTest(start); start = start.children[0]) chain.push(start);
  if (!start) return UNKNOWN;
  let value = walkOperand(cx, start, start === node ? kind : 'read', start === node ? expected : undefined);
  for (const link of chain.reverse()) value = walkLink(cx, link, value, link === node ? kind : 'read');
  return value;
}

function walkLink(cx: Context, node: SyntaxNode, left: Expression, kind: SiteKind): Expression {
  if (node.type.endsWith('call_expression')) return walkMethodCall(cx, node, left);
  if (node.type.endsWith('access_expression')) return walkProperty(cx, node, left, kind);
  if (node.type === 'subscript_expression') return withFlow(cx, node, subscriptOf(cx, left, node.children[1]));
  const before = cx.flow.state;
  const [operator, right] = [operatorOf(node), walkExpression(cx, fieldOf(node, 'right'))];
  if (operator !== '??') return operator === '+' && left !== NOTHING && right !== NOTHING ? left : NOTHING;
  cx.flow.state = cx.flow.join([before, cx.flow.state]);
  return union([left, right]);
}

function walkOperand(cx: Context, node: SyntaxNode, kind: SiteKind, expected?: () => Expression): Expression {
  const [first] = node.children;
  switch (node.type) {
    case 'variable_name':
      return presentValueOf(cx, cx.textOf(node).slice(1));
    case 'name':
    case 'qualified_name':
    case 'relative_name':
      return walkConstant(cx, node);
    case 'function_call_expression':
      return walkFunctionCall(cx, node);
    case 'scoped_call_expression':
      return walkStaticCall(cx, node);
    case 'scoped_property_access_expression':
      return walkProperty(cx, node, walkClassReference(cx, first, 'read'), kind);
    case 'class_constant_access_expression':
      return walkClassConstant(cx, node);
    case 'object_creation_expression':
      return walkNew(cx, node);
    case 'anonymous_function':
    case 'arrow_function':
      return walkClosure(cx, node, expected);
    case 'parenthesized_expression':
    case 'error_suppression_expression':
    case 'clone_expression':
    case 'by_ref':
    case 'argument':
      return walkExpression(cx, node.children.at(-1), kind, expected);
    case 'variadic_unpacking':
      return operation('spread', walkExpression(cx, first));
    case 'assignment_expression':
    case 'reference_assignment_expression':
    case 'augmented_assignment_expression':
      return walkAssignment(cx, node);
    case 'update_expression':
      return walkExpression(cx, fieldOf(node, 'argument'), 'write');
    case 'binary_expression': {
      const { whenTrue, whenFalse } = walkCondition(cx, node);
      cx.flow.state = cx.flow.join([whenTrue, whenFalse]);
      return NOTHING;
    }
    case 'conditional_expression':
      return walkChoice(cx, node);
    case 'match_expression':
      return walkMatch(cx, node);
    case 'array_creation_expression':
      return walkArray(cx, node);
    case 'cast_expression': {
      const value = walkExpression(cx, fieldOf(node, 'value'));
      return first && /array|object/i.test(cx.textOf(first)) ? (value === NOTHING ? UNKNOWN : value) : NOTHING;
    }
    case 'yield_expression': {
      const parts = first?.type === 'array_element_initializer' ? first.children : node.children;
      const value = parts.map((part) => walkExpression(cx, part)).at(-1) ?? NOTHING;
      cx.function.yields.push(parts === node.children ? operation('iterate', value) : value);
      return UNKNOWN;
    }
    case 'throw_expression':
      walkExpression(cx, first);
      cx.flow.state = undefined;
      return NOTHING;
    default:
      if (first && /^(?:require|include)_/.test(node.type)) addInclude(cx, first);
      for (const child of node.children) walkExpression(cx, child);
      return SCALARS.test(node.type) ? NOTHING : UNKNOWN;
  }
}

function walkConstant(cx: Context, node: SyntaxNode): Expression {
  const written = cx.textOf(node);
  if (written === '__CLASS__') return cx.classNamed('self');
  if (/^\\?(?:__[A-Z]+__|PHP_\w+|DIRECTORY_SEPARATOR|die)$/.test(written)) return NOTHING;
  const [constant, name] = [cx.reference('const', written), lastNameIn(node)];
  cx.facts.addSite('read', constant, cx.textOf(name), name.start);
  return constant;
}

function walkAssignment(cx: Context, node: SyntaxNode): Expression {
  const [left, operator, before] = [fieldOf(node, 'left'), operatorOf(node), cx.flow.state];
  if (operator !== '' && operator !== '??=') {
    walkExpression(cx, fieldOf(node, 'right'));
    return walkExpression(cx, left, 'write');
  }
  const present = operator === '' ? NOTHING : walkExpression(cx, left);
  const value = walkExpression(cx, fieldOf(node, 'right'));
  assignTo(cx, left, value);
  if (operator !== '') cx.flow.state = cx.flow.join([before, cx.flow.state]);
  return union([present, value]);
}

function walkChoice(cx: Context, node: SyntaxNode): Expression {
  const [condition, body] = [fieldOf(node, 'condition'), fieldOf(node, 'body')];
  const values = body ? [] : [walkExpression(cx, condition)];
  const { whenTrue, whenFalse } = body ? walkCondition(cx, condition) : cx.flow.unsplit();
  const branch = (state: FlowState, part: SyntaxNode | undefined): FlowState =>
    cx.flow.from(state, () => values.push(part ? walkExpression(cx, part) : NOTHING));
  cx.flow.state = cx.flow.join([branch(whenTrue, body), branch(whenFalse, fieldOf(node, 'alternative'))]);
  return union(values);
}

/** A `match (true)` tests its arms one after another. In any other they test nothing. */
function walkMatch(cx: Context, node: SyntaxNode): Expression {
  walkExpression(cx, fieldOf(node, 'condition'));
  const values: Expression[] = [];
  const ends = (fieldOf(node, 'body')?.children ?? []).map((arm) => {
    const entries = fieldOf(arm, 'conditional_expressions')?.children.map((condition) => {
      const { whenTrue, whenFalse } = walkCondition(cx, condition);
      cx.flow.state = whenFalse;
      return whenTrue;
    });
    const rest = cx.flow.state;
    const end = cx.flow.from(entries ? cx.flow.join(entries, true) : rest, () =>
      values.push(walkExpression(cx, fieldOf(arm, 'return_expression'))),
    );
    cx.flow.state = rest;
    return end;
  });
  cx.flow.state = cx.flow.join(ends);
  return union(values);
}

function walkArray(cx: Context, { children }: SyntaxNode): Expression {
  const values = children.map(
    (element) =>
      element.children.map((part) => (part.type === '=>' ? UNKNOWN : walkExpression(cx, part))).at(-1) ?? UNKNOWN,
  );
  const isList = children.every((element) => element.children.length === 1);
  const [[receiver], [holder, second]] = [values, children];
  const name = isList && children.length === 2 ? stringIn(cx, second?.children[0]) : undefined;
  if (receiver && receiver !== NOTHING && holder && second && name && /^[a-z_]\w*$/i.test(name)) {
    // This is how a method is passed as a value. With any receiver but `$this`, it may also be a plain pair.
    const kind = cx.textOf(holder) === '$this' ? 'read' : 'readIfDeclared';
    cx.facts.addSite(kind, member(receiver, methodName(name)), name, second.start + 1);
  }
  const isTuple = isList && values.length > 1 && values.length <= MAX_TUPLE_LENGTH && union(values) !== NOTHING;
  return isTuple ? operation('tuple', undefined, values) : builtin(ARRAY, elementsOf(values));
}
