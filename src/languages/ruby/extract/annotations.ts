/** The types that YARD's tags and Sorbet's signatures give to a method. They are not sites. */
import type { Expression } from '../../../facts/expression.js';
import {
  about,
  builtin,
  declared,
  draft,
  member,
  NOTHING,
  operation,
  union,
  UNKNOWN,
  type Draft,
} from '../../common/build.js';
import { qualified } from '../../common/namespaces.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { ROOT_NAMESPACE } from '../names.js';
import type { Context } from './context.js';
import { argumentsOf, calledName, literalIn } from './syntax.js';

export interface Annotations {
  readonly parameters: Map<string, Expression>;
  readonly yields: Expression[];
  result?: Expression | undefined;
  blockResult?: Expression;
}

const TAG = /^#+\s*@(param|return|yieldparam|yieldreturn)\s+[*&]*(\w+)?:?\s*\[(.*?)\](?:\s+[*&]*(\w+))?/;
const TOKEN = /=>|[#.:]?[\w:.?!]+|\S/g;
const CLOSERS: Readonly<Record<string, string>> = { '<': '>', '(': ')', '{': '}', '[': ']' };
const WITHOUT_MEMBERS = /^(?:nil|NilClass|void|true|false|(?:T::)?Boolean|:\w+)$/;
// No type that people write is longer, and it bounds the depth.
const MAX_TOKENS = 200;

function typeNamed(cx: Context, name: string, args: readonly Expression[]): Expression {
  if (WITHOUT_MEMBERS.test(name)) return NOTHING;
  if (/^(?:self|T\.(?:self_type|attached_class))$/.test(name))
    return cx.holder ? about('self', cx.holder.type) : UNKNOWN;
  if (name === 'T.nilable' || name === 'T.any') return union(args);
  if (name === 'Class' || name === 'T.class_of') return args[0] ? operation('classOf', union(args)) : UNKNOWN;
  const standard = /^(?:T::)?(Array|Enumerable|Enumerator|Set|Hash|String|Relation__)$/.exec(name)?.[1];
  if (standard === 'Hash') return builtin(standard, ...args);
  if (standard)
    return builtin(standard.startsWith('Enum') ? 'Array' : standard, args.length > 0 ? union(args) : UNKNOWN);
  if (!/^(?:::)?[A-Z]\w*(?:::\w+)*$/.test(name) || name === 'Object') return UNKNOWN;
  const [first = '', ...rest] = name.split('::');
  const start = first === '' ? qualified(ROOT_NAMESPACE) : (cx.local(first) ?? cx.constant(first));
  return rest.reduce((holder, each) => member(holder, each), start);
}

function parseType(cx: Context, text: string): Expression {
  const tokens = (text.match(TOKEN) ?? []).slice(0, MAX_TOKENS).reverse();
  const list = (closer?: string): Expression[] => {
    const types: Expression[] = [];
    for (let token = tokens.pop(); token !== undefined && token !== closer; token = tokens.pop()) {
      if (token === ',' || token === '=>' || token === '|') continue;
      const isBare = Object.hasOwn(CLOSERS, token);
      const opener = isBare ? token : Object.hasOwn(CLOSERS, tokens.at(-1) ?? '') ? tokens.pop() : undefined;
      const args = opener === undefined ? [] : list(CLOSERS[opener]);
      const isTuple = (token === 'Array' && opener === '(') || token === '[';
      types.push(isTuple ? operation('tuple', undefined, args) : isBare ? UNKNOWN : typeNamed(cx, token, args));
    }
    return types;
  };
  return union(list());
}

/** A type that is written as an expression, as in `T.let(value, Type)`. */
export function typeWrittenAt(cx: Context, node: SyntaxNode | undefined): Expression {
  return node ? parseType(cx, cx.textOf(node)) : UNKNOWN;
}

function commentsAbove(cx: Context, node: SyntaxNode): readonly string[] {
  return cx.comments.above(node.start)?.comments ?? [];
}

export function declareTemplates(cx: Context, node: SyntaxNode, holder: Draft): void {
  for (const comment of commentsAbove(cx, node)) {
    const name = /^# @template (\w+)/.exec(comment)?.[1];
    if (name === undefined) continue;
    const parameter = draft('typeParameter', name);
    holder.typeParameters = [...holder.typeParameters, parameter];
    cx.bind(name, declared(parameter));
  }
}

/** Uses up the `sig` that stands before the node. */
export function annotationsOf(cx: Context, node: SyntaxNode): Annotations {
  const found: Annotations = { parameters: new Map(), yields: [] };
  for (const comment of commentsAbove(cx, node)) {
    const [, tag, before, text, after] = TAG.exec(comment) ?? [];
    if (text === undefined) continue;
    const type = parseType(cx, text);
    if (tag === 'yieldparam') found.yields.push(type);
    else if (tag === 'yieldreturn') found.blockResult = type;
    else if (tag === 'return') found.result = union([found.result ?? NOTHING, type]);
    else if (type !== UNKNOWN) found.parameters.set(before ?? after ?? '', type);
  }
  const block = cx.signature && fieldOf(cx.signature, 'block');
  cx.signature = undefined;
  for (let call = block && fieldOf(block, 'body')?.children[0]; call; call = fieldOf(call, 'receiver')) {
    const name = calledName(cx, call);
    if (name === 'returns') found.result = typeWrittenAt(cx, argumentsOf(call)[0]);
    for (const { children } of name === 'params' ? argumentsOf(call) : []) {
      const type = typeWrittenAt(cx, children[1]);
      if (type !== UNKNOWN) found.parameters.set(literalIn(cx, children[0])?.text ?? '', type);
    }
  }
  if (found.result === UNKNOWN) found.result = undefined;
  return found;
}
