/** Classes, modules and constants. Each class may be opened again, in any file. */
import { Flag, SpecialName } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { Trait } from '../../../facts/symbol.js';
import {
  addExport,
  addMember,
  addValue,
  builtin,
  declared,
  draft,
  member,
  typed,
  UNKNOWN,
  type Draft,
} from '../../common/build.js';
import { continueUnder, declareNamespace, either, publish } from '../../common/namespaces.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { methodName, ROOT_NAMESPACE } from '../names.js';
import { BUILTIN_NAMES, CORE_CLASSES } from '../prelude.js';
import { declareTemplates } from './annotations.js';
import { Holder, type Context } from './context.js';
import { walkBody } from './control.js';
import { walkConstant, walkExpression } from './expressions.js';
import { declareAttribute } from './macros.js';
import { passOwnArguments } from './methods.js';
import { addSymbol } from './symbols.js';
import { argumentsOf, calledName, isConstant, literalsIn, nameOf } from './syntax.js';

/** A base about which nothing is known, except that it is not the repository's. */
export const FOREIGN = builtin('foreign');

const FACTORY = /^(?:::)?(?:(?:Struct|Class|Module)\.new|Data\.define)\b/;
const LOADING = /^(?:autoload|require|require_relative|private_constant)$/;
const OBJECT_METHOD = /^(?:initialize|to_s|inspect|hash|dup|freeze|respond_to\?|eql\?)\(/;

/** The namespace that a written name is declared in. A prefix means an enclosing or earlier name, or else a nested one. */
function namespaceOf(cx: Context, name: SyntaxNode): string {
  const prefix = cx
    .textOf(name)
    .split(/\s*::\s*/)
    .slice(0, -1);
  const [first] = prefix;
  if (first === undefined || first === 'self') return cx.namespace;
  if (first === '') return [ROOT_NAMESPACE, ...prefix.slice(1)].join('.');
  const isKnown = (outer: string): boolean =>
    cx.opened.has(`${outer}.${first}`) || `${cx.namespace}.`.startsWith(`${outer}.${first}.`);
  return [[...cx.frame.nesting, ROOT_NAMESPACE].find(isKnown) ?? cx.namespace, ...prefix].join('.');
}

function onlyWraps(cx: Context, body: SyntaxNode | undefined): boolean {
  const isNested = ({ type }: SyntaxNode): boolean => type === 'class' || type === 'module';
  const statements = body?.children ?? [];
  return statements.some(isNested) && statements.every((each) => isNested(each) || LOADING.test(calledName(cx, each)));
}

export function walkClass(cx: Context, node: SyntaxNode): void {
  const [written, body] = [fieldOf(node, 'name'), fieldOf(node, 'body')];
  if (!written) return;
  const fullName = `${namespaceOf(cx, written)}.${cx.textOf(fieldOf(written, 'name') ?? written)}`;
  const nesting = [fullName, ...cx.frame.nesting];
  if (node.type === 'module' && onlyWraps(cx, body)) {
    cx.opened.add(fullName);
    declareNamespace(cx.facts, fullName);
    cx.inBody({ nesting }, () => walkBody(cx, body));
    return;
  }
  const base = fieldOf(node, 'superclass')?.children[0];
  const shownBase = base ? ` < ${cx.textOf(base).replace(/\([^]*/, '(…)')}` : '';
  const holder = declareClass(
    cx,
    node,
    written,
    `${node.type} ${cx.textOf(written)}${shownBase}`,
    node.type === 'module',
  );
  cx.facts.within(holder.symbol, () => {
    walkSuperclass(cx, holder, base);
    inHolder(cx, holder, () =>
      cx.inBody({ nesting }, () => {
        declareTemplates(cx, node, holder.type);
        walkBody(cx, body);
      }),
    );
  });
}

function declareClass(
  cx: Context,
  node: SyntaxNode,
  written: SyntaxNode,
  signature: string,
  isModule: boolean,
): Holder {
  const [namespace, name] = [namespaceOf(cx, written), nameOf(cx, fieldOf(written, 'name') ?? written)];
  const holder = new Holder(draft('class', name.text), isModule);
  const { type } = holder;
  continueUnder(type, 'Open', `${namespace}.${name.text}`);
  publish(cx.facts, namespace, type);
  cx.opened.add(`${namespace}.${name.text}`);
  if (namespace === ROOT_NAMESPACE) addExport(cx.facts.module, type);
  if (namespace === ROOT_NAMESPACE && CORE_CLASSES.has(name.text)) holder.superclass = FOREIGN;
  holder.symbol = addSymbol(cx, node, name, { kind: 'class', signature, traits: Trait.Split }, type);
  cx.facts.within(holder.symbol, () => cx.facts.addSite('declare', declared(type), name.text, name.at));
  const scope = fieldOf(written, 'scope');
  if (scope) walkExpression(cx, scope);
  // By convention, including a module extends the class with this one.
  if (isModule && name.text === 'ClassMethods' && cx.holder?.isModule) addCompanion(cx.holder, declared(type));
  return holder;
}

function walkSuperclass(cx: Context, holder: Holder, node: SyntaxNode | undefined): void {
  if (!node) return;
  if (isConstant(node)) {
    const base = walkConstant(cx, node, 'extends');
    // In `class Error < Error` the base is another class, further out.
    const isNamesake = node.type === 'constant' && cx.textOf(node) === holder.type.name;
    holder.superclass = isNamesake ? UNKNOWN : base;
    if (cx.textOf(node).endsWith('ActiveRecord::Base')) holder.included.push(builtin('Record__'));
  } else if (isFactory(cx, node)) inHolder(cx, holder, () => walkFactory(cx, node, holder));
  else {
    walkExpression(cx, node);
    holder.superclass = node.type === 'self' && cx.holder ? declared(cx.holder.type) : FOREIGN;
  }
}

export function addCompanion({ type }: Holder, mixin: Expression): void {
  addMember(type, { ...draft('variable', SpecialName.companion, Flag.Static), type: mixin });
}

/** Walks what defines a holder's members, and then settles its ancestors. */
export function inHolder(cx: Context, holder: Holder, walk: () => void): void {
  cx.inFrame({ target: { holder, isStatic: false, section: 'public' }, self: holder.itself, method: undefined }, walk);
  const { type, prepended, included, superclass, supers } = holder;
  // An empty ancestor stands for the class's own place, behind which `super` starts.
  const ownPlace = prepended.length > 0 ? [declared(draft('class', ''))] : [];
  for (const each of supers) each.args = ownPlace;
  const isDynamic = holder.isDynamic || holder.members.has(methodName('method_missing'));
  type.bases = [
    ...prepended,
    ...ownPlace,
    ...included,
    ...(superclass ? [superclass] : []),
    ...(isDynamic ? [UNKNOWN] : []),
  ];
  passOwnArguments(cx, holder);
  if (prepended.length > 0) type.members = type.members.map((each) => behindPrepended(each, prepended));
}

function behindPrepended(own: Draft, prepended: readonly Expression[]): Draft {
  if (own.kind !== 'function' || own.flags & Flag.Static || OBJECT_METHOD.test(own.name) || BUILTIN_NAMES.has(own.name))
    return own;
  const first = either(...prepended.map((mixin) => member(typed(mixin), own.name)), declared(own));
  return { ...draft('alias', own.name), owner: own.owner, values: [first] };
}

export function isFactory(cx: Context, node: SyntaxNode | undefined): boolean {
  const method = node?.type === 'call' ? fieldOf(node, 'method') : undefined;
  const receiver = node && fieldOf(node, 'receiver');
  return method !== undefined && isConstant(receiver) && FACTORY.test(cx.text.slice(receiver?.start, method.end));
}

/** `Struct.new(:a)`, `Data.define(:a)`, `Class.new(Base)` and `Module.new`, each with an optional body. */
function walkFactory(cx: Context, call: SyntaxNode, holder: Holder): void {
  const kind = cx.textOf(fieldOf(call, 'receiver') ?? call).replace('::', '');
  if (kind === 'Class') walkSuperclass(cx, holder, argumentsOf(call)[0]);
  else if (kind !== 'Module') {
    holder.superclass = FOREIGN;
    for (const name of literalsIn(cx, argumentsOf(call)))
      declareAttribute(cx, call, name, kind === 'Struct' ? 'attr_accessor' : 'attr_reader');
  }
  const block = fieldOf(call, 'block');
  walkBody(cx, block && fieldOf(block, 'body'));
}

export function walkAnonymousClass(cx: Context, call: SyntaxNode): Expression {
  const method = fieldOf(call, 'method') ?? call;
  const name = { text: cx.text.slice(call.start, method.end), at: call.start };
  const holder = new Holder(draft('class', ''), name.text.includes('Module'));
  const details = { kind: 'class', signature: name.text, visibility: 'local' } as const;
  holder.symbol = addSymbol(cx, call, { ...name, text: name.text.replace('.', ' ') }, details, holder.type);
  cx.facts.within(holder.symbol, () => inHolder(cx, holder, () => walkFactory(cx, call, holder)));
  return declared(holder.type);
}

export function walkConstantAssignment(cx: Context, node: SyntaxNode, written: SyntaxNode): Expression {
  const value = fieldOf(node, 'right');
  if (value && isFactory(cx, value)) {
    const head = cx.text.slice(value.start, fieldOf(value, 'method')?.end);
    const holder = declareClass(cx, node, written, `${cx.textOf(written)} = ${head}`, head.includes('Module'));
    cx.facts.within(holder.symbol, () => inHolder(cx, holder, () => walkFactory(cx, value, holder)));
    return declared(holder.type);
  }
  const name = nameOf(cx, fieldOf(written, 'name') ?? written);
  const constant = draft('variable', name.text);
  publish(cx.facts, namespaceOf(cx, written), constant);
  const symbol = addSymbol(cx, node, name, { kind: 'constant', signature: name.text }, constant);
  cx.facts.within(symbol, () => addValue(constant, walkExpression(cx, value)));
  return declared(constant);
}

/** `class << self`. That of any other object holds methods that no name leads to. */
export function walkSingletonClass(cx: Context, node: SyntaxNode): void {
  const [object, body, { holder }] = [fieldOf(node, 'value'), fieldOf(node, 'body'), cx];
  if (holder && isHolderItself(cx, object))
    cx.inBody({ target: { holder, isStatic: true, section: 'public' } }, () => walkBody(cx, body));
  else {
    walkExpression(cx, object);
    inDetachedHolder(cx, () => walkBody(cx, body));
  }
}

export function isHolderItself(cx: Context, node: SyntaxNode | undefined): boolean {
  if (node?.type === 'self') return !cx.frame.method || cx.frame.method.isStatic;
  return node !== undefined && isConstant(node) && cx.textOf(fieldOf(node, 'name') ?? node) === cx.holder?.type.name;
}

/** For methods that are added to an object which is not known. */
export function inDetachedHolder(cx: Context, walk: () => void): void {
  const holder = new Holder(draft('class', ''), true);
  holder.isDynamic = true;
  inHolder(cx, holder, walk);
}
