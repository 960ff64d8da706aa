/** Names without a prefix, in languages where the enclosing types and opened namespaces supply them. */
import { ScopedMode, type Expression } from '../../facts/expression.js';
import { typeOfLookup } from '../declared-types.js';
import type { Evaluator } from '../evaluator.js';
import { bindingOf, isInSpace, isMiss, type Binding, type Lookup, type Miss, type Space } from '../lookup.js';
import { lookupInherentMember } from '../members.js';
import { followAliases, resolveName, standardDeclarations } from '../names.js';
import { lookupFullName } from './qualified-names.js';
import { EXTERNAL, type Type } from '../types.js';
import { valueType } from '../values.js';

/** A property may be named like its type, and does not hide it. */
function fitsSpace(found: readonly Binding[], space: Space): boolean {
  return (
    space === 'value' ||
    found.some(({ declarations }) => declarations.length === 0 || declarations.some((each) => isInSpace(each, space)))
  );
}

/** What a place stands for. To gather from a namespace declaration is to gather from each place that it opens. */
function* typesOfPlaces(ev: Evaluator, places: readonly Expression[], spreads: boolean): Generator<Type> {
  for (const place of places) {
    if (place.op === 'openedByBuild') {
      const { path } = place.origin;
      for (const name of ev.resolver.openedByBuild?.(path) ?? [])
        yield typeOfLookup(ev, lookupFullName(ev, name, path, 'value'));
      continue;
    }
    const type = valueType(ev, place);
    if (spreads && type.kind === 'namespace') {
      for (const namespace of type.declarations) {
        ev.readDeclaration(namespace);
        yield { ...type, declarations: [namespace] };
        yield* typesOfPlaces(ev, namespace.bases, false);
      }
    }
    // A namespace that no file declares is a dependency's.
    else yield type.kind === 'unknown' && place.op === 'qualified' ? EXTERNAL : type;
  }
}

export function lookupScoped(ev: Evaluator, { name, of, args, number }: Expression, asked: Space): Lookup {
  const space = number === ScopedMode.Type ? 'type' : asked;
  let miss: Miss = 'unbound-name';
  const gathered: Binding[] = [];
  for (const type of typesOfPlaces(ev, of?.args ?? [], number === ScopedMode.All)) {
    const found = lookupInherentMember(ev, type, name, space);
    if (!isMiss(found)) {
      if (number === ScopedMode.All) gathered.push(...found);
      else if (fitsSpace(found, space)) return found;
    } else if (found === 'unknown-receiver' || found === 'limit') miss = found;
    else if (found === 'external' && miss === 'unbound-name') miss = found;
  }
  const otherwise = args[0] && resolveName(ev, args[0], space);
  const standard = otherwise ? undefined : standardDeclarations(ev, name);
  const last = otherwise ?? (standard && followAliases(ev, standard, space));
  if (gathered.length > 0) {
    const all = last && !isMiss(last) ? [...gathered, ...last] : gathered;
    return [bindingOf([...new Set(all.flatMap(({ declarations }) => declarations))])];
  }
  return last ?? (ev.rules.builtinNames.has(name) ? 'external' : miss);
}

/** When none means anything, a miss that leaves the question open outweighs the others. */
export function lookupEither(ev: Evaluator, { args }: Expression, space: Space): Lookup {
  const misses: Miss[] = [];
  for (const alternative of args) {
    const found = resolveName(ev, alternative, space);
    if (!isMiss(found)) return found;
    misses.push(found);
  }
  if (misses.includes('unknown-receiver')) return 'unknown-receiver';
  return misses.includes('external') ? 'external' : (misses[0] ?? 'unbound-name');
}
