/** Sites for the names that the grammar did not get or could not place. Tokens are all that is known of them. */
import { member, operation, UNKNOWN } from '../../common/build.js';
import { DECLARED_ROOT } from '../names.js';
import { END, type Token } from '../source/tokens.js';
import { ANNOTATION, isKeyword, RECORD_KEYS } from '../source/words.js';
import type { Expression } from '../../../facts/expression.js';
import type { Context } from './context.js';
import { tagReference } from './types.js';

const RESERVED = /^(?:__|(?:override|final|nullptr|asm)$)/;

function meaningAt(cx: Context, tokens: readonly Token[], at: number): Expression {
  const [{ text, start }, before] = [tokens[at] ?? END, tokens[at - 1]?.text ?? ''];
  if (before === '.' || before === '->') {
    const object = tokens[at - 2]?.kind === 'name' && !['.', '->', '::'].includes(tokens[at - 3]?.text ?? '');
    const receiver = object ? meaningAt(cx, tokens, at - 2) : UNKNOWN;
    return member(receiver, text);
  }
  if (before !== '::') return cx.local(text) ?? (cx.localNames.has(text) ? UNKNOWN : cx.referenceAt(text, start));
  if (tokens[at - 2]?.kind !== 'name')
    return member(tokens[at - 2]?.text === '>' ? UNKNOWN : cx.place(DECLARED_ROOT), text);
  return member(cx.deeper(() => meaningAt(cx, tokens, at - 2)) ?? UNKNOWN, text);
}

export function addLooseSites(cx: Context, tokens: readonly Token[], from: number, to: number): void {
  for (let at = from; at < to; at++) {
    const { kind, text, start } = tokens[at] ?? END;
    if (kind !== 'name' || cx.seen.has(start)) continue;
    cx.seen.add(start);
    if (isKeyword(text, cx.isCpp) || RESERVED.test(text) || ANNOTATION.test(text) || text.includes('#')) continue;
    if (RECORD_KEYS.has(tokens[at - 1]?.text ?? '') && !/^[A-Z_]+$/.test(text)) {
      cx.facts.addSite('type', tagReference(cx, text), text, start);
      continue;
    }
    const meaning = meaningAt(cx, tokens, at);
    if (meaning === UNKNOWN) continue;
    if (tokens[at + 1]?.text !== '(') cx.facts.addSite('readIfDeclared', meaning, text, start);
    else
      cx.facts.addSite(
        'call',
        cx.isCpp ? operation('call', meaning, unknownArguments(tokens, at + 1)) : meaning,
        text,
        start,
      );
  }
}

function unknownArguments(tokens: readonly Token[], open: number): Expression[] {
  const args = tokens[open + 1]?.text === ')' ? [] : [UNKNOWN];
  for (let [at, depth] = [open + 1, 1]; depth > 0 && at < tokens.length; at++) {
    const { text } = tokens[at] ?? END;
    if (text === ',' && depth === 1) args.push(UNKNOWN);
    else if (text.length === 1) depth += Number('([{'.includes(text)) - Number(')]}'.includes(text));
  }
  return args;
}

/** For the hidden names outside functions. Each belongs to the innermost symbol around it. */
export function addHiddenSites(cx: Context): void {
  const spans = cx.spans.toSorted((a, b) => a.start - b.start);
  const [open, { frame }] = [[] as typeof spans, cx];
  cx.localNames.clear();
  let next = 0;
  for (const [at, token] of cx.tokens.entries()) {
    if (token.kind !== 'name' || token.shown === token.text || cx.seen.has(token.start)) continue;
    for (let span = spans[next]; span && span.start <= token.start; span = spans[++next]) open.push(span);
    while ((open.at(-1)?.end ?? Infinity) <= token.start) open.pop();
    cx.frame = (open.at(-1) ?? spans[next - 1])?.frame ?? frame;
    cx.facts.within(open.at(-1)?.symbol, () => addLooseSites(cx, cx.tokens, at, at + 1));
  }
}
