/** A syntax tree to terms, by a language's table of rules. */
import { fieldOf, type SyntaxNode, type SyntaxTree } from '../../../../languages/common/syntax-node.js';
import type { Source, Term } from './term.js';

export type Rule = (node: SyntaxNode, cx: Lowering) => Term;

export interface Grammar {
  /** As in `tree-sitter-NAME.wasm`. */
  readonly name: string;
  /** By node types, separated by spaces. A node without a rule stands for its only child, or lists its children. */
  readonly rules: Readonly<Record<string, Rule>>;
  /** A text of the same length that the grammar reads better, and the annotations that were taken out of it. */
  readonly respell?: (text: string) => { text: string; annotations?: readonly { start: number; end: number }[] };
}

export type Parse = (text: string) => SyntaxTree;

const NONE: readonly never[] = [];
const NO_ANNOTATIONS = { tree: undefined, annotations: NONE };

interface Whole {
  readonly tree: SyntaxTree | undefined;
  readonly annotations: readonly { start: number; end: number }[];
}

export class Lowering {
  constructor(
    readonly source: Source,
    private readonly rules: ReadonlyMap<string, Rule>,
    private readonly parse: Parse,
    readonly whole: Whole,
    private readonly offset = 0,
  ) {}

  textOf(node: Pick<SyntaxNode, 'start' | 'end'> | undefined): string {
    return node ? this.source.text.slice(node.start + this.offset, node.end + this.offset) : '';
  }

  make(kind: Term['kind'], node: SyntaxNode, fields: Partial<Term> = {}): Term {
    const [start, end] = [node.start + this.offset, node.end + this.offset];
    const blank = { name: '', receiver: undefined, parts: NONE, parameters: NONE, marks: NONE };
    return { kind, ...blank, source: this.source, start, end, at: start, ...fields };
  }

  lower(node: SyntaxNode): Term {
    const rule = this.rules.get(node.type);
    if (rule) return rule(node, this);
    const parts = this.all(node.children);
    return parts.length === 1 && parts[0] ? parts[0] : this.make('other', node, { parts });
  }

  all(nodes: readonly (SyntaxNode | undefined)[] | undefined): Term[] {
    return (nodes ?? []).flatMap((node) => (node ? this.lower(node) : []));
  }

  maybe(node: SyntaxNode | undefined): Term | undefined {
    return node && this.lower(node);
  }

  /** The fields that a term takes from the node that names it. */
  named(node: SyntaxNode | undefined): Partial<Term> {
    const term = this.maybe(node);
    return term ? { name: term.name, at: term.at, receiver: term.receiver } : {};
  }

  /** Reads as an expression what the grammar leaves as tokens, or was not shown. */
  reparse(start: number, end: number): Term {
    const { root } = this.parse(`${this.source.text.slice(start, end)};\n`);
    return first(root, new Lowering(this.source, this.rules, this.parse, NO_ANNOTATIONS, start));
  }
}

export function lowerFile(source: Source, grammar: Grammar, parse: Parse): Term {
  const rules = new Map(
    Object.entries(grammar.rules).flatMap(([types, rule]) => types.split(' ').map((type) => [type, rule] as const)),
  );
  const { text, annotations = NONE } = grammar.respell?.(source.text) ?? { text: source.text };
  const tree = parse(text);
  const cx = new Lowering(source, rules, parse, { tree, annotations });
  return (rules.get(tree.root.type) ?? list)(tree.root, cx);
}

export const name: Rule = (node, cx) => cx.make('name', node, { name: cx.textOf(node) });

export const list: Rule = (node, cx) => cx.make('other', node, { parts: cx.all(node.children) });

/** `a.b` and `a::b`. */
export const member: Rule = (node, cx) =>
  cx.make('name', node, {
    ...cx.named(node.children.at(-1)),
    receiver: node.children.length > 1 ? cx.maybe(node.children[0]) : undefined,
  });

/** Stands for its first child, as a generic name does. */
export const first: Rule = (node, cx) => cx.maybe(node.children[0]) ?? list(node, cx);

/** A key and a value, or a value alone. */
export const pair: Rule = (node, cx) => {
  const children = node.children.filter(({ field }) => field !== 'operator');
  if (children.length < 2) return first(node, cx);
  const [key, value] = cx.all([children[0], children.at(-1)]);
  return cx.make('pair', node, { name: key?.name ?? '', receiver: key, parts: value ? [value] : [] });
};

/** The callee comes first, and then the list of arguments. */
export const call: Rule = (node, cx) => {
  const list = node.children.find(({ type }) => type.includes('argument'));
  return cx.make('call', node, { ...cx.named(node.children[0]), parts: cx.all(list?.children) });
};

/** For grammars that give the receiver and the method's name a field each. */
export function methodCall(receiver: string, method: string): Rule {
  return (node, cx) =>
    cx.make('call', node, {
      ...cx.named(fieldOf(node, method)),
      receiver: cx.maybe(fieldOf(node, receiver)),
      parts: cx.all([...(fieldOf(node, 'arguments')?.children ?? []), fieldOf(node, 'block')]),
    });
}

export function concatenation(operator: string): Rule {
  return (node, cx) =>
    cx.make(cx.textOf(fieldOf(node, 'operator')) === operator ? 'join' : 'other', node, {
      parts: cx.all([fieldOf(node, 'left'), fieldOf(node, 'right')]),
    });
}

const LITERAL_PIECE = /content|fragment|escape_sequence/;
const DELIMITER = /_(?:start|end|brace|quote)$/;

export const string: Rule = (node, cx) => {
  const parts = node.children
    .filter(({ type }) => !DELIMITER.test(type))
    .map((child) => {
      if (!LITERAL_PIECE.test(child.type)) return cx.lower(child);
      const text = cx.textOf(child);
      return cx.make('text', child, { name: /^\\[\\'"$]$/.test(text) ? text.slice(1) : text });
    });
  return parts.every(({ kind }) => kind === 'text')
    ? cx.make('text', node, { name: parts.map((part) => part.name).join('') })
    : cx.make('join', node, { parts });
};

function parametersOf(node: SyntaxNode, cx: Lowering): string[] {
  const holder = node.children.find(({ type, field }) => field === 'parameters' || type.endsWith('value_parameters'));
  if (holder?.children.length === 0) return /^\w+$/.test(cx.textOf(holder)) ? [cx.textOf(holder)] : [];
  return (holder?.children ?? [])
    .filter(({ type }) => type === 'identifier' || (type.endsWith('parameter') && type !== 'self_parameter'))
    .map((each) => cx.textOf(fieldOf(each, 'name') ?? fieldOf(each, 'pattern') ?? each.children[0] ?? each));
}

function bodyOf(node: SyntaxNode, cx: Lowering): Term[] {
  const body = fieldOf(node, 'body') ?? node.children.find(({ type }) => type.endsWith('_body'));
  if (!body) return [];
  return /block|body|_list|compound/.test(body.type) ? cx.all(body.children) : [cx.lower(body)];
}

export const lambda: Rule = (node, cx) =>
  cx.make('lambda', node, { parameters: parametersOf(node, cx), parts: bodyOf(node, cx) });

export type MarksOf = (node: SyntaxNode, cx: Lowering) => readonly Term[];

export function declaration(kind: Term['kind'], marksOf: MarksOf = () => NONE): Rule {
  return (node, cx) =>
    cx.make(kind, node, {
      ...cx.named(fieldOf(node, 'name')),
      receiver: cx.maybe(fieldOf(node, 'type')),
      parameters: parametersOf(node, cx),
      parts: bodyOf(node, cx),
      marks: marksOf(node, cx),
    });
}
