/**
 * A forgiving reader of HTML and of the template languages built on it. It gives offsets and no text.
 *
 * The makers' own parsers are each larger than all the extractors together, and Svelte's gives up at the first error.
 */
import { closingBrace } from './code-spans.js';

export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Attribute {
  /** Empty for one that is only code in braces. */
  readonly name: string;
  readonly start: number;
  /** Without its quotes. */
  readonly value: Span | undefined;
  /** What stands between braces in it. */
  readonly code: readonly Span[];
}

/** Code among the text is an element too. It is named `{`, or after its keyword: `#if`, `:else`, `@const`. */
export interface Element {
  readonly name: string;
  readonly start: number;
  end: number;
  readonly attributes: readonly Attribute[];
  readonly children: Element[];
  /** Between the tags, or between the keyword and the closing brace. */
  content: Span;
}

export interface MarkupSyntax {
  /** What opens code in text. With `{` it may stand in tags too, and form blocks. */
  readonly opener?: '{{' | '{';
  /** Whether an element's content is not markup. That of `script` and `style` never is. */
  readonly isOpaque?: (element: Element, depth: number) => boolean;
}

export interface Markup {
  readonly roots: readonly Element[];
  readonly errorOffsets: readonly number[];
}

const VOID = /^(?:area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;
const ENDS_AT_SIBLING = /^(?:li|p|dt|dd|tr|td|th|option)$/;
// Walkers recurse. What is nested deeper than people write becomes a list of siblings.
const MAX_DEPTH = 200;
// Each unclosed brace costs a search, and a file with this many is not markup with a mistake in it.
const MAX_ERRORS = 100;

const TAG_NAME = /\p{L}[^\s/<>{]*/uy;
const KEYWORD = /\s*([#:@][a-z]+|\/[a-z]+(?=\s*\}))/y;
const BETWEEN_ATTRIBUTES = /(?:\s|\/(?!>))*/y;
const ATTRIBUTE_NAME = /[^\s<>/](?:\[[^\]\s>]*\]|[^\s=<>/])*/y;
const EQUALS = /\s*=\s*/y;

export function parseMarkup(text: string, syntax: MarkupSyntax = {}): Markup {
  return new Reader(text, syntax).read();
}

export function attributeOf({ attributes }: Element, name: string): Attribute | undefined {
  return attributes.find((attribute) => attribute.name === name);
}

export function attributeText(text: string, element: Element, name: string): string | undefined {
  const value = attributeOf(element, name)?.value;
  return value && text.slice(value.start, value.end);
}

function isBlock({ name }: Element): boolean {
  return name.startsWith('#') || name.startsWith(':');
}

class Reader {
  readonly #roots: Element[] = [];
  readonly #open: Element[] = [];
  readonly #errorOffsets: number[] = [];
  #at = 0;

  constructor(
    private readonly text: string,
    private readonly syntax: MarkupSyntax,
  ) {}

  read(): Markup {
    const { text } = this;
    const { opener } = this.syntax;
    const next = opener === '{' ? /[<{]/g : opener ? /<|\{\{/g : /</g;
    for (let found = next.exec(text); found; next.lastIndex = this.#at, found = next.exec(text)) {
      const start = found.index;
      this.#at = next.lastIndex;
      if (found[0] === '{{') this.#readInterpolation(start);
      else if (found[0] === '{') this.#readBraces(start);
      else if (text.startsWith('!--', this.#at)) this.#skipPast('-->');
      else if (text[this.#at] === '/') this.#readEndTag(start);
      else this.#readStartTag(start);
    }
    this.#closeFrom(0, text.length, text.length);
    return { roots: this.#roots, errorOffsets: this.#errorOffsets };
  }

  #take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.text);
    if (found) this.#at = pattern.lastIndex;
    return found?.[1] ?? found?.[0];
  }

  #skipPast(closer: string): void {
    const found = this.text.indexOf(closer, this.#at);
    this.#at = found < 0 ? this.text.length : found + closer.length;
  }

  #add(name: string, start: number, content: Span, attributes: readonly Attribute[] = []): Element {
    const element = { name, start, end: this.#at, attributes, children: [], content };
    (this.#open.at(-1)?.children ?? this.#roots).push(element);
    return element;
  }

  #enter(element: Element): void {
    if (this.#open.length < MAX_DEPTH) this.#open.push(element);
  }

  #closeFrom(depth: number, contentEnd: number, end: number): void {
    if (depth < 0) return;
    for (const [position, element] of this.#open.splice(depth).entries()) {
      element.end = position === 0 ? end : contentEnd;
      if (!isBlock(element)) element.content = { start: element.content.start, end: contentEnd };
    }
  }

  #readInterpolation(start: number): void {
    const length = this.#take(/(?:(?!\{\{|<\/template>)[^])*?\}\}/y)?.length;
    if (length === undefined) this.#errorOffsets.push(start);
    else this.#add('{', start, { start: start + 2, end: start + length });
  }

  /** From inside an opening brace to past its closing one. */
  #readCode(): Span | undefined {
    const start = this.#at;
    const end = this.#errorOffsets.length < MAX_ERRORS ? closingBrace(this.text, start) : -1;
    if (end < 0) this.#errorOffsets.push(start);
    else this.#at = end + 1;
    return end < 0 ? undefined : { start, end };
  }

  #readBraces(start: number): void {
    const name = this.#take(KEYWORD) ?? '{';
    const code = this.#readCode() ?? { start: this.#at, end: this.#at };
    if (name.startsWith('/') || name.startsWith(':'))
      this.#closeFrom(this.#open.findLastIndex(isBlock), start, name.startsWith('/') ? this.#at : start);
    if (name.startsWith('/')) return;
    const element = this.#add(name, start, code);
    if (isBlock(element)) this.#enter(element);
  }

  #readEndTag(start: number): void {
    this.#at++;
    const name = this.#take(TAG_NAME)?.toLowerCase();
    this.#take(/\s*>/y);
    const depth = this.#open.findLastIndex((element) => element.name.toLowerCase() === name);
    this.#closeFrom(depth, start, this.#at);
  }

  #readStartTag(start: number): void {
    const name = this.#take(TAG_NAME);
    if (name === undefined) return;
    const attributes = this.#readAttributes();
    const closer = this.#take(/\/?>/y);
    if (closer === undefined) this.#errorOffsets.push(start);
    if (ENDS_AT_SIBLING.test(name) && this.#open.at(-1)?.name === name)
      this.#closeFrom(this.#open.length - 1, start, start);
    const element = this.#add(name, start, { start: this.#at, end: this.#at }, attributes);
    // In a template, `<Input>` is a component.
    const standardName = this.syntax.opener ? name : name.toLowerCase();
    if (closer === '/>' || VOID.test(standardName)) return;
    const isOpaque = /^(?:script|style)$/.test(standardName) || this.syntax.isOpaque?.(element, this.#open.length);
    if (!isOpaque) return this.#enter(element);
    const endTag = new RegExp(`</${name.replace(/\W/g, '.')}\\s*>|$`, 'gi');
    endTag.lastIndex = this.#at;
    element.content = { start: this.#at, end: endTag.exec(this.text)?.index ?? this.text.length };
    this.#at = element.end = endTag.lastIndex;
  }

  #readAttributes(): Attribute[] {
    const attributes: Attribute[] = [];
    for (;;) {
      this.#take(BETWEEN_ATTRIBUTES);
      const start = this.#at;
      if (this.syntax.opener === '{' && this.#take(/\{/y)) {
        const code = this.#readCode();
        if (code) attributes.push({ name: '', start, value: undefined, code: [code] });
        continue;
      }
      const name = this.#take(ATTRIBUTE_NAME);
      if (name === undefined) return attributes;
      const code: Span[] = [];
      attributes.push({ name, start, value: this.#take(EQUALS) ? this.#readValue(code) : undefined, code });
    }
  }

  #readValue(code: Span[]): Span {
    const { text } = this;
    const quote = this.#take(/["']/y);
    const start = this.#at;
    // A script's attributes are plain text, and its `generics` may hold braces, which balance.
    const hasCode = this.syntax.opener === '{';
    while (this.#at < text.length) {
      const character = text.charAt(this.#at);
      if (quote ? character === quote : /[\s>]/.test(character) || (hasCode && text.startsWith('/>', this.#at))) break;
      this.#at++;
      const inner = hasCode && character === '{' ? this.#readCode() : undefined;
      if (inner) code.push(inner);
    }
    const end = this.#at;
    if (quote && end < text.length) this.#at++;
    return { start, end };
  }
}
