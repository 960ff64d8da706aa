/**
 * What is kept of a declaration, to know it again.
 *
 * Invariant: beside its own name it holds only hashes, so neither source nor a neighbour's name can be read from it.
 */
import type { SymbolKind } from '../../facts/symbol.js';
import { sha256Of } from '../../workspace/strings/sha256.js';

export interface Declaration {
  /** Its id in the graph. A file's is its path. */
  readonly locator: string;
  readonly path: string;
  readonly name: string;
  readonly kind: SymbolKind;
  readonly family: string;
  /** The locator of what holds it. Empty for a file. */
  readonly holder: string;
  /** In tokens. */
  readonly size: number;
  /** Of its tokens, with its own name blanked. */
  readonly code: string;
  /** Of its tokens without any names and literals. */
  readonly shape: string;
  /** A sketch of its names and literals, in which each character is one sample. */
  readonly words: string;
  /** Without its own name. */
  readonly signature: string;
  /** With the modifiers and the type that stand before its name. */
  readonly decorators: string;
  /** What it calls, as `calleeKeyOf` gives it. Sorted. */
  readonly calls: readonly number[];
}

/** Why a declaration has an id that was first given elsewhere, or to an earlier one at its place. */
export type Match =
  | 'same-code'
  | 'same-structure'
  | 'same-neighbours'
  | 'same-members'
  | 'same-holder'
  | 'same-company'
  | 'former-place';

export interface Identified extends Declaration {
  readonly id: string;
  readonly match?: Match | undefined;
  /** Ids that it might have been given, had it no rivals: the first few, and how many there may be. */
  readonly candidates?: { readonly ids: readonly string[]; readonly count: number } | undefined;
}

export const PERMANENT_ID = /^sym-[0-9a-f]{16}$/;

function digestOf(text: string): string {
  return sha256Of(text, 16);
}

export function placeKeyOf(locator: string): string {
  return digestOf(locator);
}

/** It follows from the place, so two clones of one commit agree on their ids without having met. */
export function freshId(locator: string, isTaken: (id: string) => boolean): string {
  for (let attempt = 0; ; attempt++) {
    const id = `sym-${digestOf(`${attempt}\0${locator}`)}`;
    if (!isTaken(id)) return id;
  }
}

// A function is rewritten as an arrow or a method, and an interface as an alias, without becoming another thing.
const SORTS: Readonly<Record<SymbolKind, string>> = {
  module: 'file',
  namespace: 'namespace',
  class: 'type',
  interface: 'type',
  struct: 'type',
  enum: 'type',
  type: 'type',
  extension: 'extension',
  function: 'value',
  method: 'value',
  constructor: 'value',
  property: 'value',
  field: 'value',
  variable: 'value',
  constant: 'value',
  enum_member: 'value',
  macro: 'value',
  callback: 'value',
  test: 'test',
};

/** Declarations can be one symbol only if they agree in this. */
export function sortOf({ kind, family }: Pick<Declaration, 'kind' | 'family'>): string {
  return `${family} ${SORTS[kind]}`;
}

/** Without the number that tells namesakes apart. */
export function stemOf({ locator, holder }: Declaration): string {
  return holder === '' ? locator : locator.replace(/~\d+$/, '');
}

export function qualifiedNameIn(declaration: Declaration): string {
  return stemOf(declaration).slice(declaration.path.length + 1);
}

/** Stored rows hold this, so members are only ever added at its end. Locators are written without the path. */
type Row = [
  id: string,
  locator: string,
  name: string,
  kind: SymbolKind,
  family: string,
  holder: string | null,
  size: number,
  code: string,
  shape: string,
  words: string,
  signature: string,
  decorators: string,
  calls: readonly number[],
  match?: Match | null,
  candidates?: Identified['candidates'],
];

function rowOf(each: Identified): Row {
  const { id, path, name, kind, family, size, code, shape, words, signature, decorators, calls, match, candidates } =
    each;
  const [locator, holder] = [
    each.locator.slice(path.length),
    each.holder === '' ? null : each.holder.slice(path.length),
  ];
  const row: Row = [id, locator, name, kind, family, holder, size, code, shape, words, signature, decorators, calls];
  if (match || candidates) row[13] = match ?? null;
  if (candidates) row[14] = candidates;
  return row;
}

export function encodeDeclarations(declarations: readonly Identified[]): string {
  return JSON.stringify(declarations.map(rowOf));
}

export function decodeDeclarations(path: string, json: string): Identified[] {
  return (JSON.parse(json) as Row[]).map(
    ([
      id,
      locator,
      name,
      kind,
      family,
      holder,
      size,
      code,
      shape,
      words,
      signature,
      decorators,
      calls,
      match,
      candidates,
    ]) => ({
      id,
      locator: path + locator,
      path,
      name,
      kind,
      family,
      holder: holder === null ? '' : path + holder,
      size,
      code,
      shape,
      words,
      signature,
      decorators,
      calls,
      match: match ?? undefined,
      candidates,
    }),
  );
}
