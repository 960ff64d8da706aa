/** Annotations, which are read from the text since the parser is not shown them. */
import type { Expression } from '../../../facts/expression.js';
import type { SyntaxNode } from '../../common/syntax-node.js';
import type { Context } from './context.js';
import type { Annotation } from './respell.js';
import { walkSpelledType } from './types.js';

const HEAD = /^@(?:\w+ ?: ?)?\[?([\p{L}\p{N}_.]*)/u;
// A dotted name that is not that of an argument, nor a literal.
const MENTION = /(?<![\p{L}\p{N}_.:])(?!true\b|false\b)[\p{L}_][\p{L}\p{N}_.]*(?![\p{L}\p{N}_.]|\s*=)/gu;
const GAP = /^(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*$/;

export function nameOfAnnotation({ code }: Annotation): string {
  return HEAD.exec(code)?.[1]?.replace(/.*\./, '') ?? '';
}

/** Those that lead a declaration or stand among its modifiers. */
export function annotationsOf(cx: Context, node: SyntaxNode, name: SyntaxNode): Annotation[] {
  let end = cx.annotationsWalked;
  while ((cx.annotations[end]?.start ?? Infinity) < name.start) end++;
  const own: Annotation[] = [];
  for (const annotation of cx.annotations.slice(cx.annotationsWalked, end).reverse()) {
    const next = Math.min(own[0]?.start ?? Infinity, node.start);
    if (annotation.code.startsWith('@file') || !GAP.test(cx.text.slice(annotation.end, next))) break;
    own.unshift(annotation);
  }
  return own;
}

/** `target` is the use-site target with its colon, or empty. */
export function jvmNameIn(cx: Context, annotations: readonly Annotation[], target: string): string | undefined {
  const found = annotations.find(({ code }) => code.replace('kotlin.jvm.', '').startsWith(`@${target}JvmName(`));
  return found && /"([\w$]+)"/.exec(cx.text.slice(found.start, found.end))?.[1];
}

/** Their sites belong to the current symbol. */
export function walkAnnotationsBefore(cx: Context, offset: number): void {
  for (let next; (next = cx.annotations[cx.annotationsWalked]) && next.start < offset; cx.annotationsWalked++) {
    const [head = '', name = ''] = HEAD.exec(next.code) ?? [];
    if (name !== '') walkSpelledType(cx, name, next.start + head.length - name.length);
    for (const { 0: mention, index } of next.code.slice(head.length).matchAll(MENTION)) {
      if (next.code[head.length + index + mention.length] !== '(' || /^\p{Lu}/u.test(mention))
        walkSpelledValue(cx, mention, next.start + head.length + index);
    }
  }
}

function walkSpelledValue(cx: Context, dotted: string, start: number): void {
  let [value, at]: [Expression | undefined, number] = [undefined, start];
  for (const name of dotted.split('.')) {
    value = cx.property(value, name);
    if (name !== '') cx.facts.addSite('read', value, name, at);
    at += name.length + 1;
  }
}
