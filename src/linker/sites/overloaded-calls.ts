/** Narrows what a call's name means to the overload that its arguments choose. */
import { Flag, type Declaration } from '../../facts/declaration.js';
import type { Expression } from '../../facts/expression.js';
import { constructorsOf } from '../calls.js';
import { typeOfBinding } from '../declared-types.js';
import type { Evaluator } from '../evaluator.js';
import { isNominalType, type Binding } from '../lookup.js';
import { chooseClosest } from '../overloads.js';

export interface NarrowedCall {
  /** Empty when the call is to an overload in a dependency. */
  readonly bindings: readonly Binding[];
  /** Overloads of which one runs, when the arguments do not say which. */
  readonly guesses: readonly Declaration[];
}

export function narrowToOverload(ev: Evaluator, found: readonly Binding[], call: Expression): NarrowedCall {
  const bindings: Binding[] = [];
  const guesses: Declaration[] = [];
  for (const binding of found) {
    const { declarations, environment, mayHaveMore } = binding;
    if (declarations.some(({ flags }) => flags & Flag.Replaces)) {
      bindings.push(binding);
      continue;
    }
    const type = declarations.find(isNominalType);
    const made = type && typeOfBinding(ev, { ...binding, declarations: [type] });
    const signatures =
      made?.kind === 'class'
        ? constructorsOf(ev, made.of)
        : declarations.flatMap((declaration) =>
            declaration.flags & Flag.Overload ? { declaration, environment } : [],
          );
    const choice = signatures.length > 1 || (mayHaveMore && !type) ? chooseClosest(ev, signatures, call) : undefined;
    // An instantiation always names its class, which stands for a sole constructor.
    if (!choice) bindings.push(binding);
    else if (type) bindings.push({ ...binding, declarations: [type] });
    if (!choice || (!choice.fits && mayHaveMore)) continue;
    const { signature, rivals } = choice;
    if (rivals.length > 0) guesses.push(signature.declaration, ...rivals);
    else bindings.push({ ...binding, declarations: [signature.declaration] });
  }
  return { bindings, guesses };
}
