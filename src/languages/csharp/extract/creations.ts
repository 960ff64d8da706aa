/** `new` in all its forms, with the initializers that follow it. */
import type { Expression } from '../../../facts/expression.js';
import { addMember, builtin, declared, draft, isName, member, operation, typed, UNKNOWN } from '../../common/build.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { ARRAY, CONSTRUCTOR } from '../names.js';
import { walkArguments } from './calls.js';
import type { Context } from './context.js';
import { firstKnown, memberNameIn, walkExpression, walkSubscript, type Expected } from './expressions.js';
import { elementOf, entryOf } from './implicit-calls.js';
import { lastNameIn, nameOf, tupleOf, walkType } from './types.js';

export function walkNew(cx: Context, node: SyntaxNode): Expression {
  const written = fieldOf(node, 'type');
  if (!written) return UNKNOWN;
  const type = walkType(cx, written, 'none');
  const isBuiltIn = type.op === 'builtin' || type.declaration?.kind === 'typeParameter';
  const call = operation('construct', type);
  const name = lastNameIn(written);
  if (!isBuiltIn) cx.facts.addSite('construct', call, nameOf(cx, name), name.start);
  walkArguments(cx, fieldOf(node, 'arguments'), call);
  const made = typed(type);
  walkInitializer(cx, fieldOf(node, 'initializer'), made);
  return made;
}

/** A value that has whatever type its place wants, and so says nothing about which overload that place belongs to. */
function targetTyped(wanted: Expression): Expression {
  const value = operation('firstKnown', undefined, [wanted]);
  value.context = wanted;
  return value;
}

export function walkTargetTypedNew(cx: Context, node: SyntaxNode, expected: Expected): Expression {
  const wanted = expected?.() ?? UNKNOWN;
  const type = wanted.op === 'typed' ? wanted.of : undefined;
  const isNamed = type && isName((type.op === 'specialize' && type.of) || type);
  const call = isNamed ? operation('construct', type) : operation('call', member(wanted, CONSTRUCTOR));
  cx.facts.addSite(isNamed ? 'construct' : 'call', call, 'new', node.start);
  walkArguments(cx, childOfType(node, 'argument_list'), call);
  walkInitializer(cx, childOfType(node, 'initializer_expression'), wanted);
  return targetTyped(wanted);
}

export function walkMemberInitializer(
  cx: Context,
  name: SyntaxNode,
  value: SyntaxNode | undefined,
  made: Expression,
): void {
  let target: Expression;
  if (name.type === 'identifier') {
    target = member(made, nameOf(cx, name));
    cx.facts.addSite('write', target, target.name, name.start);
  } else target = walkSubscript(cx, name, made, 'write');
  walkExpression(cx, value, 'read', () => target);
}

export function walkInitializer(cx: Context, node: SyntaxNode | undefined, made: Expression): void {
  for (const entry of node?.children ?? []) {
    const name = entry.type === 'assignment_expression' ? fieldOf(entry, 'left') : undefined;
    if (name) walkMemberInitializer(cx, name, fieldOf(entry, 'right'), made);
    else {
      const parts = entry.type === 'initializer_expression' ? entry.children : [entry];
      for (const [at, part] of parts.entries()) walkExpression(cx, part, 'read', () => entryOf(made, parts.length)(at));
    }
  }
}

export function walkNewArray(cx: Context, node: SyntaxNode): Expression {
  const [written, initializer] = [fieldOf(node, 'type'), childOfType(node, 'initializer_expression')];
  if (!written) return builtin(ARRAY, firstKnown(initializer?.children.map((each) => walkExpression(cx, each)) ?? []));
  const array = typed(walkType(cx, written));
  walkInitializer(cx, initializer, array);
  return array;
}

export function walkCollection(cx: Context, node: SyntaxNode, expected: Expected): Expression {
  const wanted = expected?.() ?? UNKNOWN;
  for (const { children } of node.children)
    for (const element of children) walkExpression(cx, element.children[0], 'read', () => elementOf(wanted));
  return targetTyped(wanted);
}

/** A member without a name of its own takes that of its value. */
function impliedName(cx: Context, node: SyntaxNode): string | undefined {
  const name = node.type === 'identifier' ? node : memberNameIn(node);
  return name && nameOf(cx, name);
}

export function walkAnonymousObject(cx: Context, node: SyntaxNode): Expression {
  const object = draft('object', '');
  let stated: string | undefined;
  for (const [at, child] of node.children.entries()) {
    if (
      cx.text
        .slice(child.end, node.children[at + 1]?.start ?? node.end)
        .trimStart()
        .startsWith('=')
    ) {
      stated = nameOf(cx, child);
      continue;
    }
    addMember(object, {
      ...draft('variable', stated ?? impliedName(cx, child) ?? ''),
      values: [walkExpression(cx, child)],
    });
    stated = undefined;
  }
  return declared(object);
}

export function walkTuple(cx: Context, node: SyntaxNode): Expression {
  return typed(
    tupleOf(
      node.children.map((argument) => {
        const [name, value] = [fieldOf(argument, 'name'), argument.children.at(-1)];
        const implied = value && impliedName(cx, value);
        return [name ? nameOf(cx, name) : implied, operation('typeOf', walkExpression(cx, value))];
      }),
    ),
  );
}
