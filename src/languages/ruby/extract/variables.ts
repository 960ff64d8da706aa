/** Locals, instance variables, and assignments to anything. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { Trait } from '../../../facts/symbol.js';
import {
  addElement,
  addValue,
  builtin,
  declared,
  draft,
  member,
  NOTHING,
  numbered,
  operation,
  union,
  UNKNOWN,
  type Draft,
} from '../../common/build.js';
import { fieldOf, operatorOf, type SyntaxNode } from '../../common/syntax-node.js';
import { fieldName, methodName } from '../names.js';
import { walkConstantAssignment } from './classes.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { addToHolder, memberKey } from './symbols.js';
import { isConstant } from './syntax.js';

function isField({ type }: SyntaxNode): boolean {
  return type === 'instance_variable' || type === 'class_variable';
}

function isOnClass(cx: Context, name: string): boolean {
  return name.startsWith('@@') || cx.frame.self === cx.holder?.itself;
}

function fieldReference(cx: Context, name: string): Expression {
  return member(name.startsWith('@@') ? (cx.holder?.itself ?? UNKNOWN) : cx.frame.self, fieldName(name));
}

/** The key under which control flow knows a variable, and its plain reference. */
export function trackedAt(cx: Context, node: SyntaxNode | undefined): [key: string, reference: Expression] | undefined {
  if (node && isField(node)) return [cx.textOf(node), fieldReference(cx, cx.textOf(node))];
  const local = node?.type === 'identifier' ? cx.frame.locals.get(cx.textOf(node)) : undefined;
  return local && [local.key, declared(local.variable)];
}

export function walkVariable(cx: Context, node: SyntaxNode): Expression | undefined {
  const [key, reference] = trackedAt(cx, node) ?? [];
  if (key === undefined || !reference) return undefined;
  const name = cx.textOf(node);
  // One that is never assigned is nil, and no mistake.
  if (isField(node)) cx.facts.addSite('readIfDeclared', reference, name, node.start);
  return (cx.flow.mayKnow(name) ? cx.flow.valueOf(key) : undefined) ?? reference;
}

function declarationAt(cx: Context, node: SyntaxNode | undefined): Draft | undefined {
  const name = node ? cx.textOf(node) : '';
  if (!node || !isField(node)) return cx.frame.locals.get(name)?.variable;
  return cx.holder?.members.get(memberKey(fieldName(name), isOnClass(cx, name)));
}

/** A collection that starts empty holds what is put into it. */
export function addToCollection(cx: Context, node: SyntaxNode | undefined, parts: readonly Expression[]): void {
  if (node && (node.type === 'identifier' || isField(node)))
    addElement(
      declarationAt(cx, node)?.values.findLast(({ op }) => op === 'builtin'),
      parts,
    );
}

function assignField(cx: Context, node: SyntaxNode, value: Expression): void {
  const [name, { holder }] = [cx.textOf(node), cx];
  const reference = fieldReference(cx, name);
  let field = declarationAt(cx, node);
  if (holder && !field) {
    const isStatic = isOnClass(cx, name);
    field = draft('variable', fieldName(name), Flag.AssignedOnSelf | (isStatic ? Flag.Static : 0));
    addToHolder(holder, field);
    const place = { at: node.start, start: node.start, end: node.end, holder: holder.symbol };
    const traits = isStatic ? Trait.Static : 0;
    cx.facts.addSymbol({ name, kind: 'field', visibility: 'private', signature: name, traits, ...place }, field);
  }
  if (field) {
    addValue(field, value);
    cx.facts.addSite('write', declared(field), name, node.start);
  }
  cx.flow.assign(name, reference, operation('firstKnown', undefined, [value, reference]));
}

/** `isNew` is for the parameters of a block, which hide the locals around it. */
export function assignTo(cx: Context, target: SyntaxNode | undefined, value: Expression, isNew = false): void {
  if (!target) return;
  const [first, ...rest] = target.children;
  switch (target.type) {
    case 'identifier':
    case 'hash_key_symbol': {
      const name = cx.textOf(target);
      const { variable, key } = (isNew ? undefined : cx.frame.locals.get(name)) ?? cx.addLocal(draft('variable', name));
      if (variable.kind === 'variable') addValue(variable, value);
      return cx.flow.assign(key, declared(variable), value);
    }
    case 'instance_variable':
    case 'class_variable':
      return assignField(cx, target, value);
    case 'left_assignment_list':
    case 'destructured_left_assignment':
    case 'destructured_parameter':
      for (const [position, part] of target.children.entries())
        assignTo(cx, part, numbered('item', value, position), isNew);
      return;
    case 'rest_assignment':
    case 'splat_parameter':
      return assignTo(cx, first, builtin('Array', UNKNOWN), isNew);
    case 'element_reference': {
      walkExpression(cx, first);
      const keys = rest.map((key) => walkExpression(cx, key));
      return addToCollection(cx, first, [keys[0] ?? UNKNOWN, value]);
    }
    case 'call':
      return addSetterCall(cx, target, walkExpression(cx, first));
    default:
  }
}

function addSetterCall(cx: Context, call: SyntaxNode, receiver: Expression): void {
  const method = fieldOf(call, 'method');
  if (!method) return;
  const name = `${cx.textOf(method)}=`;
  cx.facts.addSite('call', member(receiver, methodName(name)), name, method.start);
}

export function walkAssignment(cx: Context, node: SyntaxNode): Expression {
  const [left, right, operator] = [fieldOf(node, 'left'), fieldOf(node, 'right'), operatorOf(node)];
  if (!left) return UNKNOWN;
  if (isConstant(left)) return walkConstantAssignment(cx, node, left);
  if (left.type === 'identifier' && !trackedAt(cx, left)) cx.addLocal(draft('variable', cx.textOf(left)));
  if (operator === '') {
    const value = walkExpression(cx, right);
    assignTo(cx, left, value);
    return value;
  }
  const isVariable = left.type === 'identifier' || isField(left);
  const present = isField(left) ? (trackedAt(cx, left)?.[1] ?? UNKNOWN) : walkExpression(cx, left);
  const before = cx.flow.state;
  const value = walkExpression(cx, right);
  const isChoice = operator === '||=' || operator === '&&=';
  if (isField(left) || (isVariable && isChoice)) assignTo(cx, left, isChoice ? value : NOTHING);
  else if (left.type === 'call' && present.of?.of) addSetterCall(cx, left, present.of.of);
  else if (left.type === 'element_reference' && isChoice) addToCollection(cx, left.children[0], [UNKNOWN, value]);
  cx.flow.state = cx.flow.join([before, cx.flow.state]);
  return isChoice ? union([present, value]) : present;
}
