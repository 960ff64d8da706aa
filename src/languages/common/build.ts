/** Constructors for the expressions and declarations that extractors produce. */
import type { Declaration, DeclarationKind } from '../../facts/declaration.js';
import type { Expression, Operation } from '../../facts/expression.js';
import { createDeclaration, createExpression, NONE, type Mutable } from '../../facts/nodes.js';
import { mayBeSecret } from '../../facts/secret-forms.js';

export type Draft = Mutable<Declaration>;

export const UNKNOWN: Expression = createExpression('unknown');
export const NOTHING: Expression = createExpression('nothing');

// Alternatives past this many are the rows of a table, and of the same few types.
const MAX_ALTERNATIVES = 48;
// Only a constant that could name a member or tag a variant decides a type. Other text stays out of the index.
const TAG = /^[\w$./:-]{0,40}$/;

const NAMING: ReadonlySet<Operation> = new Set([
  'global',
  'member',
  'import',
  'assigned',
  'narrowed',
  'qualified',
  'scoped',
  'either',
]);

export function operation(
  op: Operation,
  of: Expression | undefined,
  args: readonly Expression[] = NONE,
): Mutable<Expression> {
  const expression = createExpression(op);
  expression.of = of;
  expression.args = args;
  return expression;
}

export function named(op: Operation, name: string, of?: Expression, args?: readonly Expression[]): Mutable<Expression> {
  const expression = operation(op, of, args);
  expression.name = name;
  return expression;
}

export function numbered(op: Operation, of: Expression, number: number): Mutable<Expression> {
  const expression = operation(op, of);
  expression.number = number;
  return expression;
}

export function about(op: Operation, declaration: Declaration, number = 0): Mutable<Expression> {
  const expression = createExpression(op);
  expression.declaration = declaration;
  expression.number = number;
  return expression;
}

export function declared(declaration: Declaration): Expression {
  return about('declared', declaration);
}

export function member(of: Expression, name: string): Expression {
  return named('member', name, of);
}

export function builtin(name: string, ...args: Expression[]): Expression {
  return named('builtin', name, undefined, args.length > 0 ? args : NONE);
}

export function literal(value: string, general: Expression): Expression {
  return TAG.test(value) && !mayBeSecret(value) ? named('literal', value, general) : general;
}

export function typed(annotation: Expression): Expression {
  return annotation === UNKNOWN ? UNKNOWN : operation('typed', annotation);
}

export function specialized(of: Expression, args: readonly Expression[]): Expression {
  return args.length > 0 ? operation('specialize', of, args) : of;
}

export function union(alternatives: readonly Expression[]): Expression {
  const distinct = [...new Set(alternatives)].filter((each) => each !== NOTHING).slice(0, MAX_ALTERNATIVES);
  return distinct.length > 1 ? operation('union', undefined, distinct) : (distinct[0] ?? NOTHING);
}

/** The elements of a collection that is written out. A constant counts as its general type. */
export function elementsOf(elements: readonly Expression[]): Expression {
  if (elements.length === 0) return UNKNOWN;
  return union(elements.map((element) => (element.op === 'literal' ? (element.of ?? UNKNOWN) : element)));
}

export function test(
  op: Operation,
  of: Expression,
  holds: boolean,
  name = '',
  args: readonly Expression[] = NONE,
): Expression {
  const expression = named(op, name, of, args);
  expression.number = holds ? 1 : 0;
  return expression;
}

export function draft(kind: DeclarationKind, name: string, flags = 0): Draft {
  const declaration = createDeclaration(kind, name);
  declaration.flags = flags;
  return declaration;
}

export function addValue(declaration: Draft, value: Expression): void {
  const { values } = declaration;
  if (values.length < MAX_ALTERNATIVES && !values.includes(value)) declaration.values = [...values, value];
}

export function setParameters(declaration: Draft, parameters: readonly Draft[]): void {
  if (parameters.length > 0) declaration.parameters = parameters;
  if (declaration.symbolKey !== 0) for (const parameter of parameters) parameter.owner = declaration;
}

/** A collection that is written empty takes its element types from what is put into it later. */
export function addElement(collection: Expression | undefined, elements: readonly Expression[]): void {
  if (collection?.op !== 'builtin' || collection.args.length !== elements.length) return;
  if (!collection.args.every((known) => known === UNKNOWN || (known.op === 'union' && known.args[0] === UNKNOWN)))
    return;
  (collection as Mutable<Expression>).args = collection.args.map((known, index) =>
    operation(
      'union',
      undefined,
      [...(known === UNKNOWN ? [known] : known.args), elements[index] ?? UNKNOWN].slice(0, MAX_ALTERNATIVES),
    ),
  );
}

export function addMember(holder: Draft, added: Draft): void {
  added.owner = holder;
  addExport(holder, added);
}

/** Lists a declaration among a holder's members without making the holder its owner. */
export function addExport(holder: Draft, added: Declaration): void {
  if (holder.members === NONE) holder.members = [added];
  else (holder.members as Declaration[]).push(added);
}

/** Whether the expression names something, as opposed to computing it. */
export function isName({ op, declaration }: Expression): boolean {
  if (op === 'declared') return declaration?.name !== '';
  return NAMING.has(op);
}

export function allOf(types: readonly Expression[]): Expression | undefined {
  return types.length > 1 ? operation('intersection', undefined, types) : types[0];
}

export function ownType(type: Draft): Expression {
  return specialized(declared(type), type.typeParameters.map(declared));
}
