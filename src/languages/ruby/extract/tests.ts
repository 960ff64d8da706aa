/** Groups and examples, as RSpec, minitest and Rails write them. A group is a class that inherits from the one around it. */
import { Trait } from '../../../facts/symbol.js';
import { declared, draft, operation } from '../../common/build.js';
import type { SymbolDraft } from '../../common/facts-builder.js';
import { cut, oneLine } from '../../common/prose.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { methodName } from '../names.js';
import { FOREIGN, inHolder } from './classes.js';
import { Holder, type Context } from './context.js';
import { walkExpression } from './expressions.js';
import { walkDefinedMethod } from './macros.js';
import { walkBlock } from './methods.js';
import { addToHolder } from './symbols.js';
import { argumentsOf, calledName, isConstant, literalIn } from './syntax.js';

const GROUP = /^(?:[fx]?(?:describe|context)|feature|shared_(?:examples(?:_for)?|context))$/;
const EXAMPLE = /^(?:[fx]?(?:it|specify|example|scenario)|its|test|should)$/;
const HOOK = /^(?:before|after|around|setup|teardown)$/;
const MAX_TITLE_LENGTH = 200;

function addTestSymbol(cx: Context, call: SyntaxNode, callee: string): SymbolDraft {
  const [first] = argumentsOf(call);
  const written = first && first.type !== 'pair' ? cx.snippet(first.start, first.end) : '';
  const title = literalIn(cx, first)?.text ?? written.replace(/^["']|["']$/g, '');
  const { start, end } = call;
  return cx.facts.addSymbol({
    name: cut(oneLine(title), MAX_TITLE_LENGTH) || callee,
    kind: 'test',
    visibility: 'local',
    at: start,
    start,
    end,
    signature: `${callee} ${written}`.trim(),
    traits: Trait.Test,
  });
}

/** Whether the call is part of a suite's structure, and has been walked. */
export function walkExample(cx: Context, call: SyntaxNode): boolean {
  const [block, callee, { holder }] = [fieldOf(call, 'block'), calledName(cx, call), cx];
  if (!block || cx.frame.method) return false;
  const isInSuite =
    holder?.symbol !== undefined && (holder.symbol.kind === 'test' || /Test|Spec\b/.test(holder.symbol.signature));
  if (
    GROUP.test(callee) &&
    (isInSuite || (!holder && !callee.endsWith('context')) || fieldOf(call, 'receiver') || callee.startsWith('shared'))
  ) {
    walkGroup(cx, call, block, callee);
    return true;
  }
  if (!isInSuite || cx.frame.self === holder.instance) return false;
  if (/^(?:let|subject)!?$|^let_it_be$/.test(callee)) return walkLet(cx, call, holder, callee);
  if (!EXAMPLE.test(callee) && !HOOK.test(callee)) return false;
  cx.facts.within(HOOK.test(callee) ? undefined : addTestSymbol(cx, call, callee), () => {
    for (const argument of argumentsOf(call)) walkExpression(cx, argument);
    walkApart(cx, () => walkBlock(cx, block, undefined, { self: holder.instance }));
  });
  return true;
}

/** What one example assigns says nothing about the next. */
function walkApart(cx: Context, walk: () => void): void {
  cx.flow.inFunction(true, walk);
}

function walkLet(cx: Context, call: SyntaxNode, holder: Holder, callee: string): boolean {
  const name = literalIn(cx, argumentsOf(call)[0]);
  const isSubject = callee.startsWith('subject');
  if (!walkDefinedMethod(cx, call, false, name ?? (isSubject ? { text: 'subject', at: call.start } : undefined)))
    return false;
  const method = name && holder.members.get(methodName(name.text));
  if (isSubject && method) addToHolder(holder, { ...method, name: methodName('subject') });
  return true;
}

function walkGroup(cx: Context, call: SyntaxNode, block: SyntaxNode, callee: string): void {
  const group = new Holder(draft('class', ''), callee.startsWith('shared'));
  group.superclass = cx.holder ? declared(cx.holder.type) : FOREIGN;
  group.symbol = addTestSymbol(cx, call, callee);
  const outer = cx.describedClass;
  cx.facts.within(group.symbol, () => {
    const [subject] = argumentsOf(call).map((argument) => walkExpression(cx, argument));
    if (subject && isConstant(argumentsOf(call)[0])) cx.describedClass = subject;
    inHolder(cx, group, () => {
      walkApart(cx, () => walkBlock(cx, block));
      if (!cx.describedClass || cx.describedClass === outer || group.members.has(methodName('subject'))) return;
      const implicit = draft('function', methodName('subject'));
      implicit.values = [operation('instanceOf', cx.describedClass)];
      addToHolder(group, implicit);
    });
  });
  cx.describedClass = outer;
}
