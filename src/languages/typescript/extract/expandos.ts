/** Finds the function, class or object that JavaScript adds a property to by assigning it. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { declared, draft, operation, type Draft } from '../../common/build.js';
import type { Context } from './context.js';

export interface Expandable {
  readonly holder: Draft;
  /** The name stands for the holder's prototype, so what is added belongs to its instances. */
  readonly isPrototype: boolean;
}

// `var app = exports = module.exports = {}` passes through this many names at most.
const MAX_HOPS = 4;

function declarationOf(cx: Context, value: Expression | undefined): Draft | undefined {
  return value?.op === 'global' ? cx.scope.find(value.name) : value?.op === 'declared' ? value.declaration : undefined;
}

/** What a name was defined as, when that is written in this file. */
export function expandableIn(cx: Context, named: Draft | undefined): Expandable | undefined {
  let isPrototype = false;
  for (let each = named, hops = 0; each && hops < MAX_HOPS; hops++) {
    if (each.kind === 'function' || each.kind === 'class') return { holder: each, isPrototype };
    // The properties of a function's own objects are data, not declarations.
    if (each.kind === 'object') return named?.symbolKey === 0 ? undefined : { holder: each, isPrototype: false };
    const value: Expression | undefined = each.kind === 'variable' && !each.type ? each.values[0] : undefined;
    isPrototype ||= value?.op === 'instanceOf';
    const [added] = value?.op === 'intersection' ? value.args : [];
    each = declarationOf(cx, added ?? (value?.op === 'instanceOf' ? value.of : value));
  }
  return undefined;
}

/** Gives a variable whose value was made elsewhere an object of its own for what is added to it. */
export function makeExpandable(variable: Draft): Expandable {
  const holder = draft('object', '', Flag.Literal);
  holder.bases = variable.values;
  variable.values = [operation('intersection', undefined, [declared(holder)])];
  return { holder, isPrototype: false };
}
