/**
 * What a language says of its sources, sinks and sanitisers.
 *
 * Patterns match full names, such as `subprocess.run`. An instance of `T` is `T()`, so a method is `T().method`.
 * A name that cannot be resolved stands as it is spelled, after a `?`.
 */
import type { SensitiveOperation } from '../../model.js';

export const FLOW_RULES = {
  'command-injection': { kind: 'exec', harm: 'a command' },
  'code-injection': { kind: 'exec', harm: 'code that is run' },
  'sql-injection': { kind: 'sql', harm: 'the text of an SQL statement' },
  'path-traversal': { kind: 'filesystem', harm: 'a file path' },
  'template-injection': { kind: 'template', harm: 'the source of a template' },
  'unsafe-deserialization': { kind: 'deserialize', harm: 'a deserialiser that can run code' },
  ssrf: { kind: 'network', harm: 'the host of an outgoing request' },
} as const satisfies Record<string, { kind: SensitiveOperation['kind']; harm: string }>;

export type FlowRule = keyof typeof FLOW_RULES;

export interface Sink {
  readonly rule: FlowRule;
  readonly callee: RegExp;
  /** By position, or by the name of an argument or of a field in an options object. The default is the first. */
  readonly args?: readonly (number | string)[];
  /** The arguments from this position on are a program and its vector, unless the option `shell` is on. */
  readonly vectorFrom?: number;
  /** Many things have a method of this name, so it counts only when its text reads as SQL. */
  readonly needsSql?: boolean;
  /** The call is harmless when its arguments, as `name=value` pairs, match. */
  readonly unless?: RegExp;
}

export type Weakness = 'hash' | 'cipher' | 'key' | 'random' | 'tls';

export interface WeakCall {
  readonly weakness: Weakness;
  readonly callee: RegExp;
  /** Over the arguments, each as a constant's text or a name, with ` ` between and `name=` before named ones. */
  readonly given?: RegExp;
  readonly unless?: RegExp;
}

export interface LanguageTable {
  /** A file without one of these has nothing to report, and is not parsed. */
  readonly words: RegExp;
  /** Over a value's full name, and over its spelling after a `?`. */
  readonly sources: RegExp;
  /** Annotations of a parameter that the framework fills from the request. */
  readonly sourceMarks?: RegExp;
  /** Decorators of a function whose parameters all come from a request, or from a tool's caller. */
  readonly routeMarks?: RegExp;
  readonly toolMarks?: RegExp;
  /** The marks and types of a handler's parameters that the framework fills from elsewhere. */
  readonly injected?: RegExp;
  /** Calls that are given a handler. */
  readonly registrations: readonly Registration[];
  readonly sinks: readonly Sink[];
  /** Calls whose result is harmless: for every rule, or for one. */
  readonly sanitisers: Readonly<Partial<Record<FlowRule | 'all', RegExp>>>;
  /** The last names of the library calls whose result holds their arguments. Any method's holds its receiver. */
  readonly carriers: RegExp;
  readonly weakCalls: readonly WeakCall[];
  /** Over `name=value` of a field or named argument that turns certificate checks off. */
  readonly tlsSettings?: RegExp;
}

export interface Registration {
  readonly callee: RegExp;
  readonly origin: 'request' | 'tool';
  /** The handler's parameters that are input. */
  readonly isInput: (index: number, member: string | undefined) => boolean;
}

export const SMALL_KEY = /(?:^|[ =])(?:512|768|1024|1536)(?: |$)/;
export const WEAK_HASH_NAME = /^(?:md[245]|sha-?1?)(?: |$)/i;

/** A pattern from its alternatives, each of which must match the whole name. */
export function oneOf(...patterns: readonly RegExp[]): RegExp {
  return new RegExp(`^(?:${patterns.map(({ source }) => source).join('|')})$`);
}
