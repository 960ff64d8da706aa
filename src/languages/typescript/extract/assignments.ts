/**
 * Assignments. In JavaScript they also declare: `this.x =` makes a field, `exports.x =` an export, and
 * `Shape.prototype.x =` a method.
 */
import type { AssignmentExpression, Node, Span } from 'oxc-parser';
import { Flag, SpecialName, type Declaration } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { Trait } from '../../../facts/symbol.js';
import {
  addExport,
  addMember,
  addValue,
  declared,
  draft,
  isName,
  NOTHING,
  union,
  type Draft,
} from '../../common/build.js';
import type { SymbolDraft } from '../../common/facts-builder.js';
import { receiverOf } from './classes.js';
import { flowKey } from './conditions.js';
import { walkPrototype } from './commonjs-idioms.js';
import { NO_RECEIVER, type Context, type Receiver } from './context.js';
import { expandableIn, makeExpandable } from './expandos.js';
import { walkExpression } from './expressions.js';
import { describeValue, docTypeBefore, walkHeldValue } from './held-values.js';
import { aliasOf } from './imports.js';
import { destructure } from './patterns.js';
import { walkPlainSite } from './sites.js';
import { definitionIn, dottedPath, requiredSpecifier, unwrapped } from './syntax.js';

export function walkAssignment(cx: Context, node: AssignmentExpression): Expression {
  const { left, right, operator } = node;
  if (left.type === 'ObjectPattern' || left.type === 'ArrayPattern') {
    const value = walkExpression(cx, right);
    destructure(cx, left, value, (target, part) => assignTo(cx, target, part));
    return value;
  }
  const path = operator === '=' && left.type === 'MemberExpression' ? dottedPath(left) : undefined;
  const declaredValue = path && walkDeclaringAssignment(cx, node, path);
  if (declaredValue) return declaredValue;

  const target = walkPlainSite(cx, left, 'write');
  const value = walkExpression(cx, right, target);
  if (operator !== '=' && operator !== '??=' && operator !== '||=') return target;
  const result = operator === '=' ? value : union([target, value]);
  recordAssignment(cx, left, target, result, value);
  return result;
}

export function assignTo(cx: Context, node: Node, value: Expression): void {
  recordAssignment(cx, node, walkPlainSite(cx, node, 'write'), value, value);
}

function recordAssignment(cx: Context, node: Node, target: Expression, result: Expression, value: Expression): void {
  if (node.type === 'MemberExpression' && target.op === 'member')
    cx.facts.addFlow(value, () => target, node.property.start);
  const path = dottedPath(node);
  if (!path) return;
  cx.flow.assign(flowKey(cx, path), target, result);
  const [root = '', name] = path;
  if (path.length === 1) {
    const { scope } = cx;
    if (scope.holderOf(root)?.kind === 'module') cx.facts.addFlow(value, () => target, node.start);
    cx.afterWalk.push(() => addLaterValue(scope.find(root), value));
  } else if (root === 'this' && path.length === 2) {
    const { holder } = cx.receiver;
    cx.afterWalk.push(() =>
      addLaterValue(
        holder?.members.find((member) => member.name === name),
        value,
      ),
    );
  }
}

/** A variable keeps the type of its first value. Later ones count when it had none, or when they name a function. */
function addLaterValue(variable: Declaration | undefined, value: Expression): void {
  if (variable?.kind !== 'variable') return;
  const isOpen = variable.values.length === 0 || variable.values[0] === NOTHING;
  if (variable.type ? isName(value) : isOpen) addValue(variable, value);
}

function walkDeclaringAssignment(
  cx: Context,
  node: AssignmentExpression,
  path: readonly string[],
): Expression | undefined {
  const [root = '', second] = path;
  const name = path.at(-1) ?? '';
  const at = node.left.type === 'MemberExpression' ? node.left.property.start : node.start;
  if (root === 'this') return cx.isJavaScript && path.length === 2 ? assignField(cx, node, name, at) : undefined;

  const holder = cx.scope.find(root);
  const exportsDepth = root === 'exports' ? 1 : root === 'module' && second === 'exports' ? 2 : 0;
  const isExportsAlias = holder?.kind === 'variable' && holder.values[0]?.declaration === cx.facts.module;
  if (isExportsAlias && path.length === 2) {
    cx.addSite('read', cx.valueName(root), root, node.start);
    return exportValue(cx, name, node.right, node, at);
  }
  if (exportsDepth > 0 && !holder) {
    if (path.length === exportsDepth) return exportValue(cx, SpecialName.moduleValue, node.right, node, node.start);
    return path.length === exportsDepth + 1 ? exportValue(cx, name, node.right, node, at) : undefined;
  }
  if (!holder || cx.scope.holderOf(root)?.nearest('function', 'module') !== cx.scope.nearest('function', 'module'))
    return undefined;
  if (cx.isJavaScript && second === 'prototype' && path.length === 2) return walkPrototype(cx, holder, node.right);
  const definesFunction = cx.isJavaScript && !cx.frame && definitionIn(lastValueOf(node)) !== undefined;
  const isOpen = definesFunction && holder.kind === 'variable' && !holder.type && second !== 'prototype';
  const found = expandableIn(cx, holder) ?? (isOpen && path.length === 2 ? makeExpandable(holder) : undefined);
  if (found && (cx.isJavaScript || found.holder.kind === 'function')) {
    const isOnInstances = found.isPrototype || found.holder.kind === 'object';
    if (second === 'prototype' && path.length === 3)
      return assignMember(cx, node, found.holder, name, at, receiverOf(found.holder, false));
    if (path.length === 2)
      return assignMember(cx, node, found.holder, name, at, receiverOf(found.holder, !isOnInstances));
  }
  // Nothing can be linked to `schema.methods.greet = function () {}`, but it is a definition that people look for.
  return definesFunction ? assignMember(cx, node, draft('object', ''), name, at, NO_RECEIVER) : undefined;
}

function lastValueOf(node: Node): Node {
  return node.type === 'AssignmentExpression' ? lastValueOf(node.right) : node;
}

function assignField(cx: Context, node: AssignmentExpression, name: string, at: number): Expression | undefined {
  const { holder, isStatic } = cx.receiver;
  if (!holder || holder.kind === 'object' || cx.declaredMembers.get(holder)?.has(name)) return undefined;
  return assignMember(cx, node, holder, name, at, cx.receiver, Flag.AssignedOnSelf | (isStatic ? Flag.Static : 0));
}

function assignMember(
  cx: Context,
  node: AssignmentExpression,
  holder: Draft,
  name: string,
  at: number,
  receiver: Receiver,
  flags = receiver.isStatic ? Flag.Static : 0,
): Expression | undefined {
  if (cx.declaredMembers.get(holder)?.has(name)) return undefined;
  if (holder.kind === 'function' && !(flags & Flag.Static)) cx.constructorFunctions.add(holder);
  const target = walkPlainSite(cx, node.left, 'write');
  const earlier: Draft | undefined = holder.members.find(
    (each) => each.name === name && (each.flags & Flag.Static) === (flags & Flag.Static),
  );
  const field = earlier ?? draft('variable', name, flags);
  let symbol: SymbolDraft | undefined;
  if (!earlier) {
    addMember(holder, field);
    const outline = describeValue(cx, name, undefined, lastValueOf(node), 'field');
    const path = dottedPath(node.left);
    const named = path?.[0] === 'this' || holder.symbolKey !== 0 ? holder : cx.scope.find(path?.[0] ?? '');
    symbol = cx.addSymbol(
      {
        ...outline,
        name,
        visibility: name.startsWith('_') ? 'private' : 'public',
        at,
        start: node.start,
        end: node.end,
        documentation: cx.comments.documentationBefore(node.start),
        traits: (outline.traits ?? 0) | (flags & Flag.Static ? Trait.Static : 0),
        holder: (named && cx.facts.symbolOf(named)) ?? path?.slice(0, -1).join('.'),
      },
      field,
    );
  }
  const definedSymbol = definitionIn(node.right) ? symbol : undefined;
  const value = cx.facts.within(definedSymbol, () => {
    const annotation = docTypeBefore(cx, node.start);
    field.type ??= annotation;
    return walkHeldValue(
      cx,
      node.right,
      field,
      { symbol: definedSymbol, start: node.start },
      earlier && target,
      receiver,
    );
  });
  if (!field.type || isName(value)) addValue(field, value);
  cx.facts.addFlow(value, () => target, at);
  cx.flow.assign(flowKey(cx, dottedPath(node.left) ?? []), target, value);
  return value;
}

/** `export default value`, `export = value`, `module.exports = value` and `exports.name = value`. */
export function exportValue(cx: Context, name: string, node: Node, statement: Span, at: number): Expression {
  const inner = unwrapped(node);
  const isWhole = name === SpecialName.moduleValue;
  // Compiled modules start by clearing their exports: `exports.a = exports.b = void 0`.
  if (isCleared(node) || (inner.type === 'CallExpression' && dottedPath(inner.callee)?.[0] === '__toCommonJS'))
    return NOTHING;
  if (isWhole && requiredSpecifier(inner) !== undefined) {
    const module = walkExpression(cx, node);
    addExport(cx.exporter, aliasOf(name, module));
    return module;
  }
  const exported = draft('variable', name, Flag.Constant);
  // After `module.exports = Plugin`, a further export is a property of `Plugin`.
  const whole = cx.wholeExport && cx.scope.find(cx.wholeExport);
  const carrier = whole && !isWhole ? expandableIn(cx, whole)?.holder : undefined;
  if (carrier) {
    exported.flags |= Flag.Static;
    addExport(carrier, exported);
  }
  if (isWhole) cx.wholeExport = inner.type === 'Identifier' ? inner.name : undefined;
  addExport(cx.exporter, exported);
  const definition = definitionIn(node);
  const passesOn =
    dottedPath(inner) !== undefined ||
    (inner.type === 'MemberExpression' && requiredSpecifier(inner.object) !== undefined);
  const isAnonymous = isWhole || name === 'default';
  let symbol: SymbolDraft | undefined;
  // In `var app = module.exports = express()` the variable is the name that people know.
  const isNamedAround = isWhole && !cx.frame && cx.facts.owner !== cx.facts.moduleSymbol && !definition;
  if (isWhole && inner.type === 'ObjectExpression') cx.heldObjects.add(inner);
  else if (isNamedAround) exported.symbolKey = cx.facts.owner.key;
  else if (!passesOn || inner.type === 'MemberExpression') {
    const shown = isAnonymous ? (definition?.id?.name ?? 'default') : name;
    const { start, end } = statement;
    symbol = cx.addSymbol(
      {
        ...describeValue(cx, shown, undefined, node, 'constant'),
        name: shown,
        visibility: 'public',
        at: (isAnonymous ? definition?.id?.start : undefined) ?? at,
        start,
        end,
        documentation: cx.comments.documentationBefore(start),
        holder: cx.exporter === cx.facts.module ? cx.facts.moduleSymbol : undefined,
      },
      exported,
    );
  }
  const value = cx.facts.within(symbol, () => {
    exported.type = docTypeBefore(cx, statement.start);
    return walkHeldValue(cx, node, exported, { symbol, start: statement.start });
  });
  exported.values = [value];
  if (passesOn) {
    exported.flags |= Flag.Forwards;
    cx.exportedReferences.push(value);
  }
  return passesOn ? value : declared(exported);
}

function isCleared(node: Node): boolean {
  return node.type === 'AssignmentExpression'
    ? isCleared(node.right)
    : node.type === 'UnaryExpression' && node.operator === 'void';
}

/** Turns each function that was used as a constructor into the class that it stands for. */
export function convertConstructorFunctions(cx: Context): void {
  for (const declaration of cx.constructorFunctions) {
    const constructor = draft('function', 'constructor');
    constructor.parameters = declaration.parameters;
    declaration.kind = 'class';
    declaration.type = undefined;
    declaration.values = [];
    addMember(declaration, constructor);
    const symbol = cx.facts.symbolOf(declaration);
    if (symbol) symbol.kind = 'class';
  }
}
