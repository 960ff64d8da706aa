/** Calls, instantiations, and what is reached through `->` and `::`. */
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import {
  about,
  declared,
  draft,
  isName,
  member,
  named,
  NOTHING,
  numbered,
  operation,
  test,
  typed,
  UNKNOWN,
} from '../../common/build.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { constantName, inside, methodName, propertyName, ROOT_NAMESPACE } from '../names.js';
import { walkAnonymousClass } from './classes.js';
import { walkCondition } from './conditions.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { addToNamespace } from './symbols.js';
import { isClassName, lastNameIn, stringIn } from './syntax.js';
import { addPestSymbol } from './tests.js';
import { walkClassName } from './types.js';
import { keyOf, withFlow } from './variables.js';

/** What stands before `::` or after `new` and `instanceof`: a class's name, or any expression. */
export function walkClassReference(cx: Context, node: SyntaxNode | undefined, kind: SiteKind): Expression {
  if (!node || !isClassName(node)) return walkExpression(cx, node);
  const type = walkClassName(cx, cx.textOf(node), node.start, kind);
  const word = cx.textOf(node).toLowerCase();
  return word === 'static' || (word === 'self' && cx.class?.isTrait) ? cx.receiver(true) : type;
}

/** `save(...)` names the function, and does not call it. */
function finishCall(cx: Context, node: SyntaxNode, callee: Expression, name: SyntaxNode | undefined): Expression {
  const list = childOfType(node, 'arguments');
  const isReference = list?.children[0]?.type === 'variadic_placeholder';
  if (name) cx.facts.addSite(isReference ? 'read' : 'call', callee, cx.textOf(name), name.start);
  return isReference ? callee : withArguments(cx, list, 'call', callee);
}

function withArguments(
  cx: Context,
  list: SyntaxNode | undefined,
  op: 'call' | 'construct',
  of: Expression,
): Expression {
  const call = operation(op, of);
  if (!list || list.children.length === 0) return call;
  call.args = list.children.map((argument, position) => {
    const value = walkExpression(cx, argument.children.at(-1), 'read', () => numbered('argument', call, position));
    const keyword = fieldOf(argument, 'name');
    return keyword && argument.children.length > 1 ? named('keyword', cx.textOf(keyword), value) : value;
  });
  return call;
}

export function walkMethodCall(cx: Context, node: SyntaxNode, receiver: Expression): Expression {
  const name = fieldOf(node, 'name');
  if (name?.type !== 'name') {
    walkExpression(cx, name);
    return finishCall(cx, node, UNKNOWN, undefined);
  }
  const call = finishCall(cx, node, member(receiver, methodName(cx.textOf(name))), name);
  if (cx.textOf(name) === 'assertInstanceOf') {
    const [tested, reference] = call.args;
    const subject = childOfType(node, 'arguments')?.children[1];
    const key = subject && keyOf(cx, subject);
    if (tested && reference && key !== undefined)
      cx.flow.state = cx.flow.split(key, reference, (present) =>
        test('ifInstance', present, true, '', [tested]),
      ).whenTrue;
  }
  return call;
}

export function walkStaticCall(cx: Context, node: SyntaxNode): Expression {
  const scope = fieldOf(node, 'scope');
  if (!scope || !cx.class?.parent || cx.textOf(scope).toLowerCase() !== 'parent')
    return walkMethodCall(cx, node, walkClassReference(cx, scope, 'read'));
  const parent = about('super', cx.class.type);
  if (cx.class.endOfTraits) parent.args = [cx.class.endOfTraits];
  return walkMethodCall(cx, node, parent);
}

export function walkFunctionCall(cx: Context, node: SyntaxNode): Expression {
  const written = fieldOf(node, 'function');
  if (!written || !isClassName(written)) {
    const callee = walkExpression(cx, written);
    const name = written && isName(callee) ? lastNameIn(written) : undefined;
    return finishCall(cx, node, callee, name);
  }
  const name = lastNameIn(written);
  const word = cx.textOf(name);
  if (word === 'assert') {
    const [condition, ...others] = childOfType(node, 'arguments')?.children ?? [];
    cx.flow.state = walkCondition(cx, condition?.children.at(-1)).whenTrue;
    for (const other of others) walkExpression(cx, other.children.at(-1));
    return NOTHING;
  }
  if (word === 'define') declareDefined(cx, node);
  const callee = cx.reference('function', cx.textOf(written));
  return cx.facts.within(addPestSymbol(cx, node, word), () => finishCall(cx, node, callee, name));
}

function declareDefined(cx: Context, call: SyntaxNode): void {
  const argument = childOfType(call, 'arguments')?.children[0]?.children[0];
  const segments = stringIn(cx, argument)?.split('\\') ?? [];
  const name = segments.pop();
  if (!argument || name === undefined || !/^\w+$/.test(name)) return;
  const constant = draft('variable', constantName(name));
  addToNamespace(cx, constant, inside(ROOT_NAMESPACE, segments));
  const place = { at: argument.end - name.length - 1, start: call.start, end: call.end, holder: cx.facts.moduleSymbol };
  cx.facts.addSymbol(
    { name, kind: 'constant', visibility: 'public', signature: `define('${name}')`, ...place },
    constant,
  );
}

export function walkNew(cx: Context, node: SyntaxNode): Expression {
  const [first] = node.children;
  if (first?.type !== 'anonymous_class')
    return withArguments(cx, childOfType(node, 'arguments'), 'construct', walkClassReference(cx, first, 'construct'));
  walkExpression(cx, childOfType(first, 'arguments'));
  return typed(declared(walkAnonymousClass(cx, first)));
}

export function walkProperty(cx: Context, node: SyntaxNode, receiver: Expression, kind: SiteKind): Expression {
  const written = fieldOf(node, 'name');
  if (written?.type !== (node.type === 'scoped_property_access_expression' ? 'variable_name' : 'name')) {
    walkExpression(cx, written);
    return UNKNOWN;
  }
  const name = lastNameIn(written);
  const property = member(receiver, propertyName(cx.textOf(name)));
  cx.facts.addSite(kind, property, cx.textOf(name), name.start);
  return withFlow(cx, node, property);
}

export function walkClassConstant(cx: Context, { children: [scope, name] }: SyntaxNode): Expression {
  const holder = walkClassReference(cx, scope, 'read');
  if (!scope || !name) return UNKNOWN;
  const written = cx.textOf(name);
  if (written.toLowerCase() === 'class') return isClassName(scope) ? holder : operation('classOf', holder);
  if (!/^\w+$/.test(written)) return UNKNOWN;
  const constant = member(holder, constantName(written));
  cx.facts.addSite('read', constant, written, name.start);
  return constant;
}
