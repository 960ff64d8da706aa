/** Classes whose annotations declare routes, with all that they inherit. */
import { lineageOf, valueOf, type Class, type Closure, type Operand, type Scope } from '../evaluation/values.js';
import type { Call, Host } from '../framework.js';
import { FILE, lastNameOf, statementsIn, termsIn, type Term } from '../syntax/tree.js';

export type Declaration = Class | Closure;

export interface Action {
  readonly method: Closure;
  readonly handlers: readonly Operand[];
  /** The method, and then those that it overrides. */
  readonly lineage: Closure[];
}

export function hasModifier({ term, scope }: Declaration, ...modifiers: string[]): boolean {
  const words = term.head ? scope.source.textOf(term.head).split(/\W+/).slice(0, -1) : [];
  return modifiers.some((each) => words.includes(each));
}

/** Where its name is written. */
export function nameAt({ term, scope: { source } }: Declaration): Call['at'] {
  const { end } = term.head ?? term;
  return { source, term: { op: 'name', name: term.name, start: end - term.name.length, end } };
}

/** All that is written in a file. */
export function termsOf(file: Scope | undefined): Term[] {
  const top = file?.names.get(FILE);
  return top ? termsIn(top.term) : [];
}

export function classesIn(files: readonly Scope[], { classes }: Host): Class[] {
  const wanted = new Set(files);
  return classes.filter(({ scope }) => wanted.has(scope.top));
}

/** The classes that can be instantiated. So the interfaces of HTTP clients are left out, as nothing implements them. */
export function controllersIn(files: readonly Scope[], host: Host): Class[] {
  return classesIn(files, host).filter((type) => !hasModifier(type, 'abstract', 'interface', 'trait'));
}

/** Each overload is one of its own. */
export function actionsOf(type: Class, host: Host): Action[] {
  const actions: Action[] = [];
  for (const { term, scope } of lineageOf(type)) {
    const nearer = [...actions];
    for (const member of statementsIn(term.body)) {
      const handler = member.op === 'function' && member.name !== '' ? host.evaluate(member, scope) : undefined;
      const value = valueOf(handler);
      if (!handler || value.kind !== 'function') continue;
      const { name, parameters } = value.closure.term;
      const override = nearer.find(
        ({ method: { term: own } }) => own.name === name && own.parameters.length === parameters.length,
      );
      if (override) override.lineage.push(value.closure);
      else actions.push({ method: value.closure, handlers: [handler], lineage: [value.closure] });
    }
  }
  return actions;
}

/** The annotations with these names, or all of them. */
export function marksOf(declarations: readonly Declaration[], host: Host, ...names: string[]): Call[] {
  return declarations.flatMap(({ term, scope }) =>
    term.decorators
      .filter((mark) => names.length === 0 || names.includes(lastNameOf(mark)))
      .map((mark) => host.callAt(mark, scope.top)),
  );
}

export function hasMark(declarations: readonly Declaration[], ...names: string[]): boolean {
  return declarations.some(({ term }) => term.decorators.some((mark) => names.includes(lastNameOf(mark))));
}

/** From the first declaration that has any of them. */
export function nearestMarks(lineage: readonly Declaration[], host: Host, ...names: string[]): Call[] {
  return lineage.map((each) => marksOf([each], host, ...names)).find((marks) => marks.length > 0) ?? [];
}
