/** Getting values out of other values: awaiting, looping, indexing and destructuring. */
import { SpecialName } from '../facts/declaration.js';
import type { Expression } from '../facts/expression.js';
import { apparentType, asAncestor, builtinType, environmentOf } from './ancestors.js';
import { annotationType } from './annotations.js';
import { callProtocol, specializedType } from './calls.js';
import { declaredType, typeOfLookup } from './declared-types.js';
import { EMPTY, substitute } from './environment.js';
import type { Evaluator } from './evaluator.js';
import { isMiss } from './lookup.js';
import { lookupDeclaredMember, lookupMember } from './members.js';
import { signaturesOf } from './signatures.js';
import { EXTERNAL, mapUnion, NOTHING, unionOf, UNKNOWN, type Type } from './types.js';
import { valueType } from './values.js';

function argumentsAs(ev: Evaluator, type: Type, builtinName: string | undefined): readonly Type[] | undefined {
  const builtin = builtinType(ev, builtinName);
  return builtin?.kind === 'instance' ? asAncestor(ev, type, builtin.declaration)?.args : undefined;
}

export function awaitedType(ev: Evaluator, type: Type): Type {
  return mapUnion(type, (member) => {
    const args = argumentsAs(ev, member, ev.rules.builtins.awaitable);
    return args ? awaitedType(ev, args[0] ?? UNKNOWN) : member;
  });
}

/** What comes out of an external container may be anything that the repository put in. */
function opaquePart(ev: Evaluator, container: Type): Type {
  if (container.kind === 'external' && !container.carries && !ev.rules.dependenciesReturnOwnTypes) return EXTERNAL;
  return container.kind === 'nothing' ? NOTHING : UNKNOWN;
}

export function elementType(ev: Evaluator, type: Type, isAsync = false): Type {
  const { iterate, iterateAsync } = ev.rules.protocol;
  return mapUnion(type, (member) => {
    if (member.kind === 'tuple') return unionOf(member.types);
    for (const [start, step] of [isAsync ? iterateAsync : undefined, iterate].filter((names) => names !== undefined)) {
      const iterator = callProtocol(ev, member, start);
      if (iterator) return callProtocol(ev, iterator, step) ?? UNKNOWN;
    }
    // A loop over a named number type counts in that type.
    const isCounted = member.kind === 'instance' && member.declaration.kind === 'definedType';
    return yieldedByCallback(ev, member) ?? (isCounted ? { kind: 'tuple', types: [member] } : opaquePart(ev, member));
  });
}

/** A loop over a function binds the parameters of the callback that the function takes. */
function yieldedByCallback(ev: Evaluator, type: Type): Type | undefined {
  const [loop] = signaturesOf(ev, type, 'call');
  const callback = loop?.declaration.parameters[0];
  const [step] = callback ? signaturesOf(ev, declaredType(ev, callback, loop.environment), 'call') : [];
  if (!step) return undefined;
  return { kind: 'tuple', types: step.declaration.parameters.map((each) => declaredType(ev, each, step.environment)) };
}

export function delegatedType(ev: Evaluator, type: Type): Type {
  const start = ev.rules.protocol.iterate?.[0];
  return mapUnion(type, (member) => {
    const iterator = start === undefined ? undefined : callProtocol(ev, member, start);
    if (!iterator) return UNKNOWN;
    // An iterator's last step carries its result. Those of the prelude have it as their second type argument.
    const last = callProtocol(ev, iterator, 'next') ?? iterator;
    const apparent = apparentType(ev, last);
    return (apparent.kind === 'instance' && ev.isStandard(apparent.declaration) && apparent.args[1]) || UNKNOWN;
  });
}

export function itemType(ev: Evaluator, type: Type, position: number): Type {
  return mapUnion(type, (member) => {
    if (member.kind === 'external') return member.carries ? UNKNOWN : EXTERNAL;
    const apparent = member.kind === 'tuple' ? member : tupleBehind(ev, apparentType(ev, member));
    return apparent?.kind === 'tuple' ? (apparent.types[position] ?? NOTHING) : elementType(ev, member);
  });
}

function tupleBehind(ev: Evaluator, type: Type): Type | undefined {
  if (type.kind !== 'instance') return undefined;
  const ancestry = ev.ancestries.get(type.declaration);
  const tuple = ancestry.order.find((ancestor) => ancestor.type.kind === 'tuple')?.type;
  return tuple && substitute(tuple, environmentOf(ancestry, type));
}

/** The type of `of[...args]` as a value. */
export function subscriptType(ev: Evaluator, expression: Expression): Type {
  const { of, args } = expression;
  const { index } = ev.rules.protocol;
  return mapUnion(of ? valueType(ev, of) : UNKNOWN, (container) => {
    if (index !== undefined && (container.kind === 'class' || container.kind === 'function')) {
      return specializedType(
        container,
        args.map((arg) => annotationType(ev, arg, EMPTY)),
      );
    }
    const symbolic = expression.name ? lookupDeclaredMember(ev, container, expression.name, 'value') : 'no-such-member';
    if (!isMiss(symbolic)) return typeOfLookup(ev, symbolic);
    const key = args[0] ? valueType(ev, args[0]) : UNKNOWN;
    if (index === undefined || (container.kind === 'tuple' && key.kind === 'literal'))
      return indexedType(ev, container, key);
    return callProtocol(ev, container, index, expression) ?? opaquePart(ev, container);
  });
}

/** The type of a member that is named by a type, as in `Config['port']` or `Item[number]`. */
export function indexedType(ev: Evaluator, type: Type, keys: Type): Type {
  return mapUnion(type, (container) =>
    mapUnion(keys, (key) => {
      if (container.kind === 'tuple') {
        return (key.kind === 'literal' && container.types.at(Number(key.value))) || unionOf(container.types);
      }
      const named = key.kind === 'literal' ? lookupMember(ev, container, key.value) : undefined;
      const found = named && !isMiss(named) ? named : lookupDeclaredMember(ev, container, SpecialName.index, 'value');
      return isMiss(found) ? opaquePart(ev, container) : typeOfLookup(ev, found);
    }),
  );
}
