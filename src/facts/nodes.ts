/** The only two places where expressions and declarations are allocated, so that each keeps one hidden class. */
import type { Declaration, DeclarationKind } from './declaration.js';
import type { Expression, Operation, Origin } from './expression.js';

export type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

export const NONE: readonly never[] = [];

/** The origin of nodes that an extractor is still building. */
export const UNPLACED: Origin = { path: '', inBody: true };

export function createExpression(op: Operation, origin: Origin = UNPLACED): Mutable<Expression> {
  return {
    op,
    name: '',
    number: 0,
    of: undefined,
    args: NONE,
    declaration: undefined,
    context: undefined,
    origin,
    scratch: undefined,
  };
}

export function createDeclaration(
  kind: DeclarationKind,
  name: string,
  origin: Origin = UNPLACED,
): Mutable<Declaration> {
  return {
    kind,
    name,
    flags: 0,
    symbolKey: 0,
    owner: undefined,
    next: undefined,
    type: undefined,
    values: NONE,
    context: undefined,
    receiver: undefined,
    typeParameters: NONE,
    parameters: NONE,
    bases: NONE,
    members: NONE,
    origin,
    scratch: undefined,
  };
}
