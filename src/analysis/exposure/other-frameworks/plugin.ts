/** What a framework's plugin is, and what it returns. */
import type { CodeSymbol } from '../../../graph/model.js';
import type { Reader } from './reader.js';
import type { LanguageName } from './syntax/grammars.js';
import type { Term } from './syntax/term.js';

export interface Route {
  readonly method: string;
  readonly name: string;
  /** The registration. */
  readonly term: Term;
  /** A symbol, or a block that is written at the registration. */
  readonly handler: CodeSymbol | Term | undefined;
  readonly guards: readonly string[];
}

export interface Plugin {
  readonly framework: string;
  readonly languages: readonly LanguageName[];
  /** A file that lacks these is not parsed. */
  readonly words: RegExp;
  readonly routes: (files: readonly Term[], reader: Reader) => Route[];
}

/** One slash at the start and between the parts. A slash at the end stays only if the last part has it. */
export function joinPaths(...parts: readonly string[]): string {
  return `/${parts.filter((part) => part !== '').join('/')}`.replace(/\/{2,}/g, '/');
}

/** For frameworks to which a slash at the end means nothing. */
export function trimmedPath(...parts: readonly string[]): string {
  return joinPaths(...parts).replace(/(?<=.)\/$/, '');
}

/** Upper case. A route that names no method takes any. */
export function methodsOr(names: readonly string[]): string[] {
  return names.length > 0 ? names.map((name) => name.toUpperCase()) : ['ANY'];
}
