/** A syntax tree to terms, by a table of rules. That is enough for a linked language, whose names need no binding. */
import { fieldOf, type SyntaxNode } from '../../../languages/common/syntax-node.js';
import type { Reader } from './sources.js';
import { NodeReader, parserOf, type Parse } from './tree-readers.js';
import {
  assign,
  compound,
  FILE,
  lastNameOf,
  literal,
  memberOf,
  named,
  spanOf,
  type FunctionTerm,
  type Parameter,
  type Span,
  type Step,
  type Term,
} from './tree.js';

export type Rule = (node: SyntaxNode, cx: Lowering) => Term;

export interface Grammar {
  /** As in `tree-sitter-NAME.wasm`. */
  readonly name: string;
  /** By node types, separated by spaces. A node without a rule stands for its only child, or for a sequence. */
  readonly rules: Readonly<Record<string, Rule>>;
  /** A text of the same length that the grammar reads better, and the annotations that were taken out of it. */
  readonly respell?: (text: string) => { text: string; annotations?: readonly { start: number; end: number }[] };
}

export class Lowering extends NodeReader {
  constructor(
    text: string,
    private readonly rules: ReadonlyMap<string, Rule>,
    private readonly parse: Parse,
    readonly whole: Readonly<Record<'comments' | 'annotations', readonly Span[]>>,
    offset = 0,
  ) {
    super(text, offset);
  }

  term(node: SyntaxNode): Term {
    return this.rules.get(node.type)?.(node, this) ?? sequence(this.at(node), this.terms(node.children));
  }

  /** Reads as an expression what the grammar leaves as tokens, or was not shown. */
  reparse(start: number, end: number): Term {
    const { root } = this.parse(`${this.text.slice(start, end)};\n`);
    return first(root, new Lowering(this.text, this.rules, this.parse, { comments: [], annotations: [] }, start));
  }
}

export async function loadReader(grammar: Grammar): Promise<Reader> {
  const parse = await parserOf(grammar.name);
  const rules = new Map(
    Object.entries(grammar.rules).flatMap(([types, rule]) => types.split(' ').map((type) => [type, rule] as const)),
  );
  return (source) => {
    const { text, annotations = [] } = grammar.respell?.(source) ?? { text: source };
    const { root, comments } = parse(text);
    const body = [new Lowering(source, rules, parse, { comments, annotations }).term(root)];
    return [{ op: 'function', name: FILE, parameters: [], body, decorators: [], start: 0, end: source.length }];
  };
}

function sequence(at: Span, parts: readonly Term[]): Term {
  return parts.length === 1 && parts[0] ? parts[0] : compound(at, 'sequence', parts);
}

function keyOf(term: Term): string {
  return term.op === 'text' ? term.text : lastNameOf(term);
}

export const name: Rule = (node, cx) => named(cx.at(node), cx.textOf(node));

export const ignored: Rule = (node, cx) => compound(cx.at(node), 'other');

/** With a key among its items, it is a record. */
export const list: Rule = (node, cx) => {
  const items = cx.terms(node.children);
  if (!items.some(({ op }) => op === 'assign')) return compound(cx.at(node), 'list', items);
  const fields = items.map((item, at): [string, Term] =>
    item.op === 'assign' ? [keyOf(item.target), item.value] : [String(at), item],
  );
  return { op: 'record', fields: new Map(fields), ...cx.at(node) };
};

function selected(object: Term | undefined, last: Term): Term {
  return object ? memberOf({ start: object.start, end: last.end }, object, lastNameOf(last)) : last;
}

/** `a.b` and `a::b`. */
export const member: Rule = (node, cx) => {
  const last = cx.term(node.children.at(-1) ?? { ...node, type: '' });
  return selected(node.children.length > 1 ? first(node, cx) : undefined, last);
};

/** Stands for its first child, as a generic name does. */
export const first: Rule = (node, cx) => (node.children[0] ? cx.term(node.children[0]) : ignored(node, cx));

/** A variable, key or argument name and its value, or a value alone. */
export const pair: Rule = (node, cx) => {
  const children = node.children.filter(({ field }) => field !== 'operator');
  const [key, value] = children.length < 2 ? [] : cx.terms([children[0], children.at(-1)]);
  return key && value ? assign(key, value) : first(node, cx);
};

/** A name that is given several times has a list. */
export function callOf(at: Span, callee: Term, given: readonly Term[]): Term {
  const keywords = new Map<string, Term>();
  for (const each of given) {
    if (each.op !== 'assign') continue;
    const earlier = keywords.get(keyOf(each.target));
    keywords.set(keyOf(each.target), earlier ? compound(each, 'list', [earlier, each.value]) : each.value);
  }
  return { op: 'call', callee, args: given.filter(({ op }) => op !== 'assign'), named: keywords, ...spanOf(at) };
}

/** The callee comes first, and then the list of arguments. */
export const call: Rule = (node, cx) =>
  callOf(cx.at(node), first(node, cx), cx.terms(node.children.find(({ type }) => type.includes('argument'))?.children));

/** For grammars that give the object and the method's name a field each. A block is the last argument. */
export function methodCall(object: string, method: string): Rule {
  return (node, cx) => {
    const given = cx.terms([...(fieldOf(node, 'arguments')?.children ?? []), fieldOf(node, 'block')]);
    return callOf(cx.at(node), selected(cx.terms([fieldOf(node, object)])[0], cx.field(node, method)), given);
  };
}

export function concatenation(operator: string): Rule {
  return (node, cx) => {
    const op = cx.textOf(fieldOf(node, 'operator')) === operator ? 'join' : 'sequence';
    return compound(cx.at(node), op, cx.terms([fieldOf(node, 'left'), fieldOf(node, 'right')]));
  };
}

const LITERAL_PIECE = /content|fragment|escape_sequence/;
const DELIMITER = /_(?:start|end|brace|quote)$/;

export const string: Rule = (node, cx) => {
  const parts = node.children
    .filter(({ type }) => !DELIMITER.test(type))
    .map((child) =>
      LITERAL_PIECE.test(child.type)
        ? literal(cx.at(child), cx.textOf(child).replace(/^\\([\\'"$])$/, '$1'))
        : cx.term(child),
    );
  const isPlain = parts.every(({ op }) => op === 'text');
  return isPlain ? literal(cx.at(node), parts.map(keyOf).join('')) : compound(cx.at(node), 'join', parts);
};

function parametersOf(node: SyntaxNode, cx: Lowering): Parameter[] {
  const holder = node.children.find(({ type, field }) => field === 'parameters' || type.endsWith('value_parameters'));
  if (holder?.children.length === 0) return /^\w+$/.test(cx.textOf(holder)) ? [{ target: name(holder, cx) }] : [];
  return (holder?.children ?? [])
    .filter(({ type }) => type === 'identifier' || (type.endsWith('parameter') && type !== 'self_parameter'))
    .map((each) => ({
      target: name(fieldOf(each, 'name') ?? fieldOf(each, 'pattern') ?? each.children[0] ?? each, cx),
    }));
}

export type MarksOf = (node: SyntaxNode, cx: Lowering) => readonly Term[];

type Common = Pick<FunctionTerm, 'name' | 'decorators' | 'head' | 'start' | 'end'> & { body: Step[] };

function declared(node: SyntaxNode, cx: Lowering, marksOf: MarksOf | undefined): Common {
  const [title] = cx.terms([fieldOf(node, 'name')]);
  const body = fieldOf(node, 'body') ?? node.children.find(({ type }) => type.endsWith('_body'));
  const statements = node.type === 'lambda_literal' ? node.children : [body];
  const [at, decorators] = [cx.at(node), marksOf?.(node, cx) ?? []];
  return {
    name: title ? lastNameOf(title) : '',
    head: { start: Math.max(at.start, decorators.at(-1)?.end ?? 0), end: title?.end ?? at.start },
    body: [{ op: 'return', value: sequence(at, cx.terms(statements)) }],
    decorators,
    ...at,
  };
}

/** Also a lambda or a block. */
export function routine(marksOf?: MarksOf): Rule {
  return (node, cx) => ({
    op: 'function',
    parameters: parametersOf(node, cx),
    returns: cx.terms([fieldOf(node, 'type')])[0],
    isExtension: /^\(\s*this\s/.test(cx.textOf(fieldOf(node, 'parameters'))),
    ...declared(node, cx, marksOf),
  });
}

/** Also an interface, a trait or a module. The graph knows its bases. */
export function type(marksOf?: MarksOf): Rule {
  return (node, cx) => ({ op: 'class', bases: [], types: new Map(), ...declared(node, cx, marksOf) });
}
