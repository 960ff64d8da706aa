/**
 * Turns matches into edits.
 *
 * Invariant: a match inside another's metavariable is rewritten there, and new text is never matched again.
 */
import type { SgNode } from '@ast-grep/napi';
import type { Grammar } from '../grammars.js';
import type { Edit, GrammarRule, Match, Rewrite, Span } from '../protocol.js';
import { extentOf } from './extent.js';
import { kindOf, spanOf } from './parsing.js';
import { fill, indentAt } from './template.js';

export interface Found {
  readonly match: Match;
  readonly node: SgNode;
  readonly rule: GrammarRule;
}

interface Target extends Found, Span {
  /** Its place among the targets. Those inside it come right after it. */
  readonly position: number;
}

const LITERAL_KIND = /string|heredoc|nowdoc|text_block/;

/** The literals of several lines, whose value would change if they were indented. */
function literalsIn(root: SgNode): Span[] {
  const literals: Span[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const { start, end } = node.range();
    if (start.line === end.line) continue;
    if (LITERAL_KIND.test(kindOf(node)) && kindOf(node) !== 'concatenated_string') literals.push(spanOf(node));
    else for (const child of node.children()) pending.push(child);
  }
  return literals;
}

/** Lines that start with `from` start with `to` instead. */
interface Shift {
  readonly from: string;
  readonly to: string;
}

function shifted(indent: string, { from, to }: Shift): string {
  return indent.startsWith(from) ? to + indent.slice(from.length) : indent;
}

class Rewriter {
  readonly done = new Set<Target>();
  #literals: Span[] | undefined;

  constructor(
    private readonly text: string,
    private readonly targets: readonly Target[],
  ) {}

  /** The outermost of the targets from `first` on that lie in a span. */
  editsIn(span: Span, first: number, shift: Shift): Edit[] {
    const edits: Edit[] = [];
    for (let position = first; position < this.targets.length; position++) {
      const target = this.targets[position] as Target;
      if (target.start >= span.end) break;
      if (target.start < (edits.at(-1)?.end ?? span.start) || target.end > span.end) continue;
      edits.push({ start: target.start, end: target.end, text: this.#replacement(target, shift) });
    }
    return edits;
  }

  #replacement(target: Target, shift: Shift): string {
    const { match, node, rule } = target;
    this.done.add(target);
    return fill(rule.fix?.template ?? '', shifted(indentAt(this.text, match.start), shift), (name, indent) => {
      const span = match.captures[name];
      const inner = { from: indentAt(this.text, span?.start ?? match.start), to: indent };
      if (!span) return (node.getTransformed(name) ?? '').replace(/\n(?!\n)/g, `\n${indent}`);
      let result = '';
      let start = span.start;
      for (const edit of this.editsIn(span, target.position + 1, inner)) {
        result += this.#moved({ start, end: edit.start }, inner) + edit.text;
        start = edit.end;
      }
      return result + this.#moved({ start, end: span.end }, inner);
    });
  }

  #moved({ start, end }: Span, shift: Shift): string {
    const original = this.text.slice(start, end);
    if (shift.from === shift.to) return original;
    return original.replace(/\n([ \t]*)/g, (whole, indent: string, offset: number) => {
      const at = start + offset;
      this.#literals ??= literalsIn((this.targets[0] as Target).node.getRoot().root());
      const isInLiteral = this.#literals.some((literal) => literal.start <= at && at < literal.end);
      return isInLiteral || this.text[at + whole.length] === '\n' ? whole : `\n${shifted(indent, shift)}`;
    });
  }
}

export function rewrite(grammar: Grammar, text: string, found: readonly Found[]): Omit<Rewrite, 'brokenLine'> {
  const targets = found
    .filter(({ rule }) => rule.fix)
    .map((each) => ({ ...each, ...extentOf(grammar, each) }))
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .map((each, position) => ({ ...each, position }));
  const rewriter = new Rewriter(text, targets);
  const edits = rewriter.editsIn({ start: 0, end: text.length }, 0, { from: '', to: '' });
  return {
    edits: edits.filter((edit) => edit.text !== text.slice(edit.start, edit.end)),
    rewritten: rewriter.done.size,
    overlapped: targets.length - rewriter.done.size,
  };
}
