/** Follows a call through a variable, field or parameter to the functions that it may hold. */
import type { Declaration } from '../facts/declaration.js';
import { isOutsideWorkspace } from '../facts/dependencies.js';
import type { Expression } from '../facts/expression.js';
import type { Evaluator } from './evaluator.js';
import { isMiss, type Binding } from './lookup.js';
import { resolveName } from './names.js';
import { alternativesOf, type Type } from './types.js';
import { valueType } from './values.js';

// A value that is handed on more often than this is a registry or a table, which one edge would not describe.
const MAX_HOPS = 4;

export function likelyTargets(ev: Evaluator, callee: Expression, bindings: readonly Binding[]): Declaration[] {
  const targets = new Set<Declaration>();
  const addFromType = (type: Type): void => {
    for (const member of alternativesOf(type)) {
      if (member.kind === 'function' && member.signatures[0]) targets.add(member.signatures[0]);
      const made = member.kind === 'class' ? (member.of.kind === 'self' ? member.of.of : member.of) : undefined;
      if (made?.kind === 'instance') targets.add(made.declaration);
    }
  };
  // An annotation hides the value from the variable's type, so the assignments are followed as well.
  const followAssignments = (holder: Declaration, hops: number): void => {
    if (hops > MAX_HOPS || (holder.kind !== 'variable' && holder.kind !== 'parameter')) return;
    ev.readDeclaration(holder);
    for (const value of holder.values) {
      const named = resolveName(ev, value, 'value');
      if (isMiss(named)) continue;
      addFromType(valueType(ev, value));
      for (const declaration of named.flatMap((binding) => binding.declarations)) {
        if (declaration.symbolKey !== 0 && declaration.kind === 'variable') targets.add(declaration);
        followAssignments(declaration, hops + 1);
      }
    }
  };
  addFromType(valueType(ev, callee));
  for (const binding of bindings) for (const declaration of binding.declarations) followAssignments(declaration, 1);
  return [...targets].filter((target) => target.symbolKey !== 0 && !isOutsideWorkspace(target.origin.path));
}
