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

export interface FunctionTerm extends Span {
  readonly op: 'function';
  /** Empty for a literal. */
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly body: readonly Step[];
  readonly decorators: readonly Term[];
  /** The name under which a method knows its object. */
  readonly self?: string | undefined;
}

export interface ClassTerm extends Span {
  readonly op: 'class';
  readonly name: string;
  readonly bases: readonly Term[];
  readonly body: readonly Step[];
  readonly decorators: readonly Term[];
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

export function compound(at: Span, op: 'join' | 'list' | 'either' | 'other', parts: readonly Term[] = []): Term {
  return { op, parts, ...spanOf(at) };
}

export function assign(target: Term, value: Term, declares = true): Term {
  return { op: 'assign', target, value, declares, ...spanOf(value) };
}
