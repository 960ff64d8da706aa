/** Binding type parameters, and replacing them in types. */
import type { Declaration } from '../facts/declaration.js';
import { intersectionOf, unionOf, UNKNOWN, type Environment, type Type } from './types.js';

export const EMPTY: Environment = { parameters: [], types: [], self: undefined, outer: undefined, after: undefined };

// Repeated substitution can double a type each time. Nothing that far down decides a member lookup.
const MAX_SUBSTITUTION_DEPTH = 7;

/** A parameter past the end of `types` is bound to unknown. */
export function bind(
  parameters: readonly Declaration[],
  types: readonly Type[],
  outer: Environment = EMPTY,
  self?: Type,
): Environment {
  if (parameters.length === 0 && !self) return outer;
  return { parameters, types, self, outer: outer === EMPTY ? undefined : outer, after: undefined };
}

export function withSelf(environment: Environment, self: Type): Environment {
  return bind(EMPTY.parameters, EMPTY.types, environment, self);
}

export function boundType(environment: Environment, parameter: Declaration, depth = 0): Type | undefined {
  const { outer, after } = environment;
  const position = environment.parameters.indexOf(parameter);
  const own = position >= 0 ? (environment.types[position] ?? UNKNOWN) : outer && boundType(outer, parameter, depth);
  if (!after) return own;
  return own ? substitute(own, after, depth + 1) : boundType(after, parameter, depth);
}

export function boundSelf(environment: Environment): Type | undefined {
  const { outer, after } = environment;
  const own = environment.self ?? (outer && boundSelf(outer));
  if (!after) return own;
  return own ? substitute(own, after) : boundSelf(after);
}

export function substitute(type: Type, environment: Environment, depth = 0): Type {
  if (environment === EMPTY) return type;
  if (depth > MAX_SUBSTITUTION_DEPTH) return UNKNOWN;
  switch (type.kind) {
    case 'parameter':
      return boundType(environment, type.declaration, depth) ?? type;
    case 'self':
      return boundSelf(environment) ?? type;
    case 'instance':
      return type.args.length === 0 ? type : { ...type, args: substituteAll(type.args, environment, depth) };
    case 'class':
      return { kind: 'class', of: substitute(type.of, environment, depth) };
    case 'function':
    case 'object':
      return { ...type, environment: compose(type.environment, environment) };
    case 'union':
      return unionOf(substituteAll(type.types, environment, depth));
    case 'intersection':
      return intersectionOf(substituteAll(type.types, environment, depth));
    case 'tuple':
      return { kind: 'tuple', types: substituteAll(type.types, environment, depth) };
    default:
      return type;
  }
}

function substituteAll(types: readonly Type[], environment: Environment, depth: number): Type[] {
  return types.map((type) => substitute(type, environment, depth + 1));
}

function compose(first: Environment, after: Environment): Environment {
  return first === EMPTY ? after : { ...EMPTY, outer: first, after };
}

/** Whether substitution could change the type. Closures are not opened, so they always count. */
export function mayMentionParameters(type: Type): boolean {
  switch (type.kind) {
    case 'parameter':
    case 'function':
    case 'object':
      return true;
    case 'instance':
      return type.args.some(mayMentionParameters);
    case 'class':
      return mayMentionParameters(type.of);
    case 'union':
    case 'intersection':
    case 'tuple':
      return type.types.some(mayMentionParameters);
    default:
      return false;
  }
}
