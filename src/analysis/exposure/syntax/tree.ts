/**
 * As much of a program as registering an entry point takes, in the same form for every language.
 *
 * Invariant: a pure function of one file's text.
 */

export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Parameter {
  /** Several, for a parameter that is taken apart. */
  readonly target: Term;
  readonly type?: Term | undefined;
  readonly fallback?: Term | undefined;
  readonly isRest?: boolean;
}

interface Declaration extends Span {
  /** Empty for a literal. */
  readonly name: string;
  readonly body: readonly Step[];
  /** Or annotations, or attributes. */
  readonly decorators: readonly Term[];
  /** Its modifiers and keywords, to the end of its name. */
  readonly head?: Span;
}

export interface FunctionTerm extends Declaration {
  readonly op: 'function';
  readonly parameters: readonly Parameter[];
  readonly returns?: Term | undefined;
  /** Whether its first parameter may be written as the object of a call. */
  readonly isExtension?: boolean;
  /** The name under which a method knows its object. */
  readonly self?: string | undefined;
}

export interface ClassTerm extends Declaration {
  readonly op: 'class';
  readonly bases: readonly Term[];
  /** The declared types of its fields. */
  readonly types: ReadonlyMap<string, Term>;
}

export interface CallTerm extends Span {
  readonly op: 'call';
  readonly callee: Term;
  readonly args: readonly Term[];
  readonly named?: ReadonlyMap<string, Term>;
}

export type Term =
  | FunctionTerm
  | ClassTerm
  | CallTerm
  | (Span &
      (
        | { readonly op: 'text'; readonly text: string }
        | { readonly op: 'name'; readonly name: string }
        | { readonly op: 'member'; readonly object: Term; readonly name: string }
        | { readonly op: 'index'; readonly object: Term; readonly key: Term }
        /** With a `name`, one export, whose name is what the span covers. */
        | { readonly op: 'import'; readonly specifier: string; readonly name?: string }
        /** Strings or lists, one after another. */
        | { readonly op: 'join'; readonly parts: readonly Term[] }
        | { readonly op: 'list'; readonly parts: readonly Term[] }
        | { readonly op: 'spread'; readonly list: Term }
        /** `a || b`, or the arms of a conditional. */
        | { readonly op: 'either'; readonly parts: readonly Term[] }
        | { readonly op: 'record'; readonly type?: Term | undefined; readonly fields: ReadonlyMap<string, Term> }
        /** Some value of a declared type. */
        | { readonly op: 'typed'; readonly type: Term }
        | { readonly op: 'assign'; readonly target: Term; readonly value: Term; readonly declares: boolean }
        /** Statements or unknown syntax, worth the last router among its parts. */
        | { readonly op: 'sequence'; readonly parts: readonly Term[] }
        /** Its value is not followed, though its parts run. */
        | { readonly op: 'other'; readonly parts: readonly Term[] }
      ));

export type Step =
  | Term
  | { readonly op: 'return'; readonly value: Term }
  | { readonly op: 'block'; readonly body: readonly Step[]; readonly isConditional: boolean }
  | { readonly op: 'each'; readonly target: Term; readonly list: Term; readonly body: readonly Step[] }
  /** Makes all of a module's names the file's own. */
  | { readonly op: 'open'; readonly module: Term }
  /** A method that is declared apart from its type. */
  | { readonly op: 'attach'; readonly type: string; readonly method: FunctionTerm };

/** The variable that holds what a file exports, in a language where that is not simply its top-level names. */
export const EXPORTS = 'exports';

/** The variable that holds a file's top level as a function, in a linked language. */
export const FILE = '#file';

export function spanOf({ start, end }: Span): Span {
  return { start, end };
}

export function named(at: Span, name: string): Term {
  return { op: 'name', name, ...spanOf(at) };
}

export function literal(at: Span, text: string): Term {
  return { op: 'text', text, ...spanOf(at) };
}

export function memberOf(at: Span, object: Term, name: string): Term {
  return { op: 'member', object, name, ...spanOf(at) };
}

export function compound(
  at: Span,
  op: 'join' | 'list' | 'either' | 'sequence' | 'other',
  parts: readonly Term[] = [],
): Term {
  return { op, parts, ...spanOf(at) };
}

export function assign(target: Term, value: Term, declares = true): Term {
  return { op: 'assign', target, value, declares, ...spanOf(value) };
}

/** The last name of what is written, or of what it calls: `b` in `a.b` and in `a.b(c)`. */
export function lastNameOf(term: Term): string {
  if (term.op === 'call') return lastNameOf(term.callee);
  return term.op === 'name' || term.op === 'member' ? term.name : '';
}

/** What a member is taken from, or a method is called on. */
export function objectOf(term: Term): Term | undefined {
  const target = term.op === 'call' ? term.callee : term;
  return target.op === 'member' ? target.object : undefined;
}

/** Without the sequences around them. */
export function statementsIn(steps: readonly Step[]): Term[] {
  return steps.flatMap((step) => {
    if (step.op === 'return') return statementsIn([step.value]);
    return step.op === 'sequence' ? statementsIn(step.parts) : 'start' in step ? step : [];
  });
}

/** A call's own name is not among them. */
export function partsOf(term: Term): readonly Term[] {
  const object = objectOf(term);
  const before = object ? [object] : [];
  if (term.op === 'call') return [...before, ...term.args, ...(term.named?.values() ?? [])];
  if (term.op === 'assign') return [term.value];
  if (term.op === 'record') return [...term.fields.values()];
  return 'body' in term ? statementsIn(term.body) : 'parts' in term ? term.parts : before;
}

/** The term and all inside it, outermost first. */
export function termsIn(root: Term): Term[] {
  const queue = [root];
  for (const term of queue) for (const part of partsOf(term)) queue.push(part);
  return queue;
}
