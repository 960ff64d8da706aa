/** What the engine and its helper process say to each other. Offsets count UTF-16 units, as a string's do. */
import type { Grammar } from './grammars.js';
import type { Mapping, Rule } from './rules.js';

export type Libraries = Partial<Record<Grammar, { readonly parser: string; readonly nodeTypes: string }>>;

export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Edit extends Span {
  readonly text: string;
}

/** A rule with its patterns read in one grammar. */
export interface GrammarRule extends Pick<Rule, 'id' | 'fix' | 'message'> {
  /** What ast-grep is given. */
  readonly config: Mapping;
  /** A text can match only if it holds a word of each of these lists. */
  readonly requiredWords: readonly (readonly string[])[];
  /** Its patterns that parse only with errors. Some of those still match what was meant. */
  readonly doubtfulPatterns: readonly string[];
}

export interface Match extends Span {
  readonly ruleId: string;
  readonly kind: string;
  /** From 1. `endColumn` is the one after its last character. */
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  readonly captures: Readonly<Record<string, Span>>;
  /** The rule's, with its metavariables filled in. */
  readonly message: string | undefined;
}

export interface Rewrite {
  /** In order, and apart. One that would change nothing is left out. */
  readonly edits: readonly Edit[];
  /** The matches that the edits rewrite, with those inside another's metavariables. */
  readonly rewritten: number;
  /** The matches that lay in text which another's replacement drops. */
  readonly overlapped: number;
  /** A line of the new text with a syntax error, if that has more of them than the old. */
  readonly brokenLine: number | undefined;
}

export interface TextResult {
  /** By position, the outer first. */
  readonly matches: readonly Match[];
  /** The first line that did not parse. Matches may be missing from there on. */
  readonly errorLine: number | undefined;
  readonly rewrite: Rewrite | undefined;
}

export interface TreeRow {
  readonly depth: number;
  readonly kind: string;
  /** Its role in its parent, as a rule's `field` names it. */
  readonly field: string | undefined;
  readonly isNamed: boolean;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  /** Only of a node that has no row below it. */
  readonly text: string | undefined;
}

export interface Tree {
  readonly rows: readonly TreeRow[];
  readonly errorLine: number | undefined;
}

export interface MatchRequest {
  readonly rules: readonly GrammarRule[];
  readonly text: string;
  /** The parts of the text that are code, where that is not all of it. */
  readonly code: readonly Span[] | undefined;
  readonly rewrites: boolean;
}

export interface Operations {
  compile(grammar: Grammar, rule: Rule): GrammarRule;
  match(grammar: Grammar, request: MatchRequest): TextResult;
  dump(grammar: Grammar, request: Pick<MatchRequest, 'text' | 'code'> & { readonly withAnonymous: boolean }): Tree;
}

export type Operation = keyof Operations;

export interface Request<Name extends Operation = Operation> {
  readonly operation: Name;
  readonly grammar: Grammar;
  readonly input: Parameters<Operations[Name]>[1];
}

/** A failure with a `code` is the user's to mend. */
export type Response = { readonly result: unknown } | { readonly failure: string; readonly code: string | undefined };

export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = '';
  let done = 0;
  for (const edit of edits) {
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}
