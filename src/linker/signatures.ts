/** The ways in which a type can be called, and which parameter each argument reaches. */
import { Flag, SpecialName, type Declaration } from '../facts/declaration.js';
import type { Expression } from '../facts/expression.js';
import { apparentType, environmentOf } from './ancestors.js';
import { elementType, itemType } from './containers.js';
import { declaredType, typeOfLookup } from './declared-types.js';
import { substitute } from './environment.js';
import type { Evaluator } from './evaluator.js';
import { isMiss } from './lookup.js';
import { lookupDeclaredMember } from './members.js';
import { UNKNOWN, type Environment, type Type } from './types.js';

export interface Signature {
  readonly declaration: Declaration;
  readonly environment: Environment;
}

export type CallForm = 'call' | 'construct';

export function signaturesOf(ev: Evaluator, type: Type, form: CallForm): Signature[] {
  if (!ev.tracker.enter()) return [];
  const signatures = collectSignatures(ev, apparentType(ev, type), form);
  ev.tracker.leave();
  return signatures;
}

function collectSignatures(ev: Evaluator, type: Type, form: CallForm): Signature[] {
  switch (type.kind) {
    case 'function':
      return type.signatures
        .filter(({ flags }) => ((flags & Flag.Constructs) !== 0) === (form === 'construct'))
        .map((declaration) => ({ declaration, environment: type.environment }));
    case 'intersection':
      return type.types.flatMap((part) => signaturesOf(ev, part, form));
    case 'instance':
    case 'object': {
      const name = form === 'construct' ? SpecialName.construct : (ev.rules.protocol.call ?? SpecialName.call);
      const found = lookupDeclaredMember(ev, type, name, 'value');
      if (!isMiss(found)) return signaturesOf(ev, typeOfLookup(ev, found), form);
      if (type.kind === 'object') return [];
      const ancestry = ev.ancestries.get(type.declaration);
      const base = ancestry.order.find((ancestor) => ancestor.type.kind === 'function');
      return base ? signaturesOf(ev, substitute(base.type, environmentOf(ancestry, type)), form) : [];
    }
    default:
      return [];
  }
}

/** The signatures of the first alternative that can be called, as for an optional callback. */
export function signaturesOfAny(ev: Evaluator, type: Type): Signature[] {
  const apparent = apparentType(ev, type);
  if (apparent.kind !== 'union') return signaturesOf(ev, apparent, 'call');
  for (const member of apparent.types) {
    const signatures = signaturesOf(ev, member, 'call');
    if (signatures.length > 0) return signatures;
  }
  return [];
}

export function parameterAt({ parameters }: Declaration, position: number, keyword?: string): Declaration | undefined {
  if (keyword === SpecialName.lastParameter) return parameters.at(-1);
  if (keyword !== undefined) return parameters.find((parameter) => parameter.name === keyword);
  for (const [index, parameter] of parameters.entries()) {
    if (parameter.flags & Flag.KeywordOnly) break;
    if (index === position || parameter.flags & Flag.Rest) return parameter;
  }
  return undefined;
}

export function keywordOf(argument: Expression): string | undefined {
  return argument.op === 'keyword' ? argument.name : undefined;
}

/** The type that a signature wants at one position. */
export function parameterTypeAt(
  ev: Evaluator,
  { declaration, environment }: Signature,
  position: number,
  keyword?: string,
): Type {
  const parameter = parameterAt(declaration, position, keyword);
  if (!parameter) return UNKNOWN;
  const type = declaredType(ev, parameter, environment);
  if (!(parameter.flags & Flag.Rest)) return type;
  return type.kind === 'tuple'
    ? itemType(ev, type, position - declaration.parameters.indexOf(parameter))
    : elementType(ev, type);
}

export function acceptsArgumentCount({ parameters }: Declaration, args: readonly Expression[]): boolean {
  if (args.some((argument) => argument.op === 'spread')) {
    return parameters.some((parameter) => parameter.flags & Flag.Rest) || args.length <= parameters.length;
  }
  const required = parameters.filter((parameter) => !(parameter.flags & (Flag.Optional | Flag.Rest))).length;
  return (
    args.length >= required && (args.length <= parameters.length || parameters.some(({ flags }) => flags & Flag.Rest))
  );
}

/** Whether the argument's own type depends on what the call expects of it. */
export function needsContext(argument: Expression): boolean {
  if (argument.op === 'keyword' && argument.of) return needsContext(argument.of);
  if (argument.op === 'declared') return isWrittenInPlace(argument) && argument.declaration?.context !== undefined;
  return argument.context !== undefined;
}

export function isWrittenInPlace({ op, declaration }: Expression): boolean {
  return op === 'declared' && declaration !== undefined && (declaration.flags & Flag.Literal) !== 0;
}
