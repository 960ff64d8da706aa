/** A file as tokens, which can be hidden from the grammar or respelled without moving any other. */
import type { SyntaxNode } from '../../common/syntax-node.js';

export interface Token {
  readonly kind: 'name' | 'string' | 'number' | 'mark';
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** A line that a backslash continues is one line. */
  readonly startsLine: boolean;
  /** What the grammar reads in its place. Never longer than the text. */
  shown: string;
  /** For a bracket, the position of the matching one in its list. Otherwise -1. */
  partner: number;
  /** How many of the conditional branches around it a default build leaves out. */
  untaken: number;
}

export const END: Token = Object.freeze(tokenOf('mark', '', Infinity, true));

const TOKEN = new RegExp(
  [
    /(\/\*[\s\S]*?(?:\*\/|$)|\/\/(?:\\\n|[^\n])*)/,
    /((?:u8|[uUL])?(?:R"(?<fence>[^\s()\\]{0,16})\([\s\S]*?\)\k<fence>"|"(?:\\[\s\S]|[^"\\\n])*")\w*)/,
    /((?:u8|[uUL])?'(?:\\.|[^'\\\n])+'|\.?\d(?:[eEpP][+-]|'?\w|\.)*)/,
    /([A-Za-z_$\u00a1-\uffff][\w$\u00a1-\uffff]*)/,
    /\\[ \t]*\n|\n|::|->|##|\.\.\.|&&|\|\||[=!<>]=|<<|\S/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const OPENERS: Readonly<Record<string, string>> = { ')': '(', ']': '[', '}': '{' };

function tokenOf(kind: Token['kind'], text: string, start: number, startsLine: boolean): Token {
  const shown = kind === 'string' ? '""' : text;
  return { kind, text, start, end: start + text.length, startsLine, shown, partner: -1, untaken: 0 };
}

export function tokenize(text: string): { tokens: Token[]; comments: SyntaxNode[] } {
  const tokens: Token[] = [];
  const comments: SyntaxNode[] = [];
  let startsLine = true;
  for (const { 0: written, 1: comment, 2: string, 4: number, 5: name, index } of text.matchAll(TOKEN)) {
    if (comment) comments.push({ type: 'comment', field: '', start: index, end: index + written.length, children: [] });
    else if (written === '\n') startsLine = true;
    else if (!written.startsWith('\\')) {
      tokens.push(tokenOf(name ? 'name' : string ? 'string' : number ? 'number' : 'mark', written, index, startsLine));
      startsLine = false;
    }
  }
  return { tokens, comments };
}

/** Gives each bracket its partner, and returns the first that has none. */
export function pairBrackets(tokens: readonly Token[]): Token | undefined {
  const open: number[] = [];
  let unpaired: Token | undefined;
  for (const [at, token] of tokens.entries()) {
    if (token.kind !== 'mark') continue;
    const opener = OPENERS[token.text];
    if ('([{'.includes(token.text)) open.push(at);
    if (!opener) continue;
    // A brace ends whatever was left open inside it.
    while (opener === '{' && open.length > 0 && tokens[open.at(-1) ?? 0]?.text !== '{') {
      const lost = tokens[open.pop() ?? 0];
      unpaired ??= lost;
    }
    const partner = tokens[open.at(-1) ?? -1];
    if (partner?.text === opener) [partner.partner, token.partner] = [at, open.pop() ?? -1];
    else unpaired ??= token;
  }
  return unpaired ?? tokens[open.at(-1) ?? -1];
}

/** What the grammar reads of the text between two offsets. Lines and offsets are kept. */
export function render(text: string, tokens: readonly Token[], start: number, end: number): string {
  let [shown, copied] = ['', start];
  const gapTo = (offset: number): string => {
    const gap = text.slice(copied, offset);
    return gap === '' || gap === ' ' ? gap : gap.replace(/[^\n\t ]/g, ' ');
  };
  for (const token of tokens) {
    if (token.shown === '') continue;
    shown += gapTo(token.start) + token.shown;
    copied = token.start + token.shown.length;
  }
  return shown + gapTo(end);
}

/** A list of tokens, with what every pass over one needs. A range runs up to its end, and leaves that out. */
export class TokenList {
  constructor(readonly tokens: readonly Token[]) {}

  at(position: number): Token {
    return this.tokens[position] ?? END;
  }

  /** The position after a token, or after the group that it opens. */
  after(position: number): number {
    return Math.max(this.at(position).partner, position) + 1;
  }

  hide(from: number, to = from + 1): void {
    for (let at = from; at < to && at < this.tokens.length; at++) this.at(at).shown = '';
  }

  /** The first position outside brackets whose token is one of `texts`, or else `to`. */
  find(from: number, to: number, ...texts: string[]): number {
    let at = from;
    while (at < to && !texts.includes(this.at(at).text)) at = this.after(at);
    return Math.min(at, to);
  }

  /** The ranges between the commas of the group that opens at `open`. */
  partsOf(open: number, skipsAngles = false): [from: number, to: number][] {
    const close = this.at(open).partner;
    const parts: [number, number][] = [];
    for (let [from, at] = [open + 1, open + 1]; at <= close;) {
      if (at === close || this.at(at).text === ',') {
        parts.push([from, at]);
        from = at + 1;
      }
      at = (skipsAngles ? this.afterAngles(at) : undefined) ?? this.after(at);
    }
    return parts;
  }

  /** The position after the template arguments that open here, if any do. */
  afterAngles(open: number): number | undefined {
    if (this.at(open).text !== '<') return undefined;
    for (let [at, depth] = [open, 0]; ; at = this.after(at)) {
      const { text } = this.at(at);
      if (text === '<') depth++;
      else if (text === '>' && --depth === 0) return at + 1;
      else if (';)]}'.includes(text)) return undefined;
    }
  }
}
