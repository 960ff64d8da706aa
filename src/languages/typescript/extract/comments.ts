/** Finds the comment above a declaration, and splits JSDoc into tags. */
import type { Comment, TSType } from 'oxc-parser';
import type { Documentation } from '../../common/facts-builder.js';
import { summaryOf } from '../../common/prose.js';

/** A type written in braces. */
export interface DocType {
  readonly text: string;
  /** The offset of `text` in the file. */
  readonly at: number;
  /** Filled in once all of the file's types have been parsed together. */
  node: TSType | undefined;
  /** What to add to an offset in `node` to get one in the file. */
  shift: number;
}

export interface DocTag {
  readonly tag: string;
  readonly type: DocType | undefined;
  readonly name: string;
  readonly nameAt: number;
  /** All that follows the tag and its type. */
  readonly rest: string;
  readonly isOptional: boolean;
  readonly start: number;
  readonly end: number;
}

const NO_TAGS: readonly DocTag[] = [];
const TAG = /(?<=^|\s)@(\w+)/g;
const NAME = /\s*(\[?)\s*([\p{L}\p{N}_$.[\]]*?)(?=\]?(?:[^\p{L}\p{N}_$.[\]]|$))/uy;
const DIRECTIVE = /^\s*(?:eslint|oxlint|biome|prettier|@ts-|istanbul|c8 |tslint|#region|#endregion|\/ <|[-=*#]{3})/;
const SPACE = /\s*/y;

export class Comments {
  /** Each comment, under the offset of whatever follows it. */
  readonly #before = new Map<number, Comment>();
  readonly #tags = new Map<Comment, readonly DocTag[]>();

  constructor(
    private readonly text: string,
    private readonly all: readonly Comment[],
    readsTags: boolean,
  ) {
    for (const comment of all) {
      SPACE.lastIndex = comment.end;
      SPACE.test(text);
      this.#before.set(SPACE.lastIndex, comment);
      if (readsTags && isJsDoc(comment) && comment.value.includes('@')) this.#tags.set(comment, parseTags(comment));
    }
  }

  get tagged(): ReadonlyMap<Comment, readonly DocTag[]> {
    return this.#tags;
  }

  /** The tags that apply to what starts at `offset`. A comment that defines a type of its own applies to nothing. */
  tagsBefore(offset: number): readonly DocTag[] {
    if (this.#tags.size === 0) return NO_TAGS;
    const comment = this.#jsDocBefore(offset);
    const tags = (comment && this.#tags.get(comment)) ?? NO_TAGS;
    return tags.some(definesType) ? NO_TAGS : tags;
  }

  documentationBefore(offset: number): Documentation | undefined {
    const jsDoc = this.#jsDocBefore(offset);
    if (jsDoc) return this.#tags.get(jsDoc)?.some(definesType) ? undefined : documentationOf(jsDoc);
    const lines: Comment[] = [];
    for (
      let next = offset, comment = this.#before.get(next);
      comment;
      next = comment.start, comment = this.#before.get(next)
    ) {
      if (!this.#standsDirectlyAbove(comment, next)) break;
      lines.unshift(comment);
    }
    const prose = lines.filter((comment) => !DIRECTIVE.test(comment.value));
    return prose[0] && { summary: summaryOf(prose.map(bodyOf).join('\n')), start: prose[0].start };
  }

  /** Up to `limit` characters of the text between two offsets, without its comments. */
  codeBetween(start: number, end: number, limit: number): string {
    let [low, high] = [0, this.all.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.all[middle]?.start ?? 0) < start) low = middle + 1;
      else high = middle;
    }
    let [code, from] = ['', start];
    for (
      let comment = this.all[low];
      comment && comment.start < end && code.length < limit;
      comment = this.all[++low]
    ) {
      code += this.text.slice(from, comment.start);
      from = comment.end;
    }
    return (code + this.text.slice(from, Math.min(end, from + limit))).slice(0, limit);
  }

  /** A comment at the top of the file that belongs to no declaration and is no licence. */
  moduleSummary(firstStatement: number, isDeclaration: boolean): string {
    const leading = this.all.filter((comment) => comment.end <= firstStatement && comment.type === 'Block');
    const own = isDeclaration ? this.#jsDocBefore(firstStatement) : undefined;
    const isOwn = (comment: Comment): boolean => comment === own && this.#standsDirectlyAbove(comment, firstStatement);
    const found = leading.find((each) => isJsDoc(each) && !isOwn(each) && !/licen[cs]e|copyright/i.test(each.value));
    return found ? summaryOf(bodyOf(found).replace(/@(?:file(?:overview)?|packageDocumentation)\b/, '')) : '';
  }

  #jsDocBefore(offset: number): Comment | undefined {
    let comment = this.#before.get(offset);
    while (comment && !isJsDoc(comment)) comment = this.#before.get(comment.start);
    return comment;
  }

  #standsDirectlyAbove(comment: Comment, next: number): boolean {
    const lineStart = this.text.lastIndexOf('\n', comment.start) + 1;
    const startsLine = this.text.slice(lineStart, comment.start).trim() === '';
    return (
      startsLine && !this.text.startsWith('#!', comment.start) && !/\n\s*\n/.test(this.text.slice(comment.end, next))
    );
  }
}

export function definesType({ tag }: DocTag): boolean {
  return tag === 'typedef' || tag === 'callback';
}

export function documentationOf(comment: Comment): Documentation {
  return {
    summary: summaryOf(bodyOf(comment)),
    start: comment.start,
    isDeprecated: comment.value.includes('@deprecated'),
  };
}

function isJsDoc(comment: Comment): boolean {
  return comment.type === 'Block' && comment.value.startsWith('*');
}

function bodyOf({ value }: Comment): string {
  return value
    .slice(0, 1000)
    .replace(/^[ \t]*\*+ ?/gm, '')
    .replace(/\{@link(?:code)? ([^}|\s]+)[^}]*\}/g, '$1');
}

function parseTags(comment: Comment): DocTag[] {
  const body = comment.value.replace(/^[ \t]*\*/gm, (margin) => ' '.repeat(margin.length));
  const base = comment.start + '/*'.length;
  const matches = [...body.matchAll(TAG)];
  return matches.map((match, index) => {
    const end = matches[index + 1]?.index ?? body.length;
    const tag = match[1] ?? '';
    let offset = match.index + match[0].length;
    const open = tag === 'import' ? -1 : body.slice(offset, end).search(/(?<=^\s*)\{/);
    const close = open < 0 ? -1 : closingBrace(body, offset + open);
    const type =
      close < 0
        ? undefined
        : { text: body.slice(offset + open + 1, close), at: base + offset + open + 1, node: undefined, shift: 0 };
    if (type) offset = close + 1;
    NAME.lastIndex = offset;
    const [, bracket, name = ''] = NAME.exec(body) ?? [];
    return {
      tag,
      type,
      name,
      nameAt: base + Math.max(body.indexOf(name, offset), offset),
      rest: body.slice(offset, Math.max(end, offset)),
      isOptional: bracket === '[' || (type?.text.trimEnd().endsWith('=') ?? false),
      start: base + match.index,
      end: base + body.slice(0, end).trimEnd().length,
    };
  });
}

function closingBrace(text: string, open: number): number {
  for (let depth = 0, index = open; index < text.length; index++) {
    if (text[index] === '{') depth++;
    else if (text[index] === '}' && --depth === 0) return index;
  }
  return -1;
}
