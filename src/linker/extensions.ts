/** Members that are added to a type from outside: by a block that names the type, or by a function with a receiver. */
import { Flag, type Declaration } from '../facts/declaration.js';
import type { Expression } from '../facts/expression.js';
import { annotationType } from './annotations.js';
import { typeOfLookup } from './declared-types.js';
import { EMPTY, withSelf } from './environment.js';
import type { Evaluator } from './evaluator.js';
import { bindingOf, isMiss, isNominalType, type Lookup } from './lookup.js';
import { resolveName } from './names.js';
import { costOfPassing, IMPOSSIBLE, NOT_KNOWN } from './overloads.js';
import { declaredUnder } from './namespaces/qualified-names.js';
import { signaturesOf } from './signatures.js';
import { instanceOf, isBlank, parameterType, type InstanceType, type Type } from './types.js';

/**
 * The blocks that extend an open type, in terms of `own`, which are its type parameters. What a
 * type has in its own right comes before what it has for an interface.
 */
export function extensionBlocksOf(ev: Evaluator, type: Declaration, own: readonly Type[]): Type[] {
  if (!(type.flags & Flag.Open)) return [];
  const rankOf = ({ bases, flags }: Declaration): number =>
    (bases.length > 0 ? 1 : 0) + (flags & Flag.Fallback ? 2 : 0);
  const blocks = declaredUnder(ev, type.context?.name ?? '', type.origin.path).toSorted(
    (a, b) => rankOf(a) - rankOf(b),
  );
  return blocks.flatMap((block) => {
    const extended = block.receiver && isNominalType(block) ? annotationType(ev, block.receiver, EMPTY) : undefined;
    if (extended?.kind !== 'instance' || extended.declaration !== type) return [];
    const argumentFor = (parameter: Declaration): Type =>
      own[extended.args.findIndex((each) => each.kind === 'parameter' && each.declaration === parameter)] ??
      parameterType(parameter);
    return instanceOf(block, block.typeParameters.map(argumentFor));
  });
}

/** False for a block that extends the type only with other type arguments, and for a base that only such blocks bring. */
export function ancestorApplies(ev: Evaluator, ancestor: Declaration, instance: InstanceType): boolean {
  if (instance.args.length === 0 || !(instance.declaration.flags & Flag.Open)) return true;
  if (ancestor.receiver) return blockApplies(ev, ancestor, instance);
  const brings = (base: Declaration): boolean =>
    ev.ancestries.get(base).order.some(({ identity }) => identity === ancestor);
  const bringers = ev.ancestries
    .get(instance.declaration)
    .order.flatMap(({ type, depth }) =>
      depth === 1 && type.kind === 'instance' && brings(type.declaration) ? type.declaration : [],
    );
  return bringers.length === 0 || bringers.some((base) => blockApplies(ev, base, instance));
}

function blockApplies(ev: Evaluator, { receiver }: Declaration, instance: InstanceType): boolean {
  if (!receiver) return true;
  const extended = annotationType(ev, receiver, EMPTY);
  if (extended.kind !== 'instance' || extended.declaration !== instance.declaration) return true;
  // A block for any standard pointer would hide the members of all that such pointers hold.
  const isOutOfBounds = (wanted: Type, at: number): boolean =>
    wanted.kind === 'parameter' && costOfPassing(ev, instance.args[at] ?? wanted, wanted) >= IMPOSSIBLE;
  return !differ(extended, instance) && !(ev.isStandard(instance.declaration) && extended.args.some(isOutOfBounds));
}

function differ(a: Type, b: Type | undefined): boolean {
  if (a.kind !== 'instance' || b?.kind !== 'instance') return false;
  return a.declaration !== b.declaration || a.args.some((each, at) => differ(each, b.args[at]));
}

function mayBeCalled(ev: Evaluator, found: Lookup): boolean {
  const type = typeOfLookup(ev, found);
  return type.kind !== 'instance' || signaturesOf(ev, type, 'call').length > 0;
}

/** Adds, to the members that were `found`, those of the functions `candidates` that accept the receiver. */
export function withExtensionFunctions(
  ev: Evaluator,
  found: Lookup,
  receiver: Type,
  candidates: Expression,
  mustFit: boolean,
): Lookup {
  const [member, ...alternatives] = isMiss(found) ? [] : found;
  const isOverloadable = alternatives.length === 0 && member?.declarations[0]?.kind === 'function';
  if (isBlank(receiver) || (member && !isOverloadable && (mustFit || mayBeCalled(ev, found)))) return found;
  const inScope = resolveName(ev, candidates, 'value');
  const accepting = (isMiss(inScope) ? [] : inScope)
    .flatMap(({ declarations }) => declarations)
    .flatMap((declaration) => {
      ev.readDeclaration(declaration);
      const wanted = declaration.receiver && annotationType(ev, declaration.receiver, EMPTY);
      const cost = wanted ? costOfPassing(ev, receiver, wanted) : IMPOSSIBLE;
      return cost < (mustFit ? NOT_KNOWN : IMPOSSIBLE) ? { declaration, cost } : [];
    })
    .sort((a, b) => a.cost - b.cost)
    .map(({ declaration }) => declaration);
  if (accepting.length === 0) return found;
  // A property that cannot be called does not hide a function of its name.
  if (member && !isOverloadable && accepting[0]?.kind !== 'function') return found;
  if (member && isOverloadable) return [{ ...member, declarations: [...member.declarations, ...accepting] }];
  const declarations = accepting[0]?.kind === 'function' && !mustFit ? accepting : accepting.slice(0, 1);
  return [{ ...bindingOf(declarations, withSelf(EMPTY, receiver)), mayHaveMore: found === 'external' }];
}
