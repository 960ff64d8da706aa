/** Calls that declare: those that compilers emit for modules, and those that built classes before `class`. */
import type { CallExpression, Node, ObjectExpression } from 'oxc-parser';
import type { Expression } from '../../../facts/expression.js';
import { addExport, addMember, UNKNOWN, type Draft } from '../../common/build.js';
import { exportValue } from './assignments.js';
import { receiverOf } from './classes.js';
import type { Context } from './context.js';
import { expandableIn } from './expandos.js';
import { walkExpression } from './expressions.js';
import { importOf, isLoader } from './imports.js';
import { walkObject } from './objects.js';
import { walkSite } from './sites.js';
import { dottedPath, isFunctionLiteral, keyName, requiredSpecifier, stringValue, unwrapped } from './syntax.js';

const INTEROP_HELPERS = /^(?:__importDefault|__importStar|__toESM|_interopRequire(?:Default|Wildcard))$/;

function helperName({ callee }: CallExpression): string {
  return dottedPath(unwrapped(callee))?.at(-1) ?? '';
}

/** The `require` call inside a helper that makes its result look like an ECMAScript module. */
export function interopArgument(node: Node): Node | undefined {
  const [first] = node.type === 'CallExpression' && INTEROP_HELPERS.test(helperName(node)) ? node.arguments : [];
  return first && requiredSpecifier(first) !== undefined ? first : undefined;
}

function isExports(cx: Context, node: Node | undefined): boolean {
  const path = (node && dottedPath(node)) ?? [];
  return (path.join('.') === 'exports' || path.join('.') === 'module.exports') && !cx.scope.find(path[0] ?? '');
}

/** What a getter returns, when that is all it does. */
function returnedBy(node: Node | undefined): Node | undefined {
  if (!node || !isFunctionLiteral(node) || !node.body) return undefined;
  if (node.body.type !== 'BlockStatement') return node.body;
  const [only, more] = node.body.body;
  return only?.type === 'ReturnStatement' && !more ? (only.argument ?? undefined) : undefined;
}

function propertiesOf(
  node: Node | undefined,
): Map<string, Extract<ObjectExpression['properties'][number], { type: 'Property' }>> {
  const properties = node?.type === 'ObjectExpression' ? node.properties : [];
  return new Map(
    properties.flatMap((each) =>
      each.type === 'Property' ? [[keyName(each.key, each.computed) ?? '', each] as const] : [],
    ),
  );
}

/** Walks the call and returns its value when it is one of the idioms. Otherwise it does nothing. */
export function walkIdiom(cx: Context, node: CallExpression): Expression | undefined {
  const name = helperName(node);
  const [first, second, third] = node.arguments;
  if (!first) return undefined;
  const specifier = requiredSpecifier(interopArgument(node) ?? (name === '__exportStar' ? first : node));
  if (specifier !== undefined && isLoader(cx)) {
    const module = importOf(cx, specifier, first.start, 'import');
    if (name === '__exportStar') cx.exporter.bases = [...cx.exporter.bases, module];
    return module;
  }
  if (name === '__export' && second?.type === 'ObjectExpression') {
    for (const [key, property] of propertiesOf(second))
      exportValue(cx, key, returnedBy(property.value) ?? property.value, property, property.start);
    return UNKNOWN;
  }
  if (name === 'defineProperty' && isExports(cx, first)) {
    const [key, descriptor] = [stringValue(second), propertiesOf(third)];
    const value = descriptor.get('value')?.value ?? returnedBy(descriptor.get('get')?.value);
    if (key === '__esModule') return UNKNOWN;
    return second && key !== undefined && value ? exportValue(cx, key, value, node, second.start + 1) : undefined;
  }
  if (name === 'assign' && second?.type === 'ObjectExpression' && !third) return walkAssignedMembers(cx, first, second);
  const child =
    name === 'inherits' && first.type === 'Identifier'
      ? expandableIn(cx, cx.scope.find(first.name))?.holder
      : undefined;
  return child && second ? inherit(cx, child, second) : undefined;
}

function walkAssignedMembers(cx: Context, target: Node, members: ObjectExpression): Expression | undefined {
  if (isExports(cx, target)) {
    cx.heldObjects.add(members);
    const object = walkObject(cx, members, undefined);
    for (const member of object.declaration?.members ?? []) addExport(cx.exporter, member);
    return object;
  }
  const [root = '', last, more] = dottedPath(target) ?? [];
  const named = last === 'prototype' && more === undefined ? cx.scope.find(root) : undefined;
  return named && walkPrototype(cx, named, members);
}

/** `Dog.prototype = { ... }`, `Object.assign(Dog.prototype, { ... })` and `Dog.prototype = Object.create(...)`. */
export function walkPrototype(cx: Context, named: Draft, value: Node): Expression | undefined {
  const holder = expandableIn(cx, named)?.holder;
  if (!holder || holder.kind === 'object') return undefined;
  const [source] = value.type === 'CallExpression' && helperName(value) === 'create' ? value.arguments : [];
  if (source?.type === 'MemberExpression' && dottedPath(source)?.at(-1) === 'prototype')
    return inherit(cx, holder, source.object);
  if (value.type !== 'ObjectExpression') return undefined;
  if (holder.kind === 'function') cx.constructorFunctions.add(holder);
  cx.heldObjects.add(value);
  const object = cx.facts.within(cx.facts.symbolOf(named), () =>
    walkObject(cx, value, undefined, receiverOf(holder, false)),
  );
  for (const member of object.declaration?.members ?? []) if (member.name !== 'constructor') addMember(holder, member);
  return object;
}

function inherit(cx: Context, child: Draft, parent: Node): Expression {
  if (child.kind === 'function') cx.constructorFunctions.add(child);
  const base = cx.facts.within(cx.facts.symbolOf(child), () =>
    dottedPath(parent) ? walkSite(cx, parent, 'extends') : walkExpression(cx, parent),
  );
  child.bases = [base];
  return UNKNOWN;
}
