/**
 * Where functions are handed on as values. Whether a call of a parameter reaches a function depends on who passes
 * what, anywhere in the repository, so each file records only its own steps and the graph joins them when asked.
 */
import { Flag, type Declaration } from '../../facts/declaration.js';
import { isOutsideWorkspace } from '../../facts/dependencies.js';
import type { Expression } from '../../facts/expression.js';
import { signaturesOfAny, parameterAt } from '../signatures.js';
import type { Evaluator } from '../evaluator.js';
import { likelyTargets } from './function-values.js';
import { isMiss } from '../lookup.js';
import { resolveName } from '../names.js';
import { isBlank } from '../types.js';

/** Something that can hold a function: a symbol, or one of a function's parameters. */
export interface Slot {
  readonly symbol: Declaration;
  /** The parameter's position, or an empty string for the symbol itself. */
  readonly parameter: string;
}

function isInGraph({ symbolKey, origin }: Declaration): boolean {
  return symbolKey !== 0 && !isOutsideWorkspace(origin.path);
}

export function slotOf(declaration: Declaration): Slot | undefined {
  const { kind, owner } = declaration;
  if (kind !== 'parameter') return isInGraph(declaration) ? { symbol: declaration, parameter: '' } : undefined;
  return owner && isInGraph(owner)
    ? { symbol: owner, parameter: String(owner.parameters.indexOf(declaration)) }
    : undefined;
}

function declarationsNamedBy(ev: Evaluator, name: Expression): readonly Declaration[] {
  const lookup = resolveName(ev, name, 'value');
  return isMiss(lookup) ? [] : lookup.flatMap((binding) => binding.declarations);
}

function holds(ev: Evaluator, holder: Declaration): 'function' | 'unknown' | 'other' {
  const type = ev.declaredTypes.get(holder);
  if (isBlank(type) || (type.kind === 'external' && holder.flags & Flag.Invoked)) return 'unknown';
  return signaturesOfAny(ev, type).length > 0 ? 'function' : 'other';
}

function receivers(ev: Evaluator, sink: Expression): readonly Declaration[] {
  if (sink.op !== 'argument' || !sink.of)
    return declarationsNamedBy(ev, sink).filter(({ kind }) => kind === 'variable');
  return ev.callees.get(sink.of).flatMap(({ signature }) => {
    if (signature) ev.readDeclaration(signature.declaration);
    return (signature && parameterAt(signature.declaration, sink.number, sink.name || undefined)) ?? [];
  });
}

/** The two ends of one step. Undefined when nothing suggests that a function takes it. */
export function flowOf(
  ev: Evaluator,
  { of: value, args: [sink] }: Expression,
): { from: Slot[]; to: Slot[] } | undefined {
  if (!value || !sink) return undefined;
  const named = declarationsNamedBy(ev, value);
  if (named.length === 0) return undefined;
  let isFunction = false;
  const sources = named.flatMap((source) => {
    const isDefinition =
      source.kind === 'function' || source.kind === 'class' || (source.flags & Flag.HoldsDefinition) !== 0;
    const held = isDefinition
      ? 'function'
      : source.kind === 'variable' || source.kind === 'parameter'
        ? holds(ev, source)
        : 'other';
    isFunction ||= held === 'function';
    if (held === 'other') return [];
    return source.kind === 'variable' && source.symbolKey === 0 ? likelyTargets(ev, value, []) : source;
  });
  const from = sources.flatMap((source) => slotOf(source) ?? []);
  if (from.length === 0) return undefined;
  const to = receivers(ev, sink).flatMap((receiver) => {
    const slot = slotOf(receiver);
    const held = slot && !isFunction ? holds(ev, receiver) : 'function';
    // Without types on either side, a step is worth keeping only towards a call or into a field.
    const mayBeCalled =
      receiver.kind === 'parameter'
        ? (receiver.flags & Flag.Invoked) !== 0
        : from.some(({ parameter }) => parameter !== '');
    return slot && (held === 'function' || (held === 'unknown' && mayBeCalled)) ? slot : [];
  });
  return to.length > 0 ? { from, to } : undefined;
}
