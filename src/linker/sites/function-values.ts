/** Follows a call through a variable, field or parameter to the functions that it may hold. */
import type { Declaration } from '../../facts/declaration.js';
import { isOutsideWorkspace } from '../../facts/dependencies.js';
import type { Expression } from '../../facts/expression.js';
import { typeOfLookup } from '../declared-types.js';
import type { Evaluator } from '../evaluator.js';
import { isMiss, type Binding } from '../lookup.js';
import { lookupMember } from '../members.js';
import { resolveName } from '../names.js';
import { isWrittenInPlace } from '../signatures.js';
import { alternativesOf, type Type } from '../types.js';
import { valueType } from '../values.js';

// A value that is handed on more often than this is a registry or a table, which one edge would not describe.
const MAX_HOPS = 4;

/** What `memo(Card)`, `debounce(save)` and `lazy(() => import('./page'))` stand in front of. */
function wrappedBy(ev: Evaluator, value: Expression, depth = 0): Expression[] {
  const [first] = value.op === 'call' && depth < MAX_HOPS ? value.args : [];
  if (!first) return [];
  const [loaded] = isWrittenInPlace(first) && first.declaration?.symbolKey === 0 ? first.declaration.values : [];
  if (loaded?.op === 'builtin' && loaded.name === ev.rules.builtins.promise)
    return loaded.args.filter(({ op }) => op === 'import');
  return first.op === 'call'
    ? wrappedBy(ev, first, depth + 1)
    : valueType(ev, first).kind === 'function'
      ? [first]
      : [];
}

function defaultExportOf(ev: Evaluator, module: Expression): Type {
  return typeOfLookup(ev, lookupMember(ev, valueType(ev, module), ev.rules.defaultExportName ?? ''));
}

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
    for (const value of holder.values.flatMap((each) => [each, ...wrappedBy(ev, each)])) {
      if (value.op === 'import') addFromType(defaultExportOf(ev, value));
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
