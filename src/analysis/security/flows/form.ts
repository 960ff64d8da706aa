/**
 * The small form to which every language is reduced for tracing.
 *
 * Invariant: a pure function of one file's text, and plain data, so it crosses threads and is cached by content.
 */

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Of a name, as the graph's edges give it. */
export interface Place {
  readonly at: number;
  readonly line: number;
  readonly column: number;
  /** The function that holds it. The file's top level is 0. */
  readonly routine: number;
}

export interface Name extends Place {
  readonly op: 'name';
  readonly name: string;
  /** -1 for a name that the file does not declare. */
  variable: number;
}

export interface Member extends Place {
  readonly op: 'member';
  readonly object: Value;
  readonly name: string;
}

export interface Field {
  /** Empty for a spread or a computed key. */
  readonly name: string;
  readonly value: Value;
}

export interface Call extends Place {
  readonly op: 'call';
  readonly callee: Value;
  readonly args: readonly Value[];
  readonly named: readonly Field[];
}

export interface This {
  readonly op: 'this';
  /** What the method calls its receiver, where it names it. */
  readonly name?: string;
  readonly owner: string;
  readonly routine: number;
}

export type Operator = 'not' | 'and' | 'or' | 'equals' | 'in';

export type Value =
  | Name
  | Member
  | Call
  | This
  | { readonly op: 'constant'; readonly text: string }
  | { readonly op: 'import'; readonly name: string }
  | { readonly op: 'function'; readonly routine: number }
  | { readonly op: 'element'; readonly object: Value; readonly key?: Value }
  | { readonly op: 'spread'; readonly object: Value }
  | { readonly op: 'concat' | 'either' | 'list'; readonly items: readonly Value[] }
  | { readonly op: 'record'; readonly fields: readonly Field[]; readonly type?: Value }
  | { readonly op: 'test'; readonly operator: Operator; readonly items: readonly Value[] }
  | { readonly op: 'unknown' };

export interface Block extends Span {
  /** It ends by leaving, so nothing after it sees what it assigned. */
  readonly exits: boolean;
}

export interface Write {
  readonly value: Value;
  /** Where it takes effect. */
  readonly at: number;
  readonly line: number;
  readonly routine: number;
  readonly block: Block;
  /** The members that it goes to, outermost first. */
  readonly fields: readonly string[];
  /** It adds to what is there, as `push` does. */
  readonly isPartial: boolean;
}

export interface Variable {
  readonly name: string;
  readonly routine: number;
  readonly line: number;
  readonly type?: Value | undefined;
  readonly parameter?: Parameter | undefined;
  readonly writes: Write[];
}

export interface Parameter {
  readonly index: number;
  readonly isRest?: boolean;
  /** Its annotations or decorators, and in Python its default. */
  readonly marks: readonly Value[];
}

export interface Routine extends Place {
  readonly name: string;
  /** The class that it is a method of, or an empty string. */
  readonly owner: string;
  readonly marks: readonly Value[];
  readonly returns: Value[];
}

/** Within the span, the test is known to have given this. */
export interface Guard extends Span {
  readonly test: Value;
  readonly holds: boolean;
}

/** An assignment to a member, a field of a literal, or a named argument. */
export interface Setting extends Place, Field {
  /** The class, where it is set on `this`. */
  readonly owner?: string | undefined;
}

export interface FileForm {
  readonly routines: Routine[];
  readonly variables: Variable[];
  readonly calls: Call[];
  readonly guards: Guard[];
  readonly settings: Setting[];
  /** By `Class.field`. */
  readonly fieldTypes: Record<string, Value>;
  isPartial: boolean;
}

export const UNKNOWN: Value = { op: 'unknown' };

export function constant(text: string): Value {
  return { op: 'constant', text };
}

export function lastNameOf(value: Value): string {
  if (value.op === 'call') return lastNameOf(value.callee);
  return value.op === 'name' || value.op === 'member' ? value.name : '';
}

export function receiverOf({ callee }: Call): Value | undefined {
  return callee.op === 'member' ? callee.object : undefined;
}

/** As it is written, without arguments and literals. Rules know every receiver as `this`; a reader needs its own name. */
export function spellingOf(value: Value, isForReader = false): string {
  switch (value.op) {
    case 'name':
    case 'import':
      return value.name;
    case 'this':
      return (isForReader ? value.name : undefined) ?? 'this';
    case 'member':
      // A subscript's key is a string literal, which may be anything.
      return `${spellingOf(value.object, isForReader)}${/^[\w$]{1,30}$/.test(value.name) ? `.${value.name}` : '[]'}`;
    case 'call':
      return `${spellingOf(value.callee, isForReader)}()`;
    case 'element':
      return `${spellingOf(value.object, isForReader)}[]`;
    default:
      return '…';
  }
}
