/** Finds the run of comments that stands directly above a declaration. */
import type { SyntaxNode } from './syntax-node.js';

export interface CommentBlock {
  readonly start: number;
  /** Each comment as it is written, markers included. */
  readonly comments: readonly string[];
}

const ONE_LINE_BREAK = /[ \t]*\n[ \t]*/y;

export class LineComments {
  /** Each comment that has its line to itself, under the offset at which the next line's text starts. */
  readonly #above = new Map<number, SyntaxNode>();
  readonly #byStart = new Map<number, SyntaxNode>();

  constructor(
    private readonly text: string,
    comments: readonly SyntaxNode[],
  ) {
    for (const comment of comments) {
      let before = comment.start - 1;
      while (text[before] === ' ' || text[before] === '\t') before--;
      ONE_LINE_BREAK.lastIndex = comment.end;
      if (before >= 0 && text[before] !== '\n') this.#byStart.set(before + 1, comment);
      else if (ONE_LINE_BREAK.test(text)) this.#above.set(ONE_LINE_BREAK.lastIndex, comment);
    }
  }

  above(offset: number): CommentBlock | undefined {
    let comment = this.#above.get(offset);
    if (!comment) return undefined;
    const comments: string[] = [];
    let start = offset;
    for (; comment; comment = this.#above.get(start)) {
      comments.push(this.text.slice(comment.start, comment.end));
      start = comment.start;
    }
    return { start, comments: comments.reverse() };
  }

  /** The comment that follows code ending at `offset` on the same line. */
  after(offset: number): string | undefined {
    const comment = this.#byStart.get(offset);
    return comment && this.text.slice(comment.start, comment.end);
  }
}
