/** Calls, struct literals, and the closures that are passed to them. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import type { Mutable } from '../../../facts/nodes.js';
import {
  about,
  builtin,
  declared,
  draft,
  member,
  named,
  numbered,
  operation,
  setParameters,
  specialized,
  UNKNOWN,
  type Draft,
} from '../../common/build.js';
import { either, qualified } from '../../common/namespaces.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { FOREIGN_METHODS, ITEM, valueName } from '../names.js';
import type { Context, Expected } from './context.js';
import { walkChain, walkExpression, walkValuePath, withoutAttributes } from './expressions.js';
import { walkParameter } from './functions.js';
import { resolvePath, segmentsOf } from './paths.js';
import { holeFor, walkResult } from './statements.js';
import { walkType, walkTypeArguments } from './types.js';

const EMPTY_COLLECTION = /^(Vec|VecDeque|BinaryHeap|HashSet|BTreeSet|HashMap|BTreeMap)::(?:new|with_capacity)$/;
const ADDING_METHODS = new Set(['push', 'push_back', 'push_front', 'insert']);

/** The `a.b` of `a.b()` and of `a.b::<T>()`. */
export function methodCalledBy({ children: [callee] }: SyntaxNode): SyntaxNode | undefined {
  const plain = callee?.type === 'generic_function' ? callee.children[0] : callee;
  return plain?.type === 'field_expression' ? plain : undefined;
}

function walkArguments(cx: Context, node: SyntaxNode, call: Mutable<Expression>): void {
  const nodes = withoutAttributes(fieldOf(node, 'arguments')?.children ?? []);
  if (nodes.length > 0)
    call.args = nodes.map((each, position) => walkExpression(cx, each, () => numbered('argument', call, position)));
}

export function walkMethodCall(cx: Context, node: SyntaxNode, receiver: Expression): Expression {
  const field = fieldOf(methodCalledBy(node) ?? node, 'field');
  const name = field ? cx.nameOf(field) : '$';
  const list = fieldOf(node.children[0] ?? node, 'type_arguments');
  const hole = list ? holeFor(cx, list, receiver) : UNKNOWN;
  const typeArguments = list ? cx.with({ hole }, () => walkTypeArguments(cx, list)) : [];
  const key = `${FOREIGN_METHODS}.${valueName(name)}`;
  const method = named('member', valueName(name), receiver, [cx.shared(key, () => qualified(key))]);
  method.number = 2;
  const call = operation('call', specialized(method, typeArguments));
  if (field?.type === 'field_identifier' && !name.startsWith('$'))
    cx.facts.addSite('call', call, name, field.end - name.length);
  walkArguments(cx, node, call);
  if (ADDING_METHODS.has(name)) noteElements(receiver.declaration, call.args);
  // What the place makes of it is not known here. It is mostly a list.
  return name === 'collect' && !list ? builtin('Vec', member(receiver, ITEM)) : call;
}

/** A collection that starts empty takes its element types from the first thing that is put into it. */
function noteElements(variable: Draft | undefined, added: readonly Expression[]): void {
  const [initial] = variable?.values ?? [];
  if (!variable || initial?.op !== 'builtin' || initial.args.length > 0) return;
  variable.values = [builtin(initial.name, ...added.slice(initial.name.endsWith('Map') ? -2 : -1))];
}

export function walkCall(cx: Context, node: SyntaxNode, expected: Expected): Expression {
  const [written] = node.children;
  if (!written) return UNKNOWN;
  const call = operation('call', undefined);
  const result = /identifier$|^generic_function$/.test(written.type)
    ? walkNamedCallee(cx, written, call, expected)
    : undefined;
  const field = written.type === 'parenthesized_expression' ? written.children[0] : undefined;
  call.of ??= field?.type === 'field_expression' ? walkChain(cx, field, 'call') : walkExpression(cx, written);
  if (expected && node.children[1]?.children.some(({ type }) => type === 'closure_expression'))
    call.context = expected();
  walkArguments(cx, node, call);
  return result ?? call;
}

/** Sets what is called. Returns the result, where the name alone gives it. */
function walkNamedCallee(
  cx: Context,
  node: SyntaxNode,
  call: Mutable<Expression>,
  expected: Expected,
): Expression | undefined {
  const path = segmentsOf(cx, node);
  const [last, qualifier] = [path.at(-1), path.at(-2)];
  if (!last || !qualifier || last.name.startsWith('$')) {
    call.of = walkValuePath(cx, node, 'call');
    return undefined;
  }
  const isDefault = qualifier.name === 'Default' && last.name === 'default';
  const name = resolvePath(cx, path, valueName, 'type');
  // Which type's `default` runs is for the place to say.
  const callee = isDefault && expected ? either(member(expected(), valueName('default')), name) : name;
  call.of = specialized(callee, walkTypeArguments(cx, last.typeArguments));
  cx.facts.addSite('call', call, last.name, last.at);
  if (isDefault) return UNKNOWN;
  if (last.name === 'default' && name.of && !qualifier.type && /^\p{Lu}/u.test(qualifier.name))
    return operation('instanceOf', name.of);
  const collection = EMPTY_COLLECTION.exec(cx.textOf(node))?.[1];
  const isStandard = collection && cx.at.items.find(collection)?.kind !== 'class';
  return isStandard ? builtin(collection) : undefined;
}

export function walkStructLiteral(cx: Context, node: SyntaxNode): Expression {
  const name = fieldOf(node, 'name');
  const made = name ? walkValuePath(cx, name, 'construct') : UNKNOWN;
  const call = operation('call', made);
  const args: Expression[] = [];
  for (const part of withoutAttributes(fieldOf(node, 'body')?.children ?? [])) {
    const [field, written] = [part.children.find(({ type }) => type !== 'attribute_item'), part.children.at(-1)];
    if (!field || part.type === 'base_field_initializer') {
      walkExpression(cx, written, () => call);
      continue;
    }
    const target = member(made, cx.nameOf(field));
    if (field.type !== 'integer_literal')
      cx.facts.addSite(made === UNKNOWN ? 'initialize' : 'write', target, target.name, field.start);
    const position = args.length;
    args.push(
      named(
        'keyword',
        target.name,
        walkExpression(cx, written, () => numbered('argument', call, position)),
      ),
    );
  }
  call.args = args;
  return call;
}

export function walkClosure(cx: Context, node: SyntaxNode, expected: Expected): Expression {
  const [list, result] = [fieldOf(node, 'parameters'), fieldOf(node, 'return_type')];
  const closure = draft('function', '', Flag.Literal);
  closure.context = expected?.();
  cx.inScope(() => {
    const parameters: Draft[] = [];
    let from = list?.start ?? 0;
    for (const each of list?.children ?? []) {
      // `_` is no node.
      for (const _ of cx.text.slice(from, each.start).matchAll(/_/g)) parameters.push(draft('parameter', '_'));
      from = each.end;
      const parameter = walkParameter(cx, each);
      if (!parameter.type && closure.context) parameter.values = [about('parameter', closure, parameters.length)];
      parameters.push(parameter);
    }
    setParameters(closure, parameters);
    if (result) closure.type = walkType(cx, result);
    cx.with({ result: { closure, expected: () => about('returned', closure) } }, () =>
      walkResult(cx, fieldOf(node, 'body')),
    );
  });
  return declared(closure);
}
