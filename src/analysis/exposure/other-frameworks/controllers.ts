/** Classes whose annotations declare routes, with all that they inherit. */
import { declaredSupertypes } from '../../../graph/hierarchy.js';
import type { CodeSymbol } from '../../../graph/model.js';
import { mainOf, partsOf } from '../../../graph/parts.js';
import type { Reader } from './reader.js';
import { findAll, marksNamed, type Term } from './syntax/term.js';

export interface Action {
  readonly method: Term;
  readonly symbol: CodeSymbol | undefined;
  /** The method, and then those that it overrides. */
  readonly lineage: readonly Term[];
}

export interface Controller {
  readonly type: Term;
  /** The class, and then its supertypes from the nearest. */
  readonly lineage: readonly Term[];
  readonly actions: readonly Action[];
}

/** The words between a declaration's annotations and its name. */
export function hasModifier({ source, start, at, marks }: Term, modifier: string): boolean {
  const from = Math.max(start, marks.at(-1)?.end ?? 0);
  return source.text.slice(from, at).split(/\W+/).includes(modifier);
}

export function lineageOf(symbol: CodeSymbol, reader: Reader): Term[] {
  const main = mainOf(reader.snapshot, symbol);
  return [main, ...declaredSupertypes(reader.snapshot, main).map((relative) => relative.symbol)]
    .flatMap((type) => partsOf(reader.snapshot, type))
    .flatMap((part) => reader.declarationOf(part) ?? []);
}

export function controllerOf(type: Term, reader: Reader): Controller {
  const symbol = reader.declaredBy(type);
  const lineage = [...new Set([type, ...(symbol ? lineageOf(symbol, reader) : [])])];
  const actions: (Action & { lineage: Term[] })[] = [];
  for (const owner of lineage) {
    const nearer = [...actions];
    for (const method of owner.parts.filter(({ kind }) => kind === 'function')) {
      const override = nearer.find(
        (each) => each.method.name === method.name && each.method.parameters.length === method.parameters.length,
      );
      if (override) override.lineage.push(method);
      else actions.push({ method, symbol: reader.declaredBy(method), lineage: [method] });
    }
  }
  return { type, lineage, actions };
}

/** The classes that can be instantiated. So the interfaces of HTTP clients are left out, as nothing implements them. */
export function controllersIn(files: readonly Term[], reader: Reader): Controller[] {
  return files
    .flatMap((file) => findAll(file, ({ kind }) => kind === 'type'))
    .filter((type) => !hasModifier(type, 'abstract'))
    .map((type) => controllerOf(type, reader));
}

/** These annotations, from the first declaration that has any of them. */
export function nearestMarks(lineage: readonly Term[], ...names: string[]): Term[] {
  return lineage.map((term) => marksNamed(term, ...names)).find((marks) => marks.length > 0) ?? [];
}
