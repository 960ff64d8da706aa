/** Calls, with or without a receiver and parentheses. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import {
  about,
  builtin,
  declared,
  draft,
  member,
  named,
  NOTHING,
  numbered,
  operation,
  typed,
  UNKNOWN,
} from '../../common/build.js';
import { either } from '../../common/namespaces.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { BLOCK, methodName } from '../names.js';
import { typeWrittenAt } from './annotations.js';
import { inDetachedHolder } from './classes.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { addRequire } from './imports.js';
import { walkMacro } from './macros.js';
import { addYield, walkBlock } from './methods.js';
import { memberKey } from './symbols.js';
import { argumentsOf, calledName, literalIn, nameOf, type Name } from './syntax.js';
import { walkExample } from './tests.js';
import { addToCollection } from './variables.js';

const SENDS = /^(?:send|__send__|public_send|try)$/;
/** Every class has these, so `super` in one needs no ancestor of the repository. */
const INHERITED_BY_ALL =
  /^(?:initialize\w*|inherited|included|extended|new|method_missing|respond_to(?:_missing)?\?|to_s|inspect|hash|dup|freeze|==|eql\?)$/;

function addCallSite(cx: Context, callee: Expression, { text, at }: Name): Expression {
  cx.facts.addSite('call', callee, text, at);
  return callee;
}

/** `&:name` is a block that calls that method of its argument. */
function blockFromSymbol(cx: Context, name: Name, context: Expression): Expression {
  const [block, parameter] = [draft('function', '', Flag.Literal), draft('parameter', '')];
  parameter.values = [about('parameter', block, 0)];
  block.context = context;
  block.parameters = [parameter];
  block.values = [operation('call', addCallSite(cx, member(declared(parameter), methodName(name.text)), name))];
  return declared(block);
}

/** `self` is what the block's own calls go to. */
export function withArguments(
  cx: Context,
  node: SyntaxNode,
  op: 'call' | 'construct',
  callee: Expression,
  { skipped = 0, self = cx.selfInBlock } = {},
): Expression {
  const call = operation(op, callee);
  const args = argumentsOf(node)
    .slice(skipped)
    .map((argument, position): Expression => {
      const [first] = argument.children;
      const name = literalIn(cx, first);
      if (argument.type === 'block_argument')
        return named(
          'keyword',
          BLOCK,
          name ? blockFromSymbol(cx, name, numbered('argument', call, position)) : walkExpression(cx, first),
        );
      const value = walkExpression(cx, argument);
      return argument.type === 'pair' ? named('keyword', name?.text.slice(0, 40) ?? '', value) : value;
    });
  const block = fieldOf(node, 'block');
  if (block)
    args.push(
      named('keyword', BLOCK, declared(walkBlock(cx, block, numbered('argument', call, args.length), { self }))),
    );
  if (args.length > 0) call.args = args;
  return call;
}

function isOnClass(cx: Context): boolean {
  return cx.frame.self === cx.holder?.itself;
}

function noteOwnCall(cx: Context, name: string, isStatic: boolean, call: Expression): Expression {
  if (call.args.length > 0) cx.holder?.ownCalls.push([memberKey(methodName(name), isStatic), call]);
  return call;
}

/** The calls that mean the same with a receiver and without. */
function walkReflection(cx: Context, node: SyntaxNode, name: string, receiver: Expression): Expression | undefined {
  const sent = literalIn(cx, argumentsOf(node)[0]);
  if (sent && (SENDS.test(name) || name === 'method')) {
    const method = member(receiver, methodName(sent.text));
    // `try` is for a method that may be missing.
    cx.facts.addSite(
      name === 'method' ? 'read' : name === 'try' ? 'readIfDeclared' : 'call',
      method,
      sent.text,
      sent.at,
    );
    return name === 'method' ? method : withArguments(cx, node, 'call', method, { skipped: 1 });
  }
  if (/^instance_(?:eval|exec)$/.test(name)) return withArguments(cx, node, 'call', UNKNOWN, { self: receiver });
  if (!/^(?:class|module)_(?:eval|exec)$/.test(name)) return undefined;
  if (cx.holder && receiver === cx.frame.self) cx.holder.isDynamic = true;
  inDetachedHolder(cx, () => withArguments(cx, node, 'call', UNKNOWN, { self: receiver }));
  return UNKNOWN;
}

function walkOwnNew(cx: Context, node: SyntaxNode, name: Name, receiver: Expression): Expression {
  if (cx.holder && !cx.holder.isModule) cx.facts.addSite('construct', declared(cx.holder.type), name.text, name.at);
  return withArguments(cx, node, 'construct', receiver);
}

export function walkCallOn(cx: Context, node: SyntaxNode, receiver: Expression): Expression {
  const [written, method] = [fieldOf(node, 'receiver'), fieldOf(node, 'method')];
  if (!written || !method) return withArguments(cx, node, 'call', receiver);
  const name = nameOf(cx, method);
  const subject = written.end - written.start < 40 ? cx.textOf(written) : '';
  if (name.text === 'class') return operation('classOf', receiver);
  if (name.text === 'new') return walkNew(cx, node, name, receiver, subject);
  if (subject === 'T' && /^(?:let|cast|must)$/.test(name.text)) {
    const [value, type] = argumentsOf(node);
    const inner = walkExpression(cx, value);
    return type ? typed(typeWrittenAt(cx, type)) : inner;
  }
  if (subject === 'RSpec' && walkExample(cx, node)) return NOTHING;
  const reflected = walkReflection(cx, node, name.text, receiver);
  if (reflected) return reflected;
  const callee = addCallSite(cx, member(receiver, methodName(name.text)), name);
  const call = withArguments(cx, node, 'call', callee);
  if (/^(?:push|unshift|append|add)$/.test(name.text)) addToCollection(cx, written, call.args.slice(0, 1));
  if (name.text === 'call' && receiver.declaration?.flags === Flag.KeywordOnly && /^(?:block|blk)$/.test(subject))
    return addYield(cx, call.args);
  return subject === 'self' ? noteOwnCall(cx, name.text, isOnClass(cx), call) : call;
}

function walkNew(cx: Context, node: SyntaxNode, name: Name, receiver: Expression, subject: string): Expression {
  if (subject === 'self.class' || (subject === 'self' && isOnClass(cx))) return walkOwnNew(cx, node, name, receiver);
  if (subject === 'described_class') cx.facts.addSite('construct', cx.describedClass ?? UNKNOWN, name.text, name.at);
  const call = withArguments(cx, node, 'construct', receiver);
  return call.args.length === 0 && /^(?:Set|Array)$/.test(subject) ? builtin(subject, UNKNOWN) : call;
}

/** A call without a receiver, or a bare name that is no local. */
export function walkOwnCall(cx: Context, node: SyntaxNode): Expression {
  const name = { text: calledName(cx, node), at: node.start };
  if (name.text === '' || /^__\w+__$/.test(name.text)) return UNKNOWN;
  if (name.text === 'described_class' && cx.describedClass) return cx.describedClass;
  if (name.text === 'new' && isOnClass(cx)) return walkOwnNew(cx, node, name, cx.frame.self);
  if (walkExample(cx, node) || walkMacro(cx, node, name.text)) return NOTHING;
  addRequire(cx, node, name.text);
  const reflected = walkReflection(cx, node, name.text, cx.frame.self);
  if (reflected) return reflected;
  const block = fieldOf(node, 'block');
  if (block && name.text === 'lambda')
    return declared(walkBlock(cx, block, undefined, { self: cx.selfInBlock, returns: [] }));
  const call = withArguments(cx, node, 'call', addCallSite(cx, cx.ownMethod(name.text), name));
  if (name.text !== 'raise' && name.text !== 'fail') return noteOwnCall(cx, name.text, isOnClass(cx), call);
  cx.flow.state = undefined;
  return NOTHING;
}

export function walkSuper(cx: Context, node: SyntaxNode): Expression {
  const { holder, frame } = cx;
  if (!holder || !frame.method) return withArguments(cx, node, 'call', UNKNOWN);
  const { name, isStatic } = frame.method;
  const inherited = member(holder.supers[isStatic ? 1 : 0], methodName(name));
  // What comes after a module depends on who includes it.
  const callee = holder.isModule ? either(inherited, member(UNKNOWN, inherited.name)) : inherited;
  const hasAncestors = holder.superclass !== undefined || holder.included.length > 0;
  if (hasAncestors || !INHERITED_BY_ALL.test(name)) cx.facts.addSite('call', callee, 'super', node.start);
  const call = withArguments(cx, node, 'call', callee);
  return name === 'new' && isStatic ? operation('instanceOf', holder.itself) : call;
}
