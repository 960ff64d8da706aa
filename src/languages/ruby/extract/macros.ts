/** The calls in a class's body that declare something: attributes, mixins, visibility, aliases and delegation. */
import type { Expression } from '../../../facts/expression.js';
import { builtin, declared, member, operation, UNKNOWN, type Draft } from '../../common/build.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { fieldName, methodName } from '../names.js';
import { annotationsOf } from './annotations.js';
import { addCompanion } from './classes.js';
import type { Context, Holder, Target } from './context.js';
import { walkBody } from './control.js';
import { walkConstant, walkExpression } from './expressions.js';
import { frameOfMethod, walkBlock } from './methods.js';
import { addRailsDeclarations } from './rails.js';
import { addModuleFunction, declareMethod, memberKey } from './symbols.js';
import { argumentsOf, isConstant, literalIn, literalsIn, nameOf, optionOf, type Name } from './syntax.js';

/** What the methods that are defined here are called on. */
export function receiverHere({ frame: { target, self } }: Context): Expression {
  return target?.holder[target.isStatic ? 'itself' : 'instance'] ?? self;
}

/** Whether the call is one of these, and has been walked. */
export function walkMacro(cx: Context, call: SyntaxNode, name: string): boolean {
  const { target, method, self } = cx.frame;
  const [args, block] = [argumentsOf(call), fieldOf(call, 'block')];
  if (name === 'sig' && block && !method) {
    cx.signature = call;
    walkBlockOfTypes(cx, block);
    return true;
  }
  if (!target || (self !== target.holder.itself && self !== target.holder.either)) return false;
  if (/^(?:define_method|attr_\w+|alias_method)$/.test(name) && (method || !literalIn(cx, args[0])))
    target.holder.isDynamic = true;
  if (method) return false;
  switch (name) {
    case 'attr':
    case 'attr_reader':
    case 'attr_writer':
    case 'attr_accessor':
      for (const attribute of literalsIn(cx, args)) declareAttribute(cx, call, attribute, name);
      for (const each of args) walkExpression(cx, each);
      return true;
    case 'include':
    case 'prepend':
    case 'extend':
      for (const mixin of args) addMixin(cx, target, target.isStatic ? 'extend' : name, mixin);
      return true;
    case 'public':
    case 'protected':
    case 'private':
    case 'module_function':
    case 'private_class_method':
      setVisibility(cx, target, name, args);
      return true;
    case 'alias_method':
      return walkAlias(cx, call, args);
    case 'define_method':
    case 'define_singleton_method':
      return walkDefinedMethod(cx, call, target.isStatic || name === 'define_singleton_method');
    case 'class_methods':
    case 'included':
    case 'prepended':
      if (block) walkConcernBlock(cx, block, target.holder, name === 'class_methods');
      return block !== undefined;
    default:
      addDelegation(cx, call, name);
      return addRailsDeclarations(cx, call, name, target.holder);
  }
}

/** Only the constants in a `sig` name anything of the repository's. */
function walkBlockOfTypes(cx: Context, node: SyntaxNode): void {
  if (isConstant(node)) walkConstant(cx, node, 'type');
  else for (const child of node.children) walkBlockOfTypes(cx, child);
}

export function declareAttribute(cx: Context, call: SyntaxNode, name: Name, macro: string): void {
  const declare = (text: string): Draft =>
    declareMethod(cx, call, { ...name, text }, `${macro} :${text}`, { kind: 'property' })[0];
  const reader = macro.endsWith('_writer') ? undefined : declare(name.text);
  if (/_(?:writer|accessor)$/.test(macro)) declare(`${name.text}=`).values = [UNKNOWN];
  const { result } = annotationsOf(cx, call);
  if (!reader) return;
  reader.type = result;
  const field = member(receiverHere(cx), fieldName(`@${name.text}`));
  reader.values = [field];
  cx.facts.within(cx.facts.symbolOf(reader), () => cx.facts.addSite('readIfDeclared', field, name.text, name.at));
}

function addMixin(cx: Context, { holder }: Target, how: string, node: SyntaxNode): void {
  if (node.type === 'self') return addCompanion(holder, declared(holder.type));
  if (!isConstant(node)) {
    walkExpression(cx, node);
    holder.isDynamic = true;
    return;
  }
  const mixin = walkConstant(cx, node, how === 'extend' ? 'type' : 'extends', false);
  if (how === 'extend') addCompanion(holder, mixin);
  else holder[how === 'prepend' ? 'prepended' : 'included'].unshift(mixin);
  if (cx.textOf(node) === 'Singleton') holder.included.push(builtin('Singleton__'));
}

function setVisibility(
  cx: Context,
  target: Target,
  macro: Exclude<Target['section'], 'internal' | 'local'> | 'private_class_method',
  args: readonly SyntaxNode[],
): void {
  const [outer, section] = [target.section, macro === 'private_class_method' ? 'private' : macro];
  target.section = section;
  if (args.length === 0) return;
  for (const argument of args) walkExpression(cx, argument);
  target.section = outer;
  const defined = args.flatMap((each) =>
    each.type === 'singleton_method' ? nameOf(cx, fieldOf(each, 'name') ?? each) : [],
  );
  for (const { text } of [...literalsIn(cx, args), ...defined]) {
    const method = target.holder.members.get(memberKey(methodName(text), target.isStatic || macro !== section));
    const symbol = method && cx.facts.symbolOf(method);
    if (method && section === 'module_function') addModuleFunction(target.holder, method);
    else if (symbol && section !== 'module_function') symbol.visibility = section;
  }
}

/** A method that passes its call on to `original`. */
function declareForwarder(
  cx: Context,
  node: SyntaxNode,
  name: Name,
  signature: string,
  original: Name,
  receiver: Expression,
): void {
  const callee = member(receiver, methodName(original.text));
  const [method, symbol] = declareMethod(cx, node, name, signature);
  method.values = [operation('call', callee)];
  cx.facts.within(symbol, () => cx.facts.addSite('call', callee, original.text, original.at));
}

export function walkAlias(cx: Context, node: SyntaxNode, parts: readonly SyntaxNode[]): boolean {
  const [name, original] = parts.map((each) =>
    node.type === 'alias' && !each.type.endsWith('symbol') ? nameOf(cx, each) : literalIn(cx, each),
  );
  if (!name || !original || name.text.startsWith('$')) return false;
  declareForwarder(cx, node, name, `alias ${name.text} ${original.text}`, original, receiverHere(cx));
  return true;
}

/** ActiveSupport's `delegate`, and Forwardable. */
function addDelegation(cx: Context, call: SyntaxNode, macro: string): void {
  if (!/^(?:delegate|def_(?:instance_)?delegators?)$/.test(macro)) return;
  const args = argumentsOf(call);
  const [to, names] =
    macro === 'delegate' ? [optionOf(cx, call, 'to'), literalsIn(cx, args)] : [args[0], literalsIn(cx, args.slice(1))];
  const through = literalIn(cx, to)?.text ?? '';
  const receiver = delegateNamed(cx, through);
  const prefix = optionOf(cx, call, 'prefix');
  const isSingle = macro.endsWith('delegator');
  for (const original of isSingle ? names.slice(0, 1) : names) {
    const prefixed = prefix && { ...original, text: `${literalIn(cx, prefix)?.text ?? through}_${original.text}` };
    const name = prefixed ?? (isSingle ? names[1] : undefined) ?? original;
    declareForwarder(cx, call, name, `${macro} :${name.text}`, original, receiver);
  }
}

function delegateNamed(cx: Context, name: string): Expression {
  const self = receiverHere(cx);
  if (name === 'class') return operation('classOf', self);
  if (/^@\w+$/.test(name)) return member(self, fieldName(name));
  return /^[a-z_]\w*$/.test(name) ? operation('call', member(self, methodName(name))) : UNKNOWN;
}

/** A method whose body is the block of a call with its name. */
export function walkDefinedMethod(cx: Context, call: SyntaxNode, isStatic: boolean, given?: Name): boolean {
  const [name, block] = [given ?? literalIn(cx, argumentsOf(call)[0]), fieldOf(call, 'block')];
  if (!name || !block) return false;
  const signature = `${cx.textOf(fieldOf(call, 'method') ?? call)}(:${name.text})`;
  const [method, symbol] = declareMethod(cx, call, name, signature, { isStatic });
  const body = cx.facts.within(symbol, () => walkBlock(cx, block, undefined, frameOfMethod(cx, method, name.text)));
  [method.parameters, method.values] = [body.parameters, body.values];
  return true;
}

/** What a concern gives to each class that includes it is declared on the concern. */
function walkConcernBlock(cx: Context, block: SyntaxNode, holder: Holder, isStatic: boolean): void {
  const target: Target = { holder, isStatic, section: 'public' };
  cx.inFrame({ target, self: holder.either }, () => walkBody(cx, fieldOf(block, 'body')));
}
