/** What can be said of a file's sites once its references are bound. */
import { Flag, type Declaration } from '../../facts/declaration.js';
import type { Expression } from '../../facts/expression.js';
import type { Site } from '../../facts/file-facts.js';
import { isName, type Draft } from './build.js';

/** The declaration in this file that an expression names, if it names one directly. */
function localOf(expression: Expression | undefined): Draft | undefined {
  const reference = expression?.op === 'assigned' || expression?.op === 'narrowed' ? expression.of : expression;
  return reference?.op === 'declared' ? reference.declaration : undefined;
}

function isInGraph(first: Declaration): boolean {
  for (let each: Declaration | undefined = first; each; each = each.next)
    if (each.symbolKey !== 0 || each.kind === 'alias') return true;
  return false;
}

function mayHoldFunction({ kind, type, owner, values }: Declaration): boolean {
  if (type && (type.op === 'builtin' || type.op === 'pointer' || type.op === 'literal')) return false;
  return kind === 'parameter' ? owner !== undefined : values.some(isName);
}

/** Most names in a body are its own locals, which are not part of the graph unless they are called. */
export function mayHaveTarget({ kind, expression }: Site): boolean {
  if (kind === 'call' || kind === 'construct' || kind === 'methodSet') return true;
  const local = localOf(kind === 'pass' ? expression.of : expression);
  return (
    !local ||
    isInGraph(local) ||
    (kind === 'callIfFunction' && local.kind === 'parameter') ||
    (kind === 'pass' && mayHoldFunction(local))
  );
}

export function markInvoked({ kind, expression }: Site): void {
  const isStored = kind === 'pass' && expression.args[0]?.op !== 'argument';
  const callee = expression.op === 'call' ? expression.of : expression;
  const local = localOf(isStored ? expression.of : kind === 'call' || kind === 'callIfFunction' ? callee : undefined);
  if (local?.kind === 'parameter') local.flags |= Flag.Invoked;
}
